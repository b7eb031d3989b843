#include "project/FortranScan.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/Machine.h"
#include "frontend/flang/Bindings.h"
#include "frontend/flang/Lowering.h"
#include "frontend/flang/Reader.h"
#include "project/Encoding.h"
#include "project/GeneratedFiles.h"
#include "project/Paths.h"
#include "project/Targets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::project;

namespace {

class FortranScan : public FortranParser {
public:
  FortranScan(ArrayRef<Job> Jobs, ArrayRef<Job> Neighbours, FileStore &Files);

  std::string fingerprint() const override { return Fingerprint; }
  bool mayDefineModule(const Job &J) const override {
    return any_of(Providers, [&](const Provider &P) { return P.Is == &J; });
  }
  ParsedFile parse(const Job &J, fortran::DerivedTypes *Declared) override;

private:
  /// A file that may define modules.
  struct Provider {
    const Job *Is = nullptr;
    std::once_flag Made;
    /// By the name of each module: the file of its outline.
    StringMap<std::string> Outlines;
    std::vector<std::string> Consulted;
    bool IsIncomplete = false;
  };

  void index(const Job &J);
  /// Null if no file, or more than one, may be meant.
  Provider *providerOf(StringRef Module, const Job &User);
  void outline(Provider &P);
  /// It leads to the mpif-target.h of the job's target.
  fortran::Dialect dialectOf(const Job &J);
  void addModules(fortran::Reader &Source, const Job &J, ParsedFile &Parsed);

  FileStore &Files;
  GeneratedFiles Generated;
  fortran::Environment Around;
  std::deque<Provider> Providers;
  StringMap<SmallVector<Provider *, 1>> ByModule;
  std::string Fingerprint;

  /// Until a module has an error, which the next file would likely meet too.
  bool InHaste = true;
};

} // namespace

FortranScan::FortranScan(ArrayRef<Job> Jobs, ArrayRef<Job> Neighbours,
                         FileStore &Files)
    : Files(Files) {
  Around.Read = [&Files](StringRef Path) {
    const ErrorOr<StringRef> Text = Files.read(Path);
    return Text ? *Text : "";
  };
  Around.Generated = Generated.folder();
  Generated.add(fortran::mpiInclude(), "mpif.h");

  StringSet<> Seen;
  for (const Job &J : concat<const Job>(Jobs, Neighbours))
    if (J.IsFortran && Seen.insert(J.File).second)
      index(J);
  Fingerprint = utohexstr(xxh3_64bits(Fingerprint));
}

void FortranScan::index(const Job &J) {
  // This only tells which files to ask; Flang says what they really define.
  static const Regex Header("^[^a-z!]*(module|submodule *\\([^)]*\\)) "
                            "*([a-z][a-z0-9_$]*)[ \t\r]*([!;]|$)",
                            Regex::IgnoreCase);
  Provider *Own = nullptr;
  for (const StringRef Line : split(Around.Read(J.File), '\n'))
    if (SmallVector<StringRef, 4> Parts;
        Line.contains_insensitive("module") && Header.match(Line, &Parts)) {
      if (!Own) {
        Own = &Providers.emplace_back();
        Own->Is = &J;
        Fingerprint += J.File + '\n' + J.Directory + '\n' + join(J.Flags, "\n");
      }
      if (auto &Known = ByModule[Parts[2].lower()]; !is_contained(Known, Own))
        Known.push_back(Own);
      Fingerprint += Parts[2];
    }
}

FortranScan::Provider *FortranScan::providerOf(StringRef Module,
                                               const Job &User) {
  SmallVector<Provider *, 1> Candidates = ByModule.lookup(Module);
  if (Candidates.size() > 1)
    erase_if(Candidates, [&](const Provider *P) {
      return sys::path::parent_path(P->Is->File) !=
             sys::path::parent_path(User.File);
    });
  return Candidates.size() == 1 ? Candidates.front() : nullptr;
}

/// That of x86-64 Linux if Clang does not know the job's target.
static mpi::Target machineOf(const Job &J) {
  clang::IgnoringDiagConsumer Ignored;
  compat::Diagnostics Reported(Ignored);
  clang::TargetOptions Options;
  Options.Triple = targetOf(J.Flags).str();
  const IntrusiveRefCntPtr<clang::TargetInfo> Target(
      clang::TargetInfo::CreateTargetInfo(Reported.engine(), Options));
  return Target ? mpitc::frontend::machineOf(*Target) : mpi::Target();
}

fortran::Dialect FortranScan::dialectOf(const Job &J) {
  fortran::Dialect Made = fortran::dialectOf(J.File, J.Flags, J.Directory);
  const std::string Kind = itostr(machineOf(J).Pointer.Size);
  const std::string Include =
      Generated.add("      integer,parameter::MPI_ADDRESS_KIND=" + Kind + "\n",
                    Kind + "/mpif-target.h");
  Made.IncludeFolders.emplace(Made.IncludeFolders.begin(),
                              sys::path::parent_path(Include));
  return Made;
}

void FortranScan::outline(Provider &P) {
  P.IsIncomplete = true;
  P.Consulted = {P.Is->File};
  runSafely([&] {
    const fortran::Dialect Speaks = dialectOf(*P.Is);
    fortran::Reader Source(P.Is->File, Speaks, Around);
    append_range(P.Consulted, Source.files());
    for (const auto &[Name, Text] : Source.takeOutlines())
      P.Outlines[Name] = Generated.add(Text);
    P.IsIncomplete = !Source.Problems.empty();
  });
}

void FortranScan::addModules(fortran::Reader &Source, const Job &J,
                             ParsedFile &Parsed) {
  fortran::Imports All;
  std::vector<std::pair<std::string, const Job *>> Wanted;
  auto Want = [&](const fortran::Imports &More, const Job &User) {
    for (const std::string &Module : More.Modules)
      Wanted.emplace_back(Module, &User);
    append_range(All.MpiRoutines, More.MpiRoutines);
  };
  Want(Source.imports(), J);
  StringSet<> Seen(from_range, Source.definedModules());
  while (!Wanted.empty()) {
    const auto [Name, User] = Wanted.back();
    Wanted.pop_back();
    if (!Seen.insert(Name).second)
      continue;
    if (fortran::isMpiModule(Name)) {
      All.Modules.push_back(Name);
      if (Name == "mpi_f08")
        Wanted.emplace_back("mpi_f08_types", User);
    } else if (Provider *P = providerOf(Name, *User)) {
      std::call_once(P->Made, [&] { outline(*P); });
      append_range(Parsed.Consulted, P->Consulted);
      Source.IsIncomplete |= P->IsIncomplete;
      if (P->Outlines.contains(Name))
        Want(Source.addModule(Name, P->Outlines.lookup(Name), P->Is->File),
             *P->Is);
    }
  }
  for (const std::string &Name : All.Modules)
    Source.addModule(
        Name, Generated.add(fortran::mpiModule(Name, All.MpiRoutines)), "");
}

static std::string describe(ArrayRef<fortran::Problem> Problems) {
  constexpr unsigned Shown = 5;
  std::string Text;
  unsigned Placed = 0;
  for (const auto &[Path, Line, Column, Message] : Problems) {
    const std::string Next =
        Path.empty() ? "mpi-typecheck: error: " + Message + "\n"
                     : formatv("{0}:{1}:{2}: error: {3}\n",
                               displayed(resolve(Path)), Line, Column, Message)
                           .str();
    if (!StringRef(Text).contains(Next) && (Path.empty() || ++Placed <= Shown))
      Text += Next;
  }
  return Text;
}

ParsedFile FortranScan::parse(const Job &J, fortran::DerivedTypes *Declared) {
  const fortran::Dialect Speaks = dialectOf(J);
  ParsedFile Parsed;
  auto Unit = std::make_unique<ir::Unit>();
  Unit->Path = J.File;
  Unit->IsFortran = true;
  Unit->Machine = machineOf(J);
  fortran::Tree Made;
  // After a crash it is left as it is.
  fortran::Reader *Source = nullptr;
  bool Fits = false;
  bool Survived = runSafely([&] {
    Source = new fortran::Reader(J.File, Speaks, Around);
    addModules(*Source, J, Parsed);
    Fits = Source->fitWithinLimits();
  });
  bool IsResolved = true;
  if (Fits) {
    static std::mutex SymbolTable;
    const std::scoped_lock Lock(SymbolTable);
    Survived = runSafely([&] {
      IsResolved =
          Source->resolve(InHaste, cantFail(mpi::parseWrappers(J.Wrappers)),
                          Made, *Unit, Declared);
    });
    InHaste &= IsResolved;
  }
  if (!IsResolved) {
    delete Source;
    return parse(J, Declared);
  }
  if (!Survived || !runSafely([&] {
        fortran::lower(Made, *Unit);
        append_range(Parsed.Consulted, Source->files());
        Parsed.Errors = describe(Source->Problems);
        Parsed.IsFleeting = Source->IsIncomplete;
        delete Source;
      }))
    return crashed();
  if (const std::error_code Unwritable = Generated.failure())
    return {.Errors = "mpi-typecheck: error: cannot write a temporary file: " +
                      Unwritable.message() + "\n"};
  for (const std::string &Path : Parsed.Consulted)
    if (std::string Cause =
            findUnreadable(resolve(Path), /*IsFortran=*/true, Files);
        !Cause.empty())
      return {.Errors = std::move(Cause)};
  Parsed.Consulted.push_back(J.File);
  Parsed.Unit = std::move(Unit);
  return Parsed;
}

std::unique_ptr<FortranParser>
project::makeFortranParser(ArrayRef<Job> Jobs, ArrayRef<Job> Neighbours,
                           FileStore &Files) {
  return std::make_unique<FortranScan>(Jobs, Neighbours, Files);
}

#include "scan/FortranFiles.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/Machine.h"
#include "frontend/flang/read/Flags.h"
#include "frontend/flang/read/MpiModules.h"
#include "inputs/Targets.h"
#include "support/Paths.h"
#include "support/ReplaceFile.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using fortran::Dialect;
using fortran::Reader;
using inputs::Job;

mpi::Target scan::machineOf(const inputs::Job &J) {
  clang::IgnoringDiagConsumer Ignored;
  compat::Diagnostics Reported(Ignored);
  clang::TargetOptions Options;
  Options.Triple = inputs::targetOf(J.Flags).str();
  const IntrusiveRefCntPtr<clang::TargetInfo> Target(
      clang::TargetInfo::CreateTargetInfo(Reported.engine(), Options));
  return Target ? mpitc::frontend::machineOf(*Target) : mpi::Target();
}

FortranFiles::FortranFiles(FileStore &Files)
    : Files(Files),
      Failure(sys::fs::createUniqueDirectory(temporaryPrefix(), Folder)) {
  OwnsFolder = !Failure;
  Around.Read = [&Files](StringRef Path) {
    const ErrorOr<StringRef> Text = Files.read(Path);
    return Text ? *Text : "";
  };
  Around.Generated = (Folder + "/include").str();
  Around.Copies = (Folder + "/copies").str();
  write(Around.Generated + "/mpif.h", fortran::mpiInclude());
}

FortranFiles::~FortranFiles() {
  if (OwnsFolder)
    std::ignore = sys::fs::remove_directories(Folder);
}

void FortranFiles::write(StringRef Path, StringRef Text) {
  if (Failure)
    return;
  std::ignore = sys::fs::create_directories(sys::path::parent_path(Path));
  sys::RemoveFileOnSignal(Path);
  Failure = errorToErrorCode(writePrivateFile(Path, Text));
}

std::string scan::fingerprintOf(const Job &J) {
  std::string Key =
      formatv("{0}\n{1}\n{2}.{3} {4} {5}", J.File, J.Directory, J.Mpi.Version,
              J.Mpi.Subversion, J.Mpi.TakesSections, J.IsUnlisted);
  for (const std::string &Flag : J.Flags)
    Key += '\0' + Flag;
  for (const auto &[Name, Path] : J.Includes)
    Key += '\0' + Name + '\0' +
           (isInMemory(Path) ? J.Project->textOf(Path).str() : Path);
  return Key;
}

Dialect FortranFiles::dialectOf(const Job &J, const checkout::Macros &Changes) {
  std::vector<std::string> Flags = J.Flags;
  for (const auto &[Name, Value] : Changes)
    if (!StringRef(Name).starts_with(checkout::ModulePrefix))
      append_range(Flags, checkout::flagsOf({{Name, Value}}));
  Dialect Speaks = fortran::dialectOf(J.File, read(J.File), Flags, J.Directory);
  Speaks.TakesSections = J.Mpi.TakesSections;
  auto Provide = [&](StringRef Name, StringRef Text) {
    const std::string In =
        formatv("{0}/{1:x}", Around.Generated, xxh3_64bits(Text));
    if (!Name.contains("..") && Written.insert(absolute(Name, In)).second)
      write(absolute(Name, In), Text);
    return In;
  };

  std::set<std::pair<std::pair<int, int>, std::string>> Found;
  for (const auto &[Name, Path] : J.Includes)
    if (StringRef In = Path; isInMemory(Path) && !sys::path::is_absolute(Name))
      Found.emplace(std::pair(0, 0), Provide(Name, J.Project->textOf(Path)));
    else if (In.consume_back("/" + Name))
      Found.emplace(checkout::distance(Path, J.File), In);
  append_range(Speaks.IncludeFolders, make_second_range(Found));
  Speaks.IncludeFolders.insert(
      Speaks.IncludeFolders.begin(),
      Provide(fortran::TargetInclude,
              fortran::targetInclude(machineOf(J).Pointer.Size,
                                     {J.Mpi.Version, J.Mpi.Subversion})));
  return Speaks;
}

std::unique_ptr<Reader> FortranFiles::parse(const Job &J, Dialect Speaks,
                                            const EditedTexts &Edited,
                                            ArrayRef<std::string> Read) {
  auto IsChanged = [&](StringRef Path) {
    return Edited.contains(Path) || Files.isOverlaid(Path);
  };
  if (none_of(Read, IsChanged))
    return std::make_unique<Reader>(J.File, Speaks, Around);

  // Each parse has a folder of its own, as workers run at the same time.
  fortran::Environment Own = Around;
  Own.Copies = formatv("{0}/{1}-{2}", Around.Copies,
                       sys::Process::getProcessId(), ++Copies);
  auto CopyOf = [&](StringRef Path) {
    // No `..` may lead out of the temporary folder.
    SmallString<256> Plain(absolute(Path, resolve(".")));
    sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
    return (Own.Copies + Plain).str();
  };
  for (const std::string &Path : Read)
    write(CopyOf(Path),
          Edited.contains(Path) ? Edited.lookup(Path) : read(Path));
  // What the copies lack is still found in its own place.
  const std::vector<std::string> Folders = Speaks.IncludeFolders;
  for (std::string &Searched : Speaks.IncludeFolders)
    if (!Around.isGenerated(Searched))
      Searched = CopyOf(Searched);
  Speaks.IncludeFolders.emplace_back(sys::path::parent_path(J.File));
  append_range(Speaks.IncludeFolders, Folders);
  auto Source = std::make_unique<Reader>(CopyOf(J.File), Speaks, Own);
  for (const std::string &Path : Source->openedFiles())
    if (Own.original(Path) == Path && Files.isOverlaid(Path)) {
      Source->Problems.push_back(
          {.Text = "cannot check the new text of " + displayed(Path) +
                   ", which is included by its absolute path"});
      Source->HasFailed = true;
    }
  std::ignore = sys::fs::remove_directories(Own.Copies);
  return Source;
}

static size_t countSyntaxErrors(const Reader &Source) {
  return count_if(Source.Problems, [](const fortran::Problem &Each) {
    return Each.Absent.empty();
  });
}

/// What a build may have asked for, in ways that were not seen.
static std::vector<Dialect> alternativesTo(const Dialect &Guessed,
                                           StringRef Text) {
  std::vector<Dialect> Others;
  if (Guessed.IsFixedForm)
    Others.emplace_back(Guessed).Columns =
        Guessed.Columns == 72 ? fortran::AnyColumns : 72;
  Dialect &InOtherForm = Others.emplace_back(Guessed);
  InOtherForm.IsFixedForm = !Guessed.IsFixedForm;
  InOtherForm.Columns = 132;
  if (!Guessed.HasCuda &&
      (Text.contains_insensitive("device") || Text.contains("<<<") ||
       Text.contains_insensitive("attributes")))
    Others.emplace_back(Guessed).HasCuda = true;
  return Others;
}

std::unique_ptr<Reader> FortranFiles::open(const Job &J,
                                           const checkout::Macros &Changes) {
  Dialect Speaks = dialectOf(J, Changes);
  EditedTexts Edited;
  std::vector<fortran::Problem> Repaired;
  if (isFyppTemplate(J.File, read(J.File))) {
    Edited[J.File] = plainFortranOf(J.File, read(J.File), Repaired);
    Speaks.IsFixedForm = false;
    Speaks.Columns = fortran::AnyColumns;
  }
  std::unique_ptr<Reader> Source = parse(J, Speaks, Edited, J.File);
  std::vector<std::string> Read = Source->files();
  if (Read.size() > 1 &&
      any_of(Read, [&](StringRef Path) { return Files.isOverlaid(Path); }))
    Source = parse(J, Speaks, Edited, Read);

  // A stray error must not turn a file into another form.
  if (J.IsUnlisted && J.Varies && Edited.empty())
    for (const Dialect &Other : alternativesTo(Speaks, read(J.File)))
      if (const size_t Errors = countSyntaxErrors(*Source))
        if (std::unique_ptr<Reader> Next = parse(J, Other, Edited, Read);
            2 * countSyntaxErrors(*Next) < Errors && Next->isWhole()) {
          Source = std::move(Next);
          Speaks = Other;
        }

  constexpr int MostRounds = 24;
  StringSet<> LostNames;
  for (int Round = 0; Round < MostRounds; ++Round) {
    const size_t Before = Repaired.size();
    auto TextOf = [&](const fortran::Problem &At) -> std::string & {
      return Edited.try_emplace(At.Path, read(At.Path)).first->second;
    };
    const std::vector<fortran::Problem> Open =
        problemsToRepair(Source->Problems);
    // One statement may have several errors, which all go with its macro.
    for (const fortran::Problem &Each : Open)
      if (unwrapCall(TextOf(Each), Speaks.IsFixedForm, Each.Line))
        Repaired.push_back(Each);
    if (Repaired.size() == Before)
      for (const fortran::Problem &Each : Open)
        if (leaveOutStatement(TextOf(Each), Each, Speaks.IsFixedForm,
                              Repaired.size() == Before, LostNames))
          Repaired.push_back(Each);
    if (Repaired.size() == Before)
      break;
    Source = parse(J, Speaks, Edited, Source->files());
  }
  Source->Problems.insert(Source->Problems.begin(), Repaired.begin(),
                          Repaired.end());
  Source->IsIncomplete |= !Repaired.empty();
  size_t Marks = 0;
  for (const auto &Each : Edited)
    Marks += StringRef(Each.second).count(fortran::LostText);
  Source->HasUnmarkedLoss |= Marks < Repaired.size();
  Source->LostNames = std::move(LostNames);
  for (const fortran::Problem &Each : Source->Problems)
    if (!Each.Absent.empty())
      Source->Absent.push_back(Each.Absent);
  if (Failure) {
    Source->Problems = {{.Text = "cannot write a temporary file as " +
                                 temporaryPrefix() + ": " + Failure.message()}};
    Source->IsIncomplete = Source->HasFailed = true;
  }
  return Source;
}

std::unique_ptr<Reader> FortranFiles::open(const Job &J,
                                           const checkout::Macros &Changes,
                                           fortran::Skipping Skips) {
  if (isFyppTemplate(J.File, read(J.File)))
    return open(J, Changes);
  auto Source =
      std::make_unique<Reader>(J.File, dialectOf(J, Changes), Around, Skips);
  if (Failure || !Source->Problems.empty() ||
      any_of(Source->files(),
             [&](StringRef Path) { return Files.isOverlaid(Path); }))
    return open(J, Changes);
  return Source;
}

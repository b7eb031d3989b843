#include "scan/FortranModules.h"
#include "frontend/flang/Bindings.h"
#include "support/Packing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using inputs::Job;

FortranModules::FortranModules(ArrayRef<Job> Jobs, ArrayRef<Job> Neighbours,
                               FortranFiles &Sources)
    : Sources(Sources) {
  StringSet<> Seen;
  for (const Job &J : concat<const Job>(Jobs, Neighbours))
    if (J.IsFortran && Seen.insert(J.File).second)
      index(J);
  Fingerprint = utohexstr(xxh3_64bits(Fingerprint));
}

void FortranModules::index(const Job &J) {
  // This only tells which files to ask; Flang says what they really define.
  static const Regex Header("^[^a-z!]*(module|submodule *\\([^)]*\\)) "
                            "*([a-z][a-z0-9_$]*)[ \t\r]*([!;]|$)",
                            Regex::IgnoreCase);
  const size_t Own = Providers.size();
  for (const StringRef Line : split(Sources.read(J.File), '\n'))
    if (SmallVector<StringRef, 4> Parts;
        Line.contains_insensitive("module") && Header.match(Line, &Parts)) {
      if (Providers.size() == Own) {
        Providers.push_back({.Is = &J, .Consulted = {J.File}});
        Fingerprint += J.File + '\n' + J.Directory + '\n' + join(J.Flags, "\n");
      }
      if (auto &Known = ByModule[Parts[2].lower()]; !is_contained(Known, Own))
        Known.push_back(Own);
      Fingerprint += Parts[2];
    }
}

bool FortranModules::mayDefineModule(const Job &J) const {
  return any_of(Providers, [&](const Provider &P) { return P.Is == &J; });
}

std::optional<size_t> FortranModules::providerOf(StringRef Module,
                                                 const Job &User) const {
  SmallVector<size_t, 1> Candidates = ByModule.lookup(Module);
  if (Candidates.size() > 1)
    erase_if(Candidates, [&](size_t Each) {
      return sys::path::parent_path(Providers[Each].Is->File) !=
             sys::path::parent_path(User.File);
    });
  return Candidates.size() == 1 ? std::optional(Candidates.front())
                                : std::nullopt;
}

void FortranModules::outline(Provider &P) {
  const std::unique_ptr<fortran::Reader> Source = Sources.open(*P.Is);
  append_range(P.Consulted, Source->files());
  append_range(P.Consulted, Source->shadowingPaths());
  for (auto &[Name, Text] : Source->takeOutlines())
    P.Outlines[Name] = std::move(Text);
  P.IsIncomplete = !Source->Problems.empty();
  P.IsOutlined = true;
}

/// The module that \p Line seems to use, in lower case; or nothing.
static std::string moduleUsedBy(StringRef Line) {
  Line = Line.ltrim();
  if (!Line.consume_front_insensitive("use"))
    return {};
  if (Line.contains("::"))
    Line = Line.split("::").second;
  return Line.ltrim()
      .take_while([](char C) { return isAlnum(C) || C == '_' || C == '$'; })
      .lower();
}

void FortranModules::outlineAhead(ArrayRef<const Job *> Users,
                                  const Workers &Pool) {
  std::vector<size_t> Wanted;
  for (std::vector<const Job *> Pending = Users; !Pending.empty();) {
    const Job &User = *Pending.back();
    Pending.pop_back();
    for (const StringRef Line : split(Sources.read(User.File), '\n'))
      if (const std::optional<size_t> Found =
              providerOf(moduleUsedBy(Line), User);
          Found && Providers[*Found].Is->File != User.File &&
          !std::exchange(Providers[*Found].IsOutlined, true)) {
        Wanted.push_back(*Found);
        Pending.push_back(Providers[*Found].Is);
      }
  }
  Pool.run(
      Wanted,
      [&](size_t Which) {
        Provider &P = Providers[Which];
        outline(P);
        return pack(P.IsIncomplete, P.Outlines, P.Consulted);
      },
      [&](size_t Which, Expected<std::string> Reply) {
        Provider &P = Providers[Which];
        // Without a reply its modules are missing, and their users say so.
        if (Reply)
          unpack(*Reply, P.IsIncomplete, P.Outlines, P.Consulted);
        else
          consumeError(Reply.takeError());
      });
}

std::vector<std::string> FortranModules::addTo(fortran::Reader &Source,
                                               const Job &J) {
  std::vector<std::string> Consulted;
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
    } else if (const std::optional<size_t> Found = providerOf(Name, *User)) {
      Provider &P = Providers[*Found];
      if (!P.IsOutlined)
        outline(P);
      append_range(Consulted, P.Consulted);
      Source.IsIncomplete |= P.IsIncomplete;
      if (const auto Text = P.Outlines.find(Name); Text != P.Outlines.end())
        Want(Source.addModule(Name, Text->second, P.Is->File), *P.Is);
    }
  }
  for (const std::string &Name : All.Modules)
    Source.addModule(Name, fortran::mpiModule(Name, All.MpiRoutines), "");
  return Consulted;
}

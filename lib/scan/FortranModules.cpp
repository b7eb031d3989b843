#include "scan/FortranModules.h"
#include "checkout/FortranCode.h"
#include "frontend/flang/lower/Bindings.h"
#include "frontend/flang/read/MpiModules.h"
#include "frontend/flang/translate/Sources.h"
#include "support/Packing.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <numeric>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using checkout::ModulePrefix;
using inputs::Job;

FortranModules::FortranModules(ArrayRef<Job> Jobs, ArrayRef<Job> Neighbours,
                               FortranFiles &Sources)
    : Sources(Sources) {
  // The job of a further configuration has that of the base as a neighbour.
  for (const Job &J : concat<const Job>(Jobs, Neighbours))
    if (J.IsFortran && J.Changes.empty() && !Uses.contains(J.File))
      index(J);
  Fingerprint = utohexstr(xxh3_64bits(Fingerprint));
}

void FortranModules::index(const Job &J) {
  // This only tells which files to ask; Flang says what they really define.
  std::vector<std::string> &Used = Uses[J.File];
  const StringRef Text = Sources.read(J.File);
  checkout::forEachStatement(
      checkout::fortranCode(Text, /*IsFixedForm=*/false),
      [&](StringRef Statement) {
        if (const StringRef Name = checkout::moduleUsedBy(Statement);
            !Name.empty() && !is_contained(Used, Name))
          Used.emplace_back(Name);
        const StringRef Name = checkout::moduleDefinedBy(Statement);
        // A project's own `mpi` is a serial stand-in, unless it passes MPI's
        // on.
        if (Name.empty() ||
            (fortran::isMpiModule(Name) && !Text.contains("mpif.h")))
          return;
        if (!Providers.contains(J.File)) {
          Providers[J.File] = Text.contains_insensitive("mpi_");
          Fingerprint += fingerprintOf(J) + (J.IsNamed       ? "N"
                                             : J.IsNeighbour ? "B"
                                                             : "J");
        }
        if (!is_contained(ByModule[Name], &J))
          ByModule[Name].push_back(&J);
        Fingerprint += Name;
      });
}

SmallVector<FortranModules::Candidate, 1>
FortranModules::providersOf(StringRef Module, const Job &Main,
                            const Job &User) {
  const auto Chosen = Main.Changes.find((ModulePrefix + Module).str());
  SmallVector<Candidate, 1> All;
  for (const Job *Each : ByModule.lookup(Module)) {
    const auto [Common, CommonWithUser, Below] =
        checkout::distanceOfModule(Each->File, Main.File, User.File);
    All.push_back(
        {Each,
         {Chosen == Main.Changes.end() || Chosen->second != Each->File, Common,
          !Each->IsNamed, CommonWithUser, Below, Each->IsNeighbour}});
  }
  // Of a serial and a parallel back end, the base has the parallel one.
  std::ranges::sort(All, {}, [&](const Candidate &Each) {
    return std::tuple(Each.Rank, !Providers.lookup(Each.Job->File),
                      StringRef(Each.Job->File));
  });
  return All;
}

FortranModules::Outlines FortranModules::outline(const Key &Wanted) {
  const std::unique_ptr<fortran::Reader> Source =
      Sources.open(*Wanted.first, Wanted.second, {.All = true});
  Outlines Result{.IsIncomplete = Source->IsIncomplete,
                  .Consulted = Source->files(),
                  .Absent = Source->Absent};
  append_range(Result.Consulted, Source->shadowingPaths());
  for (const StringRef Name : Source->LostNames.keys())
    Result.LostNames.emplace_back(Name);
  append_range(Result.Problems, ArrayRef(Source->Problems).take_front());
  for (const fortran::Outline &Each : Source->takeOutlines())
    Result.Texts[Each.Name] = ModuleOutline(Each);
  return Result;
}

bool FortranModules::mayDependOn(const Job &Provider, StringRef Macro) {
  const auto [Known, IsNew] = Dependences.try_emplace({&Provider, Macro.str()});
  if (!IsNew)
    return Known->second;
  // An included file, a pasted name or the value of a flag could lead to it.
  const StringRef Text = Sources.read(Provider.File);
  auto Names = [&](StringRef In) { return In.contains_insensitive(Macro); };
  auto Includes = [](StringRef Line) {
    return Line.ltrim(" \t#").starts_with_insensitive("include");
  };
  return Known->second = Names(Text) || Text.contains("##") ||
                         Text.contains("/**/") ||
                         any_of(Provider.Flags,
                                [&](StringRef Flag) {
                                  return Names(Flag.split('=').second);
                                }) ||
                         any_of(split(Text, '\n'), Includes);
}

FortranModules::Key FortranModules::keyOf(const Job &Provider,
                                          const Job &Main) {
  checkout::Macros Changes = Main.Changes;
  std::erase_if(
      Changes, [](const auto &Each) { return !checkout::isMacro(Each.first); });
  if (none_of(make_first_range(Changes),
              [&](StringRef Macro) { return mayDependOn(Provider, Macro); }))
    Changes.clear();
  return {&Provider, std::move(Changes)};
}

const FortranModules::Outlines &FortranModules::outlinesOf(const Job &Provider,
                                                           const Job &Main) {
  const auto [Known, IsNew] = Outlined.try_emplace(keyOf(Provider, Main));
  if (IsNew)
    Known->second = outline(Known->first);
  return Known->second;
}

uint64_t FortranModules::digestOf(const Outlines &Made) {
  std::vector<uint64_t> All;
  All.reserve(Made.Consulted.size());
  for (const std::string &Path : Made.Consulted)
    All.push_back(Sources.fingerprint(Path));
  return xxh3_64bits(pack(All));
}

std::string FortranModules::cacheKey(const Key &Name) {
  const Job &Provider = *Name.first;
  return pack(fingerprintOf(Provider), displayed(Provider.File),
              bool(Provider.Varies), checkout::flagsOf(Name.second));
}

bool FortranModules::load(const Key &Name, Cache &Stored) {
  bool Holds = false;
  Stored.load(Cache::Kind::ModuleOutline, cacheKey(Name), [&](StringRef Entry) {
    uint64_t Digest = 0;
    Outlines Earlier;
    unpack(Entry, Digest, Earlier);
    Holds = Digest == digestOf(Earlier);
    if (Holds)
      Outlined[Name] = std::move(Earlier);
  });
  return Holds;
}

void FortranModules::outlineAhead(ArrayRef<const Job *> Users,
                                  const Workers &Pool, Cache *Stored) {
  std::vector<Key> Wanted;
  // Configurations may share an outline, but not those that it leads to.
  std::set<Key> Visited;
  for (const Job *Main : Users)
    for (std::vector<const Job *> Pending{Main}; !Pending.empty();) {
      const Job &User = *Pending.back();
      Pending.pop_back();
      for (const std::string &Module : Uses.lookup(User.File)) {
        const auto Found = providersOf(Module, *Main, User);
        if (Found.empty() || Found[0].Job->File == User.File ||
            !Visited.emplace(Found[0].Job, Main->Changes).second)
          continue;
        Pending.push_back(Found[0].Job);
        if (Key Name = keyOf(*Found[0].Job, *Main);
            Outlined.try_emplace(Name).second)
          Wanted.push_back(std::move(Name));
      }
    }
  if (Stored)
    erase_if(Wanted, [&](const Key &Each) { return load(Each, *Stored); });
  std::vector<size_t> Positions(Wanted.size());
  std::iota(Positions.begin(), Positions.end(), 0);
  Pool.run(
      Positions, [&](size_t Which) { return pack(outline(Wanted[Which])); },
      [&](size_t Which, Expected<std::string> Reply) {
        // Without a reply its modules are missing, and their users say so.
        if (!Reply)
          return consumeError(Reply.takeError());
        Outlines &Made = Outlined[Wanted[Which]];
        unpack(*Reply, Made);
        // A problem in no file is this run's, such as a full disk.
        if (Stored && !Made.Consulted.empty() &&
            (Made.Problems.empty() || !Made.Problems.front().Path.empty()))
          Stored->store(Cache::Kind::ModuleOutline, cacheKey(Wanted[Which]),
                        pack(digestOf(Made)) + *Reply);
      });
}

const Job *FortranModules::choose(StringRef Module, const Job &Main,
                                  const Job &User, ir::Reading &Read) {
  const SmallVector<Candidate, 1> All = providersOf(Module, Main, User);
  // A file may define it only under some macro.
  const auto *Chosen = find_if(All, [&](const Candidate &Each) {
    return outlinesOf(*Each.Job, Main).Texts.contains(Module);
  });
  if (Chosen == All.end())
    return nullptr;
  ir::Reading::Choice Open{Module.str(), Chosen->Job->File};
  for (const Candidate &Other : make_range(Chosen + 1, All.end()))
    if (Other.Rank == Chosen->Rank)
      Open.Others.push_back(Other.Job->File);
  if (!Open.Others.empty())
    Read.Choices.push_back(std::move(Open));
  return Chosen->Job;
}

std::vector<std::string> FortranModules::addTo(fortran::Reader &Source,
                                               const Job &J,
                                               ir::Reading &Read) {
  std::vector<std::string> Consulted, OfMpi;
  fortran::Imports All = fortran::importsOf(Source.cookedText());
  ModuleOutline::Needs Known;
  Known.addNamesIn(Source.cookedText(), Source.isFixedForm());
  StringSet<> Seen(from_range, Source.definedModules());
  std::vector<std::pair<StringRef, const Job *>> Used;
  auto Use = [&](StringRef Name, const Job &User) {
    if (!Seen.insert(Name).second)
      return;
    for (const Job *Each : ByModule.lookup(Name))
      Consulted.push_back(Each->File);
    if (const Job *Provider = choose(Name, J, User, Read))
      Used.emplace_back(Seen.find(Name)->first(), Provider);
    else if (fortran::isMpiModule(Name))
      OfMpi.emplace_back(Name);
  };
  for (const StringRef Name : All.Modules)
    Use(Name, J);
  for (bool HasGrown = true; std::exchange(HasGrown, false);)
    for (size_t Next = 0; Next < Used.size(); ++Next) {
      const auto [Name, Provider] = Used[Next];
      HasGrown |=
          outlinesOf(*Provider, J)
              .Texts.at(Name)
              .extend(Known, [&](StringRef Other) { Use(Other, *Provider); });
    }

  for (const auto &[Name, Provider] : Used) {
    const Outlines &Own = outlinesOf(*Provider, J);
    append_range(Consulted, Own.Consulted);
    append_range(Source.Absent, Own.Absent);
    append_range(Source.Problems, Own.Problems);
    Source.LostNames.insert_range(Own.LostNames);
    Source.IsIncomplete |= Own.IsIncomplete;
    All.add(Source.addModule(Name, Own.Texts.at(Name).textFor(Known),
                             Provider->File));
  }
  // These may use each other in turn.
  for (size_t Next = 0; Next < OfMpi.size(); ++Next) {
    const std::string Name = OfMpi[Next];
    for (const std::string &Other :
         Source
             .addModule(Name,
                        fortran::mpiModule(Name, All, J.Mpi.TakesSections), "")
             .Modules)
      if (fortran::isMpiModule(Other) && Seen.insert(Other).second)
        OfMpi.push_back(Other);
  }
  return Consulted;
}

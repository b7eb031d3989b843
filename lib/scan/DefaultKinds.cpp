#include "scan/DefaultKinds.h"
#include "scan/TypeChoices.h"
#include "support/FortranFlags.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using namespace mpitc::scan;
using inputs::Job;

Macros scan::flipKinds(const Job &J, StringRef Flag) {
  if (is_contained(J.Flags, Flag))
    return {{Flag.str(), std::nullopt}};
  Macros Changes{{Flag.str(), "1"}};
  if (Flag == "-fdefault-real-8")
    Changes["-fdefault-double-8"] = "1";
  return Changes;
}

/// Whether each build that gives \p Flag also sets a macro that decides types.
/// The two are then an option, and no doubt.
static bool isOption(StringRef Flag, const Checkout &Project) {
  std::set<unsigned> Groups;
  for (const Offer &Each : Project.hints().Offers.lookup(Flag))
    Groups.insert(Each.Group);
  const StringSet<> Deciding = findDecidingMacros(Project);
  for (const StringRef Name : Deciding.keys())
    for (const Offer &Each : Project.hints().Offers.lookup(Name))
      if (!changesKinds(Name) && Each.When == Applies::OnRequest)
        Groups.erase(Each.Group);
  return Groups.empty();
}

/// The nearest line of a build file that gives \p Flag to \p J.
static const Offer &offerOf(StringRef Flag, const Job &J) {
  return *std::ranges::max_element(
      J.Project->hints().Offers.at(Flag), {}, [&](const Offer &Each) {
        return isWithin(J.File, Each.Scope) ? Each.Scope.size() : 0;
      });
}

static void flip(StringRef Flag, Job &J) {
  const Macros Changes = flipKinds(J, Flag);
  erase(J.Flags, Flag);
  erase_if(J.Guesses, [&](const Guess &Each) { return Each.Flag == Flag; });
  for (const auto &[Name, Value] : Changes)
    if (Value && !is_contained(J.Flags, Name)) {
      J.Flags.insert(J.Flags.begin(), Name);
      J.Guesses.insert(J.Guesses.begin(), {Name, offerOf(Flag, J).Origin});
    }
}

using Warnings =
    std::set<std::tuple<std::string, uint32_t, diagnostics::Check>>;

/// Generic names resolve only under the kinds that they were written for.
static bool concernsKinds(StringRef Error) {
  return any_of(
      std::array{"not distinguishable", "multiple specific", "No specific"},
      [&](StringRef Words) { return Error.contains(Words); });
}

/// The findings and errors that may depend on \p Flag, by the folder that it is
/// offered for.
static std::map<std::string, Warnings>
warningsOf(const Analysis &Result, ArrayRef<Job> Jobs, StringRef Flag) {
  DenseMap<const ir::SourceFile *, const Job *> Owners;
  std::map<std::string, Warnings> ByScope;
  for (const auto &[J, File] : zip_equal(Jobs, Result.Scanned)) {
    if (!File.Unit || !is_contained(J.DoubtfulKinds, Flag))
      continue;
    for (const ir::SourceFile &Each : File.Unit->Files)
      Owners[&Each] = &J;
    for (const StringRef Error : split(File.Errors, '\n'))
      if (concernsKinds(Error))
        ByScope[offerOf(Flag, J).Scope].emplace(Error, 0, diagnostics::Check());
  }
  using enum diagnostics::Check;
  for (const diagnostics::Finding &Found : Result.Checked.Findings)
    if (const Job *J = Owners.lookup(Found.Where.File);
        J && Found.Severity == diagnostics::Level::Default &&
        !is_contained({RemovedApi, Leak, Uncommitted, InvalidHandle},
                      Found.Check))
      ByScope[offerOf(Flag, *J).Scope].emplace(Found.Where.File->Path,
                                               Found.Where.Offset, Found.Check);
  return ByScope;
}

static size_t countOnlyIn(const Warnings &Own, const Warnings &Others) {
  return count_if(Own,
                  [&](const auto &Each) { return !Others.contains(Each); });
}

/// What the jobs that are \p Wanted get with \p Flag flipped.
static std::map<std::string, Warnings>
warningsOtherwise(StringRef Flag, const inputs::Inputs &Chosen,
                  function_ref<bool(const Job &)> IsWanted, FileStore &Files,
                  const ScanOptions &Options) {
  SmallVector<Job, 0> Flipped, Others;
  for (const Job &J : concat<const Job>(Chosen.Jobs, Chosen.LeftOut))
    if (IsWanted(J))
      flip(Flag, Flipped.emplace_back(J));
    else if (J.IsFortran)
      Others.push_back(J);
  if (Flipped.empty())
    return {};
  append_range(Others, Chosen.Neighbours);
  return warningsOf(analyse(Flipped, Files,
                            {.Pool = Options.Pool,
                             .Stored = Options.Stored,
                             .Neighbours = Others}),
                    Flipped, Flag);
}

/// The sources that tell the most about a kind: those with a warning, with a
/// wrapper, or with the most calls.
static StringSet<> tellingSources(const Analysis &Base,
                                  const std::map<std::string, Warnings> &Now) {
  constexpr size_t Busiest = 4;
  StringSet<> Telling, Warned;
  for (const Warnings &Each : make_second_range(Now))
    for (const auto &Warning : Each)
      Warned.insert(std::get<std::string>(Warning));
  DenseMap<const ir::SourceFile *, int> Calls;
  for (const diagnostics::CallCoverage &Call : Base.Checked.Calls) {
    ++Calls[Call.Where.File];
    if (Call.Through)
      Telling.insert(Call.Through->Owner->Path);
  }
  std::set<std::pair<int, StringRef>, std::greater<>> ByCalls;
  for (const ir::Unit *U : unitsOf(Base.Scanned)) {
    int Own = 0;
    for (const ir::SourceFile &Each : U->Files) {
      Own += Calls.lookup(&Each);
      if (Warned.contains(Each.Path))
        Telling.insert(U->Path);
    }
    if (U->IsFortran && Own > 0)
      ByCalls.emplace(Own, U->Path);
  }
  for (const auto [Rank, Each] : enumerate(ByCalls))
    if (Rank < Busiest)
      Telling.insert(Each.second);
  return Telling;
}

/// Returns whether any job has got other flags.
static bool settle(StringRef Flag, inputs::Inputs &Chosen, const Analysis &Base,
                   FileStore &Files, const ScanOptions &Options) {
  std::map<std::string, Warnings> Now = warningsOf(Base, Chosen.Jobs, Flag);
  auto IsInQuestion = [&](const Job &J) {
    return is_contained(J.DoubtfulKinds, Flag) &&
           (Now.contains(offerOf(Flag, J).Scope) ||
            is_contained(J.Flags, Flag));
  };
  // Only a warning that goes away can speak for the other way.
  const StringSet<> Telling = tellingSources(Base, Now);
  std::map<std::string, Warnings> Otherwise = warningsOtherwise(
      Flag, Chosen,
      [&](const Job &J) { return IsInQuestion(J) && Telling.contains(J.File); },
      Files, Options);
  if (any_of(Now, [&](const auto &Each) {
        return countOnlyIn(Each.second, Otherwise[Each.first]) > 0;
      }))
    Otherwise = warningsOtherwise(Flag, Chosen, IsInQuestion, Files, Options);

  bool HasFlipped = false;
  for (Job &J : concat<Job>(Chosen.Jobs, Chosen.LeftOut, Chosen.Neighbours)) {
    if (!IsInQuestion(J))
      continue;
    const std::string &Scope = offerOf(Flag, J).Scope;
    const size_t Against = countOnlyIn(Now[Scope], Otherwise[Scope]),
                 For = countOnlyIn(Otherwise[Scope], Now[Scope]);
    if (Against > 2 * For) {
      flip(Flag, J);
      HasFlipped = true;
    }
    if (Against > 2 * For || For > 2 * Against)
      erase(J.DoubtfulKinds, Flag);
    else if (Against == 0)
      J.HarmlessKinds.push_back(Flag.str());
  }
  return HasFlipped;
}

/// Whether the build of \p J gives \p Flag to so many compilers that it had
/// better be tried first.
static bool isUsual(StringRef Flag, const Job &J) {
  constexpr int Compilers = 3;
  const std::string &Scope = offerOf(Flag, J).Scope;
  return Flag.contains("real") && !is_contained(J.Flags, Flag) &&
         count_if(J.Project->hints().Offers.at(Flag), [&](const Offer &Each) {
           return Each.Scope == Scope;
         }) >= Compilers;
}

Analysis scan::analyseWithLikeliestKinds(inputs::Inputs &Chosen,
                                         FileStore &Files,
                                         const ScanOptions &Options,
                                         function_ref<Analysis()> AnalyseAll) {
  std::map<std::pair<std::string, const Checkout *>, bool> IsOption;
  std::set<std::string> Flags;
  for (Job &J : Chosen.Jobs) {
    erase_if(J.DoubtfulKinds, [&](const std::string &Flag) {
      const auto [Known, IsNew] = IsOption.try_emplace({Flag, J.Project});
      return IsNew ? Known->second = isOption(Flag, *J.Project) : Known->second;
    });
    Flags.insert(J.DoubtfulKinds.begin(), J.DoubtfulKinds.end());
  }
  for (Job &J : concat<Job>(Chosen.Jobs, Chosen.LeftOut, Chosen.Neighbours))
    for (const std::string &Flag : J.DoubtfulKinds)
      if (Flags.contains(Flag) && isUsual(Flag, J))
        flip(Flag, J);
  Analysis Base = AnalyseAll();
  // REAL comes before INTEGER, as it is promoted far more often.
  for (const bool IsReal : {true, false})
    for (const StringRef Flag : Flags)
      if (Flag.contains("real") == IsReal &&
          settle(Flag, Chosen, Base, Files, Options)) {
        for (Job &J : Chosen.Jobs)
          J.HarmlessKinds.clear();
        Base = AnalyseAll();
      }
  return Base;
}

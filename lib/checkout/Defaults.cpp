#include "checkout/Defaults.h"
#include "checkout/CallSites.h"
#include "checkout/Conditions.h"
#include "checkout/MacroNames.h"
#include "support/FortranFlags.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using Form = Directive::Form;

static std::string originOf(const Checkout &Project, const Branch &Where) {
  return isInMemory(Where.File->Path)
             ? Project.originOf(Where.File->Path)
             : displayed(Where.File->Path) + ":" +
                   std::to_string(Where.File->lineOf(Where.Begin));
}

/// The macros that real files set by themselves, other than as defaults.
static StringSet<> findDerived(const Checkout &Project) {
  StringSet<> Derived;
  for (const SourceText *File : Project.sources())
    for (const Directive &Each : File->Directives)
      if (Each.Kind == Form::Define && !Each.definesDefault())
        Derived.insert(Each.Name);
  return Derived;
}

Defaults::Settings Defaults::probes(const Checkout &Project) {
  Settings Found;
  auto Add = [&](StringRef Name, StringRef Value) {
    if (!Value.empty())
      Found[Name.str()] = {Value.str(), "what a build finds on such a machine"};
  };
  StringSet<> Seen;
  bool HasConfig = false;
  for (const SourceText *File : Project.sources()) {
    HasConfig |= sys::path::filename(File->Path).contains("config.h");
    for (const Branch &Each : File->Branches)
      for (const StringRef Name : Each.Condition)
        if (Seen.insert(Name).second)
          Add(Name, probedValue(Name));
  }
  for (const StringRef Name : Project.hints().Offers.keys())
    if (Name.contains("SIZE"))
      Add(Name, probedValue(Name));
  if (Seen.contains("HAVE_CONFIG_H") &&
      (HasConfig || !Project.hints().Headers.empty()))
    Add("HAVE_CONFIG_H", "1");
  if (Project.hints().Words.contains("AC_USE_SYSTEM_EXTENSIONS"))
    Add("_GNU_SOURCE", "1");
  return Found;
}

/// Flags of Fortran are mostly set for each compiler apart, none of which is
/// the default. These few are then meant for all.
static bool isDefault(StringRef Name, const Offer &Given) {
  return Given.When <= Applies::ByDefault || Name == "-cpp" ||
         Name.starts_with("-ffixed-line-length-") ||
         (is_contained({"-fdefault-real-8", "-fdefault-double-8"}, Name) &&
          Given.When != Applies::OnRequest);
}

std::vector<std::string> Defaults::doubtfulKinds(const Checkout &Project,
                                                 StringRef Source) {
  std::vector<std::string> Flags;
  for (const auto &[Name, Offers] : Project.hints().Offers) {
    std::optional<Applies> Least;
    for (const Offer &Each :
         changesKinds(Name) ? ArrayRef(Offers) : ArrayRef<Offer>())
      if (isWithin(Source, Each.Scope))
        Least = std::min(Least.value_or(Each.When), Each.When);
    if (Least > Applies::ByDefault && Name != "-fdefault-double-8")
      Flags.emplace_back(Name);
  }
  sort(Flags);
  return Flags;
}

Defaults::Settings Defaults::ofBuildFiles(const Checkout &Project,
                                          StringRef Source, bool TakesFlags) {
  Settings Found;
  StringMap<bool> IsReal;
  const Language Other =
      Project.source(Source).IsFortran ? Language::C : Language::Fortran;
  for (const auto &[Name, Offers] : Project.hints().Offers) {
    const Offer *Best = nullptr;
    for (const Offer &Each : Offers)
      if (isDefault(Name, Each) && Each.Value && Each.For != Other &&
          (TakesFlags || !Each.Header.empty()) &&
          isWithin(Source, Each.Scope) &&
          (!Best || Each.Scope.size() > Best->Scope.size()))
        Best = &Each;
    // With NDEBUG, an assertion would tell nothing.
    if (!Best || Name == "NDEBUG" || Name == "_OPENMP" ||
        (describesMachine(Name) && probedValue(Name).empty()))
      continue;
    const auto [Real, IsNew] = IsReal.try_emplace(Best->Header);
    if (IsNew && !Best->Header.empty())
      Real->second = Project.hasReal(Best->Header);
    if (!Real->second)
      Found[Name.str()] = {Best->Value, Best->Origin};
  }
  return Found;
}

Defaults::Settings Defaults::settingsFor(StringRef Source) const {
  const auto [Known, IsNew] =
      ByFolder.try_emplace(sys::path::parent_path(Source).str() +
                           (Project.source(Source).IsFortran ? "/" : ""));
  if (IsNew)
    Known->second = ofBuildFiles(Project, Source, /*TakesFlags=*/true);
  Settings All = Own.lookup(Source);
  for (const auto &[Name, Each] : Shared)
    if (const auto Default = Known->second.find(Name);
        Default == Known->second.end() || Default->second.Value != Each.Value)
      All.try_emplace(Name, Each);
  All.insert(Known->second.begin(), Known->second.end());
  std::erase_if(All, [&](const auto &Each) {
    return !Each.second.Value || Pinned.contains(Each.first);
  });
  return All;
}

Macros Defaults::macrosFor(StringRef Source) const {
  Macros All = Pinned;
  for (const auto &[Name, Each] : settingsFor(Source))
    All[Name] = Each.Value;
  return All;
}

void Defaults::turnMpiOn() {
  const StringSet<> Derived = findDerived(Project);
  const Tokens One{"1"};
  auto Guard = [&](const Branch *Innermost, bool HoldsHeader) {
    for (const Branch *Each = Innermost; Each; Each = Each->Outer)
      for (const StringRef Name : Each->macros()) {
        auto Alone = [&](StringRef Other) {
          return Other == Name ? &One : nullptr;
        };
        if (!Shared.contains(Name.str()) &&
            (isMpiSwitch(Name) ||
             (HoldsHeader && (suggestsMpi(Name) || Name == "MPI_VERSION"))) &&
            (!Derived.contains(Name) ||
             Project.hints().Offers.contains(Name)) &&
            isChosen(*Each, Alone) &&
            !isChosen(*Each, [](StringRef) { return nullptr; }))
          Shared[Name.str()] = {"1",
                                "turns MPI on at " + originOf(Project, *Each),
                                /*IsChoice=*/true};
      }
  };
  for (const SourceText *File : Project.sources()) {
    // The switch may only define the macro that the code tests.
    for (const Directive &Each : File->Directives)
      if (Each.bringsMpi())
        Guard(Each.In, /*HoldsHeader=*/true);
      else if (Each.Kind == Form::Define && Each.In && isMpiSwitch(Each.Name) &&
               !Each.definesDefault() && Each.Value != Tokens{"0"})
        Guard(Each.In, /*HoldsHeader=*/false);
    const Branch *Last = nullptr;
    for (const CallSite &Site : CallFinder(File->Path, File->Text).find())
      if (const Branch *In = File->branchAt(Site.Offset);
          In != std::exchange(Last, In))
        Guard(In, /*HoldsHeader=*/false);
  }
}

void Defaults::includeMpi(StringRef Source) {
  const SourceText &Text = Project.source(Source);
  const std::vector<CallSite> Calls = CallFinder(Source, Text.Text).find();
  if (Calls.empty())
    return;
  const Trace Now(Project, Source, macrosFor(Source));
  if (Now.IncludesMpi || none_of(Calls, [&](const CallSite &Call) {
        return Now.takes(Text.branchAt(Call.Offset));
      }))
    return;
  for (const SourceText *File : Now.Files)
    for (const Directive &Each : File->Directives)
      if (Each.bringsMpi() && Each.In)
        if (const std::optional<Macros> Changes =
                Solver(Project, Pinned, Freedom::Plausible)
                    .reach(Now, *Each.In)) {
          for (const auto &[Name, Value] : *Changes)
            Shared[Name] = {Value,
                            "turns MPI on at " + originOf(Project, *Each.In),
                            /*IsChoice=*/true};
          return;
        }
}

bool Defaults::repair(StringRef Source) {
  const Trace Now(Project, Source, macrosFor(Source));
  for (const Directive *Error : Now.Errors) {
    if (!Error->In || Hopeless.contains(Error))
      continue;
    const std::optional<Macros> Changes =
        Solver(Project, Pinned, Freedom::Plausible).avoid(Now, *Error->In);
    if (!Changes) {
      Hopeless.insert(Error);
      continue;
    }
    // Units link only if they agree, so all get what one needs, if they can.
    for (const auto &[Name, Value] : *Changes)
      (Shared.contains(Name) ? Own[Source] : Shared)[Name] = {
          Value, "avoids the #error at " + originOf(Project, *Error->In),
          /*IsChoice=*/true};
    return true;
  }
  return false;
}

Defaults::Defaults(const Checkout &Project, ArrayRef<std::string> Sources,
                   const Macros &Pinned)
    : Project(Project), Pinned(Pinned), Shared(probes(Project)) {
  turnMpiOn();
  for (const std::string &Source : Sources)
    includeMpi(Source);
  if (none_of(Project.sources(), [](const SourceText *File) {
        return any_of(File->Directives, [](const Directive &Each) {
          return Each.Kind == Form::Error;
        });
      }))
    return;
  constexpr int MostRepairs = 64;
  for (const std::string &Source : Sources)
    for (int Left = MostRepairs; Left > 0 && repair(Source); --Left)
      ;
}

std::vector<Guess> Defaults::guessesOf(const Settings &All) {
  std::vector<Guess> Guesses;
  for (const auto &[Name, Each] : All)
    Guesses.push_back(
        {flagsOf({{Name, Each.Value}}).front(), Each.Origin, Each.IsChoice});
  return Guesses;
}

std::vector<Guess> Defaults::forSource(StringRef Source, bool IsCxx) const {
  std::vector<Guess> Guesses = guessesOf(settingsFor(Source));
  if (const BuildHints &Hints = Project.hints(); Hints.CxxStandard && IsCxx)
    Guesses.push_back({"-std=gnu++" + std::to_string(Hints.CxxStandard),
                       Hints.StandardOrigin});
  return Guesses;
}

std::vector<Guess> Defaults::ofGeneratedHeaders(const Checkout &Project,
                                                StringRef Source) {
  Settings All = ofBuildFiles(Project, Source, /*TakesFlags=*/false);
  All.merge(probes(Project));
  return guessesOf(All);
}

#include "checkout/Solver.h"
#include "checkout/Conditions.h"
#include "checkout/MacroNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using Form = Directive::Form;

/// For one goal; each takes a millisecond or so.
static constexpr int MostTraces = 40;
/// Of macros that other macros decide.
static constexpr unsigned MostDepth = 4;
/// Tokens that are evaluated for one conditional.
static constexpr int64_t MostSteps = 200'000;
/// In one condition.
static constexpr size_t MostChanges = 3, MostCandidates = 40;

bool Solver::mayChange(const Change &Wanted, const Trace &From) const {
  const StringRef Name = Wanted.Name;
  if (Pinned.contains(Name) || !probedValue(Name).empty())
    return false;
  const auto Found = Project.hints().Offers.find(Name);
  const ArrayRef<Offer> Offers = Found == Project.hints().Offers.end()
                                     ? ArrayRef<Offer>()
                                     : ArrayRef(Found->second);
  auto Any = [&](auto Holds) { return any_of(Offers, Holds); };
  // What every build defines stays, unless one gives it another value.
  if (From.Flags.contains(Name) &&
      Any([](const Offer &O) { return O.When == Applies::Always; }) &&
      !Any([&](const Offer &O) {
        return Wanted.Value && O.Value == Wanted.Value;
      }))
    return false;
  // Fortran programs often begin their own macros as C's compilers do.
  if (Name.starts_with("__") && Offers.empty() && !suggestsMpi(Name) &&
      (Name.ends_with("__") || !Project.source(From.Source).IsFortran))
    return false;
  if (Allowed == Freedom::Doubtful)
    return !describesMachine(Name) || Name.contains("SIZE");
  if (describesMachine(Name) ||
      (isMpiSwitch(Name) && (!Wanted.Value || Wanted.Value == "0")))
    return false;
  if (Allowed == Freedom::Plausible)
    return true;
  // A size that the build sets has only the values that the build speaks of.
  if (const auto Now = From.Flags.find(Name);
      Now != From.Flags.end() && Now->second && all_of(*Now->second, isDigit) &&
      !is_contained({"", "0", "1"}, *Now->second))
    return Wanted.Value && Project.hints().mentionsValue(Name, *Wanted.Value);
  if (Any([](const Offer &O) { return O.When == Applies::WhereProbed; }) &&
      !Any([](const Offer &O) {
        return O.When != Applies::WhereProbed && O.Header.empty();
      }))
    return false;
  if (!Project.hints().originOfWord(Name).empty())
    return true;
  // A header may offer a macro as a default, or in a comment.
  const std::string Definition = "define " + Name.str();
  return any_of(From.Files, [&](const SourceText *File) {
    return File->Text.contains(Definition + " ") ||
           File->Text.contains(Definition + "\n") ||
           File->Text.contains(Definition + "\r");
  });
}

std::vector<Solver::Change> Solver::candidatesFor(const Branch &Goal,
                                                  const Trace &From) const {
  std::vector<Change> All;
  for (const StringRef Name : Goal.macros()) {
    std::vector<std::optional<std::string>> Values;
    auto Add = [&](std::optional<std::string> Value) {
      if (!is_contained(Values, Value))
        Values.push_back(std::move(Value));
    };
    for (const Offer &Each : Project.hints().Offers.lookup(Name))
      if (Each.Value)
        Add(Each.Value);
    // A build variable of the same name may have the default.
    for (const auto &[Variable, Value] : Project.hints().Variables)
      if (Variable.equals_insensitive(Name) && all_of(Value, isDigit) &&
          !Value.empty())
        Add(Value);
    for (const Branch *Each = &Goal.first(); Each; Each = Each->Next)
      for (size_t At = 1; At + 1 < Each->Condition.size(); ++At) {
        const StringRef Left = Each->Condition[At - 1],
                        Operator = Each->Condition[At],
                        Right = Each->Condition[At + 1];
        if ((Left != Name && Right != Name) ||
            !is_contained({"==", "!=", "<", ">", "<=", ">="}, Operator))
          continue;
        const StringRef Other = Left == Name ? Right : Left;
        if (int Number = 0; !Other.getAsInteger(0, Number)) {
          Add(Other.str());
          if (Operator != "==")
            Add(std::to_string(int64_t(Number) + (Operator == "<" ? -1 : 1)));
        } else if (From.valueOf(Other)) {
          Add(Other.str());
        }
      }
    Add("1");
    Add(std::nullopt);
    Add("0");
    for (std::optional<std::string> &Value : Values)
      if (All.size() < MostCandidates)
        All.push_back({Name, std::move(Value)});
  }
  // What the project offers comes before what only its code knows.
  std::vector<Change> Ordered;
  for (const bool IsOffered : {true, false})
    copy_if(All, std::back_inserter(Ordered), [&](const Change &Each) {
      return Project.hints().Words.contains(Each.Name) == IsOffered;
    });
  return Ordered;
}

Solver::Attempt Solver::realize(const Attempt &From, const Change &Wanted,
                                unsigned Depth) {
  const Directive *Setter = From->setterOf(Wanted.Name);
  if (Setter && Setter->definesGuard())
    return nullptr;
  const bool IsDerived = Setter && !Setter->definesDefault();
  bool HasDefinition = false;
  for (const SourceText *File : From->Files)
    for (const Directive &Each : File->Directives) {
      if (Each.Kind != Form::Define || Each.Name != Wanted.Name ||
          !Wanted.Value || !Each.In || Each.definesDefault() ||
          From->takes(Each.In))
        continue;
      HasDefinition = true;
      if (Wanted.Value == "1" ? Each.Value != Tokens{"0"}
                              : Each.Value == Tokens{*Wanted.Value})
        if (Attempt Reached = solve(From, *Each.In, /*Takes=*/true, Depth + 1))
          return Reached;
    }
  if (IsDerived)
    return Setter->In ? solve(From, *Setter->In, /*Takes=*/false, Depth + 1)
                      : nullptr;
  // A macro that follows from others may lack them if it is forced.
  if ((HasDefinition && !Project.hints().Offers.contains(Wanted.Name) &&
       Allowed != Freedom::Doubtful) ||
      (Setter && !Wanted.Value) || !mayChange(Wanted, *From) ||
      --TracesLeft < 0)
    return nullptr;
  Macros Flags = From->Flags;
  Flags[Wanted.Name.str()] = Wanted.Value;
  return std::make_shared<Trace>(Project, From->Source, std::move(Flags));
}

Solver::Attempt Solver::decide(const Attempt &From, const Branch &Goal,
                               bool Takes, unsigned Depth) {
  const std::vector<Change> Candidates = candidatesFor(Goal, *From);
  SmallVector<Tokens, 8> Values;
  for (const Change &Each : Candidates)
    Values.push_back(Each.Value ? tokensOf(*Each.Value) : Tokens());

  SmallVector<size_t, MostChanges> Chosen;
  auto Find = [&](StringRef Name) -> const Tokens * {
    for (const size_t Each : Chosen)
      if (Candidates[Each].Name == Name)
        return Candidates[Each].Value ? &Values[Each] : nullptr;
    return From->valueOf(Name);
  };
  // A chain of thousands of branches must not be weighed for every choice.
  int64_t Cost = 0, StepsLeft = MostSteps;
  for (const Branch *Each = &Goal; Each; Each = Each->Previous)
    Cost += Each->Condition.size();
  auto Works = [&] {
    return (StepsLeft -= Cost) >= 0 && isChosen(Goal, Find) == Takes;
  };
  auto Try = [&]() -> Attempt {
    if (!Works())
      return nullptr;
    // A change that is not needed would only hide why a smaller set has failed.
    for (size_t At = 0; At < Chosen.size() && Chosen.size() > 1; ++At) {
      const auto All = Chosen;
      Chosen.erase(Chosen.begin() + At);
      const bool IsSpare = Works();
      Chosen = All;
      if (IsSpare)
        return nullptr;
    }
    Attempt Next = From;
    for (const size_t Each : Chosen)
      if (Next)
        Next = realize(Next, Candidates[Each], Depth);
    return Next && Next->takes(&Goal) == Takes ? Next : nullptr;
  };
  std::function<Attempt(size_t, size_t)> Extend = [&](size_t First,
                                                      size_t Left) -> Attempt {
    if (Left == 0)
      return Try();
    for (size_t Each = First; Each < Candidates.size() && TracesLeft > 0;
         ++Each) {
      if (!Chosen.empty() &&
          Candidates[Chosen.back()].Name == Candidates[Each].Name)
        continue;
      Chosen.push_back(Each);
      if (Attempt Found = Extend(Each + 1, Left - 1))
        return Found;
      Chosen.pop_back();
    }
    return nullptr;
  };
  for (size_t Count = 1; Count <= MostChanges; ++Count)
    if (Attempt Found = Extend(0, Count))
      return Found;
  return nullptr;
}

Solver::Attempt Solver::solve(Attempt From, const Branch &Goal, bool Takes,
                              unsigned Depth) {
  if (Depth > MostDepth || --TracesLeft < 0)
    return nullptr;
  if (!Takes) {
    for (const Branch *Each = &Goal; Each; Each = Each->Outer)
      if (Attempt Found = decide(From, *Each, /*Takes=*/false, Depth))
        return Found;
    return nullptr;
  }
  while (From && !From->takes(&Goal)) {
    const Branch *Outermost = &Goal;
    while (!From->takes(Outermost->Outer))
      Outermost = Outermost->Outer;
    From = decide(From, *Outermost, /*Takes=*/true, Depth);
  }
  return From;
}

Solver::Attempt Solver::enter(Attempt From, const SourceText &Wanted,
                              unsigned Depth) {
  // Whether \p File includes what is wanted, in any branch and by any way.
  DenseSet<const SourceText *> Seen;
  std::function<bool(const SourceText &, const Directive &)> Leads =
      [&](const SourceText &File, const Directive &Each) {
        const SourceText *Next =
            Each.Kind == Form::Include && !Each.Name.empty()
                ? Project.included(Each.Name, Each.IsQuoted, File, From->Source)
                : nullptr;
        return Next == &Wanted ||
               (Next && !From->Files.count(Next) && Seen.insert(Next).second &&
                any_of(Next->Directives, [&](const Directive &Inner) {
                  return Leads(*Next, Inner);
                }));
      };
  if (From->Files.count(&Wanted))
    return From;
  for (const SourceText *File : From->Files)
    for (const Directive &Each : File->Directives)
      if (Depth <= MostDepth && !From->takes(Each.In) && Leads(*File, Each)) {
        if (Attempt Next = solve(From, *Each.In, /*Takes=*/true, 0))
          if (Attempt Inside = enter(Next, Wanted, Depth + 1))
            return Inside;
        Seen.clear();
      }
  return nullptr;
}

Solver::Attempt Solver::begin(const Trace &From) {
  TracesLeft = MostTraces;
  // It is not owned.
  return {Attempt(), &From};
}

std::optional<Macros> Solver::finish(const Trace &From, Attempt Reached,
                                     function_ref<bool(const Trace &)> IsMet) {
  // One option may need another, and say so.
  while (Reached && IsMet(*Reached)) {
    const auto New = find_if(Reached->Errors, [&](const Directive *Each) {
      return !is_contained(From.Errors, Each);
    });
    if (New != Reached->Errors.end()) {
      Reached = (*New)->In ? solve(Reached, *(*New)->In, /*Takes=*/false, 0)
                           : nullptr;
      continue;
    }
    Macros Changes;
    for (const auto &[Name, Value] : Reached->Flags)
      if (const auto Old = From.Flags.find(Name);
          Old == From.Flags.end() ? Value.has_value() : Old->second != Value)
        Changes[Name] = Value;
    return Changes;
  }
  return std::nullopt;
}

std::optional<Macros> Solver::reach(const Trace &From, const Branch &Wanted) {
  Attempt Inside = enter(begin(From), *Wanted.File, 0);
  return finish(From,
                Inside ? solve(Inside, Wanted, /*Takes=*/true, 0) : nullptr,
                [&](const Trace &Now) { return Now.takes(&Wanted); });
}

std::optional<Macros> Solver::reach(const Trace &From,
                                    const SourceText &Wanted) {
  return finish(From, enter(begin(From), Wanted, 0),
                [&](const Trace &Now) { return Now.Files.count(&Wanted); });
}

std::optional<Macros> Solver::avoid(const Trace &From, const Branch &Unwanted) {
  return finish(From, solve(begin(From), Unwanted, /*Takes=*/false, 0),
                [&](const Trace &Now) { return !Now.takes(&Unwanted); });
}

void Solver::addCompanions(Macros &Changes, const StringSet<> &Names) const {
  const auto &Offers = Project.hints().Offers;
  for (const auto &[Name, Value] : Macros(Changes)) {
    std::set<unsigned> Groups;
    for (const Offer &Own : Offers.lookup(Name))
      if (Own.When != Applies::Always && (!Value || Own.Value == Value) &&
          Own.Group != Offer::NoGroup)
        Groups.insert(Own.Group);
    if (Groups.empty() || !Names.contains(Name))
      continue;
    for (const StringRef Other : Names.keys()) {
      std::set<unsigned> Without = Groups;
      std::optional<std::string> Given;
      for (const Offer &Each : Offers.lookup(Other))
        if (Without.erase(Each.Group))
          Given = Each.Value;
      if (Without.empty() && Given && !Pinned.contains(Other))
        Changes.try_emplace(Other.str(), Value ? Given : std::nullopt);
    }
  }
}

#include "scan/VariantPlan.h"
#include "checkout/MacroNames.h"
#include "scan/CompiledText.h"
#include "scan/DefaultKinds.h"
#include "scan/TypeChoices.h"
#include "support/FortranFlags.h"
#include "support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using namespace mpitc::scan;
using inputs::Job;

Macros scan::macrosOf(const Job &J, const Macros &Changes) {
  Macros All = Changes;
  All.merge(macrosAmong(J.IsFortran ? asGfortranFlags(J.Flags) : J.Flags));
  return All;
}

StringSet<> scan::wrapperNames(const diagnostics::Results &Checked) {
  StringSet<> Names;
  // A member's name alone, such as `send`, may well be another's too.
  for (const diagnostics::CallCoverage &Call : Checked.Calls)
    if (const ir::Function *Body = Call.Through;
        Body && !Body->IsInternal && Body->Owner->IsFortran)
      Names.insert("call " + Body->identifier().lower());
    else if (Body && !Body->IsInternal && Body->identifier().size() > 4)
      Names.insert(Body->identifier());
  return Names;
}

static std::string placeOf(const Checkout &Project, const SourceText &File,
                           uint32_t Offset) {
  return isInMemory(File.Path)
             ? Project.originOf(File.Path)
             : formatv("{0}:{1}", displayed(File.Path), File.lineOf(Offset));
}

static void forEachWord(StringRef Text, function_ref<void(StringRef)> Visit) {
  while (!(Text = Text.drop_until(isInName)).empty()) {
    const StringRef Word = Text.take_while(isInName);
    Visit(Word);
    Text = Text.drop_front(Word.size());
  }
}

namespace {

/// How often some calls use each name. Fortran ignores the case of its own.
class NameUses {
public:
  explicit NameUses(bool IgnoresCase = false) : IgnoresCase(IgnoresCase) {}

  unsigned &operator[](StringRef Name) {
    return IgnoresCase ? Counts[Name.lower()] : Counts[Name];
  }
  unsigned lookup(StringRef Name) const {
    return IgnoresCase ? Counts.lookup(Name.lower()) : Counts.lookup(Name);
  }
  bool contains(StringRef Name) const { return lookup(Name) > 0; }

private:
  bool IgnoresCase;
  StringMap<unsigned> Counts;
};

class Planner {
public:
  Planner(const inputs::Inputs &Chosen, const Analysis &Base, FileStore &Files);
  VariantPlan plan() &&;

private:
  const Trace &traceOf(size_t J);
  Variant &variantFor(Macros Changes, std::string Reason);
  const StringSet<> &decidingMacros(const Checkout &Project);
  void coverBranches();
  /// By job, the places of the calls that its unit holds. \p Records gets the
  /// names of the records that they describe.
  std::map<size_t, std::vector<ir::Span>>
  findCalls(std::map<size_t, StringSet<>> &Records) const;
  void flipTypes();

  const inputs::Inputs &Chosen;
  const ArrayRef<Job> Jobs;
  const Analysis &Base;
  FileStore &Files;
  /// For each file, the jobs that vary and have read it.
  StringMap<std::vector<size_t>> Readers;
  std::map<size_t, Trace> Traces;
  std::map<const Checkout *, StringSet<>> Deciding;
  VariantPlan Plan;
};

} // namespace

Planner::Planner(const inputs::Inputs &Chosen, const Analysis &Base,
                 FileStore &Files)
    : Chosen(Chosen), Jobs(Chosen.Jobs), Base(Base), Files(Files) {
  for (const auto [J, File] : enumerate(Base.Scanned))
    if (Jobs[J].Varies && File.Unit)
      for (const ir::Reading::Pass &Each : File.Unit->Read.Passes)
        Readers[Each.Path].push_back(J);
  for (const auto &[Path, Includer] : Chosen.Included)
    if (const auto *Found =
            std::ranges::lower_bound(Jobs, Includer, {}, &Job::File);
        !Readers.contains(Path) && Found != Jobs.end() && Found->Varies)
      Readers[Path].push_back(Found - Jobs.begin());
}

const Trace &Planner::traceOf(size_t J) {
  if (const auto Known = Traces.find(J); Known != Traces.end())
    return Known->second;
  return Traces
      .try_emplace(J, *Jobs[J].Project, Jobs[J].File, macrosOf(Jobs[J]))
      .first->second;
}

const StringSet<> &Planner::decidingMacros(const Checkout &Project) {
  const auto [Known, IsNew] = Deciding.try_emplace(&Project);
  if (IsNew)
    Known->second = findDecidingMacros(Project);
  return Known->second;
}

Variant &Planner::variantFor(Macros Changes, std::string Reason) {
  for (Variant &Known : Plan.Variants)
    if (Known.Changes == Changes)
      return Known;
  return Plan.Variants.emplace_back(
      Variant{.Changes = std::move(Changes), .Reason = std::move(Reason)});
}

void Planner::coverBranches() {
  CompiledText Compiled;
  for (const ir::Unit *U : unitsOf(Base.Scanned))
    Compiled.add(*U);
  struct Goal {
    size_t Job = 0, Calls = 0;
    uint32_t Offset = 0;
  };
  MapVector<std::pair<const SourceText *, const Branch *>, Goal> Goals;
  // It takes no datatype, but has been removed along with those that do.
  StringSet<> Wanted = wrapperNames(Base.Checked);
  Wanted.insert("MPI_Address");
  for (const SkippedCall &Call : Compiled.skippedCalls(
           to_vector_of<StringRef>(make_first_range(Chosen.Included)), Wanted,
           Files)) {
    const auto Found = Readers.find(Call.Path);
    if (Found == Readers.end() || Chosen.Excluded.covers(Call.Path))
      continue;
    // Of the units that include a header, the shortest is the cheapest.
    const size_t J =
        *std::ranges::min_element(Found->second, {}, [&](size_t Each) {
          const ir::Unit *U = Base.Scanned[Each].Unit.get();
          return U ? U->Read.Passes.size() : 0;
        });
    const SourceText &Text = Jobs[J].Project->source(Call.Path);
    ++Goals
          .insert({{&Text, Text.branchAt(Call.Site.Offset)},
                   Goal{J, 0, Call.Site.Offset}})
          .first->second.Calls;
  }

  auto Ordered = Goals.takeVector();
  std::ranges::sort(Ordered, {}, [](const auto &Each) {
    return std::tuple(-int64_t(Each.second.Calls),
                      StringRef(Each.first.first->Path), Each.second.Offset);
  });
  struct Solved {
    Macros Changes;
    size_t Job = 0, Order = 0;
    std::string Reason;
  };
  std::vector<Solved> Candidates;
  std::map<Macros, size_t> CallsOf;
  // Solving takes time too. What is not tried counts as left out.
  constexpr size_t MostGoals = 4 * size_t(budget::Branches);
  for (const auto &[Where, Own] : ArrayRef(Ordered).take_front(MostGoals)) {
    const auto [Text, Skipped] = Where;
    const Job &J = Jobs[Own.Job];
    std::optional<Macros> Changes;
    for (const Freedom Allowed : {Freedom::Offered, Freedom::Plausible}) {
      Solver Find(*J.Project, J.Pinned, Allowed);
      if (!Changes)
        Changes = Skipped ? Find.reach(traceOf(Own.Job), *Skipped)
                          : Find.reach(traceOf(Own.Job), *Text);
    }
    if (!Changes || Changes->empty())
      continue;
    Solver(*J.Project, J.Pinned, Freedom::Offered)
        .addCompanions(*Changes, decidingMacros(*J.Project));
    CallsOf[*Changes] += Own.Calls;
    Candidates.push_back(
        {std::move(*Changes), Own.Job, Candidates.size(),
         "compiles the call at " + placeOf(*J.Project, *Text, Own.Offset)});
  }

  // One macro may guard many branches of a few calls each.
  std::ranges::sort(Candidates, {}, [&](const Solved &Each) {
    return std::pair(-int64_t(CallsOf[Each.Changes]), Each.Order);
  });
  std::map<size_t, std::set<Macros>> OfJob;
  std::set<Macros> All, Dropped;
  for (const Solved &Each : Candidates) {
    auto Fits = [&](const std::set<Macros> &Known, unsigned Most) {
      return Known.size() < Most || Known.contains(Each.Changes);
    };
    if (!Fits(OfJob[Each.Job], budget::BranchesOfSource) ||
        !Fits(All, budget::Branches)) {
      Dropped.insert(Each.Changes);
      continue;
    }
    OfJob[Each.Job].insert(Each.Changes);
    All.insert(Each.Changes);
    variantFor(Each.Changes, Each.Reason).Targets.insert(Each.Job);
  }
  Plan.Dropped += Dropped.size();
}

std::map<size_t, std::vector<ir::Span>>
Planner::findCalls(std::map<size_t, StringSet<>> &Records) const {
  DenseMap<const ir::SourceFile *, size_t> Owners;
  for (const auto [J, File] : enumerate(Base.Scanned))
    if (Jobs[J].Varies && File.Unit)
      for (const ir::SourceFile &Each : File.Unit->Files)
        Owners[&Each] = J;
  std::map<size_t, std::vector<ir::Span>> Calls;
  for (const diagnostics::CallCoverage &Call : Base.Checked.Calls)
    if (const auto Found = Owners.find(Call.Where.File);
        Found != Owners.end()) {
      Calls[Found->second].push_back(Call.Where);
      if (Call.Record)
        forEachWord(
            Call.Record->Name + " " + Call.Record->Canonical,
            [&](StringRef Word) { Records[Found->second].insert(Word); });
    }
  return Calls;
}

/// The names that the \p Calls of a unit may depend on, each with its number of
/// uses.
static NameUses countUses(ArrayRef<ir::Span> Calls, const ir::Unit &Parsed,
                          const Trace &Unit, const Checkout &Project) {
  // The text of a call names its datatype, and its function the buffer's type.
  constexpr uint32_t Before = 1000, After = 300;
  NameUses Uses(Parsed.IsFortran);
  std::set<std::tuple<StringRef, uint32_t>> Places;
  for (const ir::Span Call : Calls)
    if (Places.insert(Call.key()).second)
      forEachWord(Project.source(Call.File->Path)
                      .Text.slice(Call.Offset - std::min(Call.Offset, Before),
                                  Call.Offset + After),
                  [&](StringRef Word) { ++Uses[Word]; });
  DenseSet<const layout::Type *> Seen;
  std::function<void(const layout::Type *)> Add =
      [&](const layout::Type *Each) {
        if (!Each || !Seen.insert(Each).second)
          return;
        forEachWord(Each->Name, [&](StringRef Word) {
          Uses[Word] = std::max(Uses[Word], 1U);
        });
        Add(Each->Element);
        for (const layout::Field &Member : Each->Fields)
          Add(Member.Type);
      };
  for (const ir::Function &F : Parsed.Functions)
    if (any_of(F.Calls, [&](const ir::Call &C) {
          return Places.contains(C.Where.key());
        }))
      for (const ir::Block &Each : F.Blocks)
        for (const ir::Instruction &I : Each.Instructions)
          if (I.Kind == ir::Opcode::View)
            Add(I.Type);

  constexpr int MostLinks = 3;
  for (int Link = 0; Link < MostLinks; ++Link)
    for (const SourceText *File : Unit.Files)
      for (const Alias &Each : File->Aliases)
        if (const unsigned Own = Uses.lookup(Each.Name);
            Own && (!Each.IsVariable || File->IsFortran))
          for (const StringRef Word : Each.Meaning)
            Uses[Word] = std::max(Uses.lookup(Word), Own);
  return Uses;
}

/// The other files for the modules of \p Parsed that declare one of the \p Uses
/// otherwise, each with such a name.
static std::vector<std::pair<Macros, StringRef>>
otherModules(const ir::Unit &Parsed, const Checkout &Project,
             const NameUses &Uses) {
  std::vector<std::pair<Macros, StringRef>> Found;
  for (const auto &[Module, Chosen, Others] : Parsed.Read.Choices)
    for (const std::string &Other : Others)
      for (const StringRef Name :
           findDifferences(Project.source(Chosen), Project.source(Other)))
        if (Uses.contains(Name)) {
          Found.push_back({{{ModulePrefix.str() + Module, Other}}, Name});
          break;
        }
  return Found;
}

void Planner::flipTypes() {
  struct Option {
    std::pair<bool, unsigned> Weight;
    std::set<size_t> Targets;
    std::string Reason;
  };
  std::map<Macros, Option> Options;
  NameUses Uses;
  auto Add = [&](Macros Changes, size_t J, const TypeChoice &Choice,
                 StringRef Place) {
    Solver(*Jobs[J].Project, Jobs[J].Pinned, Freedom::Offered)
        .addCompanions(Changes, decidingMacros(*Jobs[J].Project));
    Option &Own = Options[Changes];
    Own.Weight = {Own.Weight.first || Choice.ChangesDatatype,
                  Own.Weight.second + Uses.lookup(Choice.Name)};
    Own.Targets.insert(J);
    if (Own.Reason.empty())
      Own.Reason = formatv("changes {0} at {1}", Choice.Name, Place);
  };

  std::map<const Branch *, std::optional<Macros>> Solved;
  std::map<size_t, StringSet<>> Records;
  for (const auto &[J, Calls] : findCalls(Records)) {
    const Checkout &Project = *Jobs[J].Project;
    const Trace &Unit = traceOf(J);
    Uses = countUses(Calls, *Base.Scanned[J].Unit, Unit, Project);
    for (const SourceText *File : Unit.Files)
      for (const TypeChoice &Choice : findTypeChoices(*File, Unit)) {
        if (!Choice.Other || !Uses.contains(Choice.Name))
          continue;
        const auto [Known, IsNew] = Solved.try_emplace(Choice.Other);
        if (IsNew)
          Known->second = Solver(Project, Jobs[J].Pinned, Freedom::Offered)
                              .reach(Unit, *Choice.Other);
        if (Known->second && !Known->second->empty())
          Add(*Known->second, J, Choice,
              placeOf(Project, *File, Choice.Other->Begin));
      }
    for (const SourceText *File : Unit.Files)
      for (const OptionalMember &Member : File->OptionalMembers) {
        const StringRef Name =
            Records[J].contains(Member.Tag) ? Member.Tag : Member.Typedef;
        if (!Records[J].contains(Name))
          continue;
        const auto [Known, IsNew] = Solved.try_emplace(Member.In);
        if (IsNew) {
          Solver Find(Project, Jobs[J].Pinned, Freedom::Offered);
          Known->second = Unit.takes(Member.In) ? Find.avoid(Unit, *Member.In)
                                                : Find.reach(Unit, *Member.In);
        }
        if (Known->second && !Known->second->empty())
          Add(*Known->second, J, {Name},
              placeOf(Project, *File, Member.In->Begin));
      }
    for (const StringRef Name : decidingMacros(Project).keys())
      for (const Offer &Each : Project.hints().Offers.lookup(Name))
        if (const Tokens *Now = Unit.valueOf(Name);
            Now && Each.Value &&
            (isTypeValue(*Each.Value) ||
             (Jobs[J].IsFortran && isKindValue(*Each.Value))) &&
            Each.When != Applies::WhereProbed && Uses.contains(Name) &&
            !Jobs[J].Pinned.contains(Name) && join(*Now, " ") != *Each.Value)
          Add({{Name.str(), Each.Value}}, J, {Name, /*ChangesDatatype=*/true},
              Each.Origin);
    for (const auto &[Changes, Name] :
         otherModules(*Base.Scanned[J].Unit, Project, Uses))
      Add(Changes, J, {Name}, flagsOf(Changes).front());
  }

  std::vector<std::pair<Macros, Option>> Ordered(Options.begin(),
                                                 Options.end());
  sort(Ordered, [](const auto &A, const auto &B) {
    return std::tie(B.second.Weight, A.first) <
           std::tie(A.second.Weight, B.first);
  });
  // An option for a few files costs as little as a branch.
  constexpr size_t FewTargets = 4;
  unsigned Wide = 0;
  for (const auto &[Changes, Own] : Ordered) {
    // Options are flipped one at a time.
    if (Changes.size() > 1 && all_of(Changes, [&](const auto &Each) {
          return Options.contains({Each});
        }))
      continue;
    if (Own.Targets.size() > FewTargets
            ? ++Wide > budget::TypeOptions
            : Plan.Variants.size() >= budget::Branches) {
      ++Plan.Dropped;
      continue;
    }
    Variant &Result = variantFor(Changes, Own.Reason);
    Result.ChangesTypes = true;
    Result.Targets.insert(Own.Targets.begin(), Own.Targets.end());
  }
}

VariantPlan Planner::plan() && {
  coverBranches();
  flipTypes();
  return std::move(Plan);
}

VariantPlan scan::planVariants(const inputs::Inputs &Chosen,
                               const Analysis &Base, FileStore &Files) {
  if (none_of(Chosen.Jobs, std::mem_fn(&Job::Varies)))
    return {};
  return Planner(Chosen, Base, Files).plan();
}

/// Whether the value that \p J has for the macro \p Name may be one that no
/// build gives it.
static bool isInDoubt(StringRef Name, const Job &J, const ir::Unit &Parsed) {
  static const Regex Configures("conf|defs|define|option|param|setting|setup",
                                Regex::IgnoreCase);
  const BuildHints &Hints = J.Project->hints();
  const std::vector<Offer> Offers = Hints.Offers.lookup(Name);
  const bool IsSet = macrosOf(J).contains(Name);
  const bool IsKnown = Hints.Words.contains(Name);
  if (IsSet)
    return !IsKnown && any_of(J.Guesses, [&](const Guess &Each) {
      return Each.IsChoice && !suggestsMpi(Name) &&
             macrosAmong(Each.Flag).contains(Name);
    });
  if (any_of(Parsed.Read.AbsentHeaders, [&](StringRef Header) {
        return !Header.starts_with(ModulePrefix) &&
               (!IsKnown || Configures.match(Header));
      }))
    return true;
  if (!J.IsUnlisted)
    return false;
  return (IsKnown && Name.contains("SIZE") && Name.contains("OF_")) ||
         any_of(Offers, [&](const Offer &Each) {
           return (J.Varies || !Each.Header.empty()) &&
                  (Each.When == Applies::ToSome ||
                   Each.When == Applies::WhereProbed ||
                   (!Each.Value && !Hints.IsOnlyTested.lookup(Name)));
         });
}

/// The macros that a doubt about \p J must leave as they are.
static Macros pinnedUnder(const Job &J, Macros Changes) {
  Changes.merge(Macros(J.Pinned));
  return Changes;
}

std::vector<Macros> scan::planDoubts(const Job &J, const Macros &Changes,
                                     const ir::Unit &Parsed,
                                     ArrayRef<ir::Span> Places) {
  if (Parsed.Read.AbsentHeaders.empty() && Parsed.Read.Choices.empty() &&
      !J.Varies && J.Guesses.empty())
    return {};
  const Macros Pinned = pinnedUnder(J, Changes);
  const Trace Unit(*J.Project, J.File, macrosOf(J, Changes));
  std::vector<Macros> Doubts;
  DenseSet<const Branch *> Tried;
  // A macro leaves no trace in the types, so each may be why there is a
  // finding.
  const NameUses Uses = countUses(Places, Parsed, Unit, *J.Project);
  for (auto &[Other, Name] : otherModules(Parsed, *J.Project, Uses))
    if (!Changes.contains(Other.begin()->first))
      Doubts.push_back(Other);
  for (const std::string &Flag : J.DoubtfulKinds)
    if (!Changes.contains(Flag))
      Doubts.push_back(flipKinds(J, Flag));
  for (const bool IsUsed : {true, false})
    for (const SourceText *File : Unit.Files)
      for (const TypeChoice &Choice : findTypeChoices(*File, Unit)) {
        if (Uses.contains(Choice.Name) != IsUsed ||
            !(IsUsed || Unit.valueOf(Choice.Name)) ||
            (Choice.Other && !Tried.insert(Choice.Other).second))
          continue;
        // A default may have been set to anything.
        std::optional<Macros> Other =
            Choice.Other ? Solver(*J.Project, Pinned, Freedom::Doubtful)
                               .reach(Unit, *Choice.Other)
                         : Macros{{Choice.Name.str(), "mpitc_unknown"}};
        if (Other && !Other->empty() && !is_contained(Doubts, *Other) &&
            Doubts.size() < budget::Doubts &&
            all_of(make_first_range(*Other),
                   [&](StringRef Name) { return isInDoubt(Name, J, Parsed); }))
          Doubts.push_back(std::move(*Other));
      }
  return Doubts;
}

std::vector<Macros> scan::planOtherSizes(const Job &J, const Macros &Changes,
                                         ir::Span Place) {
  const Branch *Own =
      J.Varies ? J.Project->source(Place.File->Path).branchAt(Place.Offset)
               : nullptr;
  if (!Own)
    return {};
  const Macros Pinned = pinnedUnder(J, Changes);
  const Trace Unit(*J.Project, J.File, macrosOf(J, Changes));
  std::vector<Macros> Others;
  for (const Branch *Each = &Own->first(); Each; Each = Each->Next)
    if (std::optional<Macros> Other =
            Solver(*J.Project, Pinned, Freedom::Doubtful).reach(Unit, *Each);
        Other && !Other->empty() &&
        all_of(make_first_range(*Other), [&](StringRef Name) {
          return J.Project->hints().Offers.contains(Name) &&
                 !macrosOf(J).contains(Name);
        }))
      Others.push_back(std::move(*Other));
  return Others;
}

#include "scan/Variants.h"
#include "scan/CompiledText.h"
#include "scan/DefaultKinds.h"
#include "support/Packing.h"
#include "llvm/ADT/StringExtras.h"
#include <numeric>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using namespace mpitc::scan;
using diagnostics::CallCoverage;
using diagnostics::Finding;
using diagnostics::Results;

/// Equal for one fault in two configurations, whose messages may differ.
using Fault = std::tuple<std::tuple<StringRef, uint32_t>, diagnostics::Check,
                         diagnostics::Level, std::string>;
static Fault faultOf(const Finding &Found) {
  return {Found.Where.key(), Found.Check, Found.Severity, Found.Subject};
}

using Warning = std::tuple<std::tuple<StringRef, uint32_t>, diagnostics::Check,
                           diagnostics::Level>;
static Warning warningOf(const Finding &Found) {
  return {Found.Where.key(), Found.Check, Found.Severity};
}

static std::set<Fault> faultsOf(ArrayRef<Finding> Findings) {
  std::set<Fault> Faults;
  for (const Finding &Found : Findings)
    Faults.insert(faultOf(Found));
  return Faults;
}

static SmallVector<ir::Span, 4> placesOf(const Finding &Found) {
  SmallVector<ir::Span, 4> Places{Found.Where};
  for (const diagnostics::Note &Each : Found.Notes)
    Places.push_back(Each.Where);
  return Places;
}

namespace {

class Checker {
public:
  Checker(const inputs::Inputs &Chosen, const Analysis &Base, FileStore &Files,
          const ScanOptions &Options, inputs::Settings &Configured,
          Variation &Varied)
      : Chosen(Chosen), Base(Base), Files(Files), Options(Options),
        Configured(Configured), Varied(Varied) {}
  void check();

private:
  VariantRuns &runs();
  bool isEnabled(const Finding &Found, size_t Job) {
    return Configured.isEnabled(checkName(Found.Check, Found.Severity),
                                Chosen.Jobs[Job].File);
  }
  /// The job of the unit that holds \p Place; nothing if that is left out.
  std::optional<size_t> jobOf(ir::Span Place);
  /// Drops those that do not hold for some other value of a guessed macro.
  void dropGuesses(std::vector<Finding> &Findings, const Macros &Changes);
  /// Notes that \p Found needs the file that was chosen for a module.
  void nameModule(Finding &Found, StringRef Module, const Macros &Changes);
  /// With the guessed macros that the lines of \p Found need.
  void label(Finding &Found, const Macros &Changes);
  void keepNew(std::vector<Finding> &Findings, const Variant &Candidate);
  /// A size or a handle is only presumed once every function has had its say.
  void confirmSetters(std::vector<Finding> &Findings, const Macros &Changes);
  void addCalls(ArrayRef<CallCoverage> Calls);
  std::set<size_t> jobsOf(const Variant &Candidate);
  /// Returns whether any unit of \p Candidate is that of a configuration.
  bool accept(const Variant &Candidate);
  /// The findings and the calls of each, from workers.
  std::vector<Results> runAll(ArrayRef<const Variant *> Variants);
  void confirm(const Variant &Candidate, Results Checked);

  const inputs::Inputs &Chosen;
  const Analysis &Base;
  FileStore &Files;
  const ScanOptions &Options;
  inputs::Settings &Configured;
  Variation &Varied;
  std::optional<VariantRuns> Runs;
  CompiledText InBase;
  /// What some configuration has reported, whichever argument or member it
  /// names.
  std::set<Warning> Known;
  DenseMap<const ir::SourceFile *, size_t> Owners;
  std::map<std::pair<std::tuple<StringRef, uint32_t>, const mpi::Routine *>,
           CallCoverage>
      NewCalls;
};

} // namespace

VariantRuns &Checker::runs() {
  if (!Runs)
    Runs.emplace(Chosen, Base, Files, Options, Varied.Builds);
  return *Runs;
}

std::optional<size_t> Checker::jobOf(ir::Span Place) {
  auto Add = [&](const ScannedFile &Parsed, size_t J) {
    if (Parsed.Unit && J < Chosen.Jobs.size())
      for (const ir::SourceFile &Each : Parsed.Unit->Files)
        Owners[&Each] = J;
  };
  if (Owners.empty())
    for (const auto [J, Parsed] : enumerate(Base.Scanned))
      Add(Parsed, J);
  if (!Owners.contains(Place.File))
    for (const VariantRuns::Build &Each : make_second_range(Varied.Builds))
      Add(Each.Parsed, Each.Position);
  const auto Found = Owners.find(Place.File);
  return Found == Owners.end() ? std::nullopt : std::optional(Found->second);
}

void Checker::nameModule(Finding &Found, StringRef Module,
                         const Macros &Changes) {
  const std::optional<size_t> J = jobOf(Found.Where);
  if (const ir::Unit *U = J ? runs().unitOf(*J, Changes) : nullptr)
    for (const ir::Reading::Choice &Each : U->Read.Choices)
      if (Module.drop_front(ModulePrefix.size()) == Each.Module &&
          !is_contained(Found.Configuration, displayed(Each.Chosen)))
        Found.Configuration.push_back(displayed(Each.Chosen));
}

void Checker::dropGuesses(std::vector<Finding> &Findings,
                          const Macros &Changes) {
  std::map<size_t, std::vector<ir::Span>> ByJob;
  std::set<std::tuple<StringRef, uint32_t>> Places;
  std::map<Macros, std::set<size_t>> Whole;
  std::set<size_t> WithStrict;
  for (const Finding &Found : Findings) {
    const std::optional<size_t> J = jobOf(Found.Where);
    // That a name is removed does not depend on any type.
    if (!J || Found.Check == diagnostics::Check::RemovedApi ||
        !isEnabled(Found, *J))
      continue;
    if (Found.Severity != diagnostics::Level::Default)
      WithStrict.insert(*J);
    for (const ir::Span Place : placesOf(Found)) {
      ByJob[*J].push_back(Place);
      Places.insert(Place.key());
      // The build may only link this file where the other allocates more.
      if (const std::optional<size_t> Setter = jobOf(Place);
          Found.PresumesSize && Setter && Setter != J)
        for (Macros Other :
             planOtherSizes(Chosen.Jobs[*Setter], Changes, Place)) {
          Other.merge(Macros(Changes));
          Whole[Other].insert({*J, *Setter});
        }
    }
  }
  auto IsInvolved = [&](ir::Span Call) { return Places.contains(Call.key()); };

  for (const auto &[J, Own] : ByJob)
    for (Macros Other : planDoubts(Chosen.Jobs[J], Changes,
                                   Changes.empty() ? *Base.Scanned[J].Unit
                                                   : *runs().unitOf(J, Changes),
                                   Own)) {
      if (Changes.empty() && !WithStrict.contains(J) &&
          any_of(Chosen.Jobs[J].HarmlessKinds, [&](const std::string &Flag) {
            return Other == flipKinds(Chosen.Jobs[J], Flag);
          }))
        continue;
      Other.merge(Macros(Changes));
      for (const ir::Span Place : Own)
        if (const std::optional<size_t> Involved = jobOf(Place))
          Whole[Other].insert(*Involved);
    }
  for (auto &[Both, Jobs] : Whole) {
    Jobs.merge(runs().settersFor(Jobs));
    runs().request(Jobs, Both);
  }
  // A finding of the base may need any body, and must not vanish for want of
  // it.
  if (!Whole.empty())
    runs().parseRequested(/*KeepsBodies=*/Changes.empty());
  std::map<std::set<size_t>, std::set<Fault>> Controls;
  for (const auto &[Both, Jobs] : Whole) {
    // So few units may miss a finding for a reason of their own.
    const auto [Control, IsNew] = Controls.try_emplace(Jobs);
    runs().request(Jobs, Changes);
    if (IsNew)
      Control->second =
          faultsOf(runs().run(Jobs, Changes, IsInvolved).Findings);
    const std::set<Fault> Otherwise = faultsOf(
        runs().run(Jobs, Both, IsInvolved, /*AllowsErrors=*/true).Findings);
    CompiledText Compiled;
    for (const size_t J : Jobs)
      if (const ir::Unit *U = runs().unitOf(J, Both, /*AllowsErrors=*/true))
        Compiled.add(*U);
    auto Vanishes = [&](const Finding &Found) {
      return Control->second.contains(faultOf(Found)) &&
             !Otherwise.contains(faultOf(Found)) &&
             Compiled.covers(Found.Where);
    };
    const auto Module = find_if(Both, [&](const auto &Each) {
      return Each.first.starts_with(ModulePrefix) &&
             !Changes.contains(Each.first);
    });
    if (Module == Both.end())
      erase_if(Findings, Vanishes);
    else
      for (Finding &Found : make_filter_range(Findings, Vanishes))
        nameModule(Found, Module->first, Changes);
  }
}

void Checker::label(Finding &Found, const Macros &Changes) {
  const std::optional<size_t> J = jobOf(Found.Where);
  if (J && any_of(Chosen.Jobs[*J].Guesses, std::mem_fn(&Guess::IsChoice))) {
    const inputs::Job &Source = Chosen.Jobs[*J];
    for (const Branch *Around = Source.Project->source(Found.Where.File->Path)
                                    .branchAt(Found.Where.Offset);
         Around; Around = Around->Outer)
      for (const Guess &Each : Source.Guesses)
        if (const std::string Name =
                macrosAmong(Each.Flag).empty()
                    ? ""
                    : macrosAmong(Each.Flag).begin()->first;
            Each.IsChoice && is_contained(Around->Condition, Name) &&
            !Changes.contains(Name) &&
            !is_contained(Found.Configuration, Each.Flag))
          Found.Configuration.push_back(Each.Flag);
  }
  append_range(Found.Configuration, flagsOf(Changes));
  if (!Found.Configuration.empty())
    Found.Message += " (with " + join(Found.Configuration, " ") + ")";
}

void Checker::keepNew(std::vector<Finding> &Findings,
                      const Variant &Candidate) {
  erase_if(Findings, [&](const Finding &Found) {
    const std::optional<size_t> J = jobOf(Found.Where);
    return !J || !isEnabled(Found, *J) || Known.contains(warningOf(Found)) ||
           ((!Candidate.ChangesTypes || Found.PresumesSize) &&
            all_of(placesOf(Found), [&](ir::Span Place) {
              return Place.File->IsSystem || InBase.covers(Place);
            }));
  });
}

void Checker::confirmSetters(std::vector<Finding> &Findings,
                             const Macros &Changes) {
  auto RestsOnSetters = [](const Finding &Found) {
    return Found.PresumesSize || Found.PresumesHandle;
  };
  if (none_of(Findings, RestsOnSetters))
    return;
  std::vector<inputs::Job> Jobs;
  Jobs.reserve(Chosen.Jobs.size());
  for (size_t J = 0; J < Chosen.Jobs.size(); ++J)
    Jobs.push_back(runs().jobUnder(J, Changes));
  ScanOptions Quiet = Options;
  Quiet.Progress = nullptr;
  const Analysis Whole = analyse(Jobs, Files, Quiet);
  const std::set<Fault> Confirmed = faultsOf(Whole.Checked.Findings);
  erase_if(Findings, [&](const Finding &Found) {
    return RestsOnSetters(Found) && !Confirmed.contains(faultOf(Found));
  });
}

void Checker::addCalls(ArrayRef<CallCoverage> Calls) {
  auto Rank = [](const CallCoverage &Call) {
    return std::tuple(Call.IsUnread, !Call.Unresolved.empty());
  };
  for (const CallCoverage &Call : Calls) {
    if (!Call.Where.File || Call.Where.File->IsSystem ||
        InBase.covers(Call.Where))
      continue;
    CallCoverage &Best =
        NewCalls
            .try_emplace(
                {Call.Where.key(), Call.Through ? nullptr : Call.Routine}, Call)
            .first->second;
    if (Rank(Call) < Rank(Best))
      Best = Call;
  }
}

std::set<size_t> Checker::jobsOf(const Variant &Candidate) {
  std::set<size_t> Jobs = runs().withSupport(Candidate.Targets);
  Jobs.merge(runs().settersFor(Candidate.Targets));
  return Jobs;
}

bool Checker::accept(const Variant &Candidate) {
  const size_t Before = Varied.Accepted.size();
  for (const size_t J : jobsOf(Candidate))
    if (const auto Found = Varied.Builds.find({J, Candidate.Changes});
        Found != Varied.Builds.end() && runs().unitOf(J, Candidate.Changes))
      Varied.Accepted.push_back(&Found->second);
  return Varied.Accepted.size() > Before;
}

std::vector<Results> Checker::runAll(ArrayRef<const Variant *> Variants) {
  auto Run = [&](size_t Which) {
    const Variant &Candidate = *Variants[Which];
    return runs().run(jobsOf(Candidate), Candidate.Changes, [&](ir::Span Call) {
      return Candidate.ChangesTypes || !InBase.covers(Call);
    });
  };
  std::vector<size_t> Sizes, Positions(Variants.size());
  for (const Variant *Each : Variants)
    Sizes.push_back(jobsOf(*Each).size());
  std::iota(Positions.begin(), Positions.end(), 0);
  // The largest go first, so that none is left to run alone. One that would do
  // so in any case shares its roots among the workers.
  std::ranges::sort(Positions, std::greater(), [&](size_t Which) {
    return std::pair(Sizes[Which], Which);
  });
  std::vector<Results> All(Variants.size());
  if (!Positions.empty() &&
      3 * Sizes[Positions.front()] > std::reduce(Sizes.begin(), Sizes.end())) {
    All[Positions.front()] = Run(Positions.front());
    Positions.erase(Positions.begin());
  }
  Options.Pool.forAnalysis().run(
      Positions,
      [&](size_t Which) {
        Results Checked = Run(Which);
        return pack(Checked.Findings, Checked.Calls);
      },
      [&](size_t Which, Expected<std::string> Reply) {
        if (Reply)
          return unpack(*Reply, All[Which].Findings, All[Which].Calls);
        consumeError(Reply.takeError());
        All[Which] = Run(Which);
      });
  return All;
}

void Checker::confirm(const Variant &Candidate, Results Checked) {
  addCalls(Checked.Calls);
  keepNew(Checked.Findings, Candidate);
  // What happens to a handle may be decided in any file.
  const bool IsOnHandles = any_of(Checked.Findings, [](const Finding &Found) {
    using enum diagnostics::Check;
    return is_contained({InvalidHandle, Uncommitted, Leak}, Found.Check);
  });
  if (IsOnHandles || (!Checked.Findings.empty() && !Candidate.ChangesTypes &&
                      !runs().settersFor(Candidate.Targets).empty())) {
    std::set<size_t> All = jobsOf(Candidate);
    if (IsOnHandles)
      All.insert(runs().relevantJobs().begin(), runs().relevantJobs().end());
    runs().request(All, Candidate.Changes);
    const std::set<Fault> Confirmed =
        faultsOf(runs().run(All, Candidate.Changes, /*IsWanted=*/{}).Findings);
    erase_if(Checked.Findings, [&](const Finding &Found) {
      return !Confirmed.contains(faultOf(Found));
    });
  }
  confirmSetters(Checked.Findings, Candidate.Changes);
  dropGuesses(Checked.Findings, Candidate.Changes);
  for (Finding &Found : Checked.Findings) {
    // It was worked out for this configuration alone.
    Found.Remedy.reset();
    // Nor does a finding of the base explain it.
    for (diagnostics::Topic &Each :
         concat<diagnostics::Topic>(Found.About, Found.RestsOn))
      Each.Key = ~Each.Key;
    Known.insert(warningOf(Found));
    label(Found, Candidate.Changes);
    Varied.Checked.Findings.push_back(std::move(Found));
  }
}

void Checker::check() {
  Varied.Checked = Base.Checked;
  Varied.Plan = planVariants(Chosen, Base, Files);
  dropGuesses(Varied.Checked.Findings, {});
  for (Finding &Found : Varied.Checked.Findings) {
    Known.insert(warningOf(Found));
    label(Found, {});
  }
  if (Varied.Plan.Variants.empty())
    return;

  for (const ir::Unit *U : unitsOf(Base.Scanned))
    InBase.add(*U);
  // A finding goes with the fewest macros that show it.
  std::vector<const Variant *> Ordered;
  for (const Variant &Each : Varied.Plan.Variants) {
    Ordered.push_back(&Each);
    // A branch seldom changes handles elsewhere, so those wait for a finding.
    runs().request(Each.ChangesTypes ? jobsOf(Each)
                                     : runs().withSupport(Each.Targets),
                   Each.Changes);
  }
  std::ranges::sort(Ordered, {}, [](const Variant *Each) {
    return std::pair(Each->Changes.size(), Each);
  });
  runs().parseRequested();
  erase_if(Ordered, [&](const Variant *Each) { return !accept(*Each); });
  Varied.Configurations += Ordered.size();
  for (auto [Each, Checked] : zip(Ordered, runAll(Ordered)))
    confirm(*Each, std::move(Checked));
  append_range(Varied.Checked.Calls, make_second_range(NewCalls));
  std::ranges::sort(Varied.Checked.Calls, {}, [](const CallCoverage &Call) {
    return std::tuple(Call.Where.key(), StringRef(Call.Routine->Name),
                      Call.Unresolved);
  });
}

Variation scan::checkVariants(const inputs::Inputs &Chosen,
                              const Analysis &Base, FileStore &Files,
                              const ScanOptions &Options,
                              inputs::Settings &Configured) {
  Variation Varied;
  Checker(Chosen, Base, Files, Options, Configured, Varied).check();
  return Varied;
}

std::vector<ir::Unit *> Variation::units(const Analysis &Base) const {
  std::vector<ir::Unit *> Units = Base.units();
  for (const VariantRuns::Build &Each : make_second_range(Builds))
    append_range(Units, unitsOf(Each.Parsed));
  return Units;
}

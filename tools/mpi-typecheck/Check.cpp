// The command's main job: from the inputs to the report, the baseline and the
// fixes.

#include "Commands.h"
#include "Output.h"
#include "project/Paths.h"
#include "report/Baseline.h"
#include "report/Escapes.h"
#include "report/Formats.h"
#include "report/Patch.h"
#include "report/Progress.h"
#include "report/Summary.h"
#include "report/Text.h"
#include "rules/Wording.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;
using namespace mpitc;
using rules::counted;

namespace {
class Run {
public:
  explicit Run(const Options &Given)
      : Given(Given), Configured(Given.Strict, Given.Checks),
        Chosen(project::chooseInputs(Given.Asked, Configured)), Fixes(Files) {}

  ExitStatus perform(StringRef Tool);

private:
  /// Adds \p Failed, if it is an error, to the failures.
  void note(Error Failed, const std::string &Context = "");
  void noteProblemsOfSettings();
  void analyse(StringRef Tool);
  /// Whether this scan would have seen a finding.
  bool covers(StringRef File, StringRef Check);
  void useBaseline();
  void gatherFixes();
  void printReport(raw_ostream &Out);
  void finishFixes();

  const Options &Given;
  project::Settings Configured;
  const project::Inputs Chosen;
  project::FileStore Files;
  std::optional<report::Baseline> Accepted;

  std::vector<project::ScannedFile> Scanned;
  rules::Results Checked;
  std::vector<report::Failure> Failures;
  /// The files and headers that were read, less those that failed.
  StringSet<> Covered;

  report::Patch Fixes;
  size_t Taken = 0, Clashing = 0, Unsafe = 0;
};
} // namespace

void Run::note(Error Failed, const std::string &Context) {
  if (Failed)
    Failures.push_back({"", Context + toString(std::move(Failed))});
}

void Run::noteProblemsOfSettings() {
  for (const std::string &Cause : Configured.problems())
    Failures.push_back({"", Cause});
}

void Run::analyse(StringRef Tool) {
  std::optional<project::Cache> Stored;
  if (!Given.NoCache)
    Stored.emplace(Files, Tool);
  report::Progress Bar(Chosen.Jobs.size());
  bool IsChecked = false;
  auto Check = [&](ArrayRef<project::ScannedFile> Parsed, bool HasMore) {
    Bar.show(Chosen.Jobs.size(), "checking");
    Checked = rules::checkProgram(
        ir::Program(project::unitsOf(Parsed), HasMore), Given.ShowTypes);
    // A unit that never meets MPI may still give a buffer another size.
    IsChecked = !HasMore || none_of(Checked.Findings,
                                    std::mem_fn(&rules::Finding::PresumesSize));
  };
  Scanned = project::scan(Chosen.Jobs, Files,
                          {Given.Threads, !Given.NoShortcuts,
                           Stored ? &*Stored : nullptr,
                           [&](size_t Done, const project::Job &Last) {
                             Bar.show(Done, project::displayed(Last.File));
                           },
                           Chosen.Neighbours,
                           [&](ArrayRef<project::ScannedFile> Parsed) {
                             Check(Parsed, /*HasMore=*/true);
                             return !IsChecked;
                           }});
  if (!IsChecked)
    Check(Scanned, /*HasMore=*/false);
  const ir::Program Whole(project::unitsOf(Scanned));
  Configured.filter(Checked.Findings, Whole, Files);
  auto IsExcluded = [&](const auto &Item) {
    return Chosen.Excluded.covers(Item.Where.File->Path);
  };
  erase_if(Checked.Findings, IsExcluded);
  erase_if(Checked.Types, IsExcluded);

  const std::vector<report::Failure> Unread =
      report::failuresOf(Chosen.Jobs, Scanned, Checked);
  noteProblemsOfSettings();
  append_range(Failures, Unread);
  for (const project::Job &J : Chosen.Jobs)
    Covered.insert(J.File);
  // A header's finding may need one of the files that failed.
  if (Unread.empty())
    for (const ir::Unit *U : Whole.units())
      for (const ir::SourceFile &Header : U->Files)
        Covered.insert(Header.Path);
  for (const report::Failure &Failed : Unread)
    Covered.erase(project::resolve(Failed.File));
}

bool Run::covers(StringRef File, StringRef Check) {
  return Covered.contains(File) && !Chosen.Excluded.covers(File) &&
         Configured.isEnabled(Check, File);
}

void Run::useBaseline() {
  auto Covers = [&](StringRef File, StringRef Check) {
    return covers(File, Check);
  };
  const size_t All = Checked.Findings.size();
  if (Given.WritesBaseline) {
    if (Error Failed = Accepted->write(Checked.Findings, Files, Covers))
      return note(std::move(Failed));
    Checked.Findings.clear();
    say() << "wrote " << counted(All, "finding") << " to " << Given.Baseline
          << '\n';
    return;
  }
  for (const report::Baseline::Entry &Stale :
       Accepted->apply(Checked.Findings, Files, Covers))
    say() << report::forTerminal(formatv("stale entry in {0}: {1}: {2} [{3}]",
                                         Given.Baseline, Stale.File,
                                         Stale.Message, Stale.Check)
                                     .str())
          << '\n';
  say() << "the baseline hides "
        << counted(All - Checked.Findings.size(), "finding") << '\n';
}

void Run::gatherFixes() {
  for (const rules::Finding &Found : Checked.Findings) {
    if (!Found.Remedy)
      continue;
    if (!Found.Remedy->IsSafe && !Given.UnsafeFixes)
      ++Unsafe;
    else
      ++(Fixes.add(*Found.Remedy) ? Taken : Clashing);
  }
}

void Run::printReport(raw_ostream &Out) {
  const report::Report Whole{Checked, Failures, Scanned.size(), Files};
  switch (Given.As) {
  case Format::Text:
    if (Given.Diff)
      Fixes.printDiff(Out);
    else
      report::printFindings(Checked.Findings, !Given.Brief, Files, Out);
    break;
  case Format::Json:
    report::printJson(Whole, Out);
    break;
  case Format::Sarif:
    report::printSarif(Whole, Out);
    break;
  case Format::GitHub:
    report::printGitHub(Whole, Out);
    break;
  case Format::GitLab:
    report::printGitLab(Whole, Out);
    break;
  }
  raw_ostream &Lists = Given.As == Format::Text && !Given.Diff ? Out : errs();
  report::printTypes(Checked.Types, Files, Lists);
  if (Given.ShowUnresolved)
    report::printUnresolved(Checked.Calls, Files, Lists);
}

void Run::finishFixes() {
  if (Given.Fix) {
    if (Error Unwritten = Fixes.write())
      return note(std::move(Unwritten), "could not fix ");
    say() << "fixed " << counted(Taken, "finding") << "\n";
  } else if (Taken && !Given.Diff) {
    say() << "--fix would mend " << counted(Taken, "finding") << "\n";
  }
  if (Unsafe)
    say() << "--fix --unsafe-fixes would mend "
          << counted(Unsafe, Taken ? "more finding" : "finding")
          << "; read those changes first, with --diff\n";
  if (Clashing && (Given.Fix || Given.Diff))
    say() << "left out the fixes of " << counted(Clashing, "finding")
          << ", which overlap others or do not fit their line; run again for "
             "those\n";
}

ExitStatus Run::perform(StringRef Tool) {
  for (const std::string &Remark : Chosen.Remarks)
    say() << Remark << "\n";
  for (const std::string &Cause : Chosen.Errors)
    Failures.push_back({"", Cause});
  if (!Given.Baseline.empty())
    note((Given.WritesBaseline ? report::Baseline::readToReplace
                               : report::Baseline::read)(Given.Baseline)
             .moveInto(Accepted));

  // Under broken settings, a fix might change what the user has excluded.
  const bool Scans = !Chosen.Jobs.empty() && Configured.problems().empty() &&
                     (Accepted || Given.Baseline.empty());
  if (Scans)
    analyse(Tool);
  else
    noteProblemsOfSettings();
  if (Scans && Accepted)
    useBaseline();
  gatherFixes();
  note(writeOutput(Given, Chosen.Jobs,
                   [&](raw_ostream &Out) { printReport(Out); }));
  if (Scans)
    finishFixes();

  report::printFailures(Failures, errs());
  if (Scans)
    report::printSummary(
        Scanned,
        count_if(Failures,
                 [](const report::Failure &F) { return !F.File.empty(); }),
        Checked, errs());
  if (!Failures.empty())
    return ExitStatus::Failed;
  return Checked.Findings.empty() ? ExitStatus::Clean : ExitStatus::HasFindings;
}

ExitStatus mpitc::check(const Options &Given, StringRef Tool) {
  auto Whole = std::make_unique<Run>(Given);
  const ExitStatus Status = Whole->perform(Tool);
  // Freeing the units would take long.
  BuryPointer(std::move(Whole));
  return Status;
}

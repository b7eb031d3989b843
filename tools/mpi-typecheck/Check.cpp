// The command's main job: from the inputs to the report, the baseline and the
// fixes.

#include "Commands.h"
#include "Output.h"
#include "fix/Plan.h"
#include "report/Baseline.h"
#include "report/Formats.h"
#include "report/Progress.h"
#include "report/Summary.h"
#include "report/Text.h"
#include "rules/Wording.h"
#include "support/Paths.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;
using namespace mpitc;
using rules::counted;

namespace {
class Run {
public:
  Run(const Options &Given, StringRef Tool)
      : Given(Given), Configured(Given.Strict, Given.Checks),
        Chosen(inputs::chooseInputs(Given.Asked, Configured)), Tool(Tool) {}

  ExitStatus perform();

private:
  /// Adds \p Failed, if it is an error, to the failures.
  void note(Error Failed, const std::string &Context = "");
  void noteProblemsOfSettings();
  void voidEarlierReport();
  scan::Analysis analyse(FileStore &Texts, bool ListsTypes);
  void findFindings();
  /// Whether this scan would have seen a finding.
  bool covers(StringRef File, StringRef Check);
  void useBaseline();
  void planFixes();
  void printReport(raw_ostream &Out);
  void finishFixes();

  const Options &Given;
  inputs::Settings Configured;
  const inputs::Inputs Chosen;
  const StringRef Tool;
  FileStore Files;
  std::optional<report::Baseline> Accepted;

  scan::Analysis Analysed;
  /// The same results, less what the settings and the baseline hide.
  rules::Results Checked;
  std::vector<report::Failure> Failures;
  /// The files and headers that were read, less those that failed.
  StringSet<> Covered;

  std::optional<fix::Plan> Fixes;
};
} // namespace

static void printForMachines(Format As, const report::Report &Whole,
                             raw_ostream &Out) {
  if (As == Format::Json)
    report::printJson(Whole, Out);
  else if (As == Format::Sarif)
    report::printSarif(Whole, Out);
  else if (As == Format::GitHub)
    report::printGitHub(Whole, Out);
  else
    report::printGitLab(Whole, Out);
}

void Run::note(Error Failed, const std::string &Context) {
  if (Failed)
    Failures.push_back({"", Context + toString(std::move(Failed))});
}

void Run::noteProblemsOfSettings() {
  for (const std::string &Cause : Configured.problems())
    Failures.push_back({"", Cause});
}

/// Whatever ends the run, its report must not be taken for this run's.
void Run::voidEarlierReport() {
  if (!sys::fs::is_regular_file(Given.Output) ||
      StringRef(Given.Output).starts_with("/dev/"))
    return;
  const report::Failure Unfinished{"", "the scan did not finish"};
  // The real report will meet any error again.
  consumeError(writeOutput(Given, Chosen.Jobs, [&](raw_ostream &Out) {
    if (Given.As == Format::Text)
      report::printFailures(Unfinished, Out);
    else
      printForMachines(Given.As, {Checked, Unfinished, 0, Files}, Out);
  }));
}

scan::Analysis Run::analyse(FileStore &Texts, bool ListsTypes) {
  std::optional<scan::Cache> Stored;
  if (!Given.NoCache)
    Stored.emplace(Texts, Tool);
  report::Progress Bar(Chosen.Jobs.size());
  return scan::analyse(
      Chosen.Jobs, Texts,
      {Given.Pool, !Given.NoShortcuts, Stored ? &*Stored : nullptr,
       [&](size_t Done, const inputs::Job &Last) {
         Bar.show(Done, displayed(Last.File));
       },
       Chosen.Neighbours},
      ListsTypes, [&] { Bar.show(Chosen.Jobs.size(), "checking"); });
}

void Run::findFindings() {
  Analysed = analyse(Files, Given.ShowTypes);
  Checked = Analysed.Checked;
  const ir::Program Whole(scan::unitsOf(Analysed.Scanned));
  Configured.filter(Checked.Findings, Whole, Files);
  auto IsExcluded = [&](const auto &Item) {
    return Chosen.Excluded.covers(Item.Where.File->Path);
  };
  erase_if(Checked.Findings, IsExcluded);
  erase_if(Checked.Types, IsExcluded);

  const std::vector<report::Failure> Unread =
      report::failuresOf(Chosen.Jobs, Analysed.Scanned, Checked);
  noteProblemsOfSettings();
  append_range(Failures, Unread);
  for (const inputs::Job &J : Chosen.Jobs)
    Covered.insert(J.File);
  // A header's finding may need one of the files that failed.
  if (Unread.empty())
    for (const ir::Unit *U : Whole.units())
      for (const ir::SourceFile &Header : U->Files)
        Covered.insert(Header.Path);
  for (const report::Failure &Failed : Unread)
    Covered.erase(resolve(Failed.File));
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
    say("wrote " + counted(All, "finding") + " to " + Given.Baseline);
    return;
  }
  for (const report::Baseline::Entry &Stale :
       Accepted->apply(Checked.Findings, Files, Covers))
    say(formatv("stale entry in {0}: {1}: {2} [{3}]", Given.Baseline,
                Stale.File, Stale.Message, Stale.Check));
  say("the baseline hides " +
      counted(All - Checked.Findings.size(), "finding"));
}

void Run::planFixes() {
  Fixes.emplace(Checked.Findings, Given.UnsafeFixes, Given.Fix, Chosen, Files);
  if (Given.Fix || Given.Diff)
    Fixes->verify(
        Analysed,
        [&](FileStore &Fixed) { return analyse(Fixed, /*ListsTypes=*/false); },
        // A fix must not make a program wrong, even where nobody is told.
        [&](const rules::Finding &New) {
          return New.How == rules::Level::Default ||
                 Configured.isEnabled(rules::checkName(New.Of, New.How),
                                      New.Where.File->Path);
        });
}

void Run::printReport(raw_ostream &Out) {
  if (Given.As != Format::Text)
    printForMachines(Given.As,
                     {Checked, Failures, Analysed.Scanned.size(), Files}, Out);
  else if (Given.Diff)
    Fixes->patch().printDiff(Out);
  else
    report::printFindings(Checked.Findings, !Given.Brief, Files, Out);
  raw_ostream &Lists = Given.As == Format::Text && !Given.Diff ? Out : errs();
  report::printTypes(Checked.Types, Files, Lists);
  if (Given.ShowUnresolved)
    report::printUnresolved(Checked.Calls, Files, Lists);
}

void Run::finishFixes() {
  const size_t Mended = Fixes->mended();
  if (Given.Fix || Given.Diff)
    for (const auto &[Path, Reason] : Fixes->leftFiles())
      say("left " + displayed(Path) + " as it is: " + Reason);
  if (Given.Fix) {
    if (Error Unwritten = Fixes->write())
      return note(std::move(Unwritten), "could not fix ");
    say("fixed " + counted(Mended, "finding"));
  } else if (Mended && !Given.Diff) {
    say("--fix would mend " + counted(Mended, "finding"));
  }
  if (const size_t Unsafe = Fixes->withheldAsUnsafe())
    say("--fix --unsafe-fixes would mend " +
        counted(Unsafe, Mended ? "more finding" : "finding") +
        "; read those changes first, with --diff");
  if (Fixes->clashing() && (Given.Fix || Given.Diff))
    say("left out the fixes of " + counted(Fixes->clashing(), "finding") +
        ", which overlap others or do not fit their line; run again for those");
}

ExitStatus Run::perform() {
  voidEarlierReport();
  for (const std::string &Remark : Chosen.Remarks)
    say(Remark);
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
    findFindings();
  else
    noteProblemsOfSettings();
  if (Scans && Accepted)
    useBaseline();
  planFixes();
  note(writeOutput(Given, Chosen.Jobs,
                   [&](raw_ostream &Out) { printReport(Out); }));
  if (Scans)
    finishFixes();

  report::printFailures(Failures, errs());
  if (Scans)
    report::printSummary(
        Analysed.Scanned,
        count_if(Failures,
                 [](const report::Failure &F) { return !F.File.empty(); }),
        Checked, errs());
  if (!Failures.empty())
    return ExitStatus::Failed;
  return Checked.Findings.empty() ? ExitStatus::Clean : ExitStatus::HasFindings;
}

ExitStatus mpitc::check(const Options &Given, StringRef Tool) {
  auto Whole = std::make_unique<Run>(Given, Tool);
  const ExitStatus Status = Whole->perform();
  // Freeing the units would take long.
  BuryPointer(std::move(Whole));
  return Status;
}

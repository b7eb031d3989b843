// The command's main job: from the inputs to the report, the baseline and the
// fixes.

#include "Commands.h"
#include "Output.h"
#include "diagnostics/Merging.h"
#include "diagnostics/Phrases.h"
#include "dump/Dump.h"
#include "fix/Plan.h"
#include "inputs/ProjectFilters.h"
#include "report/Baseline.h"
#include "report/Formats.h"
#include "report/Places.h"
#include "report/Progress.h"
#include "report/Statistics.h"
#include "report/Summary.h"
#include "report/Text.h"
#include "scan/DefaultKinds.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using diagnostics::counted;
using diagnostics::Finding;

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
  scan::ScanOptions scanOptions();
  scan::Analysis analyse(FileStore &Texts, bool ListsTypes);
  void noteCoverage();
  void dumpInternals();
  void findFindings();
  void useBaseline(std::vector<Finding> &Findings);
  void dropAcceptedFailures();
  void planFixes();
  void printReport(raw_ostream &Out);
  void finishFixes();

  report::Statistics Times;
  const Options &Given;
  inputs::Settings Configured;
  inputs::Inputs Chosen;
  const StringRef Tool;
  FileStore Files;
  std::optional<scan::Cache> Stored;
  std::optional<report::Baseline> Accepted;

  scan::Analysis Analysed;
  scan::Variation Varied;
  /// Its results, less what the settings and the baseline hide.
  diagnostics::Results &Checked = Varied.Checked;
  scan::Account Taken;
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
  else if (As == Format::Html)
    report::printHtml(Whole, Out);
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
      printForMachines(Given.As, {Checked, Unfinished, Taken, 0, Files}, Out);
  }));
}

scan::ScanOptions Run::scanOptions() {
  if (!Given.NoCache && !Stored)
    Stored.emplace(Tool);
  return {.Pool = Given.Pool,
          .TakesShortcuts = !Given.NoShortcuts,
          .Stored = Stored ? &*Stored : nullptr,
          .Neighbours = Chosen.Neighbours,
          .LeftOut = Chosen.LeftOut};
}

scan::Analysis Run::analyse(FileStore &Texts, bool ListsTypes) {
  report::Progress Bar(Chosen.Jobs.size());
  scan::ScanOptions Options = scanOptions();
  Options.Progress = [&](size_t Done, const inputs::Job &Last) {
    Bar.show(Done, displayed(Last.File));
  };
  return scan::analyse(Chosen.Jobs, Texts, Options, ListsTypes,
                       [&] { Bar.show(Chosen.Jobs.size(), "checking"); });
}

void Run::noteCoverage() {
  const std::vector<report::Failure> Unread = report::failuresOf(Taken);
  append_range(Failures, Unread);
  for (const inputs::Job &J : Chosen.Jobs)
    Covered.insert(J.File);
  // Those that were not wanted hold no wrapper that is still called.
  for (const auto &[J, File] : zip_equal(Chosen.LeftOut, Analysed.LeftOut))
    if (File.Errors.empty())
      Covered.insert(J.File);
  // A header's finding may need one of the files that failed.
  if (Unread.empty())
    for (const ir::Unit *U : scan::unitsOf(Analysed.Scanned))
      for (const ir::SourceFile &Header : U->Files)
        Covered.insert(Header.Path);
  for (const report::Failure &Failed : Unread)
    for (const std::string &File : make_first_range(Failed.Costs))
      Covered.erase(File);
}

void Run::dumpInternals() {
  if (!Given.DumpIr && !Given.DumpFacts)
    return;
  const ir::Program Whole(Analysed.units());
  auto Locate = [&](ir::Span Where) -> std::string {
    const report::Place At = report::locate(Where, Files);
    return formatv("{0}:{1}", At.File, At.Line);
  };
  std::string Text;
  raw_string_ostream Out(Text);
  if (Given.DumpIr)
    dump::printFunctions(Whole, Locate, Out);
  if (Given.DumpFacts)
    dump::printFacts(Whole, Analysed.Checked.Withheld, Locate, Out);
  errs() << forTerminal(Text, "\n");
  Times.endPhase("dumping");
}

void Run::findFindings() {
  Times.endPhase("choosing the files and their flags");
  Analysed = scan::analyseWithLikeliestKinds(Chosen, Files, scanOptions(), [&] {
    return analyse(Files, Given.ShowTypes);
  });
  Times.endPhase("parsing");
  Times.splitOff("linking, the engine and the rules", Analysed.CheckTime);
  dumpInternals();
  Varied =
      scan::checkVariants(Chosen, Analysed, Files, scanOptions(), Configured);
  Times.endPhase("further configurations");
  inputs::ProjectFilters User(Varied.units(Analysed), Configured,
                              Chosen.Excluded, Files);
  User.UseBaseline = [&](std::vector<Finding> &Findings) {
    useBaseline(Findings);
  };
  User.dropExcluded(Checked);
  Taken = scan::takeAccount(Chosen, Analysed, Varied, Files);
  noteCoverage();

  Checked.Findings = User.select(std::move(Checked.Findings));
}

void Run::dropAcceptedFailures() {
  const size_t Before = Failures.size();
  erase_if(Failures, [&](const report::Failure &Failed) {
    return Accepted->accepts(Failed);
  });
  if (const size_t Count = Before - Failures.size())
    say("the baseline accepts " + counted(Count, "cause") + " of unread code");
}

static std::string describe(const report::BaselineEntry &Known) {
  return formatv("{0}: {1} [{2}]", Known.File, Known.Message, Known.Check);
}

void Run::useBaseline(std::vector<Finding> &Findings) {
  if (!Accepted)
    return;
  auto HasRead = [&](StringRef File) { return Covered.contains(File); };
  auto Reports = [&](StringRef File, StringRef Check) {
    return HasRead(File) && !Chosen.Excluded.covers(File) &&
           Configured.isEnabled(Check, File);
  };
  if (Given.WritesBaseline) {
    Accepted->renewCauses(Failures, [&](StringRef File) {
      return Covered.contains(File) ||
             any_of(Failures, [&](const report::Failure &Failed) {
               return Failed.Costs.contains(File.str());
             });
    });
    if (Error Failed = Accepted->write(Findings, Files, {HasRead, Reports}))
      return note(std::move(Failed));
    mergeFindings(Findings);
    say("wrote " + counted(Findings.size(), "finding") + " to " +
        Given.Baseline);
    dropAcceptedFailures();
    return Findings.clear();
  }
  dropAcceptedFailures();
  const report::Baseline::Outcome Applied =
      Accepted->apply(Findings, Files, {HasRead, Reports});
  for (const report::BaselineEntry &Stale : Applied.Stale)
    say("stale entry in " + Given.Baseline + ": " + describe(Stale));
  for (const auto &[Broad, Count] : Applied.Broad)
    say(formatv("an entry of version 1 in {0} covers {1} findings: {2}",
                Given.Baseline, Count, describe(Broad)));
  if (!Applied.Broad.empty())
    say("such entries may hide new findings; migrate them with "
        "--write-baseline=" +
        Given.Baseline);
  say("the baseline hides " + counted(Applied.Hidden, "finding"));
}

void Run::planFixes() {
  Fixes.emplace(Checked.Findings, Given.UnsafeFixes, Given.Fix, Chosen, Files);
  if (Given.Fix || Given.Diff)
    Fixes->verify(
        Analysed,
        [&](FileStore &Fixed) { return analyse(Fixed, /*ListsTypes=*/false); },
        // A fix must not make a program wrong, even where nobody is told.
        [&](const Finding &New) {
          return New.Severity == diagnostics::Level::Default ||
                 Configured.isEnabled(
                     diagnostics::checkName(New.Check, New.Severity),
                     New.Where.File->Path);
        });
}

void Run::printReport(raw_ostream &Out) {
  if (Given.As != Format::Text)
    printForMachines(Given.As,
                     {Checked, Failures, Taken, Analysed.Scanned.size(), Files},
                     Out);
  else if (Given.Diff)
    Fixes->patch().printDiff(Out);
  else
    report::printFindings(Checked.Findings, !Given.Brief, Files, Out);
  raw_ostream &Lists = Given.As == Format::Text && !Given.Diff ? Out : errs();
  report::printTypes(Checked.Types, Files, Lists);
  if (Given.ShowUnresolved)
    report::printUnresolved(Checked.Calls, Taken, Files, Lists);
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

  if (!Chosen.Jobs.empty() && none_of(Chosen.Jobs, [&](const inputs::Job &J) {
        return Configured.enablesAnyCheck(J.File);
      }))
    Configured.addProblem(
        "no check is on; see --list-checks, and the Checks of .clang-tidy");

  // Under broken settings, a fix might change what the user has excluded.
  const bool Scans = !Chosen.Jobs.empty() && Configured.problems().empty() &&
                     (Accepted || Given.Baseline.empty());
  if (Scans)
    findFindings();
  noteProblemsOfSettings();
  planFixes();
  note(writeOutput(Given, Chosen.Jobs,
                   [&](raw_ostream &Out) { printReport(Out); }));
  if (Scans)
    finishFixes();

  Times.endPhase("filters, fixes and the report");
  if (Given.Stats)
    Times.print(Checked, errs());
  report::printFailures(Failures, errs());
  StringSet<> Incomplete;
  for (const report::Failure &Failed : Failures)
    for (const std::string &File : make_first_range(Failed.Costs))
      Incomplete.insert(File);
  if (Scans)
    report::printSummary(Analysed.Scanned, Incomplete.size(), Varied, Taken,
                         errs());
  if (!Failures.empty())
    return ExitStatus::Failed;
  return Checked.Findings.empty() ? ExitStatus::Clean : ExitStatus::HasFindings;
}

ExitStatus mpitc::check(const Options &Chosen, StringRef Tool) {
  auto Whole = std::make_unique<Run>(Chosen, Tool);
  const ExitStatus Status = Whole->perform();
  // Freeing the units would take long.
  BuryPointer(std::move(Whole));
  return Status;
}

// The command: chooses the files, scans and links them, applies the rules, and
// reports.

#include "Options.h"
#include "project/Paths.h"
#include "report/Patch.h"
#include "report/Progress.h"
#include "report/Summary.h"
#include "report/Text.h"
#include "rules/Wording.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace llvm;
using namespace mpitc;

namespace {
enum ExitStatus { Clean, HasFindings, Failed };
} // namespace

static raw_ostream &say() { return errs() << "mpi-typecheck: "; }

/// Applies or shows the fixes, or else says that there are some.
static Error handleFixes(ArrayRef<rules::Finding> Findings,
                         const Options &Given, project::FileStore &Files) {
  report::Patch Fixes(Files);
  size_t Taken = 0, Clashing = 0, Unsafe = 0;
  for (const rules::Finding &Found : Findings) {
    if (!Found.Remedy)
      continue;
    if (!Found.Remedy->IsSafe && !Given.UnsafeFixes)
      ++Unsafe;
    else
      ++(Fixes.add(*Found.Remedy) ? Taken : Clashing);
  }

  if (Given.Diff)
    Fixes.printDiff(outs());
  outs().flush();
  if (Given.Fix) {
    if (Error Unwritten = Fixes.write())
      return Unwritten;
    say() << "fixed " << rules::counted(Taken, "finding") << "\n";
  } else if (Taken && !Given.Diff) {
    say() << "--fix would mend " << rules::counted(Taken, "finding") << "\n";
  }
  if (Unsafe)
    say() << "--fix --unsafe-fixes would mend "
          << rules::counted(Unsafe, Taken ? "more finding" : "finding")
          << "; read those changes first, with --diff\n";
  if (Clashing && (Given.Fix || Given.Diff))
    say() << "left out the fixes of " << rules::counted(Clashing, "finding")
          << ", which overlap others or do not fit their line; run again for "
             "those\n";
  return Error::success();
}

static ExitStatus run(const Options &Given, StringRef Tool) {
  project::Settings Configured(Given.Strict);
  project::Inputs Chosen = project::chooseInputs(Given.Asked, Configured);
  auto PrintErrors = [&] {
    for (const std::string &Text :
         concat<const std::string>(Chosen.Errors, Configured.problems()))
      say() << "error: " << Text << "\n";
  };
  for (const std::string &Remark : Chosen.Remarks)
    say() << Remark << "\n";
  // Under broken settings, a fix might change what the user has excluded.
  if (Chosen.Jobs.empty() || !Configured.problems().empty()) {
    PrintErrors();
    return Failed;
  }

  project::FileStore Files;
  std::optional<project::Cache> Stored;
  if (!Given.NoCache)
    Stored.emplace(Files, Tool);
  std::optional<report::Progress> Bar(Chosen.Jobs.size());
  const auto &Scanned = *new auto(project::scan( // Freeing it would take long.
      Chosen.Jobs, Files,
      {Given.Threads, !Given.NoShortcuts, Stored ? &*Stored : nullptr,
       [&](size_t Done, const project::Job &Last) {
         Bar->show(Done, project::displayed(Last.File));
       },
       Chosen.Neighbours}));
  Bar->show(Chosen.Jobs.size(), "checking");
  const ir::Program Whole(project::unitsOf(Scanned));
  rules::Results Checked = rules::checkProgram(Whole);
  Configured.filter(Checked.Findings, Whole, Files);
  erase_if(Checked.Findings, [&](const rules::Finding &Found) {
    return Chosen.Excluded.covers(Found.Where.File->Path);
  });
  Bar.reset();

  if (!Given.Diff)
    report::printFindings(Checked.Findings, Files, outs());
  if (Given.ShowUnresolved)
    report::printUnresolved(Checked.Calls, Files, Given.Diff ? errs() : outs());
  if (Error Unwritten = handleFixes(Checked.Findings, Given, Files))
    Chosen.Errors.push_back("could not fix " + toString(std::move(Unwritten)));
  PrintErrors();
  const size_t Failures =
      report::printFailures(Chosen.Jobs, Scanned, Checked, errs());
  report::printSummary(Scanned, Failures, Checked, errs());
  if (Failures || !Chosen.Errors.empty() || !Configured.problems().empty())
    return Failed;
  return Checked.Findings.empty() ? Clean : HasFindings;
}

int main(int Count, const char **Words) {
  const InitLLVM Process(Count, Words);
  setBugReportMsg(
      "mpi-typecheck has crashed. Please report this with the lines below.\n");
  const std::optional<Options> Given = parseOptions({Words, size_t(Count)});
  if (!Given)
    return Failed;
  CrashRecoveryContext::Enable();
  return run(*Given, sys::fs::getMainExecutable(
                         Words[0], reinterpret_cast<void *>(&say)));
}

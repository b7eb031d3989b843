#include "report/Summary.h"
#include "diagnostics/Phrases.h"
#include "flow/Budgets.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using diagnostics::counted;
using scan::ScannedFile;

CallCounts report::countCalls(const diagnostics::Results &Checked) {
  CallCounts Counts;
  for (const diagnostics::CallCoverage &Call : Checked.Calls) {
    ++(Call.IsDormant ? Counts.Dormant : Counts.Seen);
    Counts.Resolved += Call.Unresolved.empty();
  }
  return Counts;
}

void report::printSummary(ArrayRef<ScannedFile> Scanned, size_t Failures,
                          const diagnostics::Results &Checked,
                          raw_ostream &Out) {
  if (Checked.MergedPaths || Checked.CalleesAlone)
    Out << formatv("mpi-typecheck: to stay within its budgets, the analysis "
                   "merged {0} and "
                   "checked {1} without their callers (the limits are {2} "
                   "paths, {3} nested calls and {4:N} steps for a call)\n",
                   counted(Checked.MergedPaths, "path"),
                   counted(Checked.CalleesAlone, "function"),
                   flow::budget::Paths, flow::budget::CallDepth,
                   flow::budget::CallSteps);

  auto From = [&](ScannedFile::Source Which) {
    return size_t(count_if(
        Scanned, [&](const ScannedFile &F) { return F.From == Which; }));
  };
  SmallVector<std::string, 3> Details;
  for (const auto &[Count, What] :
       {std::pair(Failures, "not fully analysed"),
        {From(ScannedFile::Source::Skipped), "cannot reach a datatype"},
        {From(ScannedFile::Source::Cached), "cached"}})
    if (Count)
      Details.push_back(formatv("{0} {1}", Count, What));
  const CallCounts Calls = countCalls(Checked);
  Out << formatv(
      "mpi-typecheck: {0} in {1}{2}; {3} with a datatype, {4} fully resolved",
      counted(Checked.Findings.size(), "finding"),
      counted(Scanned.size(), "file"),
      Details.empty() ? "" : " (" + join(Details, ", ") + ")",
      counted(Calls.Seen, "MPI call"), Calls.Resolved);
  if (Calls.Dormant)
    Out << formatv("; {0} more in templates that are not instantiated",
                   Calls.Dormant);
  Out << '\n';
}

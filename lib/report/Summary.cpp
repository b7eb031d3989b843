#include "report/Summary.h"
#include "project/Paths.h"
#include "rules/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using project::ScannedFile;
using rules::counted;

std::vector<Failure> report::failuresOf(ArrayRef<project::Job> Jobs,
                                        ArrayRef<ScannedFile> Scanned,
                                        const rules::Results &Checked) {
  std::vector<Failure> Failures;
  for (const auto &[Job, File] : zip_equal(Jobs, Scanned)) {
    const std::string Name = project::displayed(Job.File);
    std::string Errors = File.Errors;
    for (const rules::UnfinishedFunction &F : Checked.Unfinished)
      if (F.Of->Owner == File.Unit.get())
        Errors += formatv("{0}: error: {1}\n", Name, F.Message);
    if (!Errors.empty() ||
        (!File.Unit && File.From != ScannedFile::Source::Skipped))
      Failures.push_back({Name, StringRef(Errors).rtrim().str()});
  }
  return Failures;
}

void report::printFailures(ArrayRef<Failure> Failures, raw_ostream &Out) {
  // An error in a header, or a missing module, recurs in each file that uses
  // it.
  StringSet<> Printed;
  for (const Failure &Failed : Failures) {
    if (Failed.File.empty()) {
      Out << "mpi-typecheck: error: " << Failed.Cause << '\n';
      continue;
    }
    for (const StringRef Line : split(Failed.Cause, '\n'))
      if (!Line.empty() &&
          (Printed.insert(Line).second || !Line.contains(": error: ")))
        Out << Line << '\n';
    Out << "mpi-typecheck: error: " << Failed.File
        << " was not fully analysed\n";
  }
}

CallCounts report::countCalls(const rules::Results &Checked) {
  CallCounts Counts;
  for (const rules::CallCoverage &Call : Checked.Calls) {
    ++(Call.IsDormant ? Counts.Dormant : Counts.Seen);
    Counts.Resolved += Call.Unresolved.empty();
  }
  return Counts;
}

void report::printSummary(ArrayRef<ScannedFile> Scanned, size_t Failures,
                          const rules::Results &Checked, raw_ostream &Out) {
  if (Checked.RanOut.Paths || Checked.RanOut.Calls)
    Out << formatv("mpi-typecheck: to stay within its budgets, the analysis "
                   "merged {0} and "
                   "checked {1} without their callers\n",
                   counted(Checked.RanOut.Paths, "path"),
                   counted(Checked.RanOut.Calls, "function"));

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

#include "report/Summary.h"
#include "project/Paths.h"
#include "rules/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using project::ScannedFile;
using rules::counted;

size_t report::printFailures(ArrayRef<project::Job> Jobs,
                             ArrayRef<ScannedFile> Scanned,
                             const rules::Results &Checked, raw_ostream &Out) {
  size_t Failures = 0;
  // An error in a header, or a missing module, recurs in each file that uses
  // it.
  StringSet<> Printed;
  for (const auto &[Job, File] : zip_equal(Jobs, Scanned)) {
    std::string Errors = File.Errors;
    for (const ir::Function *F : Checked.Unfinished)
      if (F->Owner == File.Unit.get())
        Errors += formatv("{0}: error: the analysis of {1} could not be "
                          "finished within its budget\n",
                          project::displayed(Job.File), rules::quote(F->Name));
    if (Errors.empty() &&
        (File.Unit || File.From == ScannedFile::Source::Skipped))
      continue;
    ++Failures;
    for (const StringRef Line : split(StringRef(Errors).rtrim(), '\n'))
      if (!Line.empty() &&
          (Printed.insert(Line).second || !Line.contains(": error: ")))
        Out << Line << '\n';
    Out << "mpi-typecheck: error: " << project::displayed(Job.File)
        << " was not fully analysed\n";
  }
  return Failures;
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
  const size_t Dormant =
      count_if(Checked.Calls, std::mem_fn(&rules::CallCoverage::IsDormant));
  Out << formatv(
      "mpi-typecheck: {0} in {1}{2}; {3} with a datatype, {4} fully resolved",
      counted(Checked.Findings.size(), "finding"),
      counted(Scanned.size(), "file"),
      Details.empty() ? "" : " (" + join(Details, ", ") + ")",
      counted(Checked.Calls.size() - Dormant, "MPI call"),
      count_if(Checked.Calls, [](const rules::CallCoverage &C) {
        return C.Unresolved.empty();
      }));
  if (Dormant)
    Out << formatv("; {0} more in templates that are not instantiated",
                   Dormant);
  Out << '\n';
}

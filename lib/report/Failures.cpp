#include "report/Failures.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using scan::ScannedFile;

std::vector<Failure> report::failuresOf(ArrayRef<inputs::Job> Jobs,
                                        ArrayRef<ScannedFile> Scanned,
                                        const diagnostics::Results &Checked) {
  std::vector<Failure> Failures;
  for (const auto &[Job, File] : zip_equal(Jobs, Scanned)) {
    const std::string Name = displayed(Job.File);
    std::string Errors = File.Errors;
    for (const diagnostics::UnfinishedFunction &F : Checked.Unfinished)
      if (F.Of->Owner == File.Unit.get())
        Errors += errorIn(Job.File, F.Message);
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
      Out << "mpi-typecheck: error: " << forTerminal(Failed.Cause) << '\n';
      continue;
    }
    for (const StringRef Line : split(Failed.Cause, '\n'))
      if (!Line.empty() &&
          (Printed.insert(Line).second || !Line.contains(": error: ")))
        Out << forTerminal(Line) << '\n';
    Out << "mpi-typecheck: error: " << forTerminal(Failed.File)
        << " was not fully analysed\n";
  }
}

#include "report/Failures.h"
#include "diagnostics/Phrases.h"
#include "report/Summary.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using diagnostics::counted;

static std::string describeCost(const Failure &Failed, size_t Calls) {
  return formatv("{0} in {1} depend{2} on it", counted(Calls, "call"),
                 counted(Failed.Costs.size(), "file"), Calls == 1 ? "s" : "");
}

static Failure failureOf(const scan::Cause &Why) {
  Failure Result;
  for (const scan::MissedCall &Call : Why.Calls)
    ++Result.Costs[Call.Path];
  if (!Why.Header.empty()) {
    const std::string Missing = Why.Header + " was not found";
    Result.Cause = formatv("{0}; {1}; {2}", Missing,
                           describeCost(Result, Why.Calls.size()),
                           !Why.Errors.empty() ? StringRef(Why.Errors)
                           : Why.Header.starts_with(checkout::ModulePrefix)
                               ? "add the file that defines it to the scan"
                               : "give -I or a database");
    Result.Key = Missing;
    return Result;
  }
  Result.File = displayed(Why.File);
  Result.Cause = Why.Errors;
  Result.Key = StringRef(Why.Errors).split("error: ").second.split('\n').first;
  if (Why.Calls.empty())
    Result.Costs[Why.File] = 0;
  else
    Result.Cause += "\nnote: " + describeCost(Result, Why.Calls.size());
  return Result;
}

std::vector<Failure> report::failuresOf(const scan::Account &Taken) {
  std::vector<Failure> Failures;
  transform(Taken.Causes, std::back_inserter(Failures), failureOf);
  if (Taken.CouldCompileMore && Taken.Calls == 0 && Taken.unread() == 0)
    Failures.push_back(
        {"", "the flags leave out every MPI call with a datatype, "
             "by " +
                 nameLeavingMacros(Taken) +
                 "; define what is needed, or give --all-configurations"});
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

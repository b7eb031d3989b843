#include "report/Statistics.h"
#include "diagnostics/Phrases.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using diagnostics::counted;

void Statistics::endPhase(StringRef Name) {
  const auto Now = std::chrono::steady_clock::now();
  Phases.emplace_back(Name, Now - std::exchange(Start, Now));
}

void Statistics::splitOff(StringRef Name, Seconds Part) {
  Phases.back().second -= Part;
  Phases.emplace_back(Name, Part);
}

void Statistics::print(const diagnostics::Results &Checked,
                       raw_ostream &Out) const {
  for (const auto &[Name, Time] : Phases)
    Out << formatv("mpi-typecheck: {0,8:F2} s  {1}\n", Time.count(), Name);
  Out << formatv("mpi-typecheck: the engine ran {0} in {1:N} steps\n",
                 counted(Checked.Roots, "root"), Checked.Steps);
}

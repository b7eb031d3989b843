// Shows where the time of a run goes.

#ifndef MPITC_REPORT_STATISTICS_H
#define MPITC_REPORT_STATISTICS_H

#include "diagnostics/Results.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>

namespace mpitc::report {

class Statistics {
public:
  using Seconds = std::chrono::duration<double>;

  /// Ends the phase that began with the last one's end.
  void endPhase(llvm::StringRef Name);
  /// Gives a \p Part of the last phase a name of its own.
  void splitOff(llvm::StringRef Name, Seconds Part);

  void print(const diagnostics::Results &Checked, llvm::raw_ostream &Out) const;

private:
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
  std::vector<std::pair<llvm::StringRef, Seconds>> Phases;
};

} // namespace mpitc::report

#endif // MPITC_REPORT_STATISTICS_H

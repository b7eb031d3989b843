// Lets many units share the parse of their headers. A worker parses the steps
// of a HeaderPlan, and branches after each, so that every unit goes on in a
// fork that has its headers in memory. Unlike a precompiled header, that costs
// no writing or loading, and keeps all that is known of errors.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_SHAREDHEADERS_H
#define MPITC_FRONTEND_CLANG_DRIVER_SHAREDHEADERS_H

#include "frontend/clang/driver/HeadStart.h"
#include "frontend/clang/driver/HeaderPlan.h"
#include "frontend/clang/driver/Opening.h"
#include "support/Workers.h"

namespace mpitc::frontend {

class SharedHeaders {
public:
  /// Plans for the \p Tasks, which are positions in \p Units.
  SharedHeaders(llvm::ArrayRef<Source> Units, llvm::ArrayRef<size_t> Tasks,
                FileStore &Files, const Workers &Pool);

  /// The tasks that share any, in the order for workers that keep neighbours.
  llvm::ArrayRef<size_t> tasks() const { return Plan.order(); }
  bool serves(size_t Task) const { return !Plan.stepsOf(Task).empty(); }
  /// For use in a worker. The parse sets \p Task to the one that it is for.
  /// Null for a task that shares nothing.
  std::unique_ptr<HeadStart> startFor(size_t &Task) const;

private:
  class Walk;

  void readOpenings(llvm::ArrayRef<size_t> Tasks, FileStore &Files,
                    const Workers &Pool);

  const llvm::ArrayRef<Source> Units;
  // By task. The plan has taken the headers of the openings.
  llvm::DenseMap<size_t, size_t> CommonMacros;
  llvm::DenseMap<size_t, Opening> Openings;
  HeaderPlan Plan;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_SHAREDHEADERS_H

// Runs tasks in worker processes, so that a crash or a limit costs one task and
// not the run. A worker is a fork of this process: it sees all that was in
// memory when it began, and nothing comes back from it but a task's reply.

#ifndef MPITC_SUPPORT_WORKERS_H
#define MPITC_SUPPORT_WORKERS_H

#include "support/Watchdog.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mpitc {

struct Workers {
  /// Zero for one for each core.
  unsigned Count = 0;
  Limits Each;
  /// After so many a worker is replaced, for work that leaks. Zero for no
  /// bound.
  unsigned MostTasks = 0;
  /// Each worker gets a stretch of the tasks, as neighbours share some work.
  bool KeepsNeighbours = false;
  /// Unless it is empty, for each task the earlier ones that must be done
  /// first.
  std::vector<std::vector<size_t>> Prerequisites;
  /// Unless it is empty, a worker calls it before a task with each reply of
  /// another that it has not heard yet. An empty reply is not passed on.
  std::function<void(llvm::StringRef Reply)> Overhear;

  /// How many run at a time. Within a worker, that is one.
  unsigned cores() const;
  /// For work that has budgets of its own, and so no limit of time to speak of.
  Workers forAnalysis() const;

  /// Runs \p Work in a worker for each of the \p Tasks. \p Done gets each reply
  /// in this process as it arrives, or else why there is none. No other thread
  /// may be at work, and no worker is left afterwards.
  void run(llvm::ArrayRef<size_t> Tasks,
           llvm::function_ref<std::string(size_t Task)> Work,
           llvm::function_ref<void(size_t Task, llvm::Expected<std::string>)>
               Done) const;
};

/// Called by the work on \p Task, to save what the worker has done so far. It
/// returns in a fork of the worker, with \p Task, and again in a new fork for
/// each task after it that \p Continues from here. The work must reply to the
/// task that is returned. Any other task goes to an earlier such point, or else
/// to a fresh worker.
size_t branchWorker(size_t Task, llvm::function_ref<bool(size_t)> Continues);

} // namespace mpitc

#endif // MPITC_SUPPORT_WORKERS_H

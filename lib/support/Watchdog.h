// Holds a worker process to its limits of time and memory.
//
// A large file may take minutes, but moves on all the while. Code that takes
// exponential time, such as a macro that doubles at each of forty levels, stays
// in one place. So the time limit is for one step of a parse, not for all.

#ifndef MPITC_SUPPORT_WATCHDOG_H
#define MPITC_SUPPORT_WATCHDOG_H

#include <string>

namespace mpitc {

struct Limits {
  /// Of CPU time for one step, and of waiting for input. A whole task may take
  /// thirty times as long.
  unsigned Seconds = 10;
  /// Of address space, beyond what the worker starts with.
  unsigned Megabytes = 4096;
};

// Outside a worker these two do nothing.

/// Begins a step that works through \p TextBytes of source in one go. A long
/// text gets more time.
void beginStep(size_t TextBytes);
/// Gives the current step a little of its time back. A parse that moves on at a
/// usual pace therefore never runs out, but one that keeps slowing down does.
void noteProgress();

/// Called once in a new worker, which from then on ends at a limit.
void imposeLimits(const Limits &Bounds);
/// The clock runs while the worker is at a task.
void startClock();
void stopClock();

/// Why a worker ended with the \p Status of waitpid().
std::string explainEnd(int Status, const Limits &Bounds);
/// Whether the worker's earlier tasks can have had no part in that end.
bool ranOutOfTime(int Status);

} // namespace mpitc

#endif // MPITC_SUPPORT_WATCHDOG_H

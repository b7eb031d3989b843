#include "support/Watchdog.h"
#include "support/Guard.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include <atomic>
#include <csignal>
#include <fstream>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace mpitc;

constexpr rlim_t Megabyte = 1U << 20;
constexpr unsigned TicksPerSecond = 4, StepsPerTask = 30;
/// So many notes of progress give a step all its time back.
constexpr unsigned NotesPerStep = 50;
/// A step gets its time once more for each so many bytes. Flang needs about a
/// quarter of that time for the densest code.
constexpr size_t BytesPerStep = 500'000;
/// Less CPU time than this between two ticks is that of the ticks themselves.
constexpr double IdleSeconds = 0.0005;

namespace {

/// A worker that is out of a resource can only tell so by its exit status.
enum Ending : uint8_t {
  Crashed = 100,
  OutOfStack,
  OutOfMemory,
  OutOfCpuQuota,
  OutOfTime,
  Blocked,
};

struct Clock {
  double TaskDeadline = 0, StepDeadline = 0, LastTick = 0;
  uint64_t IdleTicks = 0;
};

} // namespace

static double StepSeconds;
static Clock Current;
/// How often the new step gets StepSeconds; zero if none has begun.
static std::atomic<unsigned> Allowance;
/// Since the last tick.
static std::atomic<unsigned> Notes;

static double cpuSeconds() {
  timespec Now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &Now);
  return double(Now.tv_sec) + (double(Now.tv_nsec) / 1e9);
}

static void onTick(int) {
  const double Now = cpuSeconds();
  if (const unsigned Steps = Allowance.exchange(0))
    Current.StepDeadline = Now + (Steps * StepSeconds);
  const double Earned = Notes.exchange(0) * StepSeconds / NotesPerStep;
  if (Current.StepDeadline < Now + StepSeconds)
    Current.StepDeadline =
        std::min(Current.StepDeadline + Earned, Now + StepSeconds);
  if (Now > std::min(Current.StepDeadline, Current.TaskDeadline))
    _exit(OutOfTime);
  // Ticks are counted, not seconds, as a stopped process gets none.
  const bool IsIdle = Now - std::exchange(Current.LastTick, Now) < IdleSeconds;
  Current.IdleTicks = IsIdle ? Current.IdleTicks + 1 : 0;
  if (double(Current.IdleTicks) > StepSeconds * TicksPerSecond)
    _exit(Blocked);
}

void mpitc::noteProgress() { Notes.fetch_add(1, std::memory_order_relaxed); }

void mpitc::beginStep(size_t TextBytes) {
  Allowance.store(1 + (TextBytes / BytesPerStep), std::memory_order_relaxed);
}

/// What the limit of address space must be to leave \p Megabytes free.
static rlim_t addressSpaceFor(unsigned Megabytes) {
  rlim_t Pages = 0;
  std::ifstream("/proc/self/statm") >> Pages;
  return (Pages * sys::Process::getPageSizeEstimate()) + (Megabytes * Megabyte);
}

static rlimit inheritedAddressSpace() {
  rlimit Space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &Space);
  return Space;
}

void mpitc::imposeLimits(const Limits &Bounds) {
  divertFaults([](Fault Cause) { _exit(Crashed + static_cast<int>(Cause)); });
  // A core file would land in the user's working directory.
  sys::Process::PreventCoreFiles();
  rlimit Space = inheritedAddressSpace();
  Space.rlim_cur = std::min(Space.rlim_cur, addressSpaceFor(Bounds.Megabytes));
  setrlimit(RLIMIT_AS, &Space);

  StepSeconds = Bounds.Seconds;
  struct sigaction Tick{};
  Tick.sa_handler = onTick;
  Tick.sa_flags = SA_RESTART | SA_ONSTACK;
  sigaction(SIGALRM, &Tick, nullptr);
}

void mpitc::startClock() {
  Current = {.TaskDeadline = cpuSeconds() + (StepsPerTask * StepSeconds)};
  beginStep(0);
  const timeval Period{.tv_usec = 1'000'000 / TicksPerSecond};
  const itimerval Ticking{Period, Period};
  setitimer(ITIMER_REAL, &Ticking, nullptr);
}

void mpitc::stopClock() {
  const itimerval Halted{};
  setitimer(ITIMER_REAL, &Halted, nullptr);
}

static int endingOf(int Status) {
  return WIFEXITED(Status) ? WEXITSTATUS(Status) : int(Crashed);
}

bool mpitc::ranOutOfTime(int Status) {
  return endingOf(Status) == OutOfTime || endingOf(Status) == Blocked;
}

std::string mpitc::explainEnd(int Status, const Limits &Bounds) {
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGKILL)
    return "the parse was killed, perhaps at the system's limit of memory or "
           "CPU time";
  switch (endingOf(Status)) {
  case OutOfStack:
    return formatv("the code nests too deep for the limit of {0} MB of stack",
                   stackMegabytes());
  case OutOfMemory:
    if (const rlim_t Inherited = inheritedAddressSpace().rlim_cur;
        Inherited < addressSpaceFor(Bounds.Megabytes))
      return formatv("the parse needs more memory than the limit of {0} MB "
                     "that `ulimit -v` sets",
                     Inherited / Megabyte);
    return formatv("the parse needs more memory than the limit of {0} MB; "
                   "--memory-limit raises it",
                   Bounds.Megabytes);
  case OutOfCpuQuota:
    return "the parse reached the limit on CPU time that `ulimit -t` sets";
  case OutOfTime:
    return formatv("the parse takes longer than the limit of {0} s for each "
                   "step; --time-limit raises it",
                   Bounds.Seconds);
  case Blocked:
    return formatv("the parse waits for input longer than the limit of {0} s; "
                   "an included file may be a pipe or a device",
                   Bounds.Seconds);
  default:
    return "the parse crashed, which is a fault of mpi-typecheck";
  }
}

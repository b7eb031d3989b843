#include "project/Guard.h"
#include "project/Paths.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <ctime>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::project;

constexpr unsigned Megabyte = 1U << 20;

// Signal handlers read these, and may neither allocate nor lock.
static Limits InForce;
static std::string OutOfStack, OutOfParseTime;
static void (*OnCrash)(int);
static thread_local const char *CurrentFile;
static thread_local uintptr_t StackEnd;

static thread_local std::string *CauseOfEnd;

[[noreturn]] static void stop(const char *File, StringRef Cause) {
  static std::atomic_flag IsStopping;
  while (IsStopping.test_and_set())
    pause();
  const StringRef Parts[] = {
      "mpi-typecheck: error: ", File ? File : "the analysis", " ", Cause,
      File ? "; leave it out with --exclude\n" : "\n"};
  for (const StringRef Part : Parts)
    std::ignore = write(STDERR_FILENO, Part.data(), Part.size());
  sys::RunInterruptHandlers();
  _exit(InForce.Status);
}

static void onSignal(int Signal, siginfo_t *Cause, void *) {
  if (Signal == SIGXCPU && Cause->si_code == SI_TIMER)
    stop(static_cast<const char *>(Cause->si_value.sival_ptr), OutOfParseTime);
  if (Signal == SIGXCPU)
    stop(CurrentFile, "reached the limit on CPU time that `ulimit -t` sets");
  const auto Address = reinterpret_cast<uintptr_t>(Cause->si_addr);
  if (StackEnd && Address + Megabyte > StackEnd &&
      Address < StackEnd + Megabyte)
    stop(CurrentFile, OutOfStack);
  OnCrash(Signal);
}

/// Runs \p Work on a new thread, whose signals have a stack of their own.
static void runOnLargeStack(function_ref<void()> Work) {
  const std::optional<unsigned> Bytes = InForce.StackMegabytes * Megabyte;
  llvm::thread Worker(Bytes, [&, File = CurrentFile] {
    CurrentFile = File;
    StackEnd = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - *Bytes;
    // Enough for LLVM to print a backtrace.
    SmallVector<char, 0> Spare;
    Spare.resize_for_overwrite(Megabyte / 8);
    stack_t Own{.ss_sp = Spare.data(), .ss_size = Spare.size()}, Before;
    sigaltstack(&Own, &Before);
    Work();
    sigaltstack(&Before, nullptr);
  });
  // Ctrl-C must halt the worker, or that might write while the handler tidies.
  sigset_t All, Before;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, &Before);
  Worker.join();
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
}

/// The stacks of all threads may take a quarter of the address space.
static unsigned affordableStack(unsigned Megabytes) {
  rlimit Space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &Space);
  const unsigned Threads = hardware_concurrency().compute_thread_count() + 1;
  constexpr rlim_t Usual = 8;
  return std::min<rlim_t>(
      Megabytes, std::max(Space.rlim_cur / Megabyte / 4 / Threads, Usual));
}

void project::runGuarded(const Limits &Given, function_ref<void()> Work) {
  InForce = Given;
  InForce.StackMegabytes = affordableStack(Given.StackMegabytes);
  OutOfStack = formatv("nests too deep for the limit of {0} MB of stack",
                       InForce.StackMegabytes);
  OutOfParseTime = formatv("takes longer to parse than the limit of {0} s",
                           InForce.ParseTime.count());
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    stop(CurrentFile, "reached the limit of the available memory");
  });

  CrashRecoveryContext::Enable();
  struct sigaction Own{}, Before{};
  Own.sa_sigaction = onSignal;
  Own.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGXCPU, &Own, nullptr);
  sigaction(SIGSEGV, &Own, &Before);
  OnCrash = Before.sa_handler;
  runOnLargeStack(Work);
}

bool project::runSafely(function_ref<void()> Work, std::string *Cause) {
  bool Ended = false;
  runOnLargeStack([&] {
    CauseOfEnd = Cause;
    sigevent Alarm{};
    Alarm.sigev_notify = SIGEV_SIGNAL;
    Alarm.sigev_signo = SIGXCPU;
    Alarm.sigev_value.sival_ptr = const_cast<char *>(CurrentFile);
    const itimerspec Once{.it_value = {.tv_sec = InForce.ParseTime.count()}};
    timer_t Timer;
    const bool IsTimed = !timer_create(CLOCK_THREAD_CPUTIME_ID, &Alarm, &Timer);
    if (IsTimed)
      timer_settime(Timer, 0, &Once, nullptr);
    Ended = CrashRecoveryContext().RunSafely(Work);
    if (IsTimed)
      timer_delete(Timer);
  });
  return Ended;
}

void project::abandonParse(std::string Cause) {
  if (CauseOfEnd)
    *CauseOfEnd = std::move(Cause);
  if (CrashRecoveryContext *Parse = CrashRecoveryContext::GetCurrent())
    Parse->HandleExit(InForce.Status);
}

WorkOnFile::WorkOnFile(StringRef Path) : Name(displayed(Path)) {
  CurrentFile = Name.c_str();
}

WorkOnFile::~WorkOnFile() { CurrentFile = nullptr; }

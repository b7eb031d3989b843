#include "support/Guard.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;
using namespace mpitc;

constexpr unsigned Megabyte = 1U << 20;

// Signal handlers read these.
static void (*OnFault)(Fault);
static void (*RecoverFromCrash)(int);
static int StatusOnFault;
static uintptr_t StackEnd;

static void endCommand(Fault Cause) {
  if (Cause == Fault::Crash)
    return RecoverFromCrash(SIGSEGV);
  const StringRef Parts[] = {"mpi-typecheck: error: the run reached the limit ",
                             Cause == Fault::Stack ? "of its stack\n"
                             : Cause == Fault::Memory
                                 ? "of the available memory\n"
                                 : "on CPU time that `ulimit -t` sets\n"};
  for (const StringRef Part : Parts)
    std::ignore = write(STDERR_FILENO, Part.data(), Part.size());
  sys::RunInterruptHandlers();
  _exit(StatusOnFault);
}

static void onSignal(int Signal, siginfo_t *Cause, void *) {
  const auto Address = reinterpret_cast<uintptr_t>(Cause->si_addr);
  const bool IsAtEndOfStack =
      Address + Megabyte > StackEnd && Address < StackEnd + Megabyte;
  OnFault(Signal == SIGXCPU ? Fault::CpuTime
          : IsAtEndOfStack  ? Fault::Stack
                            : Fault::Crash);
}

/// Returns the handler that SIGSEGV had.
static auto catchFaults(void (*Handler)(Fault)) {
  OnFault = Handler;
  remove_bad_alloc_error_handler();
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { OnFault(Fault::Memory); });
  struct sigaction Own{}, Before{};
  Own.sa_sigaction = onSignal;
  Own.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGXCPU, &Own, nullptr);
  sigaction(SIGSEGV, &Own, &Before);
  return Before.sa_handler;
}

unsigned mpitc::stackMegabytes() {
  // A thread pays only for what it uses, but all of it counts as address space.
  constexpr rlim_t Least = 8, Most = 512, Share = 8;
  rlimit Space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &Space);
  return std::clamp(Space.rlim_cur / Megabyte / Share, Least, Most);
}

/// The heap of a thread would grow by a system call for each page. And what one
/// file or root frees the next will need, so it is not given back in between.
static void tuneAllocator() {
  mallopt(M_TOP_PAD, 64 * Megabyte);
  mallopt(M_TRIM_THRESHOLD, 256 * Megabyte);
  mallopt(M_MMAP_THRESHOLD, 16 * Megabyte);
}

void mpitc::runGuarded(int FailureStatus, function_ref<void()> Work) {
  tuneAllocator();
  StatusOnFault = FailureStatus;
  CrashRecoveryContext::Enable();
  RecoverFromCrash = catchFaults(endCommand);

  const std::optional<unsigned> Bytes = stackMegabytes() * Megabyte;
  llvm::thread Job(Bytes, [&] {
    StackEnd = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - *Bytes;
    // Enough for LLVM to print a backtrace.
    SmallVector<char, 0> Spare;
    Spare.resize_for_overwrite(Megabyte / 8);
    stack_t Own{.ss_sp = Spare.data(), .ss_size = Spare.size()}, Before;
    sigaltstack(&Own, &Before);
    Work();
    sigaltstack(&Before, nullptr);
  });
  // Ctrl-C must halt the job, or that might write while the handler tidies.
  sigset_t All, Before;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, &Before);
  Job.join();
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
}

void mpitc::divertFaults(void (*End)(Fault)) {
  sigset_t None;
  sigemptyset(&None);
  pthread_sigmask(SIG_SETMASK, &None, nullptr);
  for (int Signal = 1; Signal < SIGRTMIN; ++Signal)
    signal(Signal, SIG_DFL);
  catchFaults(End);
  install_fatal_error_handler(
      [](void *, const char *, bool) { OnFault(Fault::Crash); });
}

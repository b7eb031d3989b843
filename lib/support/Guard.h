// Parsers and the analysis recurse as deep as the code nests. This gives them a
// large stack, and tells a lack of stack, memory or CPU time from a crash.

#ifndef MPITC_SUPPORT_GUARD_H
#define MPITC_SUPPORT_GUARD_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstdint>

namespace mpitc {

enum class Fault : uint8_t { Crash, Stack, Memory, CpuTime };

/// Runs the main job of the process. If that exhausts a resource, the process
/// ends with a message and with \p FailureStatus.
void runGuarded(int FailureStatus, llvm::function_ref<void()> Work);

/// The stack of runGuarded(), which is less where the address space is limited.
unsigned stackMegabytes();

/// For a child process. It drops the signal handlers of its parent, which would
/// delete the parent's temporary files. \p End must not return, and may neither
/// allocate nor lock.
void divertFaults(void (*End)(Fault));

} // namespace mpitc

#endif // MPITC_SUPPORT_GUARD_H

// Leaves a call into Flang from one of the functions that the linker has put in
// its way. Flang itself never gives up.

#ifndef MPITC_FRONTEND_FLANG_INTERRUPTION_H
#define MPITC_FRONTEND_FLANG_INTERRUPTION_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <csetjmp>

namespace mpitc::fortran {

/// Offers a \p Tally to those functions while Flang runs on this thread.
template <typename Tally> class Interruptible {
public:
  /// Whether \p Work came to its end.
  static bool run(Tally &Counts, llvm::function_ref<void()> Work) {
    Run Own{&Counts, {}};
    const llvm::SaveAndRestore Running(Current, &Own);
    // Flang is built without exceptions.
    if (setjmp(Own.Exit))
      return false;
    Work();
    return true;
  }
  /// Null outside run().
  static Tally *tally() { return Current ? Current->Counts : nullptr; }
  /// Leaks what Flang's stack frames own.
  [[noreturn]] static void interrupt() { std::longjmp(Current->Exit, 1); }

private:
  struct Run {
    Tally *Counts;
    std::jmp_buf Exit;
  };
  static inline thread_local Run *Current;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_INTERRUPTION_H

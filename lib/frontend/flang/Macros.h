// Bounds the work of Flang's preprocessor. With `#define M2 M1 M1` and so on,
// each line doubles it.

#ifndef MPITC_FRONTEND_FLANG_MACROS_H
#define MPITC_FRONTEND_FLANG_MACROS_H

#include "flang/Parser/message.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace mpitc::fortran {

/// Whether \p Prescan came to its end. If not, \p Said is told the limit.
bool withinMacroLimits(Fortran::parser::Messages &Said,
                       llvm::function_ref<void()> Prescan);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_MACROS_H

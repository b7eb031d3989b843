// Gives Flang the kinds of the program's own compiler and target.

#ifndef MPITC_FRONTEND_FLANG_READ_KINDS_H
#define MPITC_FRONTEND_FLANG_READ_KINDS_H

#include "flang/Semantics/semantics.h"
#include "frontend/flang/translate/Dialect.h"
#include "mpi/Target.h"

namespace mpitc::fortran {

/// Flang has kinds that no other compiler has, and its intrinsic modules are
/// those of x86-64 Linux. Loading one takes time, so only those are changed of
/// which the program \p Mentions a name.
void adoptKinds(Fortran::semantics::SemanticsContext &Context,
                const Dialect &Speaks, const mpi::Target &Machine,
                llvm::function_ref<bool(llvm::StringRef)> Mentions);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_KINDS_H

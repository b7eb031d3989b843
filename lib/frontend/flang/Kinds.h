// Gives Flang the kinds of the program's own compiler and target.

#ifndef MPITC_FRONTEND_FLANG_KINDS_H
#define MPITC_FRONTEND_FLANG_KINDS_H

#include "flang/Semantics/semantics.h"
#include "mpi/Target.h"

namespace mpitc::fortran {

/// Flang's intrinsic modules and alignments are those of x86-64 Linux.
void adoptTarget(Fortran::semantics::SemanticsContext &Context,
                 const mpi::Target &Machine, bool UsesCKinds);

/// Debian builds Flang without REAL(16), which gfortran has.
void enableQuadPrecision(Fortran::semantics::SemanticsContext &Context,
                         bool IsNamed);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_KINDS_H

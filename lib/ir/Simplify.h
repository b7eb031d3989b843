// Shrinks a freshly built function, so that the interpreter spends its time on
// the little that can reach MPI. Numerical loops mostly vanish here.

#ifndef MPITC_IR_SIMPLIFY_H
#define MPITC_IR_SIMPLIFY_H

#include "ir/Function.h"

namespace mpitc::ir {

/// Moves scalar variables into registers, removes what computes nothing that is
/// used, and renumbers the registers as Function describes.
void simplify(Function &F);

} // namespace mpitc::ir

#endif // MPITC_IR_SIMPLIFY_H

// Flang's time for an expression grows with the cube of its depth, and in the
// tree of `a + b - c + d` each term adds a level. Generated code has sums of
// thousands of terms, so those become `a + b - (c - d)`, which is shallow.

#ifndef MPITC_FRONTEND_FLANG_READ_CHAINS_H
#define MPITC_FRONTEND_FLANG_READ_CHAINS_H

#include "flang/Parser/parse-tree.h"

namespace mpitc::fortran {

/// Balances the long chains of `+` and `-`, `*`, `//`, `.and.` and `.or.` in
/// the expressions that would otherwise take Flang seconds. The operands keep
/// their order.
void balanceDeepExpressions(Fortran::parser::Program &Whole);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_CHAINS_H

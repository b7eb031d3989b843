// Flang's time for an expression grows with the cube of its depth, and in the
// tree of `a + b - c + d` each term adds a level. Generated code has sums of
// thousands of terms, so those become `a + b - (c - d)`, which is shallow.

#ifndef MPITC_FRONTEND_FLANG_CHAINS_H
#define MPITC_FRONTEND_FLANG_CHAINS_H

#include "flang/Parser/parse-tree.h"

namespace mpitc::fortran {

/// Balances \p X if it is a long chain of `+` and `-`, `*`, `//`, `.and.` or
/// `.or.`. The operands keep their order, and are not looked into.
void balanceChain(Fortran::parser::Expr &X);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_CHAINS_H

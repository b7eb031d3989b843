// Reduces a recipe that shows a difference to one that a person can read.

#ifndef MPITC_TEST_ORACLE_SHRINK_H
#define MPITC_TEST_ORACLE_SHRINK_H

#include "Recipe.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace mpitc::oracle {

/// \p Differs is asked only about recipes that MPI allows.
Recipe shrink(Recipe Steps, llvm::function_ref<bool(const Recipe &)> Differs);

} // namespace mpitc::oracle

#endif // MPITC_TEST_ORACLE_SHRINK_H

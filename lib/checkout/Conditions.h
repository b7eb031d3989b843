// Evaluates the condition of an `#if` for macros that no compiler has been run
// with yet. What only a compiler knows, such as `__has_feature`, counts as
// zero.

#ifndef MPITC_CHECKOUT_CONDITIONS_H
#define MPITC_CHECKOUT_CONDITIONS_H

#include "checkout/SourceText.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace mpitc::checkout {

/// The replacement of a macro; null if it is not defined.
using MacroLookup = llvm::function_ref<const Tokens *(llvm::StringRef Name)>;

bool holds(llvm::ArrayRef<llvm::StringRef> Condition, MacroLookup Find);
/// Whether its own condition holds, and none of the earlier ones.
bool isChosen(const Branch &Wanted, MacroLookup Find);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_CONDITIONS_H

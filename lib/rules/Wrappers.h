// A fault that depends on a function's arguments may still be there whatever
// they are, as with a count of `n + 1`. Then it is that function's, and not
// each caller's. Running the function without a caller tells.

#ifndef MPITC_RULES_WRAPPERS_H
#define MPITC_RULES_WRAPPERS_H

#include "rules/common/Reporter.h"

namespace mpitc::rules {

/// Moves each of the \p Findings into the innermost function that has the fault
/// by itself. \p CheckAlone gives the findings of a function as a root.
std::vector<Finding> moveIntoWrongWrappers(
    std::vector<Reported> Findings,
    llvm::function_ref<std::vector<Reported>(const ir::Function &)> CheckAlone);

} // namespace mpitc::rules

#endif // MPITC_RULES_WRAPPERS_H

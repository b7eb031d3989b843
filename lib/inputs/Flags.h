// Turns a project's compile command into flags that Clang accepts. Only the
// flags that change what the code means are kept, so those of other compilers
// do no harm, and a command can make us neither write files nor load plugins.

#ifndef MPITC_INPUTS_FLAGS_H
#define MPITC_INPUTS_FLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include <set>
#include <string>
#include <vector>

namespace mpitc::inputs {

using Words = std::vector<std::string>;

Words meaningfulFlags(llvm::ArrayRef<std::string> Flags);

/// Those that define a macro or choose a dialect, as one word each.
std::set<std::string> switchesAmong(llvm::ArrayRef<std::string> Flags);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_FLAGS_H

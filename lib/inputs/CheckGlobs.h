// What the globs of a project's settings and of the command line mean for these
// checks.

#ifndef MPITC_INPUTS_CHECKGLOBS_H
#define MPITC_INPUTS_CHECKGLOBS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpitc::inputs {

/// The globs of the checks to run. Most projects' settings begin with `-*` and
/// know nothing of these checks, which must not turn the command off.
std::string chooseChecks(llvm::StringRef Configured, bool Strict);

/// Why \p Checks, as a .clang-tidy gives them, cannot be meant; or empty.
std::string findMistakeInConfiguredChecks(llvm::StringRef Checks);
/// The same for the command line.
std::string findMistakeInChecks(llvm::StringRef Checks);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_CHECKGLOBS_H

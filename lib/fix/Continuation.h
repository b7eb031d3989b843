// Keeps the lines that a fix lengthens or adds within Fortran's limit.

#ifndef MPITC_FIX_CONTINUATION_H
#define MPITC_FIX_CONTINUATION_H

#include "diagnostics/Finding.h"

namespace mpitc::fix {

/// The text of \p E, continued on further lines where it, or the edits of \p
/// Remedy together, would pass the end of a line of \p Text. Nothing if that
/// cannot be done.
std::optional<std::string> fitToLine(const ir::Edit &E,
                                     const diagnostics::Fix &Remedy,
                                     llvm::StringRef Text);

} // namespace mpitc::fix

#endif // MPITC_FIX_CONTINUATION_H

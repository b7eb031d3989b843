// Keeps the lines that a fix lengthens within Fortran's limit.

#ifndef MPITC_REPORT_CONTINUATION_H
#define MPITC_REPORT_CONTINUATION_H

#include "rules/Finding.h"

namespace mpitc::report {

/// The text of \p E, on a continuation line of its own if the edits of \p
/// Remedy may push a line of \p Text over its limit. Nothing if that cannot be
/// done.
std::optional<std::string>
fitToLine(const ir::Edit &E, const rules::Fix &Remedy, llvm::StringRef Text);

} // namespace mpitc::report

#endif // MPITC_REPORT_CONTINUATION_H

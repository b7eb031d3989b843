// Turns the findings of all roots, paths and callers into the list that is
// shown.

#ifndef MPITC_DIAGNOSTICS_MERGING_H
#define MPITC_DIAGNOSTICS_MERGING_H

#include "diagnostics/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include <set>

namespace mpitc::diagnostics {

/// Drops what others explain, makes one of what is the same, and orders the
/// rest by file and position.
void mergeFindings(std::vector<Finding> &Findings);

/// The \p Findings by cause, with each group at the place of its first.
std::vector<std::vector<const Finding *>>
groupByCause(llvm::ArrayRef<Finding> Findings);

using KnownEdits =
    std::set<std::tuple<std::tuple<llvm::StringRef, uint32_t>, std::string>>;
/// Two findings may ask for the same change, which must be made once. Takes the
/// edits in \p Known out of \p Remedy, and adds the others there.
void dropKnownEdits(Fix &Remedy, KnownEdits &Known);

} // namespace mpitc::diagnostics

#endif // MPITC_DIAGNOSTICS_MERGING_H

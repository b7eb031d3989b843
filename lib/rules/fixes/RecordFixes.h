// When a derived type and its record disagree, the record is mostly right.
// These fixes change the constructor so that the type describes it.

#ifndef MPITC_RULES_FIXES_RECORDFIXES_H
#define MPITC_RULES_FIXES_RECORDFIXES_H

#include "rules/common/Placement.h"

namespace mpitc::rules {

/// Corrects the count of a contiguous type, or resizes any other.
std::optional<Fix> fitToRecord(const Placement &P, const layout::Type &Record,
                               bool IsTooLarge);
/// Writes the literal displacements of a struct type as offsetof, if its blocks
/// are the record's members in their order.
std::optional<Fix> useOffsetof(const flow::CallFact &Built,
                               const Overlay &Over);

} // namespace mpitc::rules

#endif // MPITC_RULES_FIXES_RECORDFIXES_H

// The elements that a subarray or a darray selects from a whole array. Both
// reduce to one Axis for each dimension.

#ifndef MPITC_TYPEMAP_ARRAYSECTION_H
#define MPITC_TYPEMAP_ARRAYSECTION_H

#include "typemap/Typemap.h"
#include "llvm/ADT/SmallVector.h"

namespace mpitc::typemap {

/// Of Size indices: Runs runs of Length, Period apart from Start on, and then
/// one shorter run of Tail.
struct Axis {
  Number Size, Start, Length;
  Number Runs = 1, Period = 0;
  int64_t Tail = 0;
  bool IsCyclic = false;
  /// Whether a cyclic axis ends before its first run does.
  bool IsCutShort = false;
};

/// The axes of a section, with the one that varies fastest first.
using ArraySection = llvm::SmallVector<Axis, 4>;

/// These give nothing for arguments that the standard forbids.
std::optional<ArraySection>
subarraySection(llvm::ArrayRef<SubarrayDimension> Dimensions, Order Storage);
std::optional<ArraySection>
darraySection(Number Rank, llvm::ArrayRef<DarrayDimension> Dimensions,
              Order Storage);

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_ARRAYSECTION_H

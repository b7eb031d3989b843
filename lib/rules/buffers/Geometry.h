// A typemap knows its bounds only if its constructors were given constants, but
// a halo's type is built from the same run-time extents as its array. This
// works out the bounds and the strides of a regular type as sums of those
// unknowns.

#ifndef MPITC_RULES_BUFFERS_GEOMETRY_H
#define MPITC_RULES_BUFFERS_GEOMETRY_H

#include "rules/common/Transfer.h"

namespace mpitc::rules {

/// All in bytes.
struct Geometry {
  /// The start of the first block and the end of the last, if there are any.
  flow::Int Begin, End;
  /// The true one is no less.
  flow::Int Extent;

  struct Stride {
    flow::Int Bytes;
    /// It follows from the sizes that a subarray gives its whole array.
    bool IsOfSubarray = false;
  };
  /// Between the blocks, of the type and of those that it is built on.
  llvm::SmallVector<Stride, 2> Strides;
};

/// Nothing if a part of \p Type has irregular blocks that are not known.
std::optional<Geometry> geometryOf(const flow::Datatype &Type,
                                   typemap::Dialect In, flow::Algebra &Numbers);

/// The term of \p Sum with the most factors; null unless there is just one.
const flow::Term *leadingTerm(flow::Int Sum);

} // namespace mpitc::rules

#endif // MPITC_RULES_BUFFERS_GEOMETRY_H

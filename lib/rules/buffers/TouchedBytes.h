// Which bytes some copies of a datatype touch, and whether those lie past the
// end of their object.

#ifndef MPITC_RULES_BUFFERS_TOUCHEDBYTES_H
#define MPITC_RULES_BUFFERS_TOUCHEDBYTES_H

#include "rules/buffers/Buffers.h"

namespace mpitc::rules {

struct TouchedBytes {
  flow::Int Begin, End;
  /// The number that they grow with.
  flow::Int Count;
  /// End is unknown, as no integer can hold it.
  bool Overflows = false;
  /// The type has blocks at distances that are only known at run time.
  bool IsShaped = false;
  /// Of such a type.
  flow::Int Extent;

  bool isBefore() const { return Begin.known() && Begin.Constant < 0; }
};

std::optional<TouchedBytes> bytesTouchedBy(const flow::Datatype &Type,
                                           flow::Int Offset, flow::Int Copies,
                                           typemap::Dialect In,
                                           flow::Algebra &Numbers);

/// See flow::exceedsAtBound().
bool isPastBound(const Placement &P, flow::Int End, flow::Int Size,
                 Reporter &Out);
/// The size of the object must be known.
bool isPastEnd(const Placement &P, const TouchedBytes &Touched, Reporter &Out);

} // namespace mpitc::rules

#endif // MPITC_RULES_BUFFERS_TOUCHEDBYTES_H

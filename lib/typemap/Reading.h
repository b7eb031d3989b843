// The operations on one reading of a type that all dialects share.

#ifndef MPITC_TYPEMAP_READING_H
#define MPITC_TYPEMAP_READING_H

#include "typemap/Typemap.h"

namespace mpitc::typemap {

using Reading = Typemap::Reading;

inline bool hasData(const Reading &Type) {
  return Type.Elements->Kind != Shape::Form::Empty;
}

inline bool hasEntries(const Reading &Type) {
  return hasData(Type) || Type.LowerMarked || Type.UpperMarked;
}

inline bool isNamed(const Typemap *Type, mpi::Meaning Means) {
  return Type->Named && Type->Named->Means == Means;
}

inline bool isMarker(const Typemap *Type) {
  return isNamed(Type, mpi::Meaning::LowerMarker) ||
         isNamed(Type, mpi::Meaning::UpperMarker);
}

inline const Typemap *originalOf(const Typemap *Type) {
  return Type->Original ? Type->Original : Type;
}

/// Adds \p Low to the lower bounds and \p High to the upper. No element moves.
void moveBounds(Reading &Type, Number Low, Number High);

/// Widens the true bounds of \p Type to include those given.
void widenTrueBounds(Reading &Type, Number Lower, Number Upper);

/// \p Old between two new markers.
Reading resize(Reading Old, Number Lower, Number Extent);

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_READING_H

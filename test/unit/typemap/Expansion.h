// A typemap written out in full. Every number in it must be known.

#ifndef MPITC_TEST_UNIT_TYPEMAP_EXPANSION_H
#define MPITC_TEST_UNIT_TYPEMAP_EXPANSION_H

#include "typemap/Typemap.h"

namespace mpitc::typemap {

struct Entry {
  int64_t Offset;
  const Shape *Element;
};

inline void expand(const Shape &S, int64_t Offset, std::vector<Entry> &Into) {
  if (S.Kind == Shape::Form::Element)
    Into.push_back({Offset, &S});
  for (int64_t I = 0; I < S.Count.value_or(0); ++I)
    expand(*S.Child, Offset + I * *S.Stride, Into);
  for (const Shape::Part &Part : S.Parts)
    expand(*Part.Child, Offset + *Part.Offset, Into);
}

inline std::vector<Entry> expand(const Typemap *Type, int64_t Count = 1,
                                 Dialect D = Dialect::Standard) {
  std::vector<Entry> Entries;
  for (int64_t I = 0; I < Count; ++I)
    expand(Type->shape(D), I * *Type->bounds(D).extent(), Entries);
  return Entries;
}

} // namespace mpitc::typemap

#endif // MPITC_TEST_UNIT_TYPEMAP_EXPANSION_H

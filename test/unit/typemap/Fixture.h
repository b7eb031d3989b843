// A factory with a few predefined types, and a typemap written out in full.

#ifndef MPITC_TEST_UNIT_TYPEMAP_FIXTURE_H
#define MPITC_TEST_UNIT_TYPEMAP_FIXTURE_H

#include "typemap/Typemap.h"
#include "gtest/gtest.h"

namespace mpitc::typemap {

constexpr Number Unknown;
constexpr int64_t Huge = int64_t(1) << 62;

class TypemapTest : public testing::Test {
protected:
  const Typemap *named(llvm::StringRef Name) {
    return Make.predefined(*mpi::findPredefined(Name));
  }

  Factory Make{mpi::Target()};
  const Typemap *Char = named("MPI_CHAR");
  const Typemap *Int = named("MPI_INT");
  const Typemap *Double = named("MPI_DOUBLE");
};

struct Entry {
  int64_t Offset;
  const Shape *Element;
};

/// Every number in \p S must be known.
inline void expand(const Shape &S, int64_t Offset, std::vector<Entry> &Into) {
  if (S.Is == Shape::Form::Element)
    Into.push_back({Offset, &S});
  for (int64_t I = 0; I < S.Count.value_or(0); ++I)
    expand(*S.Child, Offset + I * *S.Stride, Into);
  for (const Shape::Part &Part : S.Parts)
    expand(*Part.Child, Offset + *Part.Offset, Into);
}

inline std::vector<Entry> expand(const Typemap *Type, int64_t Count = 1) {
  std::vector<Entry> Entries;
  for (int64_t I = 0; I < Count; ++I)
    expand(Type->shape(), I * *Type->bounds(Dialect::Standard).extent(),
           Entries);
  return Entries;
}

} // namespace mpitc::typemap

#endif // MPITC_TEST_UNIT_TYPEMAP_FIXTURE_H

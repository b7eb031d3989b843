// A factory with a few predefined types.

#ifndef MPITC_TEST_UNIT_TYPEMAP_FIXTURE_H
#define MPITC_TEST_UNIT_TYPEMAP_FIXTURE_H

#include "Expansion.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"
#include <functional>
#include <random>

namespace mpitc::typemap {

constexpr Number Unknown;
constexpr int64_t Huge = int64_t(1) << 62;

/// One for each of AllDialects.
using Numbers = std::array<Number, 3>;

inline Numbers all(Number Value) { return {Value, Value, Value}; }

/// \p Subject is a member of Bounds.
Numbers measure(const Typemap *Type, auto Subject) {
  Numbers Each;
  for (auto [D, Result] : llvm::zip_equal(AllDialects, Each))
    Result = std::invoke(Subject, Type->bounds(D));
  return Each;
}

inline Numbers extents(const Typemap *Type) {
  return measure(Type, &Bounds::extent);
}

inline Numbers lowerBounds(const Typemap *Type) {
  return measure(Type, &Bounds::Lower);
}

class TypemapTest : public testing::Test {
protected:
  const Typemap *named(llvm::StringRef Name) {
    return Make.predefined(*mpi::findPredefined(Name));
  }

  int64_t between(int Low, int High) {
    return Low + static_cast<int64_t>(Random() % (High - Low + 1));
  }

  // NOLINTNEXTLINE(bugprone-random-generator-seed): failures must repeat.
  std::mt19937 Random{1};
  Factory Make{mpi::Target()};
  const Typemap *Char = named("MPI_CHAR");
  const Typemap *Int = named("MPI_INT");
  const Typemap *Double = named("MPI_DOUBLE");
};

} // namespace mpitc::typemap

#endif // MPITC_TEST_UNIT_TYPEMAP_FIXTURE_H

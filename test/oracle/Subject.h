// What the algebra is held against. Each oracle links one implementation:
// Library.cpp with a real MPI library, or Definitions.cpp.

#ifndef MPITC_TEST_ORACLE_SUBJECT_H
#define MPITC_TEST_ORACLE_SUBJECT_H

#include "Recipe.h"

namespace mpitc::oracle {

/// The numbers of copies that are packed.
constexpr std::array<int, 3> PackCounts = {1, 2, 3};

/// No type has more bytes of data, or a bound further from 0.
constexpr int64_t MaxSize = 2048, MaxBound = 1 << 16;

enum class Failure : uint8_t { None, Refusal, Crash };

struct Observation {
  int64_t Size = 0;
  typemap::Bounds Limits;
  /// For each of PackCounts, the offsets of the bytes taken, in order.
  std::array<std::vector<int64_t>, PackCounts.size()> Taken;
  /// After a failure, what was not yet measured is missing.
  Failure Failed = Failure::None;
};

namespace subject {

void start();
void finish();

typemap::Dialect dialect();
std::string version();
bool offers(const mpi::Predefined &Type);

Observation observe(const Recipe &Steps);

} // namespace subject
} // namespace mpitc::oracle

#endif // MPITC_TEST_ORACLE_SUBJECT_H

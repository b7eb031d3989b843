// A 64-bit integer that may be unknown. Overflow gives unknown, so no result
// in the algebra of datatypes is ever silently wrong.

#ifndef MPITC_TYPEMAP_NUMBER_H
#define MPITC_TYPEMAP_NUMBER_H

#include "llvm/Support/CheckedArithmetic.h"
#include <algorithm>
#include <cstdint>
#include <optional>

namespace mpitc::typemap {

using Number = std::optional<int64_t>;

inline Number add(Number A, Number B) {
  return A && B ? llvm::checkedAdd(*A, *B) : std::nullopt;
}

inline Number subtract(Number A, Number B) {
  return A && B ? llvm::checkedSub(*A, *B) : std::nullopt;
}

/// Zero times anything, known or not, is zero.
inline Number multiply(Number A, Number B) {
  if (A == 0 || B == 0)
    return 0;
  return A && B ? llvm::checkedMul(*A, *B) : std::nullopt;
}

inline Number minimum(Number A, Number B) {
  return A && B ? Number(std::min(*A, *B)) : std::nullopt;
}

inline Number maximum(Number A, Number B) {
  return A && B ? Number(std::max(*A, *B)) : std::nullopt;
}

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_NUMBER_H

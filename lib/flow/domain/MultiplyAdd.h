#ifndef MPITC_FLOW_DOMAIN_MULTIPLYADD_H
#define MPITC_FLOW_DOMAIN_MULTIPLYADD_H

#include "llvm/Support/MathExtras.h"
#include <optional>

namespace mpitc::flow {

/// A * B + C, or nothing if that overflows. The engine is at this all the time,
/// and llvm::checkedMulAdd() takes a slow way through APInt.
inline std::optional<int64_t> multiplyAdd(int64_t A, int64_t B, int64_t C) {
  int64_t Product = 0, Total = 0;
  if (llvm::MulOverflow(A, B, Product) || llvm::AddOverflow(Product, C, Total))
    return std::nullopt;
  return Total;
}

} // namespace mpitc::flow

#endif // MPITC_FLOW_DOMAIN_MULTIPLYADD_H

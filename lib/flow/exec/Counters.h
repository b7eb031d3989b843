// Widening a loop would lose its index, and with it the offsets of its calls.
// A register that the loop only moves on by a constant is still its start plus
// a number of steps, so this finds those.

#ifndef MPITC_FLOW_EXEC_COUNTERS_H
#define MPITC_FLOW_EXEC_COUNTERS_H

#include "ir/Function.h"
#include "llvm/ADT/ArrayRef.h"

namespace mpitc::flow {

struct Counter {
  ir::Register In = ir::NoRegister;
  /// What each write adds; never zero.
  int64_t Step = 0;
};

/// Among the registers below \p Shared, in their order.
std::vector<Counter> findCounters(llvm::ArrayRef<ir::Block> Loop,
                                  ir::Register Shared);

} // namespace mpitc::flow

#endif // MPITC_FLOW_EXEC_COUNTERS_H

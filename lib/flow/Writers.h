// Finds, without running anything, the functions that may set a pointer in a
// global or a member, and the numbers that the program ever makes smaller.

#ifndef MPITC_FLOW_WRITERS_H
#define MPITC_FLOW_WRITERS_H

#include "flow/Plan.h"
#include "flow/Slots.h"
#include <set>

namespace mpitc::flow {

class Writers {
public:
  Writers(const ir::Program &Whole, const Planner &Plans);

  /// Those that store in \p Pointer, or hand on its address.
  llvm::ArrayRef<const ir::Function *> of(const SlotName &Pointer) const;
  /// Whether some function subtracts from \p Number, or divides it.
  bool shrinks(const SlotName &Number) const {
    return Shrinking.contains(Number);
  }

private:
  /// Of the slots that \p Counts accepts.
  void scan(const ir::Function &F,
            llvm::function_ref<bool(const SlotName &)> Counts);

  std::map<SlotName, std::vector<const ir::Function *>> BySlot;
  std::set<SlotName> Shrinking;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_WRITERS_H

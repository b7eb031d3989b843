// Finds, without running anything, the functions that may write each global or
// member, and what that says about a number which sizes a block.

#ifndef MPITC_FLOW_SUMMARIES_WRITERS_H
#define MPITC_FLOW_SUMMARIES_WRITERS_H

#include "flow/exec/Plan.h"
#include "flow/memory/Slots.h"
#include <set>

namespace mpitc::flow {

/// How well a number keeps to the block that was allocated with it.
enum class Steadiness : uint8_t {
  /// It shrinks, starts again from zero, or moves where the block is used, as a
  /// count does below a capacity.
  None,
  /// Other functions give it new values once there is a block.
  Reassigned,
  /// Other functions add to it.
  Growing,
  /// Other functions set it too, as they would before the allocation.
  Likely,
  /// Only the functions that set the pointer write it.
  Sure,
};

class Writers {
public:
  struct Writer {
    const ir::Function *Function = nullptr;
    /// A scan parses its unit whatever the findings are. Any other writer may
    /// only take a finding away, or results would depend on the shortcuts.
    bool IsAlwaysSeen = false;
    /// It stores a value that comes from the old one; one that may be less.
    bool Updates = false, Shrinks = false;
    /// It stores a zero; some other new value.
    bool Clears = false, Assigns = false;
    /// It has MPI_Comm_rank write there.
    bool StoresRank = false;
    /// How many of its instructions come before its last store.
    size_t LastStore = 0;
  };

  Writers(const ir::Program &Whole, const Planner &Plans);

  /// Those that store in \p Slot, or hand on its address.
  llvm::ArrayRef<Writer> of(const SlotName &Slot) const;
  /// The slots that MPI_Comm_rank fills in, and that nothing counts on from
  /// there.
  std::set<SlotName> ranks() const;
  Steadiness steadiness(const SlotName &Number,
                        const std::set<SlotName> &Pointers,
                        llvm::ArrayRef<const ir::Function *> Setters) const;

private:
  void scan(const ir::Function &F,
            llvm::function_ref<bool(const SlotName &)> IsAlwaysSeen);

  std::map<SlotName, std::vector<Writer>> BySlot;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_SUMMARIES_WRITERS_H

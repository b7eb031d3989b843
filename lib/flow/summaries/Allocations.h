// A buffer in a global or a member is often allocated in one function and sent
// in another. If all functions that set the pointer agree on a formula for the
// size of its block, that is taken to hold wherever the pointer is read.

#ifndef MPITC_FLOW_SUMMARIES_ALLOCATIONS_H
#define MPITC_FLOW_SUMMARIES_ALLOCATIONS_H

#include "flow/exec/SharedContext.h"
#include "flow/summaries/Formulas.h"
#include "flow/summaries/Writers.h"
#include <functional>
#include <set>

namespace mpitc::flow {

/// The blocks that one slot leads to.
struct Allocation {
  struct Level {
    /// In bytes; of a container, in elements.
    Formulas::Ways Sizes;
    ir::Span Where;
    /// It holds for every pointer in the table above, not just for the first.
    bool IsEveryRow = true;
  };

  /// The block itself; then its rows, if it is a table of them; and so on.
  llvm::SmallVector<Level, 1> Levels;
  bool IsContainer = false;
  /// What the pointer is seen to lead to when it is stored, and by whom.
  const layout::Type *View = nullptr;
  ir::Span ViewedIn;
  /// The one function that gives it a block, if there is just one.
  const ir::Function *SoleSetter = nullptr;
};

class Allocations {
public:
  /// What a function stores when it is run without a caller.
  struct Log {
    std::unique_ptr<Domain> Values;
    std::vector<Write> Writes;
    Footprint Read;
  };
  using Runner = std::function<Log(const ir::Function &)>;

  Allocations(SharedContext &Shared, Runner Run)
      : Shared(Shared), Run(std::move(Run)) {}

  /// It has no levels if nothing is known.
  const Allocation &of(const SlotName &Pointer);
  /// What each setter that is understood gives, whatever the others do.
  llvm::ArrayRef<Allocation> ofEachSetter(const SlotName &Pointer);
  const Formulas &formulas() const { return Sizes; }
  int64_t pointerSize() const {
    return Shared.Linked.units().front()->Machine.Pointer.Size;
  }
  const Writers &writers();

private:
  /// Slots that exchange their blocks, with all that gives them new ones.
  struct Group {
    std::set<SlotName> Slots;
    std::vector<const ir::Function *> Setters;
    std::vector<std::pair<const Write *, const ir::Function *>> Sets;
    /// See Writers::Writer; of any of the sets.
    bool IsAlwaysSeen = false;
    std::map<SlotName, Steadiness> Numbers;
    /// A size may also be in a length that begins equal to the capacity.
    bool TakesLengths = false;
  };

  const Log &logOf(const ir::Function &F);
  /// Returns whether all that sets \p Pointer is in sight.
  bool gather(const SlotName &Pointer, Group &Into);
  Allocation describe(const Write &Set, const ir::Function &Setter,
                      Group &Among);
  /// What all the setters of \p Among agree on.
  Allocation describe(Group &Among);
  std::vector<Allocation> describeEach(Group &Among);
  /// All that the answers about \p Among rest on.
  Footprint footprintOf(const Group &Among) const;
  Steadiness steadiness(const SlotName &Number, Group &Among) const;

  SharedContext &Shared;
  Runner Run;
  /// Found by the first call of writers().
  std::optional<Writers> Setting;
  Formulas Sizes;
  std::map<const ir::Function *, Log> Logs;
  std::map<SlotName, std::pair<Allocation, Footprint>> Known;
  std::map<SlotName, std::pair<std::vector<Allocation>, Footprint>> OfEach;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_SUMMARIES_ALLOCATIONS_H

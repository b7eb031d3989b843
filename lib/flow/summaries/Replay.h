// After an edit, most roots would run exactly as they did in the scan before. A
// record lists all that a run has read, and all that it has left for the other
// roots. If the first is still so, the second is put back without a run.
//
// A datatype points into the memory of the run that built it, so a run that
// leaves one in a slot, or changes one there, has no record.

#ifndef MPITC_FLOW_SUMMARIES_REPLAY_H
#define MPITC_FLOW_SUMMARIES_REPLAY_H

#include "flow/exec/SharedContext.h"
#include "flow/summaries/Allocations.h"

namespace mpitc::flow {

/// What the run of a root leaves for the others, apart from summaries.
struct RunEffects {
  /// See Recording.
  std::vector<std::pair<const ir::Call *, const ir::Function *>> Visits;
  uint64_t Steps = 0;
  std::vector<SlotName> Consulted;
  /// Where it stores a handle that is not known.
  std::vector<std::pair<SlotName, std::optional<int64_t>>> Stores;

  auto members() { return std::tie(Visits, Steps, Consulted, Stores); }
};

struct RunRecord {
  const ir::Function *Root = nullptr;
  /// A hash of how the root was run, and of what all runs read.
  uint64_t Task = 0;
  // What it has read, each with a fingerprint.
  std::vector<std::pair<const ir::Unit *, uint64_t>> Units;
  std::vector<std::pair<SlotName, uint64_t>> Slots, Writers;
  std::vector<std::pair<const ir::Function *, CalleeUse>> Callees;
  WholeProgram::Questions Asked;
  /// Of all units, if it has searched them.
  uint64_t Program = 0;
  RunEffects Effects;

  auto members() {
    return std::tie(Root, Task, Units, Slots, Writers, Callees, Asked, Program,
                    Effects);
  }
};

/// Keeps the records, each with whatever was concluded from its run.
class RunMemo {
public:
  virtual ~RunMemo() = default;
  /// A hash of all that \p U holds before it is linked.
  virtual uint64_t digestOf(const ir::Unit &U) const = 0;
  /// Takes the first record of \p Root that \p Holds in place of a run. Null if
  /// there is none.
  virtual const RunRecord *
  recall(const ir::Function &Root,
         llvm::function_ref<bool(const RunRecord &)> Holds) = 0;
  /// It is that of the trace which was reported last.
  virtual void keep(RunRecord Made) = 0;
};

class Replay {
public:
  Replay(SharedContext &Shared, Allocations &Allocated, RunMemo &Memo);

  /// Begins the run of \p Root, in the way that the hash \p Manner stands for.
  /// If a record holds, this restores its summaries and returns its effects.
  const RunEffects *begin(const ir::Function &Root, uint64_t Manner);
  /// A hash of all that the run has read so far.
  uint64_t fingerprintOfRun();
  /// Records the run, unless it has changed a slot.
  void finish(RunEffects Effects);

private:
  void fingerprintUnits();
  uint64_t fingerprintOfWriters(const SlotName &Name);
  RunRecord describeRun();
  bool holds(const RunRecord &Earlier);

  SharedContext &Shared;
  Allocations &Allocated;
  RunMemo &Memo;
  /// Of each unit, with what its names are linked to.
  llvm::DenseMap<const ir::Unit *, uint64_t> Fingerprints;
  std::map<SlotName, uint64_t> OfWriters;
  /// Of all units, and of what every run reads.
  uint64_t Program = 0, Common = 0;
  const ir::Function *Root = nullptr;
  uint64_t Task = 0;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_SUMMARIES_REPLAY_H

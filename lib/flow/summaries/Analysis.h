// Runs a program abstractly and reports what reaches each MPI call.
//
// Each function that no visible code calls is a root: it starts with unknown
// arguments, and its calls are followed with theirs. Handles that one root
// leaves in globals and members reach the others in later rounds (see Slots.h),
// so a root may be reported again; its last trace is the one that counts.

#ifndef MPITC_FLOW_SUMMARIES_ANALYSIS_H
#define MPITC_FLOW_SUMMARIES_ANALYSIS_H

#include "flow/exec/SharedContext.h"
#include "flow/summaries/Allocations.h"
#include "flow/summaries/Replay.h"

namespace mpitc::flow {

/// The steps of some runs.
struct Effort {
  /// Of those that may have a record, and of those that leave a type.
  uint64_t Recorded = 0, Unrecorded = 0;

  void add(uint64_t Steps, bool LeavesType) {
    (LeavesType ? Unrecorded : Recorded) += Steps;
  }
};

class Analysis : BlockSizes {
public:
  using Reader = llvm::function_ref<void(const Trace &)>;

  /// A root that \p Memo recalls is neither run nor reported.
  explicit Analysis(const ir::Program &Whole, RunMemo *Memo = nullptr);

  /// Once a round has turned out to be long, \p RunAhead is called with the
  /// position that it has come to; see Lookahead.h.
  void runAll(Reader Report, llvm::function_ref<void(size_t)> RunAhead = {});
  /// Lets runAll() pass over the roots that are left.
  void stop() { IsStopped = true; }
  /// After that, runs \p F as if nothing called it. Its stores reach no other
  /// root.
  void runAlone(const ir::Function &F, Reader Report);

private:
  friend class Lookahead;

  struct Root {
    const ir::Function *Function = nullptr;
    /// If not empty, only what these calls of the function lead to is reported.
    llvm::DenseSet<const ir::Call *> Only;
    llvm::DenseSet<const Slot *> Consulted;
    /// In its last run.
    bool LeavesType = false;
  };

  std::optional<Root> rootFor(const ir::Function &F) const;
  /// Prepares \p F for a run, if this round has one of it.
  Root *takeTurn(const ir::Function &F);
  void noteVisits(const RunEffects &Effects);
  void apply(const RunEffects &Effects, Root &R);
  /// Nothing if a record has taken the place of the run.
  std::optional<RunEffects> analyse(Root &R, Reader Report);
  void analyseSafely(Root &R, Reader Report);

  void presume(const Object &Block, const State &S, Memory &Store,
               Domain &Values) override;
  llvm::ArrayRef<PresumedSize> onceGiven(const Object &Block, const State &S,
                                         Memory &Store,
                                         Domain &Values) override;
  /// For a run that is made once, for whichever root first needs it. It neither
  /// learns from the roots nor tells them anything.
  Footprint runApart(llvm::function_ref<void()> Run);
  Allocations::Log logWrites(const ir::Function &F);
  bool demandsOneRank(const ir::Function &F);

  SharedContext Shared;
  Allocations Allocated;
  std::optional<Replay> Records;
  llvm::DenseMap<const ir::Function *, Root> Roots;
  /// The slots that the round before has changed; nothing in the first.
  std::optional<std::vector<const Slot *>> Changed;
  Effort OfRound;
  llvm::DenseSet<const ir::Function *> Entered;
  llvm::DenseSet<const ir::Call *> Reached;
  /// The memory of the roots whose datatypes are in slots.
  std::vector<std::unique_ptr<Domain>> Kept;
  bool IsStopped = false;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_SUMMARIES_ANALYSIS_H

// Roots are run one by one, but each learns from the others: the handles that
// they store, the plans of functions, and what a callee costs.

#ifndef MPITC_FLOW_EXEC_SHAREDCONTEXT_H
#define MPITC_FLOW_EXEC_SHAREDCONTEXT_H

#include "flow/exec/CalleeSummary.h"
#include "flow/exec/Plan.h"
#include "flow/mpi/MpiCalls.h"
#include "models/Transfers.h"
#include "llvm/ADT/SetVector.h"
#include <cstring>
#include <list>
#include <set>

namespace mpitc::flow {

/// The parts of the program that a run has read.
struct Footprint {
  llvm::SmallSetVector<const ir::Unit *, 4> Units;
  /// The slots whose writers were looked up.
  std::set<SlotName> Writers;

  void add(const Footprint &Other) {
    Units.set_union(Other.Units);
    Writers.insert(Other.Writers.begin(), Other.Writers.end());
  }
};

/// What one run leaves for the next, and what the present one has read.
struct RunState {
  Slots Stored;
  llvm::DenseMap<const ir::Function *, CalleeSummary> Callees;
  /// Of the present run.
  llvm::MapVector<const ir::Function *, CalleeUse> SeenCallees;
  Footprint Read;

  CalleeUse &useOf(const ir::Function &F) {
    const auto [Use, IsNew] = SeenCallees.try_emplace(&F);
    if (IsNew) {
      Use->second.Known = Callees.lookup(&F);
      Read.Units.insert(F.Owner);
    }
    return Use->second;
  }
  void learn(const ir::Function &F, const CalleeSummary &Shown) {
    CalleeUse &Use = useOf(F);
    if (Use.Learnt.includes(Shown))
      return;
    Use.Learnt.join(Shown);
    Use.Known.join(Shown);
    Callees[&F] = Use.Known;
  }
};

struct SharedContext : RunState {
  SharedContext(const ir::Program &Linked, BlockSizes &Sizes)
      : Linked(Linked), Whole(Linked), Plans(Linked), Sizes(Sizes) {}

  Datatypes &datatypesFor(const mpi::Target &Machine) {
    static_assert(std::has_unique_object_representations_v<mpi::Target>);
    for (Datatypes &Known : ByTarget)
      if (std::memcmp(&Known.Machine, &Machine, sizeof Machine) == 0)
        return Known;
    return ByTarget.emplace_back(Machine);
  }

  const ir::Program &Linked;
  WholeProgram Whole;
  Planner Plans;
  BlockSizes &Sizes;
  /// For each call of a function without a body: the transfers that its models
  /// name, each as a call of a routine.
  std::map<const ir::Call *,
           std::list<std::pair<models::LibraryTransfer, ir::Call>>>
      LibraryTransfers;
  /// Above State::Pristine.
  uint32_t NextId = 1;

private:
  std::list<Datatypes> ByTarget;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_EXEC_SHAREDCONTEXT_H

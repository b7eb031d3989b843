// Roots are run one by one, but each learns from the others: the handles that
// they store, the plans of functions, and what a callee costs.

#ifndef MPITC_FLOW_EXEC_SHAREDCONTEXT_H
#define MPITC_FLOW_EXEC_SHAREDCONTEXT_H

#include "flow/exec/Plan.h"
#include "flow/mpi/MpiCalls.h"
#include "models/Transfers.h"
#include "llvm/ADT/SetVector.h"
#include <cstring>
#include <list>
#include <set>

namespace mpitc::flow {

/// What running a callee has shown, for its later calls.
struct CalleeSummary {
  /// The most that one call has taken, rounded up to a budget.
  uint64_t Steps = 0;
  /// Some call did not follow it, so it is a root of its own too.
  bool IsSkipped = false;

  bool operator==(const CalleeSummary &) const = default;
  auto members() { return std::tie(Steps, IsSkipped); }
};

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
  /// The summaries as the present run first met them.
  llvm::MapVector<const ir::Function *, CalleeSummary> SeenCallees;
  Footprint Read;

  CalleeSummary &summaryOf(const ir::Function &F) {
    CalleeSummary &Known = Callees[&F];
    if (SeenCallees.insert({&F, Known}).second)
      Read.Units.insert(F.Owner);
    return Known;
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

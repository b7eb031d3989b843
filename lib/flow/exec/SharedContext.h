// Roots are run one by one, but each learns from the others: the handles that
// they store, the plans of functions, and what a callee costs.

#ifndef MPITC_FLOW_EXEC_SHAREDCONTEXT_H
#define MPITC_FLOW_EXEC_SHAREDCONTEXT_H

#include "flow/exec/Plan.h"
#include "flow/mpi/MpiCalls.h"
#include "models/Transfers.h"
#include <cstring>
#include <list>

namespace mpitc::flow {

/// What running a callee has shown, for its later calls.
struct CalleeSummary {
  /// The most that one call has taken.
  uint64_t Steps = 0;
  /// Some call did not follow it, so it is a root of its own too.
  bool IsSkipped = false;
};

struct SharedContext {
  SharedContext(const ir::Program &Linked, BlockSizes &Sizes)
      : Whole{Linked}, Plans(Linked), Sizes(Sizes) {}

  Datatypes &datatypesFor(const mpi::Target &Machine) {
    static_assert(std::has_unique_object_representations_v<mpi::Target>);
    for (Datatypes &Known : ByTarget)
      if (std::memcmp(&Known.Machine, &Machine, sizeof Machine) == 0)
        return Known;
    return ByTarget.emplace_back(Machine);
  }

  WholeProgram Whole;
  Planner Plans;
  BlockSizes &Sizes;
  Slots Stored;
  llvm::DenseMap<const ir::Function *, CalleeSummary> Callees;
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

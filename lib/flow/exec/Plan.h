// What can be said about a function before it runs: its loops, the registers
// that are live or that matter to MPI, and whether it reaches a datatype at
// all.

#ifndef MPITC_FLOW_EXEC_PLAN_H
#define MPITC_FLOW_EXEC_PLAN_H

#include "flow/exec/Counters.h"
#include "flow/exec/Targets.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::flow {

/// A run of consecutive blocks. Loops nest, and never overlap otherwise.
struct Loop {
  ir::BlockId Head = 0, Last = 0;
  bool ReachesDatatype = false;
  /// It builds datatypes, takes addresses or fills arrays for a constructor.
  bool Builds = false;
  /// The shared registers that it writes.
  llvm::BitVector Written;
  std::vector<Counter> Counters;
};

struct Plan {
  /// It has a constructor that reads arrays of blocks.
  bool DescribesBlocks = false;
  std::vector<Loop> Loops;
  /// For each block, the loop that it heads or NoIndex.
  std::vector<ir::Index> LoopAt;
  /// For each block, the shared registers that it or a later block reads.
  std::vector<llvm::BitVector> LiveIn;
  /// For each Opcode::ForgetAll, all registers that are read after it.
  llvm::DenseMap<const ir::Instruction *, llvm::BitVector> LiveAfter;
  /// The blocks where some paths meet while others pass by, as after
  /// `if (a || b)`.
  llvm::BitVector IsPassedBy;
  /// The blocks from which every way ends the program.
  llvm::BitVector Aborts;
  /// The shared registers that flow into an MPI call or a result.
  llvm::BitVector Visible;
};

/// Whether \p I, of \p In, calls a function that makes a pointer out of
/// numbers, as allocators do. Of the helpers in other units, only these are
/// followed.
bool callsAllocator(const ir::Function &In, const ir::Instruction &I);

/// See budget::ForwardingSize.
bool onlyForwards(const ir::Function &F);

class Planner {
public:
  explicit Planner(const ir::Program &Whole);

  /// Whether \p F, or a function that it calls, passes a datatype to MPI,
  /// names one or stores one.
  bool reachesDatatype(const ir::Function *F) const {
    return Reaching.contains(F);
  }
  /// Whether \p Call, made in \p In, is or leads to such a use.
  bool reachesDatatype(const ir::Function &In, const ir::Call &Call) const;
  const CallTargets &targets() const { return Targets; }
  /// See FortranHandles::Names.
  const llvm::StringSet<> &handleNames() const { return HandleNames; }
  /// The functions that reach a datatype, callers before callees.
  llvm::ArrayRef<const ir::Function *> order() const { return Order; }
  /// For each position in that order, the earlier ones that hold its callers.
  std::vector<std::vector<size_t>> callersInOrder() const;
  const Plan &plan(const ir::Function &F);

private:
  void findLoops(const ir::Function &F, Plan &Planned) const;
  void findVisible(const ir::Function &F, Plan &Planned) const;

  llvm::DenseSet<const ir::Function *> Reaching;
  llvm::DenseMap<const ir::Function *,
                 llvm::SmallVector<const ir::Function *, 2>>
      Callers;
  CallTargets Targets;
  llvm::StringSet<> HandleNames;
  std::vector<const ir::Function *> Order;
  llvm::DenseMap<const ir::Function *, std::unique_ptr<Plan>> Plans;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_EXEC_PLAN_H

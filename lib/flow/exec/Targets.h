// A virtual call, or one through a pointer in a global or a member, often has
// no known target where it is made. This finds the functions that use MPI among
// those that it may reach: the overriders, or all that the program stores
// there.

#ifndef MPITC_FLOW_EXEC_TARGETS_H
#define MPITC_FLOW_EXEC_TARGETS_H

#include "flow/exec/Mentions.h"
#include "ir/Program.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::flow {

class CallTargets {
public:
  using Functions = llvm::DenseSet<const ir::Function *>;

  /// \p Reaching are the functions that reach a datatype by direct calls.
  void find(const ir::Program &Whole, const Functions &Reaching);

  /// Whether \p Call may hand a message to one of those.
  bool mayReach(const ir::Call &Call) const {
    return ByPointer.contains(&Call) || !of(Call).empty();
  }
  /// All of those that it may call; none if they are many, or not all known.
  llvm::ArrayRef<const ir::Function *> of(const ir::Call &Call) const;
  /// The globals and members through which one may be called.
  const llvm::StringSet<> &pointerNames() const { return PointerNames; }

private:
  struct Pointer {
    llvm::SmallVector<const ir::Function *, 2> Targets;
    /// Code that makes a call may choose something else.
    bool IsOpen = false;
  };

  void findOverriders(const ir::Program &Whole, const Functions &Reaching);
  void scan(const ir::Function &F, const Functions &Reaching);

  llvm::StringMap<std::vector<const ir::Function *>> Overriders;
  std::map<SlotName, Pointer> Pointers;
  llvm::DenseMap<const ir::Call *, const Pointer *> ByPointer;
  llvm::StringSet<> PointerNames;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_EXEC_TARGETS_H

// Tells which assignments can reach a place in a function, from its control
// flow alone.

#ifndef MPITC_IR_DEFINITIONS_H
#define MPITC_IR_DEFINITIONS_H

#include "ir/Function.h"
#include "llvm/ADT/DenseMap.h"

namespace mpitc::ir {

/// The instructions of a function have positions, in the order of its blocks.
class Definitions {
public:
  explicit Definitions(const Function &F);

  struct Reaching {
    llvm::SmallVector<Index, 2> Writers;
    /// Some way from the start of the function passes no writer.
    bool FromEntry = false;
  };

  Index size() const { return Steps.size(); }
  const Instruction &operator[](Index At) const { return *Steps[At].Does; }
  Index positionOf(const Call &Site) const { return Calls.lookup(&Site); }

  /// Those of the sorted \p Writers that may be the last one before \p At.
  Reaching reaching(Index At, llvm::ArrayRef<Index> Writers) const;
  /// The same for an \p Operand of the instruction there.
  Reaching writersOf(Index At, Register Operand) const;
  /// Whether the two are on different branches, so that only another iteration
  /// of a loop can run both.
  bool areExclusive(Index A, Index B) const;

  /// Some instructions in a row.
  struct Stretch {
    Index Begin = 0, End = 0;

    bool contains(Index At) const { return Begin <= At && At < End; }
  };
  /// The innermost one.
  std::optional<Stretch> loopAround(Index At) const;

private:
  struct Step {
    const Instruction *Does = nullptr;
    BlockId In = 0;
  };

  const Function &F;
  std::vector<Step> Steps;
  /// Of each block, and then the end of the last one.
  std::vector<Index> Starts;
  std::vector<llvm::SmallVector<BlockId, 2>> Predecessors;
  std::vector<llvm::SmallVector<Index, 2>> OfRegister;
  llvm::DenseMap<const Call *, Index> Calls;
};

} // namespace mpitc::ir

#endif // MPITC_IR_DEFINITIONS_H

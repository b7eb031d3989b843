// Tells whether two units hold the same code: an inline function, or a file
// that is compiled twice. Other macros may make even those differ, in
// themselves or in a function, a variable or a record that they use.

#ifndef MPITC_IR_EQUIVALENCE_H
#define MPITC_IR_EQUIVALENCE_H

#include "ir/Unit.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::ir {

class Equivalence {
public:
  bool holds(const Function &A, const Function &B);
  bool holds(const Global &A, const Global &B);

private:
  using Functions = std::pair<const Function *, const Function *>;

  /// Compares what is pending, and what that leads to.
  bool finish(bool SoFar);
  /// Each of these leaves the functions that it meets in Pending.
  bool sameBody(const Function &A, const Function &B);
  bool sameInstruction(const Instruction &X, const Instruction &Y,
                       Functions In);
  bool sameCall(const Call &X, const Call &Y, Functions In);
  bool sameCallee(const Callee &A, const Callee &B);
  bool sameGlobal(const Global &A, const Global &B);
  bool sameLayout(const layout::Type *A, const layout::Type *B);
  void assume(const Function *A, const Function *B);

  /// Shown to be equal, or assumed so by the comparison under way.
  llvm::DenseSet<Functions> Equal;
  llvm::DenseSet<Functions> Unequal;
  /// The assumptions of that comparison.
  std::vector<Functions> Pending;
  llvm::DenseSet<std::pair<const layout::Type *, const layout::Type *>>
      EqualLayouts;
};

} // namespace mpitc::ir

#endif // MPITC_IR_EQUIVALENCE_H

// Few programs mark their error routines as noreturn. This tells from a body,
// and from those that it calls in any linked unit, whether a call comes back.

#ifndef MPITC_IR_TERMINATION_H
#define MPITC_IR_TERMINATION_H

#include "ir/Unit.h"
#include "llvm/ADT/DenseMap.h"

namespace mpitc::ir {

class Termination {
public:
  enum class Answer : uint8_t { Returns, MayStop, NeverReturns };

  /// A function without a body may stop.
  Answer of(const Function *Body, unsigned Depth = 0);

private:
  Answer of(const Block &Code, const Function &Owner, unsigned Depth);

  llvm::DenseMap<const Function *, Answer> Known;
};

} // namespace mpitc::ir

#endif // MPITC_IR_TERMINATION_H

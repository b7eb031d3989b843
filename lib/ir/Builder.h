// Writes a Function, an instruction at a time. Registers and labels cost
// nothing: finish() numbers the blocks and removes what is never used.

#ifndef MPITC_IR_BUILDER_H
#define MPITC_IR_BUILDER_H

#include "ir/Function.h"

namespace mpitc::ir {

class Builder {
public:
  /// A place in the code that can be jumped to before it is written.
  enum class Label : uint32_t {};

  explicit Builder(Function &Output);

  /// All parameters must be added before the first instruction.
  Register addParameter(const layout::Type *Type);
  Index addVariable(Variable V);
  Index addLiteral(Literal L);
  Register newRegister() { return Built.RegisterCount++; }

  /// Appends \p I, and returns the new register that holds its result.
  Register compute(Instruction I);
  void perform(const Instruction &I);
  Register call(Call C, const layout::Type *Result);

  Register unknown(const layout::Type *Type = nullptr);
  Register integer(int64_t Number);
  /// As integer(), for a number of bytes that is the size of some type.
  Register bytes(int64_t Number);
  Register local(Index Variable);
  Register load(Register Address, const layout::Type *Type);
  Register member(Register Record, const layout::Type *Type, int64_t Offset);
  Register element(Register Array, const layout::Type *Type, Register Position);
  Register view(Register Pointer, const layout::Type *Type, ViewKind Kind);
  /// Without a \p Type, the operands are integers that never wrap.
  Register binary(Operator Op, Register A, Register B,
                  const layout::Type *Type = nullptr);
  Register allocate(Register Bytes, AllocationKind Kind, Span Where);
  void move(Register To, Register From);
  void store(Register Address, Register Value, const layout::Type *Type);
  void copy(Register To, Register From, Register Bytes);
  void zero(Register Address, Register Bytes);
  void forget(Register Address, Register Bytes = NoRegister);
  void release(Register Block, Span Where);

  Label newLabel();
  /// Begins the block of \p L, which the code before it falls into.
  void place(Label L);
  // Code that follows one of these is unreachable until a label is placed.
  void jump(Label To);
  void branch(Register Condition, Label IfTrue, Label IfFalse, Span Where = {});
  void returnWith(Register Value);
  void stop();
  void choose(Register Condition, llvm::function_ref<void()> IfTrue);
  /// A loop that gives \p Body each position from zero to below \p Count.
  void repeat(Register Count, llvm::function_ref<void(Register)> Body);

  /// Ends the function with a return.
  void finish();

private:
  void end(Exit Ending);

  Function &Built;
  std::vector<BlockId> BlockOfLabel;
};

} // namespace mpitc::ir

#endif // MPITC_IR_BUILDER_H

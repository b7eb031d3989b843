#include "ir/Builder.h"
#include "ir/Simplify.h"
#include "llvm/ADT/STLForwardCompat.h"

using namespace mpitc;
using namespace mpitc::ir;
using llvm::to_underlying;

Builder::Builder(Function &Output) : Built(Output) {
  Built.Blocks.emplace_back();
}

Register Builder::addParameter(const layout::Type *Type) {
  Built.Parameters.push_back(Type);
  return newRegister();
}

Index Builder::addVariable(Variable V) {
  Built.Variables.push_back(std::move(V));
  return Built.Variables.size() - 1;
}

Index Builder::addLiteral(Literal L) {
  Built.Literals.push_back(L);
  return Built.Literals.size() - 1;
}

Register Builder::compute(Instruction I) {
  I.Result = newRegister();
  perform(I);
  return I.Result;
}

void Builder::perform(const Instruction &I) {
  Built.Blocks.back().Instructions.push_back(I);
}

Register Builder::call(Call C, const layout::Type *Result) {
  const Index Entry = Built.Calls.size();
  Built.Calls.push_back(std::move(C));
  return compute({.Kind = Opcode::Call, .Entry = Entry, .Type = Result});
}

Register Builder::unknown(const layout::Type *Type) {
  return compute({.Kind = Opcode::Unknown, .Type = Type});
}

Register Builder::integer(int64_t Number) {
  return compute({.Kind = Opcode::Integer, .Number = Number});
}

Register Builder::bytes(int64_t Number) {
  return compute({.Kind = Opcode::Integer,
                  .Variant = to_underlying(IntegerKind::Size),
                  .Number = Number});
}

Register Builder::local(Index Variable) {
  return compute({.Kind = Opcode::Local, .Entry = Variable});
}

Register Builder::load(Register Address, const layout::Type *Type) {
  return compute({.Kind = Opcode::Load, .A = Address, .Type = Type});
}

Register Builder::member(Register Record, const layout::Type *Type,
                         int64_t Offset) {
  return compute(
      {.Kind = Opcode::Member, .A = Record, .Number = Offset, .Type = Type});
}

Register Builder::element(Register Array, const layout::Type *Type,
                          Register Position) {
  return compute(
      {.Kind = Opcode::Element, .A = Array, .B = Position, .Type = Type});
}

Register Builder::view(Register Pointer, const layout::Type *Type,
                       ViewKind Kind) {
  return compute({.Kind = Opcode::View,
                  .Variant = to_underlying(Kind),
                  .A = Pointer,
                  .Type = Type});
}

Register Builder::binary(Operator Op, Register A, Register B,
                         const layout::Type *Type) {
  return compute({.Kind = Opcode::Binary,
                  .Variant = to_underlying(Op),
                  .A = A,
                  .B = B,
                  .Type = Type});
}

Register Builder::allocate(Register Bytes, AllocationKind Kind, Span Where) {
  return compute({.Kind = Opcode::Allocate,
                  .Variant = to_underlying(Kind),
                  .A = Bytes,
                  .Entry = addLiteral({Where})});
}

void Builder::move(Register To, Register From) {
  perform({.Kind = Opcode::Move, .Result = To, .A = From});
}

void Builder::store(Register Address, Register Value,
                    const layout::Type *Type) {
  perform({.Kind = Opcode::Store, .A = Address, .B = Value, .Type = Type});
}

void Builder::copy(Register To, Register From, Register Bytes) {
  perform({.Kind = Opcode::Copy, .A = To, .B = From, .C = Bytes});
}

void Builder::zero(Register Address, Register Bytes) {
  perform({.Kind = Opcode::Zero, .A = Address, .B = Bytes});
}

void Builder::forget(Register Address, Register Bytes) {
  perform({.Kind = Opcode::Forget, .A = Address, .B = Bytes});
}

Builder::Label Builder::newLabel() {
  BlockOfLabel.push_back(NoIndex);
  return static_cast<Label>(BlockOfLabel.size() - 1);
}

void Builder::place(Label L) {
  if (!Built.Blocks.back().Instructions.empty())
    jump(L);
  BlockOfLabel[to_underlying(L)] = Built.Blocks.size() - 1;
}

void Builder::end(Exit Ending) {
  Built.Blocks.back().End = Ending;
  Built.Blocks.emplace_back();
}

void Builder::jump(Label To) {
  end({.Kind = Exit::Form::Jump, .Target = to_underlying(To)});
}

void Builder::branch(Register Condition, Label IfTrue, Label IfFalse,
                     Span Where) {
  end({Exit::Form::Branch, Condition, to_underlying(IfTrue),
       to_underlying(IfFalse), Where});
}

void Builder::returnWith(Register Value) {
  end({.Kind = Exit::Form::Return, .Value = Value});
}

void Builder::stop() { end({}); }

void Builder::choose(Register Condition, llvm::function_ref<void()> IfTrue) {
  const Label Then = newLabel(), After = newLabel();
  branch(Condition, Then, After);
  place(Then);
  IfTrue();
  place(After);
}

void Builder::repeat(Register Count, llvm::function_ref<void(Register)> Body) {
  const Label Head = newLabel(), First = newLabel(), After = newLabel();
  const Register Position = newRegister();
  move(Position, integer(0));
  place(Head);
  branch(binary(Operator::Less, Position, Count), First, After);
  place(First);
  Body(Position);
  move(Position, binary(Operator::Add, Position, integer(1)));
  jump(Head);
  place(After);
}

void Builder::finish() {
  returnWith(NoRegister);
  // The last block is empty and stops, which suits a label never placed.
  auto Resolve = [&](BlockId &Target) {
    Target = std::min<BlockId>(BlockOfLabel[Target], Built.Blocks.size() - 1);
  };
  for (Block &B : Built.Blocks) {
    if (B.End.Kind == Exit::Form::Jump || B.End.Kind == Exit::Form::Branch)
      Resolve(B.End.Target);
    if (B.End.Kind == Exit::Form::Branch)
      Resolve(B.End.Otherwise);
  }
  simplify(Built);
}

void Builder::release(Register Block, Span Where) {
  perform({.Kind = Opcode::Release, .A = Block, .Entry = addLiteral({Where})});
}

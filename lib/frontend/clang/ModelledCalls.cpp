// Lowers a call as the effect that its model names; see models/Models.h.

#include "frontend/clang/FunctionLowering.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::AllocationKind;
using ir::Register;
using models::Effect;

static bool isZero(const CallExpr &E, int Position, const ASTContext &Context) {
  Expr::EvalResult Byte;
  return Position != mpi::Absent &&
         E.getArg(Position)->EvaluateAsInt(Byte, Context) &&
         Byte.Val.getInt() == 0;
}

std::optional<Register>
FunctionLowering::modelledCall(const CallExpr &E, const models::Model &Known) {
  auto IsMissing = [&](int Position) {
    return Position >= int(E.getNumArgs());
  };
  if (Known.Kind >= Effect::SameResult || isAggregate(E.getType()) ||
      IsMissing(Known.Into) || llvm::any_of(Known.Positions, IsMissing))
    return std::nullopt;
  SmallVector<Register, 4> Written, Operands;
  for (const Expr *Argument : E.arguments())
    Written.push_back(value(Argument));
  for (const int Position : Known.Positions)
    Operands.push_back(Position == mpi::Absent ? B.unknown()
                                               : Written[Position]);
  auto Allocate = [&](Register Bytes, AllocationKind Kind) {
    return B.allocate(Bytes, Kind, Unit.Places.place(E.getBeginLoc()));
  };
  auto Release = [&] {
    B.release(Operands[0], Unit.Places.place(E.getBeginLoc()));
  };

  switch (Known.Kind) {
  case Effect::Allocate:
  case Effect::AllocateZeroed: {
    Register Bytes = Operands[0];
    for (const Register Factor : llvm::drop_begin(Operands))
      Bytes = B.binary(ir::Operator::Multiply, Bytes, Factor);
    const Register Block = Allocate(Bytes, Known.Kind == Effect::Allocate
                                               ? AllocationKind::Unset
                                               : AllocationKind::Zeroed);
    if (Known.Into == mpi::Absent)
      return Block;
    B.store(Written[Known.Into], Block, pointerLayout());
    return B.integer(0);
  }
  case Effect::Reallocate: {
    const Register Moved = Allocate(Operands[1], AllocationKind::Unknown);
    B.copy(Moved, Operands[0], Operands[1]);
    Release();
    return Moved;
  }
  case Effect::Free:
    Release();
    return B.integer(0);
  case Effect::Succeed:
    if (Known.Into != mpi::Absent)
      B.forget(Written[Known.Into], sizeOf(Context.IntTy));
    return B.integer(0);
  case Effect::NeverReturn:
    B.stop();
    return B.unknown();
  case Effect::Copy:
    B.copy(Operands[0], Operands[1], Operands[2]);
    break;
  case Effect::Set:
    if (isZero(E, Known.Positions[1], Context))
      B.zero(Operands[0], Operands[2]);
    else
      B.forget(Operands[0], Operands[2]);
    break;
  case Effect::Zero:
    B.zero(Operands[0], Operands[1]);
    break;
  default:
    return Operands[0];
  }
  return E.getType()->isPointerType() ? Operands[0] : B.unknown();
}

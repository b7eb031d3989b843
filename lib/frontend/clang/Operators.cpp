#include "frontend/clang/FunctionLowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::Operator;
using ir::Register;
using llvm::SaveAndRestore;

Register FunctionLowering::assigned(const Expr &E, const Expr &Target,
                                    Register Place, Register Value) {
  if (!Target.refersToBitField())
    store(Place, Value, Target.getType());
  return E.isGLValue() ? Place : Value;
}

Register FunctionLowering::unary(const UnaryOperator &E) {
  const Expr *Operand = E.getSubExpr();
  const QualType Type = Operand->getType();
  const Register Value = value(Operand);
  if (E.isIncrementDecrementOp()) {
    const Register Old =
        Operand->refersToBitField() ? B.unknown() : load(Value, Type);
    const Register New = arithmetic(E.isIncrementOp() ? BO_Add : BO_Sub, Old,
                                    Type, B.integer(1), Context.IntTy);
    const Register Result = assigned(E, *Operand, Value, New);
    return E.isPostfix() ? Old : Result;
  }
  switch (E.getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return Value;
  case UO_Minus:
    return arithmetic(BO_Sub, B.integer(0), Type, Value, Type);
  case UO_Not:
    return arithmetic(BO_Sub, B.integer(-1), Type, Value, Type);
  case UO_LNot:
    return arithmetic(BO_EQ, Value, Type, B.integer(0), Context.IntTy);
  default:
    return B.unknown();
  }
}

static std::optional<Operator> operatorFor(BinaryOperatorKind Kind) {
  static constexpr std::pair<BinaryOperatorKind, Operator> Table[] = {
      {BO_Add, Operator::Add},        {BO_Sub, Operator::Subtract},
      {BO_Mul, Operator::Multiply},   {BO_Div, Operator::Divide},
      {BO_Rem, Operator::Remainder},  {BO_Shl, Operator::ShiftLeft},
      {BO_Shr, Operator::ShiftRight}, {BO_And, Operator::And},
      {BO_Or, Operator::Or},          {BO_Xor, Operator::Xor},
      {BO_EQ, Operator::Equal},       {BO_NE, Operator::NotEqual},
      {BO_LT, Operator::Less},        {BO_LE, Operator::LessOrEqual}};
  for (const auto &[From, To] : Table)
    if (From == Kind)
      return To;
  return std::nullopt;
}

Register FunctionLowering::arithmetic(BinaryOperatorKind Kind, Register Left,
                                      QualType LeftType, Register Right,
                                      QualType RightType) {
  if (Kind == BO_GT || Kind == BO_GE)
    return arithmetic(BinaryOperator::reverseComparisonOp(Kind), Right,
                      RightType, Left, LeftType);
  const std::optional<Operator> Op = operatorFor(Kind);
  if (!Op || !isTracked(LeftType) || !isTracked(RightType))
    return B.unknown();
  if (Kind == BO_Add && RightType->isPointerType())
    return element(Right, RightType->getPointeeType(), Left);
  if (!BinaryOperator::isAdditiveOp(Kind) || !LeftType->isPointerType())
    return B.binary(*Op, Left, Right, layoutOf(LeftType));

  const QualType Pointee = LeftType->getPointeeType();
  if (!RightType->isPointerType())
    return element(Left, Pointee,
                   Kind == BO_Add
                       ? Right
                       : B.binary(Operator::Subtract, B.integer(0), Right));
  const Register Bytes = B.binary(Operator::Subtract, Left, Right);
  return Pointee->isVoidType() || layoutOf(Pointee)->Size == 1
             ? Bytes
             : B.binary(Operator::Divide, Bytes, sizeOf(Pointee));
}

Register FunctionLowering::assign(const BinaryOperator &E) {
  const Expr &Target = *E.getLHS();
  const QualType Type = Target.getType();
  Register Value = value(E.getRHS());
  const Register Place = value(&Target);
  if (isAggregate(Type)) {
    copyObject(Place, Value, Type);
    return Place;
  }
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&E)) {
    const QualType Common = Compound->getComputationLHSType();
    const Register Old =
        Target.refersToBitField() ? B.unknown() : load(Place, Type);
    Value = convert(
        arithmetic(BinaryOperator::getOpForCompoundAssignment(E.getOpcode()),
                   Old, Common, Value, E.getRHS()->getType()),
        Compound->getComputationResultType(), Type);
  }
  return assigned(E, Target, Place, Value);
}

Register FunctionLowering::logical(const Expr &E) {
  const Register Result = B.newRegister();
  const Label IfTrue = B.newLabel(), IfFalse = B.newLabel(),
              After = B.newLabel();
  condition(&E, IfTrue, IfFalse);
  B.place(IfTrue);
  B.move(Result, B.integer(1));
  B.jump(After);
  B.place(IfFalse);
  B.move(Result, B.integer(0));
  B.place(After);
  return Result;
}

Register FunctionLowering::binary(const BinaryOperator &E) {
  if (E.isAssignmentOp())
    return assign(E);
  if (E.isLogicalOp())
    return logical(E);
  if (E.isPtrMemOp())
    return E.isGLValue() ? throughMemberPointer(E) : unmodelled(E);
  if (Unit.Mpi.isAddressDifference(E)) {
    auto Argument = [](const Expr *Cast) {
      return clang::cast<CastExpr>(Cast->IgnoreParens())->getSubExpr();
    };
    if (isa<CastExpr>(E.getLHS()->IgnoreParens()) &&
        isa<CastExpr>(E.getRHS()->IgnoreParens()))
      return mpiCall(E, *mpi::findRoutine("MPI_Aint_diff"),
                     {Argument(E.getLHS()), Argument(E.getRHS())}, {0, 1});
  }
  const Register Left = value(E.getLHS()), Right = value(E.getRHS());
  return E.isCommaOp() ? Right
                       : arithmetic(E.getOpcode(), Left, E.getLHS()->getType(),
                                    Right, E.getRHS()->getType());
}

void FunctionLowering::conditional(const AbstractConditionalOperator &E,
                                   llvm::function_ref<void(const Expr *)> Arm) {
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(&E)) {
    const Register Common = value(Short->getCommon());
    Evaluated[Short->getOpaqueValue()] = Common;
  }
  const Label IfTrue = B.newLabel(), IfFalse = B.newLabel(),
              After = B.newLabel();
  condition(E.getCond(), IfTrue, IfFalse);
  const SaveAndRestore Guarded(InConditional, true);
  B.place(IfTrue);
  Arm(E.getTrueExpr());
  B.jump(After);
  B.place(IfFalse);
  Arm(E.getFalseExpr());
  B.place(After);
}

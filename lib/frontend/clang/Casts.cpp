#include "frontend/clang/FunctionLowering.h"
#include "frontend/clang/LlvmVersion.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::Opcode;
using ir::Operator;
using ir::Register;

Register FunctionLowering::convert(Register Value, QualType From, QualType To,
                                   const CastExpr *Written) {
  if (!isTracked(From) || !isTracked(To))
    return B.unknown();
  if (To->isBooleanType() && !From->isBooleanType())
    return B.binary(Operator::NotEqual, Value, B.integer(0));
  const layout::Type *Source = layoutOf(From), *Target = layoutOf(To);
  if (!Target->isInteger() || Source->Kind == layout::Kind::Datatype ||
      (Source->isInteger() &&
       (Target->Size >= 8 ||
        (Source->Kind == Target->Kind && Source->Size <= Target->Size))))
    return Value;
  ir::Index TypeName = ir::NoIndex;
  if (const auto *Explicit = dyn_cast_or_null<ExplicitCastExpr>(Written);
      Explicit && IsRelevant)
    TypeName = B.addLiteral({Unit.Places.range(
        Explicit->getTypeInfoAsWritten()->getTypeLoc().getSourceRange())});
  return B.compute({.Kind = Opcode::Convert,
                    .A = Value,
                    .Entry = TypeName,
                    .Number = Source->Size,
                    .Type = Target});
}

Register FunctionLowering::castAlongBases(const CastExpr &E) {
  const bool Upwards = E.getCastKind() != CK_BaseToDerived;
  auto ClassOf = [](QualType Type) {
    return (Type->isPointerType() ? Type->getPointeeType() : Type)
        ->getAsCXXRecordDecl();
  };
  const CXXRecordDecl *Derived =
      ClassOf(Upwards ? E.getSubExpr()->getType() : E.getType());
  const QualType Whole = compat::typeOf(*Derived);
  const Register Pointer = value(E.getSubExpr());
  int64_t Offset = 0;
  for (const CXXBaseSpecifier *Step : E.path()) {
    if (Step->isVirtual() || !Layouts::isLaidOut(Whole)) {
      B.forget(Pointer);
      return B.unknown(pointerLayout());
    }
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    Offset += Context.getASTRecordLayout(Derived)
                  .getBaseClassOffset(Base)
                  .getQuantity();
    Derived = Base;
  }
  if (Upwards)
    return B.member(Pointer, layoutOf(Whole), Offset);
  return B.view(element(Pointer, Context.CharTy, B.integer(-Offset)),
                layoutOf(Whole), ir::ViewKind::Cast);
}

Register FunctionLowering::cast(const CastExpr &E) {
  const Expr *Operand = E.getSubExpr();
  // An explicit cast may leave the work to an implicit one inside it.
  const CastExpr *Written = &E;
  const CastExpr *Working = &E;
  if (const auto *Inner = dyn_cast<ImplicitCastExpr>(Operand);
      Inner && Inner->isPartOfExplicitCast() && E.getCastKind() == CK_NoOp &&
      Inner->getCastKind() == CK_IntegralCast) {
    Working = Inner;
    Operand = Inner->getSubExpr();
  }
  const QualType From = Operand->getType(), To = E.getType();
  auto Viewed = [&](Register Pointer, QualType Pointee, ir::ViewKind Kind) {
    return Pointee.isNull() || Pointee->isVoidType() ||
                   Pointee->isFunctionType()
               ? Pointer
               : B.view(Pointer, layoutOf(Pointee), Kind);
  };

  switch (Working->getCastKind()) {
  case CK_LValueToRValue:
    return read(*Operand);
  case CK_NoOp:
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_UserDefinedConversion:
  case CK_ConstructorConversion:
  case CK_ToVoid:
  case CK_IntegralToPointer:
  case CK_AddressSpaceConversion:
    return value(Operand);
  case CK_NullToPointer:
    value(Operand);
    return integer(E, 0);
  case CK_BitCast:
    if (!From->isPointerType() || !To->isPointerType())
      break;
    if (isDamaged(*Operand))
      return value(Operand);
    return Viewed(
        Viewed(value(Operand), From->getPointeeType(), ir::ViewKind::Hint),
        To->getPointeeType(), ir::ViewKind::Cast);
  case CK_LValueBitCast:
    return Viewed(value(Operand), To, ir::ViewKind::Cast);
  case CK_PointerToIntegral:
    return convert(
        Viewed(value(Operand), From->getPointeeType(), ir::ViewKind::Hint),
        From, To, Written);
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return convert(value(Operand), From, To, Written);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return castAlongBases(E);
  case CK_Dynamic:
    B.forget(value(Operand));
    return B.unknown(pointerLayout());
  case CK_FloatingToIntegral:
    if (const std::optional<Register> Folded = fold(E))
      return *Folded;
    break;
  default:
    break;
  }
  value(Operand);
  return B.unknown();
}

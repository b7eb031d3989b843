#include "frontend/clang/FunctionLowering.h"
#include "frontend/clang/LlvmVersion.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::IntegerKind;
using ir::NoRegister;
using ir::Opcode;
using ir::Register;
using llvm::SaveAndRestore;
using llvm::to_underlying;

static int64_t bitsOf(const llvm::APSInt &Number) {
  return Number.extOrTrunc(64).getZExtValue();
}

Register FunctionLowering::integer(const Expr &E, int64_t Number,
                                   IntegerKind Kind,
                                   const layout::Type *Record) {
  return B.compute(
      {.Kind = Opcode::Integer,
       .Variant = to_underlying(Kind),
       .Entry = IsRelevant
                    ? B.addLiteral({Unit.Places.range(E.getSourceRange())})
                    : ir::NoIndex,
       .Number = Number,
       .Type = Record});
}

std::optional<Register> FunctionLowering::mpiConstant(const Expr &E) {
  MpiConstant Found = Unit.Mpi.constant(E);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E);
      Name && Name->getDecl()->isImplicit() && Name->getDecl()->getIdentifier())
    Found.Datatype = mpi::findPredefined(Name->getDecl()->getName());
  if (!Found)
    return std::nullopt;
  if (Found.Special)
    return B.compute(
        {.Kind = Opcode::Special, .Variant = to_underlying(*Found.Special)});
  return B.compute({.Kind = Opcode::Handle,
                    .Entry = B.addLiteral(
                        {Unit.Places.range(E.getSourceRange()), Found.Datatype,
                         Found.Operation,
                         Found.Datatype ? Unit.Places.aliasOf(E) : nullptr})});
}

/// The compiler need not run a constexpr call that is no constant expression,
/// so programs may hold many that take long.
static bool evaluatesQuickly(const Expr &E, Expr::EvalResult &Result,
                             const ASTContext &Context) {
  constexpr unsigned Steps = 2000;
  auto &Options = const_cast<LangOptions &>(Context.getLangOpts());
  const unsigned Usual = Options.ConstexprStepLimit;
  Options.ConstexprStepLimit = Steps;
  const bool IsKnown = E.EvaluateAsInt(Result, Context);
  Options.ConstexprStepLimit = Usual;
  return IsKnown;
}

std::optional<Register> FunctionLowering::fold(const Expr &E) {
  Expr::EvalResult Result;
  if (E.isInstantiationDependent() || E.isGLValue() ||
      !E.getType()->isIntegralOrEnumerationType() ||
      Unit.Mpi.isDatatype(E.getType()) || !evaluatesQuickly(E, Result, Context))
    return std::nullopt;
  return integer(E, bitsOf(Result.Val.getInt()));
}

Register FunctionLowering::unmodelled(const Expr &E) {
  if (const std::optional<Register> Folded = fold(E))
    return *Folded;
  for (const Stmt *Child : E.children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child)) {
      const Register Value = value(Operand);
      if (Operand->isGLValue() || Operand->getType()->isPointerType())
        B.forget(Value);
    }
  return B.unknown();
}

Register FunctionLowering::name(const DeclRefExpr &E) {
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(E.getDecl())) {
    bool CountsBytes = false;
    forEachNode(Enumerator->getInitExpr(), [&](const Stmt &Node) {
      CountsBytes |= isa<UnaryExprOrTypeTraitExpr, OffsetOfExpr>(Node);
    });
    return integer(E, bitsOf(Enumerator->getInitVal()),
                   CountsBytes ? IntegerKind::SizeOf : IntegerKind::Plain);
  }
  // A pointer to a member is the member's offset.
  if (const auto *Field = dyn_cast<FieldDecl>(E.getDecl()))
    if (const QualType Record = compat::typeOf(*Field->getParent());
        Layouts::isLaidOut(Record))
      return integer(E, Context.getFieldOffset(Field) / 8,
                     IntegerKind::OffsetOf, layoutOf(Record));
  return addressOf(*E.getDecl());
}

Register FunctionLowering::throughMemberPointer(const BinaryOperator &E) {
  const QualType Left = E.getLHS()->getType();
  const Register Record =
      B.view(value(E.getLHS()),
             layoutOf(Left->isPointerType() ? Left->getPointeeType() : Left),
             ir::ViewKind::Hint);
  return B.view(element(Record, Context.CharTy, value(E.getRHS())),
                layoutOf(E.getType()), ir::ViewKind::Cast);
}

Register FunctionLowering::read(const Expr &Place) {
  const Expr *Inner = Place.IgnoreParens();
  const auto *Name = dyn_cast<DeclRefExpr>(Inner);
  if (Name)
    if (const std::optional<Register> Marker = mpiConstant(*Name))
      return *Marker;

  // A constant need not be captured, defined or even declared in sight.
  const auto *Member = dyn_cast<MemberExpr>(Inner);
  const auto *V = dyn_cast_or_null<VarDecl>(Name     ? Name->getDecl()
                                            : Member ? Member->getMemberDecl()
                                                     : nullptr);
  if (V && !Bindings.contains(V) && !Captures.contains(V) &&
      !isa<ParmVarDecl>(V) && V->getType().isConstQualified() &&
      V->getType()->isScalarType() && V->getAnyInitializer() &&
      !V->isInvalidDecl() && Unit.isStaticallyInitialized(*V)) {
    bool IsPlain = true;
    forEachNode(V->getAnyInitializer(), [&](const Stmt &Node) {
      const auto *E = dyn_cast<Expr>(&Node);
      IsPlain &= !isa<UnaryExprOrTypeTraitExpr, OffsetOfExpr>(Node) &&
                 !(isa<DeclRefExpr>(Node) &&
                   isa<VarDecl>(clang::cast<DeclRefExpr>(Node).getDecl())) &&
                 !(E && Unit.Mpi.constant(*E));
    });
    if (Expr::EvalResult Result;
        (IsPlain || isStandard(*V)) && Inner->EvaluateAsInt(Result, Context))
      return integer(*Inner, bitsOf(Result.Val.getInt()));
    return value(V->getAnyInitializer());
  }

  // In C++, `c ? a : b` of two variables is a variable.
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Inner);
      Choice && !isAggregate(Place.getType())) {
    const Register Result = B.newRegister();
    conditional(*Choice, [&](const Expr *Arm) {
      B.move(Result, Arm->isGLValue() ? read(*Arm) : value(Arm));
    });
    return Result;
  }
  const Register Address = value(&Place);
  if (isAggregate(Place.getType()))
    return Address;
  return Place.refersToBitField() ? B.unknown()
                                  : load(Address, Place.getType());
}

Register FunctionLowering::memberAccess(const MemberExpr &E) {
  const Register Record = value(E.getBase());
  const ValueDecl *Member = E.getMemberDecl();
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Member))
    return integer(E, bitsOf(Enumerator->getInitVal()));
  const auto *Field = dyn_cast<FieldDecl>(Member);
  if (!Field)
    return addressOf(*Member);
  const Register Place = member(Record, *Field);
  if (Field->getType()->isReferenceType())
    return B.load(Place, pointerLayout());
  // In C, a member of a function's result is a value.
  return E.isGLValue() || isAggregate(E.getType()) ? Place
         : Field->isBitField()                     ? B.unknown()
                                                   : load(Place, E.getType());
}

Register FunctionLowering::statementExpression(const StmtExpr &E) {
  Register Result = B.unknown();
  inScope([&] {
    for (const Stmt *S : E.getSubStmt()->body())
      if (S == E.getSubStmt()->body_back() && isa<Expr>(S) &&
          !isAggregate(E.getType()))
        Result = value(clang::cast<Expr>(S));
      else
        statement(S);
  });
  return Result;
}

Register FunctionLowering::valueOfKind(const Expr &E) {
  using clang::cast;
  switch (E.getStmtClass()) {
  case Stmt::IntegerLiteralClass:
    return integer(E, cast<IntegerLiteral>(E).getValue().getLimitedValue());
  case Stmt::FloatingLiteralClass:
  case Stmt::PredefinedExprClass:
    return B.unknown();
  case Stmt::StringLiteralClass:
    return B.compute({.Kind = Opcode::Text,
                      .Number = int64_t(llvm::xxh3_64bits(
                          cast<StringLiteral>(E).getBytes()))});
  case Stmt::GNUNullExprClass:
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::ImplicitValueInitExprClass:
    return B.integer(0);
  case Stmt::ParenExprClass:
  case Stmt::GenericSelectionExprClass:
  case Stmt::ChooseExprClass: {
    const auto *Paren = dyn_cast<ParenExpr>(&E);
    return value(Paren ? Paren->getSubExpr() : E.IgnoreParens());
  }
  case Stmt::ConstantExprClass:
    return value(cast<ConstantExpr>(E).getSubExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return value(cast<SubstNonTypeTemplateParmExpr>(E).getReplacement());
  case Stmt::CXXDefaultArgExprClass:
    return value(cast<CXXDefaultArgExpr>(E).getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return value(cast<CXXDefaultInitExpr>(E).getExpr());
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return value(cast<CXXRewrittenBinaryOperator>(E).getSemanticForm());
  case Stmt::OpaqueValueExprClass:
    if (auto Known = Evaluated.find(&E); Known != Evaluated.end())
      return Known->second;
    return B.unknown();
  case Stmt::ExprWithCleanupsClass: {
    // The temporaries of an initializer or a statement end with that.
    Register Result = NoRegister;
    auto Lower = [&] {
      Result = value(cast<ExprWithCleanups>(E).getSubExpr());
    };
    E.isGLValue() ? Lower() : inFullExpression(Lower);
    return Result;
  }
  case Stmt::DeclRefExprClass:
    return name(cast<DeclRefExpr>(E));
  case Stmt::CXXThisExprClass:
    return thisPointer();
  case Stmt::MemberExprClass:
    return memberAccess(cast<MemberExpr>(E));
  case Stmt::ArraySubscriptExprClass: {
    const auto &Subscript = cast<ArraySubscriptExpr>(E);
    const Register Array = value(Subscript.getBase());
    return element(Array, E.getType(), value(Subscript.getIdx()));
  }
  case Stmt::UnaryOperatorClass:
    return unary(cast<UnaryOperator>(E));
  case Stmt::BinaryOperatorClass:
  case Stmt::CompoundAssignOperatorClass:
    return binary(cast<BinaryOperator>(E));
  case Stmt::ConditionalOperatorClass:
  case Stmt::BinaryConditionalOperatorClass: {
    const Register Result = B.newRegister();
    conditional(cast<AbstractConditionalOperator>(E),
                [&](const Expr *Arm) { B.move(Result, value(Arm)); });
    return Result;
  }
  case Stmt::UnaryExprOrTypeTraitExprClass:
    if (const auto &Size = cast<UnaryExprOrTypeTraitExpr>(E);
        Size.getKind() == UETT_SizeOf)
      return measure(Size);
    return fold(E).value_or(B.unknown());
  case Stmt::OffsetOfExprClass:
    if (Expr::EvalResult Result; E.EvaluateAsInt(Result, Context))
      return integer(
          E, bitsOf(Result.Val.getInt()), IntegerKind::OffsetOf,
          layoutOf(cast<OffsetOfExpr>(E).getTypeSourceInfo()->getType()));
    return B.unknown();
  case Stmt::CXXNoexceptExprClass:
  case Stmt::CXXTypeidExprClass:
  case Stmt::RequiresExprClass:
    return fold(E).value_or(B.unknown());
  case Stmt::InitListExprClass: {
    const auto &List = cast<InitListExpr>(E);
    return List.getNumInits() == 1 ? value(List.getInit(0)) : B.integer(0);
  }
  case Stmt::CompoundLiteralExprClass:
    return temporary(*cast<CompoundLiteralExpr>(E).getInitializer(),
                     /*OutlivesExpression=*/true);
  case Stmt::MaterializeTemporaryExprClass: {
    const auto &Materialized = cast<MaterializeTemporaryExpr>(E);
    return temporary(*Materialized.getSubExpr(),
                     Materialized.getStorageDuration() != SD_FullExpression);
  }
  case Stmt::StmtExprClass:
    return statementExpression(cast<StmtExpr>(E));
  case Stmt::CXXNewExprClass:
    return newExpression(cast<CXXNewExpr>(E));
  case Stmt::CXXDeleteExprClass: {
    const auto &Delete = cast<CXXDeleteExpr>(E);
    deleteObject(value(Delete.getArgument()), Delete.getDestroyedType(),
                 Delete.isArrayForm(), Unit.Places.place(E.getBeginLoc()));
    return B.unknown();
  }
  case Stmt::CXXThrowExprClass:
    B.stop();
    return B.unknown();
  default:
    if (const auto *Cast = dyn_cast<CastExpr>(&E))
      return this->cast(*Cast);
    if (const auto *Call = dyn_cast<CallExpr>(&E))
      return call(*Call);
    return unmodelled(E);
  }
}

Register FunctionLowering::value(const Expr *E) {
  const SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (skipsTooDeep(*E))
    return B.unknown();
  if (isUnresolved(*E))
    return unresolved(*E);
  if (E->isPRValue()) {
    // Reading a variable of a struct type needs no copy until it is stored.
    const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
    if (isAggregate(E->getType()) && !isa<MemberExpr>(E) &&
        !(Cast && Cast->getCastKind() == CK_LValueToRValue))
      return temporary(*E);
    if (const std::optional<Register> Constant = mpiConstant(*E))
      return *Constant;
  }
  return valueOfKind(*E);
}

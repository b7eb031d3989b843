#include "frontend/clang/FunctionLowering.h"
#include "frontend/clang/LlvmVersion.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::NoRegister;
using ir::Opcode;
using ir::Register;

static const Damage NoDamage;

FunctionLowering::FunctionLowering(UnitLowering &Unit, ir::Function &Output,
                                   bool IsRelevant)
    : Unit(Unit), Context(Unit.Context), Output(Output), B(Output),
      IsRelevant(IsRelevant), Lost(&NoDamage) {}

bool FunctionLowering::isTracked(QualType Type) {
  return Type->isIntegralOrEnumerationType() || Type->isPointerType() ||
         Type->isReferenceType() || Type->isNullPtrType() ||
         Type->isMemberDataPointerType();
}

bool FunctionLowering::isAggregate(QualType Type) {
  return Type->isRecordType() || Type->isArrayType();
}

Register FunctionLowering::sizeOf(QualType Type) {
  if (const int64_t Size = layoutOf(Type)->Size; Size != layout::UnknownSize)
    return B.bytes(Size);
  const VariableArrayType *Array = Context.getAsVariableArrayType(Type);
  auto Length = Evaluated.find(Array ? Array->getSizeExpr() : nullptr);
  if (Length == Evaluated.end())
    return B.unknown();
  return B.binary(ir::Operator::Multiply, Length->second,
                  sizeOf(Array->getElementType()));
}

Register FunctionLowering::measure(const UnaryExprOrTypeTraitExpr &SizeOf) {
  const QualType Type = SizeOf.getTypeOfArgument().getNonReferenceType();
  const layout::Type *Measured = layoutOf(Type);
  if (Measured->Size == layout::UnknownSize)
    return sizeOf(Type);
  const mpi::Predefined *Handle =
      SizeOf.isArgumentType()
          ? nullptr
          : Unit.Mpi.constant(*SizeOf.getArgumentExpr()->IgnoreParens())
                .Datatype;
  return B.compute({.Kind = Opcode::Integer,
                    .Variant = llvm::to_underlying(ir::IntegerKind::Size),
                    .Entry = B.addLiteral(
                        {.Written = Unit.Places.range(SizeOf.getSourceRange()),
                         .Datatype = Handle,
                         .Measured = Measured}),
                    .Number = Measured->Size});
}

void FunctionLowering::noteAccess(Register Address, QualType Type) {
  if (IsOperation)
    B.perform({.Kind = Opcode::Access,
               .A = B.view(Address, layoutOf(Type), ir::ViewKind::Hint),
               .B = sizeOf(Type)});
}

Register FunctionLowering::load(Register Address, QualType Type) {
  noteAccess(Address, Type);
  if (!isTracked(Type) || Type.isVolatileQualified())
    return B.unknown(Type->isPointerType() ? pointerLayout() : nullptr);
  return B.load(Address, layoutOf(Type));
}

void FunctionLowering::store(Register Address, Register Value, QualType Type) {
  noteAccess(Address, Type);
  if (isTracked(Type))
    B.store(Address, Value, layoutOf(Type));
}

Register FunctionLowering::element(Register Array, QualType Type,
                                   Register Position) {
  if (Type->isVoidType() || Type->isFunctionType())
    Type = Context.CharTy;
  if (const VariableArrayType *Rows = Context.getAsVariableArrayType(Type))
    if (auto Length = Evaluated.find(Rows->getSizeExpr());
        Length != Evaluated.end())
      return element(
          Array, Rows->getElementType(),
          B.binary(ir::Operator::Multiply, Position, Length->second));
  return B.element(Array, layoutOf(Type), Position);
}

Register FunctionLowering::member(Register Record, const FieldDecl &Field) {
  const std::optional<Layouts::Position> At = Unit.Types.positionOf(Field);
  if (!At)
    return B.unknown(pointerLayout());
  const Register Place = B.member(Record, At->Record, At->Offset);
  // The name says which member of a union is meant.
  return Field.getParent()->isUnion()
             ? B.view(Place, layoutOf(Field.getType()), ir::ViewKind::Cast)
             : Place;
}

Register FunctionLowering::base(Register Derived, const CXXRecordDecl &Class,
                                const CXXRecordDecl &Base) {
  const QualType Type = compat::typeOf(Class);
  if (!Layouts::isLaidOut(Type))
    return B.unknown(pointerLayout());
  return B.member(Derived, layoutOf(Type),
                  Context.getASTRecordLayout(&Class)
                      .getBaseClassOffset(&Base)
                      .getQuantity());
}

ir::Index FunctionLowering::newVariable(QualType Type, const NamedDecl *Named) {
  ir::Variable Result{.Type = layoutOf(Type)};
  if (Named) {
    Result.Name = Named->getNameAsString();
    Result.Declared = Unit.Places.place(Named->getLocation());
  }
  return B.addVariable(std::move(Result));
}

void FunctionLowering::measureArrays(QualType Type) {
  while (Type->isVariablyModifiedType()) {
    if (const VariableArrayType *Array = Context.getAsVariableArrayType(Type);
        Array && Array->getSizeExpr() &&
        !Evaluated.contains(Array->getSizeExpr())) {
      const Register Length = operand(*Array->getSizeExpr());
      Evaluated[Array->getSizeExpr()] = Length;
    }
    const ArrayType *Array = Context.getAsArrayType(Type);
    Type = Array ? Array->getElementType() : Type->getPointeeType();
    if (Type.isNull())
      return;
  }
}

void FunctionLowering::bindParameters(const FunctionDecl &F) {
  Output.ReturnsInMemory = isAggregate(F.getReturnType());
  if (Output.ReturnsInMemory)
    ResultPlace = B.addParameter(pointerLayout());
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  if (Method && Method->isImplicitObjectMemberFunction())
    This = B.addParameter(pointerLayout());
  if (Method && Method->getParent()->isLambda() && !F.isTemplated())
    Method->getParent()->getCaptureFields(Captures, CapturedThis);

  // An aggregate arrives as the address of the caller's copy.
  auto PassedAs = [&](const ParmVarDecl *P) {
    return isAggregate(P->getType()) ? Context.VoidPtrTy : P->getType();
  };
  SmallVector<Register, 8> Values;
  for (const ParmVarDecl *P : F.parameters())
    Values.push_back(B.addParameter(layoutOf(PassedAs(P))));
  for (auto [P, Value] : llvm::zip(F.parameters(), Values)) {
    if (P->isInvalidDecl())
      continue;
    const ir::Index Variable = newVariable(PassedAs(P), P);
    Bindings[P] = {Variable, P->getType()->isReferenceType() ||
                                 isAggregate(P->getType())};
    store(B.local(Variable), Value, PassedAs(P));
    measureArrays(P->getType());
    if (const QualType Referred = P->getType().getNonReferenceType();
        P->getType()->isReferenceType() && !Referred->isDependentType() &&
        classifySequence(Referred).Kind == StandardClass::Array)
      B.perform({.Kind = Opcode::Bound, .A = Value, .B = sizeOf(Referred)});
  }
}

void FunctionLowering::lower(const FunctionDecl &F,
                             const Survey::Summary &Surveyed) {
  Function = &F;
  Lost = &*Surveyed.Lost;
  IsOperation =
      Unit.Mpi.isOperation(F) && Lost->isEmpty() && !Surveyed.HasErrors;
  if (Surveyed.TakesAddresses)
    AddressHolders = findAddressHolders(F.getBody(), Unit.Mpi);
  bindParameters(F);

  // The body of this stand-in for a lambda's call operator is empty.
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  if (Method && Method->isLambdaStaticInvoker()) {
    ir::Call C = callOf(F.isTemplateInstantiation()
                            ? nullptr
                            : Method->getParent()->getLambdaCallOperator());
    if (ResultPlace != NoRegister)
      C.Arguments.push_back({ResultPlace, ir::Access::Write});
    C.Arguments.push_back({B.unknown()});
    for (Register R = ResultPlace != NoRegister; R < Output.Parameters.size();
         ++R)
      C.Arguments.push_back({R, ir::Access::Write});
    return B.returnWith(emit(std::move(C), nullptr, F.getReturnType()));
  }

  // The members of a class with errors may be missing or misplaced.
  const bool KnowsMembers =
      Method && Layouts::isLaidOut(compat::typeOf(*Method->getParent()));
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F)) {
    if (KnowsMembers && !F.isTemplated())
      initializeMembers(*Constructor);
    if (!KnowsMembers || F.isTemplated() || Surveyed.HasErrors)
      B.forget(This);
  }
  if (isa<CXXDestructorDecl>(F) && KnowsMembers)
    Epilogue = B.newLabel();
  // The variables of the outermost block die with the call; retiring them
  // before would make the end of main look as if it overwrote its handles.
  if (const auto *Body = dyn_cast<CompoundStmt>(F.getBody()))
    statements(*Body);
  else
    statement(F.getBody());
  unwind(0);
  if (Epilogue) {
    B.place(*Epilogue);
    destroyMembers(*Method->getParent());
  }
}

Register FunctionLowering::globalAddress(ir::Index Global) {
  return B.compute({.Kind = Opcode::Global, .Entry = Global});
}

void FunctionLowering::initializeGlobal(const VarDecl &V) {
  inScope([&] {
    inFullExpression([&] {
      initialize(globalAddress(Unit.global(V)), V.getType(),
                 V.getAnyInitializer());
    });
    // What a reference is bound to lives on, but not in a variable of ours.
    Cleanups.clear();
  });
  if (V.getType()->isReferenceType() && V.getAnyInitializer() &&
      isa<ExprWithCleanups>(V.getAnyInitializer()))
    B.forget(globalAddress(Unit.global(V)));
}

void FunctionLowering::constructGlobal(const VarDecl &V) {
  if (!Unit.isStaticallyInitialized(V))
    initializeGlobal(V);
  if (V.needsDestruction(Context))
    B.perform({.Kind = Opcode::AtExit, .Entry = Unit.finalizer(V)});
}

void FunctionLowering::destroyGlobal(const VarDecl &V) {
  destroy(globalAddress(Unit.global(V)), V.getType(),
          Unit.Places.place(V.getLocation()));
}

void FunctionLowering::fillSlot(ir::Index Table, int64_t Slot,
                                const CXXMethodDecl &Method) {
  B.store(element(globalAddress(Table), Context.CharTy, B.integer(Slot)),
          B.compute(
              {.Kind = Opcode::FunctionAddress, .Entry = Unit.callee(Method)}),
          pointerLayout());
}

void FunctionLowering::declareStatic(const VarDecl &V) {
  if (Unit.isStaticallyInitialized(V) && !V.needsDestruction(Context))
    return;
  const Register Guard = globalAddress(Unit.guard(V));
  B.choose(
      B.binary(ir::Operator::Equal, load(Guard, Context.IntTy), B.integer(0)),
      [&] {
        std::vector<Cleanup> Outer = std::exchange(Cleanups, {});
        constructGlobal(V);
        Cleanups = std::move(Outer);
        store(Guard, B.integer(1), Context.IntTy);
      });
}

void FunctionLowering::declare(const VarDecl &V) {
  if (V.isInvalidDecl()) {
    if (V.getInit())
      inFullExpression([&] { handOver(*V.getInit()); });
    return;
  }
  // A static of a template has one life for each instantiation.
  if (V.isStaticLocal() && V.isTemplated())
    return B.forget(addressOf(V));
  if (V.isStaticLocal())
    return declareStatic(V);
  if (!V.hasLocalStorage())
    return;
  const QualType Type = V.getType();
  measureArrays(Type);

  // The compiler builds this variable in the caller's memory, and classes that
  // own a handle but can be copied rely on it.
  const bool IsResult = V.isNRVOVariable() && ResultPlace != NoRegister;
  const ir::Index Variable =
      newVariable(IsResult ? Context.VoidPtrTy : Type, &V);
  Bindings[&V] = {Variable, IsResult || Type->isReferenceType()};
  B.perform({.Kind = Opcode::Declare,
             .A = Type->isVariableArrayType() ? sizeOf(Type) : NoRegister,
             .Entry = Variable});
  if (IsResult)
    B.store(B.local(Variable), ResultPlace, pointerLayout());
  inFullExpression([&] {
    initialize(IsResult ? ResultPlace : B.local(Variable), Type, V.getInit());
  });
  if (Type->isDependentType() || Lost->lacksInitializer(V))
    B.forget(B.local(Variable));
  if (V.hasAttr<CleanupAttr>())
    Cleanups.push_back({Variable, Type, /*IsConditional=*/true});
  else if (!IsResult)
    Cleanups.push_back(
        {Variable, !Type->isDependentType() && V.needsDestruction(Context)
                       ? Type
                       : QualType()});

  if (const auto *Parts = dyn_cast<DecompositionDecl>(&V);
      Parts && !Type->isInstantiationDependentType())
    for (const BindingDecl *Part : compat::bindingsOf(*Parts))
      if (const VarDecl *Holder = Part->getHoldingVar())
        declare(*Holder);
}

Register FunctionLowering::thisPointer() {
  if (InitializedObject != NoRegister)
    return InitializedObject;
  if (This == NoRegister)
    return B.unknown(pointerLayout());
  if (!CapturedThis)
    return This;
  const Register Place = member(This, *CapturedThis);
  return CapturedThis->getType()->isPointerType()
             ? B.load(Place, pointerLayout())
             : Place;
}

Register FunctionLowering::addressOf(const ValueDecl &D) {
  auto Through = [&](Register Place, bool IsIndirect) {
    return IsIndirect ? B.load(Place, pointerLayout()) : Place;
  };
  if (auto *Found = Bindings.find(&D); Found != Bindings.end())
    return Through(B.local(Found->second.Variable), Found->second.IsIndirect);
  if (const FieldDecl *Field = Captures.lookup(&D); Field && This != NoRegister)
    return Through(member(This, *Field), Field->getType()->isReferenceType());
  if (const auto *Part = dyn_cast<BindingDecl>(&D); Part && Part->getBinding())
    return value(Part->getBinding());
  if (const auto *F = dyn_cast<FunctionDecl>(&D); F && Unit.Mpi.routine(*F))
    return routineAddress(*Unit.Mpi.routine(*F));
  if (const auto *F = dyn_cast<FunctionDecl>(&D); F && Unit.Code.find(*F))
    return B.compute(
        {.Kind = Opcode::FunctionAddress, .Entry = Unit.callee(*F)});
  const auto *V = dyn_cast<VarDecl>(&D);
  if (V && V->hasGlobalStorage() && !isStandard(*V))
    return Through(globalAddress(Unit.global(*V)),
                   V->getType()->isReferenceType());
  return B.unknown(pointerLayout());
}

void FunctionLowering::runCleanup(const Cleanup &C) {
  if (C.Destroys.isNull())
    return;
  if (C.IsConditional)
    B.forget(B.local(C.Variable));
  else
    destroy(B.local(C.Variable), C.Destroys,
            Output.Variables[C.Variable].Declared);
}

void FunctionLowering::unwind(size_t Remaining) {
  // Each way out repeats the calls, which would make the code grow as a square.
  constexpr int64_t MaxDestructors = 100;
  if (llvm::count_if(llvm::drop_begin(Cleanups, Remaining),
                     [](const Cleanup &C) { return !C.Destroys.isNull(); }) >
      MaxDestructors)
    return B.perform({.Kind = Opcode::ForgetAll});
  for (size_t Next = Cleanups.size(); Next-- > Remaining;)
    runCleanup(Cleanup(Cleanups[Next]));
}

bool FunctionLowering::skipsTooDeep(const Stmt &Code) {
  if (Nesting <= ir::MaxNesting)
    return false;
  bool OnlyReads = true;
  forEachNode(&Code, [&](const Stmt &Node) {
    const auto *E = dyn_cast<Expr>(&Node);
    Output.IsTruncated |= E && Unit.Mpi.isDatatype(E->getType());
    const auto *Binary = dyn_cast<BinaryOperator>(&Node);
    OnlyReads &= E && !E->getType().isNull() &&
                 E->getType()->isArithmeticType() &&
                 (Binary ? !Binary->isAssignmentOp()
                         : isa<DeclRefExpr, ImplicitCastExpr, ParenExpr,
                               IntegerLiteral, FloatingLiteral>(E));
  });
  if (!OnlyReads) {
    Output.IsTruncated |= IsRelevant;
    B.perform({.Kind = Opcode::ForgetAll});
  }
  return true;
}

void FunctionLowering::inScope(llvm::function_ref<void()> Body) {
  const size_t Outer = Cleanups.size();
  Body();
  unwind(Outer);
  for (; Cleanups.size() > Outer; Cleanups.pop_back())
    B.perform({.Kind = Opcode::Retire, .Entry = Cleanups.back().Variable});
}

void FunctionLowering::inFullExpression(llvm::function_ref<void()> Body) {
  const size_t Outer = Temporaries.size();
  Body();
  while (Temporaries.size() > Outer) {
    const Cleanup Last = Temporaries.back();
    Temporaries.pop_back();
    runCleanup(Last);
    B.perform({.Kind = Opcode::Retire, .Entry = Last.Variable});
  }
}

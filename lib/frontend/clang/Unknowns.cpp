// Clang leaves an expression without its conversions if it depends on a
// template argument or holds an error. Little of it is lowered but the calls in
// it and the types that are certain, and all that it may write is forgotten.

#include "frontend/clang/FunctionLowering.h"
#include "clang/AST/ExprConcepts.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::NoRegister;
using ir::Register;

/// In C, a name from a missing header passes for a function that returns int.
/// It may as well be a macro.
static bool callsUndeclared(const Expr &E) {
  const auto *Call = dyn_cast<CallExpr>(&E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->isImplicit() && !Callee->getBuiltinID() &&
         Callee->getLocation().isValid() && !Callee->hasPrototype();
}

/// Clang also marks each use of a sound variable whose initializer has an
/// error.
static bool holdsError(const Expr &E) {
  if (!E.containsErrors())
    return false;
  if (isa<RecoveryExpr, LambdaExpr, StmtExpr>(E) || E.getType().isNull() ||
      E.getType()->containsErrors())
    return true;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return !isa<VarDecl>(Name->getDecl()) || Name->getDecl()->isInvalidDecl();
  auto Marked = llvm::make_filter_range(E.children(), [](const Stmt *Child) {
    return isa_and_nonnull<Expr>(Child) && cast<Expr>(Child)->containsErrors();
  });
  return Marked.empty() || llvm::any_of(Marked, [](const Stmt *Child) {
           return holdsError(*cast<Expr>(Child));
         });
}

bool FunctionLowering::isUnresolved(const Expr &E) const {
  return E.isInstantiationDependent() || holdsError(E) ||
         E.getType().isNull() ||
         (Unit.Parse.isDamaged() &&
          (Lost->misreads(E) ||
           (Unit.Parse.lacksHeader() && callsUndeclared(E))));
}

/// Whether \p Type is, or leads to, one that Recovery has made up.
static bool isAbsent(QualType Type) {
  const auto *Inner = Type->getPointeeOrArrayElementType();
  const RecordDecl *Record = Inner->getAsRecordDecl();
  return Inner->containsErrors() ||
         (Record && (Record->isInvalidDecl() ||
                     (Record->isImplicit() && !Record->getDefinition())));
}

bool FunctionLowering::isDamaged(const Expr &E) const {
  const Expr &Inner = *E.IgnoreParenCasts();
  if (!Unit.Parse.isDamaged() || Inner.getType().isNull())
    return false;
  bool IsMisread = false;
  forEachNode(&Inner, [&](const Stmt &Node) {
    IsMisread |= isa<Expr>(Node) && Lost->misreads(clang::cast<Expr>(Node));
  });
  return IsMisread || holdsError(Inner) || isAbsent(Inner.getType()) ||
         (Unit.Parse.lacksHeader() && callsUndeclared(Inner));
}

Register FunctionLowering::operand(const Expr &E) {
  if (!E.isGLValue())
    return value(&E);
  const QualType Type = E.getType();
  if (Type->isArrayType() || Type->isFunctionType())
    return value(&E);
  if (isTracked(Type) && !isUnresolved(E))
    return read(E);
  const Register Place = value(&E);
  if (isTracked(Type) && !Type->isDependentType() && !isDamaged(E))
    return load(Place, Type);
  // It may be an array, or convert itself to anything.
  if (Type->isDependentType() || Type->isRecordType())
    B.forget(Place);
  return B.unknown();
}

void FunctionLowering::handOver(const Expr &E) {
  // A macro or a reference parameter would get the variable itself.
  const Expr &Operand = *E.IgnoreParenImpCasts();
  // One that holds a handle for the whole program is hardly set in that way.
  const auto *Name = dyn_cast<DeclRefExpr>(&Operand);
  if (Name && !Bindings.contains(Name->getDecl()) &&
      Unit.Mpi.isDatatype(Operand.getType()) && !isUnresolved(Operand))
    return B.forget(read(Operand));
  const Register Value = value(&Operand);
  const QualType Type = Operand.getType();
  // A member's handle is remembered beyond its memory.
  if (!Type.isNull() && Operand.isGLValue() && Unit.Mpi.isDatatype(Type) &&
      !isUnresolved(Operand))
    B.forget(load(Value, Type));
  // A list in parentheses has no type.
  if (!Type.isNull() &&
      !(Type.isConstQualified() && Type->isArithmeticType()) &&
      (Operand.isGLValue() || !Type->isArithmeticType() ||
       Unit.Mpi.isDatatype(Type)))
    B.forget(Value);
}

void FunctionLowering::callUnknownCode() {
  emit({.Kind = ir::Call::Form::Indirect}, nullptr, Context.VoidTy);
}

/// Whether \p E seems to be an absent macro that runs its argument later.
static bool isDeferred(const Expr &E, const TokenLog &Log) {
  const std::optional<size_t> First = Log.positionOf(E.getBeginLoc());
  if (!First || !Log.isCallee(*First))
    return false;
  return llvm::any_of(std::array{"defer", "finally", "scope", "cleanup"},
                      [Name = Log.nameAt(*First)->getName()](StringRef Word) {
                        return Name.contains_insensitive(Word);
                      });
}

Register FunctionLowering::unknownCode(const Expr &E) {
  // In a template, nothing lists what a lambda captures.
  const auto *Lambda = dyn_cast<LambdaExpr>(&E);
  if (Lambda || (Unit.Parse.lacksHeader() && isDeferred(E, Unit.Parse.log()))) {
    forEachNode(Lambda ? Lambda->getCallOperator()->getBody() : &E,
                [&](const Stmt &Node) {
                  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node);
                      Name && Bindings.contains(Name->getDecl()))
                    handOver(*Name);
                });
    if (!Lambda)
      callUnknownCode();
    return B.unknown();
  }
  bool HasOperands = false;
  for (const Stmt *Child : E.children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child)) {
      handOver(*Operand);
      HasOperands = true;
    } else {
      statement(Child);
    }
  if (isa<RecoveryExpr>(E))
    forgetLost(E.getBeginLoc(), E.getEndLoc());
  if (HasOperands && isa<CallExpr, RecoveryExpr, CXXUnresolvedConstructExpr,
                         CXXConstructExpr, CXXNewExpr, CXXDeleteExpr>(E))
    callUnknownCode();
  return B.unknown();
}

/// Whether \p For takes a buffer or a datatype.
static bool takesMessage(const ParmVarDecl &For, const MpiHeader &Mpi) {
  return For.getType()->isVoidPointerType() || Mpi.isDatatype(For.getType());
}

/// For each parameter, which of the arguments that Clang has kept is for it.
/// Empty if the tokens do not tell.
static SmallVector<int, 8> alignArguments(const WrittenCall &Call,
                                          const TokenLog &Log) {
  const size_t Count = Call.Callee->getNumParams();
  if (Call.Arguments.size() == Count)
    return llvm::to_vector<8>(llvm::seq<int>(Count));
  const std::optional<size_t> Name = Log.positionOf(Call.Name->getEndLoc());
  if (!Name || !isa<RecoveryExpr>(Call.Whole))
    return {};
  const SmallVector<size_t, 8> Ends = Log.argumentEnds(*Name);
  if (Ends.size() != Count)
    return {};
  SmallVector<int, 8> Positions(Count, mpi::Absent);
  for (const auto [Kept, Argument] : llvm::enumerate(Call.Arguments)) {
    const std::optional<size_t> Begin = Log.positionOf(Argument->getBeginLoc());
    if (!Begin || *Begin >= Ends.back())
      return {};
    Positions[llvm::upper_bound(Ends, *Begin) - Ends.begin()] = Kept;
  }
  return Positions;
}

std::optional<Register>
FunctionLowering::unresolvedCall(const WrittenCall &Call) {
  const Expr &E = *Call.Whole;
  const FunctionDecl *Callee = Call.Callee;
  const Arguments Operands = Call.Arguments;
  if (isa<CXXMethodDecl>(Callee) || Callee->isTemplated() ||
      Callee->isInvalidDecl() || callsUndeclared(E) ||
      llvm::any_of(Operands, llvm::IsaPred<PackExpansionExpr>))
    return std::nullopt;
  if (const models::Model *Stands = Unit.Code.wrapperFor(*Callee)) {
    mpiCall(E, *Stands->Routine, Operands, Stands->Positions);
    return B.unknown();
  }
  const SmallVector<int, 8> Positions = alignArguments(Call, Unit.Parse.log());
  const mpi::Routine *Row = Unit.Mpi.routine(*Callee);
  auto IsLostMessage = [&](const ParmVarDecl *For) {
    return Positions[For->getFunctionScopeIndex()] == mpi::Absent &&
           takesMessage(*For, Unit.Mpi);
  };
  if (Positions.size() == Callee->getNumParams() &&
      Operands.size() <= Positions.size() &&
      (Row ||
       (Unit.Code.find(*Callee) && !isAggregate(Callee->getReturnType()))) &&
      llvm::none_of(Callee->parameters(), IsLostMessage)) {
    // What is lost runs before the call, and may be what the call writes.
    const bool HasLost = Operands.size() < Positions.size();
    if (HasLost) {
      forgetLost(E.getBeginLoc(), E.getEndLoc());
      callUnknownCode();
    }
    const Register Result = Row ? mpiCall(E, *Row, Operands, Positions)
                                : unresolvedOwnCall(Call, Positions);
    if (HasLost)
      forgetLost(E.getBeginLoc(), E.getEndLoc());
    if (!Callee->isNoReturn())
      return Result;
  }
  if (!Callee->isNoReturn())
    return std::nullopt;
  B.stop();
  return B.unknown();
}

Register FunctionLowering::unresolvedOwnCall(const WrittenCall &Call,
                                             ArrayRef<int> Positions) {
  ir::Call C = callOf(Call.Callee);
  for (const auto [Position, Parameter] :
       llvm::zip(Positions, Call.Callee->parameters())) {
    if (Position == mpi::Absent) {
      C.Arguments.push_back({B.unknown()});
      continue;
    }
    const Expr &Argument = *Call.Arguments[Position];
    C.Arguments.push_back(unresolvedArgument(Argument, *Parameter));
    C.IsDamaged |= isDamaged(Argument) && takesMessage(*Parameter, Unit.Mpi);
  }
  emit(std::move(C), Call.Whole, Context.VoidTy);
  return B.unknown();
}

ir::Argument FunctionLowering::unresolvedArgument(const Expr &Operand,
                                                  const ParmVarDecl &For) {
  const QualType Wanted = For.getType(), Type = Operand.getType();
  ir::Argument Actual = describe(Operand, /*MayBeBuffer=*/!isDamaged(Operand));
  Actual.Allows = accessThrough(Wanted);
  if (Wanted->isReferenceType() || !isTracked(Wanted)) {
    handOver(Operand);
    Actual.Value = B.unknown();
    return Actual;
  }
  Actual.Value = operand(Operand);
  if (const QualType Pointee = Type->getPointeeType();
      !Pointee.isNull() && !Pointee->isVoidType() &&
      !Pointee->isDependentType() && !Unit.Mpi.isDatatype(Type) &&
      !isDamaged(Operand))
    Actual.Value = B.view(Actual.Value, layoutOf(Pointee), ir::ViewKind::Hint);
  return Actual;
}

/// What \p E points to or holds, if that is certain; or else null.
static QualType elementOf(const Expr &E, const ASTContext &Context) {
  const ArrayType *Array = Context.getAsArrayType(E.getType());
  const QualType Element =
      Array ? Array->getElementType() : E.getType()->getPointeeType();
  return Element.isNull() || Element->isDependentType() ||
                 Element->isVoidType() || holdsError(E)
             ? QualType()
             : Element;
}

/// Whether \p E takes the size of something that Clang has lost, and uses no
/// variable. A test of a remainder chooses no type, but is expected to pass.
static bool measuresAbsentType(const Expr &E, const TokenLog &Log) {
  const std::optional<size_t> First = Log.positionOf(E.getBeginLoc()),
                              Last = Log.positionOf(E.getEndLoc());
  if (!First || !Last || *First > *Last || !holdsError(E))
    return false;
  bool Measures = false;
  for (size_t At = *First; At <= *Last; ++At)
    if (Log.kindAt(At) == tok::kw_sizeof &&
        Log.kindAt(At + 1) == tok::l_paren) {
      const SmallVector<size_t, 8> Ends = Log.argumentEnds(At);
      At = Ends.empty() ? At : Ends.back();
      Measures = true;
    } else if (Log.nameAt(At) || Log.kindAt(At) == tok::percent) {
      return false;
    }
  return Measures;
}

Register FunctionLowering::unresolved(const Expr &E) {
  if (Unit.Parse.lacksHeader() && measuresAbsentType(E, Unit.Parse.log()))
    return B.compute({.Kind = ir::Opcode::Unread});
  if (const std::optional<Register> Block = undeclaredAllocator(E))
    return *Block;
  auto Offset = [&](const Expr &Base, const Expr &Position) {
    const QualType Each = elementOf(Base, Context);
    const Register First =
        B.view(operand(Base), layoutOf(Each), ir::ViewKind::Hint);
    return element(First, Each, operand(Position));
  };
  const auto *Unary = dyn_cast<UnaryOperator>(&E);
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E);

  if (Lost->misreads(E) ||
      isa<UnaryExprOrTypeTraitExpr, OffsetOfExpr, CXXNoexceptExpr,
          CXXTypeidExpr, RequiresExpr, OpaqueValueExpr>(E))
    return B.unknown();
  if (isa<ParenExpr, FullExpr>(E))
    return value(clang::cast<Expr>(*E.child_begin()));
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return isa<VarDecl>(Name->getDecl()) ? addressOf(*Name->getDecl())
                                         : B.unknown();
  if (const std::optional<WrittenCall> Call = asCall(E)) {
    if (const std::optional<Register> Result = unresolvedCall(*Call))
      return *Result;
  } else if (Unary && Unary->getOpcode() == UO_AddrOf) {
    return value(Unary->getSubExpr());
  } else if (Subscript && !elementOf(*Subscript->getLHS(), Context).isNull()) {
    return Offset(*Subscript->getLHS(), *Subscript->getRHS());
  } else if (Binary && Binary->getOpcode() == BO_Add &&
             !elementOf(*Binary->getLHS(), Context).isNull()) {
    return Offset(*Binary->getLHS(), *Binary->getRHS());
  } else if (Binary && Binary->isLogicalOp()) {
    return logical(E);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&E)) {
    conditional(*Choice, [&](const Expr *Arm) { handOver(*Arm); });
    return B.unknown();
  } else if (Binary && !Binary->isAssignmentOp() && !Binary->isShiftOp() &&
             Binary->getLHS()->getType()->isArithmeticType()) {
    operand(*Binary->getLHS());
    operand(*Binary->getRHS());
    return B.unknown();
  } else if (Binary && Binary->isAssignmentOp() &&
             isTracked(Binary->getLHS()->getType()) &&
             !isUnresolved(*Binary->getLHS())) {
    const std::optional<Register> Block =
        Binary->getOpcode() == BO_Assign
            ? undeclaredAllocator(*Binary->getRHS())
            : std::nullopt;
    if (!Block)
      handOver(*Binary->getRHS());
    return assigned(E, *Binary->getLHS(), value(Binary->getLHS()),
                    Block ? *Block : B.unknown());
  } else if (const auto *Cast = dyn_cast<CastExpr>(&E)) {
    const Expr &Inner = *Cast->getSubExpr();
    // Only memory of an unknown type has the type that a cast gives it.
    if (E.getType()->isVoidPointerType() && E.isPRValue() && !isDamaged(Inner))
      if (const QualType Each = elementOf(Inner, Context); !Each.isNull())
        return B.view(operand(Inner), layoutOf(Each), ir::ViewKind::Hint);
    if (Cast->getCastKind() == CK_ArrayToPointerDecay ||
        Cast->getCastKind() == CK_NoOp)
      return value(&Inner);
    if (Cast->getCastKind() == CK_LValueToRValue)
      return operand(Inner);
  }
  return unknownCode(E);
}

void FunctionLowering::initializeUnresolved(Register Place, QualType Type,
                                            const Expr &Init) {
  // `{1, sizeof(T)}` keeps its first element, but is not matched to its type.
  const auto *List = dyn_cast<InitListExpr>(&Init);
  const ConstantArrayType *Array = Context.getAsConstantArrayType(Type);
  if (List && Array && isTracked(Array->getElementType()) &&
      List->getNumInits() == Array->getZExtSize() &&
      List->getNumInits() <= ir::LongestList &&
      llvm::none_of(List->inits(),
                    llvm::IsaPred<DesignatedInitExpr, PackExpansionExpr>)) {
    const QualType Each = Array->getElementType();
    for (const auto [Position, Item] : llvm::enumerate(List->inits()))
      store(element(Place, Each, B.integer(Position)), operand(*Item), Each);
    return;
  }
  const bool IsKept = isTracked(Type) && !Type->isDependentType();
  if (const std::optional<Register> Block =
          IsKept ? undeclaredAllocator(Init) : std::nullopt)
    return store(Place, *Block, Type);
  handOver(Init);
  if (IsKept)
    store(Place, B.unknown(), Type);
  else
    B.forget(Place, sizeOf(Type));
}

Register FunctionLowering::unknownResult(const Expr &Returned) {
  handOver(Returned);
  if (ResultPlace == NoRegister)
    return B.unknown();
  B.forget(ResultPlace);
  return NoRegister;
}

void FunctionLowering::forgetName(const IdentifierInfo &Name, bool IsWritten) {
  auto Forget = [&](const ValueDecl &D) {
    if (D.getIdentifier() == &Name && !D.isInvalidDecl() &&
        !(D.getType().isConstQualified() && D.getType()->isArithmeticType()))
      B.forget(addressOf(D));
  };
  for (const ValueDecl *Local :
       llvm::to_vector(llvm::make_first_range(Bindings)))
    Forget(*Local);
  for (const DeclContext *Scope = Function; Scope; Scope = Scope->getParent()) {
    if (Scope->isTransparentContext())
      continue;
    auto Find = [&](auto Declarations) {
      for (const Decl *D : Declarations)
        if (const auto *V = dyn_cast<VarDecl>(D); V && V->hasGlobalStorage()) {
          if (IsWritten || !Unit.Mpi.isDatatype(V->getType()))
            Forget(*V);
        } else if (isa<FieldDecl>(D) && This != NoRegister) {
          B.forget(This);
        }
    };
    if (Scope->isFunctionOrMethod())
      Find(Scope->decls());
    else
      Find(Scope->lookup(&Name));
  }
}

void FunctionLowering::forgetLost(SourceLocation Begin, SourceLocation End) {
  const Damage::Loss Found = Lost->between(Begin, End);
  for (const IdentifierInfo *Name : Found.Names)
    forgetName(*Name, Found.Written.contains(Name));
  if (Found.HasJump)
    B.perform({.Kind = ir::Opcode::ForgetAll});
  else if (Found.HasStatement)
    callUnknownCode();
}

void FunctionLowering::statements(const CompoundStmt &Block) {
  // What a statement has lost within itself counts again after it, as that may
  // be a branch of its own.
  SourceLocation Previous = Block.getLBracLoc();
  for (const Stmt *S : Block.body()) {
    if (!Lost->isEmpty() && S->getBeginLoc().isValid())
      forgetLost(std::exchange(Previous, S->getBeginLoc()), S->getBeginLoc());
    statement(S);
    // An unknown macro may run the block after it later, or not at all.
    if (isa<CompoundStmt>(S) && Unit.Parse.lacksHeader() &&
        Unit.Parse.log().followsMacro(S->getBeginLoc()))
      B.perform({.Kind = ir::Opcode::ForgetAll});
  }
  forgetLost(Previous, Block.getRBracLoc());
}

void FunctionLowering::branch(const Stmt *Code) {
  inScope([&] { statement(Code); });
  const auto *Block = dyn_cast_or_null<CompoundStmt>(Code);
  const auto *Last = dyn_cast_or_null<Expr>(Block ? Block->body_back() : Code);
  // It may be a library's macro that reports an error and returns.
  if (Last && Unit.Parse.lacksHeader() &&
      (isa<RecoveryExpr>(Last) || callsUndeclared(*Last)))
    B.perform({.Kind = ir::Opcode::ForgetAll});
}

void FunctionLowering::unknownLoop(const Stmt &Loop, const Stmt *Body) {
  const Label Head = B.newLabel(), First = B.newLabel(), After = B.newLabel();
  B.place(Head);
  forgetLost(Loop.getBeginLoc(), Body ? Body->getBeginLoc() : Loop.getEndLoc());
  for (const Stmt *Part : Loop.children())
    if (Part != Body && isa_and_nonnull<Expr>(Part))
      inFullExpression([&] { unknownCode(*clang::cast<Expr>(Part)); });
  B.branch(B.unknown(), First, After);
  B.place(First);
  loopBody(Body, After, B.newLabel());
  B.jump(Head);
  B.place(After);
}

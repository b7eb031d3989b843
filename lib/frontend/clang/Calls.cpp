#include "frontend/clang/FunctionLowering.h"
#include "frontend/clang/GenericBuffers.h"
#include "frontend/clang/LlvmVersion.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::Access;
using ir::NoRegister;
using ir::Register;
using Form = ir::Call::Form;

Access FunctionLowering::accessThrough(QualType Parameter) const {
  if (Unit.Mpi.isDatatype(Parameter) || Parameter->isRecordType())
    return Access::Read;
  const QualType Pointee = Parameter->getPointeeType();
  if (Pointee.isNull())
    return Access::None;
  const QualType Element = Context.getBaseElementType(Pointee);
  const bool IsHandle = Unit.Mpi.isDatatype(Element);
  const bool IsNumber = Element->isArithmeticType() && !IsHandle;
  if (Element.isConstQualified())
    return IsNumber ? Access::None : Access::Read;
  return IsNumber || IsHandle ? Access::WriteScalars : Access::Write;
}

/// Whether a function of the library may run the program's code through a value
/// of \p Type: it is something to call, or has constructors of its own.
static bool mayCallBack(QualType Type) {
  Type = Type.getNonReferenceType();
  if (Type->isFunctionType() || Type->isFunctionPointerType() ||
      Type->isMemberFunctionPointerType())
    return true;
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return false;
  if (isStandard(*Class))
    return Class->getIdentifier() && Class->getName() == "function";
  return Class->isLambda() || !Class->isTriviallyCopyable() ||
         !Class
              ->lookup(
                  Class->getASTContext().DeclarationNames.getCXXOperatorName(
                      OO_Call))
              .empty();
}

/// Whether \p Call formats its further arguments, and has no `%n` to write to
/// one.
static bool onlyPrints(const CallExpr &Call, const FunctionDecl &Callee) {
  const unsigned Fixed = Callee.getNumParams();
  if (!Callee.isVariadic() || !Callee.getIdentifier() ||
      !Callee.getName().ends_with("printf") || Fixed == 0 ||
      Call.getNumArgs() <= Fixed)
    return false;
  const auto *Format =
      dyn_cast<StringLiteral>(Call.getArg(Fixed - 1)->IgnoreParenImpCasts());
  static const llvm::Regex Stores("%[0-9$hljzt]*n");
  return Format && Format->isOrdinary() && !Stores.match(Format->getString());
}

ir::Call FunctionLowering::repeatableCall(StringRef Name,
                                          std::vector<ir::Argument> Arguments) {
  constexpr uint32_t NeverZero = 1U << 31;
  return {.Kind = Form::Library,
          .Repeatable = uint32_t(llvm::xxh3_64bits(Name)) | NeverZero,
          .Arguments = std::move(Arguments)};
}

ir::Call FunctionLowering::callOf(const FunctionDecl *Callee) {
  if (!Callee)
    return {.Kind = Form::Indirect};
  if (const models::Model *Known = Unit.Code.modelFor(*Callee);
      Known && Known->Kind == models::Effect::SameResult)
    return repeatableCall(Callee->getNameAsString());
  if (Unit.Code.find(*Callee))
    return {.Kind = Form::Direct, .Callee = Unit.callee(*Callee)};
  if (Unit.Mpi.declares(*Callee)) {
    const bool IsC =
        !isa<CXXMethodDecl>(Callee) &&
        Callee->getReturnType()->isSpecificBuiltinType(BuiltinType::Int) &&
        Callee->getIdentifier() && !Callee->getName().ends_with("2f") &&
        !Callee->getName().ends_with("2c") &&
        !Callee->getName().ends_with("_toint");
    return {.Kind = IsC ? Form::OtherMpi : Form::Library};
  }
  if (!isSystemFunction(*Callee))
    return {.Kind = Form::Indirect};

  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  bool CallsBack = llvm::any_of(Callee->parameters(), [](const ParmVarDecl *P) {
    return mayCallBack(P->getType());
  });
  if (Method)
    CallsBack |= Callee->getOverloadedOperator() == OO_Call;
  if (const TemplateArgumentList *Given =
          Callee->getTemplateSpecializationArgs())
    for (const TemplateArgument &Argument : Given->asArray())
      CallsBack |= Argument.getKind() == TemplateArgument::Type &&
                   mayCallBack(Argument.getAsType());
  if (CallsBack)
    return {.Kind = Form::Indirect};

  const bool Repeats = Callee->hasAttr<PureAttr>() ||
                       Callee->hasAttr<ConstAttr>() ||
                       (Method && Method->isConst()) ||
                       Callee->getOverloadedOperator() == OO_EqualEqual;
  ir::Call C = Repeats ? repeatableCall(Callee->getNameAsString())
                       : ir::Call{.Kind = Form::Library};
  C.ComparesTexts = Callee->getIdentifier() && Callee->getName() == "strcmp";
  return C;
}

/// Whether the result of the library's call \p E may go on to change the
/// containers that the call is given.
static bool returnsAccessor(const CallExpr &E) {
  const CXXRecordDecl *Class = E.getType()->getAsCXXRecordDecl();
  return Class && Class->getIdentifier() && isStandard(*Class) &&
         (Class->getName().ends_with("reverse_iterator") ||
          Class->getName().ends_with("insert_iterator") ||
          Class->getName() == "reference_wrapper");
}

/// Whether the methods of \p Type change neither the object that it is a member
/// of, nor any memory that the analysis follows.
static bool isOpaqueContainer(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->getIdentifier() || !isStandard(*Class))
    return false;
  const StringRef Name = Class->getName();
  return !Class->hasTrivialDestructor() &&
         (Name.ends_with("map") || Name.ends_with("set") ||
          Name.ends_with("queue") || Name == "list" || Name == "deque" ||
          Name == "stack");
}

/// What \p Operand points to under its casts; null if it is no pointer.
static QualType pointeeOf(const Expr &Operand, const ASTContext &Context) {
  const QualType Type = Operand.IgnoreParenCasts()->getType();
  return Type->isArrayType() ? Context.getBaseElementType(Type)
                             : Type->getPointeeType();
}

ir::Argument FunctionLowering::describe(const Expr &Operand, bool MayBeBuffer) {
  ir::Argument Result = Unit.Places.describe(Operand);
  if (const QualType Pointee = pointeeOf(Operand, Context); !Pointee.isNull()) {
    Result.Untyped = Pointee->isVoidType();
    if (MayBeBuffer && (Pointee->isCharType() || Pointee->isStdByteType()))
      Result.Type = layoutOf(Pointee);
  }
  return Result;
}

void FunctionLowering::addArguments(ir::Call &C, Arguments Operands) {
  const bool IsOwn = C.Kind == Form::Direct || C.Kind == Form::Indirect;
  for (const Expr *E : Operands) {
    const QualType Type = E->getType();
    ir::Argument Actual{.Untyped = Type->isVoidPointerType() &&
                                   !Type->getPointeeType().isConstQualified()};
    if (IsOwn)
      Actual = describe(*E, /*MayBeBuffer=*/true);
    Actual.Value = value(E);
    C.IsDamaged |= IsOwn &&
                   (Type->isPointerType() || Unit.Mpi.isDatatype(Type)) &&
                   isDamaged(*E);
    Actual.Allows =
        accessThrough(E->isGLValue() ? Context.getPointerType(Type) : Type);
    C.Arguments.push_back(std::move(Actual));
  }
}

void FunctionLowering::dispatch(ir::Call &C, Register Object,
                                const CXXMethodDecl &Method) {
  C.Kind = Form::Indirect;
  C.Method = Unit.familyOf(Method);
  C.Target = B.load(element(B.load(Object, pointerLayout()), Context.CharTy,
                            B.integer(Unit.slotOf(Method))),
                    pointerLayout());
}

/// The calls of a chain such as `out << a << b` all begin at one place.
static SourceLocation placeOfOwnCall(const Expr &Call) {
  const Expr *Object = nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call))
    Object = Member->getImplicitObjectArgument();
  else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call))
    Object = Operator->getArg(0);
  return Object && isa<CallExpr>(Object->IgnoreImplicit()->IgnoreParens())
             ? Call.getExprLoc()
             : Call.getBeginLoc();
}

Register FunctionLowering::emit(ir::Call C, const Expr *Where,
                                QualType Returns) {
  if (C.Kind == Form::Library || C.Kind == Form::OtherMpi)
    C.Where = {};
  else if (Where)
    C.Where = Unit.Places.place(C.Kind == Form::Mpi ? Where->getBeginLoc()
                                                    : placeOfOwnCall(*Where));
  else if (!C.Where.File)
    C.Where = Output.Where;
  return B.call(std::move(C), isTracked(Returns) ? layoutOf(Returns) : nullptr);
}

std::vector<Register> FunctionLowering::pitchesOf(const Expr &Buffer) {
  const Expr *Base = Buffer.IgnoreParenCasts();
  for (;;) {
    const auto *Unary = dyn_cast<UnaryOperator>(Base);
    const auto *Sum = dyn_cast<BinaryOperator>(Base);
    const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Base);
    const Expr *Inner = Unary                        ? Unary->getSubExpr()
                        : Sum && Sum->isAdditiveOp() ? Sum->getLHS()
                        : Subscript                  ? Subscript->getBase()
                                                     : nullptr;
    // A pointer that is read from an array leads into another one.
    if (!Inner || (Base->isGLValue() && Base->getType()->isPointerType()))
      break;
    Base = Inner->IgnoreParenImpCasts();
  }
  const ArrayType *Whole = Context.getAsArrayType(Base->getType());
  std::vector<Register> Pitches;
  for (QualType Row = Whole ? Whole->getElementType()
                            : Base->getType()->getPointeeType();
       !Row.isNull() && Row->isArrayType() && !Row->isDependentType();
       Row = Context.getAsArrayType(Row)->getElementType())
    Pitches.insert(Pitches.begin(), sizeOf(Row));
  return Pitches;
}

ir::Argument FunctionLowering::mpiArgument(const Expr &Operand,
                                           const mpi::Parameter &Expected) {
  const bool IsDamaged = isDamaged(Operand);
  ir::Argument Result =
      describe(Operand, Expected.Plays == mpi::Role::Buffer && !IsDamaged);

  // A cast does not make an array of int one of MPI_Aint, so look through it.
  const Expr *Lowered = &Operand;
  const bool IsIntegers = Expected.Passed != mpi::Passing::Value &&
                          Expected.Type < mpi::ArgumentType::Datatype;
  while (IsIntegers) {
    const auto *Cast = dyn_cast<CastExpr>(Lowered->IgnoreParens());
    if (!Cast ||
        (Cast->getCastKind() != CK_BitCast && Cast->getCastKind() != CK_NoOp))
      break;
    Lowered = Cast->getSubExpr();
  }
  Result.Value = operand(*Lowered);
  if (Expected.Plays == mpi::Role::Buffer && !IsDamaged) {
    Result.Pitches = pitchesOf(Operand);
    Result.IsText = Unit.Code.texts().holdsText(Operand);
    Result.IsGeneric = Function && isGenericBuffer(Operand, *Function);
  }
  if (Expected.Plays == mpi::Role::Count &&
      Operand.getType()->isIntegerType() &&
      Unit.Code.buffers().countsPackedBytes(Operand))
    Result.Value = B.binary(ir::Operator::Multiply, Result.Value,
                            integer(Operand, 1, ir::IntegerKind::Character));
  const ArrayType *Undecayed = Context.getAsArrayType(Lowered->getType());
  if (const QualType Seen = Undecayed ? Undecayed->getElementType()
                                      : Lowered->getType()->getPointeeType();
      Expected.Passed != mpi::Passing::Value && !Seen.isNull() &&
      !Seen->isVoidType() && !Seen->isDependentType() && !IsDamaged)
    Result.Value = B.view(Result.Value, layoutOf(Seen), ir::ViewKind::Hint);
  return Result;
}

/// The local variable that \p Buffer is, or is the address of; or null.
static const VarDecl *localOf(const Expr &Buffer) {
  const Expr *Inner = Buffer.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Inner))
    Inner = Address->getSubExpr()->IgnoreParens();
  const auto *Name = dyn_cast<DeclRefExpr>(Inner);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->isLocalVarDecl() ? Variable : nullptr;
}

/// See ir::Argument::IsOnlyUse.
static bool isOnlyUse(const Expr &Buffer, const FunctionDecl &In,
                      MpiHeader &Mpi) {
  const VarDecl *Variable = localOf(Buffer);
  if (!Variable)
    return false;
  unsigned Uses = 0, ForRoot = 0;
  forEachNode(In.getBody(), [&](const Stmt &Node) {
    const auto *Other = dyn_cast<DeclRefExpr>(&Node);
    Uses += Other && Other->getDecl() == Variable;
    const auto *Call = dyn_cast<CallExpr>(&Node);
    if (const mpi::Routine *Row = Call && Call->getDirectCallee()
                                      ? Mpi.routine(*Call->getDirectCallee())
                                      : nullptr)
      for (const mpi::Side &Side : Row->Sides)
        ForRoot += Side.RootOnly &&
                   unsigned(Side.Buffer) < Call->getNumArgs() &&
                   localOf(*Call->getArg(Side.Buffer)) == Variable;
  });
  return Uses <= std::max(ForRoot, 1U);
}

Register FunctionLowering::mpiCall(const Expr &E, const mpi::Routine &Routine,
                                   Arguments Operands,
                                   ArrayRef<int> Positions) {
  Unit.noteLowered(E);
  ir::Call C{.Kind = Form::Mpi, .Routine = &Routine};
  for (auto [Expected, Position] : llvm::zip(Routine.Parameters, Positions))
    C.Arguments.push_back(Position == mpi::Absent ||
                                  size_t(Position) >= Operands.size()
                              ? ir::Argument{B.unknown()}
                              : mpiArgument(*Operands[Position], Expected));
  for (auto [Expected, Position] : llvm::zip(Routine.Parameters, Positions))
    C.IsDamaged |= Position != mpi::Absent &&
                   size_t(Position) < Operands.size() &&
                   (Expected.Type == mpi::ArgumentType::Datatype ||
                    Expected.Type == mpi::ArgumentType::Choice) &&
                   isDamaged(*Operands[Position]);
  for (const mpi::Side &Side : Routine.Sides)
    if (Side.RootOnly && Function &&
        size_t(Positions[Side.Buffer]) < Operands.size())
      C.Arguments[Side.Buffer].IsOnlyUse =
          isOnlyUse(*Operands[Positions[Side.Buffer]], *Function, Unit.Mpi);
  // Where code is lost, nothing tells what an edit would do.
  if (Routine.isConstructor() && Function && Lost->isEmpty() &&
      !E.isInstantiationDependent()) {
    const auto &Call = clang::cast<CallExpr>(E);
    const FunctionDecl *Callee = Call.getDirectCallee();
    C.Around = Unit.Around.find(
        Call, Callee && Unit.Mpi.routine(*Callee) ? Callee : nullptr,
        *Function);
  }
  if (Routine.Kind == mpi::Action::Struct)
    C.Around.OffsetofInclude = Unit.Places.include("stddef.h", E.getBeginLoc());
  return emit(std::move(C), &E, E.getType());
}

Register FunctionLowering::routineAddress(const mpi::Routine &Routine) {
  return B.integer(&Routine - mpi::allRoutines().begin() + 1);
}

/// Tests the pointer against each MPI routine whose address the unit takes.
Register FunctionLowering::callThroughPointer(const CallExpr &E) {
  const Arguments Operands(E.getArgs(), E.getNumArgs());
  const Register Target = value(E.getCallee()), Returned = B.newRegister();
  const Label After = B.newLabel();
  for (const FunctionDecl *Pointee : Unit.Code.addressedRoutines()) {
    const mpi::Routine &Row = *Unit.Mpi.routine(*Pointee);
    if (compat::sameUnqualified(Context.getPointerType(Pointee->getType()),
                                E.getCallee()->getType().getUnqualifiedType()))
      B.choose(B.binary(ir::Operator::Equal, Target, routineAddress(Row)), [&] {
        B.move(Returned,
               mpiCall(E, Row, Operands,
                       llvm::to_vector(llvm::seq<int>(Operands.size()))));
        B.jump(After);
      });
  }
  ir::Call C{.Kind = Form::Indirect,
             .Target = Target,
             .PassesMessage = passesMessageToPointer(E, Unit.Mpi)};
  addArguments(C, Operands);
  B.move(Returned, emit(std::move(C), &E, E.getType()));
  B.place(After);
  return Returned;
}

Register FunctionLowering::call(const CallExpr &E, Register Result) {
  const FunctionDecl *Callee = E.getDirectCallee();
  Arguments Operands(E.getArgs(), E.getNumArgs());
  const QualType Returns = E.isGLValue() ? Context.VoidPtrTy : E.getType();
  if (Callee) {
    if (const models::Model *Stands = Unit.Code.wrapperFor(*Callee)) {
      mpiCall(E, *Stands->Routine, Operands, Stands->Positions);
      return B.unknown();
    }
    if (const mpi::Routine *Row = Unit.Mpi.routine(*Callee))
      return mpiCall(E, *Row, Operands,
                     llvm::to_vector(llvm::seq<int>(Row->Parameters.size())));
    const models::Model *Known = Unit.Code.modelFor(*Callee);
    if (const std::optional<Register> Modelled =
            Known ? modelledCall(E, *Known)
            : isStandard(*Callee) && !Unit.Code.find(*Callee)
                ? standardCall(E, *Callee, Result)
                : std::nullopt)
      return *Modelled;
    if (const std::optional<Register> Block = allocatorCall(E, *Callee))
      return *Block;
    if (Callee->isConstexpr() || Callee->getBuiltinID())
      if (!E.HasSideEffects(Context, /*IncludePossibleEffects=*/false))
        if (const std::optional<Register> Folded = fold(E))
          return *Folded;
  }

  if (!Callee && E.isPRValue() && E.getType()->isIntegerType() &&
      !isa<CXXMemberCallExpr>(E))
    return callThroughPointer(E);

  ir::Call C = callOf(Callee);
  if (Result != NoRegister) {
    B.forget(Result, sizeOf(E.getType()));
    if (C.Kind != Form::Library)
      C.Arguments.push_back({Result, Access::Write});
  }
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(&E);
  const Expr *Self = MemberCall ? MemberCall->getImplicitObjectArgument()
                     : Method && isa<CXXOperatorCallExpr>(E) &&
                             !Method->isExplicitObjectMemberFunction()
                         ? compat::consumeFront(Operands)
                         : nullptr;
  if (Self) {
    const Register Object = value(Self);
    if (Method && Method->isTrivial()) {
      if (Operands.size() == 1)
        copyObject(Object, value(Operands[0]),
                   Method->getFunctionObjectParameterType());
      return Object;
    }
    const auto *Named = dyn_cast<MemberExpr>(E.getCallee()->IgnoreParens());
    if (Method && Method->isVirtual() && C.Kind == Form::Direct &&
        !(Named && Named->hasQualifier()) &&
        Method->getDevirtualizedMethod(Self, /*IsAppleKext=*/false) != Method)
      dispatch(C, Object, *Method);
    const bool IsConst =
        Method && Method->isConst() && !Method->getParent()->hasMutableFields();
    const Access Changes =
        C.Kind == Form::Library && isOpaqueContainer(Self->getType())
            ? Access::WriteScalars
            : Access::Write;
    if (!Method || !Method->isStatic())
      C.Arguments.push_back({Object, IsConst ? Access::Read : Changes});
  } else if (!Callee) {
    C.Target = value(E.getCallee());
    C.PassesMessage = passesMessageToPointer(E, Unit.Mpi);
  }
  addArguments(C, Operands);
  if (C.Kind == Form::Library && Callee && onlyPrints(E, *Callee))
    for (ir::Argument &Printed :
         llvm::MutableArrayRef(C.Arguments).drop_front(Callee->getNumParams()))
      Printed.Allows = Access::None;

  if (C.Kind == Form::Library && returnsAccessor(E))
    for (const ir::Argument &Kept : C.Arguments)
      if (Kept.Allows > Access::Read)
        B.perform({.Kind = ir::Opcode::Escape, .A = Kept.Value});
  const Register Returned = emit(std::move(C), &E, Returns);
  if (Callee && Callee->isNoReturn())
    B.stop();
  if (Callee && Callee->hasAttr<ReturnsTwiceAttr>())
    B.perform({.Kind = ir::Opcode::ForgetAll});
  if (Callee && Callee->getMemoryFunctionKind() == Builtin::BIstrlen)
    return B.binary(ir::Operator::Multiply, Returned,
                    integer(E, 1, ir::IntegerKind::Character));
  return Returned;
}

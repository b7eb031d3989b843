// Routes calls of the C++ library to their models, and holds those of smart
// pointers, iterators, pairs and tuples. Containers.cpp says how these classes
// are represented.

#include "frontend/clang/FunctionLowering.h"
#include "frontend/clang/LlvmVersion.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::NoRegister;
using ir::Operator;
using ir::Register;
using enum StandardClass;

/// Whether \p Type is a unique_ptr that deletes in the usual way.
static bool deletesPlainly(QualType Type) {
  const auto *Class =
      cast<ClassTemplateSpecializationDecl>(Type->getAsCXXRecordDecl());
  const TemplateArgumentList &Arguments = Class->getTemplateArgs();
  const CXXRecordDecl *Deleter =
      Arguments.size() == 2 ? Arguments[1].getAsType()->getAsCXXRecordDecl()
                            : nullptr;
  return classify(Type).Kind == UniquePointer && Deleter &&
         isStandard(*Deleter) && Deleter->getName() == "default_delete";
}

static bool ownsArray(QualType Type) {
  return cast<ClassTemplateSpecializationDecl>(Type->getAsCXXRecordDecl())
      ->getTemplateArgs()[0]
      .getAsType()
      ->isArrayType();
}

/// Whether a pointer to \p From keeps its value as a pointer to \p To.
static bool beginsWith(QualType From, QualType To) {
  while (!compat::sameUnqualified(From, To)) {
    const CXXRecordDecl *Class =
        Layouts::isLaidOut(From) ? From->getAsCXXRecordDecl() : nullptr;
    if (!Class || Class->bases().empty() || Class->bases_begin()->isVirtual())
      return false;
    From = Class->bases_begin()->getType();
    if (!Class->getASTContext()
             .getASTRecordLayout(Class)
             .getBaseClassOffset(From->getAsCXXRecordDecl())
             .isZero())
      return false;
  }
  return true;
}

/// Whether two typeid expressions name the same type, if that is static.
static std::optional<bool> sameTypeId(const Expr *Left, const Expr *Right,
                                      ASTContext &Context) {
  auto Named = [&](const Expr *E) {
    const auto *Id = dyn_cast<CXXTypeidExpr>(E->IgnoreParenImpCasts());
    return !Id || Id->isPotentiallyEvaluated() ? QualType()
           : Id->isTypeOperand() ? Id->getTypeOperand(Context)
                                 : Id->getExprOperand()->getType();
  };
  const QualType A = Named(Left), B = Named(Right);
  if (A.isNull() || B.isNull())
    return std::nullopt;
  return compat::sameUnqualified(A, B);
}

void FunctionLowering::destroyStandard(const Container &C, ir::Span Where) {
  if (C.Class.Kind == String)
    return;
  if (C.Class.Kind == Vector && !C.Class.Element.isDestructedType())
    B.release(B.load(C.Place, pointerLayout()), Where);
  else if (C.Class.Kind == UniquePointer && deletesPlainly(C.Type))
    deleteObject(data(C), C.Class.Element, ownsArray(C.Type), Where);
  else
    B.forget(C.Place);
}

bool FunctionLowering::constructStandard(const Container &C,
                                         const CXXConstructExpr &E) {
  Arguments Operands(E.getArgs(), E.getNumArgs());
  while (!Operands.empty() && isa<CXXDefaultArgExpr>(Operands.back()))
    Operands = Operands.drop_back();
  switch (C.Class.Kind) {
  case Vector:
  case String:
  case Span:
    return constructSequence(C, E, Operands);
  case Pair: {
    const auto Fields = llvm::to_vector(C.Type->getAsCXXRecordDecl()->fields());
    if (Operands.size() != 2 || Fields.size() != 2 ||
        llvm::any_of(Fields, [](const FieldDecl *F) {
          return F->getType()->isReferenceType();
        }))
      return false;
    for (auto [Field, Init] : llvm::zip(Fields, Operands))
      forward(member(C.Place, *Field), Field->getType(), *Init);
    return true;
  }
  case UniquePointer:
  case SharedPointer:
  case Iterator:
    break;
  default:
    return false;
  }

  if (Operands.empty()) {
    setData(C, B.integer(0));
    return true;
  }
  const QualType From = Operands[0]->getType();
  if (From->isPointerType() || From->isNullPtrType()) {
    setData(C,
            Operands[0]->isGLValue() ? read(*Operands[0]) : value(Operands[0]));
    return true;
  }
  // A pointer to a base may differ from the one that it is made from.
  const StandardType Source = classify(From);
  if (Operands.size() != 1 || Source.Kind < UniquePointer ||
      Source.Kind > Iterator || !beginsWith(Source.Element, C.Class.Element))
    return false;
  const Container Other{value(Operands[0]), From, Source};
  setData(C, data(Other));
  if (Source.Kind != Iterator && Operands[0]->isXValue())
    setData(Other, B.integer(0));
  return true;
}

std::optional<Register> FunctionLowering::pointerCall(const MemberCall &Call) {
  const StringRef Name = Call.Name;
  if (Call.Given.empty() && (Name == "get" || Name == "*" || Name == "->"))
    return data(open(Call));
  if (Name == "bool")
    return B.binary(Operator::NotEqual, data(open(Call)), B.integer(0));
  if (Name == "[]")
    return sequenceAccess(Call);
  if (Name == "release") {
    const Container C = open(Call);
    const Register Old = data(C);
    setData(C, B.integer(0));
    return Old;
  }

  if (Call.Given.size() > 1)
    return std::nullopt;
  const Expr *New = Call.Given.empty() ? nullptr : Call.Given[0];
  const StandardType Source = New ? classify(New->getType()) : StandardType();
  const bool Moves = Name == "=" && Source.Kind == Call.Class.Kind &&
                     New->isXValue() &&
                     beginsWith(Source.Element, Call.Class.Element);
  const bool Clears = Name == "=" && New && New->getType()->isNullPtrType();
  if (Name != "reset" && !Moves && !Clears)
    return std::nullopt;
  const Container C = open(Call);
  Register Pointer = New && !Clears ? value(New) : B.integer(0);
  if (Moves) {
    const Container Other{Pointer, C.Type, C.Class};
    Pointer = data(Other);
    setData(Other, B.integer(0));
  }
  destroyStandard(C, Unit.Places.place(Call.Whole.getBeginLoc()));
  setData(C, Pointer);
  return C.Place;
}

std::optional<Register> FunctionLowering::iteratorCall(const MemberCall &Call) {
  const StringRef Name = Call.Name;
  if (Name == "*" || Name == "->")
    return data(open(Call));
  if (Name == "[]")
    return sequenceAccess(Call);
  const QualType Pointer = Context.getPointerType(Call.Class.Element);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call.Whole);
  if (!Operator || Operator->getOperator() == OO_Spaceship ||
      Operator->getOperator() == OO_Equal)
    return std::nullopt;

  const Container C = open(Call);
  const Register Old = data(C);
  if (Name == "++" || Name == "--") {
    setData(C, element(Old, C.Class.Element, B.integer(Name == "++" ? 1 : -1)));
    return Call.Given.empty() ? C.Place : yieldPointer(Call, Old);
  }
  const QualType Right = Call.Given[0]->getType();
  const StandardType Other = classify(Right);
  const Register Operand = value(Call.Given[0]);
  const BinaryOperatorKind Kind =
      BinaryOperator::getOverloadedOpcode(Operator->getOperator());
  if (Other.Kind == Iterator)
    return arithmetic(Kind, Old, Pointer, data({Operand, Right, Other}),
                      Pointer);
  const Register Moved = arithmetic(Name.front() == '+' ? BO_Add : BO_Sub, Old,
                                    Pointer, Operand, Right);
  if (!Operator->isAssignmentOp())
    return yieldPointer(Call, Moved);
  setData(C, Moved);
  return C.Place;
}

/// The one constructor of \p Class that takes \p Given without a conversion of
/// class type.
static const CXXConstructorDecl *constructorFor(const CXXRecordDecl &Class,
                                                ArrayRef<const Expr *> Given) {
  const CXXConstructorDecl *Found = nullptr;
  for (const CXXConstructorDecl *Candidate : Class.ctors()) {
    if (Candidate->getNumParams() != Given.size() || Candidate->isDeleted() ||
        !llvm::all_of(llvm::zip(Candidate->parameters(), Given), [](auto Both) {
          const QualType To = std::get<0>(Both)->getType();
          const QualType From = std::get<1>(Both)->getType();
          return To->isReferenceType()
                     ? compat::sameUnqualified(To.getNonReferenceType(), From)
                     : To->isScalarType() && From->isScalarType() &&
                           To->isPointerType() == From->isPointerType();
        }))
      continue;
    if (std::exchange(Found, Candidate))
      return nullptr;
  }
  return Found;
}

std::optional<Register> FunctionLowering::makeCall(const CallExpr &E,
                                                   const Container &Owner) {
  const Arguments Operands(E.getArgs(), E.getNumArgs());
  const QualType Type = Owner.Class.Element;
  const bool IsArray = ownsArray(Owner.Type);
  if (!Layouts::isLaidOut(Type) || (IsArray && Operands.size() != 1))
    return std::nullopt;
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  const bool RunsCode = Class && !Class->isTrivial() && !isStandard(*Class);
  const CXXConstructorDecl *Constructor =
      RunsCode && !IsArray ? constructorFor(*Class, Operands) : nullptr;
  if (RunsCode ? !Constructor : !IsArray && Operands.size() > 1)
    return std::nullopt;

  Register Bytes = sizeOf(Type);
  if (IsArray)
    Bytes = B.binary(Operator::Multiply, value(Operands[0]), Bytes);
  setData(Owner, B.allocate(Bytes, ir::AllocationKind::Unknown,
                            Unit.Places.place(E.getBeginLoc())));
  if (Constructor) {
    ir::Call C = callOf(Constructor);
    C.Arguments.push_back({data(Owner), ir::Access::Write});
    for (auto [P, Argument] : llvm::zip(Constructor->parameters(), Operands)) {
      ir::Argument Passed = describe(*Argument, /*MayBeBuffer=*/true);
      Passed.Value =
          P->getType()->isReferenceType()
              ? value(Argument)
              : convert(read(*Argument), Argument->getType(), P->getType());
      Passed.Allows = accessThrough(P->getType());
      C.Arguments.push_back(std::move(Passed));
    }
    emit(std::move(C), &E, Context.VoidTy);
  } else if (!IsArray && !Operands.empty()) {
    forward(data(Owner), Type, *Operands[0]);
  }
  return Owner.Place;
}

/// The offset of the base of \p Class that holds element \p Position of a
/// tuple.
static std::optional<int64_t> offsetInTuple(const CXXRecordDecl &Class,
                                            const llvm::APSInt &Position) {
  if (const auto *Leaf = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
      Leaf &&
      (Leaf->getName() == "_Head_base" || Leaf->getName() == "__tuple_leaf"))
    return llvm::APSInt::isSameValue(Leaf->getTemplateArgs()[0].getAsIntegral(),
                                     Position)
               ? std::optional<int64_t>(0)
               : std::nullopt;
  const ASTRecordLayout &Layout =
      Class.getASTContext().getASTRecordLayout(&Class);
  for (const CXXBaseSpecifier &Specifier : Class.bases()) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
    if (const std::optional<int64_t> Inner = offsetInTuple(*Base, Position))
      return Layout.getBaseClassOffset(Base).getQuantity() + *Inner;
  }
  return std::nullopt;
}

std::optional<Register> FunctionLowering::getCall(const CallExpr &E,
                                                  const FunctionDecl &Callee) {
  const TemplateArgumentList *Given = Callee.getTemplateSpecializationArgs();
  const QualType Type = E.getArg(0)->getType();
  if (!Given || Given->get(0).getKind() != TemplateArgument::Integral ||
      !Layouts::isLaidOut(Type))
    return std::nullopt;
  const llvm::APSInt Position = Given->get(0).getAsIntegral();
  const StandardType Standard = classify(Type);
  if (Standard.Kind == Array)
    return element(value(E.getArg(0)), Standard.Element,
                   B.integer(Position.getExtValue()));

  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  std::optional<int64_t> Offset;
  if (Standard.Kind == Tuple)
    Offset = offsetInTuple(*Class, Position);
  else if (Standard.Kind == Pair)
    Offset = Context.getFieldOffset(
                 *std::next(Class->field_begin(), Position.getExtValue())) /
             8;
  // An element that is a reference lies elsewhere.
  if (!Offset ||
      !layout::hasSubobject(*layoutOf(Type), *Offset, *layoutOf(E.getType())))
    return std::nullopt;
  return B.member(value(E.getArg(0)), layoutOf(Type), *Offset);
}

std::optional<Register>
FunctionLowering::standardCall(const CallExpr &E, const FunctionDecl &Callee,
                               Register Result) {
  Arguments Operands(E.getArgs(), E.getNumArgs());
  const StringRef Name =
      Callee.getIdentifier() ? Callee.getName()
      : Callee.isOverloadedOperator()
          ? getOperatorSpelling(Callee.getOverloadedOperator())
      : isa<CXXConversionDecl>(Callee) && E.getType()->isBooleanType() ? "bool"
                                                                       : "";
  if (Operands.size() == 2 && (Name == "==" || Name == "!="))
    if (const std::optional<bool> Same =
            sameTypeId(Operands[0], Operands[1], Context))
      return B.integer(*Same == (Name == "=="));
  if (const std::optional<Register> Order = compareTexts(E, Name))
    return Order;
  if (const std::optional<Register> Entry = lookUpInMap(E, Name))
    return Entry;
  if (const std::optional<Register> Entry = entryOfMap(E, Name))
    return Entry;
  const bool IsFree = !isa<CXXMethodDecl>(Callee);
  if (const std::optional<Register> End =
          IsFree ? algorithmCall(E, Name, Result) : std::nullopt)
    return End;
  if (IsFree && Operands.size() == 1) {
    if (llvm::is_contained(
            {"move", "forward", "as_const", "addressof", "launder"}, Name))
      return value(Operands[0]);
    if (Name == "get")
      return getCall(E, Callee);
  }
  if (IsFree && Name.starts_with("make_") && Result != NoRegister) {
    const StandardType Created = classify(E.getType());
    if (Created.Kind == UniquePointer || Created.Kind == SharedPointer)
      return makeCall(E, {Result, E.getType(), Created});
  }
  if (IsFree && (Name == "min" || Name == "max") && Operands.size() == 2 &&
      E.getType()->isIntegerType()) {
    const Register First = read(*Operands[0]), Second = read(*Operands[1]);
    const Register Place = B.local(newVariable(E.getType()));
    store(Place,
          B.binary(Name == "min" ? Operator::Minimum : Operator::Maximum, First,
                   Second),
          E.getType());
    return Place;
  }

  if (IsFree && (Name == "swap" || Name == "exchange") &&
      Operands.size() == 2 && isTracked(Operands[0]->getType()) &&
      isTracked(Operands[1]->getType())) {
    const QualType Type = Operands[0]->getType();
    const Register First = value(Operands[0]), Second = value(Operands[1]);
    const Register Old = load(First, Type);
    store(First,
          convert(load(Second, Operands[1]->getType()), Operands[1]->getType(),
                  Type),
          Type);
    if (Name == "swap")
      store(Second, Old, Type);
    return Old;
  }

  const auto *Member = dyn_cast<CXXMemberCallExpr>(&E);
  if (!Member && Operands.empty())
    return std::nullopt;
  const Expr &Self = Member ? *Member->getImplicitObjectArgument()
                            : *compat::consumeFront(Operands);
  const QualType Type = Member && Self.getType()->isPointerType()
                            ? Self.getType()->getPointeeType()
                            : Self.getType();
  const StandardType Class = classifySequence(Type);
  const MemberCall Call{E, Name, Self, Type, Class, Operands, Result};
  if (Class.Kind == Iterator)
    return iteratorCall(Call);
  if (Class.Kind == UniquePointer || Class.Kind == SharedPointer)
    return pointerCall(Call);
  if (Class.Kind == None || Class.Kind > Span)
    return std::nullopt;
  if (const std::optional<Register> Accessed = sequenceAccess(Call))
    return Accessed;
  if (Class.Kind == Span)
    return subspanCall(Call);
  return IsFree && Name != "swap" ? std::nullopt : sequenceChange(Call);
}

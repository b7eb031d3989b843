// A vector, a string or a span is modelled as a pointer to its elements
// followed by their number, and a smart pointer or an iterator as that pointer
// alone, whatever the library really keeps in those bytes.

#include "frontend/clang/FunctionLowering.h"
#include "frontend/clang/LlvmVersion.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::Operator;
using ir::Register;
using enum StandardClass;

static bool ownsElements(const StandardType &Type) {
  return Type.Is == Vector || Type.Is == String;
}

FunctionLowering::Container FunctionLowering::open(const MemberCall &Call) {
  return {value(&Call.Self), Call.Type, Call.Is};
}

Register FunctionLowering::placeOfLength(const Container &C) {
  return ownsElements(C.Is)
             ? B.member(C.Place, layoutOf(C.Type), pointerLayout()->Size)
             : element(C.Place, Context.VoidPtrTy, B.integer(1));
}

Register FunctionLowering::length(const Container &C) {
  if (C.Is.Length)
    return B.integer(*C.Is.Length);
  return load(placeOfLength(C), Context.getSizeType());
}

Register FunctionLowering::data(const Container &C) {
  if (C.Is.Is == Array)
    return B.view(C.Place, layoutOf(C.Is.Element), ir::ViewKind::Hint);
  const Register First = B.load(C.Place, pointerLayout());
  if (ownsElements(C.Is)) {
    // A string has a terminator after its characters.
    const Register Stored =
        B.binary(Operator::Add, length(C), B.integer(C.Is.Is == String));
    B.perform(
        {.Does = ir::Opcode::Resize,
         .A = First,
         .B = B.binary(Operator::Multiply, Stored, sizeOf(C.Is.Element))});
  }
  return B.view(First, layoutOf(C.Is.Element), ir::ViewKind::Hint);
}

void FunctionLowering::setData(const Container &C, Register Pointer) {
  B.store(C.Place, Pointer, pointerLayout());
}

void FunctionLowering::setLength(const Container &C, Register Length) {
  if (!C.Is.Length)
    store(placeOfLength(C), Length, Context.getSizeType());
}

Register FunctionLowering::newStorage(const Container &C, Register Length,
                                      const Expr &Where) {
  setData(C, B.allocate(B.integer(0), ir::AllocationKind::Storage,
                        Unit.Places.place(Where.getBeginLoc())));
  setLength(C, Length);
  return data(C);
}

void FunctionLowering::forward(Register Place, QualType Type,
                               const Expr &Given) {
  const QualType From = Given.getType();
  if (!isAggregate(Type) && From->isScalarType())
    return store(
        Place,
        convert(Given.isGLValue() ? read(Given) : value(&Given), From, Type),
        Type);
  const Register Source = value(&Given);
  if (compat::sameUnqualified(From, Type) &&
      Type.isTriviallyCopyableType(Context))
    return copyObject(Place, Source, Type);
  B.forget(Place, sizeOf(Type));
  B.forget(Source);
}

void FunctionLowering::fillElements(QualType Type, Register First,
                                    Register Count, const Expr *With) {
  const Register Bytes = B.binary(Operator::Multiply, Count, sizeOf(Type));
  if (isTracked(Type)) {
    B.perform({.Does = ir::Opcode::Fill,
               .A = First,
               .B = With
                        ? convert(With->isGLValue() ? read(*With) : value(With),
                                  With->getType(), Type)
                        : B.integer(0),
               .C = Count,
               .Type = layoutOf(Type)});
  } else if (!With && Type.isTrivialType(Context)) {
    B.zero(First, Bytes);
  } else if (With && classify(Type).Is == Vector &&
             compat::sameUnqualified(With->getType(), Type)) {
    // Only the first row is modelled: it is the one that is mistaken for all.
    B.forget(First, Bytes);
    constructSequence({First, Type, classify(Type)}, *With, With);
  } else {
    if (With && isAggregate(Type))
      B.forget(value(With));
    B.forget(First, Bytes);
  }
}

Register FunctionLowering::yieldPointer(const MemberCall &Call,
                                        Register Pointer) {
  if (Call.Result == ir::NoRegister)
    return Pointer;
  B.store(Call.Result, Pointer, pointerLayout());
  return Call.Result;
}

std::optional<Register>
FunctionLowering::sequenceAccess(const MemberCall &Call) {
  const StringRef Name = Call.Name;
  if (Call.Given.size() == 1 && (Name == "[]" || Name == "at")) {
    const Register First = data(open(Call));
    return element(First, Call.Is.Element, value(Call.Given[0]));
  }
  if (!Call.Given.empty())
    return std::nullopt;
  if (Name == "size" || Name == "length" || Name == "ssize")
    return length(open(Call));
  if (Name == "size_bytes")
    return B.binary(Operator::Multiply, length(open(Call)),
                    sizeOf(Call.Is.Element));
  if (Name == "empty")
    return B.binary(Operator::Equal, length(open(Call)), B.integer(0));
  if (Name == "data" || Name == "c_str" || Name == "front" || Name == "begin" ||
      Name == "cbegin")
    return yieldPointer(Call, data(open(Call)));
  if (Name != "end" && Name != "cend" && Name != "back")
    return std::nullopt;
  const Container C = open(Call);
  return yieldPointer(Call, element(data(C), C.Is.Element,
                                    B.binary(Operator::Subtract, length(C),
                                             B.integer(Name == "back"))));
}

static bool isDynamicExtent(const Expr &Count, const ASTContext &Context) {
  const std::optional<llvm::APSInt> Known =
      Count.getIntegerConstantExpr(Context);
  return isa<CXXDefaultArgExpr>(Count) || (Known && Known->isAllOnes());
}

std::optional<Register> FunctionLowering::subspanCall(const MemberCall &Call) {
  const StringRef Name = Call.Name;
  if (Call.Result == ir::NoRegister || Call.Given.empty() ||
      (Name != "first" && Name != "last" && Name != "subspan"))
    return std::nullopt;
  const Container Whole = open(Call);
  const Register Number = value(Call.Given[0]);
  const Register Rest = B.binary(Operator::Subtract, length(Whole), Number);
  const QualType Type = Call.Whole.getType();
  const Container Part{Call.Result, Type, classify(Type)};
  setData(Part, element(data(Whole), Whole.Is.Element,
                        Name == "first"  ? B.integer(0)
                        : Name == "last" ? Rest
                                         : Number));
  setLength(Part, Name != "subspan" ? Number
                  : isDynamicExtent(*Call.Given.back(), Context)
                      ? Rest
                      : value(Call.Given.back()));
  return Call.Result;
}

std::optional<Register>
FunctionLowering::sequenceChange(const MemberCall &Call) {
  const StringRef Name = Call.Name;
  const Arguments Given = Call.Given;
  if (Name == "fill" && Given.size() == 1) {
    const Container C = open(Call);
    fillElements(C.Is.Element, data(C), length(C), Given[0]);
    return C.Place;
  }
  if (!ownsElements(Call.Is))
    return std::nullopt;
  // Reserved room holds no elements.
  if (Name == "reserve" || Name == "shrink_to_fit")
    return open(Call).Place;

  if (Name == "swap" && Given.size() == 1) {
    const Container C = open(Call), Other{value(Given[0]), C.Type, C.Is};
    const Register First = data(C), Count = length(C);
    setData(C, data(Other));
    setLength(C, length(Other));
    setData(Other, First);
    setLength(Other, Count);
    return C.Place;
  }
  if (Name == "clear") {
    const Container C = open(Call);
    setLength(C, B.integer(0));
    return data(C);
  }
  if ((Name == "push_back" || Name == "emplace_back") && Given.size() == 1) {
    const Container C = open(Call);
    const Register Old = length(C);
    const Register Last = element(data(C), C.Is.Element, Old);
    // The argument may mention the size, so that changes last.
    forward(Last, C.Is.Element, *Given[0]);
    setLength(C, B.binary(Operator::Add, Old, B.integer(1)));
    data(C);
    return Last;
  }
  if ((Name == "resize" || Name == "assign") && !Given.empty() &&
      Given[0]->getType()->isIntegerType()) {
    const Container C = open(Call);
    const Register Kept = Name == "resize" ? length(C) : B.integer(0);
    const Register New = value(Given[0]);
    setLength(C, New);
    fillElements(C.Is.Element, element(data(C), C.Is.Element, Kept),
                 B.binary(Operator::Subtract, New, Kept),
                 Given.size() > 1 ? Given[1] : nullptr);
    return C.Place;
  }
  if ((Name == "=" || Name == "assign") && Given.size() == 1 &&
      Call.Is.Is == Vector) {
    const Container C = open(Call);
    if (!constructSequence(C, Call.Whole, Given))
      B.forget(C.Place);
    return C.Place;
  }
  return std::nullopt;
}

bool FunctionLowering::constructSequence(const Container &C, const Expr &E,
                                         Arguments Given) {
  const QualType Element = C.Is.Element;
  if (Given.size() > 2)
    return false;
  if (Given.empty() || Given[0]->getType()->isIntegerType()) {
    const Register Count = Given.empty() ? B.integer(0) : value(Given[0]);
    if (C.Is.Is == Span) {
      setData(C, B.integer(0));
      setLength(C, Count);
    } else {
      fillElements(C.Is.Element, newStorage(C, Count, E), Count,
                   Given.size() == 2 ? Given[1] : nullptr);
    }
    return true;
  }

  const QualType From = Given[0]->getType();
  if (const auto *Text =
          dyn_cast<StringLiteral>(Given[0]->IgnoreParenImpCasts());
      Text && Given.size() == 1 && C.Is.Is == String && Text->isOrdinary()) {
    newStorage(C, B.integer(Text->getString().split('\0').first.size()), E);
    return true;
  }
  if (C.Is.Is == Span && From->isPointerType() && Given.size() == 2 &&
      Given[1]->getType()->isIntegerType()) {
    setData(C, Given[0]->isGLValue() ? read(*Given[0]) : value(Given[0]));
    setLength(C, value(Given[1]));
    return true;
  }

  const StandardType Source = classifySequence(From);
  if (Given.size() != 1 || Source.Is == None || Source.Is > Span)
    return false;
  const Container Other{value(Given[0]), From, Source};
  const Register First = data(Other), Count = length(Other);
  if (C.Is.Is == Span || (Given[0]->isXValue() && Source.Is == C.Is.Is)) {
    setData(C, First);
    setLength(C, Count);
    if (C.Is.Is != Span)
      newStorage(Other, B.integer(0), E);
    return true;
  }
  const Register Copy = newStorage(C, Count, E);
  if (Element.isTriviallyCopyableType(Context))
    B.copy(Copy, First, B.binary(Operator::Multiply, Count, sizeOf(Element)));
  else
    B.forget(First);
  return true;
}

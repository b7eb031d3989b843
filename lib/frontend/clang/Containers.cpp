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
  return Type.Kind == Vector || Type.Kind == String;
}

FunctionLowering::Container FunctionLowering::open(const MemberCall &Call) {
  return {value(&Call.Self), Call.Type, Call.Class};
}

Register FunctionLowering::placeOfLength(const Container &C) {
  return ownsElements(C.Class)
             ? B.member(C.Place, layoutOf(C.Type), pointerLayout()->Size)
             : element(C.Place, Context.VoidPtrTy, B.integer(1));
}

Register FunctionLowering::length(const Container &C) {
  if (C.Class.Length)
    return B.integer(*C.Class.Length);
  return load(placeOfLength(C), Context.getSizeType());
}

Register FunctionLowering::data(const Container &C) {
  if (C.Class.Kind == Array)
    return B.view(C.Place, layoutOf(C.Class.Element), ir::ViewKind::Hint);
  const Register First = B.load(C.Place, pointerLayout());
  if (ownsElements(C.Class)) {
    // A string has a terminator after its characters.
    const Register Stored =
        B.binary(Operator::Add, length(C), B.integer(C.Class.Kind == String));
    B.perform(
        {.Kind = ir::Opcode::Resize,
         .A = First,
         .B = B.binary(Operator::Multiply, Stored, sizeOf(C.Class.Element))});
  }
  return B.view(First, layoutOf(C.Class.Element), ir::ViewKind::Hint);
}

void FunctionLowering::setData(const Container &C, Register Pointer) {
  B.store(C.Place, Pointer, pointerLayout());
}

void FunctionLowering::setLength(const Container &C, Register Length) {
  if (!C.Class.Length)
    store(placeOfLength(C), Length, Context.getSizeType());
}

void FunctionLowering::changeLength(const Container &C, Register Length,
                                    const Expr &Where) {
  B.perform({.Kind = ir::Opcode::Reserve,
             .A = B.load(C.Place, pointerLayout()),
             .B = length(C),
             .C = Length,
             .Entry = B.addLiteral({Unit.Places.place(Where.getExprLoc())})});
  setLength(C, Length);
}

Register FunctionLowering::newStorage(const Container &C, Register Length,
                                      const Expr &Where) {
  setData(C, B.allocate(B.integer(0), ir::AllocationKind::Storage,
                        Unit.Places.place(Where.getBeginLoc())));
  setLength(C, Length);
  return data(C);
}

void FunctionLowering::forward(Register Place, QualType Type,
                               const Expr &Operand) {
  const QualType From = Operand.getType();
  if (!isAggregate(Type) && From->isScalarType())
    return store(Place,
                 convert(Operand.isGLValue() ? read(Operand) : value(&Operand),
                         From, Type),
                 Type);
  const Register Source = value(&Operand);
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
    B.perform({.Kind = ir::Opcode::Fill,
               .A = First,
               .B = With
                        ? convert(With->isGLValue() ? read(*With) : value(With),
                                  With->getType(), Type)
                        : B.integer(0),
               .C = Count,
               .Type = layoutOf(Type)});
  } else if (!With && Type.isTrivialType(Context)) {
    B.zero(First, Bytes);
  } else if (With && classify(Type).Kind == Vector &&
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
    return element(First, Call.Class.Element, value(Call.Given[0]));
  }
  if (!Call.Given.empty())
    return std::nullopt;
  if (Name == "size" || Name == "length" || Name == "ssize")
    return length(open(Call));
  if (Name == "size_bytes")
    return B.binary(Operator::Multiply, length(open(Call)),
                    sizeOf(Call.Class.Element));
  if (Name == "empty")
    return B.binary(Operator::Equal, length(open(Call)), B.integer(0));
  if (Name == "data" || Name == "c_str" || Name == "front" || Name == "begin" ||
      Name == "cbegin")
    return yieldPointer(Call, data(open(Call)));
  if (Name != "end" && Name != "cend" && Name != "back")
    return std::nullopt;
  const Container C = open(Call);
  return yieldPointer(Call, element(data(C), C.Class.Element,
                                    B.binary(Operator::Subtract, length(C),
                                             B.integer(Name == "back"))));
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
  setData(Part, element(data(Whole), Whole.Class.Element,
                        Name == "first"  ? B.integer(0)
                        : Name == "last" ? Rest
                                         : Number));
  if (Name != "subspan") {
    setLength(Part, Number);
  } else if (Call.Given.size() == 1 || isa<CXXDefaultArgExpr>(Call.Given[1])) {
    setLength(Part, Rest);
  } else {
    const Register Count = value(Call.Given[1]);
    const Register DynamicExtent =
        convert(B.integer(-1), Context.IntTy, Context.getSizeType());
    setLength(Part, Count);
    B.choose(B.binary(Operator::Equal, Count, DynamicExtent),
             [&] { setLength(Part, Rest); });
  }
  return Call.Result;
}

std::optional<Register>
FunctionLowering::sequenceChange(const MemberCall &Call) {
  const StringRef Name = Call.Name;
  const Arguments Operands = Call.Given;
  if (Name == "fill" && Operands.size() == 1) {
    const Container C = open(Call);
    fillElements(C.Class.Element, data(C), length(C), Operands[0]);
    return C.Place;
  }
  if (!ownsElements(Call.Class))
    return std::nullopt;
  // Reserved room holds no elements.
  if (Name == "reserve" || Name == "shrink_to_fit") {
    const Register Place = open(Call).Place;
    B.perform(
        {.Kind = ir::Opcode::Reserve, .A = B.load(Place, pointerLayout())});
    return Place;
  }

  if (Name == "swap" && Operands.size() == 1) {
    const Container C = open(Call), Other{value(Operands[0]), C.Type, C.Class};
    const Register First = data(C), Count = length(C);
    setData(C, data(Other));
    setLength(C, length(Other));
    setData(Other, First);
    setLength(Other, Count);
    return C.Place;
  }
  if (Name == "clear") {
    const Container C = open(Call);
    changeLength(C, B.integer(0), Call.Whole);
    return data(C);
  }
  if ((Name == "push_back" || Name == "emplace_back") && Operands.size() == 1) {
    const Container C = open(Call);
    const Register Old = length(C);
    const Register Last = element(data(C), C.Class.Element, Old);
    // The argument may mention the size, so that changes last.
    forward(Last, C.Class.Element, *Operands[0]);
    changeLength(C, B.binary(Operator::Add, Old, B.integer(1)), Call.Whole);
    data(C);
    return Last;
  }
  if ((Name == "resize" || Name == "assign") && !Operands.empty() &&
      Operands[0]->getType()->isIntegerType()) {
    const Container C = open(Call);
    const Register Kept = Name == "resize" ? length(C) : B.integer(0);
    const Register New = value(Operands[0]);
    changeLength(C, New, Call.Whole);
    fillElements(C.Class.Element, element(data(C), C.Class.Element, Kept),
                 B.binary(Operator::Subtract, New, Kept),
                 Operands.size() > 1 ? Operands[1] : nullptr);
    return C.Place;
  }
  if ((Name == "=" || Name == "assign") && Operands.size() == 1 &&
      Call.Class.Kind == Vector) {
    const Container C = open(Call);
    // A copy may fit into the storage that is there.
    if (Operands[0]->isXValue())
      B.release(B.load(C.Place, pointerLayout()),
                Unit.Places.place(Call.Whole.getExprLoc()));
    if (!constructSequence(C, Call.Whole, Operands))
      B.forget(C.Place);
    return C.Place;
  }
  return std::nullopt;
}

bool FunctionLowering::constructSequence(const Container &C, const Expr &E,
                                         Arguments Operands) {
  const QualType Element = C.Class.Element;
  if (Operands.size() > 2)
    return false;
  if (Operands.empty() || Operands[0]->getType()->isIntegerType()) {
    const Register Count = Operands.empty() ? B.integer(0) : value(Operands[0]);
    if (C.Class.Kind == Span) {
      setData(C, B.integer(0));
      setLength(C, Count);
    } else {
      fillElements(C.Class.Element, newStorage(C, Count, E), Count,
                   Operands.size() == 2 ? Operands[1] : nullptr);
    }
    return true;
  }

  const QualType From = Operands[0]->getType();
  if (const auto *Text =
          dyn_cast<StringLiteral>(Operands[0]->IgnoreParenImpCasts());
      Text && Operands.size() == 1 && C.Class.Kind == String &&
      Text->isOrdinary()) {
    const Register Length =
        B.integer(Text->getString().split('\0').first.size());
    const Register Characters = newStorage(C, Length, E);
    if (!Text->containsNonAsciiOrNull())
      B.copy(Characters, value(Text), Length);
    return true;
  }
  if (C.Class.Kind == Span && From->isPointerType() && Operands.size() == 2 &&
      Operands[1]->getType()->isIntegerType()) {
    setData(C,
            Operands[0]->isGLValue() ? read(*Operands[0]) : value(Operands[0]));
    setLength(C, value(Operands[1]));
    return true;
  }

  const StandardType Source = classifySequence(From);
  if (Operands.size() != 1 || Source.Kind == None || Source.Kind > Span)
    return false;
  const Container Other{value(Operands[0]), From, Source};
  const Register First = data(Other), Count = length(Other);
  if (C.Class.Kind == Span ||
      (Operands[0]->isXValue() && Source.Kind == C.Class.Kind)) {
    setData(C, First);
    setLength(C, Count);
    if (C.Class.Kind != Span)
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

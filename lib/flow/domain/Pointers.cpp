// The part of Domain that makes objects and moves pointers, keeping track of
// the type that each pointer sees.

#include "flow/domain/Domain.h"
#include "llvm/Support/MathExtras.h"

using namespace mpitc;
using namespace mpitc::flow;

AddressTerms::AddressTerms(Int Number) {
  for (const Term &T : Number.terms())
    if (T.Symbol->Kind == Symbol::Form::Address) {
      (T.Times > 0 ? Added : Subtracted) = T.Symbol->Addressed;
      // A hash multiplies addresses by numbers whose sum may overflow.
      Weight += std::clamp<int64_t>(T.Times, INT32_MIN, INT32_MAX);
      AnyForeign |= T.Symbol->Addressed->Kind == Object::Form::Foreign;
    }
}

Object &Domain::newObject(Object::Form Kind, Origin From) {
  Object &Block = make(Object{.Kind = Kind, .Id = newId()});
  Symbol &Address = Numbers.newSymbol(From, Symbol::Form::Address);
  Address.Addressed = &Block;
  Address.IsStatic = Kind == Object::Form::Global;
  // Allocations are taken to succeed: the paths on which they fail only abort.
  Address.Bounds.Low = Kind == Object::Form::Foreign ? 0 : 1;
  Block.Address = Address.value();
  return Block;
}

Object &Domain::newVariable(Object::Form Kind, const ir::Variable &Declared) {
  Object &Variable = newObject(Kind);
  Variable.Declared = &Declared;
  Variable.Where = Declared.Declared;
  if (Declared.Type->Size != layout::UnknownSize)
    Variable.Size = Int{Declared.Type->Size};
  return Variable;
}

const Object &Domain::global(const ir::Global &G) {
  const Object *&Known = Globals[G.Linked];
  if (!Known) {
    Object &Variable = newVariable(Object::Form::Global, G.Linked->Declared);
    Variable.Global = G.Linked;
    Known = &Variable;
  }
  return *Known;
}

Object &Domain::newObjectLike(const Object &Block) {
  Object &Result = newObject(Object::Form::Foreign);
  Result.Size = Block.Size;
  Result.Assumed = Block.Assumed;
  Result.Where = Block.Where;
  return Result;
}

Value Domain::newBytes(Origin From) {
  return {.Kind = Value::Form::Bytes,
          .Number = {newId() | (int64_t(From) << IdBits)}};
}

const Assumption *Domain::unite(const Assumption *A, const Assumption *B) {
  for (; A && B && A != B; A = A->Next) {
    const Assumption *Known = B;
    while (Known && !Known->isSame(*A))
      Known = Known->Next;
    if (!Known)
      B = &make(Assumption{A->Kind, A->Where, A->Holds, B});
  }
  return B ? B : A;
}

Value Domain::unknown(const layout::Type *Type, Origin From) {
  if (Type && Type->Kind == layout::Kind::Pointer)
    return Value::pointer(newObject(Object::Form::Foreign, From));
  Symbol &NewSymbol = Numbers.newSymbol(From);
  if (Type && Type->Kind == layout::Kind::Unsigned)
    NewSymbol.Bounds.Low = 0;
  if (Type && Type->Kind == layout::Kind::Bool)
    NewSymbol.Bounds = {0, 1};
  return Value::integer(NewSymbol.value());
}

Value Domain::toPointer(const Value &V) {
  if (V.Kind == Value::Form::Unset)
    return Value::pointer(newObject(Object::Form::Foreign));
  if (V.Kind != Value::Form::Integer || !V.Number.Symbolic)
    return V;

  Value Result = V;
  Result.Kind = Value::Form::Pointer;
  for (const Term &T : V.Number.terms())
    if (T.Symbol->Kind == Symbol::Form::Address && T.Times == 1) {
      Result.Target = T.Symbol->Addressed;
      Result.Number = Numbers.subtract(V.Number, T.Symbol->value());
      return Result;
    }
  const Object *&Pointee = ObjectAtAddress[V.Number.Symbolic];
  // The integer need not be an address at all, so it comes back unchanged.
  if (!Pointee)
    Pointee = &make(Object{.Id = newId(), .Address = {0, V.Number.Symbolic}});
  return Value::pointer(*Pointee, {V.Number.Constant});
}

static void setView(Value &V, const layout::Type &Type, int64_t Offset) {
  V.dropView();
  const layout::Type &Inner = Type.withoutArrays();
  if (Inner.hasSize() && Inner.Kind != layout::Kind::Opaque &&
      llvm::isInt<31>(Offset)) {
    V.View = &Inner;
    V.ViewOffset = Offset;
  }
}

static bool sees(const Value &V, const layout::Type &Type) {
  return V.View &&
         layout::hasSubobject(*V.View, V.ViewOffset, Type.withoutArrays());
}

Value Domain::member(const Value &Record, const layout::Type &Type,
                     int64_t Offset) {
  Value Result = toPointer(Record);
  if (!Result.object() && !Result.known())
    return unknown(nullptr);
  Result.SourceLiteral = nullptr;
  Result.Number = Numbers.add(Result.Number, {Offset});
  // A null record is how programs spell offsetof by themselves.
  if (sees(Result, Type) && !Result.Inexact &&
      llvm::isInt<31>(Result.ViewOffset + Offset))
    Result.ViewOffset += Offset;
  else
    setView(Result, Type, Offset);
  return Result;
}

Value Domain::element(const Value &Array, const layout::Type &Type,
                      Int Position) {
  Value Result = toPointer(Array);
  if (!Result.object() && !Result.known())
    return unknown(nullptr);
  const Int Bytes = Type.hasSize()
                        ? Numbers.addMultiple({}, Position, Type.Size)
                        : Numbers.multiply(Position, Numbers.unknown());
  Result.SourceLiteral = nullptr;
  Result.Number = Numbers.add(Result.Number, Bytes);

  const layout::Type &Inner = Type.withoutArrays();
  const layout::Type *Seen = Result.View;
  if (Seen && Result.ViewOffset == 0 && layout::sameType(*Seen, Inner))
    return Result;
  const bool Matches = sees(Result, Type);
  if (Seen && (Matches || Inner.isByte())) {
    if (Bytes == Int{})
      return Result;
    if (const std::optional<int64_t> Step = Bytes.known();
        Step && Seen->isRecord() && llvm::isInt<30>(*Step)) {
      const int64_t Offset = Result.ViewOffset + *Step;
      if (Offset >= 0 && Offset < Seen->Size) {
        Result.ViewOffset = Offset;
        return Result;
      }
    } else if (Matches && !Inner.isRecord() &&
               layout::leafAt(*Seen, Result.ViewOffset).InArray) {
      Result.Inexact = true;
      return Result;
    }
  }
  setView(Result, Type, 0);
  return Result;
}

Value Domain::view(const Value &Pointer, const layout::Type &Type,
                   ir::ViewKind Kind) {
  Value Result = toPointer(Pointer);
  if (!Result.object() || Type.Kind == layout::Kind::Opaque ||
      sees(Result, Type))
    return Result;
  // As in `posix_memalign((void **)&grid->cells, ...)`, it stays that member.
  if (Type.Kind == layout::Kind::Pointer && Result.View &&
      Result.View->isRecord())
    if (const layout::Leaf At = layout::leafAt(*Result.View, Result.ViewOffset);
        At.Type && At.Type->Kind == layout::Kind::Pointer &&
        At.Begin == Result.ViewOffset)
      return Result;
  // A cast to char * is a way to get at bytes, and claims nothing about them.
  if (!Result.View ||
      (Kind == ir::ViewKind::Cast && !Type.withoutArrays().isByte()))
    setView(Result, Type, 0);
  return Result;
}

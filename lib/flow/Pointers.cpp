// The part of Domain that makes objects and moves pointers, keeping track of
// the type that each pointer sees.

#include "flow/Domain.h"
#include "llvm/Support/MathExtras.h"

using namespace mpitc;
using namespace mpitc::flow;

AddressTerms::AddressTerms(Int Of) {
  for (const Term &T : Of.terms())
    if (T.Of->Is == Symbol::Form::Address) {
      (T.Times > 0 ? Added : Subtracted) = T.Of->Addressed;
      // A hash multiplies addresses by numbers whose sum may overflow.
      Weight += std::clamp<int64_t>(T.Times, INT32_MIN, INT32_MAX);
      AnyForeign |= T.Of->Addressed->Is == Object::Form::Foreign;
    }
}

Object &Domain::newObject(Object::Form Is, Origin From) {
  Object &Made = make(Object{.Is = Is, .Id = newId()});
  Symbol &Address = Numbers.newSymbol(From, Symbol::Form::Address);
  Address.Addressed = &Made;
  // Allocations are taken to succeed: the paths on which they fail only abort.
  Address.Bounds.Low = Is == Object::Form::Foreign ? 0 : 1;
  Made.Address = Address.value();
  return Made;
}

Object &Domain::newObjectLike(const Object &Block) {
  Object &Made = newObject(Object::Form::Foreign);
  Made.Size = Block.Size;
  Made.Where = Block.Where;
  return Made;
}

Value Domain::unknown(const layout::Type *Type, Origin From) {
  if (Type && Type->Is == layout::Kind::Pointer)
    return Value::pointer(newObject(Object::Form::Foreign, From));
  Symbol &Made = Numbers.newSymbol(From);
  if (Type && Type->Is == layout::Kind::Unsigned)
    Made.Bounds.Low = 0;
  if (Type && Type->Is == layout::Kind::Bool)
    Made.Bounds = {0, 1};
  return Value::integer(Made.value());
}

Value Domain::toPointer(const Value &V) {
  if (V.Is == Value::Form::Unset)
    return Value::pointer(newObject(Object::Form::Foreign));
  if (V.Is != Value::Form::Integer || !V.Number.Symbolic)
    return V;

  Value Result = V;
  Result.Is = Value::Form::Pointer;
  for (const Term &T : V.Number.terms())
    if (T.Of->Is == Symbol::Form::Address && T.Times == 1) {
      Result.Target = T.Of->Addressed;
      Result.Number = Numbers.subtract(V.Number, T.Of->value());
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
  if (Inner.hasSize() && Inner.Is != layout::Kind::Opaque &&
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
  Result.Spelled = nullptr;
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
  Result.Spelled = nullptr;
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
                   ir::ViewKind How) {
  Value Result = toPointer(Pointer);
  if (!Result.object() || Type.Is == layout::Kind::Opaque || sees(Result, Type))
    return Result;
  // A cast to char * is a way to get at bytes, and claims nothing about them.
  if (!Result.View ||
      (How == ir::ViewKind::Cast && !Type.withoutArrays().isByte()))
    setView(Result, Type, 0);
  return Result;
}

// The part of Domain that computes with integers as C does, and notices when
// bits are lost.

#include "flow/domain/Budgets.h"
#include "flow/domain/Domain.h"
#include "llvm/Support/MathExtras.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Operator;

// The numbers that stand for handles lie far from any that programs use.
static constexpr int64_t FirstPredefined = int64_t(1) << 56;
static constexpr int64_t FirstOtherHandle = int64_t(2) << 56;

Int Domain::toInt(const Value &V) {
  switch (V.Kind) {
  case Value::Form::Integer:
    return V.Number;
  case Value::Form::Pointer:
    return Numbers.add(V.object()->Address, V.Number);
  case Value::Form::Special:
    return {V.is(ir::Special::Bottom) ? 0
                                      : FirstOtherHandle + V.Number.Constant};
  case Value::Form::Datatype:
    if (const mpi::Predefined *Named = V.datatype()->Named)
      return {FirstPredefined + (Named - mpi::allPredefined().begin())};
    [[fallthrough]];
  case Value::Form::Operation:
  case Value::Form::Function:
    return {FirstOtherHandle + reinterpret_cast<intptr_t>(V.Target)};
  case Value::Form::MpiObject:
    return Numbers.apply(reinterpret_cast<uintptr_t>(V.Target), {}, {},
                         Origin::Opaque);
  case Value::Form::Zeros:
    return {};
  case Value::Form::Unset:
  case Value::Form::Bytes:
    break;
  }
  return Numbers.unknown();
}

const mpi::Predefined *Domain::predefinedOf(int64_t Number) {
  const llvm::ArrayRef<mpi::Predefined> All = mpi::allPredefined();
  const uint64_t Position = uint64_t(Number) - FirstPredefined;
  return Position < All.size() ? &All[Position] : nullptr;
}

Int Domain::lostBits(Symbol::Form Kind, const Loss &Lost) {
  Symbol &NewSymbol = Numbers.newSymbol(Origin::Opaque, Kind);
  NewSymbol.Lost = &make(Lost);
  return NewSymbol.value();
}

/// Whether two values are known to differ although their integers are symbols.
static bool areDistinct(const Value &A, const Value &B) {
  auto IsConcrete = [](const Value &V) {
    return V.object() && V.object()->Kind != Object::Form::Foreign;
  };
  if (IsConcrete(A))
    return IsConcrete(B) ? A.Target != B.Target
                         : B.known() == 0 || B.Kind == Value::Form::Special;
  return false;
}

Int Domain::compare(Operator Op, const Value &A, const Value &B,
                    bool Unsigned) {
  const Int X = toInt(A), Y = toInt(B);
  const Int Difference = Numbers.subtract(X, Y);
  if (Op == Operator::Equal || Op == Operator::NotEqual) {
    Int Equal = {X == Y};
    if (Difference.Symbolic && !areDistinct(A, B) && !areDistinct(B, A))
      Equal = Numbers.test(Symbol::Form::IsZero, Difference);
    return Op == Operator::Equal ? Equal : Numbers.subtract({1}, Equal);
  }

  const bool Strict = Op == Operator::Less;
  if (X.known() && Y.known())
    return {X == Y     ? !Strict
            : Unsigned ? uint64_t(X.Constant) < uint64_t(Y.Constant)
                       : X.Constant < Y.Constant};
  // A negative constant is a huge unsigned one, which sums cannot express.
  if (Unsigned && (X.known().value_or(0) < 0 || Y.known().value_or(0) < 0))
    return Numbers.apply(static_cast<uint64_t>(Op), X, Y, Origin::Ranks,
                         {0, 1});
  const Int Operand = Numbers.add(Difference, {Strict});
  if (Operand.known())
    return {Operand.Constant <= 0};
  return Numbers.test(Symbol::Form::IsAtMostZero, Operand);
}

std::optional<int64_t> flow::fold(Operator Op, int64_t A, int64_t B) {
  switch (Op) {
  case Operator::Divide:
  case Operator::Remainder:
    if (B == 0 || A == Range::Lowest)
      return std::nullopt;
    return Op == Operator::Divide ? A / B : A % B;
  case Operator::ShiftRight:
    return B >= 0 && B < 64 ? std::optional(A >> B) : std::nullopt;
  case Operator::And:
    return A & B;
  case Operator::Or:
    return A | B;
  case Operator::Xor:
    return A ^ B;
  case Operator::Minimum:
    return std::min(A, B);
  case Operator::Maximum:
  case Operator::AtLeast:
    return std::max(A, B);
  case Operator::Power: {
    typemap::Number Product = B >= 0 && B < 64 ? 1 : typemap::Number();
    for (; B > 0 && Product; --B)
      Product = typemap::multiply(Product, A);
    return Product;
  }
  default:
    return std::nullopt;
  }
}

Int Domain::arithmetic(Operator Op, Int A, Int B, Path PathCondition) {
  switch (Op) {
  case Operator::Add:
    return Numbers.add(A, B);
  case Operator::Subtract:
    return Numbers.subtract(A, B);
  case Operator::Multiply:
    return Numbers.multiply(A, B);
  case Operator::ShiftLeft:
    if (B.known() && B.Constant >= 0 && B.Constant < 63)
      return Numbers.addMultiple({}, A, int64_t(1) << B.Constant);
    break;
  case Operator::Minimum:
  case Operator::Maximum:
    if (const Range Gap = Logic.range(Numbers.subtract(A, B), PathCondition);
        Gap.High <= 0 || Gap.Low >= 0)
      return (Gap.High <= 0) == (Op == Operator::Minimum) ? A : B;
    break;
  case Operator::Power:
    if (B.known() > 0 && B.Constant <= budget::Factors) {
      Int Product = A;
      while (--B.Constant > 0)
        Product = Numbers.multiply(Product, A);
      return Product;
    }
    break;
  case Operator::AtLeast:
    return Logic.range(Numbers.subtract(A, B), PathCondition).High < 0 ? B : A;
  default:
    break;
  }

  A = Logic.simplify(A, PathCondition);
  B = Logic.simplify(B, PathCondition);
  if (A.known() && B.known())
    if (const std::optional<int64_t> Folded = fold(Op, A.Constant, B.Constant))
      return {*Folded};
  const bool Divides = Op == Operator::Divide || Op == Operator::Remainder;
  if (Divides && B.known())
    if (std::optional<Int> Exact = Numbers.divideExactly(A, B.Constant))
      return Op == Operator::Divide ? *Exact : Int{};
  // Elements between two separate objects: still a distance between them.
  if (Op == Operator::Divide && findSymbol(A, Symbol::Form::Address))
    return {0, A.Symbolic};

  Range Bounds;
  if (Divides && Logic.range(A, nullptr).Low >= 0 && B.known() > 0)
    Bounds = {0, Op == Operator::Remainder ? B.Constant - 1 : Range::Highest};
  if (Op == Operator::And && B.known() >= 0)
    Bounds = {0, B.Constant};
  Symbol &Result =
      Numbers.symbolFor(static_cast<uint64_t>(Op), A, B, Origin::Ranks, Bounds);
  Result.Kind = Symbol::Form::Operation;
  Result.Operator = Op;
  Result.Operand = A;
  Result.Second = B;
  return Result.value();
}

static bool isUnsigned(const layout::Type *Type) {
  return Type && Type->Kind == layout::Kind::Unsigned;
}

/// \p Number as a \p Type holds it.
static int64_t wrap(int64_t Number, const layout::Type &Type) {
  if (!Type.hasSize() || Type.Size >= 8)
    return Number;
  const unsigned Bits = Type.Size * 8;
  const int64_t Low = Number & llvm::maskTrailingOnes<uint64_t>(Bits);
  // Whether these are signed depends on the target or on the enumerators.
  const bool MayBeUnsigned = Type.Kind != layout::Kind::Signed && Low == Number;
  return isUnsigned(&Type) || MayBeUnsigned ? Low
                                            : llvm::SignExtend64(Number, Bits);
}

/// Gives \p Result the member that its operands name, if they still name one.
static void inheritView(Value &Result, Operator Op, const Value &A,
                        const Value &B) {
  auto IsAddress = [](const Value &V) {
    return V.object() || findSymbol(V.Number, Symbol::Form::Address);
  };
  const Value *From = nullptr;
  if ((Op == Operator::Subtract &&
       (IsAddress(A) ? IsAddress(B) : B.View == A.View)) ||
      (Op == Operator::Divide && B.known() == 1))
    From = &A;
  else if (Op == Operator::Add && IsAddress(A) != IsAddress(B))
    From = IsAddress(A) ? &B : &A;
  if (From && From->View) {
    Result.View = From->View;
    Result.ViewOffset = From->ViewOffset;
    Result.Inexact = From->Inexact;
  }
}

/// See Value::SizeOf.
static const ir::Literal *sizeOfAfter(Operator Op, const Value &A,
                                      const Value &B) {
  for (const ir::Literal *Each : {A.SizeOf, B.SizeOf})
    if (Each && Each->Datatype)
      return Each;
  if (Op != Operator::Multiply || (A.CountsBytes && B.CountsBytes))
    return nullptr;
  return A.SizeOf ? A.SizeOf : B.SizeOf;
}

/// See Value::IsNarrowProduct.
static bool isNarrowProduct(const ir::Instruction &I, const Value &A,
                            const Value &B, Int Result) {
  if (I.variant<Operator>() <= Operator::Subtract)
    return A.IsNarrowProduct || B.IsNarrowProduct;
  // A few hundred of this pass 2 GiB.
  constexpr int64_t LargeFactor = 1 << 24;
  return I.variant<Operator>() == Operator::Multiply && I.Type &&
         I.Type->Size == 4 && llvm::any_of(Result.terms(), [](const Term &T) {
           return T.Symbol->Kind == Symbol::Form::Product ||
                  T.Times >= LargeFactor;
         });
}

Value Domain::binary(const ir::Instruction &I, const Value &A, const Value &B,
                     const ir::Function &In, Path PathCondition) {
  const auto Kind = I.variant<Operator>();
  if (Kind >= Operator::Equal)
    return Value::integer(compare(Kind, A, B, isUnsigned(I.Type)));

  if (Kind == Operator::Subtract &&
      (A.isInPartialRecord() || B.isInPartialRecord()))
    return unknown(nullptr);

  // As in `sizeof(T) / sizeof(char)`, which is still a number of bytes.
  if (Kind == Operator::Divide && A.IsInBytes && B.known() == 1)
    return A;

  const Int X = toInt(A), Y = toInt(B);
  const bool Huge =
      isUnsigned(I.Type) && Kind >= Operator::Divide && Kind != Operator::And &&
      Kind != Operator::Or &&
      (X.known() < 0 && X.known()) != (Y.known() < 0 && Y.known());
  Value Result = Value::integer(Huge ? Numbers.unknown()
                                     : arithmetic(Kind, X, Y, PathCondition));
  Result.CountsBytes = Kind == Operator::Divide
                           ? A.CountsBytes && !B.CountsBytes
                           : A.CountsBytes || B.CountsBytes;
  Result.IsInBytes = Kind <= Operator::Multiply && (A.IsInBytes || B.IsInBytes);
  Result.IsNarrowProduct = isNarrowProduct(I, A, B, Result.Number);
  Result.SizeOf = sizeOfAfter(Kind, A, B);
  Result.Passed = A.Passed || B.Passed;
  Result.Assumed = unite(A.Assumed, B.Assumed);
  inheritView(Result, Kind, A, B);

  if (const std::optional<int64_t> Exact = Result.known(); Exact && I.Type) {
    const int64_t Held = wrap(*Exact, *I.Type);
    if (Held != *Exact && I.Type->Kind == layout::Kind::Signed)
      Result.Number =
          lostBits(Symbol::Form::Wrapped, {Result.Number, I.Type, &In});
    else
      Result.Number = {Held};
  }
  return Result;
}

Value Domain::convert(const ir::Instruction &I, const Value &A,
                      const ir::Function &In) {
  const layout::Type &To = *I.Type;
  const bool Narrows = To.Size < I.Number;
  if (A.Kind != Value::Form::Integer && A.Kind != Value::Form::Pointer)
    return A;

  Value Result = A;
  Result.Kind = Value::Form::Integer;
  Result.Target = nullptr;
  Result.Number = toInt(A);
  const Loss Lost{Result.Number, &To, &In,
                  I.Entry == ir::NoIndex ? nullptr : &In.Literals[I.Entry]};
  if (const std::optional<int64_t> Exact = Result.known()) {
    Result.Number = {wrap(*Exact, To)};
    if (Result.Number.Constant != *Exact && To.Kind == layout::Kind::Signed &&
        To.Size >= In.Owner->Machine.Int.Size && Narrows)
      Result.Number = lostBits(Symbol::Form::Wrapped, Lost);
    return Result;
  }
  if (!Narrows)
    return Result;

  Result.IsNarrowProduct |=
      To.Size == 4 && findSymbol(Result.Number, Symbol::Form::Product);
  if (To.Size < In.Owner->Machine.Pointer.Size &&
      AddressTerms(Result.Number).isWide())
    return Value::integer(lostBits(Symbol::Form::Truncated, Lost));
  if (findSymbol(Result.Number, Symbol::Form::Address) ||
      To.Size < In.Owner->Machine.Int.Size)
    return Value::integer(
        Numbers.apply(reinterpret_cast<uintptr_t>(&To), Result.Number, {}));
  return Result;
}

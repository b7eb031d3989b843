#include "flow/Path.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace mpitc;
using namespace mpitc::flow;

/// Total + Part * Times, where a bound that overflows is no bound.
static Range addMultiple(Range Total, Range Part, int64_t Times) {
  auto Bound = [&](int64_t Sum, int64_t Added, int64_t None) {
    if (Sum == None || Added == Range::Lowest || Added == Range::Highest)
      return None;
    return llvm::checkedMulAdd(Added, Times, Sum).value_or(None);
  };
  return {Bound(Total.Low, Times > 0 ? Part.Low : Part.High, Range::Lowest),
          Bound(Total.High, Times > 0 ? Part.High : Part.Low, Range::Highest)};
}

static uint64_t bitOf(const Sum &Subject) {
  return uint64_t(1) << (Subject.Terms.back().Of->Id % 64);
}

/// The newest decision on \p Subject.
static Path lastOn(const Sum &Subject, Path Taken) {
  for (const uint64_t Bit = bitOf(Subject); Taken && (Taken->Subjects & Bit);
       Taken = Taken->Earlier)
    if (Taken->Subject == &Subject)
      return Taken;
  return nullptr;
}

static bool isExcluded(Path Taken, const Sum &Subject, int64_t Value) {
  for (Path D = lastOn(Subject, Taken);
       D && D->Holes && D->Holes->Low <= Value && Value <= D->Holes->High;
       D = lastOn(Subject, D->Earlier))
    if (D->Excluded && D->Within.Low == Value)
      return true;
  return false;
}

/// The part of \p Values that lies in \p Within, and does not begin or end on
/// an excluded value.
static Range narrow(Range Values, Range Within, const Sum &Subject,
                    Path Taken) {
  Values = {std::max(Values.Low, Within.Low),
            std::min(Values.High, Within.High)};
  while (Values.Low < Values.High && isExcluded(Taken, Subject, Values.Low))
    ++Values.Low;
  while (Values.Low < Values.High && isExcluded(Taken, Subject, Values.High))
    --Values.High;
  return Values;
}

Range flow::rangeOf(const Sum &Subject, Path Taken) {
  const Path Last = lastOn(Subject, Taken);
  if (const Symbol *Only = Int{0, &Subject}.symbol())
    return Last ? Last->Left : Only->Bounds;
  Range Result{0, 0};
  for (const Term &T : Subject.Terms)
    Result = addMultiple(Result, rangeOf(T.Of->Alone, Taken), T.Times);
  return Last ? narrow(Result, Last->Left, Subject, Last) : Result;
}

bool flow::admits(Path Taken, const Sum &Subject, int64_t Value) {
  const Range Values = rangeOf(Subject, Taken);
  return Values.Low <= Value && Value <= Values.High &&
         !isExcluded(Taken, Subject, Value);
}

bool flow::exclude(Path A, Path B, const Sum &Subject) {
  const Range InA = rangeOf(Subject, A), InB = rangeOf(Subject, B);
  const Range Both{std::max(InA.Low, InB.Low), std::min(InA.High, InB.High)};
  return Both.Low > Both.High ||
         (Both.single() && (isExcluded(A, Subject, Both.Low) ||
                            isExcluded(B, Subject, Both.Low)));
}

bool flow::decides(Path Taken, const Sum &Subject) {
  return lastOn(Subject, Taken);
}

static bool isTest(const Symbol &S) {
  return S.Is == Symbol::Form::IsZero || S.Is == Symbol::Form::IsAtMostZero;
}

std::optional<int64_t> Reasoner::fixedValue(const Symbol &S, Path Taken) {
  // An address stays a symbol, or the object would be lost.
  if (S.Is == Symbol::Form::Address)
    return std::nullopt;
  if (isTest(S))
    return truth(S.value(), Taken);
  return rangeOf(S.Alone, Taken).single();
}

Int Reasoner::simplify(Int Value, Path Taken) {
  if (!Taken)
    return Value;
  Int Result = Value;
  for (const Term &T : Value.terms()) {
    Int Simpler = T.Of->value();
    if (const std::optional<int64_t> Fixed = fixedValue(*T.Of, Taken)) {
      Simpler = {*Fixed};
    } else if (T.Of->Is == Symbol::Form::Product) {
      Simpler = {1};
      for (const Symbol *Factor : T.Of->Factors)
        Simpler = Numbers.multiply(Simpler, simplify(Factor->value(), Taken));
    }
    if (Simpler != T.Of->value())
      Result = Numbers.addMultiple(
          Numbers.addMultiple(Result, T.Of->value(), -T.Times), Simpler,
          T.Times);
  }
  return Result;
}

/// The factor to take out of \p Terms to get the subject of a decision.
static int64_t scaleOf(llvm::ArrayRef<Term> Terms) {
  int64_t Scale = 0;
  for (const Term &T : Terms)
    Scale = std::gcd(Scale, T.Times);
  return Terms.front().Times < 0 ? -Scale : Scale;
}

Range Reasoner::range(Int Value, Path Taken) {
  const Range Constant{Value.Constant, Value.Constant};
  if (!Value.Symbolic)
    return Constant;
  const int64_t Scale = scaleOf(Value.terms());
  const Int Subject = *Numbers.divideExactly({0, Value.Symbolic}, Scale);
  return addMultiple(Constant, rangeOf(*Subject.Symbolic, Taken), Scale);
}

Reasoner::Claim Reasoner::claimAbout(Int Operand, bool IsEquality, bool Holds) {
  if (!Operand.Symbolic)
    return {(IsEquality ? Operand.Constant == 0 : Operand.Constant <= 0) ==
            Holds};
  const int64_t Scale = scaleOf(Operand.terms());
  Decision Says{Numbers.divideExactly({0, Operand.Symbolic}, Scale)->Symbolic};
  // The operand is Scale * Subject - Limit. One step inside the extremes, the
  // arithmetic below cannot overflow.
  const int64_t Limit =
      -std::clamp(Operand.Constant, Range::Lowest + 2, Range::Highest - 1);
  if (IsEquality) {
    if (Limit % Scale != 0)
      return {!Holds};
    Says.Within = {Limit / Scale, Limit / Scale};
    Says.Excluded = !Holds;
  } else if (Scale > 0) {
    const int64_t Most = llvm::divideFloorSigned(Limit, Scale);
    Says.Within = Holds ? Range{.High = Most} : Range{.Low = Most + 1};
  } else {
    const int64_t Least = llvm::divideCeilSigned(Limit, Scale);
    Says.Within = Holds ? Range{.Low = Least} : Range{.High = Least - 1};
  }
  return {std::nullopt, Says};
}

Reasoner::Claim Reasoner::claim(Int Condition, bool Holds, Path Taken) {
  if (Condition.terms().size() != 1 || !isTest(*Condition.terms()[0].Of))
    return claimAbout(simplify(Condition, Taken), true, !Holds);

  const auto [Test, Times] = Condition.terms()[0];
  const bool IfFails = Condition.Constant != 0;
  const bool IfPasses = Condition.Constant != -Times;
  if (IfFails == IfPasses)
    return {IfPasses == Holds};
  const bool Passes = IfPasses == Holds;
  if (Test->Is == Symbol::Form::IsZero)
    return claim(Test->Operand, !Passes, Taken);
  return claimAbout(simplify(Test->Operand, Taken), false, Passes);
}

std::optional<bool> Reasoner::truth(Int Condition, Path Taken) {
  if (!Condition.Symbolic)
    return Condition.Constant != 0;
  const auto [Constant, Says] = claim(Condition, true, Taken);
  if (Constant)
    return Constant;
  const Range Values = rangeOf(*Says.Subject, Taken);
  if (Says.Within.single() && !admits(Taken, *Says.Subject, Says.Within.Low))
    return Says.Excluded;
  if (Says.Within.Low <= Values.Low && Values.High <= Says.Within.High)
    return !Says.Excluded;
  if (Values.High < Says.Within.Low || Says.Within.High < Values.Low)
    return false;
  return std::nullopt;
}

Path Reasoner::extend(Decision Next, Path Taken) {
  Next.Earlier = Taken;
  Next.Length = Taken ? Taken->Length + 1 : 1;
  const Sum &Subject = *Next.Subject;
  Next.Subjects = bitOf(Subject) | (Taken ? Taken->Subjects : 0);
  const Path Last = lastOn(Subject, Taken);
  Next.Holes = Last ? Last->Holes : std::nullopt;
  if (Next.Excluded) {
    const Range Known = Next.Holes.value_or(Next.Within);
    Next.Holes = {std::min(Known.Low, Next.Within.Low),
                  std::max(Known.High, Next.Within.High)};
  }
  Next.Left = narrow(rangeOf(Subject, Taken),
                     Next.Excluded ? Range() : Next.Within, Subject, &Next);
  return new (Memory) Decision(Next);
}

Path Reasoner::assume(Int Condition, bool Holds, Path Taken, bool EntersLoop,
                      bool InSharedCode) {
  auto [Constant, Says] = claim(Condition, Holds, Taken);
  Says.EntersLoop = EntersLoop;
  Says.InSharedCode = InSharedCode;
  Says.Compares = Condition.symbol() && isTest(*Condition.symbol());
  return Constant ? Taken : extend(Says, Taken);
}

Path Reasoner::common(Path A, Path B) {
  llvm::SmallVector<Path, 8> OnlyA, OnlyB;
  while (A != B) {
    const bool LongerA = !B || (A && A->Length >= B->Length);
    Path &Longer = LongerA ? A : B;
    (LongerA ? OnlyA : OnlyB).push_back(Longer);
    Longer = Longer->Earlier;
  }
  for (Path D : llvm::reverse(OnlyA))
    if (llvm::any_of(OnlyB, [&](Path Other) { return D->says(*Other); }))
      A = extend(*D, A);
  return A;
}

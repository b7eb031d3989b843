#include "flow/domain/Path.h"
#include "flow/domain/MultiplyAdd.h"
#include "flow/domain/Value.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace mpitc;
using namespace mpitc::flow;

/// Total + Part * Times, where a bound that overflows is no bound.
static Range addMultiple(Range Total, Range Part, int64_t Times) {
  auto Bound = [&](int64_t Sum, int64_t Added, int64_t None) {
    if (Sum == None || Added == Range::Lowest || Added == Range::Highest)
      return None;
    return multiplyAdd(Added, Times, Sum).value_or(None);
  };
  return {Bound(Total.Low, Times > 0 ? Part.Low : Part.High, Range::Lowest),
          Bound(Total.High, Times > 0 ? Part.High : Part.Low, Range::Highest)};
}

static uint64_t bitOf(const Sum &Subject) {
  return uint64_t(1) << (Subject.Terms.back().Symbol->Id % 64);
}

/// The newest decision on \p Subject.
static Path lastOn(const Sum &Subject, Path PathCondition) {
  for (const uint64_t Bit = bitOf(Subject);
       PathCondition && (PathCondition->Subjects & Bit) &&
       PathCondition->NewestSymbol >= Subject.Terms.back().Symbol->Id;
       PathCondition = PathCondition->Earlier)
    if (PathCondition->Subject == &Subject)
      return PathCondition;
  return nullptr;
}

static bool isExcluded(Path PathCondition, const Sum &Subject, int64_t Value) {
  for (Path D = lastOn(Subject, PathCondition);
       D && D->Holes && D->Holes->Low <= Value && Value <= D->Holes->High;
       D = lastOn(Subject, D->Earlier))
    if (D->Excluded && D->Within.Low == Value)
      return true;
  return false;
}

/// The part of \p Values that lies in \p Within, and does not begin or end on
/// an excluded value.
static Range narrow(Range Values, Range Within, const Sum &Subject,
                    Path PathCondition) {
  Values = {std::max(Values.Low, Within.Low),
            std::min(Values.High, Within.High)};
  while (Values.Low < Values.High &&
         isExcluded(PathCondition, Subject, Values.Low))
    ++Values.Low;
  while (Values.Low < Values.High &&
         isExcluded(PathCondition, Subject, Values.High))
    --Values.High;
  return Values;
}

Range flow::rangeOf(const Sum &Subject, Path PathCondition) {
  const Path Last = lastOn(Subject, PathCondition);
  if (const Symbol *Only = Int{0, &Subject}.symbol())
    return Last ? Last->Left : Only->Bounds;
  Range Result{0, 0};
  for (const Term &T : Subject.Terms)
    Result =
        addMultiple(Result, rangeOf(T.Symbol->Alone, PathCondition), T.Times);
  return Last ? narrow(Result, Last->Left, Subject, Last) : Result;
}

bool flow::admits(Path PathCondition, const Sum &Subject, int64_t Value) {
  const Range Values = rangeOf(Subject, PathCondition);
  return Values.Low <= Value && Value <= Values.High &&
         !isExcluded(PathCondition, Subject, Value);
}

bool flow::exclude(Path A, Path B, const Sum &Subject) {
  const Range InA = rangeOf(Subject, A), InB = rangeOf(Subject, B);
  const Range Both{std::max(InA.Low, InB.Low), std::min(InA.High, InB.High)};
  return Both.Low > Both.High ||
         (Both.single() && (isExcluded(A, Subject, Both.Low) ||
                            isExcluded(B, Subject, Both.Low)));
}

bool flow::decides(Path PathCondition, const Sum &Subject) {
  return lastOn(Subject, PathCondition);
}

static Path lastJoin(Path PathCondition) {
  return !PathCondition || !PathCondition->Cases.empty()
             ? PathCondition
             : PathCondition->EarlierJoin;
}

/// The newest join whose cases may be about \p Subject, or null.
static Path lastJoinOn(const Sum &Subject, Path PathCondition) {
  return PathCondition && (PathCondition->CaseSubjects & bitOf(Subject))
             ? lastJoin(PathCondition)
             : nullptr;
}

/// Whether a decision on \p Subject can rule out a case of \p Join. Weighing a
/// case walks the path, which is too slow to do for every join at every branch.
static bool bearsOn(const Sum &Subject, const Decision &Join) {
  return llvm::any_of(Join.Cases, [&](llvm::ArrayRef<Path> Case) {
    return llvm::any_of(Case, [&](Path D) {
      return llvm::any_of(D->Subject->Terms, [&](const Term &T) {
        return T.Symbol == Subject.Terms.back().Symbol;
      });
    });
  });
}

bool flow::hasCaseOn(Path PathCondition, const Sum &Subject) {
  for (Path J = lastJoinOn(Subject, PathCondition); J; J = J->EarlierJoin)
    for (const llvm::ArrayRef<Path> Case : J->Cases)
      if (llvm::any_of(Case, [&](Path D) { return D->Subject == &Subject; }))
        return true;
  return false;
}

/// Whether \p Wanted holds, as far as the range of its subject tells.
static std::optional<bool> statusOf(const Decision &Wanted,
                                    Path PathCondition) {
  const Range Values = rangeOf(*Wanted.Subject, PathCondition),
              Within = Wanted.Within;
  if (Within.single() && !admits(PathCondition, *Wanted.Subject, Within.Low))
    return Wanted.Excluded;
  if (Within.Low <= Values.Low && Values.High <= Within.High)
    return !Wanted.Excluded;
  if (Values.High < Within.Low || Within.High < Values.Low)
    return false;
  return std::nullopt;
}

static bool isPossible(llvm::ArrayRef<Path> Case, Path PathCondition) {
  return llvm::none_of(
      Case, [&](Path D) { return statusOf(*D, PathCondition) == false; });
}

/// \p Next as the newest link of a path.
static Decision linked(Decision Next, Path PathCondition) {
  const Sum &Subject = *Next.Subject;
  Next.Earlier = PathCondition;
  Next.EarlierJoin = lastJoin(PathCondition);
  Next.Length = PathCondition ? PathCondition->Length + 1 : 1;
  Next.Subjects =
      bitOf(Subject) | (PathCondition ? PathCondition->Subjects : 0);
  Next.CaseSubjects = PathCondition ? PathCondition->CaseSubjects : 0;
  Next.NewestSymbol = std::max(Subject.Terms.back().Symbol->Id,
                               PathCondition ? PathCondition->NewestSymbol : 0);
  for (const llvm::ArrayRef<Path> Case : Next.Cases)
    for (const Path D : Case) {
      Next.CaseSubjects |= bitOf(*D->Subject);
      Next.NewestSymbol = std::max(Next.NewestSymbol, D->NewestSymbol);
    }
  const Path Last = lastOn(Subject, PathCondition);
  Next.Holes = Last ? Last->Holes : std::nullopt;
  if (Next.Excluded) {
    const Range Known = Next.Holes.value_or(Next.Within);
    Next.Holes = {std::min(Known.Low, Next.Within.Low),
                  std::max(Known.High, Next.Within.High)};
  }
  Next.Left = narrow(rangeOf(Subject, PathCondition),
                     Next.Excluded ? Range() : Next.Within, Subject, &Next);
  return Next;
}

/// Whether \p Wanted would leave some join of the path without a case.
static bool endsAllCases(const Decision &Wanted, Path PathCondition) {
  Path J = lastJoinOn(*Wanted.Subject, PathCondition);
  if (!J)
    return false;
  for (const Decision With = linked(Wanted, PathCondition);
       J && J->NewestSymbol >= Wanted.Subject->Terms.back().Symbol->Id;
       J = J->EarlierJoin)
    if (bearsOn(*Wanted.Subject, *J) &&
        llvm::none_of(J->Cases, [&](llvm::ArrayRef<Path> Case) {
          return isPossible(Case, &With);
        }))
      return true;
  return false;
}

bool flow::implies(Path PathCondition, const Decision &Wanted) {
  return statusOf(Wanted, PathCondition) == true;
}

bool flow::contradicts(const Decision &Wanted, Path PathCondition) {
  if (Wanted.Cases.empty())
    return statusOf(Wanted, PathCondition) == false ||
           endsAllCases(Wanted, PathCondition);
  return llvm::all_of(Wanted.Cases, [&](llvm::ArrayRef<Path> Case) {
    return llvm::any_of(Case,
                        [&](Path D) { return contradicts(*D, PathCondition); });
  });
}

bool flow::areExclusive(Path A, Path B) {
  for (Path D = A; D; D = D->Earlier)
    if (contradicts(*D, B))
      return true;
  // It may take several decisions to rule out all the cases of a join.
  for (Path D = B; D; D = D->Earlier)
    if (!D->Cases.empty() && contradicts(*D, A))
      return true;
  return false;
}

bool flow::dependsOnMore(Path PathCondition, Origin Free) {
  while (PathCondition &&
         !(PathCondition->isChoice() && PathCondition->Subject->From > Free))
    PathCondition = PathCondition->Earlier;
  return PathCondition;
}

static bool isTest(const Symbol &S) {
  return S.Kind == Symbol::Form::IsZero || S.Kind == Symbol::Form::IsAtMostZero;
}

std::optional<int64_t> Reasoner::fixedValue(const Symbol &S,
                                            Path PathCondition) {
  // An address stays a symbol, or the object would be lost.
  if (S.Kind == Symbol::Form::Address)
    return std::nullopt;
  if (isTest(S))
    return truth(S.value(), PathCondition);
  return rangeOf(S.Alone, PathCondition).single();
}

Int Reasoner::simplify(Int Value, Path PathCondition) {
  if (!PathCondition)
    return Value;
  Int Result = Value;
  for (const Term &T : Value.terms()) {
    Int Simpler = T.Symbol->value();
    if (const std::optional<int64_t> Fixed =
            fixedValue(*T.Symbol, PathCondition)) {
      Simpler = {*Fixed};
    } else if (T.Symbol->Kind == Symbol::Form::Product) {
      Simpler = {1};
      for (const Symbol *Factor : T.Symbol->Factors)
        Simpler =
            Numbers.multiply(Simpler, simplify(Factor->value(), PathCondition));
    }
    if (Simpler != T.Symbol->value())
      Result = Numbers.addMultiple(
          Numbers.addMultiple(Result, T.Symbol->value(), -T.Times), Simpler,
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

Range Reasoner::range(Int Value, Path PathCondition) {
  const Range Constant{Value.Constant, Value.Constant};
  if (!Value.Symbolic)
    return Constant;
  const int64_t Scale = scaleOf(Value.terms());
  const Int Subject = *Numbers.divideExactly({0, Value.Symbolic}, Scale);
  return addMultiple(Constant, rangeOf(*Subject.Symbolic, PathCondition),
                     Scale);
}

Reasoner::Meaning Reasoner::meaningAbout(Int Operand, bool IsEquality,
                                         bool Holds) {
  if (!Operand.Symbolic)
    return {(IsEquality ? Operand.Constant == 0 : Operand.Constant <= 0) ==
            Holds};
  const int64_t Scale = scaleOf(Operand.terms());
  Decision Says;
  Says.Subject = Numbers.divideExactly({0, Operand.Symbolic}, Scale)->Symbolic;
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

Reasoner::Meaning Reasoner::meaning(Int Condition, bool Holds,
                                    Path PathCondition) {
  if (Condition.terms().size() != 1 || !isTest(*Condition.terms()[0].Symbol))
    return meaningAbout(simplify(Condition, PathCondition), true, !Holds);

  const auto [Test, Times] = Condition.terms()[0];
  const bool IfFails = Condition.Constant != 0;
  const bool IfPasses = Condition.Constant != -Times;
  if (IfFails == IfPasses)
    return {IfPasses == Holds};
  const bool Passes = IfPasses == Holds;
  if (Test->Kind == Symbol::Form::IsZero)
    return meaning(Test->Operand, !Passes, PathCondition);
  return meaningAbout(simplify(Test->Operand, PathCondition), false, Passes);
}

std::optional<bool> Reasoner::truth(Int Condition, Path PathCondition) {
  if (!Condition.Symbolic)
    return Condition.Constant != 0;
  const auto [Constant, Says] = meaning(Condition, true, PathCondition);
  if (Constant)
    return Constant;
  if (const std::optional<bool> Status = statusOf(Says, PathCondition))
    return Status;
  if (!lastJoinOn(*Says.Subject, PathCondition))
    return std::nullopt;
  if (endsAllCases(Says, PathCondition))
    return false;
  if (endsAllCases(meaning(Condition, false, PathCondition).Says,
                   PathCondition))
    return true;
  return std::nullopt;
}

Path Reasoner::extend(const Decision &Next, Path PathCondition) {
  return new (Memory) Decision(linked(Next, PathCondition));
}

Path Reasoner::assume(const Decision &Next, Path PathCondition) {
  Path Result = extend(Next, PathCondition);
  for (Path J = lastJoinOn(*Next.Subject, PathCondition); J;
       J = J->EarlierJoin) {
    Path New = Result;
    while (New != PathCondition && !bearsOn(*New->Subject, *J))
      New = New->Earlier;
    if (New == PathCondition)
      continue;
    auto IsPossible = [&](auto Case) { return isPossible(Case, Result); };
    if (llvm::count_if(J->Cases, IsPossible) == 1)
      for (const Path D : *llvm::find_if(J->Cases, IsPossible))
        if (!statusOf(*D, Result))
          Result = extend(*D, Result);
  }
  return Result;
}

Path Reasoner::assume(Int Condition, bool Holds, Path PathCondition,
                      const Fork &At) {
  auto [Constant, Says] = meaning(Condition, Holds, PathCondition);
  static_cast<Fork &>(Says) = At;
  Says.Holds = Holds;
  Says.Compares = Condition.symbol() && isTest(*Condition.symbol());
  return Constant ? PathCondition : assume(Says, PathCondition);
}

bool flow::followsFrom(Path Later, Path Earlier) {
  for (; Later && Later != Earlier; Later = Later->Earlier)
    if (Later->Kind != Fork::Form::Actual &&
        Later->Kind != Fork::Form::LoopEntry && !implies(Earlier, *Later))
      return false;
  return true;
}

bool flow::testsContentOf(Path PathCondition, const Object *Memory) {
  auto Tests = [&](const Decision *D) {
    return llvm::any_of(allFactors({0, D->Subject}), [&](const Symbol *Read) {
      return Read->ReadAt && Read->ReadAt->object() == Memory;
    });
  };
  for (Path D = PathCondition; D; D = D->Earlier)
    if (Tests(D) || llvm::any_of(D->Cases, [&](const auto &Case) {
          return llvm::any_of(Case, Tests);
        }))
      return true;
  return false;
}

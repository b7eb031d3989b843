#include "flow/prove/LastIteration.h"
#include "llvm/ADT/SmallVector.h"

using namespace mpitc;
using namespace mpitc::flow;

const Symbol *flow::firstCounter(Int Value) {
  const Symbol *First = nullptr;
  for (const Symbol *Factor : allFactors(Value))
    if (Factor->CountsToEnd && (!First || Factor->Id < First->Id))
      First = Factor;
  return First;
}

/// The greatest value that \p Test, whose subject is \p Subject, lets \p
/// Counter have.
static std::optional<Int> greatest(const Symbol &Counter, Int Subject,
                                   const Decision &Test, Algebra &Numbers) {
  const auto *OfCounter = llvm::find_if(
      Subject.terms(), [&](const Term &T) { return T.Symbol == &Counter; });
  if (Test.Excluded || OfCounter == Subject.terms().end() ||
      std::abs(OfCounter->Times) > 1)
    return std::nullopt;
  const int64_t Bound =
      OfCounter->Times > 0 ? Test.Within.High : Test.Within.Low;
  if (Bound == Range::Highest || Bound == Range::Lowest)
    return std::nullopt;
  return Numbers.addMultiple(
      Counter.value(), Numbers.subtract({Bound}, Subject), OfCounter->Times);
}

std::optional<Int> flow::inLastIteration(Int Value, Path PathCondition,
                                         Reasoner &Logic, Algebra &Numbers) {
  const Symbol *Outermost = firstCounter(Value);
  if (!Outermost)
    return std::nullopt;
  llvm::SmallDenseMap<const Symbol *, Int> Ends;
  auto AtEnds = [&](Int Any) {
    return *Numbers.substitute(Any, [&](const Symbol &Factor) {
      const auto Found = Ends.find(&Factor);
      return Found == Ends.end() ? Factor.value() : Found->second;
    });
  };
  auto IsSteady = [&](Int Any) {
    // A flag that the loop changes is widened before its counter is.
    return Numbers.isUnchangedSince(Any, Outermost->Id) &&
           llvm::none_of(allFactors(Any), [](const Symbol *Factor) {
             return Factor->Alone.From == Origin::Widened &&
                    Factor->Bounds.Low != 0;
           });
  };

  llvm::SmallVector<Path, 16> Newest;
  for (Path D = PathCondition; D; D = D->Earlier)
    Newest.push_back(D);
  for (const Path D : llvm::reverse(Newest)) {
    const Int Tested{0, D->Subject}, Subject = AtEnds(Tested);
    const Symbol *Counter =
        D->Kind == Fork::Form::LoopEntry ? firstCounter(Subject) : nullptr;
    if (Counter && Counter->Id >= Outermost->Id) {
      const std::optional<Int> End = greatest(*Counter, Subject, *D, Numbers);
      if (!End || !IsSteady(*End))
        return std::nullopt;
      if (const auto Known = Numbers.ignoringUnseenWrites(*End).known();
          Known && *Known < 0)
        return std::nullopt;
      Ends[Counter] = *End;
    } else if (const auto Known =
                   Logic
                       .range(Numbers.ignoringUnseenWrites(Subject),
                              PathCondition)
                       .single()) {
      if ((D->Within.Low <= *Known && *Known <= D->Within.High) == D->Excluded)
        return std::nullopt;
    } else if (Subject != Tested
                   ? !D->Excluded || Subject.origin() > Origin::Ranks
                   : !Ends.empty() && !IsSteady(Subject)) {
      // Only `if (peer != rank)` is sure to pass on some rank.
      return std::nullopt;
    }
  }
  return Ends.empty() ? std::nullopt : std::optional(AtEnds(Value));
}

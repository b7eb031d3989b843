#include "rules/common/Excess.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::allFactors;
using flow::CallFact;
using flow::Factors;
using flow::Int;
using flow::Symbol;

flow::Path rules::withAssumedSize(const CallFact &Call, Reporter &Out) {
  if (!Call.Size.Symbolic ||
      !flow::admits(Call.Taken, *Call.Size.Symbolic, Call.AssumedSize))
    return Call.Taken;
  return Out.logic().assume(
      Out.numbers().subtract(Call.Size, {Call.AssumedSize}), false, Call.Taken);
}

/// Whether the path ties an unknown of \p Excess to the rank or the size, as a
/// loop over the ranks does its counter, or these two to each other.
static bool growsWithRanks(Int Excess, const CallFact &Call) {
  auto IsOfRanks = [&](const Symbol *S) {
    return S->value() == Call.Size || S->value() == Call.Rank;
  };
  const Factors Own = allFactors(Excess);
  auto Matters = [&](const Symbol *S) {
    return IsOfRanks(S) || llvm::is_contained(Own, S);
  };
  for (flow::Path D = Call.Taken; D; D = D->Earlier)
    if (const Factors Tied = allFactors({0, D->Subject});
        llvm::any_of(Tied, IsOfRanks) && llvm::count_if(Tied, Matters) > 1)
      return true;
  return false;
}

bool rules::isPositive(Int Excess, Int Count, const CallFact &Call,
                       Reporter &Out) {
  if (Excess.known())
    return Excess.Constant > 0;
  const flow::Path Taken =
      growsWithRanks(Excess, Call) ? Call.Taken : withAssumedSize(Call, Out);
  Excess = Out.logic().simplify(Excess, Taken);
  Count = Out.logic().simplify(Count, Taken);
  if (Out.logic().range(Count, Taken).High < 1)
    return false;
  if (Out.logic().range(Excess, Taken).Low > 0)
    return true;

  // The excess must grow with the count, and be there at its least.
  if (llvm::any_of(Count.terms(),
                   [](const flow::Term &T) { return T.Times < 0; }))
    return false;
  const Factors Counted = allFactors(Count);
  typemap::Number Least = Excess.Constant;
  for (const flow::Term &T : Excess.terms()) {
    typemap::Number Product = T.Times;
    for (const Symbol *Factor : factorsOf(T)) {
      if (T.Times < 0 || !llvm::is_contained(Counted, Factor))
        return false;
      // Where a factor of the whole count is zero, nothing moves.
      const bool MayBeZero =
          Count.Constant > 0 ||
          llvm::any_of(Count.terms(), [&](const flow::Term &Each) {
            return !llvm::is_contained(factorsOf(Each), Factor);
          });
      const int64_t Low = flow::rangeOf(Factor->Alone, Taken).Low;
      // Only the whole count is sure not to be negative, and so is a length.
      if (MayBeZero && Low < 0 && !Factor->IsDimension)
        return false;
      Product = typemap::multiply(Product, std::max<int64_t>(Low, !MayBeZero));
    }
    Least = typemap::add(Least, Product);
  }
  return Least > 0;
}

bool rules::exceedsAsReadAgain(Int End, Int Size, flow::Algebra &Numbers) {
  if (!(Numbers.timeless(Numbers.subtract(End, Size)).known() > 0))
    return false;
  // Programs do keep an old length, to find what has been appended.
  for (const Symbol *Own : allFactors(End))
    for (const Symbol *Other : allFactors(Size))
      if (Own->Id < Other->Id &&
          Numbers.timeless(Own->value()) == Numbers.timeless(Other->value()))
        return false;
  return true;
}

bool rules::isWeighed(Int Length, flow::Path Taken, flow::Algebra &Numbers) {
  const Factors Own = allFactors(Numbers.timeless(Length));
  for (; Taken; Taken = Taken->Earlier)
    if (!Taken->EntersLoop && Taken->Subject->Terms.size() > 1)
      for (const Symbol *Compared : allFactors({0, Taken->Subject}))
        if (llvm::is_contained(Own,
                               Numbers.timeless(Compared->value()).symbol()))
          return true;
  return false;
}

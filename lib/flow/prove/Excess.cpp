#include "flow/prove/Excess.h"

using namespace mpitc;
using namespace mpitc::flow;

Path flow::withAssumedSize(const CallFact &Call, const Trace &Facts) {
  const Int Difference = Facts.Numbers->subtract(Call.Size, {Call.AssumedSize});
  return Facts.Logic->truth(Difference, Call.PathCondition).has_value()
             ? Call.PathCondition
             : Facts.Logic->assume(Difference, false, Call.PathCondition);
}

/// Whether the path ties an unknown of \p Excess to the rank or the size, as a
/// loop over the ranks does its counter, or these two to each other.
static bool growsWithRanks(Int Excess, const CallFact &Call) {
  auto IsOfRanks = [&](const Symbol *S) {
    return S->value() == Call.Size || S->value() == Call.Rank;
  };
  const Factors Unknowns = allFactors(Excess);
  auto Matters = [&](const Symbol *S) {
    return IsOfRanks(S) || llvm::is_contained(Unknowns, S);
  };
  for (Path D = Call.PathCondition; D; D = D->Earlier)
    if (const Factors Tied = allFactors({0, D->Subject});
        llvm::any_of(Tied, IsOfRanks) && llvm::count_if(Tied, Matters) > 1)
      return true;
  return false;
}

/// \p Excess with each remainder in terms of its quotient, and with `n` for a
/// size of `max(1, n)`.
static Int expandOperations(Int Excess, Algebra &Numbers) {
  Int Result = Excess;
  for (const auto [Part, Times] : Excess.terms()) {
    if (Part->Kind != Symbol::Form::Operation)
      continue;
    const Int A = Part->Operand, B = Part->Second;
    Int Plain = Part->value();
    if (Part->Operator == ir::Operator::Maximum && Times < 0) {
      if (const Int Floor = A.known() ? A : B;
          Floor.known() && Floor.Constant <= 1)
        Plain = A.known() ? B : A;
    } else if (Part->Operator == ir::Operator::Remainder) {
      for (const Symbol *Other : allFactors(Excess))
        if (Other->Kind == Symbol::Form::Operation &&
            Other->Operator == ir::Operator::Divide && Other->Operand == A &&
            Other->Second == B)
          Plain = Numbers.subtract(A, Numbers.multiply(B, Other->value()));
    }
    Result = Numbers.addMultiple(Result, Numbers.subtract(Plain, Part->value()),
                                 Times);
  }
  return Result;
}

bool flow::isPositive(Int Excess, Int Count, const CallFact &Call,
                      const Trace &Facts) {
  if (Excess.known())
    return Excess.Constant > 0;
  if (const Int Plain = expandOperations(Excess, *Facts.Numbers);
      Plain != Excess && isPositive(Plain, Count, Call, Facts))
    return true;
  const Path PathCondition = growsWithRanks(Excess, Call)
                                 ? Call.PathCondition
                                 : withAssumedSize(Call, Facts);
  Excess = Facts.Logic->simplify(Excess, PathCondition);
  Count = Facts.Logic->simplify(Count, PathCondition);
  if (Facts.Logic->range(Count, PathCondition).High < 1)
    return false;
  if (Facts.Logic->range(Excess, PathCondition).Low > 0)
    return true;

  // As where a count of bytes is given a larger type.
  if (const int64_t Times =
          Count.Symbolic && Excess.Symbolic
              ? Excess.terms()[0].Times / Count.terms()[0].Times
              : 0;
      Times > 0 &&
      Facts.Numbers->addMultiple(Excess, Count, -Times).known() >= 0)
    return true;

  // The excess must grow with the count, and be there at its least.
  if (llvm::any_of(Count.terms(), [](const Term &T) { return T.Times < 0; }))
    return false;
  const Factors Counted = allFactors(Count);
  typemap::Number Least = Excess.Constant;
  for (const Term &T : Excess.terms()) {
    typemap::Number Product = T.Times;
    for (const Symbol *Factor : factorsOf(T)) {
      if (T.Times < 0 || !llvm::is_contained(Counted, Factor))
        return false;
      // Where a factor of the whole count is zero, nothing moves.
      const bool MayBeZero =
          Count.Constant > 0 ||
          llvm::any_of(Count.terms(), [&](const Term &Each) {
            return !llvm::is_contained(factorsOf(Each), Factor);
          });
      const int64_t Low = rangeOf(Factor->Alone, PathCondition).Low;
      // Only the whole count is sure not to be negative, and so is a length.
      if (MayBeZero && Low < 0 && !Factor->IsDimension)
        return false;
      Product = typemap::multiply(Product, std::max<int64_t>(Low, !MayBeZero));
    }
    Least = typemap::add(Least, Product);
  }
  return Least > 0;
}

bool flow::outgrows(Int End, Int Size, Int Count, const CallFact &Call,
                    const Trace &Facts) {
  Algebra &Numbers = *Facts.Numbers;
  auto BytesOfEach = [&](Int Bytes) -> int64_t {
    const int64_t Times = Bytes.Symbolic && Count.Symbolic
                              ? Bytes.terms()[0].Times / Count.terms()[0].Times
                              : 0;
    return Numbers.addMultiple(Bytes, Count, -Times).known() ? Times : 0;
  };
  const int64_t Room = BytesOfEach(Size);
  bool Grows = Room > 0 && BytesOfEach(End) > Room;
  // The count may have been divided, as if it were of bytes.
  const Int Excess = Numbers.subtract(End, Size);
  for (const auto [Part, Times] : Excess.terms())
    Grows |= Part->Kind == Symbol::Form::Operation &&
             Part->Operator == ir::Operator::Divide && Part->Operand == Count &&
             Part->Second.known() > 1 && Times < 0 &&
             BytesOfEach(Numbers.addMultiple(Excess, Part->value(), -Times)) >
                 -Times / Part->Second.Constant;
  return Grows &&
         Facts.Logic->range(Count, Call.PathCondition).High > INT16_MAX &&
         !isWeighed(Count, Call.PathCondition, Numbers);
}

/// Only code that is given such a number may change it.
static bool isFortranDummy(const Symbol *Number) {
  const Value *Place = Number->ReadAt;
  return Place && Place->View && Place->View->isFortran() &&
         Place->View->isInteger() && Place->Number == Int{} &&
         Place->object()->Address.origin() == Origin::Parameter;
}

bool flow::exceedsAsReadAgain(Int End, Int Size, Algebra &Numbers) {
  const Int Excess = Numbers.ignoringUnseenWrites(Numbers.subtract(End, Size)),
            Held = Numbers.ignoringUnseenWrites(Size);
  // No term of a size is negative, so more of one is too much.
  auto IsMoreOfSize = [&](const Term &More) {
    return More.Times > 0 && Held.terms().size() == 1 && Held.Constant == 0 &&
           Held.terms()[0].Symbol == More.Symbol && Held.terms()[0].Times > 0;
  };
  if (Excess == Int{} || Excess.Constant < 0 ||
      !llvm::all_of(Excess.terms(), IsMoreOfSize) ||
      (Excess.Symbolic && !llvm::all_of(allFactors(End), isFortranDummy)))
    return false;
  // Programs do keep an old length, to find what has been appended.
  for (const Symbol *Used : allFactors(End))
    for (const Symbol *Other : allFactors(Size))
      if (Used->Id < Other->Id &&
          Numbers.areAlike(Used->value(), Other->value()))
        return false;
  return true;
}

bool flow::exceedsInEveryShape(Int End, Int Size, const CallFact &Call,
                               const Trace &Facts) {
  Algebra &Numbers = *Facts.Numbers;
  const Int Excess =
      Facts.Logic->simplify(Numbers.subtract(End, Size), Call.PathCondition);
  const Factors Extents = allFactors(Size);
  // A lone term of a size, such as room for a header, may well be zero.
  auto IsExtent = [&](const Symbol *Factor) {
    return llvm::any_of(Size.terms(), [&](const Term &T) {
      return llvm::is_contained(factorsOf(T), Factor) &&
             (T.Symbol != Factor || Extents.size() == 1);
    });
  };
  return Excess != Int{} && Excess.Constant >= 0 &&
         llvm::all_of(Excess.terms(), [&](const Term &T) {
           return T.Times > 0 && llvm::all_of(factorsOf(T), IsExtent);
         });
}

bool flow::exceedsWithoutRest(Int End, Int Size, const CallFact &Call,
                              const Trace &Facts) {
  Algebra &Numbers = *Facts.Numbers;
  if (End.terms().size() != 1 || End.Constant <= 0)
    return false;
  const auto Parts = factorsOf(End.terms()[0]);
  const auto *Quotient = llvm::find_if(Parts, [](const Symbol *Each) {
    return Each->Kind == Symbol::Form::Operation &&
           Each->Operator == ir::Operator::Divide;
  });
  if (Quotient == Parts.end())
    return false;
  const Symbol *Chunks = *Quotient;
  const Int InChunks = Numbers.multiply(Chunks->value(), Chunks->Second);
  if (InChunks.terms().size() != 1 || InChunks.terms()[0].Times <= 0)
    return false;
  const int64_t Element = End.terms()[0].Times / InChunks.terms()[0].Times;
  if (!Numbers.addMultiple(End, InChunks, -Element).known())
    return false;
  const Int Whole = Numbers.addMultiple({}, Chunks->Operand, Element);
  if (Numbers.ignoringUnseenWrites(Numbers.subtract(Whole, Size)) != Int{})
    return false;
  for (Path D = Call.PathCondition; D; D = D->Earlier)
    if (D->Kind != Fork::Form::LoopEntry &&
        llvm::any_of(allFactors({0, D->Subject}), [](const Symbol *S) {
          return S->Kind == Symbol::Form::Operation;
        }))
      return false;
  const Int Rest = Numbers.subtract(Chunks->Operand, InChunks);
  auto IsRest = [&](const Argument &Count) {
    const Symbol *Left = Count.Number.symbol();
    return Numbers.ignoringUnseenWrites(Numbers.subtract(Count.Number, Rest)) ==
               Int{} ||
           (Left && Left->Kind == Symbol::Form::Operation &&
            Left->Operator == ir::Operator::Remainder &&
            Left->Second == Chunks->Second);
  };
  return llvm::any_of(Facts.Calls, [&](const CallFact *Other) {
    return Other->In == Call.In && llvm::any_of(Other->Arguments, IsRest);
  });
}

bool flow::exceedsAtBound(Int End, Int Size, Int Count, int64_t Element,
                          const CallFact &Call, const Trace &Facts) {
  Algebra &Numbers = *Facts.Numbers;
  if (!Count.Symbolic || Count.Constant <= 0)
    return false;
  const Int Gap = Numbers.ignoringUnseenWrites(Numbers.subtract(
      Numbers.addMultiple(End, {Count.Constant}, -Element), Size));
  bool IsReached = false;
  for (Path D = Call.PathCondition; D && Gap.Symbolic; D = D->Earlier) {
    const Int Tested = Numbers.ignoringUnseenWrites({0, D->Subject});
    const int64_t Times =
        Tested.Symbolic ? Gap.terms()[0].Times / Tested.terms()[0].Times : 0;
    const typemap::Number Rest =
        Numbers.addMultiple(Gap, Tested, -Times).known();
    if (!Rest) {
      // Another test of the same numbers may keep them from the bound.
      if (D->Subject->Terms.size() > 1 &&
          llvm::any_of(allFactors(Tested), [&](const Symbol *Each) {
            return llvm::is_contained(allFactors(Gap), Each);
          }))
        return false;
      continue;
    }
    const typemap::Number Most = typemap::add(
        Rest,
        typemap::multiply(Times > 0 ? D->Within.High : D->Within.Low, Times));
    if (D->Excluded ? Most == 0 : Most && *Most < 0)
      return false;
    IsReached |= Most == 0 && D->Kind == Fork::Form::Branch;
  }
  return IsReached;
}

bool flow::isWeighed(Int Length, Path PathCondition, Algebra &Numbers) {
  const Factors Unknowns = allFactors(Numbers.ignoringUnseenWrites(Length));
  for (; PathCondition; PathCondition = PathCondition->Earlier)
    if (PathCondition->isChoice() && !PathCondition->IsGuard &&
        PathCondition->Subject->Terms.size() > 1)
      for (const Symbol *Compared : allFactors({0, PathCondition->Subject}))
        if (llvm::is_contained(
                Unknowns,
                Numbers.ignoringUnseenWrites(Compared->value()).symbol()))
          return true;
  return false;
}

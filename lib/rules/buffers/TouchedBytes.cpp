#include "rules/buffers/TouchedBytes.h"
#include "flow/prove/Excess.h"
#include "flow/prove/LastIteration.h"
#include "rules/buffers/Geometry.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Int;
using flow::Symbol;
using mpi::Role;

std::optional<TouchedBytes> rules::bytesTouchedBy(const flow::Datatype &Type,
                                                  Int Offset, Int Copies,
                                                  typemap::Dialect In,
                                                  flow::Algebra &Numbers) {
  const typemap::Shape &Data = Type.Map->shape(In);
  const typemap::Number Extent = Type.Map->bounds(In).extent();
  if (!Data.End && Type.Built && !Type.IsSummary &&
      Type.Built->routine().Kind == mpi::Action::Contiguous) {
    const flow::Datatype *Old = Type.Built->find(Role::OldType)->datatype();
    const flow::Argument &Count = *Type.Built->find(Role::Count);
    if (Old && Old->Named && Count.Kind == flow::Value::Form::Integer)
      return bytesTouchedBy(
          *Old, Offset, Numbers.multiply(Copies, Count.Number), In, Numbers);
  }
  if (const std::optional<Geometry> Lies =
          Data.End && Extent ? std::nullopt : geometryOf(Type, In, Numbers);
      Lies && (Lies->End.Symbolic || Lies->Extent.Symbolic))
    return TouchedBytes{
        Numbers.add(Offset, Lies->Begin),
        Numbers.add(
            Numbers.add(Offset, Lies->End),
            Numbers.multiply(Numbers.subtract(Copies, {1}), Lies->Extent)),
        Copies,
        /*Overflows=*/false,
        /*IsShaped=*/true,
        Lies->Extent};
  if (!Data.Begin || !Data.End || Type.Map->size() == 0)
    return std::nullopt;
  TouchedBytes Result{Numbers.add(Offset, {*Data.Begin}),
                      Numbers.add(Offset, {*Data.End}), Copies};
  if (Extent) {
    Int &Moves = *Extent < 0 ? Result.Begin : Result.End;
    Moves = Numbers.addMultiple(Moves, Numbers.subtract(Copies, {1}), *Extent);
    Result.Overflows =
        Copies.known() > 0 && Offset.known() && !Result.End.known();
  }
  return Result;
}

/// Whether \p End is the size of one row, times a number of rows that may be
/// above one.
static bool spansRows(const Placement &P, Int End, Reporter &Out) {
  const std::optional<int64_t> Element = P.Type.Map->size();
  if (P.At.object()->Declared || !Element || End.terms().empty() ||
      P.ObjectSize->known().value_or(INT64_MAX) <= *Element)
    return false;
  const flow::Path PathCondition = withAssumedSize(*P.Transfer.Call, Out.Facts);
  return llvm::any_of(factorsOf(End.terms().back()), [&](const Symbol *Rows) {
    return Rows->IsDimension &&
           flow::rangeOf(Rows->Alone, PathCondition).High > 1 &&
           Out.numbers().multiply(*P.ObjectSize, Rows->value()) == End;
  });
}

/// Whether the iteration at the end of a loop is as sure to move data as any.
/// One that begins past the buffer may be there only to tell that it has ended.
static bool movesDataToTheEnd(const Placement &P, Reporter &Out) {
  flow::Algebra &Numbers = Out.numbers();
  const CallFact &Call = *P.Transfer.Call;
  if (const std::optional<Int> Begin = flow::inLastIteration(
          P.At.Number, Call.PathCondition, Out.logic(), Numbers);
      Begin && P.Copies.known() &&
      Numbers.ignoringUnseenWrites(Numbers.subtract(*P.ObjectSize, *Begin))
              .known() > 0)
    return true;
  const uint32_t Start = flow::firstCounter(P.At.Number)->Id;
  return Numbers.isUnchangedSince(P.Copies, Start) &&
         llvm::all_of(
             std::array{Role::Destination, Role::Source}, [&](Role Peer) {
               // One that is read from a table may be MPI_PROC_NULL.
               const flow::Argument *Actual = Call.find(Peer);
               return !Actual || Numbers.isUnchangedSince(
                                     flow::inLastIteration(Actual->Number,
                                                           Call.PathCondition,
                                                           Out.logic(), Numbers)
                                         .value_or(Actual->Number),
                                     Start);
             });
}

/// Whether a type that spans the array of \p Size is repeated once for each of
/// its cells or rows.
static bool repeatsWholeShape(const TouchedBytes &Touched, Int Size) {
  const flow::Term *Copies = leadingTerm(Touched.Count),
                   *Each = leadingTerm(Touched.Extent),
                   *Room = leadingTerm(Size);
  return Copies && Each && Room && Copies->Times > 0 && *Each == *Room &&
         llvm::all_of(factorsOf(*Copies), [&](const Symbol *Factor) {
           return llvm::is_contained(factorsOf(*Room), Factor);
         });
}

bool rules::isPastBound(const Placement &P, Int End, Int Size, Reporter &Out) {
  const typemap::Number Element = P.Type.Map->size();
  return Element && P.Copies == P.Count.Number &&
         exceedsAtBound(End, Size, P.Copies, *Element, *P.Transfer.Call,
                        Out.Facts);
}

bool rules::isPastEnd(const Placement &P, const TouchedBytes &Touched,
                      Reporter &Out) {
  flow::Algebra &Numbers = Out.numbers();
  const CallFact &Call = *P.Transfer.Call;
  const Int Size = *P.ObjectSize;
  auto Exceeds = [&](Int End) {
    return isPositive(Numbers.subtract(End, Size), Touched.Count, Call,
                      Out.Facts) ||
           exceedsAsReadAgain(End, Size, Numbers) ||
           (Touched.IsShaped &&
            exceedsInEveryShape(End, Size, Call, Out.Facts));
  };
  if (Touched.IsShaped &&
      (Exceeds(Numbers.subtract(Touched.End, Touched.Begin)) ||
       repeatsWholeShape(Touched, Size)))
    return true;
  // What is longer than the object leaves it, wherever it begins.
  if (Touched.Overflows ||
      Numbers.subtract(Numbers.subtract(Touched.End, Touched.Begin), Size)
              .known() > 0 ||
      Exceeds(Touched.End) || spansRows(P, Touched.End, Out) ||
      isPastBound(P, Touched.End, Size, Out) ||
      (P.Type.Named &&
       outgrows(Touched.End, Size, Touched.Count, Call, Out.Facts)))
    return true;
  const std::optional<Int> Last = flow::inLastIteration(
      Touched.End, Call.PathCondition, Out.logic(), Numbers);
  return Last && flow::firstCounter(P.At.Number) && movesDataToTheEnd(P, Out) &&
         (Exceeds(*Last) || exceedsWithoutRest(*Last, Size, Call, Out.Facts));
}

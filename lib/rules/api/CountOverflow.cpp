#include "rules/api/Api.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

/// Whether the argument is a place in a file, or the size of a window.
static bool isWideSize(const flow::CallFact &Call, int Position) {
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  return Expected.Passed == mpi::Passing::Value &&
         (Expected.Plays == mpi::Role::FileOffset ||
          (Expected.Plays == mpi::Role::Size &&
           Expected.Type == mpi::ArgumentType::Aint));
}

static void checkNarrowProduct(const flow::CallFact &Call, int Position,
                               Reporter &Out) {
  if (!Call.Arguments[Position].IsNarrowProduct)
    return;
  const Blame At = Blame(Call).onArgument(Position);
  Out.report(
      At, Check::CountOverflow, Level::Strict,
      formatv("{0} is multiplied out in 32 bits, and so wraps above 2 GiB; "
              "compute it in 64 bits from the first factor on",
              nameOfArgument(At, Position)),
      Claim::Form::Unconditional);
}

static bool checkWrapped(const flow::CallFact &Call, int Position,
                         const flow::Value &Operand, Reporter &Out) {
  const flow::Symbol *Wrapped =
      findSymbol(Operand.Number, flow::Symbol::Form::Wrapped);
  if (!Wrapped || Operand.Kind != flow::Value::Form::Integer)
    return false;
  const flow::Loss &Lost = *Wrapped->Lost;
  const Blame At = Blame(Call).with(Operand).about(Position);
  Finding &Found = Out.report(
      At, Check::CountOverflow, Level::Default,
      formatv("{0} is computed from {1}, which does not fit in {2}; "
              "{3}",
              nameOfArgument(At, Position), Lost.Whole.Constant,
              describe(*Lost.Into),
              isWideSize(Call, Position)
                  ? "widen the first factor"
                  : "use a larger datatype or a large-count routine"));
  if (Lost.Cast)
    Found.note(Lost.Cast->Written, "the cast drops the upper bits");
  return true;
}

void rules::checkCountOverflow(const flow::CallFact &Call, Transfers Sides,
                               Reporter &Out) {
  using enum mpi::Role;
  for (auto [Position, Actual] : llvm::enumerate(Call.Arguments)) {
    const mpi::Role Plays = Call.routine().Parameters[Position].Plays;
    if (isWideSize(Call, Position)) {
      if (!checkWrapped(Call, Position, Actual, Out))
        checkNarrowProduct(Call, Position, Out);
      continue;
    }
    const bool OfSide =
        !Call.routine().Sides.empty() && Plays != TargetDisplacement;
    const bool IsUsed =
        OfSide
            ? llvm::any_of(Sides,
                           [&](const Transfer &T) {
                             return T.IsCertain &&
                                    llvm::is_contained(
                                        {T.Side->Count, T.Side->Displacements},
                                        int(Position));
                           })
            : llvm::is_contained({Count, BlockLength, BlockLengths,
                                  Displacements, Stride, LowerBound, Extent,
                                  Sizes, Subsizes, Starts, TargetDisplacement},
                                 Plays);
    if (IsUsed && !checkWrapped(Call, Position, Actual, Out))
      for (const flow::Operand &Item : Actual.Items)
        if (checkWrapped(Call, Position, Item, Out))
          break;
  }
}

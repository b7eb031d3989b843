#include "rules/api/Api.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

static bool checkWrapped(const flow::CallFact &Call, int Position,
                         const flow::Value &Operand, Reporter &Out) {
  const flow::Symbol *Wrapped =
      findSymbol(Operand.Number, flow::Symbol::Form::Wrapped);
  if (!Wrapped || Operand.Kind != flow::Value::Form::Integer)
    return false;
  const flow::Loss &Lost = *Wrapped->Lost;
  const Blame At = Blame(Call).with(Operand).about(Position);
  Finding &Found =
      Out.report(At, Check::CountOverflow, Level::Default,
                 formatv("{0} is computed from {1}, which does not fit in {2}; "
                         "use a larger datatype or a "
                         "large-count routine",
                         nameOfArgument(At, Position), Lost.Whole.Constant,
                         describe(*Lost.Into)));
  if (Lost.Cast)
    Found.note(Lost.Cast->Written, "the cast drops the upper bits");
  return true;
}

void rules::checkCountOverflow(const flow::CallFact &Call, Transfers Sides,
                               Reporter &Out) {
  using enum mpi::Role;
  for (auto [Position, Actual] : llvm::enumerate(Call.Arguments)) {
    const mpi::Role Plays = Call.routine().Parameters[Position].Plays;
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

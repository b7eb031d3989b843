#include "rules/common/Placement.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::Action;
using mpi::OperationKind;

static void report(const Transfer &T, Level Severity,
                   const std::string &Message, Reporter &Out) {
  Blame At = Blame(*T.Call).with(T.Type);
  if (const flow::Argument *Op = T.Call->find(mpi::Role::Op))
    At = At.with(*Op);
  Finding &Found = Out.report(At, Check::ReductionOp, Severity, Message);
  if (T.datatype())
    noteOrigin(Found, At, *T.datatype(), T.Type.SourceLiteral);
}

/// What is wrong with the operation in this routine, whatever the datatype.
static std::string whyForbidden(const CallFact &Call) {
  const flow::Argument &Actual = *Call.find(mpi::Role::Op);
  const mpi::Operation *Op = Actual.operation();
  const std::string &Routine = Call.routine().Name;
  const bool IsRemote = Call.routine().Kind != Action::Reduce;
  if (Actual.createdBy() && IsRemote)
    return Routine +
           " takes only predefined operations, not one from MPI_Op_create";
  if (Actual.known() == 0 || (Op && Op->Kind == OperationKind::Null))
    return Routine + " is given a null operation";
  if (Op && Op->Kind >= OperationKind::Replace && !IsRemote)
    return formatv("{0} is for one-sided calls only, not for {1}", Op->Name,
                   Routine);
  // Only the routines that fetch have a result buffer as a third side.
  if (Op && Op->Kind == OperationKind::NoOp && Call.routine().Sides.size() < 3)
    return "MPI_NO_OP is for the calls that fetch only, not for " + Routine;
  return {};
}

/// The predefined type that the operation is applied to; null if it is unknown
/// or a fault has been reported.
static const mpi::Predefined *
elementOf(const Transfer &T, const mpi::Operation *Op, Reporter &Out) {
  const flow::Datatype *Type = T.datatype();
  const mpi::Routine &Routine = T.Call->routine();
  if (!Type || Type->Named)
    return Type ? Type->Named : nullptr;
  if (!Type->Built->routine().isConstructor())
    return nullptr;
  if (Routine.Kind == Action::Reduce) {
    if (Op)
      report(T, Level::Default,
             formatv("{0} is defined on predefined types only, but {1} is "
                     "derived; use an operation "
                     "from MPI_Op_create",
                     Op->Name, nameOfType(T)),
             Out);
  } else if (Routine.Kind != Action::Accumulate) {
    report(T, Level::Default,
           formatv("{0} takes only a predefined type, but {1} is derived",
                   Routine.Name, nameOfType(T)),
           Out);
  } else if (Type->Map->Uniform) {
    return Type->Map->Uniform;
  } else if (Type->Map->size() > 0) {
    report(T, Level::Default,
           formatv("{0} needs a type made of one predefined type, but {1} "
                   "mixes several",
                   Routine.Name, nameOfType(T)),
           Out);
  }
  return nullptr;
}

void rules::checkReductionOp(const CallFact &Call, Transfers Sides,
                             Reporter &Out) {
  const bool Swaps = Call.routine().Kind == Action::CompareAndSwap;
  if (Sides.empty() || (!Swaps && !Call.find(mpi::Role::Op)))
    return;
  if (const std::string Why = Swaps ? "" : whyForbidden(Call); !Why.empty())
    return report(Sides.front(), Level::Default, Why, Out);

  const mpi::Operation *Op = operationOf(Call);
  for (const Transfer &T : Sides) {
    const mpi::Predefined *Element = elementOf(T, Op, Out);
    if (Element && Swaps && !mpi::isComparable(*Element))
      return report(T, Level::Default,
                    formatv("MPI_Compare_and_swap is defined on integers and "
                            "logicals, not on {0}",
                            Element->Name),
                    Out);
    const mpi::Validity Standing =
        Element && Op ? mpi::validity(*Op, *Element) : mpi::Validity::Defined;
    if (Standing != mpi::Validity::Defined)
      return report(
          T,
          Standing == mpi::Validity::Tolerated ? Level::Strict : Level::Default,
          formatv("{0} is not defined on {1}{2}", Op->Name, Element->Name,
                  Standing == mpi::Validity::Tolerated
                      ? ", although Open MPI and MPICH accept it"
                      : ""),
          Out);
  }
}

// The memory of a nonblocking transfer must live until its request completes.

#include "rules/buffers/Buffers.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::MemoryFact;

static void reportGone(const MemoryFact &End, const Transfer &T,
                       Reporter &Out) {
  const mpi::Routine &Called = End.Call->routine();
  const Blame At = Blame(*End.Call).onArgument(T.Side->Buffer);
  Out.report(
         At, Check::PendingBuffer, Level::Default,
         formatv(Called.Persistent
                     ? "{0} has been freed when the request of {1} is started"
                     : "{0} has been freed when {1} uses it",
                 nameOfBuffer(T, At), Called.Name),
         Called.Persistent ? Claim::Form::Unconditional : Claim::Form::Missing)
      .note(End.Where, "freed here");
}

static void report(const MemoryFact &End, const Transfer &T, Reporter &Out) {
  if (End.Kind == MemoryFact::Form::Gone)
    return reportGone(End, T, Out);
  const flow::CallFact &Call = *End.Call;
  Blame At = Blame(Call).onArgument(T.Side->Buffer);
  if (End.In)
    At = At.within(*End.In);
  using enum MemoryFact::Form;
  // A reply, or a barrier, may well prove that the transfer is over. And other
  // code may have reserved room in a container that it has made.
  const bool MayBeSafe =
      End.Advanced == flow::Progress::Overtaken ||
      (End.Kind == Outgrown && End.Memory->Kind == flow::Object::Form::Foreign);
  Finding &Found = Out.report(
      At, Check::PendingBuffer, MayBeSafe ? Level::Strict : Level::Default,
      formatv(
          "{0} {1} before the request of {2} has completed; wait for it first",
          nameOfBuffer(T, At),
          End.Kind == Freed      ? "is freed"
          : End.Kind == Outgrown ? "may move, as its container grows"
                                 : "goes out of scope",
          Call.routine().Name),
      Claim::Form::Unconditional);
  if (End.Kind == OutOfScope)
    noteObject(Found, *T.Buffer);
  else
    Found.note(End.Where, End.Kind == Freed ? "freed here" : "it grows here");
}

void rules::checkPendingBuffers(Reporter &Out) {
  for (const MemoryFact &End : Out.Facts.Memory) {
    // A further test may tell that nothing was started, or lead to an error.
    if (End.Kind == MemoryFact::Form::Followed ||
        unitOf(*End.Call).Library.IsStub ||
        !flow::followsFrom(End.PathCondition, End.Call->PathCondition))
      continue;
    // Fortran keeps a constant in static memory, and makes no name for it.
    if (unitOf(*End.Call).IsFortran && End.Memory->Declared &&
        End.Memory->Declared->Name.empty())
      continue;
    for (const Transfer &T : transfersOf(*End.Call, Out.numbers()))
      if (T.Buffer && T.Buffer->object() == End.Memory && T.IsCertain &&
          T.movesData())
        report(End, T, Out);
  }
}

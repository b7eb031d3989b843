#include "rules/buffers/Buffers.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

void rules::checkTemporaryBuffers(const flow::CallFact &Call, Transfers Sides,
                                  Reporter &Out) {
  if (!Call.routine().Asynchronous)
    return;
  for (const Transfer &T : Sides) {
    if (!T.Buffer || !T.IsCertain || !T.movesData())
      continue;
    const ir::Argument &Passed = Call.Site->Arguments[T.Side->Buffer];
    const flow::Object *Actual =
        Passed.MayBeCopied ? T.Buffer->object() : nullptr;
    if (!Passed.IsCopied && !(Actual && Actual->IsStrided))
      continue;
    const Blame Here = Blame(Call).about(T.Side->Buffer);
    const Blame At = Passed.IsCopied ? Here : Here.with(*T.Buffer);
    // Code may test a dummy with is_contiguous(), which is not followed.
    Out.report(
           At, Check::TemporaryBuffer, Level::Default,
           formatv(
               "{0} is not contiguous, so {1} gets a copy that is gone before "
               "the transfer ends; pass its first element with a vector type",
               nameOfBuffer(T, At), Call.routine().Name),
           Passed.IsCopied ? Claim::Form::Mismatch : Claim::Form::Missing)
        .note(Passed.IsCopied ? ir::Span() : Actual->Where,
              "it is this section");
  }
}

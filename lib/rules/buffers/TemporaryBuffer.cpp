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
    const ir::Argument &Given = Call.Site->Arguments[T.Side->Buffer];
    const flow::Object *Actual =
        Given.MayBeCopied ? T.Buffer->object() : nullptr;
    if (!Given.IsCopied && !(Actual && Actual->IsStrided))
      continue;
    const Blame Here = Blame(Call).about(T.Side->Buffer);
    const Blame At = Given.IsCopied ? Here : Here.with(*T.Buffer);
    // Code may test a dummy with is_contiguous(), which is not followed.
    Out.report(
           At, Check::TemporaryBuffer, Level::Default,
           formatv(
               "{0} is not contiguous, so {1} gets a copy that is gone before "
               "the transfer ends; pass its first element with a vector type",
               nameOfBuffer(T, At), Call.routine().Name),
           Given.IsCopied ? Evidence::Values : Evidence::Absence)
        .note(Given.IsCopied ? ir::Span() : Actual->Where,
              "it is this section");
  }
}

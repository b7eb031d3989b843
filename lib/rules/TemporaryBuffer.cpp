#include "rules/Rules.h"
#include "rules/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

void rules::checkTemporaryBuffers(const flow::CallFact &Call, Transfers Sides,
                                  Reporter &Out) {
  if (!Call.routine().Asynchronous)
    return;
  for (const Transfer &T : Sides)
    if (T.Buffer && T.IsCertain && T.movesData() &&
        Call.Site->Arguments[T.Side->Buffer].IsCopied)
      Out.report(
          Call, Check::TemporaryBuffer, Level::Default,
          formatv(
              "{0} is not contiguous, so {1} gets a copy that is gone before "
              "the transfer ends; pass its first element with a vector type",
              nameOfBuffer(T), Call.routine().Name));
}

// Finds a one-sided call whose target lies past the end of its window.

#include "flow/prove/Excess.h"
#include "rules/buffers/TouchedBytes.h"
#include "rules/common/Dialects.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Symbol;
using mpi::Role;

void rules::checkWindowFits(const CallFact &Call, Transfers Sides,
                            Reporter &Out) {
  const CallFact *Created = uniformWindowOf(Call, Out.Facts);
  if (!Created)
    Created = largestWindowOf(Call, Out.Facts);
  if (!Created || Sides.empty() || Sides.back().Buffer ||
      !Sides.back().movesData() || !Sides.back().datatype())
    return;
  flow::Algebra &Numbers = Out.numbers();
  const flow::Argument &Size = *Created->find(Role::Size),
                       &Start = *Call.find(Role::TargetDisplacement);
  const std::optional<int64_t> Unit = Created->known(Role::DisplacementUnit);
  const Transfer &Target = Sides.back();
  // The target's window has another size if that follows from the rank.
  if (!Unit || Size.Kind != flow::Value::Form::Integer ||
      Start.Kind != flow::Value::Form::Integer ||
      llvm::any_of(allFactors(Size.Number), [](const Symbol *Factor) {
        return Factor->Kind == Symbol::Form::Rank;
      }))
    return;
  auto TouchedIn = [&](typemap::Dialect In) {
    return bytesTouchedBy(*Target.datatype(),
                          Numbers.addMultiple({}, Start.Number, *Unit),
                          Target.Copies, In, Numbers);
  };
  const std::optional<Verdict> Wrong =
      weighDialects(*Target.datatype()->Map, [&](typemap::Dialect In) {
        const std::optional<TouchedBytes> Touched = TouchedIn(In);
        if (!Touched || Size.known())
          return Touched && Touched->End.known() > Size.known();
        return isPositive(Numbers.subtract(Touched->End, Size.Number),
                          Touched->Count, Call, Out.Facts) ||
               (findSymbol(Size.Number, Symbol::Form::Product) &&
                exceedsInEveryShape(Touched->End, Size.Number, Call,
                                    Out.Facts));
      });
  if (!Wrong)
    return;
  Finding &Found = Out.report(
      Target.blameForSizes().with(*Call.find(Role::Window)).with(Start),
      Check::BufferOverrun, Wrong->Severity,
      (Size.known() ? formatv("the target reaches to byte {0}, but the window "
                              "ends at {1}",
                              TouchedIn(Wrong->In)->End.Constant, *Size.known())
                          .str()
                    : "the target reaches past the end of the window") +
          Wrong->Reservation);
  if (!Size.known())
    Out.lastClaim().Assumed.push_back({flow::Assumption::Form::PeersAlike});
  Found.note(Created->Site->Where, "the window is created here");
  Found.RestsOn.push_back(topicOf(Topic::Form::Call, Call));
}

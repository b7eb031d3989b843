#include "rules/common/Wording.h"
#include "rules/handles/Handles.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::HandleFact;

using Fate = HandleFact::Fate;

/// Whether one run of the program can lose several handles from where \p H is
/// built.
static bool canRepeat(const HandleFact &H, const flow::Trace &Facts) {
  const flow::CallFact &Built = *H.Type->Built;
  bool RunsOnce = Facts.Root->IsMain;
  for (const flow::CallFact *Other : Facts.Calls) {
    RunsOnce |= Other->routine().Kind == mpi::Action::Finalize;
    if (Other->Site == Built.Site && !Other->isSameCall(Built) &&
        !flow::areExclusive(Other->PathCondition, Built.PathCondition))
      return true;
  }
  return !RunsOnce || H.InLoop || Built.InLoop;
}

static std::string describeFate(const HandleFact &H) {
  if (H.Met == Fate::Overwritten)
    return "its handle is overwritten";
  if (H.Met == Fate::KeptForLife || (H.In->IsMain && !H.InLoop))
    return "it is kept until the program ends";
  return H.InLoop ? "its handle is lost in each iteration of the loop"
                  : "its handle is lost when " + quote(H.In->Name) + " returns";
}

/// A constructor's wrapper hands the handle to its caller, who must free it.
static Blame blameFor(const HandleFact &H) {
  const flow::CallFact &Built = *H.Type->Built;
  const flow::Argument *Output = Built.find(mpi::Role::NewType);
  const flow::Activation *Owner =
      Output ? &Blame(Built).with(*Output).holder() : Built.In;
  const bool IsLocal =
      Output && Output->object() && Output->object()->CreatedIn == Owner;
  while (IsLocal && H.Met != Fate::KeptForLife && Owner->ReturnsHandle &&
         Owner->Function != H.In)
    Owner = Owner->Caller;
  return Blame(Built).within(*Owner);
}

void rules::checkLeaks(Reporter &Out) {
  using Paths = llvm::SmallVector<flow::Path, 4>;
  llvm::DenseMap<const flow::Datatype *, Paths> Fine;
  llvm::DenseMap<const ir::Function *, Paths> Lost;
  for (const HandleFact &H : Out.Facts.Handles)
    (H.Met == Fate::Fine ? Fine[H.Type] : Lost[H.In])
        .push_back(H.PathCondition);

  for (const HandleFact &H : Out.Facts.Handles) {
    const flow::CallFact &Built = *H.Type->Built;
    const Paths &Freeing = Fine[H.Type];
    // A function that fails is not expected to tidy up.
    if (H.Met == Fate::Fine || unitOf(Built).Library.IsStub ||
        (H.ReturnsError && !Freeing.empty()))
      continue;
    // A handle that is lost once costs a few bytes; one that is lost again and
    // again exhausts the library.
    const bool Piles = H.Met != Fate::KeptForLife && canRepeat(H, Out.Facts);
    Out.report(
        blameFor(H), Check::Leak, Piles ? Level::Default : Level::Strict,
        formatv("the datatype that {0} returns is {1}: {2}",
                Built.routine().Name,
                Freeing.empty() ? "never freed" : "not freed on every path",
                describeFate(H)),
        Claim::Form::Leak);
    Out.lastClaim().Lost = H.PathCondition;
    Out.lastClaim().Others = {Freeing, Lost[H.In]};
  }
}

#include "rules/common/Wording.h"
#include "rules/handles/Handles.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::HandleFact;
using flow::Origin;
using Fate = HandleFact::Fate;

/// A handle that is lost once costs a few bytes; one that is lost again and
/// again exhausts the library.
static Level levelOf(const HandleFact &H) {
  if (H.Met == Fate::KeptForLife)
    return Level::Strict;
  const bool CanRepeat = H.InLoop || H.Type->Built->InLoop || !H.In->IsMain ||
                         (H.IsPart && !H.Type->Built->In->Of->IsMain);
  return CanRepeat || (H.Met == Fate::Overwritten && !H.IsPart) ? Level::Default
                                                                : Level::Strict;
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
      Output && Output->object() && Output->object()->MadeIn == Owner;
  while (IsLocal && H.Met != Fate::KeptForLife && Owner->ReturnsHandle &&
         Owner->Of != H.In)
    Owner = Owner->Caller;
  return Blame(Built).within(*Owner);
}

void rules::checkLeaks(Reporter &Out) {
  llvm::DenseMap<const flow::Datatype *, llvm::SmallVector<flow::Path, 2>> Fine;
  for (const HandleFact &H : Out.Facts.Handles)
    if (H.Met == Fate::Fine)
      Fine[H.Type].push_back(H.Taken);

  for (const HandleFact &H : Out.Facts.Handles) {
    if (H.Met == Fate::Fine || unitOf(*H.Type->Built).Library.IsStub)
      continue;
    const flow::CallFact &Built = *H.Type->Built;
    const llvm::ArrayRef<flow::Path> Good = Fine[H.Type];
    // Whatever decides that the type is made may also decide that it is freed.
    // And a function that fails is not expected to tidy up.
    const Origin Free = dependsOnMore(Built.Taken, Origin::Input)
                            ? Origin::Input
                            : Origin::Opaque;
    if (!Good.empty() && (H.ReturnsError || !isTrusted(H.Taken, Good, Free)))
      continue;
    Out.reportTrusted(
        blameFor(H), Check::Leak, levelOf(H),
        formatv("the datatype that {0} returns is {1}: {2}",
                Built.routine().Name,
                Good.empty() ? "never freed" : "not freed on every path",
                describeFate(H)));
  }
}

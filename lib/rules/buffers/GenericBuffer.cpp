// A library's templates are often instantiated only by its users. One that
// takes a buffer of any type and gives it a fixed datatype is wrong for all
// types but one. It may be meant for that one, so this takes a sign that it is
// not: the templates beside it ask a trait for their datatypes.

#include "rules/buffers/Buffers.h"
#include "rules/common/Overlay.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

static bool takesDatatypeFromTrait(const ir::Call &Site) {
  return Site.Kind == ir::Call::Form::Mpi &&
         llvm::any_of(Site.Routine->Sides, [&](const mpi::Side &Each) {
           return Each.Type != mpi::Absent &&
                  llvm::StringRef(Site.Arguments[Each.Type].Text).contains('<');
         });
}

/// A call of a template in the file of \p Site that does so; or null.
static const ir::Call *findGenericNeighbour(const ir::Call &Site,
                                            const ir::Unit &In) {
  for (const ir::Function &F : In.Functions)
    for (const ir::Call &Other : F.Calls)
      if ((F.IsPattern || F.IsInstantiation) &&
          Other.Where.File == Site.Where.File && takesDatatypeFromTrait(Other))
        return &Other;
  return nullptr;
}

/// Whether \p F has a call for the same buffer with another datatype, and so
/// chooses one at run time.
static bool choosesDatatype(const ir::Function &F, const ir::Call &Site,
                            const mpi::Side &Side) {
  return llvm::any_of(F.Calls, [&](const ir::Call &Other) {
    return Other.Routine == Site.Routine && !takesDatatypeFromTrait(Other) &&
           Other.Arguments[Side.Buffer].Text ==
               Site.Arguments[Side.Buffer].Text &&
           Other.Arguments[Side.Type].Text != Site.Arguments[Side.Type].Text;
  });
}

void rules::checkGenericBuffer(const Transfer &T, Reporter &Out) {
  const flow::CallFact &Call = *T.Call;
  const ir::Call &Site = *Call.Site;
  const mpi::Predefined *Fixed = T.datatype()->Named;
  if (!T.Buffer || !Site.Arguments[T.Side->Buffer].IsGeneric || !Fixed ||
      isRaw(*Fixed) || Fixed->Means == mpi::Meaning::Pair ||
      Site.Arguments[T.Side->Type].Text != Fixed->Name)
    return;
  // Several numbers for each element may be the members of a record.
  const llvm::StringRef Count = Site.Arguments[T.Side->Count].Text;
  if (T.Count.known() > 1 || Count.contains('*') || Count.contains("::") ||
      llvm::any_of(T.Count.Number.terms(),
                   [](const flow::Term &Each) { return Each.Times > 1; }) ||
      choosesDatatype(*Call.In->Function, Site, *T.Side))
    return;
  const ir::Call *Neighbour = findGenericNeighbour(Site, unitOf(Call));
  if (!Neighbour)
    return;
  Out.report(Blame(Call).onArgument(T.Side->Buffer), Check::BufferType,
             Level::Default,
             formatv("{0} holds any type that the template is given, but is "
                     "always described by {1}",
                     quote(Site.Arguments[T.Side->Buffer].Text), Fixed->Name),
             Claim::Form::Unconditional);
  Out.lastClaim().Assumed.push_back(
      {flow::Assumption::Form::GenericTemplate, Neighbour->Where});
}

#include "rules/fixes/RecordFixes.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::Action;
using mpi::Role;
using typemap::Dialect;

static std::optional<Fix>
setExtent(const CallFact &Built, const layout::Type &Record, bool IsTooLarge) {
  if (!isNameable(Record) || Built.In->Function->IsInstantiation)
    return std::nullopt;
  const std::string Size = "sizeof(" + Record.Name + ")";
  const mpi::Routine &Routine = Built.routine();
  if (Routine.Kind == Action::Contiguous) {
    const flow::Datatype *Old = Built.find(Role::OldType)->datatype();
    const layout::Type *Scalar = layout::uniformScalar(Record);
    if (Old && Old->Named && isRaw(*Old->Named))
      return replaceArgument(Built, Routine.find(Role::Count), Size);
    if (Old && Old->Named && Scalar && Old->Map->size() == Scalar->Size)
      return replaceArgument(Built, Routine.find(Role::Count),
                             std::to_string(Record.Size / Scalar->Size));
  }
  if (IsTooLarge)
    return std::nullopt;
  if (Routine.Kind == Action::Resized)
    return replaceArgument(Built, Routine.find(Role::Extent), Size);
  std::optional<Fix> Resize = resizeAfter(Built, "0", Size);
  if (Resize)
    Resize->Description = "resize the type to " + Size;
  return Resize;
}

std::optional<Fix> rules::fitToRecord(const Placement &P,
                                      const layout::Type &Record,
                                      bool IsTooLarge) {
  std::optional<Fix> Remedy = setExtent(*P.Type.Built, Record, IsTooLarge);
  if (!Remedy)
    return std::nullopt;
  Remedy->IsSafe = false;
  Remedy->Refits = P.Type.Built->Site->Where;
  if (const typemap::Number Extent =
          P.Type.Map->bounds(Dialect::Standard).extent();
      Extent > 0)
    Remedy->Growth = double(Record.Size) / double(*Extent);
  return Remedy;
}

std::optional<Fix> rules::useOffsetof(const CallFact &Built,
                                      const Overlay &Over) {
  const layout::Type &Record = Over.Memory;
  if (Built.routine().Kind != Action::Struct || !isNameable(Record) ||
      Over.Offset != 0 || Built.Blocks.size() != Record.Fields.size())
    return std::nullopt;
  Fix Remedy{.Description = "take the displacements from offsetof",
             .Refits = Built.Site->Where};
  for (auto [B, Member] : llvm::zip(Built.Blocks, Record.Fields)) {
    const flow::Datatype *Type = B.Type.datatype();
    if (!Type || Member.Name.empty() ||
        typemap::multiply(B.Length.known(),
                          Type->Map->bounds(Dialect::Standard).extent()) !=
            Member.Type->Size ||
        findClash(*Type->Map, Dialect::Standard,
                  {Record, Over.Machine, Member.Offset}))
      return std::nullopt;
    if (const std::optional<Fix> One =
            B.Displacement.View ? std::nullopt
                                : replace(Built, B.Displacement.SourceLiteral,
                                          formatv("offsetof({0}, {1})",
                                                  Record.Name, Member.Name)))
      Remedy.Edits.push_back(One->Edits.front());
    else if (B.Displacement.known() != Member.Offset)
      return std::nullopt;
  }
  if (const std::optional<ir::Edit> &Include =
          Built.Site->Around.OffsetofInclude)
    Remedy.Edits.push_back(*Include);
  return Remedy;
}

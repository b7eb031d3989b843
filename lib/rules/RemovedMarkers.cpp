// MPI_LB and MPI_UB in a struct type, whose fix needs to know the blocks.

#include "rules/Fixes.h"
#include "rules/Rules.h"
#include "rules/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using mpi::Role;

/// Takes the markers off the two ends of a struct type, and resizes it instead.
static std::optional<Fix> replaceMarkers(const flow::CallFact &Call,
                                         bool HasLower) {
  const llvm::ArrayRef<flow::TypeBlock> Blocks = Call.Blocks;
  auto Text = [&](Role Of) {
    return Call.Site->Arguments[Call.routine().find(Of)];
  };
  if (!llvm::all_of(Call.Site->Arguments, [](const ir::Argument &A) {
        return A.Written.isEditable();
      }))
    return std::nullopt;
  const std::string Displacements =
      parenthesise(Text(Role::Displacements).Text);
  const size_t Kept = Blocks.size() - 1 - HasLower;
  const std::string Lower = Displacements + "[0]";
  const std::optional<ir::Edit> Resize = afterConstructor(
      Call, resizeStatements(Lower, formatv("{0}[{1}] - {2}", Displacements,
                                            Blocks.size() - 1, Lower)
                                        .str()));
  if (!Resize)
    return std::nullopt;

  Fix Made{"resize the type instead",
           true,
           {*Resize, {Text(Role::Count).Written, std::to_string(Kept)}}};
  if (HasLower)
    for (Role Array : {Role::BlockLengths, Role::Displacements, Role::Types})
      Made.Edits.push_back(
          {Text(Array).Written, parenthesise(Text(Array).Text) + " + 1"});
  for (const flow::TypeBlock *Marker :
       {&Blocks.back(), HasLower ? &Blocks.front() : nullptr})
    if (Marker) {
      if (!Marker->Type.Spelled->Written.isEditable())
        return std::nullopt;
      Made.Edits.push_back(
          {Marker->Type.Spelled->Written, "MPI_DATATYPE_NULL"});
    }
  return Made;
}

void rules::checkRemovedMarkers(const flow::CallFact &Call, Reporter &Out) {
  const llvm::ArrayRef<flow::TypeBlock> Blocks = Call.Blocks;
  auto Is = [](const flow::TypeBlock &B, mpi::Meaning Marker) {
    const flow::Datatype *Type = B.Type.datatype();
    return Type && Type->Named && Type->Named->Means == Marker &&
           B.Type.Spelled;
  };
  using enum mpi::Meaning;
  if (Blocks.size() < 2 || !Is(Blocks.back(), UpperMarker) ||
      unitOf(Call).Library.IsStub || unitOf(Call).IsFortran)
    return;
  const bool HasLower = Is(Blocks.front(), LowerMarker);
  // Without its marker, the lower bound must be the first displacement.
  if (llvm::any_of(Blocks.drop_back().drop_front(),
                   [&](const flow::TypeBlock &B) {
                     return Is(B, LowerMarker) || Is(B, UpperMarker);
                   }) ||
      (!HasLower &&
       (!Blocks.front().Displacement.known() ||
        Call.Result->Map->bounds(typemap::Dialect::Standard).Lower !=
            Blocks.front().Displacement.known())))
    return;
  std::optional<Fix> Remedy = replaceMarkers(Call, HasLower);
  if (!Remedy || !Call.find(Role::Count)->Spelled ||
      Call.find(Role::Count)->Passed)
    return;

  // The arrays must serve this constructor alone, or another would lose its
  // markers too.
  const ir::Literal &Marker = *Blocks.back().Type.Spelled;
  const flow::Object *Types = Call.find(Role::Types)->object();
  Remedy->IsSafe = Types->Is == flow::Object::Form::Local &&
                   Types->MadeIn == Call.In &&
                   llvm::count_if(Call.In->Of->Calls, [](const ir::Call &C) {
                     return C.Routine && C.Routine->Does == mpi::Action::Struct;
                   }) == 1;
  // This is the finding that the unit gives too, with a fix that needs the
  // flow.
  Finding &Found = Out.reportTrusted(
      Call, Check::RemovedApi, Level::Default,
      describeRemoval(Marker.Datatype->Name,
                      mpi::successorOfRemovedConstant(Marker.Datatype->Name)));
  Found.Where = Marker.Written;
  Found.Remedy = std::move(Remedy);
}

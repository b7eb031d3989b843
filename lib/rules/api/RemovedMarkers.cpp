// MPI_LB and MPI_UB in a struct type, whose fix needs to know the blocks.

#include "rules/api/Api.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"
#include "rules/fixes/TextUses.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::TypeBlock;
using mpi::Role;
using enum mpi::Meaning;

static bool isMarker(const TypeBlock &B, mpi::Meaning Which) {
  const flow::Datatype *Type = B.Type.datatype();
  return Type && Type->Named && Type->Named->Means == Which &&
         B.Type.SourceLiteral;
}

/// Whether the first and the last displacement are the bounds of the type, and
/// the only markers lie there.
static bool hasMarkersAtEnds(const flow::CallFact &Call) {
  const llvm::ArrayRef<TypeBlock> Blocks = Call.Blocks;
  if (Blocks.size() < 2 || !isMarker(Blocks.back(), UpperMarker) ||
      !(Blocks.back().Length.known() > 0) ||
      !(Blocks.front().Length.known() > 0) ||
      isMarker(Blocks.front(), UpperMarker) ||
      llvm::any_of(Blocks.drop_back().drop_front(), [](const TypeBlock &B) {
        return isMarker(B, LowerMarker) || isMarker(B, UpperMarker);
      }))
    return false;
  const std::optional<int64_t> First = Blocks.front().Displacement.known();
  return isMarker(Blocks.front(), LowerMarker) ||
         (First &&
          Call.Result->Map->bounds(typemap::Dialect::Standard).Lower == First);
}

/// Whether no caller, and no part with markers of its own, can move the bounds.
static bool hasOwnBounds(const flow::CallFact &Call) {
  const typemap::Bounds Whole =
      Call.Result->Map->bounds(typemap::Dialect::Standard);
  const bool AreAsGiven =
      Whole.Lower && Whole.Lower == Call.Blocks.front().Displacement.known() &&
      Whole.Upper && Whole.Upper == Call.Blocks.back().Displacement.known();
  return llvm::all_of(Call.Blocks,
                      [&](const TypeBlock &B) {
                        return !B.Type.Passed && !B.Displacement.Passed &&
                               B.Type.datatype() &&
                               (B.Type.datatype()->Named || AreAsGiven);
                      }) &&
         !Call.Blocks.front().Length.Passed &&
         !Call.Blocks.back().Length.Passed;
}

/// Takes the markers off the two ends of a struct type, and resizes it instead.
static std::optional<Fix> replaceMarkers(const flow::CallFact &Call) {
  const llvm::ArrayRef<TypeBlock> Blocks = Call.Blocks;
  const bool HasLower = isMarker(Blocks.front(), LowerMarker);
  auto Text = [&](Role Wanted) {
    return Call.Site->Arguments[Call.routine().find(Wanted)];
  };
  if (!Call.find(Role::Count)->SourceLiteral ||
      Call.find(Role::Count)->Passed ||
      !llvm::all_of(Call.Site->Arguments, [](const ir::Argument &A) {
        return A.Written.isEditable();
      }))
    return std::nullopt;
  const std::string Displacements =
      parenthesise(Text(Role::Displacements).Text);
  const std::string Lower = Displacements + "[0]";
  const std::string Upper =
      formatv("{0}[{1}]", Displacements, Blocks.size() - 1);
  // Another configuration may order the members of a record differently.
  std::optional<Fix> Remedy =
      HasLower ? resizeAfter(Call, Lower, Upper + " - " + Lower)
               : setUpperBoundAfter(Call, Upper);
  if (!Remedy)
    return std::nullopt;

  const ir::Surroundings &Around = Call.Site->Around;
  Remedy->Description = "resize the type instead";
  Remedy->IsSafe &= hasOwnBounds(Call) && Around.canUse(ir::fixnames::NullType);
  Remedy->Edits.push_back({Text(Role::Count).Written,
                           std::to_string(Blocks.size() - 1 - HasLower)});
  if (HasLower)
    for (Role Array : {Role::BlockLengths, Role::Displacements, Role::Types})
      Remedy->Edits.push_back(
          {Text(Array).Written, parenthesise(Text(Array).Text) + " + 1"});
  for (const TypeBlock *Block :
       {&Blocks.back(), HasLower ? &Blocks.front() : nullptr}) {
    if (!Block)
      continue;
    const ir::Literal &Marker = *Block->Type.SourceLiteral;
    if (!Marker.Written.isEditable())
      return std::nullopt;
    Remedy->Edits.push_back({Marker.Written, ir::fixnames::NullType.str()});
    Remedy->IsSafe &=
        !Marker.Alias && llvm::any_of(Around.OwnTypes, [&](ir::Span Written) {
          return Written.key() == Marker.Written.key() &&
                 Written.Length == Marker.Written.Length;
        });
  }
  return Remedy;
}

void rules::checkRemovedMarkers(const flow::CallFact &Call, Reporter &Out) {
  if (Call.routine().Kind != mpi::Action::Struct ||
      unitOf(Call).Library.IsStub || unitOf(Call).IsFortran)
    return;
  std::optional<Fix> Remedy =
      hasMarkersAtEnds(Call) ? replaceMarkers(Call) : std::nullopt;
  // Every path, and every caller, must want the same change to the call.
  const ir::Span Count =
      Call.Site->Arguments[Call.routine().find(Role::Count)].Written;
  Out.Uses.noteUse(Count, Remedy ? formatv("{0} {1} {2}", Call.Blocks.size(),
                                           Remedy->Edits.size(), Remedy->IsSafe)
                                       .str()
                                 : "");
  if (!Remedy)
    return;

  // This is the finding that the unit gives too, with a fix that needs the
  // flow.
  const ir::Literal &Marker = *Call.Blocks.back().Type.SourceLiteral;
  Finding &Found = Out.report(
      Call, Check::RemovedApi, Level::Default,
      describeRemoval(Marker.Datatype->Name,
                      mpi::successorOfRemovedConstant(Marker.Datatype->Name)),
      Claim::Form::Unconditional);
  Found.Where = Marker.Written;
  Found.Subject = Marker.Datatype->Name;
  Found.Mpi = {Marker.Written};
  for (const ir::ObsoleteUse &Use : unitOf(Call).ObsoleteUses)
    if (Use.Written.key() == Marker.Written.key())
      Found.Function = Use.Function;
  Found.Remedy = std::move(Remedy);
}

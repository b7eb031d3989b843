// Members of one type that lie in a row may well travel as an array, from the
// address of the first. But a function that moves the next member by a call of
// its own does not mean the first call to take it along.

#include "rules/buffers/Buffers.h"
#include "rules/buffers/Clashes.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::Role;

/// Whether one process makes both calls, with the same peers and to one end.
static bool areInSeries(const CallFact &A, const CallFact &B,
                        flow::Algebra &Numbers) {
  return A.In == B.In && A.Site != B.Site && A.InLoop == B.InLoop &&
         A.Site->Routine == B.Site->Routine &&
         !areExclusive(A.PathCondition, B.PathCondition) &&
         Numbers.areAlike(A.Comm, B.Comm) &&
         llvm::all_of(
             std::array{Role::Root, Role::Destination, Role::Source, Role::Op},
             [&](Role Each) {
               const flow::Argument *Ours = A.find(Each),
                                    *Theirs = B.find(Each);
               return !Ours || (Ours->Target == Theirs->Target &&
                                Numbers.areAlike(Ours->Number, Theirs->Number));
             });
}

void rules::checkNextMember(const Placement &P, Reporter &Out) {
  const Transfer &T = P.Transfer;
  const CallFact &Call = *T.Call;
  const layout::Type *Record = P.At.View;
  const typemap::Number Bytes =
      typemap::multiply(P.Copies.known(), P.Type.Map->size());
  if (!Record || !Record->isRecord() || P.At.Inexact || !P.Type.Named ||
      isRaw(*P.Type.Named) || &P.Type != T.datatype() || !Bytes ||
      *Bytes > Record->Size - P.At.ViewOffset ||
      T.Side->Repeats != mpi::Blocks::One || !Call.find(Role::Comm) ||
      Call.routine().Kind == mpi::Action::Pack ||
      Out.hasReported(Call, Check::BufferOverrun) ||
      Out.hasReported(Call, Check::BufferType))
    return;
  const layout::Leaf Own = layout::leafAt(*Record, P.At.ViewOffset),
                     Last =
                         layout::leafAt(*Record, P.At.ViewOffset + *Bytes - 1);
  if (!Own.Type || !Last.Type || Last.MemberBegin != Own.MemberEnd)
    return;

  flow::Algebra &Numbers = Out.numbers();
  const flow::Int Next =
      Numbers.add(Numbers.add(P.At.object()->Address, P.At.Number),
                  {Last.MemberBegin - P.At.ViewOffset});
  for (const CallFact *Other : Out.Facts.Calls) {
    if (!areInSeries(Call, *Other, Numbers))
      continue;
    const flow::Argument &Theirs = Other->Arguments[T.Side->Buffer];
    if (!Theirs.object() ||
        !Numbers.areAlike(Numbers.add(Theirs.object()->Address, Theirs.Number),
                          Next))
      continue;
    const std::string Member =
        quote(layout::memberName(*Record, Last.MemberBegin));
    reportAt(P, Check::BufferOverrun, Level::Default,
             formatv("{0} x {1} reaches past {2} into the member {3}",
                     *P.Copies.known(), nameOfType(P),
                     P.name(T.blameForSizes()), Member),
             Out)
        .note(Other->Site->Where, Member + " is moved by itself here");
    Out.lastClaim().Assumed.push_back({flow::Assumption::Form::MovedOnce});
    return;
  }
}

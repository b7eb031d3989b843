// An address that is broadcast as data is harmless until another process
// follows it.

#include "flow/prove/Roots.h"
#include "rules/buffers/Buffers.h"
#include "rules/buffers/Clashes.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

void rules::checkFollowedPointers(Reporter &Out) {
  for (const flow::MemoryFact &Use : Out.Facts.Memory) {
    const flow::CallFact &Call = *Use.Call;
    if (Use.Kind != flow::MemoryFact::Form::Followed ||
        Call.routine().Kind != mpi::Action::Broadcast ||
        !flow::admitsWorker(Call, Use.PathCondition))
      continue;
    const std::vector<Transfer> Sides = transfersOf(Call, Out.numbers());
    const flow::Value &Place = *Use.Memory->readAt();
    // Any other datatype on a pointer is wrong in itself. What a number of
    // bytes covers of Fortran's descriptors depends on the compiler.
    if (Sides.empty() || !isRaw(*Sides[0].datatype()->Named) || !Place.View ||
        (Place.View->isFortran() && !Sides[0].Count.IsInBytes))
      continue;
    const Blame At = Sides[0].blameForTypes();
    const std::string Member =
        Place.View->isRecord()
            ? layout::memberName(*Place.View, Place.ViewOffset)
            : "";
    Finding &Found = Out.report(
        At, Check::PointerMember, Level::Default,
        formatv("{0} in {1} is broadcast as bytes and then followed, but the "
                "root's address means nothing in another process",
                Member.empty() ? "the pointer" : "the pointer " + quote(Member),
                nameOfBuffer(Sides[0])),
        Claim::Form::Unconditional);
    if (!Member.empty())
      Found.Subject += ", member " + Member;
    Found.note(Use.In->Function->Where,
               "it is followed in " + quote(Use.In->Function->Name));
    Found.About.push_back(topicOfAddress(Call, Place.ViewOffset));
    Out.lastClaim().Assumed.push_back({flow::Assumption::Form::TwoRanks});
  }
}

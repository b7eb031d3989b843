// Gathers the calls of different processes that may meet, and compares the same
// collective on two branches of the rank.

#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/messages/Peers.h"
#include "rules/messages/Traffic.h"
#include "llvm/ADT/MapVector.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::Action;
using mpi::Role;

/// Calls of one kind in a trace beyond which pairs are not looked for. Each is
/// compared with each, and so many leave no single candidate anyway.
static constexpr size_t PairedCalls = 512;

void rules::reportPair(const Transfer &At, const Transfer &Other,
                       const Disagreement &Found, llvm::StringRef Partner,
                       Reporter &Out) {
  // The stages of a pipeline each make a call of their own.
  if (At.Call->routine().Kind == Action::SendReceive &&
      At.Call->Site == Other.Call->Site && hasOwnReceiver(*At.Call, Out))
    return;
  const Blame Ours = blameForMessage(At), Theirs = blameForMessage(Other);
  Finding &Warning =
      Out.report(Ours, Check::SignatureMismatch, Found.Severity,
                 formatv("{0} does not match {1}: {2}", At.Call->routine().Name,
                         Partner, Found.Text),
                 Claim::Form::Unconditional);
  if (At.Call->isSameCall(*Other.Call) || Found.NeedsPeersAlike)
    Out.lastClaim().Assumed.push_back({flow::Assumption::Form::PeersAlike});
  // One call of a wrapper may make both.
  const ir::Call &Matching =
      &Theirs.site() == &Ours.site() ? *Other.Call->Site : Theirs.site();
  if (&Theirs.site() != &Ours.site() || At.Call->Site != Other.Call->Site)
    Warning.note(Matching.Where,
                 "the matching " + Other.Call->routine().Name + " is here");
  for (const Transfer *T : {&At, &Other}) {
    restOnMessage(Warning, *T);
    Warning.About.push_back(topicOf(*T->Call->Site));
    if (T->datatype() && T->datatype()->Built)
      noteOrigin(Warning, *T->Call, *T->datatype(), nullptr);
  }
}

/// The side of a collective that every rank has, if it has one count.
static std::optional<Transfer> commonSide(const CallFact &Call, Reporter &Out) {
  for (const Transfer &T : transfersOf(Call, Out.numbers())) {
    const mpi::Side &Side = *T.Side;
    const bool Varies =
        llvm::any_of(Call.routine().Parameters, [](const mpi::Parameter &P) {
          return P.Plays == Role::Counts;
        });
    if (!Varies && Side.Repeats != mpi::Blocks::PerNeighbour &&
        (!Side.RootOnly || Call.routine().Kind == Action::Reduce) &&
        Call.routine().Sides.back().Repeats != mpi::Blocks::PerNeighbour)
      return T;
  }
  return std::nullopt;
}

/// Whether the branch of \p First has a later call for the buffer of \p Other.
/// A root may first wake its workers, who wait for that in their caller.
static bool isFollowedByMatch(const Transfer &First, const Transfer &Other,
                              Reporter &Out) {
  const CallFact &Call = *First.Call;
  const llvm::ArrayRef<const CallFact *> All = Out.Facts.Calls;
  return First.bufferAsWritten() != Other.bufferAsWritten() &&
         std::any_of(
             llvm::find(All, &Call), All.end(), [&](const CallFact *Next) {
               return Next->Site->Routine == Call.Site->Routine &&
                      Next->Site->Arguments[Other.Side->Buffer].Text ==
                          Other.bufferAsWritten() &&
                      areExclusive(Next->PathCondition,
                                   Other.Call->PathCondition) &&
                      !areExclusive(Next->PathCondition, Call.PathCondition);
             });
}

static void pairCollectives(const CallFact &Earlier, const CallFact &Later,
                            Reporter &Out) {
  if (Earlier.Site->Routine != Later.Site->Routine || Later.MayBeInter ||
      Earlier.PathCondition == Later.PathCondition ||
      !Out.numbers().areAlike(Earlier.Comm, Later.Comm))
    return;
  const flow::Sum *Stored = nullptr;
  if (!areOnOtherRanks(Earlier, Later)) {
    Stored = partingRank(Earlier, Later, *Out.Facts.Whole);
    // Any other communicator may have been split by that rank.
    if (!Stored || !(Later.SpansWorld || Later.find(Role::Root)))
      return;
  }
  if (!canRunTogether(Earlier, Later, Stored) ||
      hasOwnChoice(Earlier, Later, Stored) ||
      hasOwnChoice(Later, Earlier, Stored))
    return;
  const std::optional<Transfer> A = commonSide(Earlier, Out),
                                B = commonSide(Later, Out);
  if (!A || !B || !A->IsCertain || !B->IsCertain)
    return;
  const bool IsOneBuffer = Earlier.Site != Later.Site &&
                           A->bufferAsWritten() == B->bufferAsWritten();
  if (Stored && !IsOneBuffer)
    return;
  std::optional<Disagreement> Found =
      compareMessages(*A, *B, /*MustBeEqual=*/true, Out);
  if (!Found)
    Found = compareCounts(*A, *B, /*IsSymmetric=*/IsOneBuffer &&
                                      Later.routine().Kind != Action::Exchange,
                          Out);
  if (Found && !isFollowedByMatch(*A, *B, Out) &&
      !isFollowedByMatch(*B, *A, Out))
    reportPair(*B, *A, *Found, "the call of the other ranks", Out);
}

void rules::checkPairs(Reporter &Out) {
  std::vector<Transfer> Sends, Receives, Broadcasts;
  llvm::MapVector<std::pair<int64_t, const flow::Sum *>,
                  std::vector<const CallFact *>>
      ByHistory;
  for (const CallFact *Call : Out.Facts.Calls) {
    const Action Kind = Call->routine().Kind;
    if (Kind == Action::Broadcast || Kind == Action::Exchange ||
        (Kind == Action::Reduce && Call->routine().Collective))
      ByHistory[{Call->History.Constant, Call->History.Symbolic}].push_back(
          Call);
    if (Kind == Action::Broadcast)
      for (const Transfer &T : transfersOf(*Call, Out.numbers())) {
        checkUnpacking(T, T, Out);
        if (Call->PathCondition && !Call->MayBeInter)
          Broadcasts.push_back(T);
      }
    if (Kind != Action::Send && Kind != Action::Receive &&
        Kind != Action::SendReceive)
      continue;
    for (const Transfer &T : transfersOf(*Call, Out.numbers())) {
      if (T.Side->Reads && !T.ToNoProcess)
        Sends.push_back(T);
      if (T.Side->Writes && !T.ToNoProcess)
        Receives.push_back(T);
    }
  }
  if (Sends.size() <= PairedCalls && Receives.size() <= PairedCalls) {
    pairMessages(Sends, Receives, Out);
    checkLongerSends(Sends, Receives, Out);
    checkNamedRanks(Sends, Receives, Out);
  }
  TrafficTable Written(&Traffic::addMessages, Out);
  checkWrittenSends(Sends, Receives, Written, Out);
  checkOwnTags(Sends, Written, Out);
  checkMirroredSends(Sends, Receives, Written, Out);
  checkWrittenTypes(Sends, Receives, Written, Out);
  checkPackedLengths(Out);
  for (const std::vector<const CallFact *> &Calls :
       llvm::make_second_range(ByHistory))
    if (Calls.size() <= PairedCalls)
      for (const auto [Position, Later] : llvm::enumerate(Calls))
        for (const CallFact *Earlier :
             llvm::ArrayRef(Calls).take_front(Position))
          pairCollectives(*Earlier, *Later, Out);
  if (Broadcasts.size() <= PairedCalls)
    checkWrittenBroadcasts(Broadcasts, Out);
}

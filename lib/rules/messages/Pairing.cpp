// Finds the calls of different processes that must meet: a send and the only
// receive that can take it, or the same collective on two branches of the rank.

#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"
#include "rules/messages/Peers.h"
#include "llvm/ADT/MapVector.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::Action;
using mpi::Role;

/// Calls of one kind in a trace beyond which pairs are not looked for. Each is
/// compared with each, and so many leave no single candidate anyway.
static constexpr size_t PairedCalls = 512;

/// Whether the two meet for sure, given that neither has another partner here.
static bool mustMeet(const CallFact &Send, const CallFact &Receive,
                     const Reporter &Out) {
  if (!Receive.find(Role::Comm) || Send.Comm != Receive.Comm ||
      Send.MayBeInter || Send.find(Role::Partitions) ||
      Receive.find(Role::Partitions))
    return false;
  if (!takesTagOf(Send, Receive))
    return false;
  // Code out of sight on one branch may send or take a message first.
  if (areOnOtherRanks(Send, Receive))
    return Send.History == Receive.History;
  // If all processes make both calls, to peers that follow from their ranks,
  // the partners cannot be in some other function.
  auto IsShift = [](const CallFact &Call, Role Peer) {
    const flow::Argument &Rank = *Call.find(Peer);
    return !Call.PathCondition && Rank.Number.Symbolic &&
           (Rank.Number.origin() == flow::Origin::Ranks ||
            Call.routine().Kind == Action::SendReceive);
  };
  return IsShift(Send, Role::Destination) && IsShift(Receive, Role::Source);
}

void rules::reportPair(const Transfer &At, const Transfer &Other,
                       const Disagreement &Found, llvm::StringRef Partner,
                       Reporter &Out) {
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
    if (T->datatype() && T->datatype()->Built)
      noteOrigin(Warning, *T->Call, *T->datatype(), nullptr);
  }
}

static void pairMessages(llvm::ArrayRef<Transfer> Sends,
                         llvm::ArrayRef<Transfer> Receives, Reporter &Out) {
  for (const Transfer &Receive : Receives) {
    if (dependsOnMore(Receive.Call->PathCondition, flow::Origin::Parameter))
      continue;
    llvm::SmallVector<const Transfer *, 2> Partners;
    for (const Transfer &Send : Sends)
      if (canMeet(*Send.Call, *Receive.Call))
        Partners.push_back(&Send);
    // All processes make such a shift at once, so it meets itself.
    const auto *Own = llvm::find_if(Partners, [&](const Transfer *Send) {
      return Send->Call == Receive.Call && !Receive.Call->PathCondition &&
             mustMeet(*Send->Call, *Receive.Call, Out);
    });
    const bool IsShift = Own != Partners.end();
    if (IsShift)
      Partners = {*Own};
    if (Partners.empty())
      continue;

    // In a loop or under an unknown, one call has several facts. The receive
    // must fail with every one of them.
    const Transfer &Send = *Partners.front();
    if (llvm::any_of(Partners,
                     [&](const Transfer *Partner) {
                       return !Partner->Call->isSameCall(*Send.Call) ||
                              !mustMeet(*Partner->Call, *Receive.Call, Out);
                     }) ||
        llvm::any_of(Receives, [&](const Transfer &Rival) {
          return !IsShift && !Rival.Call->isSameCall(*Receive.Call) &&
                 canMeet(*Send.Call, *Rival.Call);
        }))
      continue;
    checkUnpacking(Send, Receive, Out);
    std::optional<Disagreement> Found;
    for (const Transfer *Partner : Partners) {
      Found = compareMessages(*Partner, Receive, /*MustBeEqual=*/false, Out);
      if (!Found)
        break;
    }
    if (Found)
      reportPair(Receive, *Partners.back(), *Found, "its send", Out);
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

static llvm::StringRef spellingOfBuffer(const Transfer &T) {
  return T.Call->Site->Arguments[T.Side->Buffer].Text;
}

/// Whether the branch of \p First has a later call for the buffer of \p Other.
/// A root may first wake its workers, who wait for that in their caller.
static bool isFollowedByMatch(const Transfer &First, const Transfer &Other,
                              Reporter &Out) {
  const CallFact &Call = *First.Call;
  const llvm::ArrayRef<const CallFact *> All = Out.Facts.Calls;
  return spellingOfBuffer(First) != spellingOfBuffer(Other) &&
         std::any_of(
             llvm::find(All, &Call), All.end(), [&](const CallFact *Next) {
               return Next->Site->Routine == Call.Site->Routine &&
                      Next->Site->Arguments[Other.Side->Buffer].Text ==
                          spellingOfBuffer(Other) &&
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
                           spellingOfBuffer(*A) == spellingOfBuffer(*B);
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
  std::vector<Transfer> Sends, Receives;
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
      for (const Transfer &T : transfersOf(*Call, Out.numbers()))
        checkUnpacking(T, T, Out);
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
  }
  for (const std::vector<const CallFact *> &Calls :
       llvm::make_second_range(ByHistory))
    if (Calls.size() <= PairedCalls)
      for (const auto [Position, Later] : llvm::enumerate(Calls))
        for (const CallFact *Earlier :
             llvm::ArrayRef(Calls).take_front(Position))
          pairCollectives(*Earlier, *Later, Out);
}

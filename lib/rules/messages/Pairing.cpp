// Finds the calls of different processes that must meet: a send and the only
// receive that can take it, or the same collective on two branches of the rank.
// One trace holds the paths of all ranks.

#include "flow/prove/Witness.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"
#include "llvm/ADT/MapVector.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::Action;
using mpi::Role;

/// Calls of one kind in a trace beyond which pairs are not looked for. Each is
/// compared with each, and so many leave no single candidate anyway.
static constexpr size_t PairedCalls = 512;

/// Whether two paths agree in all but the rank, as two processes of a run do.
static bool canRunTogether(const CallFact &A, const CallFact &B) {
  for (flow::Path D = A.PathCondition; D; D = D->Earlier)
    if ((D->Subject->From != flow::Origin::Ranks || !flow::testsRank(*D)) &&
        flow::exclude(A.PathCondition, B.PathCondition, *D->Subject))
      return false;
  return true;
}

/// Whether some decision on the rank lets no process make both calls.
static bool areOnOtherRanks(const CallFact &A, const CallFact &B) {
  // Any other communicator may have been split by the rank in a larger one.
  const bool IsWorld = A.find(Role::Comm)->is(ir::Special::CommWorld);
  for (flow::Path D = A.PathCondition; D; D = D->Earlier)
    if (D->Subject->From == flow::Origin::Ranks &&
        (IsWorld ? flow::testsRank(*D) : D->Subject == A.Rank.Symbolic) &&
        flow::exclude(A.PathCondition, B.PathCondition, *D->Subject))
      return true;
  return false;
}

/// Whether a process that makes \p Other can be the peer that \p Call names.
static bool canBePeer(const CallFact &Call, Role Peer, const CallFact &Other) {
  const std::optional<int64_t> Rank = Call.known(Peer);
  if (!Rank || !Other.Rank.Symbolic || Call.Comm != Other.Comm)
    return true;
  return *Rank < 0
             ? Peer == Role::Source && Rank == unitOf(Call).Library.AnySource
             : flow::admits(Other.PathCondition, *Other.Rank.Symbolic, *Rank);
}

static bool tagsCanMatch(const CallFact &Send, const CallFact &Receive) {
  const std::optional<int64_t> Sent = Send.known(Role::SendTag);
  const std::optional<int64_t> Wanted = Receive.known(Role::ReceiveTag);
  return !Sent || !Wanted || Sent == Wanted ||
         Wanted == unitOf(Receive).Library.AnyTag;
}

static bool canMeet(const CallFact &Send, const CallFact &Receive) {
  // A matched receive names no communicator, and takes whatever was probed.
  if (!Receive.find(Role::Comm))
    return true;
  const bool OtherComm =
      Send.Comm.known() && Receive.Comm.known() && Send.Comm != Receive.Comm;
  return !OtherComm && tagsCanMatch(Send, Receive) &&
         canRunTogether(Send, Receive) &&
         canBePeer(Send, Role::Destination, Receive) &&
         canBePeer(Receive, Role::Source, Send);
}

/// Whether the two meet for sure, given that neither has another partner here.
static bool mustMeet(const CallFact &Send, const CallFact &Receive,
                     const Reporter &Out) {
  if (!Receive.find(Role::Comm) || Send.Comm != Receive.Comm ||
      Send.MayBeInter || Send.find(Role::Partitions) ||
      Receive.find(Role::Partitions))
    return false;
  const flow::Argument &Wanted = *Receive.find(Role::ReceiveTag);
  if (!Wanted.equals(*Send.find(Role::SendTag)) &&
      Wanted.known() != unitOf(Receive).Library.AnyTag)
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

static void reportPair(const Transfer &At, const Transfer &Other,
                       const Disagreement &Found, llvm::StringRef Partner,
                       Reporter &Out) {
  const Blame Ours = blameForMessage(At), Theirs = blameForMessage(Other);
  Finding &Warning =
      Out.report(Ours, Check::SignatureMismatch, Found.Severity,
                 formatv("{0} does not match {1}: {2}", At.Call->routine().Name,
                         Partner, Found.Text),
                 Claim::Form::Unconditional);
  if (At.Call->isSameCall(*Other.Call))
    Out.lastClaim().Assumed.push_back({flow::Assumption::Form::PeersAlike});
  // One call of a wrapper may make both.
  const ir::Call &Matching =
      &Theirs.site() == &Ours.site() ? *Other.Call->Site : Theirs.site();
  if (&Theirs.site() != &Ours.site() || At.Call->Site != Other.Call->Site)
    Warning.note(Matching.Where,
                 "the matching " + Other.Call->routine().Name + " is here");
  for (const Transfer *T : {&At, &Other}) {
    restOnMessage(Warning, *T);
    if (T->datatype()->Built)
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
          return !Rival.Call->isSameCall(*Receive.Call) &&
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

static void pairCollectives(llvm::ArrayRef<const CallFact *> Calls,
                            Reporter &Out) {
  for (auto [Position, Later] : llvm::enumerate(Calls))
    for (const CallFact *Earlier : Calls.take_front(Position)) {
      if (Earlier->Site->Routine != Later->Site->Routine ||
          Earlier->Comm != Later->Comm || Later->MayBeInter ||
          !areOnOtherRanks(*Earlier, *Later) ||
          !canRunTogether(*Earlier, *Later))
        continue;
      const std::optional<Transfer> A = commonSide(*Earlier, Out),
                                    B = commonSide(*Later, Out);
      if (!A || !B || !A->IsCertain || !B->IsCertain)
        continue;
      if (const std::optional<Disagreement> Found =
              compareMessages(*A, *B, /*MustBeEqual=*/true, Out))
        reportPair(*B, *A, *Found, "the call of the other ranks", Out);
    }
}

void rules::checkPairs(Reporter &Out) {
  std::vector<Transfer> Sends, Receives;
  llvm::MapVector<std::pair<int64_t, const flow::Sum *>,
                  std::vector<const CallFact *>>
      ByHistory;
  for (const CallFact *Call : Out.Facts.Calls) {
    const Action Kind = Call->routine().Kind;
    if ((Kind == Action::Broadcast || Kind == Action::Exchange ||
         (Kind == Action::Reduce && Call->routine().Collective)) &&
        !dependsOnMore(Call->PathCondition, flow::Origin::Parameter))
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
  if (Sends.size() <= PairedCalls && Receives.size() <= PairedCalls)
    pairMessages(Sends, Receives, Out);
  for (const std::vector<const CallFact *> &Calls :
       llvm::make_second_range(ByHistory))
    if (Calls.size() <= PairedCalls)
      pairCollectives(Calls, Out);
}

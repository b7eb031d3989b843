// Finds the send that a receive must take: the only one that fits its tag and
// its rank, or that at the same place in a sequence of them.

#include "rules/messages/Messages.h"
#include "rules/messages/Peers.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::Action;
using mpi::Role;

/// Whether the two meet for sure, given that neither has another partner here.
static bool mustMeet(const CallFact &Send, const CallFact &Receive) {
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

using Facts = llvm::SmallVector<const Transfer *, 2>;

/// Whether a process makes all the \p Calls or none, with one \p Peer, and each
/// once before it repeats any. \p All are their facts.
static bool areSequence(const Facts &Calls, const Facts &All, Role Peer) {
  const CallFact &First = *Calls.front()->Call;
  Facts OnPath = All;
  llvm::erase_if(OnPath, [&](const Transfer *Each) {
    return Each->Call->PathCondition != First.PathCondition;
  });
  return llvm::ArrayRef(OnPath).take_front(Calls.size()).equals(Calls) &&
         llvm::all_of(llvm::drop_begin(Calls), [&](const Transfer *Each) {
           const CallFact &Next = *Each->Call;
           return Next.InLoop == First.InLoop && First.find(Peer) &&
                  Next.find(Peer) && Next.find(Peer)->equals(*First.find(Peer));
         });
}

/// The facts of the one send that \p Receive takes; or none.
static Facts partnersOf(const Transfer &Receive, Transfers Sends,
                        Transfers Receives) {
  Facts Candidates, Rivals;
  for (const Transfer &Send : Sends) {
    // All processes make such a shift at once, so it meets itself.
    if (Send.Call == Receive.Call && !Receive.Call->PathCondition &&
        mustMeet(*Send.Call, *Receive.Call))
      return {&Send};
    if (canMeet(*Send.Call, *Receive.Call))
      Candidates.push_back(&Send);
  }
  const Facts Sent = distinctCalls(Candidates);
  if (Sent.empty() || !areSequence(Sent, Candidates, Role::Destination))
    return {};
  for (const Transfer &Rival : Receives)
    if (llvm::any_of(Sent, [&](const Transfer *Send) {
          return canMeet(*Send->Call, *Rival.Call);
        }))
      Rivals.push_back(&Rival);

  // Messages between two processes do not overtake each other.
  const Facts Received = distinctCalls(Rivals);
  if (Sent.size() != Received.size() ||
      !areSequence(Received, Rivals, Role::Source) ||
      (Sent.size() > 1 && !areOnOtherRanks(*Sent[0]->Call, *Receive.Call)))
    return {};
  const CallFact *Partner = nullptr;
  for (const auto [Send, Rival] : llvm::zip(Sent, Received)) {
    if (Rival->Call->isSameCall(*Receive.Call))
      Partner = Send->Call;
    else if (!Partner && !mustMeet(*Send->Call, *Rival->Call))
      return {};
  }
  llvm::erase_if(Candidates, [&](const Transfer *Each) {
    return !Partner || !Each->Call->isSameCall(*Partner);
  });
  return llvm::all_of(Candidates,
                      [&](const Transfer *Each) {
                        return mustMeet(*Each->Call, *Receive.Call);
                      })
             ? Candidates
             : Facts();
}

void rules::pairMessages(Transfers Sends, Transfers Receives, Reporter &Out) {
  for (const Transfer &Receive : Receives) {
    if (dependsOnMore(Receive.Call->PathCondition, flow::Origin::Parameter))
      continue;
    const Facts Partners = partnersOf(Receive, Sends, Receives);
    if (Partners.empty())
      continue;
    checkUnpacking(*Partners.front(), Receive, Out);
    // The receive must fail with every one of them.
    std::optional<Disagreement> Found;
    for (const Transfer *Partner : Partners) {
      Found = compareMessages(*Partner, Receive, /*MustBeEqual=*/false, Out);
      if (!Found &&
          Partner->Count.Number.Constant > Receive.Count.Number.Constant &&
          areOnOtherRanks(*Partner->Call, *Receive.Call))
        Found = compareCounts(*Partner, Receive, /*IsSymmetric=*/false, Out);
      if (!Found)
        break;
    }
    if (Found)
      reportPair(Receive, *Partners.back(), *Found, "its send", Out);
  }
}

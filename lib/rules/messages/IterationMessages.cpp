// A loop that moves one message in each iteration often takes its counter as
// the tag. Its only send and its only receive then belong together.

#include "flow/prove/Witness.h"
#include "rules/messages/Traffic.h"

using namespace mpitc;
using namespace mpitc::rules;
using mpi::Role;

/// Whether a loop gives \p First one tag after another, each with a peer or a
/// length of its own. Fixed peers may each have their own `n`.
static bool changesWithLoop(const Transfer &First, Transfers Sends,
                            flow::Algebra &Numbers) {
  return llvm::any_of(Sends, [&](const Transfer &Each) {
    return Each.Call->Site == First.Call->Site &&
           Each.Call->In == First.Call->In &&
           Each.Call->find(Role::SendTag)->Number.origin() ==
               flow::Origin::Widened &&
           !(Numbers.areAlike(Each.Count.Number, First.Count.Number) &&
             Numbers.areAlike(Each.Call->find(Role::Destination)->Number,
                              First.Call->find(Role::Destination)->Number));
  });
}

static bool isLongerPartner(const End &Send, const End &Receive,
                            Reporter &Out) {
  const flow::WrittenValues &Code = Out.written(*Send.In);
  return mayTake(Receive, Send) && Receive.Tag.readsAs(Send.Tag) &&
         Send.CommText == Receive.CommText &&
         Send.PeerText != Receive.PeerText && !Send.Count.mayBeUneven() &&
         Send.Count.isDefinedLike(Receive.Count) &&
         Send.Count.excessOver(Receive.Count) > 0 &&
         llvm::is_contained(Code.callsInLoopOf(*Send.Site), Receive.Site) &&
         // A process that makes both calls may pass on more than it got.
         (Code.areExclusive(*Send.Site, *Receive.Site) ||
          (Send.Peer.known() >= 0 && !Receive.Peer.known()));
}

void rules::checkIterationMessages(Transfers Sends, Transfers Receives,
                                   TrafficTable &Table, Reporter &Out) {
  llvm::SmallPtrSet<const ir::Call *, 8> Done;
  for (const Transfer &Sent : Sends) {
    const flow::CallFact &Call = *Sent.Call;
    const ir::Function &F = *Call.In->Function;
    if (!Call.InLoop || Call.MayBeInter || !isPointToPoint(*Call.Site) ||
        !Done.insert(Call.Site).second ||
        llvm::count_if(F.Calls, isPointToPoint) != 2 ||
        !changesWithLoop(Sent, Sends, Out.numbers()))
      continue;
    const Traffic &Own = Table.of(F);
    const Transfer *Taken = llvm::find_if(Receives, [&](const Transfer &Each) {
      return Each.Call->In == Call.In && isPointToPoint(*Each.Call->Site);
    });
    if (Own.Sends.size() == 1 && Own.Receives.size() == 1 &&
        Taken != Receives.end() &&
        isLongerPartner(Own.Sends[0], Own.Receives[0], Out) &&
        !involvesRank(Sent.Count.Number, *Out.Facts.Whole) &&
        !involvesRank(Taken->Count.Number, *Out.Facts.Whole))
      reportPair(
          *Taken, Sent,
          {Level::Default,
           describeBoth(Own.Sends[0], Own.Receives[0]) + ", which is less",
           /*NeedsPeersAlike=*/true},
          "its send", Out);
  }
}

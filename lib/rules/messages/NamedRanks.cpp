// A rank that is kept in a parameter or a member is just another unknown. But
// `if (me == last) send(to 0)` and `if (me == 0) receive(from last)` name each
// other's process, which shows what `me` is and that the two calls meet.

#include "rules/messages/Messages.h"
#include "rules/messages/Peers.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Int;
using mpi::Role;

/// The unknowns that the path of \p Call, unlike that of \p Other, has found to
/// be the \p Peer of the latter.
static flow::Factors equalToPeer(const CallFact &Call, const CallFact &Other,
                                 Role Peer, flow::Algebra &Numbers) {
  const Int Named = Other.find(Peer)->Number;
  flow::Factors Found;
  for (flow::Path D = Call.PathCondition; D; D = D->Earlier) {
    if (!D->Left.single() || implies(Other.PathCondition, *D))
      continue;
    const Int Zero = Numbers.subtract({0, D->Subject}, {D->Left.Low});
    for (const int64_t Sign : {1, -1})
      if (const flow::Symbol *Equal =
              Numbers.addMultiple(Named, Zero, Sign).symbol())
        Found.push_back(Equal);
  }
  return Found;
}

static bool nameEachOther(const CallFact &Send, const CallFact &Receive,
                          flow::Algebra &Numbers) {
  const flow::Factors Senders =
      equalToPeer(Send, Receive, Role::Source, Numbers);
  return !Numbers.areAlike(Send.find(Role::Destination)->Number,
                           Receive.find(Role::Source)->Number) &&
         llvm::any_of(equalToPeer(Receive, Send, Role::Destination, Numbers),
                      [&](const flow::Symbol *Rank) {
                        return llvm::is_contained(Senders, Rank);
                      });
}

/// Whether \p Own is the only one of its \p Kind in its function, which hands
/// no work to a callee that could make another. If \p BufferDecides, that is
/// the only one with its buffer.
static bool isSole(const Transfer &Own, Transfers Kind, bool BufferDecides) {
  const CallFact &Call = *Own.Call;
  return llvm::none_of(Kind, [&](const Transfer &Each) {
    return Each.Call->In == Call.In
               ? Each.Call->Site != Call.Site &&
                     (!BufferDecides ||
                      Each.bufferAsWritten() == Own.bufferAsWritten())
               : Each.Call->In->Caller == Call.In;
  });
}

void rules::checkNamedRanks(Transfers Sends, Transfers Receives,
                            Reporter &Out) {
  for (const Transfer &Taken : Receives) {
    const CallFact &Receive = *Taken.Call;
    if (!Receive.PathCondition || Receive.MayBeInter ||
        !Receive.find(Role::Source) || Receive.find(Role::Partitions) ||
        Out.hasReported(Receive, Check::SignatureMismatch) ||
        !isSole(Taken, Receives, /*BufferDecides=*/true))
      continue;
    for (const Transfer &Sent : Sends) {
      const CallFact &Send = *Sent.Call;
      // Code out of sight on one branch may send or take a message first.
      if (Send.In != Receive.In || Send.History != Receive.History ||
          !takesTagOf(Send, Receive) ||
          !Out.numbers().areAlike(Send.Comm, Receive.Comm) ||
          !nameEachOther(Send, Receive, Out.numbers()))
        continue;
      const bool IsOneBuffer =
          Sent.bufferAsWritten() == Taken.bufferAsWritten();
      if (!isSole(Sent, Sends, IsOneBuffer) ||
          !isSole(Taken, Receives, IsOneBuffer))
        continue;
      std::optional<Disagreement> Found =
          compareMessages(Sent, Taken, /*MustBeEqual=*/false, Out);
      if (!Found && Sent.Count.Number.Constant > Taken.Count.Number.Constant)
        Found = compareCounts(Sent, Taken, /*IsSymmetric=*/IsOneBuffer, Out);
      if (Found)
        reportPair(Taken, Sent, *Found, "its send", Out);
      break;
    }
  }
}

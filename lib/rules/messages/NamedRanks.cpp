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

namespace {
/// The place of a call among those of its kind in its function.
struct Turn {
  size_t Earlier = 0, Later = 0;

  bool operator==(const Turn &) const = default;
};
} // namespace

/// Nothing if the function hands work to a callee that makes another.
static std::optional<Turn> turnOf(const CallFact &Call, Transfers Kind) {
  llvm::SmallPtrSet<const ir::Call *, 8> Seen{Call.Site};
  Turn Own;
  for (const Transfer &Each : Kind) {
    if (Each.Call->In->Caller == Call.In)
      return std::nullopt;
    if (Each.Call->In == Call.In && Seen.insert(Each.Call->Site).second)
      ++(Each.Call->Site < Call.Site ? Own.Earlier : Own.Later);
  }
  return Own;
}

void rules::checkNamedRanks(Transfers Sends, Transfers Receives,
                            Reporter &Out) {
  for (const Transfer &Taken : Receives) {
    const CallFact &Receive = *Taken.Call;
    if (!Receive.PathCondition || Receive.MayBeInter ||
        !Receive.find(Role::Source) || Receive.find(Role::Partitions) ||
        Out.hasReported(Receive, Check::SignatureMismatch))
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
      const std::optional<Turn> Own = turnOf(Send, Sends);
      if (!Own || Own != turnOf(Receive, Receives) ||
          (Own != Turn() && !IsOneBuffer))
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

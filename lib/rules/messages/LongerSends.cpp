// Finds a send of `n + 1` elements whose receives all have room for `n`. Counts
// in the same unknowns show which calls belong together, even where ranks and
// tags leave several candidates.

#include "flow/prove/LastIteration.h"
#include "flow/prove/Roots.h"
#include "rules/messages/Messages.h"
#include "rules/messages/Peers.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Int;
using mpi::Role;

namespace {
struct Message {
  const Transfer *Side = nullptr;
  /// See commonCount().
  std::optional<Int> Count;

  const CallFact &call() const { return *Side->Call; }
  bool isLike(const Message &Other) const {
    return Count && Other.Count && Count->Symbolic == Other.Count->Symbolic;
  }
};
using Messages = llvm::SmallVector<Message, 0>;
} // namespace

/// Whether the path of \p Send, unlike that of \p Receive, has found some
/// number to be the source that the latter names. That number is then the rank.
static bool isNamedSource(const CallFact &Send, const CallFact &Receive,
                          flow::Algebra &Numbers) {
  if (!areExclusive(Send.PathCondition, Receive.PathCondition))
    return false;
  const Int Source = Receive.find(Role::Source)->Number;
  for (flow::Path D = Send.PathCondition; D; D = D->Earlier)
    if (D->Left.single() && !implies(Receive.PathCondition, *D) &&
        equatesWith(*D->Subject, D->Left.Low, Source, Numbers))
      return true;
  return false;
}

/// Whether a process has both under way at once, with two of its neighbours.
/// One that waits for a message first may well pass on a longer one.
static bool areShift(const CallFact &Send, const CallFact &Receive,
                     const flow::Trace &Facts) {
  for (const Int Peer : {Send.find(Role::Destination)->Number,
                         Receive.find(Role::Source)->Number})
    if (Peer.known() || flow::firstCounter(Peer))
      return false;
  const auto [First, Second] = std::minmax(
      {llvm::find(Facts.Calls, &Send), llvm::find(Facts.Calls, &Receive)});
  return !areExclusive(Send.PathCondition, Receive.PathCondition) &&
         // Many programs post their receives in one helper, and send in the
         // next.
         (Send.In == Receive.In || Send.In->Caller == Receive.In->Caller ||
          Send.In == Receive.In->Caller || Send.In->Caller == Receive.In) &&
         (*First)->routine().Asynchronous &&
         std::none_of(First, Second, [](const CallFact *Between) {
           return Between->routine().Kind == mpi::Action::Complete;
         });
}

static bool arePartners(const CallFact &Send, const CallFact &Receive,
                        Reporter &Out) {
  if (!Receive.find(Role::Comm) || Send.MayBeInter ||
      Send.find(Role::Partitions) || !takesTagOf(Send, Receive) ||
      !Out.numbers().areAlike(Send.Comm, Receive.Comm) ||
      Out.numbers().areAlike(Send.find(Role::Destination)->Number,
                             Receive.find(Role::Source)->Number))
    return false;
  if (areOnOtherRanks(Send, Receive))
    return canMeet(Send, Receive);
  return isNamedSource(Send, Receive, Out.numbers()) ||
         areShift(Send, Receive, Out.Facts);
}

static size_t countCalls(const Messages &Facts) {
  return distinctCalls(llvm::map_to_vector(Facts, std::mem_fn(&Message::Side)))
      .size();
}

static void checkSend(const Message &Send, const Messages &Sends,
                      const Messages &Receives, Reporter &Out) {
  Messages Shorter, Others;
  for (const Message &Each : Receives) {
    if (!tagsCanMatch(Send.call(), Each.call()))
      continue;
    if (!Each.isLike(Send))
      Others.push_back(Each);
    else if (Each.Count->Constant < Send.Count->Constant)
      Shorter.push_back(Each);
    else
      return;
  }
  if (Shorter.empty())
    return;
  // Any other receive must have a send of its own, and these must be enough.
  for (const Message &Other : Others)
    if (llvm::none_of(Sends, [&](const Message &Twin) {
          return Twin.Side->Type.equals(Other.Side->Type) &&
                 Out.numbers().areAlike(Twin.Side->Count.Number,
                                        Other.Side->Count.Number);
        }))
      return;
  Messages Rivals;
  llvm::copy_if(Sends, std::back_inserter(Rivals), [&](const Message &Each) {
    return Each.isLike(Send) &&
           tagsCanMatch(Each.call(), Shorter.front().call());
  });
  if (countCalls(Rivals) > countCalls(Shorter))
    return;
  for (const Message &Receive : Shorter)
    if (arePartners(Send.call(), Receive.call(), Out))
      if (const std::optional<Disagreement> Found = compareCounts(
              *Send.Side, *Receive.Side,
              areShift(Send.call(), Receive.call(), Out.Facts), Out))
        return reportPair(*Receive.Side, *Send.Side, *Found, "its send", Out);
}

void rules::checkLongerSends(Transfers Sends, Transfers Receives,
                             Reporter &Out) {
  if (Sends.empty() || Receives.empty())
    return;
  auto Measure = [&](const Transfer &T) {
    return Message{&T, commonCount(T, Out)};
  };
  const Messages Sent = llvm::map_to_vector<0>(Sends, Measure),
                 Received = llvm::map_to_vector<0>(Receives, Measure);
  for (const Message &Send : Sent)
    if (Send.Count)
      checkSend(Send, Sent, Received, Out);
}

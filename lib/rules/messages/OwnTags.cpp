// Pairs a send and a receive that no trace relates, by a tag that the program
// gives to no other message.

#include "rules/common/Overlay.h"
#include "rules/messages/Counterparts.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using mpi::Role;

/// Whether elements of \p Type stand for nothing else, as bytes and pairs may.
static bool isPlain(const mpi::Predefined *Type) {
  return Type && !isRaw(*Type) && Type->Means < mpi::Meaning::Complex;
}

/// Whether each end builds a type of one name from its own addresses.
static bool haveTwinTypes(const End &Send, const End &Receive) {
  return Send.text(Send.Side->Buffer) == "MPI_BOTTOM" &&
         Receive.text(Receive.Side->Buffer) == "MPI_BOTTOM" &&
         Send.text(Send.Side->Type) == Receive.text(Receive.Side->Type);
}

static bool isTooLong(const End &Send, const End &Receive) {
  return (Send.Type.Datatype ? Send.Type.Datatype == Receive.Type.Datatype
                             : haveTwinTypes(Send, Receive)) &&
         Receive.Count.known() > 0 &&
         Send.Count.known() > Receive.Count.known();
}

static bool cannotTake(const End &Receive, const End &Send) {
  // An empty message has no elements to differ in.
  return Send.Count.known() != 0 &&
         ((isPlain(Send.Type.Datatype) && isPlain(Receive.Type.Datatype) &&
           differInType(Send, Receive)) ||
          isTooLong(Send, Receive));
}

static bool maySuit(const End &Receive, const End &Send) {
  return tagsMayMatch(Send, Receive) && !cannotTake(Receive, Send);
}

static bool hasNamedTag(const End &Of) {
  return !Of.TagText.empty() && !llvm::isDigit(Of.TagText.front());
}

/// Numbers mean the same only within a file.
static bool shareTag(const End &Send, const End &Receive) {
  return Send.Tag.known() && Send.Tag.known() == Receive.Tag.known() &&
         (hasNamedTag(Send) ? Send.TagText.equals_insensitive(Receive.TagText)
                            : Send.In->Owner == Receive.In->Owner);
}

/// Whether the function of both sends the same buffer to the same peer at
/// another place, just as \p Receive expects it.
static bool hasSibling(const End &Send, const End &Receive,
                       const Traffic &All) {
  return Send.In == Receive.In && llvm::any_of(All.Sends, [&](const End &Each) {
           return Each.In == Send.In && shareTag(Each, Receive) &&
                  Each.PeerText == Send.PeerText &&
                  Each.text(Each.Side->Buffer) ==
                      Send.text(Send.Side->Buffer) &&
                  mayTake(Receive, Each) && Each.Count.readsAs(Receive.Count);
         });
}

static bool lackOtherPartners(const End &Send, const End &Receive,
                              const Traffic &All, Reporter &Out) {
  return !(callsOutOfSight(*Send.In, Out) &&
           callsOutOfSight(*Receive.In, Out)) &&
         llvm::none_of(All.Sends,
                       [&](const End &Each) { return maySuit(Receive, Each); });
}

/// Whether some receive of the program names the tag of \p Send. Unlike its
/// traffic, that is cheap to find.
static bool isTagReceived(const End &Send, Reporter &Out) {
  for (const ir::Function *F : Out.Facts.Whole->search().functions())
    for (const ir::Call &Site :
         llvm::make_filter_range(F->Calls, isPointToPoint))
      if (const int Tag = Site.Routine->find(Role::ReceiveTag);
          Tag != mpi::Absent &&
          Send.TagText.equals_insensitive(Site.Arguments[Tag].Text))
        return true;
  return false;
}

static void checkSend(const Transfer &Sent, TrafficTable &Table,
                      Reporter &Out) {
  const ir::Function &F = *Sent.Call->In->Function;
  const End &Send = endAt(*Sent.Call->Site, Table.of(F).Sends);
  auto Suits = [&](const End &Each) { return maySuit(Each, Send); };
  auto Shares = [&](const End &Each) { return shareTag(Send, Each); };
  if (!Send.Tag.known() || !(Send.Type.Datatype || haveTwinTypes(Send, Send)) ||
      llvm::any_of(Table.of(F).Receives, Suits))
    return;
  if (const Ends &Near = Table.of(*F.Owner).Receives;
      llvm::any_of(Near, Suits) ||
      (llvm::none_of(Near, Shares) &&
       !(hasNamedTag(Send) && isTagReceived(Send, Out))))
    return;

  const Traffic &All = Table.ofProgram();
  if (llvm::any_of(All.Receives, Suits))
    return;
  for (const End &Receive : llvm::make_filter_range(All.Receives, Shares))
    if (hasSibling(Send, Receive, All) ||
        (areCounterparts(Send, Receive, All, Out) &&
         lackOtherPartners(Send, Receive, All, Out)))
      return reportAtSend(
          Sent, Receive,
          {Level::Default,
           describeBoth(Send, Receive) +
               (isTooLong(Send, Receive) ? ", which is less" : "")},
          Out);
}

void rules::checkOwnTags(Transfers Sends, TrafficTable &Table, Reporter &Out) {
  llvm::SmallPtrSet<const ir::Call *, 8> Done;
  for (const Transfer &Sent : Sends)
    if (isPointToPoint(*Sent.Call->Site) && !Sent.Call->MayBeInter &&
        Done.insert(Sent.Call->Site).second &&
        !Out.hasReported(*Sent.Call, Check::SignatureMismatch))
      checkSend(Sent, Table, Out);
}

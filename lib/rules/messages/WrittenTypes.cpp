// Finds a send and a receive that are written with one count and two datatypes,
// where neither has another partner: in one function, or in two whose names
// mirror each other.

#include "rules/messages/Counterparts.h"

using namespace mpitc;
using namespace mpitc::rules;

static bool haveOneBuffer(const End &Send, const End &Receive) {
  return Send.text(Send.Side->Buffer) == Receive.text(Receive.Side->Buffer);
}

/// Whether the two move the same buffer and count, as far as their text goes.
static bool areWrittenAlike(const End &Send, const End &Receive) {
  return tagsMayMatch(Send, Receive) && !Send.Count.known() &&
         Send.Count.readsAs(Receive.Count) && haveOneBuffer(Send, Receive);
}

/// The twin of \p Send in the mirrored function, if it has another datatype.
static const End *differingMirror(const End &Send, TrafficTable &Table,
                                  Reporter &Out) {
  for (const ir::Function &Other : Send.In->Owner->Functions) {
    if (!haveMirroredNames(*Send.In, Other))
      continue;
    // Overloads share their name, and pair by their types.
    const Traffic &All = Table.of(*Other.Owner);
    for (const End &Receive : Table.of(Other).Receives)
      if (areWrittenAlike(Send, Receive) && differInType(Send, Receive) &&
          areCounterparts(Send, Receive, All, Out) &&
          llvm::none_of(All.Receives,
                        [&](const End &Each) {
                          return areWrittenAlike(Send, Each) &&
                                 !differInType(Send, Each);
                        }) &&
          llvm::none_of(All.Sends, [&](const End &Each) {
            return areWrittenAlike(Each, Receive) &&
                   !differInType(Each, Receive);
          }))
        return &Receive;
  }
  return nullptr;
}

/// Whether \p All have more sends like \p Send than receives for them, and more
/// receives like \p Receive than sends.
static bool areLeftOver(const End &Send, const End &Receive,
                        const Traffic &All) {
  auto MaySuit = [](const End &From, const End &To) {
    return tagsMayMatch(From, To) && !differInType(From, To);
  };
  auto AreAlike = [](const End &A, const End &B) {
    return A.Type.readsAs(B.Type) && A.TagText == B.TagText;
  };
  return llvm::count_if(All.Sends, std::bind_front(AreAlike, Send)) >
             llvm::count_if(All.Receives, std::bind_front(MaySuit, Send)) &&
         llvm::count_if(All.Receives, std::bind_front(AreAlike, Receive)) >
             llvm::count_if(All.Sends, [&](const End &Each) {
               return MaySuit(Each, Receive);
             });
}

/// Whether a callee of \p F may make the call that seems to be missing.
static bool mayLeaveToCallee(const ir::Function &F, Reporter &Out) {
  return callsOutOfSight(F, Out) ||
         llvm::any_of(F.Calls, [&](const ir::Call &C) {
           const ir::Function *Body = C.Kind == ir::Call::Form::Direct
                                          ? F.Owner->Callees[C.Callee].Linked
                                          : nullptr;
           return Body && llvm::any_of(Body->Calls, isPointToPoint);
         });
}

/// The receive in the function of \p Send that is left for it, if it has
/// another datatype.
static const End *differingRest(const End &Send, const Traffic &All,
                                Reporter &Out) {
  for (const End &Receive : All.Receives)
    if (differInType(Send, Receive) && tagsMayMatch(Send, Receive) &&
        Send.Count.readsAs(Receive.Count) && Send.Count.known() != 0 &&
        (areCounterparts(Send, Receive, All, Out) ||
         (goTheWayOfOthers(Send, Receive, All) &&
          (!Send.Count.known() || haveOneBuffer(Send, Receive)))) &&
        areLeftOver(Send, Receive, All) && !mayLeaveToCallee(*Send.In, Out))
      return &Receive;
  return nullptr;
}

void rules::checkWrittenTypes(Transfers Sends, Transfers Receives,
                              TrafficTable &Table, Reporter &Out) {
  llvm::SmallPtrSet<const ir::Call *, 8> Done, Reported;
  for (const Transfers Sides : {Sends, Receives})
    for (const Transfer &Each : Sides)
      if (Out.hasReported(*Each.Call, Check::SignatureMismatch))
        Reported.insert(Each.Call->Site);
  for (const Transfer &Sent : Sends) {
    const ir::Call &Site = *Sent.Call->Site;
    const ir::Function &F = *Sent.Call->In->Function;
    if (!isPointToPoint(Site) || Sent.Call->MayBeInter || F.IsInstantiation ||
        Reported.contains(&Site) || !Done.insert(&Site).second)
      continue;
    const End &Send = endAt(Site, Table.of(F).Sends);
    if (!Send.Type.Datatype ||
        llvm::any_of(Table.of(F).Receives, [&](const End &Each) {
          return Reported.contains(Each.Site) && differInType(Send, Each) &&
                 Each.Tag.readsAs(Send.Tag);
        }))
      continue;
    const End *Receive = differingRest(Send, Table.of(F), Out);
    if (!Receive)
      Receive = differingMirror(Send, Table, Out);
    if (Receive && Reported.insert(Receive->Site).second)
      reportAtSend(Sent, *Receive,
                   {Level::Default, describeBoth(Send, *Receive)}, Out);
  }
}

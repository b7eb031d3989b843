// Finds a send that is written as longer than its receives, where the engine
// cannot tell that two counts have the same unknowns: they come from a table or
// a join or an earlier message, or the receives are in another function.

#include "flow/prove/Witness.h"
#include "rules/messages/CountOrigins.h"
#include "rules/messages/Counterparts.h"
#include "rules/messages/Peers.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::WrittenValue;

/// Whether \p Receive is written for just what \p Send holds.
static bool areTwins(const End &Send, const End &Receive) {
  return mayTake(Receive, Send) && (Send.Count.readsAs(Receive.Count) ||
                                    announcedExcess(Send, Receive) == 0);
}

/// The receives of \p All that can take \p Send, and are written as shorter.
/// None if another one may be meant for it.
static Ends shorterReceives(const End &Send, const Traffic &All) {
  Ends Shorter;
  for (const End &Each : All.Receives) {
    if (!mayTake(Each, Send))
      continue;
    const std::optional<int64_t> Excess = excessOf(Send, Each);
    if (Excess > 0)
      Shorter.push_back(Each);
    else if (Excess || llvm::none_of(All.Sends, [&](const End &Twin) {
               return areTwins(Twin, Each);
             }))
      return {};
  }
  return Shorter;
}

/// Whether the \p Shorter receives lack a send, if \p Send is not theirs.
static bool needSend(const Ends &Shorter, const End &Send, const Traffic &All) {
  return llvm::count_if(All.Sends, [&](const End &Each) {
           return Each.In == Send.In && mayTake(Shorter.front(), Each) &&
                  Each.Count.excessOver(Send.Count);
         }) <= llvm::count_if(Shorter, [&](const End &Each) {
           return Each.In == Shorter.front().In;
         });
}

/// The same for counts from a header, which may be sent in any function.
static bool needAnnouncedSend(const Ends &Shorter, const Traffic &All) {
  return llvm::count_if(All.Sends, [&](const End &Each) {
           return mayTake(Shorter.front(), Each) &&
                  announcedExcess(Each, Shorter.front()).has_value();
         }) <= std::ssize(Shorter);
}

/// Whether \p Other has the unknowns of \p Count: all of them, or some.
static bool sharesUnknowns(const WrittenValue &Count, const WrittenValue &Other,
                           bool All) {
  const flow::Factors Ours = allFactors(Count.Named),
                      Theirs = allFactors(Other.Named);
  return All || Ours.empty()
             ? Ours == Theirs
             : llvm::any_of(Ours, [&](const flow::Symbol *Each) {
                 return llvm::is_contained(Theirs, Each);
               });
}

/// Whether another message between the two functions has one count at both
/// ends, in the unknowns of \p Send. Those then mean the same to both.
static bool hasAgreeingPair(const End &Send, const End &Receive, bool IsAcross,
                            const Traffic &All) {
  return llvm::any_of(All.Sends, [&](const End &Other) {
    return Other.In == Send.In && Other.Site != Send.Site &&
           sharesUnknowns(Send.Count, Other.Count, /*All=*/!IsAcross) &&
           (!Send.Count.known() ||
            Other.Count.known() == Receive.Count.known()) &&
           llvm::any_of(All.Receives, [&](const End &Partner) {
             return Partner.In == Receive.In && mayTake(Partner, Other) &&
                    Partner.Count.excessOver(Other.Count) == 0;
           });
  });
}

/// Whether the function gives each kind of message a tag of its own, and
/// \p Receive names that of \p Send.
static bool hasOwnTag(const End &Send, const End &Receive, const Traffic &All) {
  auto IsPaired = [&](const End &Other) {
    return Other.Tag.known() &&
           llvm::any_of(All.Receives, [&](const End &Partner) {
             return Partner.Tag.known() == Other.Tag.known();
           });
  };
  return Send.Tag.known() && Send.Tag.known() == Receive.Tag.known() &&
         llvm::count_if(All.Sends, IsPaired) > 1 &&
         llvm::count_if(All.Sends, [&](const End &Each) {
           return tagsMayMatch(Each, Receive);
         }) == 1;
}

/// Whether \p Receive, in the function that mirrors that of \p Send, is meant
/// to be filled. That for a text may have room to spare, unless the two agree
/// on some other count.
static bool isExactMirror(const End &Receive, const End &Send,
                          const Traffic &All, Reporter &Out) {
  const mpi::Predefined *Element = Send.Type.Datatype;
  return haveMirroredNames(*Send.In, *Receive.In) &&
         areCounterparts(Send, Receive, All, Out) &&
         !asksForLength(*Receive.In) &&
         ((Element && Element->Means != mpi::Meaning::Text &&
           !Send.Site->Arguments[Send.Side->Buffer].IsText) ||
          llvm::any_of(All.Sends, [&](const End &Other) {
            return Other.In == Send.In && !Other.Count.known() &&
                   llvm::any_of(All.Receives, [&](const End &Partner) {
                     return Partner.In == Receive.In &&
                            areTwins(Other, Partner);
                   });
          }));
}

/// Whether the function moves a variable that the count of \p Send names, from
/// and to that same variable.
static bool exchangesCount(const End &Send, const Traffic &All) {
  const Names InCount = namesIn(Send.text(Send.Side->Count));
  return llvm::any_of(All.Sends, [&](const End &From) {
    const llvm::StringRef Moved = From.text(From.Side->Buffer);
    return From.In == Send.In && From.Count.known() == 1 &&
           llvm::is_contained(InCount, Moved.ltrim('&')) &&
           llvm::any_of(All.Receives, [&](const End &To) {
             return To.In == Send.In && areTwins(From, To) &&
                    To.text(To.Side->Buffer) == Moved;
           });
  });
}

/// Whether \p Send and one \p Shorter receive are the last that are left on the
/// branches of a root and its workers, and are written for the same thing.
static bool areTwoBranches(const End &Send, const Ends &Shorter,
                           const Traffic &All, Reporter &Out) {
  const End &Receive = Shorter.front();
  return Receive.In == Send.In && Shorter.size() == 1 &&
         Send.Count.excessOver(Receive.Count) > 0 &&
         Receive.Tag.readsAs(Send.Tag) &&
         Out.written(*Send.In).areExclusive(*Send.Site, *Receive.Site) &&
         areCounterparts(Send, Receive, All, Out) &&
         needSend(Shorter, Send, All) &&
         (Send.Count.known() ? Send.text(Send.Side->Buffer) ==
                                   Receive.text(Receive.Side->Buffer)
                             : exchangesCount(Send, All));
}

/// Whether the function of \p Send gives to and takes from each of several
/// neighbours once, and all its other messages are as long as the \p Shorter.
static bool isOneOfHalo(const End &Send, const Ends &Shorter,
                        const Traffic &All) {
  std::multiset<llvm::StringRef> To, From;
  for (const End &Each : Shorter) {
    if (Each.In != Send.In || Each.Peer.known() ||
        Each.CommText != Send.CommText ||
        !(Send.Count.excessOver(Each.Count) > 0) ||
        From.contains(Each.PeerText))
      return false;
    From.insert(Each.PeerText);
  }
  for (const End &Each : All.Sends)
    if (Each.In == Send.In &&
        (Each.Site == Send.Site || areTwins(Each, Shorter.front())))
      To.insert(Each.PeerText);
  return To.size() > 1 && To == From;
}

/// Whether \p Receive, one of the \p Shorter ones, is meant for \p Send.
static bool isPartner(const End &Receive, const End &Send, const Ends &Shorter,
                      const Traffic &All, Reporter &Out) {
  if (announcedExcess(Send, Receive) && needAnnouncedSend(Shorter, All) &&
      areCounterparts(Send, Receive, All, Out))
    return true;
  if (!(Send.Count.excessOver(Receive.Count) > 0))
    return false;
  const WrittenValue &Count = Send.Count;
  // A tag that is made from the sender's rank reads differently at each end.
  const bool IsAlike =
      Receive.In == Send.In && Count.isDefinedLike(Receive.Count) &&
      (takesAnyTag(Receive) || Receive.Tag.readsAs(Send.Tag) ||
       (Count.IsAnnounced && !Send.Tag.known() && !Receive.Tag.known()));
  const bool IsAcross =
      IsAlike && Out.written(*Send.In).areExclusive(*Send.Site, *Receive.Site);
  if (IsAlike && !Count.mayBeUneven() &&
      (hasOwnTag(Send, Receive, All) ||
       (IsAcross && !Count.known() && Shorter.size() == 1 &&
        (Send.text(Send.Side->Buffer) == Receive.text(Receive.Side->Buffer) ||
         (isArea(Count.Named) && areCounterparts(Send, Receive, All, Out))))))
    return true;
  return (IsAcross || !Count.known()) && needSend(Shorter, Send, All) &&
         ((IsAlike && Count.IsAnnounced) ||
          (!Count.mayBeUneven() && Count.isDefinedLike(Receive.Count) &&
           isExactMirror(Receive, Send, All, Out)) ||
          hasAgreeingPair(Send, Receive, IsAcross, All));
}

/// Whether \p All have a receive that suits \p Send. If \p TagDecides, that is
/// any with its tag in another function, as a request and its reply may share
/// one. A function that sends what it receives has no use for \p Send.
static bool hasRoom(const End &Send, bool TagDecides, const Traffic &All) {
  return llvm::any_of(All.Receives, [&](const End &Each) {
    const std::optional<int64_t> Excess = excessOf(Send, Each);
    return mayTake(Each, Send) &&
           (Excess ? *Excess <= 0
                   : TagDecides && Each.In != Send.In &&
                         (takesAnyTag(Each) || Each.Tag.readsAs(Send.Tag))) &&
           (Each.In == Send.In ||
            llvm::none_of(All.Sends, [&](const End &Twin) {
              return Twin.In == Each.In && Twin.Tag.readsAs(Each.Tag) &&
                     areTwins(Twin, Each) && Twin.In->Owner != Send.In->Owner;
            }));
  });
}

/// Whether a choice that is not the rank's leads to one of two calls with one
/// peer, as when a server either takes or gives.
static bool mayServeOnePeer(const Transfer &Sent, const End &Send,
                            const Transfer &Taken, const End &Receive,
                            Reporter &Out) {
  const flow::CallFact &A = *Sent.Call, &B = *Taken.Call;
  return Send.PeerText == Receive.PeerText &&
         Out.written(*Send.In).areExclusive(*Send.Site, *Receive.Site) &&
         A.find(mpi::Role::Destination)->equals(*B.find(mpi::Role::Source)) &&
         !areOnOtherRanks(A, B) && !partingRank(A, B, *Out.Facts.Whole);
}

static void report(const Transfer &Sent, const End &Send, const End &Receive,
                   Transfers Receives, Reporter &Out) {
  const Disagreement Found{Level::Default,
                           describeBoth(Send, Receive) + ", which is less",
                           /*NeedsPeersAlike=*/!announcedExcess(Send, Receive)};
  const Transfer *Seen = nullptr;
  for (const Transfer &Each : Receives) {
    const bool IsPartner = Each.Call->Site == Receive.Site;
    // Another rule may have chosen another of the receives that are alike.
    if (Out.hasReported(*Each.Call, Check::SignatureMismatch) &&
        (IsPartner ||
         (Each.Call->In->Function == Receive.In && Each.Count.Number.Symbolic &&
          Each.Count.Number.Symbolic == Sent.Count.Number.Symbolic)))
      return;
    if (IsPartner && Found.NeedsPeersAlike &&
        involvesRank(Each.Count.Number, *Out.Facts.Whole))
      return;
    if (IsPartner && !Seen)
      Seen = &Each;
  }
  if (Receive.In != Send.In)
    reportAtSend(Sent, Receive, Found, Out);
  else if (Seen && !mayServeOnePeer(Sent, Send, *Seen, Receive, Out))
    reportPair(*Seen, Sent, Found, "its send", Out);
}

void rules::checkWrittenSends(Transfers Sends, Transfers Receives,
                              TrafficTable &Table, Reporter &Out) {
  llvm::SmallPtrSet<const ir::Call *, 8> Done;
  for (const Transfer &Sent : Sends) {
    const ir::Function &F = *Sent.Call->In->Function;
    if (!isPointToPoint(*Sent.Call->Site) || Sent.Call->MayBeInter ||
        (llvm::count_if(F.Calls,
                        [](const ir::Call &Each) {
                          return Each.Routine && !Each.Routine->Sides.empty();
                        }) < 2 &&
         !F.identifier().contains_insensitive("send")) ||
        !Done.insert(Sent.Call->Site).second)
      continue;
    const Traffic *Near = &Table.of(F);
    const End &Send = endAt(*Sent.Call->Site, Near->Sends);
    const bool IsOwn = involvesRank(Sent.Count.Number, *Out.Facts.Whole);
    if (!Send.Count.Defined || (IsOwn && !Send.Announced))
      continue;

    if (!Send.Count.known() &&
        llvm::none_of(Near->Receives, [&](const End &Each) {
          return mayTake(Each, Send) && excessOf(Send, Each);
        }))
      Near = &Table.of(*F.Owner);
    const Ends Shorter = shorterReceives(Send, *Near);
    if (Shorter.empty())
      continue;
    // Such a function has no use for the receives of any other.
    if (!IsOwn && (areTwoBranches(Send, Shorter, *Near, Out) ||
                   (Send.Count.known() && isOneOfHalo(Send, Shorter, *Near)))) {
      report(Sent, Send, Shorter.front(), Receives, Out);
      continue;
    }
    const End *Receive = llvm::find_if(Shorter, [&](const End &Each) {
      return (!IsOwn || announcedExcess(Send, Each)) &&
             isPartner(Each, Send, Shorter, *Near, Out);
    });
    if (Receive != Shorter.end() &&
        !hasRoom(Send, hasOwnTag(Send, *Receive, *Near), Table.ofProgram()))
      report(Sent, Send, *Receive, Receives, Out);
  }
}

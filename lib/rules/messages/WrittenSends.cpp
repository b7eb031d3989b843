// Finds a send that is written as longer than its receives, where the engine
// cannot tell that two counts have the same unknowns: they come from a table or
// a join, or the receives are in another function.

#include "flow/prove/Witness.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"
#include "rules/messages/Peers.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::WrittenValue;
using mpi::Action;
using mpi::Role;

namespace {
/// A send or a receive, as it is written.
struct End {
  const ir::Function *In = nullptr;
  const ir::Call *Site = nullptr;
  const mpi::Side *Side = nullptr;
  WrittenValue Count, Type, Tag;

  llvm::StringRef text(int Position) const {
    return Site->Arguments[Position].Text;
  }
  bool takesAnyTag() const {
    return Tag.known() && Tag.known() == In->Owner->Library.AnyTag;
  }
};
using Ends = llvm::SmallVector<End, 0>;

struct Traffic {
  Ends Sends, Receives;

  void add(const ir::Function &F, Reporter &Out);
};
} // namespace

static bool isPointToPoint(const ir::Call &Site) {
  return Site.Kind == ir::Call::Form::Mpi && !Site.IsDamaged &&
         Site.Routine->Kind >= Action::Send &&
         Site.Routine->Kind <= Action::SendReceive &&
         Site.Routine->find(Role::Partitions) == mpi::Absent;
}

void Traffic::add(const ir::Function &F, Reporter &Out) {
  for (const ir::Call &Site : llvm::make_filter_range(F.Calls, isPointToPoint))
    for (const mpi::Side &Side : Site.Routine->Sides) {
      auto EndWith = [&](Role Tag) {
        flow::WrittenValues &Values = Out.written(F);
        const int Position = Site.Routine->find(Tag);
        return End{&F,
                   &Site,
                   &Side,
                   Values.of(Site, Side.Count),
                   Values.of(Site, Side.Type),
                   Position == mpi::Absent
                       ? WrittenValue{.Named = Out.numbers().unknown()}
                       : Values.of(Site, Position)};
      };
      if (Side.Reads)
        Sends.push_back(EndWith(Role::SendTag));
      if (Side.Writes)
        Receives.push_back(EndWith(Role::ReceiveTag));
    }
}

static bool tagsMayMatch(const End &Send, const End &Receive) {
  return !Send.Tag.known() || !Receive.Tag.known() || Receive.takesAnyTag() ||
         Send.Tag.known() == Receive.Tag.known();
}

static bool mayTake(const End &Receive, const End &Send) {
  return tagsMayMatch(Send, Receive) && Receive.Type.readsAs(Send.Type);
}

/// The receives of \p All that can take \p Send, and are written as shorter.
/// None if another one may be meant for it.
static Ends shorterReceives(const End &Send, const Traffic &All) {
  Ends Shorter;
  for (const End &Each : All.Receives) {
    if (!mayTake(Each, Send))
      continue;
    const std::optional<int64_t> Excess = Send.Count.excessOver(Each.Count);
    if (Excess > 0)
      Shorter.push_back(Each);
    else if (Excess || llvm::none_of(All.Sends, [&](const End &Twin) {
               return mayTake(Each, Twin) && Twin.Count.readsAs(Each.Count);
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

/// Whether \p Receive, one of the \p Shorter ones, is meant for \p Send.
static bool isPartner(const End &Receive, const End &Send, const Ends &Shorter,
                      const Traffic &All, Reporter &Out) {
  const WrittenValue &Count = Send.Count;
  const bool IsAlike = Receive.In == Send.In &&
                       Count.isDefinedLike(Receive.Count) &&
                       (Receive.takesAnyTag() || Receive.Tag.readsAs(Send.Tag));
  const bool IsAcross =
      IsAlike && Out.written(*Send.In).areExclusive(*Send.Site, *Receive.Site);
  if (IsAlike && !Count.mayBeUneven() &&
      (hasOwnTag(Send, Receive, All) ||
       (IsAcross && !Count.known() && Shorter.size() == 1 &&
        Send.text(Send.Side->Buffer) == Receive.text(Receive.Side->Buffer))))
    return true;
  return (IsAcross || !Count.known()) && needSend(Shorter, Send, All) &&
         ((IsAlike && Count.IsAnnounced) ||
          hasAgreeingPair(Send, Receive, IsAcross, All));
}

/// Whether the program has a receive that suits \p Send. If \p TagDecides, that
/// is any with its tag in another function, as a request and its reply may
/// share one.
static bool hasRoomSomewhere(const End &Send, bool TagDecides, Reporter &Out) {
  Traffic All;
  for (const ir::Function *F : Out.Facts.Whole->search().functions())
    All.add(*F, Out);
  return llvm::any_of(All.Receives, [&](const End &Each) {
    const std::optional<int64_t> Excess = Send.Count.excessOver(Each.Count);
    return mayTake(Each, Send) &&
           (Excess ? *Excess <= 0
                   : TagDecides && Each.In != Send.In &&
                         (Each.takesAnyTag() || Each.Tag.readsAs(Send.Tag)));
  });
}

static void report(const Transfer &Sent, const End &Send, const End &Receive,
                   Transfers Receives, Reporter &Out) {
  const Disagreement Found{
      Level::Default,
      formatv("{0} is sent, but {1} is expected, which is less",
              describeAsWritten(*Send.Site, *Send.Side),
              describeAsWritten(*Receive.Site, *Receive.Side)),
      /*NeedsPeersAlike=*/true};
  const Transfer *Seen = nullptr;
  for (const Transfer &Each : Receives)
    if (Each.Call->Site == Receive.Site) {
      if (Out.hasReported(*Each.Call, Check::SignatureMismatch) ||
          involvesRank(Each.Count.Number, *Out.Facts.Whole))
        return;
      Seen = Seen ? Seen : &Each;
    }
  if (Receive.In == Send.In) {
    if (Seen)
      reportPair(*Seen, Sent, Found, "its send", Out);
    return;
  }
  Finding &Warning =
      Out.report(*Sent.Call, Check::SignatureMismatch, Found.Severity,
                 formatv("{0} does not match its receive: {1}",
                         Send.Site->Routine->Name, Found.Text),
                 Claim::Form::Unconditional);
  Out.lastClaim().Assumed.push_back({flow::Assumption::Form::PeersAlike});
  Warning.note(Receive.Site->Where,
               "the matching " + Receive.Site->Routine->Name + " is here");
  restOnMessage(Warning, Sent);
}

void rules::checkWrittenSends(Transfers Sends, Transfers Receives,
                              Reporter &Out) {
  std::map<const ir::Function *, Traffic> OfFunction;
  std::map<const ir::Unit *, Traffic> OfUnit;
  llvm::SmallPtrSet<const ir::Call *, 8> Done;
  for (const Transfer &Sent : Sends) {
    const ir::Function &F = *Sent.Call->In->Function;
    if (!isPointToPoint(*Sent.Call->Site) || Sent.Call->MayBeInter ||
        llvm::count_if(F.Calls,
                       [](const ir::Call &Each) {
                         return Each.Routine && !Each.Routine->Sides.empty();
                       }) < 2 ||
        !Done.insert(Sent.Call->Site).second)
      continue;
    const auto [Own, IsNew] = OfFunction.try_emplace(&F);
    if (IsNew)
      Own->second.add(F, Out);
    const End &Send = *llvm::find_if(Own->second.Sends, [&](const End &Each) {
      return Each.Site == Sent.Call->Site;
    });
    if (!Send.Count.Defined ||
        involvesRank(Sent.Count.Number, *Out.Facts.Whole))
      continue;

    const Traffic *Near = &Own->second;
    if (!Send.Count.known() &&
        llvm::none_of(Near->Receives, [&](const End &Each) {
          return mayTake(Each, Send) && Send.Count.excessOver(Each.Count);
        })) {
      const auto [Wider, IsNewUnit] = OfUnit.try_emplace(F.Owner);
      if (IsNewUnit)
        for (const ir::Function &Other : F.Owner->Functions)
          Wider->second.add(Other, Out);
      Near = &Wider->second;
    }
    const Ends Shorter = shorterReceives(Send, *Near);
    const End *Receive = llvm::find_if(Shorter, [&](const End &Each) {
      return isPartner(Each, Send, Shorter, *Near, Out);
    });
    if (Receive != Shorter.end() &&
        !hasRoomSomewhere(Send, hasOwnTag(Send, *Receive, *Near), Out))
      report(Sent, Send, *Receive, Receives, Out);
  }
}

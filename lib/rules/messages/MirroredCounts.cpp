// The counts of an exchange are mostly agreed on elsewhere, and kept under
// names that mirror each other: what one process has in `n_send`, its peer has
// in `n_recv`. This finds a send of `n_send + 1` where `n_recv` is expected.

#include "flow/prove/CountText.h"
#include "rules/common/Wording.h"
#include "rules/messages/CountOrigins.h"
#include "rules/messages/Counterparts.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CountText;
using flow::WrittenValue;
using mpi::Action;

/// Whether the function itself has added nothing to one count that it has not
/// added to the other, but for \p Excess.
static bool haveOneForm(const WrittenValue &Sent, const WrittenValue &Taken,
                        int64_t Excess) {
  return !Sent.mayBeUneven() && !Taken.mayBeUneven() && !Sent.known() &&
         !Taken.known() && !Sent.isDefinedLike(Taken) &&
         typemap::subtract(Sent.Defined->Constant, Taken.Defined->Constant) ==
             Excess &&
         std::ranges::is_permutation(Sent.Defined->terms(),
                                     Taken.Defined->terms(), {},
                                     &flow::Term::Times, &flow::Term::Times);
}

/// What is added to one count and not to the other, if their names are
/// mirrored.
static std::optional<int64_t> mirroredExcess(llvm::StringRef SentText,
                                             llvm::StringRef TakenText) {
  const CountText Sent(SentText), Taken(TakenText);
  if (!areMirrored(Sent.Stem, Taken.Stem))
    return std::nullopt;
  return Sent.Plus - Taken.Plus;
}

static std::optional<int64_t> mirroredExcess(const End &Send,
                                             const End &Receive) {
  const CountText Sent(Send.text(Send.Side->Count)),
      Taken(Receive.text(Receive.Side->Count));
  // One variable may serve the loop that posts the receives, and then the
  // sends.
  if (Sent.Stem == Taken.Stem && Send.In == Receive.In &&
      Send.Site->Routine->Asynchronous && Receive.Site->Routine->Asynchronous)
    return Sent.Plus - Taken.Plus;
  return mirroredExcess(Send.text(Send.Side->Count),
                        Receive.text(Receive.Side->Count));
}

/// The end of a text is sent with it, and its length may be told with or
/// without that.
static bool mayBeText(const Transfer &T) {
  const mpi::Predefined *Element = T.datatype() ? T.datatype()->Named : nullptr;
  return (Element && Element->Means == mpi::Meaning::Text) ||
         T.Call->Site->Arguments[T.Side->Buffer].IsText;
}

/// Whether the values on this path bear out the text. A caller may have added
/// to the other count, or have passed a capacity.
static bool isStillAbove(const Transfer &More, const Transfer &Less) {
  return !Less.Count.known() && !More.Count.known() &&
         More.Count.Number.Constant > Less.Count.Number.Constant;
}

static bool mayReceive(const End &Receive, const End &Send) {
  return mayTake(Receive, Send) ||
         (tagsMayMatch(Send, Receive) &&
          areMirrored(Send.text(Send.Side->Type),
                      Receive.text(Receive.Side->Type)));
}

/// The receive that is too short for \p Send. Null if another one may be meant
/// for it.
static const End *shorterMirror(const End &Send, const Traffic &All) {
  const End *Shorter = nullptr;
  for (const End &Each : All.Receives) {
    if (!mayReceive(Each, Send))
      continue;
    const std::optional<int64_t> Excess = mirroredExcess(Send, Each);
    auto IsTwin = [&](const End &Other) {
      return mayReceive(Each, Other) && (mirroredExcess(Other, Each) == 0 ||
                                         Other.Count.readsAs(Each.Count));
    };
    if (Excess > 0 && haveOneForm(Send.Count, Each.Count, *Excess))
      Shorter = Shorter && Shorter->In == Send.In ? Shorter : &Each;
    else if (Excess || excessOf(Send, Each) || llvm::none_of(All.Sends, IsTwin))
      return nullptr;
  }
  return Shorter;
}

/// Whether the receives like \p Receive lack a send, if \p Send is not theirs.
static bool needsSend(const End &Receive, const End &Send, const Traffic &All) {
  return llvm::count_if(All.Sends, [&](const End &Each) {
           return Each.In == Send.In && mayReceive(Receive, Each) &&
                  mirroredExcess(Each, Receive);
         }) <= llvm::count_if(All.Receives, [&](const End &Each) {
           return Each.In == Receive.In && mayReceive(Each, Send) &&
                  mirroredExcess(Send, Each);
         });
}

static void checkCount(const Transfer &Sent, Transfers Receives,
                       TrafficTable &Table, Reporter &Out) {
  const ir::Function &F = *Sent.Call->In->Function;
  const Traffic *Near = &Table.of(F);
  const End &Send = endAt(*Sent.Call->Site, Near->Sends);
  if (llvm::none_of(Near->Receives,
                    [&](const End &Each) { return mayReceive(Each, Send); }))
    Near = &Table.of(*F.Owner);
  const End *Receive = shorterMirror(Send, *Near);
  if (!Receive || !needsSend(*Receive, Send, *Near) ||
      !Send.CommText.equals_insensitive(Receive->CommText) ||
      asksForLength(*Receive->In) ||
      llvm::any_of(Receives,
                   [&](const Transfer &Each) {
                     return Each.Call->Site == Receive->Site &&
                            !isStillAbove(Sent, Each);
                   }) ||
      llvm::any_of(Table.of(*F.Owner).Receives,
                   [&](const End &Each) {
                     return mayReceive(Each, Send) &&
                            mirroredExcess(Send, Each).value_or(1) <= 0;
                   }) ||
      mayHoldMore(Receive->text(Receive->Side->Count),
                  Send.text(Send.Side->Count), *Receive->In, Out))
    return;
  reportAtSend(
      Sent, *Receive,
      {Level::Default, describeBoth(Send, *Receive) + ", which is less"}, Out);
  Out.lastClaim().Assumed.push_back({flow::Assumption::Form::MirroredCounts});
}

void rules::checkMirroredSends(Transfers Sends, Transfers Receives,
                               TrafficTable &Table, Reporter &Out) {
  llvm::SmallPtrSet<const ir::Call *, 8> Done;
  for (const Transfer &Sent : Sends) {
    const ir::Call &Site = *Sent.Call->Site;
    if (!isPointToPoint(Site) || Sent.Call->MayBeInter ||
        !Done.insert(&Site).second ||
        Out.hasReported(*Sent.Call, Check::SignatureMismatch))
      continue;
    if (CountText(Site.Arguments[Sent.Side->Count].Text).Plus > 0 &&
        !mayBeText(Sent))
      checkCount(Sent, Receives, Table, Out);
  }
}

void rules::checkMirroredSides(const flow::CallFact &Call, Transfers Sides,
                               Reporter &Out) {
  const ir::Call &Site = *Call.Site;
  if (Site.Kind != ir::Call::Form::Mpi ||
      Call.routine().Kind != Action::Exchange || Call.MayBeInter ||
      Sides.size() != 2 || Call.find(mpi::Role::Counts) ||
      Out.hasReported(Call, Check::SignatureMismatch))
    return;
  const mpi::Side &From = *Sides[0].Side, &To = *Sides[1].Side;
  const int64_t Excess = mirroredExcess(Site.Arguments[From.Count].Text,
                                        Site.Arguments[To.Count].Text)
                             .value_or(0);
  if (Excess == 0 || mayBeText(Sides[0]) ||
      !(Excess > 0 ? isStillAbove(Sides[0], Sides[1])
                   : isStillAbove(Sides[1], Sides[0])) ||
      !(Sides[0].Type.equals(Sides[1].Type) ||
        areMirrored(Site.Arguments[From.Type].Text,
                    Site.Arguments[To.Type].Text)) ||
      !haveOneForm(Out.written(Call, From.Count), Out.written(Call, To.Count),
                   Excess) ||
      mayHoldMore(Site.Arguments[To.Count].Text,
                  Site.Arguments[From.Count].Text, *Call.In->Function, Out) ||
      mayHoldMore(Site.Arguments[From.Count].Text,
                  Site.Arguments[To.Count].Text, *Call.In->Function, Out))
    return;
  restOnMessage(Out.report(Call, Check::SignatureMismatch, Level::Default,
                           formatv("the two sides of {0} differ: {1}",
                                   Call.routine().Name,
                                   describeBothAsWritten(Site, From, Site, To)),
                           Claim::Form::Unconditional),
                Sides[0]);
  Out.lastClaim().Assumed.push_back({flow::Assumption::Form::MirroredCounts});
}

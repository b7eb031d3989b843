#include "rules/messages/Traffic.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::WrittenValue;
using mpi::Action;
using mpi::Role;

/// The calls before a message in which its length is looked for.
static constexpr size_t MostHeaders = 8;

bool rules::isPointToPoint(const ir::Call &Site) {
  return Site.Kind == ir::Call::Form::Mpi && !Site.IsDamaged &&
         Site.Routine->Kind >= Action::Send &&
         Site.Routine->Kind <= Action::SendReceive &&
         Site.Routine->find(Role::Partitions) == mpi::Absent;
}

bool rules::isPacking(const ir::Call &Site) {
  return Site.Kind == ir::Call::Form::Mpi && !Site.IsDamaged &&
         Site.Routine->Kind == Action::Pack;
}

static llvm::StringRef textOf(const ir::Call &Site, Role Wanted) {
  const int Position = Site.Routine->find(Wanted);
  return Position == mpi::Absent ? llvm::StringRef()
                                 : Site.Arguments[Position].Text;
}

/// Gives \p Body its header among the \p Earlier calls, if it has one.
static void findHeader(End &Body, const Ends &Earlier, Reporter &Out) {
  if (!Body.Count.Defined || Body.Count.known())
    return;
  for (const End &Each :
       llvm::reverse(llvm::ArrayRef(Earlier).take_back(MostHeaders))) {
    if (Each.In != Body.In || Each.Count.known() != 1 ||
        Each.Site->Routine->Kind == Action::SendReceive)
      continue;
    if (const std::optional<flow::AnnouncedCount> Count =
            Out.written(*Body.In).announcedBy(*Each.Site, Each.Side->Buffer,
                                              *Body.Site, Body.Side->Count)) {
      Body.Announced = {Each.Type, Each.Tag, *Count,
                        size_t(Earlier.end() - &Each)};
      return;
    }
  }
}

static End endOf(const ir::Function &F, const ir::Call &Site,
                 const mpi::Side &Side, Reporter &Out) {
  flow::WrittenValues &Values = Out.written(F);
  return {&F,
          &Site,
          &Side,
          Values.of(Site, Side.Count),
          Values.of(Site, Side.Type),
          WrittenValue{.Defined = flow::Int{}}};
}

static void append(Ends &All, End New, Reporter &Out) {
  findHeader(New, All, Out);
  All.push_back(New);
}

void Traffic::addMessages(const ir::Function &F, Reporter &Out) {
  for (const ir::Call &Site : llvm::make_filter_range(F.Calls, isPointToPoint))
    for (const mpi::Side &Side : Site.Routine->Sides) {
      auto ValueOf = [&](Role Wanted) {
        const int Position = Site.Routine->find(Wanted);
        return Position == mpi::Absent
                   ? WrittenValue{.Named = Out.numbers().unknown()}
                   : Out.written(F).of(Site, Position);
      };
      auto EndWith = [&](Role Tag, Role Peer) {
        End New = endOf(F, Site, Side, Out);
        New.Tag = ValueOf(Tag);
        New.Peer = ValueOf(Peer);
        New.TagText = textOf(Site, Tag);
        New.PeerText = textOf(Site, Peer);
        New.CommText = textOf(Site, Role::Comm);
        return New;
      };
      if (Side.Reads)
        append(Sends, EndWith(Role::SendTag, Role::Destination), Out);
      if (Side.Writes)
        append(Receives, EndWith(Role::ReceiveTag, Role::Source), Out);
    }
}

void Traffic::addPacking(const ir::Function &F, Reporter &Out) {
  for (const ir::Call &Site : llvm::make_filter_range(F.Calls, isPacking)) {
    const mpi::Side &Data = Site.Routine->typedSide();
    append(Data.Reads ? Sends : Receives, endOf(F, Site, Data, Out), Out);
  }
}

const Traffic &TrafficTable::of(const ir::Function &F) {
  const auto [Known, IsNew] = OfFunction.try_emplace(&F);
  if (IsNew)
    (Known->second.*Add)(F, Out);
  return Known->second;
}

const Traffic &TrafficTable::of(const ir::Unit &U) {
  const auto [Known, IsNew] = OfUnit.try_emplace(&U);
  if (IsNew)
    for (const ir::Function &F : U.Functions)
      (Known->second.*Add)(F, Out);
  return Known->second;
}

const Traffic &TrafficTable::ofProgram() {
  if (!OfProgram) {
    OfProgram.emplace();
    for (const ir::Function *F : Out.Facts.Whole->search().functions())
      (*OfProgram.*Add)(*F, Out);
  }
  return *OfProgram;
}

const End &rules::endAt(const ir::Call &Site, const Ends &All) {
  return *std::ranges::find(All, &Site, &End::Site);
}

static bool isAnyTag(const WrittenValue &Tag, const End &Of) {
  return Tag.known() && Tag.known() == Of.In->Owner->Library.AnyTag;
}

bool rules::takesAnyTag(const End &Receive) {
  return isAnyTag(Receive.Tag, Receive);
}

static bool mayMatch(const WrittenValue &Sent, const WrittenValue &Taken,
                     const End &Receive) {
  return !Sent.known() || !Taken.known() || isAnyTag(Taken, Receive) ||
         Sent.known() == Taken.known();
}

bool rules::tagsMayMatch(const End &Send, const End &Receive) {
  return mayMatch(Send.Tag, Receive.Tag, Receive);
}

bool rules::mayTake(const End &Receive, const End &Send) {
  return tagsMayMatch(Send, Receive) && Receive.Type.readsAs(Send.Type);
}

bool rules::differInType(const End &Send, const End &Receive) {
  const mpi::Predefined *Sent = Send.Type.Datatype,
                        *Taken = Receive.Type.Datatype;
  return Sent && Taken && Sent->Means != mpi::Meaning::Packed &&
         Taken->Means != mpi::Meaning::Packed &&
         !sameRepresentation(*Sent, *Taken, Send.In->Owner->Machine);
}

std::optional<int64_t> rules::announcedExcess(const End &Send,
                                              const End &Receive) {
  const std::optional<End::Header> &Sent = Send.Announced,
                                   &Taken = Receive.Announced;
  if (!Sent || !Taken || Sent->Distance != Taken->Distance ||
      !Sent->Type.readsAs(Taken->Type) ||
      !mayMatch(Sent->Tag, Taken->Tag, Receive))
    return std::nullopt;
  const typemap::Number Plus =
      typemap::subtract(Sent->Count.Plus, Taken->Count.Plus);
  const int64_t Times = Sent->Count.Times - Taken->Count.Times;
  if (!Plus || Times == 0)
    return Plus;
  // An array of counts is often scaled in place, through some other pointer.
  if (Sent->Count.IsEntry || Taken->Count.IsEntry)
    return std::nullopt;
  // Where the two terms pull apart, only the number could tell.
  return (Times > 0 ? *Plus >= 0 : *Plus <= 0) ? std::optional(Times)
                                               : std::nullopt;
}

std::optional<int64_t> rules::excessOf(const End &Send, const End &Receive) {
  const std::optional<int64_t> Announced = announcedExcess(Send, Receive);
  return Announced ? Announced : Send.Count.excessOver(Receive.Count);
}

bool rules::hasOwnReceiver(const flow::CallFact &Call, Reporter &Out) {
  if (!isPointToPoint(*Call.Site))
    return false;
  TrafficTable Table(&Traffic::addMessages, Out);
  const End &Send = endAt(*Call.Site, Table.of(*Call.In->Function).Sends);
  auto IsAlike = [&](const End &Other) {
    return Other.Site != Send.Site && Other.Tag.known() == Send.Tag.known() &&
           Other.Count.known() == Send.Count.known() &&
           Other.Type.readsAs(Send.Type);
  };
  return Send.Tag.known() && Send.Count.known() &&
         llvm::count_if(Table.ofProgram().Receives, IsAlike) >
             llvm::count_if(Table.ofProgram().Sends, IsAlike);
}

std::string rules::describeBoth(const End &Send, const End &Receive) {
  return describeBothAsWritten(*Send.Site, *Send.Side, *Receive.Site,
                               *Receive.Side);
}

void rules::reportAtSend(const Transfer &Sent, const End &Receive,
                         const Disagreement &Found, Reporter &Out) {
  Finding &Warning =
      Out.report(*Sent.Call, Check::SignatureMismatch, Found.Severity,
                 formatv("{0} does not match its receive: {1}",
                         Sent.Call->routine().Name, Found.Text),
                 Claim::Form::Unconditional);
  if (Found.NeedsPeersAlike)
    Out.lastClaim().Assumed.push_back({flow::Assumption::Form::PeersAlike});
  Warning.note(Receive.Site->Where,
               "the matching " + Receive.Site->Routine->Name + " is here");
  restOnMessage(Warning, Sent);
  Warning.RestsOn.push_back(topicOf(*Receive.Site));
}

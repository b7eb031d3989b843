#include "rules/messages/Peers.h"
#include "flow/prove/Witness.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Int;
using flow::Origin;
using mpi::Role;

bool rules::canRunTogether(const CallFact &A, const CallFact &B,
                           const flow::Sum *Stored) {
  for (flow::Path D = A.PathCondition; D; D = D->Earlier)
    if ((D->Subject->From != Origin::Ranks || !flow::testsRank(*D)) &&
        D->Subject != Stored &&
        flow::exclude(A.PathCondition, B.PathCondition, *D->Subject))
      return false;
  return true;
}

bool rules::areOnOtherRanks(const CallFact &A, const CallFact &B) {
  // Any other communicator may have been split by the rank in a larger one.
  const bool IsWorld = A.find(Role::Comm)->is(ir::Special::CommWorld);
  for (flow::Path D = A.PathCondition; D; D = D->Earlier)
    if (D->Subject->From == Origin::Ranks &&
        (IsWorld ? flow::testsRank(*D) : D->Subject == A.Rank.Symbolic) &&
        flow::exclude(A.PathCondition, B.PathCondition, *D->Subject))
      return true;
  return false;
}

/// Those of \p Own that \p Other does not share, newest first.
static llvm::SmallVector<flow::Path, 32> ownDecisions(flow::Path Own,
                                                      flow::Path Other) {
  llvm::SmallVector<flow::Path, 32> Found;
  for (; Own; Own = Own->Earlier) {
    while (Other && Other->Length > Own->Length)
      Other = Other->Earlier;
    if (Other == Own)
      break;
    Found.push_back(Own);
  }
  return Found;
}

const flow::Sum *rules::partingRank(const CallFact &A, const CallFact &B,
                                    const flow::WholeProgram &Whole) {
  // Most paths part where they first differ.
  const auto Own = ownDecisions(A.PathCondition, B.PathCondition);
  for (const flow::Path D : llvm::reverse(Own)) {
    if (D->Subject->From == Origin::Ranks ||
        !flow::exclude(A.PathCondition, B.PathCondition, *D->Subject))
      continue;
    // If anything else parts them too, they do not run together.
    const flow::Symbol *Tested = Int{0, D->Subject}.symbol();
    return Tested && Tested->ReadAt &&
                   (rangeOf(*D->Subject, A.PathCondition).single() ||
                    rangeOf(*D->Subject, B.PathCondition).single()) &&
                   Whole.IsStoredRank(*Tested)
               ? D->Subject
               : nullptr;
  }
  return nullptr;
}

bool rules::areRootAndWorker(const CallFact &A, const CallFact &B,
                             Reporter &Out) {
  if (areOnOtherRanks(A, B))
    return canRunTogether(A, B);
  const flow::Sum *Parting = partingRank(A, B, *Out.Facts.Whole);
  const Int Root = A.find(Role::Root)->Number;
  for (const Int Distance : {Out.numbers().subtract(A.Rank, Root),
                             Out.numbers().subtract(Root, A.Rank)})
    if (Distance.Symbolic &&
        flow::exclude(A.PathCondition, B.PathCondition, *Distance.Symbolic))
      Parting = Distance.Symbolic;
  return Parting && canRunTogether(A, B, Parting);
}

bool rules::hasOwnChoice(const CallFact &Call, const CallFact &Other,
                         const flow::Sum *Stored) {
  for (flow::Path D = Call.PathCondition; D; D = D->Earlier)
    if (D->isChoice() && D->Subject->From > Origin::Parameter && !D->IsGuard &&
        D->Subject != Stored && !implies(Other.PathCondition, *D))
      return true;
  return false;
}

/// Whether a process that makes \p Other can be the peer that \p Call names.
static bool canBePeer(const CallFact &Call, Role Peer, const CallFact &Other) {
  const std::optional<int64_t> Rank = Call.known(Peer);
  if (!Rank || !Other.Rank.Symbolic || Call.Comm != Other.Comm)
    return true;
  return *Rank < 0
             ? Peer == Role::Source && Rank == unitOf(Call).Library.AnySource
             : flow::admits(Other.PathCondition, *Other.Rank.Symbolic, *Rank);
}

llvm::SmallVector<const Transfer *, 2>
rules::distinctCalls(llvm::ArrayRef<const Transfer *> All) {
  llvm::SmallVector<const Transfer *, 2> Firsts;
  for (const Transfer *Each : All)
    if (llvm::none_of(Firsts, [&](const Transfer *First) {
          return First->Call->isSameCall(*Each->Call);
        }))
      Firsts.push_back(Each);
  return Firsts;
}

bool rules::tagsCanMatch(const CallFact &Send, const CallFact &Receive) {
  const std::optional<int64_t> Sent = Send.known(Role::SendTag);
  const std::optional<int64_t> Wanted = Receive.known(Role::ReceiveTag);
  return !Sent || !Wanted || Sent == Wanted ||
         Wanted == unitOf(Receive).Library.AnyTag;
}

bool rules::takesTagOf(const CallFact &Send, const CallFact &Receive) {
  const flow::Argument &Wanted = *Receive.find(Role::ReceiveTag);
  return Wanted.equals(*Send.find(Role::SendTag)) ||
         Wanted.known() == unitOf(Receive).Library.AnyTag;
}

bool rules::canMeet(const CallFact &Send, const CallFact &Receive) {
  // A matched receive names no communicator, and takes whatever was probed.
  if (!Receive.find(Role::Comm))
    return true;
  const bool OtherComm =
      Send.Comm.known() && Receive.Comm.known() && Send.Comm != Receive.Comm;
  return !OtherComm && tagsCanMatch(Send, Receive) &&
         canRunTogether(Send, Receive) &&
         canBePeer(Send, Role::Destination, Receive) &&
         canBePeer(Receive, Role::Source, Send);
}

std::optional<Int> rules::commonCount(const Transfer &T, Reporter &Out) {
  flow::Algebra &Numbers = Out.numbers();
  if (T.Count.Kind != flow::Value::Form::Integer || T.Count.known())
    return std::nullopt;
  return Numbers.substitute(
      T.Count.Number, [&](const flow::Symbol &Factor) -> std::optional<Int> {
        // Each branch may get the number from a broadcast of its own.
        if (const CallFact *From = Factor.DeliveredBy;
            From && From->routine().Kind == mpi::Action::Broadcast)
          return Numbers.apply(
              flow::Algebra::BroadcastAt, From->History,
              Numbers.subtract(Factor.ReadAt->Number,
                               From->find(Role::Buffer)->Number));
        // What comes of a join or a store may be one rank's share of a rest.
        const Origin From = Factor.Alone.From;
        if (Factor.ReadAt ? Factor.WrittenAt != 0 || Factor.DeliveredBy
                          : From == Origin::Opaque || From == Origin::Merged)
          return std::nullopt;
        return Numbers.ignoringUnseenWrites(Factor.value());
      });
}

bool rules::isArea(Int Count) {
  return Count.terms().size() == 1 &&
         Count.terms()[0].Symbol->Kind == flow::Symbol::Form::Product;
}

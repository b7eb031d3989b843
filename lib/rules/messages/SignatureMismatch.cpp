// Compares two messages, and applies that to the two sides of one call.

#include "flow/prove/Excess.h"
#include "flow/prove/Witness.h"
#include "rules/common/Overlay.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"
#include "rules/messages/Peers.h"
#include "rules/messages/Traffic.h"
#include "typemap/Signature.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;
using mpi::Action;
using mpi::Meaning;
using mpi::Role;
using Outcome = typemap::Comparison::Outcome;

bool rules::sameRepresentation(const mpi::Predefined &A,
                               const mpi::Predefined &B,
                               const mpi::Target &Machine) {
  auto IsInteger = [](const mpi::Predefined &P) {
    return P.Means >= Meaning::Text && P.Means <= Meaning::Logical;
  };
  return A.storage(Machine).Size == B.storage(Machine).Size &&
         (A.Means == B.Means || (IsInteger(A) && IsInteger(B)) ||
          (isRaw(A) && isRaw(B)));
}

Blame rules::blameForMessage(const Transfer &T) {
  return Blame(*T.Call).with(T.Type).withLayoutOf(T.Type).with(T.Count).about(
      T.Side->Type);
}

void rules::restOnMessage(Finding &Found, const Transfer &T) {
  Found.RestsOn.push_back(topicOf(Topic::Form::Call, *T.Call));
  if (T.datatype())
    restOnBlocks(Found, *T.datatype());
}

static std::string describeMessage(const Transfer &T) {
  const std::optional<int64_t> Count = T.Count.known();
  return formatv("{0} x {1}",
                 Count ? std::to_string(*Count)
                 : T.Block && T.Call->Arguments[T.Side->Count].OwnItem ==
                                  T.Count.Number
                     ? "the rank's own count"
                 : T.Block ? "some"
                           : nameOfArgument(blameForMessage(T), T.Side->Count),
                 nameOfType(T));
}

std::string rules::describeAsWritten(const ir::Call &Site,
                                     const mpi::Side &Side) {
  return formatv("{0} x {1}", quote(Site.Arguments[Side.Count].Text),
                 Site.Arguments[Side.Type].Text);
}

std::string rules::describeBothAsWritten(const ir::Call &Sender,
                                         const mpi::Side &From,
                                         const ir::Call &Receiver,
                                         const mpi::Side &To) {
  return formatv("{0} is sent, but {1} is expected",
                 describeAsWritten(Sender, From),
                 describeAsWritten(Receiver, To));
}

static std::string describeTransfers(const Transfer &From, const Transfer &To) {
  return formatv("{0} is sent, but {1} is expected", describeMessage(From),
                 describeMessage(To));
}

static std::string describeLengths(const Transfer &From, const Transfer &To,
                                   bool SendsMore) {
  return describeTransfers(From, To) +
         (SendsMore ? ", which is less" : ", which is more");
}

/// The bytes of data in \p Type, which may be built from numbers of run time.
static std::optional<Int> bytesOf(const flow::Datatype *Type,
                                  flow::Algebra &Numbers, unsigned Depth = 0) {
  constexpr unsigned MostLevels = 4;
  if (!Type || Type->Map->size())
    return Type ? std::optional(Int{*Type->Map->size()}) : std::nullopt;
  if (!Type->Built || Type->IsSummary || Depth > MostLevels)
    return std::nullopt;
  const flow::CallFact &Built = *Type->Built;
  auto Times = [&](std::optional<Int> Bytes, const flow::Value *Factor) {
    return Bytes && Factor ? Numbers.multiply(*Bytes, Factor->Number) : Bytes;
  };
  std::optional<Int> Total = Int{};
  for (const flow::TypeBlock &B : Built.Blocks.take_front(MostLevels)) {
    const auto Part =
        Times(bytesOf(B.Type.datatype(), Numbers, Depth + 1), &B.Length);
    Total = Total && Part ? std::optional(Numbers.add(*Total, *Part))
                          : std::nullopt;
  }
  if (Built.find(Role::Displacements) || !Built.find(Role::OldType) ||
      Built.find(Role::GridSizes))
    return Built.known(Role::Count) == std::ssize(Built.Blocks) &&
                   Built.Blocks.size() <= MostLevels
               ? Total
               : std::nullopt;
  Total = bytesOf(Built.find(Role::OldType)->datatype(), Numbers, Depth + 1);
  if (const flow::Argument *Lengths = Built.find(Role::Subsizes)) {
    if (Lengths->ItemsRead != std::ssize(Lengths->Items))
      return std::nullopt;
    for (const flow::Operand &Length : Lengths->Items)
      Total = Times(Total, &Length);
  }
  return Times(Times(Total, Built.find(Role::Count)),
               Built.find(Role::BlockLength));
}

/// Compares counts in the same unknowns, of elements with the given sizes.
static Outcome compareLengths(const Transfer &From, Int Each,
                              const Transfer &To, Int Other, Reporter &Out) {
  flow::Algebra &Numbers = Out.numbers();
  const Int Sent = Numbers.multiply(From.Count.Number, Each);
  const Int Expected = Numbers.multiply(To.Count.Number, Other);
  const Int Excess = Numbers.subtract(Sent, Expected);
  // Code that runs between the two arguments does not change the count.
  const int64_t Fixed =
      Numbers.ignoringUnseenWrites(Excess).known().value_or(0);
  if (Fixed > 0 || isPositive(Excess, Sent, *From.Call, Out.Facts))
    return Outcome::Longer;
  if (Fixed < 0 ||
      isPositive(Numbers.subtract({}, Excess), Expected, *To.Call, Out.Facts))
    return Outcome::Shorter;
  return Outcome::Unknown;
}

static typemap::Comparison compare(const Transfer &From, const Transfer &To,
                                   Reporter &Out) {
  const bool IsOneCall = From.Call == To.Call;
  // Whatever one handle holds, more of it is longer.
  if (!From.datatype() || !To.datatype())
    return {IsOneCall && From.Type.Number.Symbolic && From.Type.equals(To.Type)
                ? compareLengths(From, {1}, To, {1}, Out)
                : Outcome::Unknown};
  const typemap::Typemap &Sent = *From.datatype()->Map,
                         &Expected = *To.datatype()->Map;
  // An empty type matches any other of which there are none.
  if ((Sent.size() == 0 && !To.Count.known()) ||
      (Expected.size() == 0 && !From.Count.known()))
    return {};
  // And a count of another process may be zero.
  if (!IsOneCall && !From.Count.known() && To.Count.known() == 0)
    return {};
  typemap::Comparison Result = typemap::compareSignatures(
      {From.Count.known(), &Sent}, {To.Count.known(), &Expected});
  // Lengths can be compared if all elements are alike, or if one side is
  // packed, and so stands for its bytes.
  auto IsPacked = [](const typemap::Typemap &Map) {
    return Map.Uniform && Map.Uniform->Means == Meaning::Packed;
  };
  if (Result.Kind != Outcome::Unknown || !IsOneCall ||
      !(IsPacked(Sent) || IsPacked(Expected) ||
        (Sent.Uniform && Sent.Uniform == Expected.Uniform)))
    return Result;
  const std::optional<Int> Each = bytesOf(From.datatype(), Out.numbers()),
                           Other = bytesOf(To.datatype(), Out.numbers());
  if (Each && Other)
    Result.Kind = compareLengths(From, *Each, To, *Other, Out);
  return Result;
}

std::optional<Disagreement> rules::compareMessages(const Transfer &From,
                                                   const Transfer &To,
                                                   bool MustBeEqual,
                                                   Reporter &Out) {
  for (const Transfer *T : {&From, &To})
    if (T->Count.Kind != flow::Value::Form::Integer ||
        (T->Count.known() && T->Count.known() < 0) || T->ToNoProcess)
      return std::nullopt;

  const typemap::Comparison Result = compare(From, To, Out);
  if (Result.Kind == Outcome::Unknown)
    return std::nullopt;
  if (Result.Kind == Outcome::Longer ||
      (Result.Kind == Outcome::Shorter && MustBeEqual))
    return Disagreement{
        Level::Default,
        describeLengths(From, To, Result.Kind == Outcome::Longer)};
  if (Result.Kind != Outcome::Different)
    return std::nullopt;
  const bool Works = sameRepresentation(*Result.First, *Result.Second,
                                        unitOf(*From.Call).Machine);
  Disagreement Found{Works ? Level::Strict : Level::Default,
                     describeTransfers(From, To)};
  if (!From.datatype()->Named || !To.datatype()->Named)
    Found.Text +=
        formatv(": element {0} is {1} on one side and {2} on the other",
                ordinal(*From.Call, Result.Position), Result.First->Name,
                Result.Second->Name);
  if (Works)
    Found.Text += "; the two match on this target only";
  return Found;
}

/// Whether a root gives one array to each of its workers in turn, as a
/// broadcast would.
static bool spreadsOneArray(const Transfer &From, const Transfer &To) {
  const flow::CallFact &Send = *From.Call, &Receive = *To.Call;
  return Send.InLoop && Receive.known(Role::Source) >= 0 &&
         From.bufferAsWritten() == To.bufferAsWritten();
}

std::optional<Disagreement> rules::compareCounts(const Transfer &From,
                                                 const Transfer &To,
                                                 bool IsSymmetric,
                                                 Reporter &Out) {
  const std::optional<Int> Sent = commonCount(From, Out),
                           Expected = commonCount(To, Out);
  if (!Sent || !Expected || Sent->Symbolic != Expected->Symbolic ||
      Sent == Expected || From.Type.Target != To.Type.Target ||
      !Out.numbers().areAlike(From.Type.Number, To.Type.Number) ||
      involvesRank(From.Count.Number, *Out.Facts.Whole))
    return std::nullopt;
  // The first or the last rank often has one element more, such as a boundary.
  const bool MayBeOwn =
      llvm::any_of(allFactors(From.Count.Number), [](const flow::Symbol *Each) {
        return !Each->DeliveredBy && Each->Alone.From > flow::Origin::Input &&
               Each->Alone.From != flow::Origin::Widened;
      });
  return Disagreement{
      MayBeOwn && !IsSymmetric && !spreadsOneArray(From, To) && !isArea(*Sent)
          ? Level::Strict
          : Level::Default,
      describeLengths(From, To, Sent->Constant > Expected->Constant),
      /*NeedsPeersAlike=*/true};
}

static bool checkFlow(const Transfer &From, const Transfer &To,
                      bool MustBeEqual, Reporter &Out) {
  const std::optional<Disagreement> Found =
      compareMessages(From, To, MustBeEqual, Out);
  if (!Found)
    return false;
  const Blame At = blameForMessage(To).within(blameForMessage(From).holder());
  Finding &Warning = Out.report(At, Check::SignatureMismatch, Found->Severity,
                                formatv("the two sides of {0} differ: {1}",
                                        To.Call->routine().Name, Found->Text));
  Out.lastClaim().RootSide = From.rootSide() ? From.rootSide() : To.rootSide();
  for (const Transfer *T : {&From, &To}) {
    restOnMessage(Warning, *T);
    if (T->datatype())
      noteOrigin(Warning, At, *T->datatype(), T->Type.SourceLiteral);
  }
  return true;
}

/// Whether the two \p Sides are parts of one array, in the only message of
/// their function. No other call is then written for another end of it.
static bool shiftsWithinArray(Transfers Sides) {
  return Sides[0].Buffer && Sides[1].Buffer && Sides[0].Buffer->object() &&
         Sides[0].Buffer->object() == Sides[1].Buffer->object() &&
         !Sides[0].Count.Passed && !Sides[1].Count.Passed &&
         llvm::count_if(Sides[0].Call->In->Function->Calls, isPointToPoint) ==
             1;
}

/// In a shift, each process gets what the same call of another one sends. So a
/// length of run time must not be above the one that the call expects.
static void checkShift(const flow::CallFact &Call, Reporter &Out) {
  const std::vector<Transfer> Sides = transfersOf(Call, Out.numbers());
  const flow::Argument &To = *Call.find(Role::Destination),
                       &From = *Call.find(Role::Source);
  if (Sides.size() != 2 || To.known() || From.known() || To.equals(From) ||
      (Sides[1].Count.Number.origin() < flow::Origin::Input &&
       !(Sides[1].Count.known() && shiftsWithinArray(Sides))) ||
      !Call.find(Role::SendTag)->equals(*Call.find(Role::ReceiveTag)))
    return;
  if (compare(Sides[0], Sides[1], Out).Kind == Outcome::Longer &&
      !hasOwnReceiver(Call, Out) &&
      checkFlow(Sides[0], Sides[1], /*MustBeEqual=*/false, Out))
    Out.lastClaim().Assumed.push_back({flow::Assumption::Form::PeersAlike});
}

void rules::checkSidesMatch(const flow::CallFact &Call, Reporter &Out) {
  const Action Kind = Call.routine().Kind;
  const bool IsOneSided =
      Kind == Action::Put || Kind == Action::Get || Kind == Action::Accumulate;
  if (Kind == Action::SendReceive)
    return checkShift(Call, Out);
  if (!IsOneSided && Kind != Action::Exchange)
    return;

  const std::vector<Transfer> Sides = transfersOf(Call, Out.numbers());
  if (Sides.size() < 2 || Sides.front().Side == Sides.back().Side)
    return;
  if (IsOneSided) {
    for (const Transfer &Local : llvm::drop_end(Sides))
      if (Local.Side->Reads)
        checkFlow(Local, Sides.back(), /*MustBeEqual=*/false, Out);
      else
        checkFlow(Sides.back(), Local, /*MustBeEqual=*/false, Out);
    return;
  }

  // Within one group, a process receives the block that it sends to itself.
  if (Call.MayBeInter || Sides.front().StartsInBytes)
    return;
  Transfer From = Sides.front(), To = Sides.back();
  const bool WithOthers = To.Side->Repeats == mpi::Blocks::PerNeighbour;
  if (WithOthers && Call.PathCondition)
    return;
  // Only an entry that the other count is made from is worth comparing.
  for (auto [T, Other] : {std::pair(&From, &To), std::pair(&To, &From)})
    if (T->Block) {
      const std::optional<Int> Own = Call.Arguments[T->Side->Count].OwnItem;
      const bool IsRelated =
          Own && !Other->Block &&
          llvm::is_contained(allFactors(Other->Count.Number), Own->symbol());
      T->Count =
          flow::Value::integer(IsRelated ? *Own : Out.numbers().unknown());
    }
  if (!(From.Block && To.Count.known() == 0) &&
      !(To.Block && From.Count.known() == 0))
    checkFlow(From, To, /*MustBeEqual=*/true, Out);
}

// Compares two messages, and applies that to the two sides of one call.

#include "rules/common/Excess.h"
#include "rules/common/Overlay.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"
#include "typemap/Signature.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;
using mpi::Action;
using mpi::Meaning;
using Outcome = typemap::Comparison::Outcome;

/// Whether the two differ in name only, so that the right bits arrive here.
static bool sameRepresentation(const mpi::Predefined &A,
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
  Found.RestsOn.push_back(topicOf(Topic::Kind::Call, *T.Call));
  if (T.datatype())
    restOnBlocks(Found, *T.datatype());
}

static std::string describeMessage(const Transfer &T) {
  const std::optional<int64_t> Count = T.Count.known();
  return formatv("{0} x {1}",
                 Count     ? std::to_string(*Count)
                 : T.Block ? "some"
                           : nameOfArgument(blameForMessage(T), T.Side->Count),
                 nameOfType(T));
}

/// Compares counts in the same unknowns, of elements with the given sizes.
static Outcome compareLengths(const Transfer &From, int64_t Each,
                              const Transfer &To, int64_t Other,
                              Reporter &Out) {
  flow::Algebra &Numbers = Out.numbers();
  const Int Excess =
      Numbers.addMultiple(Numbers.addMultiple({}, From.Count.Number, Each),
                          To.Count.Number, -Other);
  // Code that runs between the two arguments does not change the count.
  const int64_t Fixed = Numbers.timeless(Excess).known().value_or(0);
  if (Fixed > 0 || isPositive(Excess, From.Count.Number, *From.Call, Out))
    return Outcome::Longer;
  if (Fixed < 0 ||
      isPositive(Numbers.subtract({}, Excess), To.Count.Number, *To.Call, Out))
    return Outcome::Shorter;
  return Outcome::Unknown;
}

static typemap::Comparison compare(const Transfer &From, const Transfer &To,
                                   Reporter &Out) {
  const bool IsOneCall = From.Call == To.Call;
  // Whatever one handle holds, more of it is longer.
  if (!From.datatype() || !To.datatype())
    return {IsOneCall && From.Type.Number.Symbolic && From.Type.equals(To.Type)
                ? compareLengths(From, 1, To, 1, Out)
                : Outcome::Unknown};
  const typemap::Typemap &Sent = *From.datatype()->Map,
                         &Expected = *To.datatype()->Map;
  // An empty type matches any other of which there are none.
  if ((Sent.size() == 0 && !To.Count.known()) ||
      (Expected.size() == 0 && !From.Count.known()))
    return {};
  typemap::Comparison Result = typemap::compareSignatures(
      {From.Count.known(), &Sent}, {To.Count.known(), &Expected});
  // Lengths can be compared if all elements are alike, or if one side is
  // packed, and so stands for its bytes.
  auto IsPacked = [](const typemap::Typemap &Map) {
    return Map.Uniform && Map.Uniform->Means == Meaning::Packed;
  };
  if (Result.Is == Outcome::Unknown && IsOneCall && Sent.size() &&
      Expected.size() &&
      (IsPacked(Sent) || IsPacked(Expected) ||
       (Sent.Uniform && Sent.Uniform == Expected.Uniform)))
    Result.Is = compareLengths(From, *Sent.size(), To, *Expected.size(), Out);
  return Result;
}

std::optional<Disagreement> rules::compareMessages(const Transfer &From,
                                                   const Transfer &To,
                                                   bool MustBeEqual,
                                                   Reporter &Out) {
  for (const Transfer *T : {&From, &To})
    if (T->Count.Is != flow::Value::Form::Integer ||
        (T->Count.known() && T->Count.known() < 0) || T->ToNoProcess)
      return std::nullopt;

  const typemap::Comparison Result = compare(From, To, Out);
  if (Result.Is == Outcome::Unknown)
    return std::nullopt;
  const std::string Both = formatv("{0} is sent, but {1} is expected",
                                   describeMessage(From), describeMessage(To));
  if (Result.Is == Outcome::Longer ||
      (Result.Is == Outcome::Shorter && MustBeEqual))
    return Disagreement{Level::Default, Both + (Result.Is == Outcome::Longer
                                                    ? ", which is less"
                                                    : ", which is more")};
  if (Result.Is != Outcome::Different)
    return std::nullopt;
  const bool Works = sameRepresentation(*Result.First, *Result.Second,
                                        unitOf(*From.Call).Machine);
  Disagreement Found{Works ? Level::Strict : Level::Default, Both};
  if (!From.datatype()->Named || !To.datatype()->Named)
    Found.Text +=
        formatv(": element {0} is {1} on one side and {2} on the other",
                ordinal(*From.Call, Result.Position), Result.First->Name,
                Result.Second->Name);
  if (Works)
    Found.Text += "; the two match on this target only";
  return Found;
}

/// Whether \p T means what it says, even if it is the root's and the call may
/// be a worker's. Those have a branch of their own, or fill that side in with
/// literals and dummies.
static bool isMeant(const Transfer &T) {
  const flow::Object *Memory = T.Buffer ? T.Buffer->object() : nullptr;
  return T.IsCertain || (Memory && Memory->MadeIn != T.Call->In &&
                         (T.Count.Passed || !T.Count.known()) &&
                         !choosesMore(T.Call->Taken, T.Call->In->Entered));
}

static void checkFlow(const Transfer &From, const Transfer &To,
                      bool MustBeEqual, Reporter &Out) {
  const std::optional<Disagreement> Found =
      compareMessages(From, To, MustBeEqual, Out);
  if (!Found)
    return;
  const Blame At = blameForMessage(To).within(blameForMessage(From).holder());
  Finding &Made = Out.report(At, Check::SignatureMismatch, Found->How,
                             formatv("the two sides of {0} differ: {1}",
                                     To.Call->routine().Name, Found->Text),
                             isMeant(From) && isMeant(To) ? Evidence::Values
                                                          : Evidence::Root);
  for (const Transfer *T : {&From, &To}) {
    restOnMessage(Made, *T);
    if (T->datatype())
      noteOrigin(Made, At, *T->datatype(), T->Type.Spelled);
  }
}

void rules::checkSidesMatch(const flow::CallFact &Call, Reporter &Out) {
  const Action Does = Call.routine().Does;
  const bool IsOneSided =
      Does == Action::Put || Does == Action::Get || Does == Action::Accumulate;
  if (!IsOneSided && Does != Action::Exchange)
    return;
  // If the sides differ on every path, they do on the root's.
  const std::vector<Transfer> Sides =
      transfersOf(Call, Out.numbers(), /*EvenIfUnlikely=*/true);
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
  if (WithOthers && Call.Taken)
    return;
  // Which entry of an array of counts is its own is not known.
  for (Transfer *T : {&From, &To})
    if (T->Block)
      T->Count = flow::Value::integer(Out.numbers().unknown());
  if (!(From.Block && To.Count.known() == 0) &&
      !(To.Block && From.Count.known() == 0))
    checkFlow(From, To, /*MustBeEqual=*/true, Out);
}

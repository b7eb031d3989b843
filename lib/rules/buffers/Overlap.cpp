#include "typemap/Overlap.h"
#include "rules/buffers/Buffers.h"
#include "rules/common/Dialects.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using typemap::Dialect;
using typemap::Number;

/// A scatter may not even read a byte twice; others may not write one twice.
static bool forbidsOverlap(const Transfer &T) {
  return T.IsCertain && T.movesData() && T.datatype() &&
         (T.Side->Writes || (T.Side->RootOnly &&
                             T.Call->routine().Kind == mpi::Action::Exchange));
}

/// Blocks beyond which displacements are not compared in pairs.
static constexpr size_t PairedBlocks = 64;

static Finding &report(const Transfer &T, const Blame &At, Level Severity,
                       std::string Message, Reporter &Out) {
  Finding &Found = Out.report(At, Check::Overlap, Severity, std::move(Message));
  Found.Cause = keyOf(*T.datatype());
  Found.RestsOn.push_back(topicOf(Topic::Form::Side, T));
  restOnBlocks(Found, *T.datatype());
  noteOrigin(Found, At, *T.datatype(), nullptr);
  return Found;
}

/// One copy overlaps itself whatever the buffer is.
static Blame blameForType(const Transfer &T) {
  return Blame(*T.Call)
      .onArgument(T.Side->Type)
      .with(T.Type)
      .withLayoutOf(T.Type);
}

/// Reports blocks whose displacements are addresses in one object.
static void checkAddressedBlocks(const Transfer &T, Reporter &Out) {
  const llvm::ArrayRef<flow::TypeBlock> Blocks =
      T.datatype()->Built->Blocks.take_front(PairedBlocks);
  auto SolidBytes = [](const flow::TypeBlock &B) {
    const flow::Datatype *Type = B.Type.datatype();
    return Type && Type->Named &&
                   Type->Map->shape().Kind == typemap::Shape::Form::Element
               ? B.bytes()
               : std::nullopt;
  };
  for (const auto [First, A] : llvm::enumerate(Blocks))
    for (const auto [Second, B] : llvm::enumerate(Blocks)) {
      const Number Gap =
          Out.numbers()
              .subtract(B.Displacement.Number, A.Displacement.Number)
              .known();
      if (First == Second || !A.Displacement.Number.Symbolic || !(Gap >= 0) ||
          !(SolidBytes(A) > Gap) || !(SolidBytes(B) > 0))
        continue;
      report(T, blameForType(T), Level::Default,
             formatv("block {0} of {1} begins within block {2}",
                     ordinal(*T.Call, Second), nameOfType(T),
                     ordinal(*T.Call, First)),
             Out);
      return;
    }
}

void rules::checkOverlap(const Transfer &T, Reporter &Out) {
  if (!forbidsOverlap(T) || T.datatype()->Named)
    return;
  if (T.datatype()->HasAddresses)
    return checkAddressedBlocks(T, Out);
  const typemap::Typemap &Map = *T.datatype()->Map;
  const int64_t Copies = T.Copies.known().value_or(1);
  const std::optional<Verdict> Wrong = weighDialects(Map, [&](Dialect In) {
    return typemap::findOverlap(Map, Copies, In).has_value();
  });
  if (!Wrong)
    return;
  const bool InOne = Copies == 1 || typemap::findOverlap(Map, 1, Wrong->In);
  const Blame At = InOne ? blameForType(T) : blameForType(T).with(T.Count);
  Finding &Found =
      report(T, At, Wrong->Severity,
             formatv("{0}{1} {2} the byte at offset {3} of {4} twice{5}",
                     InOne ? "" : formatv("with {0} copies, ", Copies).str(),
                     nameOfType(T), T.Side->Writes ? "writes" : "reads",
                     *typemap::findOverlap(Map, Copies, Wrong->In),
                     nameOfBuffer(T, At), Wrong->Reservation),
             Out);
  if (!InOne)
    Found.RestsOn.push_back(topicOf(Topic::Form::Stride, T));
}

/// The bytes of a transfer without gaps, in its buffer's object.
static std::optional<std::pair<int64_t, int64_t>>
denseBytes(const Transfer &T) {
  if (!T.Buffer || !T.Buffer->object() || !T.datatype() || !T.IsCertain ||
      !T.movesData())
    return std::nullopt;
  const typemap::Typemap &Map = *T.datatype()->Map;
  if (!Map.Portable || !hasNoGaps(Map))
    return std::nullopt;
  const Number Begin = typemap::add(
      T.Buffer->Number.Constant,
      typemap::multiply(T.Start.known(), T.StartsInBytes ? 1 : Map.size()));
  const Number End =
      typemap::add(Begin, typemap::multiply(T.Copies.known(), Map.size()));
  return End ? std::optional(std::pair(*Begin, *End)) : std::nullopt;
}

void rules::checkOverlapOfBlocks(const flow::CallFact &Call, Transfers Sides,
                                 Reporter &Out) {
  for (auto [Position, Later] : llvm::enumerate(Sides)) {
    const auto Bytes = denseBytes(Later);
    for (const Transfer &Earlier :
         Bytes ? Sides.take_front(Position) : Transfers()) {
      const auto Other = denseBytes(Earlier);
      const bool SameSide = Earlier.Side == Later.Side;
      if (!Other || Earlier.Buffer->Target != Later.Buffer->Target ||
          Earlier.Buffer->Number.Symbolic != Later.Buffer->Number.Symbolic ||
          Other->first >= Bytes->second || Bytes->first >= Other->second ||
          Call.routine().Kind == mpi::Action::Pack ||
          !(SameSide ? forbidsOverlap(Later) : Later.Side->Writes))
        continue;
      const Blame At =
          Later.blameForSizes().within(Earlier.blameForSizes().holder());
      Finding &Found = Out.report(
          At, Check::Overlap, Level::Default,
          SameSide
              ? formatv("the blocks of ranks {0} and {1} overlap in {2}",
                        *Earlier.Block, *Later.Block, nameOfBuffer(Later, At))
                    .str()
              : formatv(
                    "{0} is written while the same bytes are read as {1}{2}",
                    nameOfBuffer(Later, At), nameOfBuffer(Earlier, At),
                    Call.routine().Collective ? "; use MPI_IN_PLACE" : "")
                    .str());
      Found.RestsOn.push_back(topicOf(Topic::Form::Call, Call));
      return;
    }
  }
}

bool rules::hasNoGaps(const typemap::Typemap &Map) {
  const typemap::Bounds &Limits = Map.bounds(Dialect::Standard);
  return Limits.TrueLower == 0 && Limits.TrueUpper == Map.size() &&
         Limits.extent() == Map.size();
}

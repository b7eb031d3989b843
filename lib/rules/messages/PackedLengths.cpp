// A piece of varying length is packed after that length. Its reader must make
// the same count of it, or it misreads all that follows.

#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/messages/Counterparts.h"

using namespace mpitc;
using namespace mpitc::rules;

/// Whether the function of \p Piece reads nothing after it, and nor do its
/// callers, as it has begun at zero.
static bool endsMessage(const End &Piece, const flow::CallFact &Call,
                        const Traffic &Own) {
  const flow::Argument *Position = Call.find(mpi::Role::Position);
  return Own.Receives.back().Site == Piece.Site && !Call.InLoop && Position &&
         Position->object() && Position->object()->CreatedIn == Call.In;
}

/// The call that follows \p Piece in its function; or null.
static const End *nextAfter(const End &Piece, const Ends &All) {
  const End *Next = &endAt(*Piece.Site, All) + 1;
  return Next != All.end() && Next->In == Piece.In ? Next : nullptr;
}

/// Otherwise one of the two may move the rest by a call of its own.
static bool goOnAlike(const End &Packed, const End &Piece, const Traffic &All) {
  if (Packed.Announced->Count.Repeats != Piece.Announced->Count.Repeats)
    return false;
  const End *Written = nextAfter(Packed, All.Sends),
            *Read = nextAfter(Piece, All.Receives);
  return Written && Read
             ? mayTake(*Read, *Written) && excessOf(*Written, *Read) == 0
             : Written == Read;
}

/// Whether \p Piece is meant to read what \p Packed writes. A class has only
/// one way to store its strings.
static bool isReaderOf(const End &Piece, const End &Packed) {
  auto ScopeOf = [](const End &Each) {
    return llvm::StringRef(Each.In->Name).rsplit("::").first;
  };
  return haveMirroredNames(*Packed.In, *Piece.In) ||
         (Piece.Type.Datatype &&
          Piece.Type.Datatype->Means == mpi::Meaning::Text &&
          ScopeOf(Piece) != Piece.In->Name &&
          ScopeOf(Piece) == ScopeOf(Packed));
}

/// The call that packs \p Piece with another length, unless some call may pack
/// it with the right one.
static const End *findWrongWriter(const End &Piece, const Traffic &All) {
  const End *Wrong = nullptr;
  for (const End &Each : All.Sends) {
    const std::optional<int64_t> Excess = announcedExcess(Each, Piece);
    if (!Excess || !mayTake(Piece, Each) || !isReaderOf(Piece, Each))
      continue;
    if (Excess == 0)
      return nullptr;
    if (goOnAlike(Each, Piece, All) &&
        llvm::none_of(All.Receives, [&](const End &Other) {
          return mayTake(Other, Each) && isReaderOf(Other, Each) &&
                 announcedExcess(Each, Other) == 0;
        }))
      Wrong = &Each;
  }
  return Wrong;
}

void rules::checkPackedLengths(Reporter &Out) {
  TrafficTable Table(&Traffic::addPacking, Out);
  llvm::SmallPtrSet<const ir::Call *, 8> Done;
  for (const flow::CallFact *Call : Out.Facts.Calls) {
    if (!isPacking(*Call->Site) || Call->routine().typedSide().Reads ||
        !Done.insert(Call->Site).second)
      continue;
    const ir::Function &F = *Call->In->Function;
    const End &Piece = endAt(*Call->Site, Table.of(F).Receives);
    const End *Writer =
        Piece.Announced ? findWrongWriter(Piece, Table.of(*F.Owner)) : nullptr;
    if (!Writer || (announcedExcess(*Writer, Piece) > 0 &&
                    endsMessage(Piece, *Call, Table.of(F))))
      continue;
    Finding &Found = Out.report(
        *Call, Check::Packing, Level::Default,
        formatv("{0} is unpacked, but {1} was packed after the same length",
                describeAsWritten(*Piece.Site, *Piece.Side),
                describeAsWritten(*Writer->Site, *Writer->Side)),
        Claim::Form::Unconditional);
    Found.note(Writer->Site->Where, "packed here");
    llvm::append_values(Found.RestsOn, topicOf(Topic::Form::Call, *Call),
                        topicOf(*Piece.Site), topicOf(*Writer->Site));
  }
}

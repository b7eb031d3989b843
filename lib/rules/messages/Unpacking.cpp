// A packed message carries no types, so its reader must unpack them in the
// order in which they were packed.

#include "rules/common/Overlay.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/messages/Messages.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;

namespace {
/// What one call packs or unpacks.
struct Piece {
  const CallFact *Call = nullptr;
  /// Null unless all elements are alike.
  const mpi::Predefined *Element = nullptr;
  typemap::Number Begin, End;
  /// It begins after a piece whose length is only known at run time.
  bool Follows = false;
};
} // namespace

static Piece pieceOf(const CallFact &Call) {
  const mpi::Side &Data = Call.routine().typedSide();
  const flow::Datatype *Type = Call.Arguments[Data.Type].datatype();
  // The position in external data is not followed.
  const flow::Argument *Pointer = Call.find(mpi::Role::Position);
  const auto Position =
      Pointer ? Pointer->Items : llvm::ArrayRef<flow::Operand>();
  if (!Type || Position.empty() ||
      Call.Arguments[Call.routine().packedSide().Buffer].Number != flow::Int{})
    return {&Call};
  const typemap::Number Begin = Position[0].known();
  return {
      &Call, Type->Map->Uniform, Begin,
      typemap::add(Begin, typemap::multiply(Call.Arguments[Data.Count].known(),
                                            Type->Map->size())),
      Position[0].IsInBytes &&
          llvm::all_of(Position[0].Number.terms(),
                       [](const flow::Term &T) { return T.Times > 0; })};
}

/// Whether a later turn of a loop only packs one of the \p Earlier pieces
/// again.
static bool repeats(const Piece &Later, llvm::ArrayRef<Piece> Earlier) {
  return Later.End && llvm::any_of(Earlier, [&](const Piece &Each) {
           return Each.Call->isSameCall(*Later.Call) &&
                  std::tie(Each.Element, Each.Begin, Each.End) ==
                      std::tie(Later.Element, Later.Begin, Later.End);
         });
}

/// The calls that pack into the buffer of \p T, or unpack from it. None if the
/// buffer carries another message too, or if they are on the wrong side of it.
static std::vector<Piece> piecesOf(const Transfer &T, bool Packs,
                                   const flow::Trace &Facts) {
  std::vector<Piece> Pieces;
  bool IsAfter = false;
  for (const CallFact *Call : Facts.Calls) {
    IsAfter |= Call == T.Call;
    for (const mpi::Side &Side : Call->routine().Sides) {
      if (Side.Buffer == mpi::Absent ||
          Call->Arguments[Side.Buffer].object() != T.Buffer->object())
        continue;
      if (Call->routine().Kind != mpi::Action::Pack) {
        const bool IsSame =
            Call->isSameCall(*T.Call) ||
            (Call->Site->Routine == T.Call->Site->Routine &&
             Call->routine().Collective && Call->History == T.Call->History);
        if (!IsSame && (Packs ? Side.Reads : Side.Writes))
          return {};
      } else if (Side.Type != mpi::Absent ||
                 (Packs && Side.Writes && IsAfter &&
                  !repeats(pieceOf(*Call), Pieces))) {
        return {};
      } else if (Side.Writes == Packs && IsAfter != Packs) {
        Pieces.push_back(pieceOf(*Call));
      }
    }
  }
  return Pieces;
}

void rules::checkUnpacking(const Transfer &From, const Transfer &To,
                           Reporter &Out) {
  for (const Transfer *T : {&From, &To})
    if (!T->Buffer->object() || T->Buffer->Number != flow::Int{} ||
        !T->datatype() || !T->datatype()->Named ||
        !isRaw(*T->datatype()->Named))
      return;
  std::vector<Piece> Packed = piecesOf(From, /*Packs=*/true, Out.Facts);
  llvm::erase_if(Packed, [](const Piece &P) { return !P.Begin && P.Follows; });
  if (Packed.empty() ||
      llvm::any_of(Packed, [](const Piece &P) { return !P.Begin; }))
    return;
  const std::vector<Piece> Unpacked = piecesOf(To, /*Packs=*/false, Out.Facts);
  for (const Piece &Read : Unpacked) {
    if (!Read.Begin || !Read.Element || isRaw(*Read.Element) ||
        Read.End == Read.Begin)
      continue;
    // A piece of unknown length may cover all that follows. Or it is empty, and
    // the reader skips it on this path.
    const bool HasRival = llvm::any_of(Unpacked, [&](const Piece &Other) {
      return Other.Begin == Read.Begin && Other.Element != Read.Element;
    });
    const Piece *Wrong = nullptr;
    bool MayBeRight = false;
    for (const Piece &Written : Packed) {
      if (Written.Begin > Read.Begin ||
          (Written.End && Written.End <= Read.Begin))
        continue;
      Wrong = &Written;
      MayBeRight |= !Written.Element || isRaw(*Written.Element) ||
                    (!Written.End &&
                     (Read.End || Written.Begin != Read.Begin || HasRival)) ||
                    Written.Element->Means >= mpi::Meaning::Complex ||
                    Read.Element->Means >= mpi::Meaning::Complex ||
                    sameRepresentation(*Written.Element, *Read.Element,
                                       unitOf(*Read.Call).Machine);
    }
    if (!Wrong || MayBeRight || dependsOnUnpacked(*Read.Call, Out.Facts))
      continue;
    const int Type = Read.Call->routine().typedSide().Type;
    Finding &Found = Out.report(
        Blame(*Read.Call).onArgument(Type), Check::Packing, Level::Default,
        formatv("{0} is unpacked at byte {1}, where {2} was packed",
                Read.Element->Name, *Read.Begin, Wrong->Element->Name));
    Found.note(Wrong->Call->Site->Where, "packed here");
    // All that follows the first is misread too.
    noteSlip(Found, *To.Call, 0, *Read.Begin);
    llvm::append_values(Found.RestsOn, topicOf(Topic::Form::Call, *Read.Call),
                        topicOf(Topic::Form::Call, *Wrong->Call));
  }
}

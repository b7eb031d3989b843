#include "rules/common/Placement.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;

std::string Placement::name(const Blame &From) const {
  return BlockName.empty() ? nameOfBuffer(Transfer, From) : BlockName;
}

const mpi::Operation *rules::operationOf(const flow::CallFact &Call) {
  const flow::Argument *Op = Call.find(mpi::Role::Op);
  return Op ? Op->operation() : nullptr;
}

std::string rules::nameOfType(const Placement &P) {
  return P.Type.Named ? P.Type.Named->Name.str() : nameOfType(P.Transfer);
}

/// Whether \p P copies the \p Memory as integers that cover it exactly.
static bool copiesWords(const Placement &P, const layout::Type &Memory,
                        flow::Algebra &Numbers) {
  const typemap::Typemap &Map = *P.Type.Map;
  const mpi::Predefined *Word = Map.Uniform;
  if (!Word || isRaw(*Word) || !Map.size() || !Memory.hasSize() ||
      (Word->Means != mpi::Meaning::Signed &&
       Word->Means != mpi::Meaning::Unsigned) ||
      Map.size() != Map.bounds(typemap::Dialect::Standard).extent())
    return false;
  const flow::Int Bytes = Numbers.addMultiple({}, P.Copies, *Map.size());
  const layout::Type *Scalar = layout::uniformScalar(Memory);
  if (!Scalar || (Memory.isRecord() && Scalar->Size < Memory.Size &&
                  Map.size() == Memory.Size))
    return P.At.ViewOffset == 0 && Numbers.divideExactly(Bytes, Memory.Size);
  // An integer for each number is mostly a slip, unless its name gives its
  // bits.
  if (Scalar->Size == Word->storage(unitOf(*P.Transfer.Call).Machine).Size)
    return Word->Name.starts_with("MPI_UINT") || Scalar->Size == 2;
  return P.ObjectSize == Numbers.add(P.At.Number, Bytes) &&
         !(Memory.isRecord() && P.At.ViewOffset != 0);
}

static bool isStorage(const Placement &P, const layout::Type &Memory,
                      flow::Algebra &Numbers) {
  if (P.Transfer.Call->find(mpi::Role::Op) || !P.BlockName.empty())
    return false;
  const bool IsArray = !Memory.isRecord() && P.ObjectSize &&
                       P.ObjectSize != flow::Int{Memory.Size};
  return (IsArray && P.Type.Built && !P.Type.Map->Uniform) ||
         copiesWords(P, Memory, Numbers);
}

std::optional<Overlay> rules::overlayOf(const Placement &P,
                                        flow::Algebra &Numbers) {
  const layout::Type *Memory = P.At.View;
  int64_t Offset = P.At.ViewOffset;
  if (Memory && P.At.Inexact)
    Memory = layout::leafAt(*Memory, std::exchange(Offset, 0)).Type;
  if (!Memory)
    return std::nullopt;

  Overlay Over{*Memory, unitOf(*P.Transfer.Call).Machine, Offset,
               P.Copies.known()};
  // A block that is no whole number of records is a header and its payload,
  // and nothing is known of that.
  if (P.ObjectSize && Memory->isRecord() && !P.At.object()->Declared)
    Over.Repeats =
        Numbers.divideExactly(*P.ObjectSize, Memory->Size).has_value();
  if (Memory->isRecord() && !P.At.object()->Declared && Offset == 0 &&
      P.At.Number == flow::Int{Memory->Size} &&
      (!P.ObjectSize || !Over.Repeats))
    return std::nullopt;
  // So is a table of rows that is followed by exactly the data.
  if (const typemap::Number Each = P.Type.Map->size();
      Each && Memory->Kind == layout::Kind::Pointer &&
      !P.At.object()->Declared && P.At.Number != flow::Int{} &&
      P.ObjectSize == Numbers.addMultiple(P.At.Number, P.Copies, *Each))
    return std::nullopt;
  Over.IsStorage = isStorage(P, *Memory, Numbers);
  const mpi::Operation *Op = operationOf(*P.Transfer.Call);
  Over.CharsAreBytes = !Op || Op->Kind >= mpi::OperationKind::Logical;
  Over.TextIsBytes = !P.Type.Named || P.Count.CountsBytes || !Over.Copies ||
                     (Offset == 0 && *Over.Copies % Memory->Size == 0);
  return Over;
}

std::optional<Clash> rules::clashOf(const Placement &P, const Overlay &Over,
                                    typemap::Dialect In) {
  const std::optional<Clash> Found = findClash(*P.Type.Map, In, Over);
  // Old Fortran carves arrays of any type out of one work array.
  if (const ir::Argument &Actual =
          P.Transfer.Call->Site->Arguments[P.Transfer.Side->Buffer];
      Found && Actual.Untyped && Actual.Type &&
      !layout::hasSubobject(Over.Memory, Over.Offset, *Actual.Type) &&
      !findClash(*P.Type.Map, In, {*Actual.Type, Over.Machine, 0, Over.Copies}))
    return std::nullopt;
  const ir::Variable *Declared = P.At.object()->Declared;
  if (!Found || !Declared || !P.At.Number.known())
    return Found;
  const layout::Type &Real = Declared->Type->withoutArrays();
  if (Real.isByte() || !Real.hasSize() || Real.Kind == layout::Kind::Union ||
      layout::sameType(Real, Over.Memory))
    return Found;
  const Overlay Under{Real, Over.Machine, P.At.Number.Constant, Over.Copies};
  return findClash(*P.Type.Map, In, Under) ? Found : std::nullopt;
}

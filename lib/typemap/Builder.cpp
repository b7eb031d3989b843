#include "typemap/Builder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

using llvm::ArrayRef;
using mpitc::mpi::Meaning;

namespace mpitc::typemap {

static bool hasData(const Reading &Type) {
  return Type.Elements->Is != Shape::Form::Empty;
}

static bool hasEntries(const Reading &Type) {
  return hasData(Type) || Type.LowerMarked || Type.UpperMarked;
}

static bool isNamed(const Typemap *Type, Meaning Means) {
  return Type->Named && Type->Named->Means == Means;
}

static bool isMarker(const Typemap *Type) {
  return isNamed(Type, Meaning::LowerMarker) ||
         isNamed(Type, Meaning::UpperMarker);
}

/// As in the libraries, a negative value goes up one multiple too far.
static Number roundUp(Number Value, Number Align) {
  if (!Value || !Align)
    return std::nullopt;
  int64_t Excess = *Value % *Align;
  return Excess == 0 ? Value : add(Value, *Align - Excess);
}

static void moveBounds(Reading &Type, Number Low, Number High) {
  Type.Limits.Lower = add(Type.Limits.Lower, Low);
  Type.Limits.Upper = add(Type.Limits.Upper, High);
  Type.Unpadded = add(Type.Unpadded, High);
}

static Reading spanning(const Shape *Elements, int64_t Extent, int64_t Align) {
  return {.Elements = Elements,
          .Limits = {.Lower = 0, .Upper = Extent},
          .Align = Align,
          .Unpadded = Elements->End};
}

Reading Builder::unknown() {
  return {.Elements = Shapes.unknown(), .Opaque = true};
}

Reading Builder::empty() { return spanning(Shapes.empty(), 0, 1); }

Reading Builder::predefined(const mpi::Predefined &Type,
                            const mpi::Target &Machine) {
  auto [Size, Align] = Type.storage(Machine);
  if (Size == 0) {
    Reading Marker = empty();
    Marker.LowerMarked = Type.Means == Meaning::LowerMarker;
    Marker.UpperMarked = Type.Means == Meaning::UpperMarker;
    return Marker;
  }
  if (Type.Means == Meaning::Pair) {
    mpi::Storage Value = Type.pairValue()->storage(Machine);
    mpi::Storage Index = Type.pairIndex()->storage(Machine);
    const Shape *Members =
        Shapes.sequence({{0, Shapes.element(*Type.pairValue(), Value.Size), 0},
                         {roundUp(Value.Size, Index.Align),
                          Shapes.element(*Type.pairIndex(), Index.Size), 1}});
    return spanning(Members, Size, Align);
  }
  // MPICH treats Fortran's quadruple precision as unaligned bytes.
  if (D == Dialect::MPICH && Type.Lang == mpi::Language::Fortran && Align == 16)
    Align = 1;
  return spanning(Shapes.element(Type, Size), Size, Align);
}

/// Rounds the extent up to the alignment, unless a marker fixes it.
void Builder::pad(Reading &Type) const {
  if (Type.UpperMarked && D != Dialect::MPICH)
    return;
  Bounds &Limits = Type.Limits;
  Number End = D == Dialect::Standard ? Type.Unpadded : Limits.Upper;
  Limits.Upper =
      add(Limits.Lower, roundUp(subtract(End, Limits.Lower), Type.Align));
}

/// \p Count copies, at least one, without padding.
Reading Builder::repeated(const Reading &Old, Number Count, Number Stride) {
  if (D == Dialect::Standard && !hasEntries(Old))
    return empty();
  // Open MPI uses this stride internally to mean "one extent".
  if (D == Dialect::OpenMPI && Stride == -1)
    Stride = Old.Limits.extent();
  Reading Copies = Old;
  Copies.Elements = Shapes.repeat(Count, Stride, Old.Elements);
  Spread Offsets(Count, Stride);
  moveBounds(Copies, Offsets.Low, Offsets.High);
  return Copies;
}

Reading Builder::contiguous(Number Count, const Typemap *Old) {
  if (Count == 0 || (D != Dialect::Standard && !hasData(read(Old))))
    return empty();
  return hvector(1, Count, 0, Old);
}

/// MPICH bounds a vector as if each empty block ended one copy before it began.
Reading Builder::emptyVector(Number Count, Number Stride, const Typemap *Old) {
  if (D != Dialect::MPICH)
    return empty();
  Reading Type = repeated(read(Old), Count, Stride);
  Type.Elements = Shapes.empty();
  Number Back = subtract(0, extent(Old));
  moveBounds(Type, maximum(Back, 0), minimum(Back, 0));
  return Type;
}

Reading Builder::hvector(Number Count, Number Length, Number Stride,
                         const Typemap *Old) {
  if (Count == 0 || (D == Dialect::MPICH && !hasData(read(Old))))
    return empty();
  if (Length == 0)
    return emptyVector(Count, Stride, Old);
  Reading Row = repeated(read(Old), Length, extent(Old));
  Reading Type = repeated(Row, Count, Stride);
  if (D != Dialect::MPICH)
    pad(Type);
  return Type;
}

/// Widens the bounds of \p Whole by those of \p Piece.
void Builder::include(Reading &Whole, const Reading &Piece) const {
  auto Combine = [&](Number &Bound, bool &Marked, Number Other,
                     bool OtherMarked, Number (*Outermost)(Number, Number)) {
    if (Marked == OtherMarked || D == Dialect::MPICH)
      Bound = Outermost(Bound, Other);
    else if (OtherMarked)
      Bound = Other;
    Marked |= OtherMarked;
  };
  Combine(Whole.Limits.Lower, Whole.LowerMarked, Piece.Limits.Lower,
          Piece.LowerMarked, minimum);
  Combine(Whole.Limits.Upper, Whole.UpperMarked, Piece.Limits.Upper,
          Piece.UpperMarked, maximum);
  Whole.Unpadded = maximum(Whole.Unpadded, Piece.Unpadded);
  Whole.Align = maximum(Whole.Align, Piece.Align);
  Whole.Opaque |= Piece.Opaque;
  if (Whole.Opaque)
    Whole.Limits = {};
}

/// The blocks at their byte displacements, with only the padding that every
/// constructor of the dialect adds.
Reading Builder::joined(ArrayRef<Block> Blocks) {
  std::optional<Reading> Whole;
  std::vector<Shape::Part> Parts;
  for (auto [Index, Next] : llvm::enumerate(Blocks)) {
    const Reading &Old = read(Next.Type);
    if (Next.Length == 0 || (D == Dialect::Standard && !hasEntries(Old)))
      continue;
    Reading Piece = repeated(Old, Next.Length, extent(Next.Type));
    moveBounds(Piece, Next.Displacement, Next.Displacement);
    Parts.push_back(
        {Next.Displacement, Piece.Elements, static_cast<unsigned>(Index)});
    if (Whole)
      include(*Whole, Piece);
    else
      Whole = Piece;
    if (D == Dialect::OpenMPI && !isMarker(Next.Type))
      pad(*Whole);
  }
  if (!Whole)
    return empty();
  Whole->Elements = Shapes.sequence(std::move(Parts));
  if (D == Dialect::Standard)
    pad(*Whole);
  return *Whole;
}

Reading Builder::indexed(ArrayRef<Block> Blocks, Number Unit,
                         const Typemap *Old) {
  if (D != Dialect::Standard && !hasData(read(Old)))
    return empty();
  llvm::SmallVector<Block> InBytes;
  InBytes.reserve(Blocks.size());
  for (const Block &Next : Blocks)
    InBytes.push_back({Next.Length, multiply(Next.Displacement, Unit), Old});
  return joined(InBytes);
}

/// The kind of scalar that MPICH stores a predefined type as.
static Meaning kindInMPICH(const mpi::Predefined &Type) {
  if (Type.Means == Meaning::Unsigned || Type.Means == Meaning::Logical)
    return Meaning::Signed;
  return Type.Means;
}

/// Inside MPICH a dup is its original, and scalars that are stored alike are
/// one type.
bool Builder::isOneTypeInMPICH(const Typemap *A, const Typemap *B) const {
  A = A->Original ? A->Original : A;
  B = B->Original ? B->Original : B;
  if (A == B)
    return true;
  return A->Named && B->Named && A->Named->Means != Meaning::Pair &&
         kindInMPICH(*A->Named) == kindInMPICH(*B->Named) &&
         A->size() == B->size() && read(A).Align == read(B).Align;
}

/// MPICH builds the struct without MPI_LB and MPI_UB, then resizes it to the
/// last of each.
Reading Builder::structureInMPICH(ArrayRef<Block> Blocks) {
  llvm::SmallVector<Block> Data(Blocks);
  llvm::SmallVector<const Typemap *> Members;
  for (Block &Next : Data) {
    if (isMarker(Next.Type))
      Next.Length = 0;
    else
      Members.push_back(Next.Type);
  }
  Reading Type = joined(Data);
  auto IsLikeFirst = [&](const Typemap *Member) {
    return isOneTypeInMPICH(Member, Members.front());
  };
  if (!hasData(Type))
    Type = empty();
  else if (!llvm::all_of(Members, IsLikeFirst))
    pad(Type);
  for (const Block &Next : Blocks) {
    if (isNamed(Next.Type, Meaning::LowerMarker)) {
      Type.Limits.Lower = Next.Displacement;
      Type.LowerMarked = true;
    } else if (isNamed(Next.Type, Meaning::UpperMarker)) {
      Type.Limits.Upper = Next.Displacement;
      Type.UpperMarked = true;
    }
  }
  return Type;
}

Reading Builder::structure(ArrayRef<Block> Blocks) {
  return D == Dialect::MPICH ? structureInMPICH(Blocks) : joined(Blocks);
}

Reading Builder::marked(const Shape *Elements, const Typemap *Old, Number Lower,
                        Number Extent) {
  Number Upper = add(Lower, Extent);
  return {.Elements = Elements,
          .Limits = {.Lower = Lower, .Upper = Upper},
          .LowerMarked = true,
          .UpperMarked = true,
          .Align = read(Old).Align,
          .Unpadded = Upper};
}

} // namespace mpitc::typemap

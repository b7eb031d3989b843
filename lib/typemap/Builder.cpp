#include "typemap/Builder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

using llvm::ArrayRef;
using mpitc::mpi::Meaning;

namespace mpitc::typemap {

/// As in the libraries, a negative value goes up one multiple too far.
static Number roundUp(Number Value, Number Align) {
  if (!Value || !Align)
    return std::nullopt;
  int64_t Excess = *Value % *Align;
  return Excess == 0 ? Value : add(Value, *Align - Excess);
}

static Reading spanning(const Shape *Elements, int64_t Extent, int64_t Align) {
  return {.Elements = Elements,
          .Limits = {0, Extent, Elements->Begin, Elements->End},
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
  Reading Copies = Old;
  Copies.Elements = Shapes.repeat(Count, Stride, Old.Elements);
  Spread Offsets(Count, Stride);
  moveBounds(Copies, Offsets.Low, Offsets.High);
  return Copies;
}

/// \p Length copies, one extent apart. Only MPICH has rows of none.
Reading Builder::row(Number Length, const Typemap *Old) {
  return Length == 0 ? emptyRowInMPICH(Old)
                     : repeated(read(Old), Length, extent(Old));
}

Reading Builder::contiguous(Number Count, const Typemap *Old) {
  if (Count == 0 || (D != Dialect::Standard && !hasData(read(Old))))
    return empty();
  return hvector(1, Count, 0, Old);
}

Reading Builder::hvector(Number Count, Number Length, Number Stride,
                         const Typemap *Old) {
  if (Count == 0 || (D == Dialect::MPICH ? !hasData(read(Old)) : Length == 0))
    return empty();
  Reading Row = row(Length, Old);
  // Unless the rows touch, Open MPI makes a type of one and repeats that.
  if (D == Dialect::OpenMPI && Stride != multiply(Length, extent(Old))) {
    if (Length != 1)
      pad(Row);
    // It uses this stride internally to mean "one extent".
    if (Stride == -1)
      Stride = Row.Limits.extent();
  }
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
  widenTrueBounds(Whole, Piece.Limits.TrueLower, Piece.Limits.TrueUpper);
  Whole.Unpadded = maximum(Whole.Unpadded, Piece.Unpadded);
  Whole.Align = maximum(Whole.Align, Piece.Align);
  Whole.Opaque |= Piece.Opaque;
  if (Whole.Opaque)
    Whole.Limits = {};
}

/// Whether Open MPI fuses \p First with the block that follows, among \p Later.
static bool isContinued(const Block &First, ArrayRef<Block> Later) {
  Later = Later.drop_while([](const Block &B) { return B.Length == 0; });
  Number Extent = First.Type->bounds(Dialect::OpenMPI).extent();
  Number End = add(First.Displacement, multiply(First.Length, Extent));
  return End && !Later.empty() && Later[0].Type == First.Type &&
         Later[0].Displacement == End;
}

static void borrowUnmarkedBound(Reading &Markers, const Reading &From) {
  if (!Markers.LowerMarked)
    Markers.Limits.Lower = From.Limits.Lower;
  if (!Markers.UpperMarked)
    Markers.Limits.Upper = From.Limits.Upper;
}

/// The blocks at their byte displacements, with only the padding that every
/// constructor of the dialect adds.
Reading Builder::joined(ArrayRef<Block> Blocks, bool KeepsEmptyRows) {
  std::optional<Reading> Whole;
  bool OnlyMarkers = true;
  std::vector<Shape::Part> Parts;
  for (auto [Index, Next] : llvm::enumerate(Blocks)) {
    if ((Next.Length == 0 && !KeepsEmptyRows) ||
        (D == Dialect::Standard && !hasEntries(read(Next.Type))))
      continue;
    Reading Piece = row(Next.Length, Next.Type);
    moveBounds(Piece, Next.Displacement, Next.Displacement);
    Parts.push_back(
        {Next.Displacement, Piece.Elements, static_cast<unsigned>(Index)});
    // In Open MPI a marker has no say in the opposite bound.
    if (D == Dialect::OpenMPI && Whole) {
      if (isMarker(Next.Type))
        borrowUnmarkedBound(Piece, *Whole);
      else if (OnlyMarkers)
        borrowUnmarkedBound(*Whole, Piece);
    }
    OnlyMarkers &= isMarker(Next.Type);
    if (Whole)
      include(*Whole, Piece);
    else
      Whole = Piece;
    if (D == Dialect::OpenMPI && !isMarker(Next.Type) &&
        !isContinued(Next, Blocks.drop_front(Index + 1)))
      pad(*Whole);
  }
  if (!Whole)
    return empty();
  Whole->Elements = Shapes.sequence(std::move(Parts));
  if (D == Dialect::Standard)
    pad(*Whole);
  return *Whole;
}

Reading Builder::indexed(ArrayRef<Block> Blocks, Indexing Style,
                         const Typemap *Old) {
  bool KeepsEmptyTypes =
      D == Dialect::Standard || (D == Dialect::OpenMPI && Style.OneLength);
  if (!hasData(read(Old)) && !KeepsEmptyTypes)
    return empty();
  Number Unit = Style.InBytes ? 1 : extent(Old);
  llvm::SmallVector<Block> InBytes;
  InBytes.reserve(Blocks.size());
  for (const Block &Next : Blocks)
    InBytes.push_back({Next.Length, multiply(Next.Displacement, Unit), Old});
  return joined(InBytes, D == Dialect::MPICH && Style.OneLength);
}

Reading Builder::structure(ArrayRef<Block> Blocks) {
  return D == Dialect::MPICH ? structureInMPICH(Blocks) : joined(Blocks);
}

/// The copies of \p Slice, \p Step apart, that \p Line selects, with the first
/// at 0.
Reading Builder::along(const Axis &Line, const Reading &Slice, Number Step) {
  if (Line.Length == 0 || !hasData(Slice))
    return empty();
  Number Period = multiply(Line.Period, Step);
  Reading Runs =
      repeated(repeated(Slice, Line.Length, Step), Line.Runs, Period);
  if (Line.Tail != 0) {
    Reading Tail = repeated(Slice, Line.Tail, Step);
    Number At = multiply(Line.Runs, Period);
    moveBounds(Tail, At, At);
    include(Runs, Tail);
    Runs.Elements = Shapes.sequence({{0, Runs.Elements}, {At, Tail.Elements}});
  }
  return Runs;
}

Reading Builder::section(const ArraySection &Section, const Typemap *Old) {
  Reading Slice = read(Old);
  Number Step = extent(Old), Origin = 0, EmptyRunAt = 0;
  for (const Axis &Line : Section) {
    Slice = along(Line, Slice, Step);
    // MPICH puts an empty type in place of the whole runs. It moves a slice to
    // its start last of all, except along a cyclic first axis.
    if (Line.IsCutShort)
      widenTrueBounds(Slice, EmptyRunAt, EmptyRunAt);
    Origin = add(Origin, multiply(Line.Start, Step));
    if (&Line == Section.begin() && Line.IsCyclic)
      EmptyRunAt = subtract(0, Origin);
    Step = multiply(Step, Line.Size);
  }
  if (!hasData(Slice))
    return resize(empty(), 0, Step);
  Slice.Elements = Shapes.shifted(Slice.Elements, Origin);
  moveBounds(Slice, Origin, Origin);
  return resize(Slice, 0, Step);
}

} // namespace mpitc::typemap

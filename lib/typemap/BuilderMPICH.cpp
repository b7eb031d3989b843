// The constructors that MPICH defines in a way of its own.

#include "typemap/Builder.h"
#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;
using mpitc::mpi::Meaning;

namespace mpitc::typemap {

/// A row of no copies is bounded as if it ended one copy before it began.
Reading Builder::emptyRowInMPICH(const Typemap *Old) {
  Reading Row = read(Old);
  Row.Elements = Shapes.empty();
  Number Back = subtract(0, extent(Old));
  moveBounds(Row, maximum(Back, 0), minimum(Back, 0));
  return Row;
}

/// The kinds of the one or two scalars that a predefined type is stored as.
static std::pair<Meaning, Meaning> storedAs(const mpi::Predefined &Type) {
  switch (Type.Means) {
  case Meaning::Pair:
    return {Type.pairValue()->Means, Type.pairIndex()->Means};
  case Meaning::Complex:
    return {Meaning::Real, Meaning::Real};
  case Meaning::Unsigned:
  case Meaning::Logical:
    return {Meaning::Signed, Meaning::Null};
  default:
    return {Type.Means, Meaning::Null};
  }
}

/// A wrapper is its original, and predefined types that are stored alike are
/// one type.
static bool isOneType(const Typemap *A, const Typemap *B) {
  A = originalOf(A);
  B = originalOf(B);
  if (A == B)
    return true;
  return A->Named && B->Named && storedAs(*A->Named) == storedAs(*B->Named) &&
         A->size() == B->size() &&
         A->in(Dialect::MPICH).Align == B->in(Dialect::MPICH).Align;
}

/// The struct is built without MPI_LB and MPI_UB, and then resized to the last
/// of each.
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
    return isOneType(Member, Members.front());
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

} // namespace mpitc::typemap

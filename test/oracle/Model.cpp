#include "Model.h"
#include "unit/typemap/Expansion.h"
#include "llvm/ADT/STLExtras.h"
#include <limits>

using namespace mpitc::typemap;

namespace mpitc::oracle {

Model::Model(const Recipe &Steps) {
  for (const Step &Next : Steps)
    if (!add(Next))
      break;
}

const Typemap *Model::construct(const Step &S) {
  if (S.Named)
    return Make.predefined(*S.Named);
  std::vector<Block> Blocks;
  for (const Member &M : S.blocks())
    Blocks.push_back({M.Length, M.Displacement, Types[M.Type]});
  std::vector<SubarrayDimension> Box;
  std::vector<DarrayDimension> Grid;
  for (const Dimension &D : S.Dimensions) {
    Box.push_back({D.Size, D.Subsize, D.Start});
    Grid.push_back(
        {D.Size, D.Distributed, D.Argument == 0, D.Argument, D.Processes});
  }
  using enum mpi::Action;
  switch (*S.By) {
  case Contiguous:
    return Make.contiguous(S.Count, Types[S.Old]);
  case Vector:
    return Make.vector(S.Count, S.Length, S.Stride, Types[S.Old]);
  case HVector:
    return Make.hvector(S.Count, S.Length, S.Stride, Types[S.Old]);
  case Indexed:
    return Make.indexed(Blocks, Types[S.Old]);
  case HIndexed:
    return Make.hindexed(Blocks, Types[S.Old]);
  case IndexedBlock:
    return Make.indexedBlock(Blocks, Types[S.Old]);
  case HIndexedBlock:
    return Make.hindexedBlock(Blocks, Types[S.Old]);
  case Struct:
    return Make.structure(Blocks);
  case Subarray:
    return Make.subarray(Box, S.Storage, Types[S.Old]);
  case Darray:
    return Make.darray(S.Rank, Grid, S.Storage, Types[S.Old]);
  case Resized:
    return Make.resized(Types[S.Old], S.Lower, S.Extent);
  case Dup:
    return Make.dup(Types[S.Old]);
  default:
    llvm_unreachable("every constructor has a case");
  }
}

/// An unknown number is not too large: it must show as a difference.
static bool isTooLarge(const Typemap &Type) {
  return Type.size() > MaxSize || llvm::any_of(AllDialects, [&](Dialect D) {
           auto [Lower, Upper, TrueLower, TrueUpper] = Type.bounds(D);
           return llvm::any_of(
               std::array{Lower, Upper, TrueLower, TrueUpper},
               [](Number N) { return std::abs(N.value_or(0)) > MaxBound; });
         });
}

bool Model::add(const Step &Next) {
  const Typemap *Type = construct(Next);
  if (Type == Make.unknown() || isTooLarge(*Type))
    return Whole = false;
  Types.push_back(Type);
  return true;
}

/// Whether \p Byte of \p Element lies beyond the ten bytes of an x87 number.
static bool isPadding(const Shape &Element, int64_t Byte) {
  return std::numeric_limits<long double>::digits == 64 &&
         Element.Element->Name.contains("LONG_DOUBLE") &&
         Byte % sizeof(long double) >= 10;
}

Observation Model::predict(Dialect D) const {
  Observation Expected{last().size().value_or(-1), last().bounds(D)};
  for (auto [Count, Taken] : llvm::zip_equal(PackCounts, Expected.Taken))
    for (auto [Offset, Element] : expand(&last(), Count, D))
      for (int64_t Byte = 0; Byte < *Element->Size; ++Byte)
        Taken.push_back(isPadding(*Element, Byte) ? AnyOffset : Offset + Byte);
  return Expected;
}

} // namespace mpitc::oracle

// The constructors. The extents expected of Open MPI and MPICH were measured
// with versions 4.1.4 and 4.0.2.

#include "Fixture.h"

using namespace mpitc::typemap;

using Constructors = TypemapTest;
/// One for each of AllDialects.
using Numbers = std::array<Number, 3>;
using Offsets = std::vector<int64_t>;

static Numbers all(Number Value) { return {Value, Value, Value}; }

static Numbers extents(const Typemap *Type) {
  return {Type->bounds(Dialect::Standard).extent(),
          Type->bounds(Dialect::OpenMPI).extent(),
          Type->bounds(Dialect::MPICH).extent()};
}

static Numbers lowerBounds(const Typemap *Type) {
  return {Type->bounds(Dialect::Standard).Lower,
          Type->bounds(Dialect::OpenMPI).Lower,
          Type->bounds(Dialect::MPICH).Lower};
}

static Offsets offsets(const Typemap *Type) {
  Offsets Result;
  for (const Entry &Next : expand(Type))
    Result.push_back(Next.Offset);
  return Result;
}

static const mpitc::mpi::Predefined *firstElement(const Typemap *Type) {
  const Shape *S = &Type->shape();
  while (S->Child || !S->Parts.empty())
    S = S->Child ? S->Child : S->Parts.front().Child;
  return S->Element;
}

TEST_F(Constructors, PairsArePaddedStructs) {
  const Typemap *Pair = named("MPI_SHORT_INT");
  EXPECT_EQ(offsets(Pair), (Offsets{0, 4}));
  EXPECT_EQ(Pair->size(), 6);
  EXPECT_EQ(extents(named("MPI_DOUBLE_INT")), all(16));
  EXPECT_EQ(Make.contiguous(2, Pair)->Uniform, Pair->Named);
}

TEST_F(Constructors, OnlyTheHFormsCountInBytes) {
  EXPECT_EQ(offsets(Make.vector(2, 2, 3, Int)), (Offsets{0, 4, 12, 16}));
  EXPECT_EQ(offsets(Make.hvector(2, 1, -6, Int)), (Offsets{0, -6}));
  EXPECT_EQ(offsets(Make.indexed({{2, 3}, {1, 0}}, Int)), (Offsets{12, 16, 0}));
  EXPECT_EQ(offsets(Make.hindexed({{2, 3}}, Int)), (Offsets{3, 7}));
}

TEST_F(Constructors, EmptyBlocksLeaveTheIndicesOfOthers) {
  const Typemap *Type = Make.structure({{0, -8, Double}, {1, 4, Int}});
  ASSERT_EQ(Type->shape().Parts.size(), 1U);
  EXPECT_EQ(Type->shape().Parts[0].Index, 1U);
  EXPECT_EQ(Type->Uniform, Int->Named);
  EXPECT_EQ(lowerBounds(Type), all(4));
}

TEST_F(Constructors, DialectsPadDifferently) {
  const Typemap *Plain = Make.structure({{1, 0, Double}, {1, 8, Char}});
  EXPECT_EQ(extents(Plain), all(16));
  EXPECT_TRUE(Plain->Portable);
  EXPECT_EQ(Plain->Uniform, nullptr);

  const Typemap *Odd = Make.hvector(2, 1, 9, Double);
  EXPECT_EQ(extents(Odd), (Numbers{24, 24, 17}));
  EXPECT_FALSE(Odd->Portable);
  EXPECT_EQ(Make.contiguous(2, Odd)->shape(Dialect::MPICH).Stride, 17);

  EXPECT_EQ(
      extents(Make.structure({{1, 8, Double}, {1, 16, Char}, {1, 4, Int}})),
      (Numbers{16, 24, 16}));
}

TEST_F(Constructors, MPICHDoesNotPadAStructOfOneType) {
  for (const Typemap *Twin : {Double, Make.dup(Double), named("MPI_REAL8")})
    EXPECT_EQ(extents(Make.structure({{1, 0, Double}, {1, 9, Twin}})),
              (Numbers{24, 24, 17}));
  EXPECT_EQ(
      extents(Make.structure({{1, 0, Double}, {1, 9, named("MPI_LONG")}})),
      all(24));
}

TEST_F(Constructors, MarkersAreStickyExceptInMPICH) {
  const Typemap *Nine = Make.resized(Double, 0, 9);
  EXPECT_EQ(extents(Make.structure({{1, 0, Nine}, {1, 32, Int}})),
            (Numbers{9, 9, 40}));
  const Typemap *Late = Make.structure({{1, 0, Int}, {1, 32, Nine}});
  EXPECT_EQ(extents(Late), (Numbers{9, 9, 48}));
  EXPECT_EQ(lowerBounds(Late), (Numbers{32, 32, 0}));
  const Typemap *Tile = Make.subarray({{4, 2, 1}, {6, 3, 0}}, Order::C, Int);
  EXPECT_EQ(extents(Make.structure({{1, 0, Tile}, {1, 200, Int}})),
            (Numbers{96, 96, 204}));
}

TEST_F(Constructors, MarkerBlocksSetBoundsButHoldNoData) {
  const Typemap *Type = Make.structure(
      {{1, -3, named("MPI_LB")}, {1, 0, Int}, {1, 6, named("MPI_UB")}});
  EXPECT_EQ(lowerBounds(Type), all(-3));
  EXPECT_EQ(extents(Make.contiguous(2, Type)), all(18));
  EXPECT_EQ(offsets(Make.contiguous(2, Type)), (Offsets{0, 9}));
  EXPECT_EQ(Type->Uniform, Int->Named);
}

TEST_F(Constructors, DialectsDifferOnTypesWithoutData) {
  const Typemap *Empty = Make.contiguous(0, Int);
  EXPECT_EQ(extents(Make.vector(3, 0, 4, Int)), (Numbers{0, 0, 32}));
  EXPECT_EQ(extents(Make.structure({{1, 0, Int}, {1, 64, Empty}})),
            (Numbers{4, 64, 64}));
  EXPECT_EQ(extents(Make.contiguous(3, Make.resized(Empty, 0, 16))),
            (Numbers{48, 0, 0}));
}

TEST_F(Constructors, NegativeStrides) {
  const Typemap *Backwards = Make.contiguous(3, Make.resized(Int, 0, -4));
  EXPECT_EQ(lowerBounds(Backwards), all(-8));
  EXPECT_EQ(extents(Backwards), all(4));
  EXPECT_EQ(Backwards->bounds(Dialect::Standard).trueExtent(), 12);
  EXPECT_EQ(lowerBounds(Make.vector(3, 1, -1, Char)), (Numbers{-2, 0, -2}));
}

TEST_F(Constructors, SubarraysFollowTheStorageOrder) {
  const SubarrayDimension Box[] = {{3, 2, 1}, {4, 2, 2}};
  EXPECT_EQ(offsets(Make.subarray(Box, Order::C, Char)),
            (Offsets{6, 7, 10, 11}));
  EXPECT_EQ(offsets(Make.subarray(Box, Order::Fortran, Char)),
            (Offsets{7, 8, 10, 11}));
  EXPECT_EQ(extents(Make.subarray(Box, Order::C, Int)), all(48));
}

TEST_F(Constructors, DarraysDealOutIndices) {
  const DarrayDimension Cyclic{7, Distribution::Cyclic, false, 2, 3};
  EXPECT_EQ(offsets(Make.darray(0, Cyclic, Order::C, Char)),
            (Offsets{0, 1, 6}));
  const DarrayDimension Blocked{4, Distribution::Block, true, Unknown, 3};
  EXPECT_EQ(Make.darray(2, Blocked, Order::C, Char)->size(), 0);
  EXPECT_EQ(extents(Make.darray(2, Blocked, Order::C, Char)), all(4));
  // Rank 1 stands at (0, 1) of the grid in either order.
  EXPECT_EQ(offsets(Make.darray(1, {Blocked, Cyclic}, Order::C, Char)),
            (Offsets{2, 3, 9, 10}));
  EXPECT_EQ(offsets(Make.darray(1, {Blocked, Cyclic}, Order::Fortran, Char)),
            (Offsets{8, 9, 12, 13}));
}

TEST_F(Constructors, RefusedArgumentsGiveUnknown) {
  const DarrayDimension Pair{8, Distribution::Block, true, Unknown, 2};
  const DarrayDimension Uncovered{8, Distribution::Block, false, 3, 2};
  const DarrayDimension NoProcess{8, Distribution::Cyclic, true, Unknown, 0};
  for (const Typemap *Type :
       {named("MPI_DATATYPE_NULL"), Make.contiguous(-1, Int),
        Make.vector(1, -1, 1, Int), Make.structure({{-1, 0, Int}}),
        Make.subarray({{4, 2, 3}}, Order::C, Int),
        Make.subarray({{4, 0, 0}}, Order::C, Int),
        Make.subarray({}, Order::C, Int), Make.darray(2, Pair, Order::C, Int),
        Make.darray(0, Uncovered, Order::C, Int),
        Make.darray(0, NoProcess, Order::C, Int)})
    EXPECT_EQ(Type, Make.unknown());
}

TEST_F(Constructors, UnknownNumbersSpoilOnlyWhatDependsOnThem) {
  const Typemap *Column = Make.vector(4, 1, Unknown, Double);
  EXPECT_EQ(Column->size(), 32);
  EXPECT_EQ(extents(Column), all(Unknown));
  EXPECT_EQ(extents(Make.resized(Column, 0, 8)), all(8));
  EXPECT_EQ(lowerBounds(Make.contiguous(Unknown, Int)), all(0));
  EXPECT_EQ(&Make.vector(1, 1, Unknown, Int)->shape(), &Int->shape());

  const Typemap *Partly = Make.structure({{1, 0, Make.unknown()}, {1, 8, Int}});
  EXPECT_EQ(Partly->shape().Parts[1].Offset, 8);
  EXPECT_EQ(Partly->Uniform, nullptr);
}

TEST_F(Constructors, AnUnknownMemberMayHoldMarkers) {
  EXPECT_EQ(extents(Make.structure(
                {{1, 0, Make.resized(Int, 0, 8)}, {1, 8, Make.unknown()}})),
            all(Unknown));
}

TEST_F(Constructors, UnknownArraysKeepTheirElementType) {
  const DarrayDimension Even{8, Distribution::Block, true, Unknown, 2};
  const DarrayDimension Vague{Unknown, Distribution::Cyclic};
  for (const Typemap *Type :
       {Make.scattered(Int), Make.darray(Unknown, Vague, Order::C, Int),
        Make.subarray({{Unknown, Unknown, Unknown}}, Order::C, Int)}) {
    EXPECT_EQ(firstElement(Type), Int->Named);
    EXPECT_EQ(Type->size(), Unknown);
  }
  EXPECT_EQ(Make.darray(Unknown, Even, Order::C, Int)->size(), 16);
  EXPECT_EQ(extents(Make.darray(Unknown, Even, Order::C, Int)), all(32));
}

TEST_F(Constructors, OverflowGivesUnknown) {
  EXPECT_EQ(Make.contiguous(Huge, Char)->size(), Huge);
  EXPECT_EQ(Make.contiguous(Huge, Int)->size(), Unknown);
  EXPECT_EQ(extents(Make.contiguous(Huge, Int)), all(Unknown));
  EXPECT_EQ(extents(Make.hindexed({{1, INT64_MIN}, {1, Huge}}, Int)),
            all(Unknown));
}

TEST_F(Constructors, TooDeepANestIsUnknownAndCounted) {
  const Typemap *Type = Int;
  for (unsigned Level = 0; Level < MaxShapeDepth; ++Level)
    Type = Make.structure({{1, 0, Type}});
  EXPECT_EQ(Type->size(), 4);
  EXPECT_EQ(Make.nestsTooDeep(), 0U);
  EXPECT_EQ(Make.structure({{1, 0, Type}}), Make.unknown());
  EXPECT_EQ(Make.nestsTooDeep(), 1U);
}

TEST_F(Constructors, StructureIsComparedByValue) {
  auto Column = [&](Number Stride) { return Make.vector(4, 1, Stride, Int); };
  EXPECT_TRUE(sameStructure(*Column(Unknown), *Column(Unknown)));
  EXPECT_TRUE(sameStructure(*Column(2), *Make.dup(Column(2))));
  EXPECT_FALSE(sameStructure(*Column(2), *Column(Unknown)));
  EXPECT_FALSE(sameStructure(*Column(2), *Make.resized(Column(2), 0, 4)));
  EXPECT_FALSE(sameStructure(*Int, *Make.dup(Int)));
}

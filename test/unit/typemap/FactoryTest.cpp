// The constructors, with known and with unknown arguments.

#include "Fixture.h"

using namespace mpitc::typemap;

using Constructors = TypemapTest;
using Offsets = std::vector<int64_t>;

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

TEST_F(Constructors, MarkerBlocksSetBoundsButHoldNoData) {
  const Typemap *Type = Make.structure(
      {{1, -3, named("MPI_LB")}, {1, 0, Int}, {1, 6, named("MPI_UB")}});
  EXPECT_EQ(lowerBounds(Type), all(-3));
  EXPECT_EQ(extents(Make.contiguous(2, Type)), all(18));
  EXPECT_EQ(offsets(Make.contiguous(2, Type)), (Offsets{0, 9}));
  EXPECT_EQ(Type->Uniform, Int->Named);
}

TEST_F(Constructors, NegativeStrides) {
  const Typemap *Backwards = Make.contiguous(3, Make.resized(Int, 0, -4));
  EXPECT_EQ(lowerBounds(Backwards), all(-8));
  EXPECT_EQ(extents(Backwards), all(4));
  EXPECT_EQ(Backwards->bounds(Dialect::Standard).trueExtent(), 12);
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

TEST_F(Constructors, StructureIsComparedByValue) {
  auto Column = [&](Number Stride) { return Make.vector(4, 1, Stride, Int); };
  EXPECT_TRUE(sameStructure(*Column(Unknown), *Column(Unknown)));
  EXPECT_TRUE(sameStructure(*Column(2), *Make.dup(Column(2))));
  EXPECT_FALSE(sameStructure(*Column(2), *Column(Unknown)));
  EXPECT_FALSE(sameStructure(*Column(2), *Make.resized(Column(2), 0, 4)));
  EXPECT_FALSE(sameStructure(*Int, *Make.dup(Int)));
}

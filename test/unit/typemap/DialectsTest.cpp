// Where the libraries leave the standard. The numbers expected of Open MPI and
// MPICH are those of versions 4.1.4 and 4.0.2.

#include "Fixture.h"

using namespace mpitc::typemap;

using Dialects = TypemapTest;

TEST_F(Dialects, PadDifferently) {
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

TEST_F(Dialects, MPICHDoesNotPadAStructOfOneType) {
  for (const Typemap *Twin : {Double, Make.dup(Double), named("MPI_REAL8")})
    EXPECT_EQ(extents(Make.structure({{1, 0, Double}, {1, 9, Twin}})),
              (Numbers{24, 24, 17}));
  EXPECT_EQ(
      extents(Make.structure({{1, 0, Double}, {1, 9, named("MPI_LONG")}})),
      all(24));
}

TEST_F(Dialects, MarkersAreStickyExceptInMPICH) {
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

TEST_F(Dialects, DifferOnTypesWithoutData) {
  const Typemap *Empty = Make.contiguous(0, Int);
  EXPECT_EQ(extents(Make.vector(3, 0, 4, Int)), (Numbers{0, 0, 32}));
  EXPECT_EQ(extents(Make.structure({{1, 0, Int}, {1, 64, Empty}})),
            (Numbers{4, 64, 64}));
  EXPECT_EQ(extents(Make.contiguous(3, Make.resized(Empty, 0, 16))),
            (Numbers{48, 0, 0}));
}

TEST_F(Dialects, MPICHTakesAWrapperForItsOriginal) {
  auto Beside = [&](const Typemap *Twin) {
    return extents(Make.structure({{1, 0, Double}, {1, 9, Twin}}))[2];
  };
  const DarrayDimension One{1, Distribution::Cyclic, false, 1, 1};
  for (const Typemap *Wrapper :
       {Make.contiguous(1, Double), Make.vector(1, 1, 5, Double),
        Make.hindexed({{1, 0}}, Double), Make.structure({{1, 0, Double}}),
        Make.structure({{1, 0, Double}, {1, 8, named("MPI_UB")}}),
        Make.subarray({{1, 1, 0}}, Order::C, Double),
        Make.darray(0, One, Order::C, Double),
        Make.resized(Make.dup(Double), 0, 8)})
    EXPECT_EQ(Beside(Wrapper), 17);

  const DarrayDimension Short{1, Distribution::Cyclic, false, 2, 1};
  for (const Typemap *Other : {Make.hindexed({{1, 0}, {0, 8}}, Double),
                               Make.structure({{1, 0, Double}, {0, 8, Double}}),
                               Make.darray(0, Short, Order::C, Double),
                               Make.resized(Make.resized(Double, 0, 9), 0, 8)})
    EXPECT_EQ(Beside(Other), 24);
}

TEST_F(Dialects, MPICHStoresSomePairsAlike) {
  auto Joined = [&](const char *First, const char *Second) {
    return extents(
        Make.structure({{1, 0, named(First)}, {1, 9, named(Second)}}));
  };
  EXPECT_EQ(Joined("MPI_2REAL", "MPI_COMPLEX"), (Numbers{20, 20, 17}));
  EXPECT_EQ(Joined("MPI_2INT", "MPI_2INTEGER"), (Numbers{20, 20, 17}));
  EXPECT_EQ(Joined("MPI_2INT", "MPI_FLOAT_INT"), all(20));
}

TEST_F(Dialects, OnlyTheBlockFormsKeepBoundsWithoutData) {
  const Block Empty[] = {{0, 2}, {0, 7}};
  EXPECT_EQ(extents(Make.indexed(Empty, Int)), all(0));
  EXPECT_EQ(extents(Make.indexedBlock(Empty, Int)), (Numbers{0, 0, 20}));
  EXPECT_EQ(lowerBounds(Make.hindexedBlock(Empty, Int)), (Numbers{0, 0, 2}));

  const Block Single[] = {{1, 2}, {1, 7}};
  const Typemap *Gap = Make.resized(Make.contiguous(0, Int), 0, 4);
  EXPECT_EQ(extents(Make.indexed(Single, Gap)), (Numbers{24, 0, 0}));
  EXPECT_EQ(extents(Make.indexedBlock(Single, Gap)), (Numbers{24, 24, 0}));
}

TEST_F(Dialects, AnEmptyShareHasNoAlignment) {
  const DarrayDimension One{1, Distribution::Block, true, Unknown, 2};
  const Typemap *Nothing = Make.darray(1, One, Order::C, Double);
  EXPECT_EQ(extents(Make.structure({{1, 0, Nothing}, {1, 8, Char}})),
            (Numbers{8, 8, 9}));
}

TEST_F(Dialects, MPICHCountsEmptyMembersInTheTrueBounds) {
  const Typemap *Type =
      Make.structure({{1, 0, Int}, {1, 64, Make.contiguous(0, Int)}});
  EXPECT_EQ(measure(Type, &Bounds::trueExtent), (Numbers{4, 4, 64}));
  EXPECT_EQ(Type->shape(Dialect::MPICH).End, 4);
  EXPECT_EQ(measure(Make.vector(3, 0, 4, Int), &Bounds::trueExtent),
            (Numbers{0, 0, 32}));
}

TEST_F(Dialects, MPICHCountsTheMissingRunsOfADarrayInTheTrueBounds) {
  const DarrayDimension Rows{1, Distribution::Cyclic, false, 2, 1};
  const DarrayDimension Columns{4, Distribution::Cyclic, false, 2, 2};
  const Typemap *Type = Make.darray(1, {Rows, Columns}, Order::C, Int);
  EXPECT_EQ(measure(Type, &Bounds::TrueLower), (Numbers{8, 8, 0}));
  EXPECT_TRUE(Type->Portable);
}

TEST_F(Dialects, OpenMPIReadsAStrideOfMinusOneAsAnExtent) {
  EXPECT_EQ(lowerBounds(Make.vector(3, 1, -1, Char)), (Numbers{-2, 0, -2}));
  EXPECT_EQ(extents(Make.hvector(2, 3, -1, Char)), (Numbers{4, 6, 4}));
}

TEST_F(Dialects, AMarkerSetsTheOppositeBoundOnlyInTheStandard) {
  const Typemap *Upper = named("MPI_UB"), *Lower = named("MPI_LB");
  EXPECT_EQ(lowerBounds(Make.structure({{1, 0, Upper}, {1, 4, Int}})),
            (Numbers{0, 4, 4}));
  EXPECT_EQ(lowerBounds(Make.structure({{1, 4, Int}, {1, 0, Upper}})),
            (Numbers{0, 4, 4}));
  EXPECT_EQ(extents(Make.structure({{1, 0, Lower}, {1, -3, Char}})),
            (Numbers{0, -2, -2}));
}

TEST_F(Dialects, OpenMPIPadsEachRowAndFusesBlocksThatTouch) {
  // Its extent is 5 in Open MPI, which pads nothing after a marker.
  const Typemap *Odd = Make.structure({{1, 0, Int}, {1, -1, named("MPI_LB")}});
  EXPECT_EQ(extents(Make.hvector(2, 2, 11, Odd))[1], 24);
  EXPECT_EQ(extents(Make.hvector(2, 2, 13, Odd))[1], 28);
  EXPECT_EQ(extents(Make.hvector(2, 2, 10, Odd))[1], 20);

  const Typemap *Back = Make.structure({{1, 0, Int}, {1, 9, named("MPI_LB")}});
  EXPECT_EQ(extents(Make.hindexed({{2, 0}, {2, -10}}, Back))[1], 12);
}

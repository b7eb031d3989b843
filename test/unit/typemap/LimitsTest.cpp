// Numbers beyond 64 bits and nests beyond the limit: a result is exact or
// unknown.

#include "Fixture.h"
#include "typemap/Overlap.h"
#include "typemap/Signature.h"
#include "llvm/ADT/DynamicAPInt.h"

using namespace mpitc::typemap;
using llvm::DynamicAPInt;

using Limits = TypemapTest;

TEST_F(Limits, OverflowGivesUnknown) {
  EXPECT_EQ(Make.contiguous(Huge, Char)->size(), Huge);
  EXPECT_EQ(Make.contiguous(Huge, Int)->size(), Unknown);
  EXPECT_EQ(extents(Make.contiguous(Huge, Int)), all(Unknown));
  EXPECT_EQ(extents(Make.hindexed({{1, INT64_MIN}, {1, Huge}}, Int)),
            all(Unknown));
}

TEST_F(Limits, TooDeepANestIsUnknown) {
  const Typemap *Type = Int;
  for (unsigned Level = 0; Level < MaxShapeDepth; ++Level)
    Type = Make.structure({{1, 0, Type}});
  EXPECT_EQ(Type->size(), 4);
  EXPECT_EQ(Make.structure({{1, 0, Type}}), Make.unknown());
}

TEST_F(Limits, TheLastByteThatFitsIsKnown) {
  EXPECT_EQ(extents(Make.contiguous(INT64_MAX, Char)), all(INT64_MAX));
  EXPECT_EQ(extents(Make.hvector(2, 1, INT64_MAX - 1, Char)), all(INT64_MAX));
  EXPECT_EQ(extents(Make.hvector(2, 1, INT64_MAX, Char)), all(Unknown));
  EXPECT_EQ(lowerBounds(Make.hvector(2, 1, INT64_MIN, Char)), all(INT64_MIN));
  EXPECT_EQ(extents(Make.hvector(2, 1, INT64_MIN, Char)), all(Unknown));
  EXPECT_EQ(extents(Make.resized(Int, 1, INT64_MAX)), all(Unknown));
}

TEST_F(Limits, PaddingMayBeWhatOverflows) {
  EXPECT_EQ(extents(Make.hvector(2, 1, INT64_MAX - 8, Double)),
            (Numbers{Unknown, Unknown, INT64_MAX}));
}

TEST_F(Limits, AStrideThatOverflowsLeavesTheSize) {
  const Typemap *Type = Make.vector(2, 1, Huge, Int);
  EXPECT_EQ(Type->size(), 8);
  EXPECT_EQ(extents(Type), all(Unknown));
  EXPECT_EQ(findOverlap(*Type, 1, Dialect::Standard), Unknown);
  EXPECT_EQ(lowerBounds(Make.indexed({{1, Huge}}, Int)), all(Unknown));
}

TEST_F(Limits, ProductsOfDimensions) {
  const SubarrayDimension Corner{INT32_MAX, 1, 0};
  EXPECT_EQ(extents(Make.subarray({Corner, Corner}, Order::C, Char)),
            all(int64_t(INT32_MAX) * INT32_MAX));
  const Typemap *Cube = Make.subarray({Corner, Corner, Corner}, Order::C, Char);
  EXPECT_EQ(Cube->size(), 1);
  EXPECT_EQ(extents(Cube), all(Unknown));
  EXPECT_EQ(Make.subarray({{INT64_MAX, INT64_MAX, INT64_MAX}}, Order::C, Char),
            Make.unknown());

  const DarrayDimension Halves{INT64_MAX, Distribution::Block, true, Unknown,
                               2};
  const DarrayDimension Dealt{INT64_MAX, Distribution::Cyclic, false, 2, 2};
  EXPECT_EQ(Make.darray(0, Dealt, Order::C, Char)->size(), Huge);
  EXPECT_EQ(Make.darray(1, Dealt, Order::C, Char)->size(), Huge - 1);
  EXPECT_EQ(Make.darray(0, {Dealt, Dealt}, Order::C, Char)->size(), Unknown);
  // One round of the processes is 2^63 long.
  EXPECT_EQ(Make.darray(1, Halves, Order::C, Char)->size(), Unknown);
}

TEST_F(Limits, TheDeepestNestAnswersEveryQuery) {
  const Typemap *Type = Int;
  for (unsigned Level = 1; Level <= MaxShapeDepth; ++Level)
    Type = Make.structure({{1, 4, Type}, {1, 0, Int}});
  EXPECT_EQ(countElements({1, Type}), MaxShapeDepth + 1);
  EXPECT_EQ(compareSignatures({1, Type}, {MaxShapeDepth + 1, Int}).Kind,
            Comparison::Outcome::Equal);
  EXPECT_EQ(findOverlap(*Type, 1, Dialect::Standard), Unknown);
  EXPECT_TRUE(findDescent(*Type, Dialect::Standard));
}

TEST_F(Limits, DimensionsCountTowardsTheDepth) {
  const std::vector<SubarrayDimension> Many(MaxShapeDepth + 1, {2, 2, 0});
  EXPECT_EQ(Make.subarray(Many, Order::C, Char), Make.unknown());
}

namespace {

/// A type of characters, which is never padded, and its numbers in unbounded
/// arithmetic.
struct Exact {
  const Typemap *Type;
  DynamicAPInt Size, Lower, Upper, Begin, End;

  void repeat(int64_t Count, const DynamicAPInt &Stride) {
    const DynamicAPInt Last = Stride * (Count - 1);
    Size *= Count;
    (Last < 0 ? Lower : Upper) += Last;
    (Last < 0 ? Begin : End) += Last;
  }
  void move(const DynamicAPInt &By) {
    for (DynamicAPInt *Bound : {&Lower, &Upper, &Begin, &End})
      *Bound += By;
  }
};

class ExtremeTypes : public TypemapTest {
protected:
  /// Near a power of two.
  int64_t positive() {
    static constexpr int Bits[] = {1, 2, 2, 3, 20, 31, 32, 61, 62, 63};
    const int64_t Most = INT64_MAX >> (63 - Bits[between(0, 9)]);
    return std::max<int64_t>(Most - between(0, 2), 1);
  }
  int64_t any() { return between(0, 1) ? positive() : -positive() - 1; }

  Exact wrap(Exact E) {
    const int64_t Count = positive(), Distance = any();
    const DynamicAPInt Extent = E.Upper - E.Lower;
    switch (between(0, 3)) {
    case 0:
      E.Type = Make.hvector(Count, 1, Distance, E.Type);
      E.repeat(Count, DynamicAPInt(Distance));
      break;
    case 1:
      E.Type = Make.vector(Count, 1, Distance, E.Type);
      E.repeat(Count, Extent * Distance);
      break;
    case 2:
      E.Type = Make.indexed({{Count, Distance}}, E.Type);
      E.repeat(Count, Extent);
      E.move(Extent * Distance);
      break;
    default:
      E.Type = Make.resized(E.Type, Distance, Count);
      E.Lower = DynamicAPInt(Distance);
      E.Upper = E.Lower + Count;
    }
    return E;
  }
};

} // namespace

TEST_F(ExtremeTypes, AreExactOrUnknown) {
  int Known = 0, Lost = 0;
  for (int Round = 0; Round < 1000; ++Round) {
    const DynamicAPInt Zero(0), One(1);
    Exact E{Char, One, Zero, One, Zero, One};
    for (int64_t Depth = between(1, 4); Depth > 0; --Depth)
      E = wrap(E);
    for (Dialect D : {Dialect::Standard, Dialect::MPICH}) {
      const Bounds &Limits = E.Type->bounds(D);
      for (auto [Given, Truth] : {std::pair(E.Type->size(), E.Size),
                                  {Limits.Lower, E.Lower},
                                  {Limits.Upper, E.Upper},
                                  {Limits.extent(), E.Upper - E.Lower},
                                  {Limits.TrueLower, E.Begin},
                                  {Limits.TrueUpper, E.End}}) {
        ASSERT_TRUE(!Given || Truth == *Given) << "round " << Round;
        ++(Given ? Known : Lost);
      }
    }
    ASSERT_EQ(countElements({1, E.Type}), E.Type->size()) << "round " << Round;
    const Number Shared = findOverlap(*E.Type, 1, Dialect::Standard);
    ASSERT_TRUE(!Shared || (E.Begin <= *Shared && E.End > *Shared))
        << "round " << Round;
    const std::optional<Descent> Falls =
        findDescent(*E.Type, Dialect::Standard);
    ASSERT_TRUE(!Falls || (E.Begin <= Falls->To && E.End > Falls->From))
        << "round " << Round;
  }
  EXPECT_GT(Known, Lost / 2);
  EXPECT_GT(Lost, Known / 4);
}

// Signatures, overlap and descent: on types too large to expand, and on small
// random types against their expansion.

#include "Fixture.h"
#include "typemap/Overlap.h"
#include "typemap/Signature.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace mpitc::typemap;

using Outcome = Comparison::Outcome;
using Signatures = TypemapTest;
using Overlaps = TypemapTest;
using Descents = TypemapTest;

static constexpr int64_t Billion = 1'000'000'000;

static Outcome outcome(Message A, Message B) {
  return compareSignatures(A, B).Kind;
}

/// Fails if the search was cut short.
static Number overlap(const Typemap *Type, int64_t Count = 1) {
  bool CutShort = true;
  Number Shared = findOverlap(*Type, Count, Dialect::Standard, &CutShort);
  EXPECT_FALSE(CutShort);
  return Shared;
}

TEST_F(Signatures, ElementsMatchByName) {
  Comparison Result =
      compareSignatures({2, named("MPI_LONG")}, {2, named("MPI_INT64_T")});
  EXPECT_EQ(Result.Kind, Outcome::Different);
  EXPECT_EQ(Result.First->Name, "MPI_LONG");
  EXPECT_EQ(Result.Second->Name, "MPI_INT64_T");
  EXPECT_EQ(outcome({3, named("MPI_2INT")}, {6, Int}), Outcome::Equal);
  EXPECT_EQ(outcome({4, named("MPI_BYTE")}, {1, Int}), Outcome::Different);
  EXPECT_EQ(outcome({4, named("MPI_PACKED")}, {1, Int}), Outcome::Unknown);
}

TEST_F(Signatures, AnUnknownCountIsAtLeastOne) {
  const Typemap *Record = Make.structure({{1, 0, Int}, {1, 8, Double}});
  EXPECT_EQ(outcome({Unknown, Int}, {Unknown, Double}), Outcome::Different);
  EXPECT_EQ(outcome({Unknown, Int}, {1, Record}), Outcome::Unknown);
  EXPECT_EQ(outcome({1, Int}, {Unknown, Record}), Outcome::Shorter);
  EXPECT_EQ(outcome({1, Int}, {Unknown, Int}), Outcome::Unknown);
  EXPECT_EQ(outcome({1, Int}, {1, Make.unknown()}), Outcome::Unknown);
  EXPECT_EQ(outcome({-1, Int}, {1, Double}), Outcome::Unknown);
  EXPECT_EQ(countElements({Unknown, Int}), Unknown);
  EXPECT_EQ(countElements({0, Make.unknown()}), 0);
}

TEST_F(Signatures, HugeCountsAreNotExpanded) {
  const Typemap *Record = Make.structure({{2, 0, Int}, {1, 8, Double}});
  EXPECT_EQ(outcome({Huge, Record}, {Huge / 2, Make.contiguous(2, Record)}),
            Outcome::Equal);
  EXPECT_EQ(outcome({Huge, Record}, {Huge - 1, Record}), Outcome::Longer);
  EXPECT_EQ(countElements({Huge, Int}), Huge);
  EXPECT_EQ(countElements({Huge, Record}), Unknown);

  const Typemap *Damaged = Make.structure({{Huge, 0, Int}, {1, 0, Char}});
  Comparison Result = compareSignatures({2, Damaged}, {INT64_MAX, Int});
  EXPECT_EQ(Result.Kind, Outcome::Different);
  EXPECT_EQ(Result.Position, Huge);
}

TEST_F(Signatures, DeepNestsThatNeverAlignAreCompared) {
  // (int double)^n int, against int (double int)^n.
  const Typemap *Left = Make.structure({{1, 0, Int}, {1, 0, Double}});
  const Typemap *Right = Make.structure({{1, 0, Double}, {1, 0, Int}});
  for (int Level = 0; Level < 60; ++Level) {
    Left = Make.structure({{1, 0, Left}, {1, 0, Left}});
    Right = Make.contiguous(2, Right);
  }
  Right = Make.structure({{1, 0, Int}, {1, 0, Right}});
  EXPECT_EQ(outcome({1, Left}, {1, Right}), Outcome::Shorter);
  EXPECT_EQ(
      outcome({1, Make.structure({{1, 0, Left}, {1, 0, Int}})}, {1, Right}),
      Outcome::Equal);
  EXPECT_EQ(compareSignatures({2, Left}, {2, Right}).Position, Huge / 2 + 1);
}

TEST_F(Overlaps, CopiesOverlapWhenTheExtentIsTooSmall) {
  EXPECT_EQ(overlap(Make.resized(Int, 0, 0), 2 * Billion), 0);
  EXPECT_EQ(overlap(Make.resized(Int, 0, 0), 1), Unknown);
  EXPECT_EQ(overlap(Make.resized(Double, 0, 6), Huge), 6);
  EXPECT_EQ(overlap(Double, Huge), Unknown);
  EXPECT_EQ(overlap(Make.vector(2, 3, 2, Int), 0), Unknown);
}

TEST_F(Overlaps, ColumnsInterleaveUntilTheRowIsFull) {
  const Typemap *Column =
      Make.resized(Make.vector(Billion, 1, 2 * Billion, Char), 0, 1);
  EXPECT_EQ(overlap(Column, 2 * Billion), Unknown);
  EXPECT_EQ(overlap(Column, 2 * Billion + 1), 2 * Billion);
}

TEST_F(Overlaps, HugeVectorsOfDifferentStrides) {
  const Typemap *Fourth = Make.vector(Billion, 1, 4, Char);
  const Typemap *Sixth = Make.vector(Billion, 1, 6, Char);
  EXPECT_EQ(overlap(Make.structure({{1, 0, Fourth}, {1, 1, Sixth}})), Unknown);
  EXPECT_EQ(overlap(Make.structure({{1, 0, Fourth}, {1, 2, Sixth}})), 8);
}

TEST_F(Overlaps, SharedChildrenAreVisitedOnce) {
  const Typemap *Even = Char;
  for (int Level = 1; Level <= 60; ++Level)
    Even = Make.structure({{1, 0, Even}, {1, int64_t(1) << Level, Even}});
  EXPECT_EQ(overlap(Make.resized(Even, 0, 1), 2), Unknown);
  EXPECT_EQ(overlap(Make.resized(Even, 0, 1), 3), 2);
}

TEST_F(Overlaps, OnlyKnownPartsCount) {
  EXPECT_EQ(overlap(Make.hindexed({{Unknown, 0}, {1, 0}}, Int)), Unknown);
  EXPECT_EQ(overlap(Make.hindexed({{1, 8}, {1, Unknown}, {1, 10}}, Int)), 10);
  EXPECT_EQ(overlap(Make.vector(4, 1, Unknown, Int), 2), Unknown);
}

TEST_F(Overlaps, AHardSearchSaysThatItStopped) {
  // Even against odd bytes, in patterns that take very long to recur.
  const Typemap *Type =
      Make.structure({{1, 0, Make.vector(Billion, 1, 2 * Billion, Char)},
                      {1, 1, Make.vector(Billion, 1, 2 * Billion + 2, Char)}});
  bool CutShort = false;
  EXPECT_EQ(findOverlap(*Type, 1, Dialect::Standard, &CutShort), Unknown);
  EXPECT_TRUE(CutShort);
}

TEST_F(Descents, AreFoundWithoutExpansion) {
  auto Falls = [](const Typemap *Type) {
    return findDescent(*Type, Dialect::Standard);
  };
  EXPECT_FALSE(Falls(Make.vector(Billion, 2, 3, Int)));
  EXPECT_FALSE(Falls(Make.vector(Unknown, 1, -1, Int)));
  auto Found = Falls(Make.hindexed({{Billion, 0}, {1, 8}}, Int));
  ASSERT_TRUE(Found);
  EXPECT_EQ(Found->From, 4 * (Billion - 1));
  EXPECT_EQ(Found->To, 8);
}

namespace {

class RandomTypes : public TypemapTest {
protected:
  static constexpr int Rounds = 4000;

  const Typemap *any(int Depth = 4) {
    if (Depth == 0)
      return between(0, 3) ? Char : Int;
    const Typemap *Old = any(Depth - 1);
    int64_t Count = between(1, 4), Distance = between(-20, 60);
    switch (between(0, 4)) {
    case 0:
      return Make.hvector(Count, 1, Distance, Old);
    case 1:
      return Make.contiguous(Count - 1, Old);
    case 2:
      return Make.resized(Old, 0, Distance / 4);
    case 3:
      return Make.structure({{1, Count, Old}, {1, Distance, any(Depth - 1)}});
    default:
      return Old;
    }
  }
};

} // namespace

TEST_F(RandomTypes, OverlapAgreesWithCountingBytes) {
  for (int Round = 0; Round < Rounds; ++Round) {
    const Typemap *Type = any();
    int64_t Count = between(1, 4);
    std::map<int64_t, int> Uses;
    bool Expected = false;
    for (const Entry &Next : expand(Type, Count))
      for (int64_t Byte = 0; Byte < *Next.Element->Size; ++Byte)
        Expected |= ++Uses[Next.Offset + Byte] > 1;
    Number Shared = overlap(Type, Count);
    ASSERT_EQ(Shared.has_value(), Expected) << "round " << Round;
    ASSERT_TRUE(!Shared || Uses[*Shared] > 1) << "round " << Round;
  }
}

TEST_F(RandomTypes, DescentIsTheFirstInTheExpansion) {
  for (int Round = 0; Round < Rounds; ++Round) {
    const Typemap *Type = any();
    std::vector<Entry> Entries = expand(Type);
    auto At =
        std::ranges::adjacent_find(Entries, [](const Entry &A, const Entry &B) {
          return B.Offset < A.Offset;
        });
    std::optional<Descent> Found = findDescent(*Type, Dialect::Standard);
    ASSERT_EQ(Found.has_value(), At != Entries.end()) << "round " << Round;
    ASSERT_TRUE(!Found ||
                (Found->From == At[0].Offset && Found->To == At[1].Offset))
        << "round " << Round;
  }
}

TEST_F(RandomTypes, SignaturesAgreeWithTheExpansion) {
  for (int Round = 0; Round < Rounds; ++Round) {
    Message A{between(0, 3), any()}, B{between(0, 3), any()};
    std::vector<Entry> First = expand(A.Type, *A.Count);
    std::vector<Entry> Second = expand(B.Type, *B.Count);
    auto [InFirst, InSecond] = std::ranges::mismatch(
        First, Second,
        [](const Entry &X, const Entry &Y) { return X.Element == Y.Element; });
    Outcome Expected = Outcome::Different;
    if (InFirst == First.end())
      Expected = InSecond == Second.end() ? Outcome::Equal : Outcome::Shorter;
    else if (InSecond == Second.end())
      Expected = Outcome::Longer;

    Comparison Result = compareSignatures(A, B);
    ASSERT_EQ(Result.Kind, Expected) << "round " << Round;
    ASSERT_TRUE(Expected != Outcome::Different ||
                Result.Position == InFirst - First.begin())
        << "round " << Round;
    ASSERT_EQ(countElements(A), First.end() - First.begin());
  }
}

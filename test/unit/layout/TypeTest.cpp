#include "layout/Type.h"
#include "gtest/gtest.h"

using namespace mpitc::layout;

namespace {

/// `struct Cell { int id; double pos[3]; }`, and `struct Pair { Cell of[2]; }`.
class LayoutTest : public testing::Test {
protected:
  const Type Int{Kind::Signed, 4, "int", "int"};
  const Type Double{Kind::Real, 8, "double", "double"};
  const Type Position{Kind::Array, 24, "double[3]", "double[3]", &Double};
  const Type Cell{Kind::Record, 32,
                  "Cell",       "Cell",
                  nullptr,      {{"id", 0, &Int}, {"pos", 8, &Position}}};
  const Type Cells{Kind::Array, 64, "Cell[2]", "Cell[2]", &Cell};
  const Type Pair{Kind::Record, 64,      "Pair",
                  "Pair",       nullptr, {{"of", 0, &Cells}}};
};

} // namespace

TEST_F(LayoutTest, FindsTheLeafInNestedArrays) {
  const Leaf Found = leafAt(Pair, 32 + 17);
  EXPECT_EQ(Found.Type, &Double);
  EXPECT_EQ(Found.Begin, 48);
  EXPECT_EQ(Found.MemberBegin, 40);
  EXPECT_EQ(Found.MemberEnd, 64);
  EXPECT_TRUE(Found.InArray);
  EXPECT_EQ(memberName(Pair, 48), "of[1].pos[1]");
}

TEST_F(LayoutTest, PaddingHasNoType) {
  const Leaf Found = leafAt(Cell, 5);
  EXPECT_EQ(Found.Type, nullptr);
  EXPECT_EQ(Found.End, 8);
}

TEST_F(LayoutTest, SubobjectsBeginWhereTheyLie) {
  EXPECT_TRUE(hasSubobject(Pair, 32, Cell));
  EXPECT_TRUE(hasSubobject(Pair, 32, Int));
  EXPECT_FALSE(hasSubobject(Pair, 8, Cell));
}

TEST_F(LayoutTest, OnlyLikeScalarsWithoutPaddingAreUniform) {
  EXPECT_EQ(uniformScalar(Position), &Double);
  EXPECT_EQ(uniformScalar(Cell), nullptr);
}

TEST_F(LayoutTest, AFlexibleArrayGoesOn) {
  const Type Open{Kind::Array, UnknownSize, "double[]", "double[]", &Double};
  const Type Message{Kind::Record, 8,
                     "Message",    "Message",
                     nullptr,      {{"n", 0, &Int}, {"data", 8, &Open}}};
  EXPECT_EQ(openArrayOffset(Message), 8);
  EXPECT_EQ(leafAt(Message, 8000).Type, &Double);
  EXPECT_EQ(openArrayOffset(Cell), std::nullopt);
}

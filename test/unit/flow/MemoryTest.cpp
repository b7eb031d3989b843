#include "flow/memory/Join.h"
#include "gtest/gtest.h"

using namespace mpitc;
using namespace mpitc::flow;

namespace {
class MemoryTest : public testing::Test {
protected:
  Value at(int64_t Offset) { return Value::pointer(Block, {Offset}); }
  void put(State &In, int64_t Offset, int64_t Number) {
    Store.store(In, at(Offset), Word.Size, Value::integer({Number}));
  }
  Int get(const State &In, int64_t Offset) {
    return Store.load(In, at(Offset), Word).Number;
  }

  uint32_t NextId = 1;
  Domain Values{NextId};
  Slots Stored;
  Memory Store{Values, Stored, [](const Object &) { return nullptr; }};
  const layout::Type Word{layout::Kind::Signed, 4};
  const Object &Block = Values.newObject(Object::Form::Local);
  State S;
};
} // namespace

TEST_F(MemoryTest, ACopyOfAStateIsItsOwn) {
  put(S, 0, 1);
  State Other = S;
  put(Other, 0, 2);
  EXPECT_EQ(get(S, 0).known(), 1);
  EXPECT_EQ(get(Other, 0).known(), 2);
}

TEST_F(MemoryTest, AStoreAcrossACellDestroysIt) {
  put(S, 0, 1);
  put(S, 2, 2);
  EXPECT_FALSE(get(S, 0).known());
  EXPECT_EQ(get(S, 2).known(), 2);
}

TEST_F(MemoryTest, UnknownCodeWritesOnlyWhatItHasSeen) {
  put(S, 0, 1);
  Store.forgetShared(S);
  EXPECT_EQ(get(S, 0).known(), 1);
  Store.expose(S, at(0), /*Writes=*/true);
  put(S, 0, 1);
  Store.forgetShared(S);
  EXPECT_FALSE(get(S, 0).known());
  EXPECT_EQ(get(S, 0), get(S, 0));
}

TEST_F(MemoryTest, WhatHasEscapedIsNeverKnownAgain) {
  Store.escape(S, at(0));
  put(S, 0, 1);
  EXPECT_FALSE(get(S, 0).known());
}

TEST_F(MemoryTest, AJoinKeepsWhatAgreesAndMarksTheRest) {
  put(S, 0, 1);
  put(S, 4, 2);
  State Other = S;
  put(Other, 4, 3);
  EXPECT_EQ(difference(S, Other, llvm::BitVector()), Difference::Numbers);
  Joiner(Values, Store).join(S, Other, Origin::Merged);
  EXPECT_EQ(get(S, 0).known(), 1);
  EXPECT_EQ(get(S, 4).origin(), Origin::Merged);
}

TEST_F(MemoryTest, WideningSaysWhenItLosesSomething) {
  put(S, 0, 1);
  State Next = S;
  Widening Progress;
  Joiner(Values, Store).join(S, Next, Origin::Widened, &Progress);
  EXPECT_FALSE(Progress.LostKnown);
  put(Next, 0, 2);
  Joiner(Values, Store).join(S, Next, Origin::Widened, &Progress);
  EXPECT_TRUE(Progress.LostKnown);
}

#include "flow/domain/Path.h"
#include "gtest/gtest.h"

using namespace mpitc::flow;

namespace {

class IntegerTest : public testing::Test {
protected:
  Int atMost(Int A, int64_t Limit) {
    return Numbers.test(Symbol::Form::IsAtMostZero,
                        Numbers.subtract(A, {Limit}));
  }

  llvm::BumpPtrAllocator Memory;
  uint32_t NextId = 1;
  Algebra Numbers{Memory, NextId};
  Reasoner Logic{Memory, Numbers};
  const Int N = Numbers.unknown(), M = Numbers.unknown();
};

} // namespace

TEST_F(IntegerTest, SymbolsCancel) {
  EXPECT_EQ(Numbers.subtract(Numbers.add(N, {8}), N).known(), 8);
  EXPECT_EQ(Numbers.multiply(Numbers.add(N, {1}), M),
            Numbers.add(M, Numbers.multiply(M, N)));
}

TEST_F(IntegerTest, OverflowIsUnknown) {
  EXPECT_FALSE(Numbers.add({Range::Highest}, {1}).known());
  EXPECT_FALSE(Numbers.multiply({Range::Highest}, {2}).known());
}

TEST_F(IntegerTest, DividesOnlyExactly) {
  const Int Bytes = Numbers.addMultiple({16}, N, 8);
  EXPECT_EQ(Numbers.divideExactly(Bytes, 8), Numbers.add(N, {2}));
  EXPECT_FALSE(Numbers.divideExactly(Bytes, 16));
}

TEST_F(IntegerTest, APathRemembersItsDecisions) {
  const Path Small = Logic.assume(atMost(N, 3), true, nullptr);
  EXPECT_EQ(Logic.truth(atMost(N, 5), Small), true);
  EXPECT_EQ(Logic.truth(atMost(N, 2), Small), std::nullopt);
  EXPECT_EQ(Logic.truth(atMost(M, 5), Small), std::nullopt);
}

TEST_F(IntegerTest, OppositeDecisionsExcludeEachOther) {
  const Path Small = Logic.assume(atMost(N, 3), true, nullptr);
  const Path Large = Logic.assume(atMost(N, 3), false, nullptr);
  EXPECT_TRUE(exclude(Small, Large, *N.Symbolic));
  EXPECT_EQ(Logic.join(Small, Large), nullptr);
}

#include "flow/domain/Integer.h"
#include "gtest/gtest.h"

using namespace mpitc::flow;

namespace {

class IntegerTest : public testing::Test {
protected:
  llvm::BumpPtrAllocator Memory;
  uint32_t NextId = 1;
  Algebra Numbers{Memory, NextId};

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

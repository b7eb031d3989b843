#include "flow/domain/Budgets.h"
#include "flow/domain/Domain.h"
#include "flow/prove/Conditions.h"
#include "flow/prove/Witness.h"
#include "gtest/gtest.h"

using namespace mpitc;
using namespace mpitc::flow;

namespace {
class PathTest : public testing::Test {
protected:
  Int atMost(Int Value, int64_t Limit) {
    return Numbers.test(Symbol::Form::IsAtMostZero,
                        Numbers.subtract(Value, {Limit}));
  }
  Int apply(ir::Operator Op, Int Value, int64_t Constant) {
    return Values
        .binary({.Variant = llvm::to_underlying(Op)}, Value::integer(Value),
                Value::integer({Constant}), ir::Function(), nullptr)
        .Number;
  }
  Path when(Int Condition, Path Before = nullptr) {
    return Logic.assume(Condition, true, Before);
  }
  Path unless(Int Condition, Path Before = nullptr) {
    return Logic.assume(Condition, false, Before);
  }

  uint32_t NextId = 1;
  Domain Values{NextId};
  Algebra &Numbers = Values.Numbers;
  Reasoner &Logic = Values.Logic;
  const Int A = Numbers.unknown(), B = Numbers.unknown();
  const Int Input = Numbers.unknown(Origin::Input);
};
} // namespace

TEST_F(PathTest, RemembersItsDecisions) {
  const Path Small = when(atMost(A, 3));
  EXPECT_EQ(Logic.truth(atMost(A, 5), Small), true);
  EXPECT_EQ(Logic.truth(atMost(A, 2), Small), std::nullopt);
  EXPECT_EQ(Logic.truth(atMost(B, 5), Small), std::nullopt);
}

TEST_F(PathTest, OppositeDecisionsCancelInAJoin) {
  const Path Small = when(atMost(A, 3)), Large = unless(atMost(A, 3));
  EXPECT_TRUE(areExclusive(Small, Large));
  EXPECT_EQ(Logic.join(Small, Large), nullptr);
}

TEST_F(PathTest, AJoinKeepsADisjunction) {
  const Path Either = Logic.join(when(A), when(B, unless(A)));
  EXPECT_EQ(Logic.truth(B, Either), std::nullopt);
  EXPECT_EQ(Logic.truth(B, unless(A, Either)), true);
  EXPECT_EQ(Logic.join(Either, unless(B, unless(A))), nullptr);
}

TEST_F(PathTest, CasesExcludeOtherValues) {
  auto Differs = [&](int64_t From) { return Numbers.subtract(A, {From}); };
  const Path OneOrThree = Logic.join(unless(Differs(1)), unless(Differs(3)));
  EXPECT_EQ(Logic.truth(Differs(2), OneOrThree), true);
  EXPECT_EQ(Logic.truth(Differs(3), OneOrThree), std::nullopt);
}

TEST_F(PathTest, TooManyCasesLeaveAMark) {
  Path Any = when(A);
  for (unsigned Case = 0; Case < budget::Cases; ++Case) {
    EXPECT_FALSE(dependsOnMore(Any, Origin::Opaque));
    Any = Logic.join(Any, when(Numbers.unknown()));
  }
  EXPECT_EQ(Any->Subject->From, Origin::Merged);
}

TEST_F(PathTest, AFaultNeedsOnlyWhatTellsItApart) {
  const Path Chosen = when(A), Faulty = when(B, Chosen);
  const Outcomes Others{{when(B, unless(A)), unless(B, unless(A))},
                        {unless(B, Chosen)}};
  EXPECT_EQ(llvm::ArrayRef(*findConditions(Faulty, Others, Logic)),
            llvm::ArrayRef(Chosen));
}

TEST_F(PathTest, AFaultNeedsTheGuardsThatFollow) {
  const Path Faulty = when(B, when(A));
  EXPECT_EQ(findConditions(Faulty, {{when(B, unless(A))}}, Logic)->size(), 2U);
}

TEST_F(PathTest, PathsThatAgreeCannotBeToldApart) {
  EXPECT_FALSE(findConditions(when(A), {{when(A)}}, Logic));
}

TEST_F(PathTest, RelatedConditionsNeedAWitness) {
  const Path Odd = when(apply(ir::Operator::Remainder, Input, 2));
  const Int LowBit = apply(ir::Operator::And, Input, 1);
  const Path Agrees = when(LowBit, Odd), Differs = unless(LowBit, Odd);
  EXPECT_TRUE(areFree({Agrees, Odd}));
  EXPECT_TRUE(hasWitness({Agrees, Odd}, Agrees));
  EXPECT_FALSE(hasWitness({Differs, Odd}, Differs));
}

TEST_F(PathTest, TwoInputsMayBeRelated) {
  EXPECT_FALSE(areFree({when(Input), when(Numbers.unknown(Origin::Input))}));
  EXPECT_FALSE(areFree({when(A)}));
}

#include "frontend/clang/driver/HeaderPlan.h"
#include "gtest/gtest.h"

using namespace mpitc::frontend;
using Texts = std::vector<std::string>;

/// Its directive is the letter \p Name.
static MovableHeader large(char Name, std::vector<unsigned> Needs = {}) {
  return {{Name}, uint64_t(Name), FewestSharedBytes, std::move(Needs)};
}

static MovableHeader small(char Name) { return {{Name}, uint64_t(Name), 100}; }

/// For each unit, its steps with a slash after each.
static Texts plan(const std::vector<std::vector<MovableHeader>> &Units) {
  std::vector<HeaderPlan::Unit> Family;
  Family.reserve(Units.size());
  for (const std::vector<MovableHeader> &Headers : Units)
    Family.push_back({Family.size(), Headers});
  HeaderPlan Plan;
  Plan.add(std::move(Family));
  Texts Ways(Units.size());
  for (const size_t Task : Plan.order())
    for (const HeaderPlan::Step *Each : Plan.stepsOf(Task))
      Ways[Task] += Each->Directives + "/";
  return Ways;
}

TEST(HeaderPlan, SharesHeadersInAnyOrder) {
  EXPECT_EQ(plan({{large('a'), large('b')}, {large('b'), large('a')}}),
            Texts({"ab/", "ab/"}));
}

TEST(HeaderPlan, GivesNoUnitAHeaderThatItLacks) {
  EXPECT_EQ(plan({{large('a'), large('b')},
                  {large('c'), large('a')},
                  {large('a'), large('b')},
                  {large('d')}}),
            Texts({"a/b/", "a/", "a/b/", ""}));
}

TEST(HeaderPlan, PartsUnitsByWhatAHeaderNeeds) {
  EXPECT_EQ(plan({{small('x'), large('a', {0})},
                  {large('a')},
                  {small('x'), large('a', {0})},
                  {large('a')}}),
            Texts({"xa/", "a/", "xa/", "a/"}));
}

TEST(HeaderPlan, LeavesSmallHeadersAlone) {
  EXPECT_EQ(plan({{small('a')}, {small('a')}, {small('a')}}),
            Texts({"", "", ""}));
}

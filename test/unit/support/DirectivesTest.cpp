#include "support/Directives.h"
#include "gtest/gtest.h"

using llvm::StringRef;
using mpitc::Directives;

/// About the word `call` in the function `f`.
static bool isConditional(StringRef Text) {
  return Directives(Text).isConditional(Text.find("call"), Text.find("f()"));
}

TEST(Directives, AConditionalInTheFunctionCounts) {
  EXPECT_TRUE(isConditional("f() {\n # if A\n#else\ncall;\n#endif\n}"));
  EXPECT_FALSE(isConditional("f() {\n#if A\n#endif\ncall;\n}"));
}

TEST(Directives, OneAroundTheFunctionDoesNot) {
  EXPECT_FALSE(isConditional("#ifdef USE_MPI\nf() { call; }\n#endif"));
}

TEST(Directives, UnlessItTestsTheVersionOfMpi) {
  EXPECT_TRUE(isConditional("#if MPI_VERSION < 2\n#if A\nf() { call; }"));
  EXPECT_TRUE(isConditional("#ifdef HAVE_MPI2\n#else\nf() { call; }\n#endif"));
}

TEST(Directives, AnIncludeGuardIsNoCondition) {
  const StringRef Text =
      "#ifndef MPI2D_H\n#define MPI2D_H\nf() { call; }\n#endif";
  EXPECT_FALSE(isConditional(Text));
  EXPECT_TRUE(Directives(Text).isAlwaysCompiled(Text.find("call")));
}

TEST(Directives, KnowsAnotherBranch) {
  const StringRef Text =
      "#if A\n#if B\nx\n#endif\n#else\n#endif\n#if C\ny\n#endif";
  EXPECT_TRUE(Directives(Text).hasAlternative(Text.find('x')));
  EXPECT_FALSE(Directives(Text).hasAlternative(Text.find('y')));
}

TEST(Directives, OnlyAtTheStartOfALine) {
  const StringRef Text = "a # b\r\n#define C\r\nd";
  EXPECT_FALSE(Directives(Text).hasDirectiveBetween(0, Text.find('b')));
  EXPECT_TRUE(Directives(Text).hasDirectiveBetween(0, Text.size()));
}

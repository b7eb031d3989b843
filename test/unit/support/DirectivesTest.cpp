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

TEST(Directives, OnlyAtTheStartOfALine) {
  const StringRef Text = "a # b\r\n#define C\r\nd";
  EXPECT_FALSE(Directives(Text).hasDirectiveBetween(0, Text.find('b')));
  EXPECT_TRUE(Directives(Text).hasDirectiveBetween(0, Text.size()));
}

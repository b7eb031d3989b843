#include "support/Escapes.h"
#include "gtest/gtest.h"

using mpitc::forTerminal;

TEST(Escapes, ReplacesControls) {
  EXPECT_EQ(forTerminal("a\x1b[31m\a\r\n\x7f"), "a?[31m????");
  EXPECT_EQ(forTerminal("a\xc2\x9b!"), "a?!");
  EXPECT_EQ(forTerminal("a\x9b!"), "a?!");
}

TEST(Escapes, KeepsText) {
  EXPECT_EQ(forTerminal("gr\xc3\x9f \xe2\x82\xac"), "gr\xc3\x9f \xe2\x82\xac");
  EXPECT_EQ(forTerminal("caf\xe9"), "caf\xe9");
}

TEST(Escapes, KeepsWhatIsAskedFor) {
  EXPECT_EQ(forTerminal("a\n\tb", "\n"), "a\n?b");
}

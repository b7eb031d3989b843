#include "project/Guard.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include "gtest/gtest.h"
#include <csignal>

using namespace mpitc::project;
using testing::ExitedWithCode;

/// Ends the process, with status 0 if \p Work came to its end and 1 if not.
static void parse(llvm::function_ref<void()> Work) {
  runGuarded({.StackMegabytes = 8, .ParseTime = std::chrono::seconds(1)}, [&] {
    const WorkOnFile Named("hard.c");
    _exit(runSafely(Work) ? 0 : 1);
  });
}

static volatile bool GoesOn = true;

static void descend() {
  if (GoesOn)
    descend();
  GoesOn = false;
}

static void spin() {
  while (GoesOn) {
  }
}

TEST(Guard, LetsAParseEnd) {
  EXPECT_EXIT(parse([] {}), ExitedWithCode(0), "");
}

TEST(Guard, FailsOnlyTheParseThatCrashes) {
  EXPECT_EXIT(parse([] { raise(SIGSEGV); }), ExitedWithCode(1), "");
}

TEST(Guard, TellsWhyAParseWasAbandoned) {
  auto Abandon = [] {
    std::string Cause;
    const bool Ended = runSafely([] { abandonParse("too hard"); }, &Cause);
    llvm::errs() << (Ended ? "ended" : Cause);
  };
  EXPECT_EXIT(parse(Abandon), ExitedWithCode(0), "too hard");
}

TEST(Guard, NamesTheLimitOfTheStack) {
  EXPECT_EXIT(parse(descend), ExitedWithCode(2),
              "hard.c nests too deep for the limit of 8 MB of stack");
}

TEST(Guard, NamesTheLimitOfTime) {
  EXPECT_EXIT(parse(spin), ExitedWithCode(2),
              "hard.c takes longer to parse than the limit of 1 s");
}

TEST(Guard, NamesALackOfMemory) {
  EXPECT_EXIT(parse([] { llvm::report_bad_alloc_error("test"); }),
              ExitedWithCode(2),
              "hard.c reached the limit of the available memory");
}

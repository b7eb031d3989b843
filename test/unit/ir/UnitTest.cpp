#include "ir/Builder.h"
#include "ir/Program.h"
#include "ir/Storage.h"
#include "llvm/Support/raw_ostream.h"
#include "gtest/gtest.h"

using namespace mpitc;
using namespace mpitc::ir;

/// A unit that defines `answer`, which returns \p Number.
static std::unique_ptr<Unit> defining(int64_t Number) {
  auto Result = std::make_unique<Unit>();
  Function &Body = Result->Functions.emplace_back();
  Body.Owner = Result.get();
  Builder B(Body);
  B.returnWith(B.integer(Number));
  B.finish();
  Result->Callees.push_back(
      {.LinkName = "answer", .Body = &Body, .IsDefined = true});
  return Result;
}

static std::string bytesOf(const Unit &Written) {
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  writeUnit(Written, Out);
  return Bytes;
}

TEST(Storage, ReadsBackWhatItWrote) {
  const std::string Bytes = bytesOf(*defining(42));
  const std::unique_ptr<Unit> Read = readUnit(Bytes);
  ASSERT_TRUE(Read);
  EXPECT_EQ(Read->Callees[0].Body->Blocks[0].Instructions[0].Number, 42);
  EXPECT_EQ(bytesOf(*Read), Bytes);
}

TEST(Storage, RefusesEveryTruncation) {
  const std::string Bytes = bytesOf(*defining(42));
  for (size_t Length = 0; Length < Bytes.size(); ++Length)
    EXPECT_FALSE(readUnit(llvm::StringRef(Bytes).take_front(Length))) << Length;
}

TEST(Program, JoinsACallToItsOnlyDefinition) {
  Unit Caller{.Callees = {{.LinkName = "answer"}}};
  const std::unique_ptr<Unit> One = defining(1);
  const Program Whole({&Caller, One.get()});
  EXPECT_EQ(Caller.Callees[0].Linked, &One->Functions[0]);
}

TEST(Program, DoesNotGuessBetweenTwoDefinitions) {
  Unit Caller{.Callees = {{.LinkName = "answer"}}};
  const std::unique_ptr<Unit> One = defining(1), Two = defining(2);
  const Program Whole({&Caller, One.get(), Two.get()});
  EXPECT_EQ(Caller.Callees[0].Linked, nullptr);
}

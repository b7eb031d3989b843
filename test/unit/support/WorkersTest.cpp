#include "support/Workers.h"
#include "support/Guard.h"
#include "llvm/Support/ErrorHandling.h"
#include "gtest/gtest.h"
#include <csignal>
#include <ctime>
#include <set>
#include <sys/wait.h>
#include <unistd.h>

using namespace mpitc;
using Replies = std::vector<std::string>;

/// Runs \p Work between two harmless tasks, and returns what became of it.
static std::string outcomeOf(llvm::function_ref<void()> Work,
                             unsigned Seconds) {
  Replies Got(3);
  runGuarded(2, [&] {
    Workers{1, {.Seconds = Seconds, .Megabytes = 100}}.run(
        {0, 1, 2},
        [&](size_t Task) {
          if (Task == 1)
            Work();
          return "done";
        },
        [&](size_t Task, llvm::Expected<std::string> Reply) {
          Got[Task] = Reply ? *Reply : toString(Reply.takeError());
        });
  });
  EXPECT_EQ(Got[0], "done");
  EXPECT_EQ(Got[2], "done");
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a worker is left";
  return Got[1];
}

/// The time limit is out of reach unless it is given: on a busy machine, even
/// filling the stack takes seconds.
static testing::AssertionResult endsWith(llvm::function_ref<void()> Work,
                                         llvm::StringRef Words,
                                         unsigned Seconds = 600) {
  const std::string Outcome = outcomeOf(Work, Seconds);
  return testing::AssertionResult(llvm::StringRef(Outcome).contains(Words))
         << Outcome;
}

static volatile bool GoesOn = true;

static void descend() {
  if (GoesOn)
    descend();
  GoesOn = false;
}

static void spinFor(double Seconds) {
  const std::clock_t Begin = std::clock();
  while (double(std::clock() - Begin) < Seconds * CLOCKS_PER_SEC) {
  }
}

TEST(Workers, EachTaskGetsItsWholeReply) {
  std::vector<size_t> Tasks;
  Replies Expected, Got(100);
  for (size_t Task = 0; Task < Got.size(); ++Task) {
    Tasks.push_back(Task);
    Expected.emplace_back(Task * 10'000, char(Task));
  }
  Workers{3}.run(
      Tasks, [&](size_t Task) { return Expected[Task]; },
      [&](size_t Task, llvm::Expected<std::string> Reply) {
        Got[Task] = cantFail(std::move(Reply));
      });
  EXPECT_TRUE(Got == Expected);
}

TEST(Workers, ACrashCostsOneTask) {
  EXPECT_TRUE(endsWith([] { raise(SIGSEGV); }, "crashed"));
}

TEST(Workers, AKillCostsOneTask) {
  EXPECT_TRUE(endsWith([] { raise(SIGKILL); }, "was killed"));
}

TEST(Workers, NamesTheLimitOfTheStack) {
  EXPECT_TRUE(endsWith(descend, "too deep for the limit of 512 MB of stack"));
}

TEST(Workers, NamesTheLimitOfMemory) {
  EXPECT_TRUE(endsWith([] { llvm::report_bad_alloc_error("test"); },
                       "more memory than the limit of 100 MB"));
}

TEST(Workers, NamesTheLimitOfTime) {
  EXPECT_TRUE(endsWith([] { spinFor(60); }, "longer than the limit of 1 s",
                       /*Seconds=*/1));
}

TEST(Workers, ProgressEarnsMoreTime) {
  auto Advance = [] {
    for (int Step = 0; Step < 400; ++Step) {
      noteProgress();
      spinFor(0.005);
    }
  };
  EXPECT_TRUE(endsWith(Advance, "done", /*Seconds=*/1));
}

TEST(Workers, SlowProgressDoesNot) {
  auto Crawl = [] {
    for (int Step = 0; Step < 20; ++Step) {
      noteProgress();
      spinFor(0.5);
    }
  };
  EXPECT_TRUE(endsWith(Crawl, "longer than the limit of 1 s", /*Seconds=*/1));
}

TEST(Workers, NamesAWaitForInput) {
  auto Wait = [] {
    while (GoesOn)
      pause();
  };
  EXPECT_TRUE(endsWith(Wait, "waits for input", /*Seconds=*/1));
}

/// Each task adds its number to a text. The first of every three also adds a
/// letter before it branches, which the next two continue from.
static Replies runInBranches(size_t Crashing) {
  Replies Got(6);
  runGuarded(2, [&] {
    Workers{.Count = 1, .KeepsNeighbours = true}.run(
        {0, 1, 2, 3, 4, 5},
        [&](size_t First) {
          static std::string Done;
          Done += char('a' + First);
          const size_t Task = branchWorker(
              First, [&](size_t Next) { return Next / 3 == First / 3; });
          if (Task == Crashing)
            raise(SIGSEGV);
          return Done += std::to_string(Task);
        },
        [&](size_t Task, llvm::Expected<std::string> Reply) {
          Got[Task] = Reply ? *Reply : toString(Reply.takeError());
        });
  });
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a worker is left";
  return Got;
}

TEST(Workers, EachBranchStartsFromTheSavedState) {
  EXPECT_EQ(runInBranches(/*Crashing=*/6),
            Replies({"a0", "a1", "a2", "d3", "d4", "d5"}));
}

TEST(Workers, ACrashInABranchCostsOneTask) {
  EXPECT_EQ(
      runInBranches(/*Crashing=*/1),
      Replies({"a0", "the parse crashed, which is a fault of mpi-typecheck",
               "c2", "d3", "d4", "d5"}));
}

TEST(Workers, ATaskHearsTheRepliesOfItsPrerequisites) {
  constexpr size_t Count = 40, Chains = 3;
  Workers Pool{4};
  std::vector<size_t> Tasks;
  for (size_t Task = 0; Task < Count; ++Task) {
    Tasks.push_back(Task);
    Pool.Prerequisites.emplace_back(Task >= Chains, Task - Chains);
  }
  // Each worker has a copy.
  std::set<std::string> Known;
  Pool.Overhear = [&](llvm::StringRef Reply) { Known.emplace(Reply); };
  Replies Got(Count);
  Pool.run(
      Tasks,
      [&](size_t Task) -> std::string {
        if (Task >= Chains && !Known.contains(std::to_string(Task - Chains)))
          return "too early";
        return *Known.insert(std::to_string(Task)).first;
      },
      [&](size_t Task, llvm::Expected<std::string> Reply) {
        Got[Task] = cantFail(std::move(Reply));
      });
  for (const size_t Task : Tasks)
    EXPECT_EQ(Got[Task], std::to_string(Task));
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a worker is left";
}

TEST(Workers, ATaskRunsAfterItsPrerequisiteHasCrashed) {
  Workers Pool{2};
  Pool.Prerequisites = {{}, {0}};
  Replies Got(2);
  runGuarded(2, [&] {
    Pool.run(
        {0, 1},
        [](size_t Task) {
          if (Task == 0)
            raise(SIGSEGV);
          return "done";
        },
        [&](size_t Task, llvm::Expected<std::string> Reply) {
          Got[Task] = Reply ? *Reply : toString(Reply.takeError());
        });
  });
  EXPECT_EQ(Got,
            Replies({"the parse crashed, which is a fault of mpi-typecheck",
                     "done"}));
}

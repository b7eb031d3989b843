#include "rules/Run.h"
#include "flow/Analysis.h"
#include "flow/Budgets.h"
#include "rules/Coverage.h"
#include "rules/FixReview.h"
#include "rules/Rules.h"
#include "rules/Settle.h"
#include "rules/Wording.h"
#include "llvm/ADT/MapVector.h"

using namespace mpitc;
using namespace mpitc::rules;

static void checkCall(const flow::CallFact &Call, Reporter &Out) {
  const std::vector<Transfer> Sides = transfersOf(Call, Out.numbers());
  Out.Review.noteBlocks(Call);
  checkCountOverflow(Call, Sides, Out);
  checkArguments(Call, Sides, Out);
  checkHandles(Call, Sides, Out);
  checkRemovedMarkers(Call, Out);
  checkRecordBlocks(Call, Out);
  checkReductionOp(Call, Sides, Out);
  checkFileView(Call, Sides, Out);
  checkLibraryDefects(Call, Sides, Out);
  for (const Transfer &T : Sides)
    if (T.movesData()) {
      const size_t Before = Out.defaultCount();
      checkMemory(T, Out);
      if (Out.defaultCount() == Before ||
          Out.found(Call, Check::ExtentMismatch))
        checkOverlap(T, Out);
    }
  checkTemporaryBuffers(Call, Sides, Out);
  checkOverlapOfBlocks(Call, Sides, Out);
  checkSidesMatch(Call, Out);
  checkWindowFits(Call, Sides, Out);
}

namespace {

struct RootResults {
  std::vector<Finding> Findings;
  std::vector<std::pair<const ir::Call *, llvm::StringRef>> Calls;
  flow::Shortfalls RanOut;
  flow::Stop Stopped = flow::Stop::None;
  std::vector<DecodedType> Types;
};

} // namespace

static RootResults checkTrace(const flow::Trace &Facts, FixReview &Review) {
  RootResults Made{.RanOut = Facts.RanOut, .Stopped = Facts.Stopped};
  Reporter Out(Facts, Review);
  llvm::MapVector<const ir::Call *, llvm::StringRef> Reasons;
  for (const flow::CallFact *Call : Facts.Calls) {
    checkAddressWidths(*Call, Out);
    if (Call->routine().Does >= mpi::Action::FileOpen)
      continue;
    checkCall(*Call, Out);
    if (llvm::StringRef &Reason = Reasons[Call->Site]; Reason.empty())
      Reason = whyUnresolved(*Call, Out.numbers());
  }
  checkPairs(Out);
  checkLeaks(Out);
  Made.Findings = Out.takeTrusted();
  Made.Calls.assign(Reasons.begin(), Reasons.end());
  return Made;
}

static void sortTypes(std::vector<DecodedType> &Types) {
  auto Key = [](const DecodedType &T) {
    return std::tuple(T.Where.key(), llvm::StringRef(T.Tree));
  };
  std::ranges::sort(Types, {}, Key);
  Types.erase(std::ranges::unique(Types, {}, Key).begin(), Types.end());
}

static std::string explain(flow::Stop Why) {
  if (Why == flow::Stop::Steps)
    return formatv("it takes more than the limit of {0:N} steps",
                   flow::budget::RootSteps);
  if (Why == flow::Stop::LoopDepth)
    return formatv("its loops are nested deeper than the limit of {0}",
                   flow::budget::LoopDepth);
  return "mpi-typecheck crashed; please report this";
}

static UnfinishedFunction unfinished(const ir::Function &F,
                                     const std::string &Why) {
  return {&F, formatv("the analysis of {0} could not be finished: {1}",
                      quote(F.Name), Why)};
}

Results rules::checkProgram(const ir::Program &Whole, bool ListsTypes) {
  llvm::MapVector<const ir::Function *, RootResults> ByRoot;
  FixReview Review;
  flow::analyse(Whole, [&](const flow::Trace &Facts) {
    RootResults &Own = ByRoot[Facts.Root] = checkTrace(Facts, Review);
    for (const flow::CallFact *Call : Facts.Calls)
      if (ListsTypes && Call->routine().isConstructor() && Call->Result)
        Own.Types.push_back(decode(*Call));
  });

  Results All;
  CoverageTable Coverage;
  for (auto &[Root, Own] : ByRoot) {
    llvm::append_range(All.Findings, Own.Findings);
    llvm::append_range(All.Types, Own.Types);
    for (const auto &[Site, Reason] : Own.Calls)
      Coverage.addReached(*Site, Reason);
    All.RanOut.Paths += Own.RanOut.Paths;
    All.RanOut.Calls += Own.RanOut.Calls;
    if (Own.Stopped != flow::Stop::None)
      All.Unfinished.push_back(unfinished(*Root, explain(Own.Stopped)));
  }
  for (const ir::Function *F : Whole.functions())
    if (F->IsTruncated)
      All.Unfinished.push_back(unfinished(
          *F, formatv("its code is nested deeper than the limit of {0}",
                      ir::MaxNesting)));
  Review.review(All.Findings, Whole);
  checkObsoleteUses(Whole, All.Findings);
  settle(All.Findings);
  sortTypes(All.Types);
  All.Calls = Coverage.finish(Whole);
  return All;
}

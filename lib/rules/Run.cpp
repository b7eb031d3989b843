#include "rules/Run.h"
#include "flow/domain/Budgets.h"
#include "flow/summaries/Analysis.h"
#include "rules/Coverage.h"
#include "rules/Decoding.h"
#include "rules/Wrappers.h"
#include "rules/api/Api.h"
#include "rules/buffers/Buffers.h"
#include "rules/common/Wording.h"
#include "rules/fixes/FixReview.h"
#include "rules/handles/Handles.h"
#include "rules/messages/Messages.h"
#include "llvm/ADT/MapVector.h"

using namespace mpitc;
using namespace mpitc::rules;
using diagnostics::DecodedType;
using diagnostics::Results;
using diagnostics::UnfinishedFunction;

static void checkCall(const flow::CallFact &Call, Reporter &Out) {
  checkAddressWidths(Call, Out);
  const std::vector<Transfer> Sides = transfersOf(Call, Out.numbers());
  checkCountOverflow(Call, Sides, Out);
  checkSizeOfHandle(Call, Out);
  checkRequestArrays(Call, Out);
  if (Call.routine().Kind >= mpi::Action::FileOpen)
    return;
  Out.Review.noteBlocks(Call);
  checkArguments(Call, Sides, Out);
  checkRemovedMarkers(Call, Out);
  checkLibraryDefects(Call, Sides, Out);
  checkHandles(Call, Sides, Out);
  checkBuffers(Call, Sides, Out);
  checkReductionOp(Call, Sides, Out);
  checkUserOperation(Call, Sides, Out);
  checkStatusType(Call, Out);
  checkFileView(Call, Sides, Out);
  checkSidesMatch(Call, Out);
}

static Verdicts checkTrace(const flow::Trace &Facts, FixReview &Review) {
  Reporter Out(Facts, Review);
  for (const flow::CallFact *Call : Facts.Calls)
    checkCall(*Call, Out);
  checkPairs(Out);
  checkLeaks(Out);
  checkRepeatedFrees(Out);
  checkPendingBuffers(Out);
  checkFollowedPointers(Out);
  checkTypesHandedOn(Out);
  return Out.proveAll();
}

static std::vector<Reported> checkAlone(const ir::Function &F,
                                        flow::Analysis &Engine) {
  // The program never makes this run, so it says nothing about a fix.
  FixReview Unused;
  std::vector<Reported> Findings;
  Engine.runAlone(F, [&](const flow::Trace &Facts) {
    Findings = checkTrace(Facts, Unused).Findings;
  });
  return Findings;
}

namespace {
struct RootResults {
  Verdicts Proved;
  flow::Shortfalls RanOut;
  flow::Stop Stopped = flow::Stop::None;
  CoverageTable Coverage;
  std::vector<DecodedType> Types;
  std::vector<diagnostics::HandleUse> Handles;
};
} // namespace

static void sortTypes(std::vector<DecodedType> &Types) {
  auto Key = [](const DecodedType &T) {
    return std::tuple(T.Where.key(), llvm::StringRef(T.Tree));
  };
  std::ranges::sort(Types, {}, Key);
  Types.erase(std::ranges::unique(Types, {}, Key).begin(), Types.end());
}

static std::string describeStop(flow::Stop Why) {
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
  Results All;
  flow::Analysis Engine(Whole);
  Engine.runAll([&](const flow::Trace &Facts) {
    ++All.Roots;
    All.Steps += Facts.Steps;
    RootResults &OfRoot = ByRoot[Facts.Root] = {checkTrace(Facts, Review),
                                                Facts.RanOut, Facts.Stopped};
    for (const flow::CallFact *Call : Facts.Calls) {
      OfRoot.Coverage.addReached(*Call, *Facts.Numbers);
      if (ListsTypes && Call->routine().isConstructor() && Call->Result)
        OfRoot.Types.push_back(decode(*Call));
    }
    if (ListsTypes)
      OfRoot.Handles = listHandles(Facts);
  });

  std::vector<Reported> Findings;
  CoverageTable Coverage;
  for (auto &[Root, OfRoot] : ByRoot) {
    for (Reported &Each : OfRoot.Proved.Findings)
      Each.Found.Root = Root->Where;
    llvm::move(OfRoot.Proved.Findings, std::back_inserter(Findings));
    llvm::move(OfRoot.Proved.Withheld, std::back_inserter(All.Withheld));
    All.NeedsWholeProgram |= OfRoot.Proved.NeedsWholeProgram;
    llvm::append_range(All.Types, OfRoot.Types);
    llvm::append_range(All.Handles, OfRoot.Handles);
    Coverage.merge(OfRoot.Coverage);
    All.MergedPaths += OfRoot.RanOut.Paths;
    All.CalleesAlone += OfRoot.RanOut.Calls;
    if (OfRoot.Stopped != flow::Stop::None)
      All.Unfinished.push_back(unfinished(*Root, describeStop(OfRoot.Stopped)));
  }
  for (const ir::Function *F : Whole.functions())
    if (F->IsTruncated)
      All.Unfinished.push_back(unfinished(
          *F, formatv("its code is nested deeper than the limit of {0}",
                      ir::MaxNesting)));
  All.Findings =
      moveIntoWrongWrappers(std::move(Findings), [&](const ir::Function &F) {
        return checkAlone(F, Engine);
      });
  Review.review(All.Findings, Whole);
  checkObsoleteUses(Whole, All.Findings);
  sortTypes(All.Types);
  All.Calls = Coverage.finish(Whole);
  return All;
}

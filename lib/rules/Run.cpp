#include "rules/Run.h"
#include "flow/domain/Budgets.h"
#include "flow/summaries/Analysis.h"
#include "rules/Coverage.h"
#include "rules/Decoding.h"
#include "rules/RootMemo.h"
#include "rules/SmallJobs.h"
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
  checkAttachedMemory(Call, Out);
  if (Call.routine().Kind >= mpi::Action::FileOpen)
    return;
  Out.Uses.noteBlocks(Call);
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
  checkWrittenSides(Call, Sides, Out);
  checkMirroredSides(Call, Sides, Out);
}

static Verdicts checkTrace(const flow::Trace &Facts, TextUses &Uses) {
  Reporter Out(Facts, Uses);
  for (const flow::CallFact *Call : Facts.Calls)
    checkCall(*Call, Out);
  checkPairs(Out);
  checkLeaks(Out);
  checkRepeatedFrees(Out);
  checkPendingBuffers(Out);
  checkFollowedPointers(Out);
  checkTypesHandedOn(Out);
  Verdicts Proved = Out.proveAll();
  checkSmallJobs(Facts, Proved);
  return Proved;
}

static RootResults concludeFrom(const flow::Trace &Facts, bool ListsTypes) {
  RootResults Made{.RanOut = Facts.RanOut, .Stopped = Facts.Stopped};
  Made.Proved = checkTrace(Facts, Made.Uses);
  Made.Uses.dropRepeats();
  Made.Reached = CoverageTable::listReached(Facts);
  if (!ListsTypes)
    return Made;
  for (const flow::CallFact *Call : Facts.Calls)
    if (Call->routine().isConstructor() && Call->Result)
      Made.Types.push_back(decode(*Call));
  Made.Handles = listHandles(Facts);
  return Made;
}

static std::vector<Reported>
checkAlone(const ir::Function &F, flow::Analysis &Engine, RootMemo *Memo) {
  std::vector<Reported> Findings;
  if (Memo)
    Memo->Recalled = [&](const RootRecord &Earlier) {
      Findings = Earlier.Results.Proved.Findings;
    };
  Engine.runAlone(F, [&](const flow::Trace &Facts) {
    // The program never makes this run, so it says nothing about a fix.
    TextUses Unused;
    Findings = checkTrace(Facts, Unused).Findings;
    if (Memo)
      Memo->Latest = {{Findings}};
  });
  return Findings;
}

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

Results rules::checkProgram(const ir::Program &Whole, bool ListsTypes,
                            RootMemo *Memo, bool GivesUp) {
  llvm::MapVector<const ir::Function *, RootResults> ByRoot;
  FixReview Review;
  Results All;
  flow::Analysis Engine(Whole, Memo);
  auto Take = [&](const ir::Function &Root, RootResults OfRoot) {
    if (GivesUp && OfRoot.Proved.NeedsWholeProgram)
      Engine.stop();
    Review.add(std::exchange(OfRoot.Uses, {}));
    ByRoot[&Root] = std::move(OfRoot);
  };
  auto Conclude = [&](const flow::Trace &Facts) {
    ++All.Roots;
    All.Steps += Facts.Steps;
    RootResults Made = concludeFrom(Facts, ListsTypes);
    if (Memo)
      Memo->Latest = Made;
    Take(*Facts.Root, std::move(Made));
  };
  if (Memo)
    Memo->Recalled = [&](const RootRecord &Record) {
      All.Roots += Record.IsNew;
      All.Steps += Record.IsNew ? Record.Run.Effects.Steps : 0;
      Take(*Record.Run.Root, Record.Results);
    };
  Engine.runAll(Conclude, [&](size_t Position) {
    if (!Memo || !Memo->RunAhead)
      return;
    flow::Lookahead Ahead(Engine, Conclude, Position);
    Memo->RunAhead(Ahead);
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
    Coverage.merge(OfRoot.Reached);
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
        return checkAlone(F, Engine, Memo);
      });
  Review.review(All.Findings, Whole);
  checkObsoleteUses(Whole, All.Findings);
  sortTypes(All.Types);
  All.Calls = Coverage.finish(Whole);
  return All;
}

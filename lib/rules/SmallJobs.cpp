#include "rules/SmallJobs.h"
#include "flow/domain/Budgets.h"
#include "rules/api/Api.h"
#include "rules/buffers/Buffers.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/fixes/TextUses.h"
#include "llvm/ADT/MapVector.h"
#include <set>

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::Role;

/// Enough for the arrays that hold one share of many.
static constexpr int64_t LargestJob = 16;

namespace {
/// What the processes of one job do.
struct Job {
  /// The calls with a datatype, by their chains.
  llvm::DenseSet<size_t> Reached;
  /// The first of each kind, by the chain of its call and a hash of the fault.
  llvm::MapVector<std::pair<size_t, size_t>, Reported> Faults;
};
} // namespace

/// Whether nothing unknown can keep this process from the fault of \p Call, as
/// a flag that follows from the rank or a peer that is MPI_PROC_NULL could.
static bool isCertain(const CallFact &Call) {
  for (flow::Path D = Call.PathCondition; D; D = D->Earlier)
    if (D->Kind <= flow::Fork::Form::LoopEntry && !D->IsGuard &&
        D->Subject->From != flow::Origin::Input)
      return false;
  return (!Call.routine().Collective || Call.SpansWorld) &&
         llvm::all_of(
             std::array{Role::Source, Role::Destination, Role::Root},
             [&](Role Peer) { return !Call.find(Peer) || Call.known(Peer); });
}

static bool isConcrete(const Transfer &T) {
  return T.Copies.known() && T.Start.known() && T.Buffer &&
         T.Buffer->Number.known() && T.Buffer->ObjectSize &&
         T.Buffer->ObjectSize->known();
}

static void checkProcess(const flow::Trace &Facts, Job &Into) {
  for (const CallFact *Call : Facts.Calls) {
    if (!Call->routine().takesDatatype())
      continue;
    const size_t Chain = hashOfChain(*Call);
    Into.Reached.insert(Chain);
    if (!isCertain(*Call))
      continue;
    // The program as it is run says enough about a fix.
    TextUses Unused;
    Reporter Out(Facts, Unused);
    std::vector<Transfer> Sides = transfersOf(*Call, Out.numbers());
    checkArguments(*Call, Sides, Out);
    llvm::erase_if(Sides, std::not_fn(isConcrete));
    checkBuffers(*Call, Sides, Out);
    for (Reported &Each : Out.proveAll().Findings) {
      if (Each.DoubtsCaller ||
          !llvm::is_contained(
              {Check::BufferOverrun, Check::Overlap, Check::InvalidArgument},
              Each.Found.Check))
        continue;
      Each.Found.Message +=
          formatv(" (on rank {0} of {1})", Facts.As->Rank, Facts.As->WorldSize);
      // Blocks that overlap damage nothing but the result.
      if (Each.Found.Check == Check::Overlap)
        Each.Found.Severity = Level::Strict;
      // A count that suits this job would not suit another.
      Each.Found.Remedy = {};
      Into.Faults.try_emplace({Chain, Each.SeenFrom.back().second},
                              std::move(Each));
    }
  }
}

static bool asksForRanks(const CallFact *Call) {
  return Call->SpansWorld && (Call->routine().Kind == mpi::Action::CommRank ||
                              Call->routine().Kind == mpi::Action::CommSize);
}

void rules::checkSmallJobs(const flow::Trace &Facts, Verdicts &Proved) {
  if (!Facts.Root->IsMain || Facts.Steps > flow::budget::SmallJobSteps ||
      llvm::none_of(Facts.Calls, asksForRanks))
    return;
  auto IsKnown = [&](const Reported &New) {
    return llvm::any_of(Proved.Findings, [&](const Reported &Old) {
      return !Old.DoubtsCaller && Old.Found.Severity <= New.Found.Severity &&
             Old.Found.Mpi.Where.key() == New.Found.Mpi.Where.key();
    });
  };
  std::set<int64_t> WorldSizes{2, 3, 4, LargestJob};
  // The program may ask for some other size.
  for (const CallFact *Call : Facts.Calls)
    if (Call->SpansWorld && Call->AssumedSize > 1)
      WorldSizes.insert(std::min(Call->AssumedSize, LargestJob));
  Job First;
  for (const int64_t Size : WorldSizes) {
    Job Next;
    for (int64_t Rank = 0; Rank < Size; ++Rank)
      Facts.Whole->RunAs(
          *Facts.Root, {Rank, Size},
          [&](const flow::Trace &Own) { checkProcess(Own, Next); });
    // A program may refuse the first sizes.
    if (First.Reached.empty())
      First = std::move(Next);
    else
      First.Faults.remove_if([&](const auto &Fault) {
        return Next.Reached.contains(Fault.first.first) &&
               !Next.Faults.contains(Fault.first);
      });
    First.Faults.remove_if(
        [&](const auto &Fault) { return IsKnown(Fault.second); });
    if (!First.Reached.empty() && First.Faults.empty())
      return;
  }
  if (First.Faults.empty() || Facts.Whole->isSerial())
    return;
  Proved.NeedsWholeProgram = true;
  for (Reported &Each : llvm::make_second_range(First.Faults))
    Proved.Findings.push_back(std::move(Each));
}

#include "flow/summaries/Analysis.h"

#include "flow/exec/Interpreter.h"
#include "flow/summaries/PresumedSizes.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace mpitc;
using namespace mpitc::flow;

Analysis::Analysis(const ir::Program &Whole, RunMemo *Memo)
    : Shared(Whole, *this), Allocated(Shared, [this](const ir::Function &F) {
        return logWrites(F);
      }) {
  Shared.Stored.Ranks = Allocated.writers().ranks();
  if (Memo && !Whole.units().empty())
    Records.emplace(Shared, Allocated, *Memo);
  Shared.Whole.DemandsOneRank = [this](const ir::Function &F) {
    bool Demands = false;
    runApart([&] { Demands = demandsOneRank(F); });
    return Demands;
  };
  Shared.Whole.IsStoredRank = [this](const Symbol &Number) {
    const std::optional<SlotName> Name =
        Number.ReadAt ? nameOf(*Number.ReadAt) : std::nullopt;
    if (!Name)
      return false;
    Shared.Read.Writers.insert(*Name);
    return llvm::any_of(Allocated.writers().of(*Name), [](const auto &W) {
      return W.IsAlwaysSeen && W.StoresRank;
    });
  };
  Shared.Whole.RunOperation = [this](const ir::Function &F,
                                     const Datatype &Type, int64_t Length) {
    Domain Values(Shared.NextId);
    return Interpreter(Shared, Values, F).runAsOperation(Type, Length);
  };
  Shared.Whole.RunAs = [this](const ir::Function &F, Process As,
                              Reader Report) {
    // Each process would find out anew that these take too long.
    llvm::DenseMap<const ir::Function *, CalleeSummary> Costly;
    for (auto &[Callee, Use] : Shared.SeenCallees)
      if (!Use.takesAtMost(budget::CallSteps))
        Costly[Callee] = {UINT64_MAX};
    const Footprint Read = runApart([&] {
      Shared.Callees = std::move(Costly);
      Domain Values(Shared.NextId);
      Report(Interpreter(Shared, Values, F).run(As).Facts);
    });
    Shared.Read.add(Read);
  };
}

void Analysis::presume(const Object &Block, const State &S, Memory &Store,
                       Domain &Values) {
  presumeSize(Block, Allocated, S, Store, Values);
}

llvm::ArrayRef<PresumedSize> Analysis::onceGiven(const Object &Block,
                                                 const State &S, Memory &Store,
                                                 Domain &Values) {
  return sizesFromEachSetter(Block, Allocated, S, Store, Values);
}

Footprint Analysis::runApart(llvm::function_ref<void()> Run) {
  RunState Other;
  std::swap<RunState>(Shared, Other);
  Run();
  std::swap<RunState>(Shared, Other);
  return std::move(Other.Read);
}

Allocations::Log Analysis::logWrites(const ir::Function &F) {
  Allocations::Log Made{std::make_unique<Domain>(Shared.NextId)};
  Made.Read = runApart([&] {
    Made.Writes = Interpreter(Shared, *Made.Values, F).runForWrites();
  });
  return Made;
}

bool Analysis::demandsOneRank(const ir::Function &F) {
  Domain Values(Shared.NextId);
  const Recording Run = Interpreter(Shared, Values, F).run();
  return llvm::any_of(Run.Facts.Calls, [&](const CallFact *Call) {
    return Call->SpansWorld && !Run.Returns.empty() &&
           llvm::all_of(Run.Returns, [&](Path End) {
             return rangeOf(*Call->Size.Symbolic, End).High == 1;
           });
  });
}

/// A communicator that some call gives MPI_ROOT to joins two groups, even if
/// the program has made none such.
static void noteIntercommunicators(const Trace &Facts) {
  for (const CallFact *Rooted : Facts.Calls)
    if (const std::optional<int64_t> Root = Rooted->known(mpi::Role::Root);
        Root && !Rooted->MayBeInter && !Rooted->SpansWorld &&
        Root == Rooted->In->Function->Owner->Library.Root)
      for (const CallFact *Call : Facts.Calls)
        Call->MayBeInter |= Call->Comm == Rooted->Comm;
}

std::optional<Analysis::Root> Analysis::rootFor(const ir::Function &F) const {
  if (F.Owner->IsExcluded || !Shared.Linked.mayBeRoot(F))
    return std::nullopt;
  if (!Entered.contains(&F) || F.IsDispatched ||
      Shared.Callees.lookup(&F).IsSkipped)
    return Root{&F};
  // Its callers left some branch untaken. Unless they are all the callers that
  // it can have, another may take it.
  if (F.IsInternal || F.IsInstantiation ||
      llvm::any_of(F.Owner->Functions,
                   [](const ir::Function &G) { return G.IsMain; }))
    return std::nullopt;
  Root Rest{&F};
  for (const ir::Call &C : F.Calls)
    if (Shared.Plans.reachesDatatype(F, C) && !Reached.contains(&C))
      Rest.Only.insert(&C);
  return Rest.Only.empty() ? std::nullopt : std::optional(std::move(Rest));
}

/// The call in the root function that led to \p Fact.
static const ir::Call *outermostCall(const CallFact &Fact) {
  const ir::Call *Outermost = Fact.Site;
  for (const Activation *A = Fact.In; A->Caller; A = A->Caller)
    Outermost = A->CalledAt;
  return Outermost;
}

/// Keeps of \p Result what the calls \p Only of the root function lead to.
static void narrow(Recording &Result,
                   const llvm::DenseSet<const ir::Call *> &Only) {
  auto IsOld = [&](const CallFact *Fact) {
    return !Only.contains(outermostCall(*Fact));
  };
  llvm::erase_if(Result.Facts.Calls, IsOld);
  llvm::erase_if(Result.Facts.Handles,
                 [&](const HandleFact &H) { return IsOld(H.Type->Built); });
  llvm::erase_if(Result.Facts.Memory,
                 [&](const MemoryFact &M) { return IsOld(M.Call); });
  llvm::erase_if(Result.Stores, [&](const SlotStore &S) {
    const Datatype *Type = S.Stored.Handle.datatype();
    return !Type || (Type->Built && IsOld(Type->Built));
  });
}

/// All but the stores.
static RunEffects effectsOf(Recording &Result) {
  RunEffects Effects{std::move(Result.Visits), Result.Facts.Steps};
  llvm::sort(Effects.Visits);
  Effects.Visits.erase(llvm::unique(Effects.Visits), Effects.Visits.end());
  for (const Slot *Each : Result.Consulted)
    Effects.Consulted.push_back(Each->Name);
  return Effects;
}

void Analysis::noteVisits(const RunEffects &Effects) {
  for (const auto &[Call, Callee] : Effects.Visits) {
    Reached.insert(Call);
    Entered.insert(Callee);
  }
}

void Analysis::apply(const RunEffects &Effects, Root &R) {
  noteVisits(Effects);
  R.Consulted.clear();
  for (const SlotName &Name : Effects.Consulted)
    R.Consulted.insert(&Shared.Stored.named(Name));
  for (const auto &[Name, Offset] : Effects.Stores)
    Shared.Stored.named(Name).Stores[R.Function].push_back({Offset});
}

std::optional<RunEffects> Analysis::analyse(Root &R, Reader Report) {
  uint64_t Manner = 0;
  for (const ir::Call *C : R.Only)
    Manner += llvm::hash_value(C - R.Function->Calls.data() + 1);
  if (const RunEffects *Earlier =
          Records ? Records->begin(*R.Function, Manner) : nullptr) {
    apply(*Earlier, R);
    return std::nullopt;
  }

  auto Values = std::make_unique<Domain>(Shared.NextId);
  Recording Result = Interpreter(Shared, *Values, *R.Function).run();
  if (!R.Only.empty())
    narrow(Result, R.Only);
  RunEffects Effects = effectsOf(Result);
  const bool LeavesType = llvm::any_of(Result.Stores, [](const SlotStore &S) {
    return S.Stored.Handle.datatype();
  });
  const uint64_t Origin =
      LeavesType && Records ? Records->fingerprintOfRun() : 0;
  for (const auto &[Into, Stored] : Result.Stores)
    if (LeavesType)
      Into->Stores[R.Function].push_back(
          {Stored.Offset, Stored.Handle,
           Stored.Handle.datatype() ? Origin : 0});
    else
      Effects.Stores.emplace_back(Into->Name, Stored.Offset);
  apply(Effects, R);
  R.LeavesType = LeavesType;
  OfRound.add(Effects.Steps, LeavesType);
  noteIntercommunicators(Result.Facts);
  Report(Result.Facts);
  if (LeavesType)
    Kept.push_back(std::move(Values));
  else if (Records)
    Records->finish(Effects);
  return Effects;
}

void Analysis::analyseSafely(Root &R, Reader Report) {
  if (IsStopped)
    return;
  // This catches a crash only in a host that has turned recovery on.
  if (!llvm::CrashRecoveryContext().RunSafely([&] { analyse(R, Report); }))
    Report({.Root = R.Function, .Stopped = Stop::Crash});
}

Analysis::Root *Analysis::takeTurn(const ir::Function &F) {
  if (!Changed) {
    std::optional<Root> First = rootFor(F);
    return First ? &(Roots[&F] = std::move(*First)) : nullptr;
  }
  const auto Old = Roots.find(&F);
  // A caller that runs again may skip what it followed the first time.
  const bool IsLeftAlone = Shared.Callees.lookup(&F).IsSkipped &&
                           (Old == Roots.end() || !Old->second.Only.empty()) &&
                           rootFor(F);
  if (IsLeftAlone)
    Roots[&F] = Root{&F};
  else if (Old == Roots.end() || llvm::none_of(*Changed, [&](const Slot *S) {
             return Old->second.Consulted.contains(S);
           }))
    return nullptr;
  Shared.Stored.reset(F);
  return &Roots[&F];
}

void Analysis::runAll(Reader Report,
                      llvm::function_ref<void(size_t)> RunAhead) {
  for (unsigned Round = 0; Round <= budget::SlotRounds && !IsStopped; ++Round) {
    if (Round > 0)
      Changed = Shared.Stored.publishStores();
    OfRound = {};
    bool MayRunAhead = bool(RunAhead);
    for (const auto [Position, F] : llvm::enumerate(Shared.Plans.order())) {
      if (MayRunAhead && !IsStopped &&
          OfRound.Recorded > std::max(OfRound.Unrecorded, budget::StepsAlone)) {
        RunAhead(Position);
        MayRunAhead = false;
      }
      if (Root *R = takeTurn(*F))
        analyseSafely(*R, Report);
    }
  }
}

void Analysis::runAlone(const ir::Function &F, Reader Report) {
  constexpr uint64_t Alone = 1;
  if (Records && Records->begin(F, Alone))
    return;
  llvm::CrashRecoveryContext().RunSafely([&] {
    Domain Values(Shared.NextId);
    Report(Interpreter(Shared, Values, F).run().Facts);
    if (Records)
      Records->finish({});
  });
}

#include "flow/Analysis.h"
#include "flow/Budgets.h"
#include "flow/Interpreter.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace mpitc;
using namespace mpitc::flow;

Analysis::Analysis(const ir::Program &Whole)
    : Shared(std::make_unique<SharedContext>(Whole)) {}

Analysis::~Analysis() = default;

std::optional<Analysis::Root> Analysis::rootFor(const ir::Function &F) const {
  if (F.Owner->IsExcluded || !Shared->Whole.mayBeRoot(F))
    return std::nullopt;
  if (!Entered.contains(&F) || F.IsDispatched || Shared->TooLarge.contains(&F))
    return Root{&F};
  // Its callers left some branch untaken. Unless they are all the callers that
  // it can have, another may take it.
  if (F.IsInternal || F.IsInstantiation ||
      llvm::any_of(F.Owner->Functions,
                   [](const ir::Function &G) { return G.IsMain; }))
    return std::nullopt;
  Root Rest{&F};
  for (const ir::Call &C : F.Calls)
    if (Shared->Plans.reachesDatatype(F, C) && !Reached.contains(&C))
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

void Analysis::analyse(Root &R, Reader Report) {
  auto Values = std::make_unique<Domain>(Shared->NextId);
  Outcome Result = Interpreter(*Shared, *Values, *R.Function).run();
  for (const auto &[Call, Callee] : Result.Visits) {
    Reached.insert(Call);
    Entered.insert(Callee);
  }
  R.Consulted = std::move(Result.Consulted);

  const bool IsPartial = !R.Only.empty();
  if (IsPartial) {
    auto IsOld = [&](const CallFact *Fact) {
      return !R.Only.contains(outermostCall(*Fact));
    };
    llvm::erase_if(Result.Facts.Calls, IsOld);
    llvm::erase_if(Result.Facts.Handles,
                   [&](const HandleFact &H) { return IsOld(H.Type->Built); });
    llvm::erase_if(Result.Stores, [&](const SlotStore &S) {
      const Datatype *Type = S.Stored.Handle.datatype();
      return !Type || (Type->Built && IsOld(Type->Built));
    });
  }
  for (const SlotStore &S : Result.Stores)
    S.Into->Stores[R.Function].push_back(S.Stored);
  Report(Result.Facts);
  if (llvm::any_of(Result.Stores, [](const SlotStore &S) {
        return S.Stored.Handle.datatype();
      }))
    Kept.push_back(std::move(Values));
}

void Analysis::analyseSafely(Root &R, Reader Report) {
  // This catches a crash only in a host that has turned recovery on.
  if (!llvm::CrashRecoveryContext().RunSafely([&] { analyse(R, Report); }))
    Report({.Root = R.Function, .Stopped = Stop::Crash});
}

void Analysis::runAll(Reader Report) {
  std::vector<Root> Roots;
  for (const ir::Function *F : Shared->Plans.order())
    if (std::optional<Root> R = rootFor(*F)) {
      analyseSafely(*R, Report);
      if (!R->Consulted.empty())
        Roots.push_back(std::move(*R));
    }

  for (unsigned Round = 0; Round < budget::SlotRounds; ++Round) {
    const std::vector<const Slot *> Changed = Shared->Stored.settle();
    for (Root &R : Roots)
      if (llvm::any_of(Changed, [&](const Slot *S) {
            return R.Consulted.contains(S);
          })) {
        Shared->Stored.reset(*R.Function);
        analyseSafely(R, Report);
      }
  }
}

void Analysis::runAlone(const ir::Function &F, Reader Report) {
  llvm::CrashRecoveryContext().RunSafely([&] {
    Domain Values(Shared->NextId);
    Report(Interpreter(*Shared, Values, F).run().Facts);
  });
}

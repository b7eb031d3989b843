#include "flow/Analysis.h"
#include "flow/Budgets.h"
#include "flow/Interpreter.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace mpitc;
using namespace mpitc::flow;

namespace {

class Analysis {
public:
  Analysis(const ir::Program &Whole,
           llvm::function_ref<void(const Trace &)> Report)
      : Shared(Whole), Report(Report) {}

  void run();

private:
  struct Root {
    const ir::Function *Function = nullptr;
    /// If not empty, only what these calls of the function lead to is reported.
    llvm::DenseSet<const ir::Call *> Only;
    llvm::DenseSet<const Slot *> Consulted;
  };

  std::optional<Root> rootFor(const ir::Function &F) const;
  void analyse(Root &R);
  void analyseSafely(Root &R);

  SharedContext Shared;
  llvm::function_ref<void(const Trace &)> Report;
  llvm::DenseSet<const ir::Function *> Entered;
  llvm::DenseSet<const ir::Call *> Reached;
  /// The memory of the roots whose datatypes are in slots.
  std::vector<std::unique_ptr<Domain>> Kept;
};

} // namespace

std::optional<Analysis::Root> Analysis::rootFor(const ir::Function &F) const {
  if (!Entered.contains(&F) || F.IsDispatched || Shared.TooLarge.contains(&F))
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

void Analysis::analyse(Root &R) {
  auto Values = std::make_unique<Domain>(Shared.NextId);
  Outcome Result = Interpreter(Shared, *Values, *R.Function).run();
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

void Analysis::analyseSafely(Root &R) {
  // This catches a crash only in a host that has turned recovery on.
  if (!llvm::CrashRecoveryContext().RunSafely([&] { analyse(R); }))
    Report({.Root = R.Function, .Stopped = Stop::Crash});
}

void Analysis::run() {
  std::vector<Root> Roots;
  for (const ir::Function *F : Shared.Plans.order())
    if (std::optional<Root> R = rootFor(*F)) {
      analyseSafely(*R);
      if (!R->Consulted.empty())
        Roots.push_back(std::move(*R));
    }

  for (unsigned Round = 0; Round < budget::SlotRounds; ++Round) {
    const std::vector<const Slot *> Changed = Shared.Stored.settle();
    for (Root &R : Roots)
      if (llvm::any_of(Changed, [&](const Slot *S) {
            return R.Consulted.contains(S);
          })) {
        Shared.Stored.reset(*R.Function);
        analyseSafely(R);
      }
  }
}

void flow::analyse(const ir::Program &Whole,
                   llvm::function_ref<void(const Trace &)> Report) {
  Analysis(Whole, Report).run();
}

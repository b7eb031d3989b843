#include "flow/Plan.h"
#include "flow/Budgets.h"
#include "llvm/ADT/STLExtras.h"

using namespace mpitc;
using namespace mpitc::flow;
using namespace mpitc::ir;

static bool usesDatatype(const Call &C) {
  if (!C.Routine)
    return false;
  // Fortran's calls are also checked for the kinds of their arguments.
  const mpi::Action Does = C.Routine->Does;
  return Does < mpi::Action::FileOpen || Does == mpi::Action::Sized ||
         (Does == mpi::Action::WindowCreate && C.Arguments[1].Type);
}

static bool storesHandle(const Instruction &I) {
  return (I.Does == Opcode::Store || I.Does == Opcode::Fill) &&
         I.Type->Is == layout::Kind::Datatype;
}

/// Whether \p I, of \p In, takes the address of a handle in a global or a
/// member.
static bool namesSlot(const Function &In, const Instruction &I) {
  const layout::Type *Named =
      I.Does == Opcode::Global
          ? &In.Owner->Globals[I.Entry].Declared.Type->withoutArrays()
      : I.Does == Opcode::Member ? layout::leafAt(*I.Type, I.Number).Is
                                 : nullptr;
  return Named && Named->Is == layout::Kind::Datatype;
}

static bool mayStoreHandle(const Function &F) {
  auto Has = [&](auto Wanted) {
    return llvm::any_of(F.Blocks, [&](const Block &B) {
      return llvm::any_of(B.Instructions, Wanted);
    });
  };
  return Has(storesHandle) ||
         (Has([](const Instruction &I) { return I.Does == Opcode::Copy; }) &&
          Has([&](const Instruction &I) { return namesSlot(F, I); }));
}

bool flow::callsAllocator(const Function &In, const Instruction &I) {
  if (I.Does != Opcode::Call || !I.Type ||
      I.Type->Is != layout::Kind::Pointer || In.Owner->IsFortran)
    return false;
  const Call &C = In.Calls[I.Entry];
  return C.Is == Call::Form::Direct && !C.Arguments.empty() &&
         llvm::all_of(C.Arguments, [](const Argument &Given) {
           return Given.Allows == Access::None;
         });
}

bool flow::onlyForwards(const Function &F) {
  const Block &First = F.Blocks.front();
  return First.End.Is == Exit::Form::Return &&
         First.Instructions.size() <= budget::ForwardingSize;
}

/// Visits each function that \p F calls or takes the address of.
static void forEachCallee(const Function &F,
                          llvm::function_ref<void(const Function &)> Visit) {
  auto VisitCallee = [&](Index Callee) {
    if (const Function *Body = F.Owner->Callees[Callee].Linked)
      Visit(*Body);
  };
  for (const Block &B : F.Blocks)
    for (const Instruction &I : B.Instructions)
      if (I.Does == Opcode::FunctionAddress || I.Does == Opcode::AtExit)
        VisitCallee(I.Entry);
  for (const Call &C : F.Calls)
    if (C.Is == Call::Form::Direct)
      VisitCallee(C.Callee);
  if (F.IsMain && F.Owner->Startup)
    Visit(*F.Owner->Startup);
}

Planner::Planner(const Program &Whole) {
  llvm::DenseMap<const Function *, llvm::SmallVector<const Function *, 2>>
      Callers;
  std::vector<const Function *> Pending;
  for (const Function *F : Whole.functions()) {
    forEachCallee(*F, [&](const Function &G) { Callers[&G].push_back(F); });
    if (llvm::any_of(F->Calls, usesDatatype) ||
        llvm::any_of(F->Literals,
                     [](const Literal &L) { return L.Datatype; }) ||
        mayStoreHandle(*F))
      Pending.push_back(F);
  }
  Reaching.insert(Pending.begin(), Pending.end());
  while (!Pending.empty()) {
    const Function *F = Pending.back();
    Pending.pop_back();
    for (const Function *Caller : Callers[F])
      if (Reaching.insert(Caller).second)
        Pending.push_back(Caller);
  }

  // A search upwards finishes each function after its callers. It keeps its own
  // stack, as call chains may be thousands deep.
  llvm::DenseSet<const Function *> Seen;
  std::vector<std::pair<const Function *, size_t>> Stack;
  for (const Function *Start : Whole.functions()) {
    if (Reaching.contains(Start) && Seen.insert(Start).second)
      Stack.emplace_back(Start, 0);
    while (!Stack.empty()) {
      const auto [F, Next] = Stack.back();
      ++Stack.back().second;
      if (Next == Callers[F].size()) {
        Order.push_back(F);
        Stack.pop_back();
      } else if (const Function *Caller = Callers[F][Next];
                 Seen.insert(Caller).second) {
        Stack.emplace_back(Caller, 0);
      }
    }
  }
}

bool Planner::reachesDatatype(const Function &In, const Call &C) const {
  return usesDatatype(C) ||
         (C.Is == Call::Form::Direct &&
          reachesDatatype(In.Owner->Callees[C.Callee].Linked));
}

static llvm::SmallVector<BlockId, 2> successors(const Block &B) {
  if (B.End.Is == Exit::Form::Branch)
    return {B.End.Target, B.End.Otherwise};
  if (B.End.Is == Exit::Form::Jump)
    return {B.End.Target};
  return {};
}

/// Whether \p C reads arrays that describe a datatype block by block.
static bool takesBlocks(const Call &C) {
  return C.Routine && C.Routine->isConstructor() &&
         C.Routine->find(mpi::Role::Displacements) != mpi::Absent;
}

void Planner::findLoops(const Function &F, Plan &Made) const {
  std::vector<BlockId> LastOf(F.Blocks.size(), NoIndex);
  for (auto [Id, B] : llvm::enumerate(F.Blocks))
    for (BlockId Target : successors(B))
      if (Target <= Id)
        LastOf[Target] = Id;

  Made.LoopAt.assign(F.Blocks.size(), NoIndex);
  for (BlockId Head = F.Blocks.size(); Head-- > 0;) {
    if (LastOf[Head] == NoIndex)
      continue;
    Loop L{.Head = Head,
           .Last = LastOf[Head],
           .Written = llvm::BitVector(F.SharedRegisterCount)};
    for (BlockId Id = Head; Id <= L.Last; ++Id) {
      // A goto can make loops overlap; the earlier one then takes in the later.
      if (Id != Head && Made.LoopAt[Id] != NoIndex)
        L.Last = std::max(L.Last, Made.Loops[Made.LoopAt[Id]].Last);
      for (const Instruction &I : F.Blocks[Id].Instructions) {
        if (I.Result < F.SharedRegisterCount)
          L.Written.set(I.Result);
        const Call *C = I.Does == Opcode::Call ? &F.Calls[I.Entry] : nullptr;
        if (storesHandle(I) ||
            (C && (C->Is == Call::Form::Indirect || reachesDatatype(F, *C))))
          L.IsQuiet = false;
        L.Builds |= (Made.DescribesBlocks && I.Does == Opcode::Store) ||
                    (C && C->Routine &&
                     (C->Routine->Does <= mpi::Action::Free ||
                      C->Routine->Does == mpi::Action::GetAddress));
      }
    }
    L.Counters =
        findCounters(llvm::ArrayRef(F.Blocks).slice(Head, L.Last - Head + 1),
                     F.SharedRegisterCount);
    Made.LoopAt[Head] = Made.Loops.size();
    Made.Loops.push_back(std::move(L));
  }
}

static void findPassedBy(const Function &F, Plan &Made) {
  std::vector<BlockId> FirstSource(F.Blocks.size(), NoIndex);
  // The blocks so far that jump beyond the current one, with how far.
  llvm::SmallVector<std::pair<BlockId, BlockId>, 16> Open;
  Made.IsPassedBy.resize(F.Blocks.size());
  for (BlockId Id = 0; Id < F.Blocks.size(); ++Id) {
    while (!Open.empty() && Open.back().second <= Id)
      Open.pop_back();
    Made.IsPassedBy[Id] = !Open.empty() && Open.back().first >= FirstSource[Id];
    for (BlockId Target : successors(F.Blocks[Id])) {
      FirstSource[Target] = std::min(FirstSource[Target], Id);
      // An edge back to the head of a loop passes by the rest of its body.
      if (Target > Id)
        Open.emplace_back(Id, Target);
      else if (const BlockId Last = Made.Loops[Made.LoopAt[Target]].Last;
               Last > Id)
        Open.emplace_back(Id, Last + 1);
    }
  }
}

/// Runs \p Transfer backwards over the blocks until it changes nothing.
template <typename Step>
static void untilStable(const Function &F, Step Transfer) {
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (BlockId Id = F.Blocks.size(); Id-- > 0;)
      Changed |= Transfer(Id, F.Blocks[Id]);
  }
}

static void findLive(const Function &F, Plan &Made) {
  const Register Shared = F.SharedRegisterCount;
  Made.LiveIn.assign(F.Blocks.size(), llvm::BitVector(Shared));
  llvm::BitVector Live(Shared);
  auto Read = [&](Register R) {
    if (R < Shared)
      Live.set(R);
  };
  untilStable(F, [&](BlockId Id, const Block &B) {
    Live.reset();
    for (BlockId Next : successors(B))
      Live |= Made.LiveIn[Next];
    Read(B.End.Value);
    for (const Instruction &I : llvm::reverse(B.Instructions)) {
      if (I.Result < Shared)
        Live.reset(I.Result);
      F.forEachOperand(I, Read);
    }
    if (Live == Made.LiveIn[Id])
      return false;
    Made.LiveIn[Id] = Live;
    return true;
  });
}

void Planner::findVisible(const Function &F, Plan &Made) const {
  const Register Shared = F.SharedRegisterCount;
  llvm::BitVector &Visible = Made.Visible;
  Visible.resize(F.RegisterCount);
  untilStable(F, [&](BlockId, const Block &B) {
    bool Changed = false;
    auto See = [&](Register R) {
      Changed |= R < Shared && !Visible[R];
      Visible.set(R);
    };
    Visible.reset(Shared, F.RegisterCount);
    if (B.End.Is == Exit::Form::Return && B.End.Value != NoRegister)
      See(B.End.Value);
    for (const Instruction &I : llvm::reverse(B.Instructions))
      if ((I.Result != NoRegister && Visible[I.Result]) || storesHandle(I) ||
          (I.Does == Opcode::Store && Made.DescribesBlocks) ||
          (I.Does == Opcode::Call && reachesDatatype(F, F.Calls[I.Entry])))
        F.forEachOperand(I, See);
    return Changed;
  });
}

const Plan &Planner::plan(const Function &F) {
  std::unique_ptr<Plan> &Known = Plans[&F];
  if (!Known) {
    Known = std::make_unique<Plan>();
    Known->DescribesBlocks = llvm::any_of(F.Calls, takesBlocks);
    findLoops(F, *Known);
    findPassedBy(F, *Known);
    findLive(F, *Known);
    findVisible(F, *Known);
  }
  return *Known;
}

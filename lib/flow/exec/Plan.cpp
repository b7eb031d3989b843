#include "flow/exec/Plan.h"
#include "flow/domain/Budgets.h"
#include "flow/exec/FortranHandles.h"
#include "llvm/ADT/STLExtras.h"

using namespace mpitc;
using namespace mpitc::flow;
using namespace mpitc::ir;

static bool usesDatatype(const Call &C) {
  if (!C.Routine)
    return false;
  // Fortran's calls, whose arguments have types, are also checked for the kinds
  // of those, and for the lengths of their arrays of requests.
  const mpi::Action Kind = C.Routine->Kind;
  return C.Routine->isChecked() || Kind == mpi::Action::Sized ||
         (Kind == mpi::Action::Complete &&
          C.Routine->find(mpi::Role::Count) != mpi::Absent &&
          C.Arguments[0].Type);
}

static bool storesHandle(const Instruction &I) {
  return (I.Kind == Opcode::Store || I.Kind == Opcode::Fill) &&
         I.Type->Kind == layout::Kind::Datatype;
}

/// Whether \p I, of \p In, takes the address of a handle in a global or a
/// member.
static bool namesSlot(const Function &In, const Instruction &I) {
  const layout::Type *Named =
      I.Kind == Opcode::Global
          ? &In.Owner->Globals[I.Entry].Declared.Type->withoutArrays()
      : I.Kind == Opcode::Member ? layout::leafAt(*I.Type, I.Number).Type
                                 : nullptr;
  return Named && Named->Kind == layout::Kind::Datatype;
}

static bool mayStoreHandle(const Function &F) {
  auto Has = [&](auto Wanted) {
    return llvm::any_of(F.Blocks, [&](const Block &B) {
      return llvm::any_of(B.Instructions, Wanted);
    });
  };
  return Has(storesHandle) ||
         (Has([](const Instruction &I) { return I.Kind == Opcode::Copy; }) &&
          Has([&](const Instruction &I) { return namesSlot(F, I); }));
}

bool flow::callsAllocator(const Function &In, const Instruction &I) {
  if (I.Kind != Opcode::Call || !I.Type || In.Owner->IsFortran)
    return false;
  const Call &C = In.Calls[I.Entry];
  if (C.Kind == Call::Form::AllocatedSize)
    return C.Callee != NoIndex;
  return I.Type->Kind == layout::Kind::Pointer &&
         C.Kind == Call::Form::Direct && !C.Arguments.empty() &&
         llvm::all_of(C.Arguments, [](const Argument &Actual) {
           return Actual.Allows == Access::None;
         });
}

bool flow::onlyForwards(const Function &F) {
  const Block &First = F.Blocks.front();
  return First.End.Kind == Exit::Form::Return &&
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
      if (I.Kind == Opcode::FunctionAddress || I.Kind == Opcode::AtExit)
        VisitCallee(I.Entry);
  for (const Call &C : F.Calls)
    if (C.Kind == Call::Form::Direct)
      VisitCallee(C.Callee);
  if (F.IsMain && F.Owner->Startup)
    Visit(*F.Owner->Startup);
}

Planner::Planner(const Program &Whole) {
  FortranHandles Stored = findFortranHandles(Whole);
  HandleNames = std::move(Stored.Names);
  std::vector<const Function *> Pending = std::move(Stored.Setters);
  for (const Function *F : Whole.functions()) {
    forEachCallee(*F, [&](const Function &G) { Callers[&G].push_back(F); });
    if (llvm::any_of(F->Calls, usesDatatype) ||
        llvm::any_of(F->Literals,
                     [](const Literal &L) { return L.Datatype; }) ||
        mayStoreHandle(*F))
      Pending.push_back(F);
  }
  auto Spread = [&] {
    Reaching.insert(Pending.begin(), Pending.end());
    while (!Pending.empty()) {
      const Function *F = Pending.back();
      Pending.pop_back();
      for (const Function *Caller : Callers[F])
        if (Reaching.insert(Caller).second)
          Pending.push_back(Caller);
    }
  };
  Spread();
  Targets.find(Whole, Reaching);
  for (const Function *F : Whole.functions())
    if (llvm::any_of(F->Calls, [&](const Call &C) {
          return C.Kind == Call::Form::Indirect && Targets.mayReach(C);
        }))
      Pending.push_back(F);
  Spread();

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

std::vector<std::vector<size_t>> Planner::callersInOrder() const {
  std::vector<std::vector<size_t>> All(Order.size());
  llvm::DenseMap<const Function *, size_t> Positions;
  for (const auto [Position, F] : llvm::enumerate(Order)) {
    for (const Function *Caller : Callers.lookup(F))
      if (const auto Found = Positions.find(Caller); Found != Positions.end())
        All[Position].push_back(Found->second);
    Positions[F] = Position;
  }
  return All;
}

bool Planner::reachesDatatype(const Function &In, const Call &C) const {
  return usesDatatype(C) ||
         (C.Kind == Call::Form::Indirect && Targets.mayReach(C)) ||
         (C.Kind == Call::Form::Direct &&
          reachesDatatype(In.Owner->Callees[C.Callee].Linked));
}

/// Whether \p C reads arrays that describe a datatype block by block.
static bool takesBlocks(const Call &C) {
  return C.Routine && C.Routine->isConstructor() &&
         C.Routine->find(mpi::Role::Displacements) != mpi::Absent;
}

void Planner::findLoops(const Function &F, Plan &Planned) const {
  std::vector<BlockId> LastOf(F.Blocks.size(), NoIndex);
  for (auto [Id, B] : llvm::enumerate(F.Blocks))
    for (BlockId Target : B.successors())
      if (Target <= Id)
        LastOf[Target] = Id;

  Planned.LoopAt.assign(F.Blocks.size(), NoIndex);
  for (BlockId Head = F.Blocks.size(); Head-- > 0;) {
    if (LastOf[Head] == NoIndex)
      continue;
    Loop L{.Head = Head,
           .Last = LastOf[Head],
           .Written = llvm::BitVector(F.SharedRegisterCount)};
    for (BlockId Id = Head; Id <= L.Last; ++Id) {
      // A goto can make loops overlap; the earlier one then takes in the later.
      if (Id != Head && Planned.LoopAt[Id] != NoIndex)
        L.Last = std::max(L.Last, Planned.Loops[Planned.LoopAt[Id]].Last);
      for (const Instruction &I : F.Blocks[Id].Instructions) {
        if (I.Result < F.SharedRegisterCount)
          L.Written.set(I.Result);
        const Call *C = I.Kind == Opcode::Call ? &F.Calls[I.Entry] : nullptr;
        if (storesHandle(I) ||
            (C && (C->Kind == Call::Form::Indirect || reachesDatatype(F, *C))))
          L.ReachesDatatype = true;
        L.Builds |= (Planned.DescribesBlocks && I.Kind == Opcode::Store) ||
                    (C && C->Routine &&
                     (C->Routine->Kind <= mpi::Action::Free ||
                      C->Routine->Kind == mpi::Action::GetAddress));
      }
    }
    L.Counters =
        findCounters(llvm::ArrayRef(F.Blocks).slice(Head, L.Last - Head + 1),
                     F.SharedRegisterCount);
    Planned.LoopAt[Head] = Planned.Loops.size();
    Planned.Loops.push_back(std::move(L));
  }
}

static void findPassedBy(const Function &F, Plan &Planned) {
  std::vector<BlockId> FirstSource(F.Blocks.size(), NoIndex);
  // The blocks so far that jump beyond the current one, with how far.
  llvm::SmallVector<std::pair<BlockId, BlockId>, 16> Open;
  Planned.IsPassedBy.resize(F.Blocks.size());
  for (BlockId Id = 0; Id < F.Blocks.size(); ++Id) {
    while (!Open.empty() && Open.back().second <= Id)
      Open.pop_back();
    Planned.IsPassedBy[Id] =
        !Open.empty() && Open.back().first >= FirstSource[Id];
    for (BlockId Target : F.Blocks[Id].successors()) {
      FirstSource[Target] = std::min(FirstSource[Target], Id);
      // An edge back to the head of a loop passes by the rest of its body.
      if (Target > Id)
        Open.emplace_back(Id, Target);
      else if (const BlockId Last = Planned.Loops[Planned.LoopAt[Target]].Last;
               Last > Id)
        Open.emplace_back(Id, Last + 1);
    }
  }
}

static void findAborting(const Function &F, Plan &Planned) {
  auto IsAbort = [&](const Instruction &I) {
    return I.Kind == Opcode::Call && F.Calls[I.Entry].Routine &&
           F.Calls[I.Entry].Routine->Kind == mpi::Action::Abort;
  };
  Planned.Aborts.resize(F.Blocks.size());
  for (BlockId Id = F.Blocks.size(); Id-- > 0;) {
    const Block &B = F.Blocks[Id];
    Planned.Aborts[Id] = llvm::any_of(B.Instructions, IsAbort) ||
                         (B.End.Kind != Exit::Form::Return &&
                          llvm::all_of(B.successors(), [&](BlockId Next) {
                            return Planned.Aborts.test(Next);
                          }));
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

static void findLive(const Function &F, Plan &Planned) {
  const Register Shared = F.SharedRegisterCount;
  Planned.LiveIn.assign(F.Blocks.size(), llvm::BitVector(Shared));
  llvm::BitVector Live;
  auto Read = [&](Register R) {
    if (R != NoRegister)
      Live.set(R);
  };
  untilStable(F, [&](BlockId Id, const Block &B) {
    Live.clear();
    Live.resize(F.RegisterCount);
    for (BlockId Next : B.successors())
      Live |= Planned.LiveIn[Next];
    Read(B.End.Value);
    for (const Instruction &I : llvm::reverse(B.Instructions)) {
      if (I.Kind == Opcode::ForgetAll)
        Planned.LiveAfter[&I] = Live;
      if (I.Result != NoRegister)
        Live.reset(I.Result);
      F.forEachOperand(I, Read);
    }
    Live.resize(Shared);
    if (Live == Planned.LiveIn[Id])
      return false;
    Planned.LiveIn[Id] = Live;
    return true;
  });
}

void Planner::findVisible(const Function &F, Plan &Planned) const {
  const Register Shared = F.SharedRegisterCount;
  llvm::BitVector &Visible = Planned.Visible;
  Visible.resize(F.RegisterCount);
  // A pointer to one of several wrappers decides which MPI call is made.
  bool NamesWrapper = false;
  for (const Block &B : F.Blocks)
    for (const Instruction &I : B.Instructions)
      NamesWrapper |= I.Kind == Opcode::FunctionAddress &&
                      reachesDatatype(F.Owner->Callees[I.Entry].Linked);
  auto MayReach = [&](const Call &C) {
    return reachesDatatype(F, C) ||
           (NamesWrapper && C.Kind == Call::Form::Indirect);
  };
  // The length of a container gets to MPI through memory.
  const bool CallsMpi = llvm::any_of(F.Calls, usesDatatype);
  auto SetsLength = [&](const Block &B, const Instruction &I) {
    const Instruction *Place = &I == B.Instructions.data() ? nullptr : &I - 1;
    return CallsMpi && I.Kind == Opcode::Store && Place &&
           Place->Kind == Opcode::Member && Place->Result == I.A &&
           Place->Type->Kind == layout::Kind::Owner &&
           !Place->Type->isFortran();
  };
  untilStable(F, [&](BlockId, const Block &B) {
    bool Changed = false;
    auto See = [&](Register R) {
      Changed |= R < Shared && !Visible[R];
      Visible.set(R);
    };
    Visible.reset(Shared, F.RegisterCount);
    if (B.End.Kind == Exit::Form::Return && B.End.Value != NoRegister)
      See(B.End.Value);
    for (const Instruction &I : llvm::reverse(B.Instructions))
      if ((I.Result != NoRegister && Visible[I.Result]) || storesHandle(I) ||
          (I.Kind == Opcode::Store && Planned.DescribesBlocks) ||
          SetsLength(B, I) ||
          (I.Kind == Opcode::Call && MayReach(F.Calls[I.Entry])))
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
    findAborting(F, *Known);
    findLive(F, *Known);
    findVisible(F, *Known);
  }
  return *Known;
}

#include "flow/Interpreter.h"
#include "flow/Budgets.h"
#include <cstring>

using namespace mpitc;
using namespace mpitc::flow;
using ir::BlockId;

SharedContext::SharedContext(const ir::Program &Whole)
    : Whole(Whole), HasIntercommunicators(Whole.usesIntercommunicators()),
      Plans(Whole),
      Allocated(Whole, Plans, NextId,
                [this](const ir::Function &F, Domain &Values) {
                  return Interpreter(*this, Values, F).runForWrites();
                }) {}

Datatypes &SharedContext::datatypesFor(const mpi::Target &Machine) {
  static_assert(std::has_unique_object_representations_v<mpi::Target>);
  for (Datatypes &Known : ByTarget)
    if (std::memcmp(&Known.Machine, &Machine, sizeof Machine) == 0)
      return Known;
  return ByTarget.emplace_back(Machine);
}

Interpreter::Interpreter(SharedContext &Shared, Domain &Values,
                         const ir::Function &Root)
    : Shared(Shared), Values(Values), Root(Root),
      Types(Shared.datatypesFor(Root.Owner->Machine)),
      Store(Values, Shared.Stored,
            [this](const Object &Global) { return initialValue(Global); }),
      Paths(Values, Store), Deadline(budget::RootSteps) {}

Outcome Interpreter::run() && {
  Result.Facts.Root = &Root;
  Result.Facts.Numbers = &Values.Numbers;
  Result.Facts.Logic = &Values.Logic;

  States Current(1);
  Current[0].Epoch = Root.IsMain ? State::Pristine : Values.newId();
  Current[0].KnowsFinalized = Root.IsMain;
  if (const ir::Function *Startup = Root.Owner->Startup; Root.IsMain && Startup)
    Current = runUncalled(*Startup, std::move(Current[0]));

  States Ended;
  for (State &S : Current) {
    S.Registers.clear();
    for (const layout::Type *Type : Root.Parameters)
      S.Registers.push_back(Values.unknown(
          Type, Root.IsMain ? Origin::Input : Origin::Parameter));
    Ended.append(runUncalled(Root, std::move(S)));
  }

  while (Root.IsMain && !Ended.empty()) {
    State S = Ended.pop_back_val();
    if (S.AtExit.empty()) {
      for (const HandleState &H : S.Handles)
        Result.Facts.Handles.push_back({H.Type,
                                        H.isOwned()
                                            ? HandleFact::Fate::KeptForLife
                                            : HandleFact::Fate::Fine,
                                        S.Taken, &Root});
    } else if (const ir::Function *Last = S.AtExit.pop_back_val()->Linked) {
      S.Registers.clear();
      Ended.append(runUncalled(*Last, std::move(S)));
    }
  }
  if (mustStop())
    Result.Facts.Stopped = Deadline ? Stop::Steps : Stop::LoopDepth;
  return std::move(Result);
}

Interpreter::Mark Interpreter::mark() const {
  return {Result.Facts.Calls.size(), Result.Facts.Handles.size(),
          Result.Stores.size(), Result.Visits.size(), Writes.size()};
}

void Interpreter::undo(Mark To) {
  Result.Facts.Calls.resize(To.Calls);
  Result.Facts.Handles.resize(To.Handles);
  Result.Stores.resize(To.Stores);
  Result.Visits.resize(To.Visits);
  Writes.resize(To.Writes);
}

bool Interpreter::isThrifty() const { return Steps > budget::ThriftSteps; }

States Interpreter::runUncalled(const ir::Function &F, State Entry) {
  const Activation &Active =
      Values.make(Activation{.Of = &F, .Entered = Entry.Taken});
  return runFunction(Active, std::move(Entry), nullptr);
}

States Interpreter::runFunction(const Activation &Active, State Entry,
                                const Frame *Caller) {
  const ir::Function &Function = *Active.Of;
  const bool Reaches = Shared.Plans.reachesDatatype(&Function);
  if (Reaches && !Initializing)
    Result.Visits.emplace_back(Active.CalledAt, &Function);
  Frame F{Function, Shared.Plans.plan(Function), Active, Values.newId(),
          Reaches || !Caller ? 0
                             : Caller->HelperDepth + !onlyForwards(Function)};
  F.Locals.resize(Function.Variables.size());
  F.Waiting.resize(Function.Blocks.size() + 1);

  // A call through an old-style declaration may pass too few arguments.
  for (size_t P = Entry.Registers.size(); P < Function.Parameters.size(); ++P)
    Entry.Registers.push_back(Values.unknown(Function.Parameters[P]));
  Entry.Registers.resize(Function.Parameters.size());
  deliver(F, 0, std::move(Entry));
  runBlocks(F, 0, Function.Blocks.size() - 1);
  return std::move(F.Waiting.back());
}

void Interpreter::runBlocks(Frame &F, BlockId First, BlockId Last) {
  for (BlockId Id = First; Id <= Last && !mustStop(); ++Id) {
    const ir::Index Headed = F.Planned.LoopAt[Id];
    const Loop *L = Headed == ir::NoIndex ? nullptr : &F.Planned.Loops[Headed];
    if (L && (!F.Innermost || F.Innermost->Over != L)) {
      runLoop(F, *L);
      Id = L->Last;
    } else if (!F.Waiting[Id].empty()) {
      runBlock(F, Id);
    }
  }
}

void Interpreter::runBlock(Frame &F, BlockId Id) {
  States Current = std::exchange(F.Waiting[Id], {});
  for (State &S : Current)
    S.Registers.resize(F.Function.RegisterCount);
  LastGap = 0;
  for (const ir::Instruction &I : F.Function.Blocks[Id].Instructions) {
    Steps += Current.size();
    if (I.Does != ir::Opcode::Call) {
      for (State &S : Current)
        execute(F, I, S);
      continue;
    }
    States After;
    After.reserve(Current.size());
    for (State &S : Current)
      call(F, I, std::move(S), After);
    if (mustStop())
      return;
    Current.clear();
    if (After.size() <= budget::Paths)
      Current = std::move(After);
    else
      for (State &S : After)
        addPath(Current, std::move(S),
                llvm::BitVector(F.Function.RegisterCount, true));
  }
  for (State &S : Current)
    leaveBlock(F, Id, std::move(S));
}

void Interpreter::leaveBlock(Frame &F, BlockId Id, State S) {
  const ir::Exit &End = F.Function.Blocks[Id].End;
  // Copying and comparing a state costs as much as a few instructions do, or
  // more if it is large.
  Steps += 2 + (F.Function.SharedRegisterCount + S.Objects.size()) /
                   budget::ValuesPerStep;
  switch (End.Is) {
  case ir::Exit::Form::Stop:
    return;
  case ir::Exit::Form::Jump:
    return deliver(F, End.Target, std::move(S));
  case ir::Exit::Form::Branch:
    return branch(F, Id, std::move(S));
  case ir::Exit::Form::Return:
    const Value Returned =
        End.Value == ir::NoRegister ? Value() : S.Registers[End.Value];
    S.Registers.assign(1, Returned);
    return deliver(F, F.Function.Blocks.size(), std::move(S));
  }
}

void Interpreter::branch(Frame &F, BlockId Id, State S) {
  const ir::Exit &End = F.Function.Blocks[Id].End;
  const Int Condition = Values.toInt(S.Registers[End.Value]);
  const std::optional<bool> Holds = Values.Logic.truth(Condition, S.Taken);

  Pass *P = F.Innermost;
  auto Leaves = [&](BlockId To) {
    return P && (To < P->Over->Head || To > P->Over->Last);
  };
  const bool MayLeave = Leaves(End.Target) || Leaves(End.Otherwise);
  const bool IsLoopTest = MayLeave && Id == P->Over->Head;
  if (IsLoopTest && P->GapAtMost) {
    const bool GoesOn = Holds && !Leaves(*Holds ? End.Target : End.Otherwise);
    P->HeadDecided = true;
    P->Gap = LastGap;
    P->Abandoned |= !Holds || (GoesOn && LastGap > *P->GapAtMost);
    if (P->Abandoned)
      return;
  }
  if (Holds)
    return deliver(F, *Holds ? End.Target : End.Otherwise, std::move(S));

  if (MayLeave)
    P->ForkedOut = true;
  // That a loop has ended says nothing that later code would test again.
  auto Take = [&](BlockId To, bool Truth, State Own) {
    if (!IsLoopTest || !Leaves(To))
      Own.Taken =
          Values.Logic.assume(Condition, Truth, Own.Taken, IsLoopTest,
                              F.Active.Depth > 0 || F.Function.IsInstantiation);
    deliver(F, To, std::move(Own));
  };
  S.Registers.resize(F.Function.SharedRegisterCount);
  Take(End.Target, true, S);
  Take(End.Otherwise, false, std::move(S));
}

void Interpreter::deliver(Frame &F, BlockId To, State S) {
  if (Pass *P = F.Innermost; P && (To < P->Over->Head || To > P->Over->Last)) {
    P->Exits.emplace_back(To, std::move(S));
    return;
  }
  if (To < F.Function.Blocks.size()) {
    S.Registers.resize(F.Function.SharedRegisterCount);
    const llvm::BitVector &Live = F.Planned.LiveIn[To];
    for (size_t R = 0; R < S.Registers.size(); ++R)
      if (!Live[R] && S.Registers[R].Is != Value::Form::Unset)
        S.Registers[R] = {};
    const bool IsGuarded = F.Planned.IsPassedBy[To] && CountingLoops > 0;
    if (State *Merged = addPath(F.Waiting[To], std::move(S), F.Planned.Visible);
        Merged && IsGuarded)
      // It stands in for the decisions that the merge has dropped.
      Merged->Taken = Values.Logic.assume(Values.Numbers.unknown(), true,
                                          Merged->Taken, /*EntersLoop=*/true);
    return;
  }

  llvm::erase_if(S.Objects, [&](const State::Entry &E) {
    return E.Of->Is == Object::Form::Local && E.Of->MadeIn == &F.Active;
  });
  settleHandles(F, F.FirstId, S, /*InLoop=*/false);
  static const llvm::BitVector TheResult(1, true);
  addPath(F.Waiting[To], std::move(S), TheResult);
}

State *Interpreter::addPath(States &Known, State S,
                            const llvm::BitVector &Visible) {
  State *Closest = nullptr;
  Difference Least = Difference::Structure;
  for (State &Other : Known)
    if (const Difference D = difference(Other, S, Visible); D <= Least) {
      Closest = &Other;
      Least = D;
      if (D == Difference::None)
        break;
    }
  Steps += Known.size();

  // Numbers alone get half the budget, which leaves room for what matters more.
  const size_t Room = isThrifty()                    ? 1
                      : Least == Difference::Numbers ? budget::Paths / 2
                                                     : budget::Paths;
  if (!Closest || (Least != Difference::None && Known.size() < Room)) {
    Known.push_back(std::move(S));
    return nullptr;
  }
  Result.Facts.RanOut.Paths += Least == Difference::Structure;
  Paths.join(*Closest, S);
  return Closest;
}

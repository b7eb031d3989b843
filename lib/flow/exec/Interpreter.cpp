#include "flow/exec/Interpreter.h"
#include "flow/mpi/Requests.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::BlockId;

Interpreter::Interpreter(SharedContext &Shared, Domain &Values,
                         const ir::Function &Root)
    : Shared(Shared), Values(Values), Root(Root),
      Types(Shared.datatypesFor(Root.Owner->Machine)),
      Store(Values, Shared.Stored,
            [this](const Object &Global) { return initialValue(Global); }),
      Paths(Values, Store), Handles(Values, Store, Shared.Stored, Types, Log),
      Mpi(Values, Store, Types, Handles, Log, Shared.Sizes, Shared.Linked) {
  Log.Facts = {.Root = &Root,
               .HasSkippedCaller = Shared.useOf(Root).isSkipped(),
               .Numbers = &Values.Numbers,
               .Logic = &Values.Logic,
               .Whole = &Shared.Whole};
}

std::vector<Write> Interpreter::runForWrites() && {
  Log.OnlyLogs = true;
  Deadline = budget::SoftSteps;
  State Entry{.Epoch = Values.newId()};
  for (const layout::Type *Type : Root.Parameters)
    Entry.Registers.push_back(Values.unknown(Type, Origin::Parameter));
  runUncalled(Root, std::move(Entry));
  return mustStop() || Log.Writes.size() > budget::LoggedWrites
             ? std::vector<Write>()
             : std::move(Log.Writes);
}

OperandUse Interpreter::runAsOperation(const Datatype &Type,
                                       int64_t Length) && {
  Log.OnlyLogs = true;
  Deadline = budget::CallSteps;
  State Entry{.Epoch = Values.newId()};
  auto AddArgument = [&](int64_t Size) {
    Object &Actual = Values.newObject(Object::Form::Heap);
    Actual.Size = Int{Size};
    return Entry.Registers.emplace_back(Value::pointer(Actual));
  };
  for (const Object *&Operand : Log.Operands) {
    const Value Vector = AddArgument(INT32_MAX);
    Operand = Vector.object();
    if (const int64_t Size = Root.Owner->Machine.Pointer.Size;
        Root.TakesAddresses) {
      Entry.Registers.pop_back();
      Store.store(Entry, AddArgument(Size), Size, Vector);
    }
  }
  const int64_t Count = Root.Owner->sizeOf(mpi::ArgumentType::Int);
  Store.store(Entry, AddArgument(Count), Count, Value::integer({Length}));
  const int64_t Handle = Root.Owner->HandleSize;
  Store.store(Entry, AddArgument(Handle), Handle, Value::handle(Type));
  runUncalled(Root, std::move(Entry));
  return mustStop() || !Log.Operands[0] ? OperandUse() : Log.Use;
}

Recording Interpreter::run(std::optional<Process> As) && {
  Log.Facts.As = As;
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
    // No callee has another name for a result, or for Fortran's dummies.
    for (const Value &Private :
         llvm::ArrayRef(S.Registers)
             .take_front(Root.Owner->IsFortran ? Root.Parameters.size()
                                               : Root.ReturnsInMemory))
      if (Private.object())
        Store.edit(S, *Private.object()).Exposed = false;
    Ended.append(runUncalled(Root, std::move(S)));
  }

  for (const State &S : Ended)
    Log.Returns.push_back(S.PathCondition);
  while (Root.IsMain && !Ended.empty()) {
    State S = Ended.pop_back_val();
    if (S.AtExit.empty()) {
      for (const HandleState &H : S.Handles)
        Log.Facts.Handles.push_back({H.Type,
                                     H.isOwned() ? HandleFact::Fate::KeptForLife
                                                 : HandleFact::Fate::Fine,
                                     S.PathCondition, &Root});
    } else if (const ir::Function *Last = S.AtExit.pop_back_val()->Linked) {
      S.Registers.clear();
      Ended.append(runUncalled(*Last, std::move(S)));
    }
  }
  Log.Facts.Steps = Steps;
  Log.Facts.Stopped = mustStop() ? Stop::LoopDepth : Stop::None;
  return std::move(Log);
}

States Interpreter::runUncalled(const ir::Function &F, State Entry) {
  const Activation &Active = Values.make(
      Activation{.Function = &F,
                 .Entered = Entry.PathCondition,
                 .DescribesBlocks = Shared.Plans.plan(F).DescribesBlocks});
  return runFunction(Active, std::move(Entry), nullptr);
}

States Interpreter::runFunction(const Activation &Active, State Entry,
                                const Frame *Caller) {
  const ir::Function &Function = *Active.Function;
  Shared.Read.Units.insert(Function.Owner);
  const bool Reaches = Shared.Plans.reachesDatatype(&Function);
  if (Reaches && !Log.IsInitializing)
    Log.Visits.emplace_back(Active.CalledAt, &Function);
  Frame F{Function, Shared.Plans.plan(Function), Active, Values.newId(),
          Reaches || !Caller ? 0
                             : Caller->HelperDepth + !onlyForwards(Function)};
  F.Locals.resize(Function.Variables.size());
  F.Waiting.resize(Function.Blocks.size() + 1);
  F.HasJoin.resize(F.Waiting.size());
  F.Outer = Caller ? Caller->Among : nullptr;

  // A call through an old-style declaration may pass too few arguments.
  for (size_t P = Entry.Registers.size(); P < Function.Parameters.size(); ++P)
    Entry.Registers.push_back(Values.unknown(Function.Parameters[P]));
  // A variadic function gets at the rest by means that are not followed.
  for (; Entry.Registers.size() > Function.Parameters.size();
       Entry.Registers.pop_back())
    Store.escape(Entry, Entry.Registers.back());
  for (const Value &Actual : Entry.Registers)
    if (Actual.object())
      F.Given.push_back(Actual.object());
  deliver(F, 0, std::move(Entry));
  runBlocks(F, 0, Function.Blocks.size() - 1);
  return takeWaiting(F, Function.Blocks.size());
}

States Interpreter::takeWaiting(Frame &F, BlockId Id) {
  States Current = std::exchange(F.Waiting[Id], {});
  const bool IsWhole =
      Current.size() == 1 && F.HasJoin[Id] &&
      (Id == F.Function.Blocks.size() || !F.Planned.IsPassedBy[Id]);
  F.HasJoin.reset(Id);
  // Where all paths have met again, their cases only say that none has aborted.
  // That is worth keeping if it limits the ranks.
  if (const Path Last = IsWhole ? Current[0].PathCondition : nullptr;
      Last && Last->Kind == Fork::Form::Join &&
      Last->Subject->From > Origin::Ranks && Last != F.Active.Entered)
    Current[0].PathCondition = Last->Earlier;
  return Current;
}

void Interpreter::noteMeeting(Frame &F, const States &Current) {
  F.Among = F.Outer;
  if (Current.size() < 2)
    return;
  llvm::SmallVector<Path, budget::Paths> Present;
  for (const State &S : Current)
    Present.push_back(S.PathCondition);
  F.Among = &Values.make(
      Meeting{llvm::ArrayRef(Present).copy(Values.Arena), F.Outer});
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
  States Current = takeWaiting(F, Id);
  for (State &S : Current)
    S.Registers.resize(F.Function.RegisterCount);
  LastGap = 0;
  for (const ir::Instruction &I : F.Function.Blocks[Id].Instructions) {
    Steps += Current.size();
    if (I.Kind != ir::Opcode::Call) {
      for (State &S : Current)
        execute(F, I, S);
      continue;
    }
    States After;
    After.reserve(Current.size());
    noteMeeting(F, Current);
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
  noteMeeting(F, Current);
  for (State &S : Current)
    leaveBlock(F, Id, std::move(S));
}

/// A branch that ends in a call which is not followed may end the program
/// there.
void Interpreter::assumeReturn(const Frame &F, State &S) {
  const ir::Call *Last = std::exchange(S.LastUnfollowed, nullptr);
  if (!Last || S.PathCondition == F.Active.Entered)
    return;
  Symbol &Returns = Values.Numbers.symbolFor(
      reinterpret_cast<uintptr_t>(S.LastCallee), {}, {}, Origin::Ranks, {0, 1});
  Returns.Kind = Symbol::Form::Returns;
  Returns.Callee = S.LastCallee;
  S.PathCondition = Values.Logic.assume(Returns.value(), true, S.PathCondition,
                                        {Fork::Form::Return, Last->Where});
}

void Interpreter::leaveBlock(Frame &F, BlockId Id, State S) {
  const ir::Exit &End = F.Function.Blocks[Id].End;
  // Copying and comparing a state costs as much as a few instructions do, or
  // more if it is large.
  Steps += 2 + (F.Function.SharedRegisterCount + S.Objects.size()) /
                   budget::ValuesPerStep;
  switch (End.Kind) {
  case ir::Exit::Form::Stop:
    // The types in slots are not uncommitted for an error on the way to that.
    if (llvm::any_of(F.Function.Calls, [](const ir::Call &C) {
          return C.Routine && C.Routine->Kind == mpi::Action::Commit;
        }))
      for (const HandleState &H : S.Handles)
        H.Type->MayBeCommitted |= F.Active.Depth > 0;
    return;
  case ir::Exit::Form::Jump:
    if (F.Planned.LoopAt[End.Target] == ir::NoIndex)
      assumeReturn(F, S);
    return deliver(F, End.Target, std::move(S));
  case ir::Exit::Form::Branch:
    S.LastUnfollowed = nullptr;
    return branch(F, Id, std::move(S));
  case ir::Exit::Form::Return:
    // Otherwise the branch that it ends is the caller's.
    if (S.PathCondition != F.Active.Entered)
      assumeReturn(F, S);
    const Value Returned =
        End.Value == ir::NoRegister ? Value() : S.Registers[End.Value];
    S.Registers.assign(1, Returned);
    return deliver(F, F.Function.Blocks.size(), std::move(S));
  }
}

void Interpreter::branch(Frame &F, BlockId Id, State S) {
  const ir::Exit &End = F.Function.Blocks[Id].End;
  const Int Condition = Values.toInt(S.Registers[End.Value]);
  const std::optional<bool> Holds =
      Values.Logic.truth(Condition, S.PathCondition);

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
  auto Take = [&](BlockId To, bool Truth, State Next) {
    if (!IsLoopTest || !Leaves(To))
      Next.PathCondition = Values.Logic.assume(
          Condition, Truth, Next.PathCondition,
          {IsLoopTest ? Fork::Form::LoopEntry : Fork::Form::Branch, End.Where,
           &F.Active, F.Among, RepeatedPasses > 0,
           F.Planned.Aborts.test(Truth ? End.Otherwise : End.Target)});
    deliver(F, To, std::move(Next));
  };
  S.Registers.resize(F.Function.SharedRegisterCount);
  // The next block would move the registers again to add its own.
  State Copy;
  Copy.Registers.reserve(F.Function.RegisterCount);
  Copy = S;
  Take(End.Target, true, std::move(Copy));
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
      if (!Live[R] && S.Registers[R].Kind != Value::Form::Unset)
        S.Registers[R] = {};
    if (addPath(F.Waiting[To], std::move(S), F.Planned.Visible))
      F.HasJoin.set(To);
    return;
  }

  endLocals(F.Active, S, Log);
  llvm::erase_if(S.Objects, [&](const State::Entry &E) {
    return E.Object->Kind == Object::Form::Local &&
           E.Object->CreatedIn == &F.Active;
  });
  Handles.recordFates(F.Active, F.FirstId, std::nullopt, S);
  static const llvm::BitVector TheResult(1, true);
  if (addPath(F.Waiting[To], std::move(S), TheResult))
    F.HasJoin.set(To);
}

bool Interpreter::addPath(States &Known, State S,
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
  const size_t Room = isOverSoftBudget()             ? 1
                      : Least == Difference::Numbers ? budget::Paths / 2
                                                     : budget::Paths;
  if (!Closest || (Least != Difference::None && Known.size() < Room)) {
    Known.push_back(std::move(S));
    return false;
  }
  Log.Facts.RanOut.Paths += Least == Difference::Structure;

  Paths.join(*Closest, S,
             Least == Difference::None ? Origin::Opaque : Origin::Merged);
  return true;
}

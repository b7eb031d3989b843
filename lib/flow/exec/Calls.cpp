#include "flow/domain/Provenance.h"
#include "flow/exec/Interpreter.h"
#include "flow/mpi/Requests.h"

using namespace mpitc;
using namespace mpitc::flow;
using Form = ir::Call::Form;

/// Whether a callee would know more from \p C than it does as a root.
static bool tellsCallee(const ir::Call &C, const State &S) {
  auto IsKnown = [&](const ir::Argument &Actual) {
    const Value &V = S.Registers[Actual.Value];
    const Object *Into = V.object();
    if (!Into)
      return !V.Number.Symbolic || V.Number.origin() == Origin::Ranks;
    // The place that a buffer was read from may tell its size.
    return Into->Kind != Object::Form::Foreign || Into->Size ||
           Into->SoleSize || (Into->readAt() && V.View && !V.View->isRecord());
  };
  return S.Epoch == State::Pristine || llvm::any_of(C.Arguments, IsKnown) ||
         llvm::any_of(S.Objects, [](const State::Entry &E) {
           return (E.Object->Global ||
                   E.Object->Kind == Object::Form::Foreign) &&
                  llvm::any_of(E.Holds->Cells, [](const Cell &Each) {
                    return !isStretch(Each.Holds);
                  });
         });
}

/// Nothing finer decides whether a callee is followed, so an edit that only
/// changes its cost a little leaves its summary as it is.
static uint64_t roundUpToBudget(uint64_t Steps) {
  if (Steps <= budget::ShortestCallSteps)
    return 0;
  for (const uint64_t Limit : {budget::ShortCallSteps, budget::CallSteps})
    if (Steps <= Limit)
      return Limit;
  return UINT64_MAX;
}

bool Interpreter::shouldFollow(const Frame &F, const ir::Call &C,
                               const ir::Function &Callee, const State &S) {
  const bool Reaches = Shared.Plans.reachesDatatype(&Callee);
  if (!Callee.IsSmall && (!Reaches || Log.OnlyLogs))
    return false;
  CalleeUse &Use = Shared.useOf(Callee);
  if (!Reaches && F.HelperDepth >= budget::HelperDepth && !onlyForwards(Callee))
    return false;
  unsigned Running = 0;
  for (const Activation *A = &F.Active; A; A = A->Caller)
    Running += A->Function == &Callee;
  if (Running >= budget::Recursion)
    return false;

  const bool Fits =
      F.Active.Depth < budget::CallDepth &&
      Use.takesAtMost(isOverHardBudget()   ? budget::ShortestCallSteps
                      : isOverSoftBudget() ? budget::ShortCallSteps
                                           : budget::CallSteps);
  if (Fits && (!Reaches || tellsCallee(C, S) ||
               Use.takesAtMost(budget::ShortCallSteps)))
    return true;
  Log.Facts.RanOut.Calls += Reaches && !Fits && !Use.isSkipped();
  Shared.learn(Callee, {.IsSkipped = true});
  return false;
}

std::optional<States> Interpreter::runCallee(Frame &F, const ir::Instruction &I,
                                             const ir::Function &Callee,
                                             State S,
                                             llvm::ArrayRef<Value> Registers,
                                             unsigned Candidates) {
  const ir::Call &C = F.Function.Calls[I.Entry];
  const Activation &Active = Values.make(Activation{
      &Callee, &C, &F.Active, F.Active.Depth + 1, S.PathCondition,
      I.Type && mayHoldHandle(*I.Type),
      F.Active.DescribesBlocks || Shared.Plans.plan(Callee).DescribesBlocks,
      Candidates});
  for (const ir::Argument &Actual : C.Arguments) {
    Value &Parameter = S.Registers.emplace_back(Registers[Actual.Value]);
    if (Actual.IsByValue && !Callee.Owner->IsFortran)
      Parameter = Actual.Type && Actual.Type->Kind != layout::Kind::Real
                      ? Store.load(S, Parameter, *Actual.Type)
                      : Values.unknown(nullptr);
    Parameter.Passed = true;
    // A caller does not choose what it passes without a word, such as its own
    // variables to a contained procedure.
    if (!Actual.Text.empty())
      Parameter.Provenance =
          &Values.make(Handover{&F.Active, &Active, &Actual,
                                fromCaller(Parameter.Provenance, F.Active),
                                Parameter.Kind == Value::Form::Integer
                                    ? std::optional(Parameter.Number)
                                    : std::nullopt});
  }

  const bool FromRoot = F.Active.Depth == 0 && !Log.IsInitializing;
  const Recording::Mark Before = Log.mark();
  const uint64_t Start = Steps, OuterDeadline = Deadline;
  if (FromRoot)
    Deadline = std::min(Deadline, Steps + budget::CallSteps);
  States Returned = runFunction(Active, std::move(S), &F);
  Shared.learn(Callee, {roundUpToBudget(Steps - Start)});
  if (!FromRoot)
    return Returned;
  const bool RanOut = mustStop();
  Deadline = OuterDeadline;
  if (!RanOut)
    return Returned;
  Log.undo(Before);
  Log.Facts.RanOut.Calls += Shared.Plans.reachesDatatype(&Callee);
  Shared.learn(Callee, {.Steps = UINT64_MAX, .IsSkipped = true});
  return std::nullopt;
}

bool Interpreter::follow(Frame &F, const ir::Instruction &I,
                         const ir::Function &Callee, State &S, States &After) {
  std::vector<Value> Saved = std::exchange(S.Registers, {});
  std::optional<States> Returned = runCallee(F, I, Callee, S, Saved);
  if (!Returned) {
    S.Registers = std::move(Saved);
    return false;
  }
  for (State &Next : *Returned) {
    const Value Got = Next.Registers.front();
    Next.Registers =
        &Next == &Returned->back() ? std::exchange(Saved, {}) : Saved;
    if (I.Result != ir::NoRegister)
      Next.Registers[I.Result] =
          Got.Kind == Value::Form::Unset ? Values.unknown(I.Type) : Got;
    After.push_back(std::move(Next));
  }
  return true;
}

/// The body runs on a copy of the state, as its book-keeping and its ways to
/// fail are of no interest.
Value Interpreter::allocatedSize(Frame &F, const ir::Instruction &I,
                                 const State &S) {
  const ir::Call &C = F.Function.Calls[I.Entry];
  const ir::Function *Body = C.Callee == ir::NoIndex
                                 ? nullptr
                                 : F.Function.Owner->Callees[C.Callee].Linked;
  if (!Body || !shouldFollow(F, C, *Body, S))
    return {};
  const Recording::Mark Before = Log.mark();
  const uint32_t FirstId = Values.newId();
  State Entry = S;
  Entry.Registers.clear();
  const std::optional<States> Returned =
      runCallee(F, I, *Body, std::move(Entry), S.Registers);
  Log.undo(Before);

  const layout::Type Pointer{layout::Kind::Pointer, Types.Machine.Pointer.Size};
  Value Agreed;
  for (const State &End : Returned.value_or(States())) {
    const Value Got =
        C.Target == ir::NoRegister
            ? End.Registers.front()
            : Store.load(End, Values.toPointer(S.Registers[C.Target]), Pointer);
    const Object *Block = Got.object();
    if (!Block || !Block->Size || Block->Id < FirstId)
      continue;
    Value Size =
        Value::integer(Values.Numbers.subtract(*Block->Size, Got.Number));
    if (Agreed.Kind != Value::Form::Unset && !Agreed.equals(Size))
      return Values.unknown(nullptr);
    Size.CountsBytes = true;
    Size.Assumed = Block->Assumed;
    Agreed = Size;
  }
  return Agreed;
}

std::optional<Value> Interpreter::compareTexts(const ir::Call &C, State &S) {
  if (!C.ComparesTexts || C.Arguments.size() != 2)
    return std::nullopt;
  const Object *A = Memory::literalAt(S, S.Registers[C.Arguments[0].Value]),
               *B = Memory::literalAt(S, S.Registers[C.Arguments[1].Value]);
  if (!A || !B)
    return std::nullopt;
  if (A == B)
    return Value::integer({});
  // Their order is not known.
  const Int Order =
      Values.Numbers.apply(Algebra::TextAt, A->Address, B->Address);
  if (!Values.Logic.truth(Order, S.PathCondition).has_value())
    S.PathCondition =
        Values.Logic.assume(Order, true, S.PathCondition, {Fork::Form::Actual});
  return Value::integer(Order);
}

/// A user operation may leave the work on its operands to a callee.
void Interpreter::noteHandedOn(const Frame &F, const ir::Call &C,
                               const State &S) {
  for (const ir::Argument &Actual : C.Arguments) {
    const Value &Passed = S.Registers[Actual.Value];
    Log.noteAccess(Passed, std::nullopt, S.PathCondition);
    // Then even the type of a dummy may be a stand-in.
    if (F.Function.Owner->IsFortran && C.Kind != Form::Library &&
        llvm::is_contained(Log.Operands, Passed.object()) && Passed.object())
      Log.Operands = {};
  }
}

Int Interpreter::versionAt(const Value &Pointer, const State &S) {
  const Memory::ContentsRef Held = Store.contents(S, *Pointer.object());
  const Value *First =
      Pointer.Number.known() ? Held->read(Pointer.Number.Constant, 1) : nullptr;
  return First && First->Kind == Value::Form::Bytes ? First->Number
                                                    : Held->Background.Number;
}

Value Interpreter::assumeWorst(const ir::Call &C, const layout::Type *Returns,
                               bool MayCommunicate, State &S) {
  if (const std::optional<Value> Order = compareTexts(C, S))
    return *Order;
  if (C.Kind != Form::Library)
    advanceTransfers(C.Kind == Form::OtherMpi ? Progress::Overtaken
                                              : Progress::MayBeComplete,
                     S);
  const bool ReturnsPointer = Returns && Returns->Kind == layout::Kind::Pointer;
  Int Inputs;
  for (const ir::Argument &Actual : C.Arguments) {
    const Value V = S.Registers[Actual.Value];
    // A search returns a pointer into what it has only read.
    if (ReturnsPointer && V.object() && V.object()->Kind == Object::Form::Local)
      Store.edit(S, *V.object()).Exposed = true;
    if (C.Repeatable) {
      const Int Version = V.object() ? versionAt(V, S) : Int{};
      Inputs = Values.Numbers.apply(
          C.Repeatable, Values.Numbers.apply(C.Repeatable, Inputs, Version),
          Values.toInt(V));
    }
    if (Actual.Allows == ir::Access::None)
      continue;
    if (Actual.Allows != ir::Access::Read)
      Handles.noteStore(V, {});
    if (Actual.Allows == ir::Access::Write ||
        (Actual.Allows == ir::Access::WriteScalars && !Log.OnlyLogs))
      Log.logUnknownWrite(V, Values);
    if (C.Kind == Form::OtherMpi && Actual.Untyped)
      Store.escape(S, V);
    else if (Actual.Allows == ir::Access::WriteScalars &&
             (C.Kind == Form::Library || C.Kind == Form::OtherMpi))
      Store.forgetMember(S, V);
    else
      Store.expose(S, V, Actual.Allows != ir::Access::Read);
  }

  if (C.Kind == Form::OtherMpi)
    return Value::integer({});
  if (C.Kind == Form::Library && C.Repeatable) {
    // Of constants alone, getenv yields input and strcmp a constant unknown
    // here.
    if (Inputs.origin() < Origin::Input)
      Inputs = Values.Numbers.apply(C.Repeatable, Inputs, {},
                                    ReturnsPointer || C.Arguments.empty()
                                        ? Origin::Input
                                        : Origin::Opaque);
    return ReturnsPointer ? Values.toPointer(Value::integer(Inputs))
                          : Value::integer(Inputs);
  }
  if (C.Kind == Form::Library)
    return Values.unknown(Returns,
                          C.Arguments.empty() ? Origin::Input : Origin::Opaque);
  Store.forgetShared(S);
  if (MayCommunicate)
    S.History = Values.Numbers.unknown();
  S.KnowsFinalized = S.Finalized;
  return Values.unknown(Returns);
}

static UnseenCode describeUnseen(const ir::Call &C, const ir::Callee *Called,
                                 const ir::Program &Linked) {
  // A file that is scanned alone lacks the rest of its program.
  return {.Ran = true,
          .HadObjects = llvm::is_contained(
              llvm::map_range(C.Arguments, std::mem_fn(&ir::Argument::Allows)),
              ir::Access::Write),
          .WasOwn = Called && Linked.isOutOfSight(nullptr)};
}

void Interpreter::call(Frame &F, const ir::Instruction &I, State S,
                       States &After) {
  const ir::Call &C = F.Function.Calls[I.Entry];
  S.LastUnfollowed = nullptr;
  if (Log.Operands[0])
    noteHandedOn(F, C, S);
  const ir::Callee *Named =
      C.Kind == Form::Direct ? &F.Function.Owner->Callees[C.Callee]
      : C.Kind == Form::Indirect && C.Target != ir::NoRegister
          ? S.Registers[C.Target].function()
          : nullptr;
  const ir::Function *Callee = Named ? Named->Linked : nullptr;
  // No result may depend on a unit that a scan need not parse.
  if (Callee && !Shared.Plans.reachesDatatype(Callee) &&
      !callsAllocator(F.Function, I))
    Callee = Named->Body;
  if (Callee && shouldFollow(F, C, *Callee, S) &&
      follow(F, I, *Callee, S, After))
    return;

  if (!Named)
    tryTargets(F, I, S);
  else if (!Named->Linked)
    recordLibraryTransfers(F, C, *Named, S);
  if (Shared.Plans.reachesDatatype(F.Function, C))
    Log.Visits.emplace_back(&C, nullptr);
  const bool MayCommunicate =
      !Named || !Named->IsDefined || Shared.Plans.reachesDatatype(Callee);
  // A virtual call names the function that its target overrides.
  if (!Named && C.Callee != ir::NoIndex)
    Named = &F.Function.Owner->Callees[C.Callee];
  if ((C.Kind == Form::Direct || C.Kind == Form::Indirect) &&
      Shared.Linked.isOutOfSight(Named))
    S.Unseen.add(describeUnseen(C, Named, Shared.Linked));
  if (C.Kind == Form::Direct && !I.Type) {
    S.LastUnfollowed = &C;
    S.LastCallee = Named;
  }
  Steps += C.Arguments.size();
  std::optional<Value> Got = C.Kind == Form::Mpi
                                 ? Mpi.run(C, F.Active, LoopDepth > 0, S)
                             : C.Kind == Form::AllocatedSize
                                 ? allocatedSize(F, I, S)
                                 : assumeWorst(C, I.Type, MayCommunicate, S);
  if (!Got)
    return;
  if (auto *Use = Shared.SeenCallees.find(Callee);
      Use != Shared.SeenCallees.end() && Use->second.isSkipped())
    Got = Values.unknown(I.Type, Origin::Merged);
  if (I.Result != ir::NoRegister)
    S.Registers[I.Result] = *Got;
  After.push_back(std::move(S));
}

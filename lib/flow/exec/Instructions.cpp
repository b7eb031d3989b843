#include "flow/domain/Provenance.h"
#include "flow/exec/Interpreter.h"
#include "flow/mpi/Requests.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Opcode;

const Object &Interpreter::local(Frame &F, ir::Index Variable) {
  if (!F.Locals[Variable]) {
    Object &Local =
        Values.newVariable(Object::Form::Local, F.Function.Variables[Variable]);
    Local.CreatedIn = &F.Active;
    F.Locals[Variable] = &Local;
  }
  return *F.Locals[Variable];
}

Memory::ContentsRef Interpreter::initialValue(const Object &Global) {
  const ir::Function *Initializer = Global.Global->Initializer;
  // The entry is null while the initializer runs, which ends any cycle.
  if (!Initializer || !InitialValues.try_emplace(&Global).second)
    return InitialValues.lookup(&Global);

  State Before{.Epoch = Values.newId()};
  Store.edit(Before, Global).Background = {.Kind = Value::Form::Zeros};
  llvm::SaveAndRestore OutOfTurn(Log.IsInitializing, true);
  llvm::SaveAndRestore Gap(LastGap);
  const States After = runUncalled(*Initializer, std::move(Before));
  if (After.size() != 1)
    return nullptr;
  return InitialValues[&Global] = Store.contents(After.front(), Global);
}

Value Interpreter::allocate(const Frame &F, const ir::Instruction &I,
                            State &S) {
  using enum ir::AllocationKind;
  const auto Kind = I.variant<ir::AllocationKind>();
  const bool IsGuess =
      Kind == Presumed && S.Registers[I.B].Kind == Value::Form::Unset;
  const Value &Size = S.Registers[Kind == Presumed && !IsGuess ? I.B : I.A];
  const Int Bytes = Values.toInt(Size);
  Object &Block = Values.newObject(Kind == Storage ? Object::Form::Storage
                                                   : Object::Form::Heap);
  Block.Where = F.Function.Literals[I.Entry].Written;
  Block.CreatedIn = &F.Active;
  Block.CreatedOn = S.PathCondition;
  Block.IsStrided = Kind == Strided;
  Block.MayBeLarger = Kind == Section;
  Block.Assumed =
      IsGuess ? &Values.make(Assumption{Assumption::Form::NamedAllocator,
                                        Block.Where, true, Size.Assumed})
              : Size.Assumed;
  Contents &Held = Store.edit(S, Block);
  Held.Exposed = false;
  Held.Background = Kind == Unset    ? Value()
                    : Kind == Zeroed ? Value{.Kind = Value::Form::Zeros}
                                     : Values.newBytes();
  if (Kind != Presumed || (Size.CountsBytes && Bytes.known().value_or(1) > 0))
    (Kind == Storage ? Held.Size : Block.Size) = Bytes;
  else if (IsGuess && Bytes.Symbolic)
    Block.SizeIfBytes = Bytes;
  noteDimensions(Bytes);
  return Value::pointer(Block);
}

/// A pointer to a variable, which sees its type.
static Value addressOf(const Object &O, Domain &Values) {
  return Values.view(Value::pointer(O), *O.Declared->Type, ir::ViewKind::Hint);
}

Value Interpreter::compute(Frame &F, const ir::Instruction &I, State &S) {
  const ir::Function &Function = F.Function;
  auto Get = [&](ir::Register R) -> const Value & { return S.Registers[R]; };
  switch (I.Kind) {
  case Opcode::Unknown:
    return Values.unknown(I.Type);
  case Opcode::Unread:
    return Values.unknown(nullptr, Origin::Unread);
  case Opcode::Integer: {
    Value Number = Value::integer({I.Number});
    using enum ir::IntegerKind;
    const auto Kind = I.variant<ir::IntegerKind>();
    Number.CountsBytes = Kind != Plain && Kind != Character;
    Number.IsInBytes = Kind == Size || Kind == Character;
    if (I.Entry != ir::NoIndex)
      (Kind == Size ? Number.SizeOf : Number.SourceLiteral) =
          &Function.Literals[I.Entry];
    if (I.Type && llvm::isInt<31>(I.Number)) {
      Number.View = I.Type;
      Number.ViewOffset = I.Number;
    }
    return Number;
  }
  case Opcode::Handle: {
    const ir::Literal &SourceLiteral = Function.Literals[I.Entry];
    Value Handle =
        SourceLiteral.Datatype
            ? Value::handle(Types.predefined(*SourceLiteral.Datatype))
            : Value{.Kind = Value::Form::Operation,
                    .Target = SourceLiteral.Operation};
    Handle.SourceLiteral = &SourceLiteral;
    return Handle;
  }
  case Opcode::Text: {
    // Equal texts are one value, so that two comparisons with them agree.
    Symbol &Address = Values.Numbers.symbolFor(Algebra::TextAt, {I.Number}, {},
                                               Origin::Ranks, {.Low = 1});
    Address.Kind = Symbol::Form::Text;
    return Values.toPointer(Value::integer(Address.value()));
  }
  case Opcode::Special:
    return {.Kind = Value::Form::Special, .Number = {I.Variant}};
  case Opcode::FunctionAddress:
    return {.Kind = Value::Form::Function,
            .Target = &Function.Owner->Callees[I.Entry]};
  case Opcode::Local:
    return addressOf(local(F, I.Entry), Values);
  case Opcode::Global:
    return addressOf(Values.global(Function.Owner->Globals[I.Entry]), Values);
  case Opcode::Move:
    return Get(I.A);
  case Opcode::Load:
    Log.noteFollowed(Get(I.A), F.Active, S.PathCondition);
    return Store.load(S, Values.toPointer(Get(I.A)), *I.Type);
  case Opcode::Member:
    return Values.member(Get(I.A), *I.Type, I.Number);
  case Opcode::Element:
    return Values.element(
        Get(I.A), *I.Type,
        Values.Logic.simplify(Values.toInt(Get(I.B)), S.PathCondition));
  case Opcode::View:
    return Values.view(Get(I.A), *I.Type, I.variant<ir::ViewKind>());
  case Opcode::Binary:
    if (const Datatype *A = Get(I.A).datatype(), *B = Get(I.B).datatype();
        A && B && (A->isNull() || B->isNull()))
      Log.Facts.Probed.insert((A->isNull() ? B : A)->Named);
    if (const auto A = Get(I.A).known(), B = Get(I.B).known();
        A && B && I.variant<ir::Operator>() >= ir::Operator::NotEqual)
      LastGap = uint64_t(std::max(*A, *B)) - uint64_t(std::min(*A, *B));
    return Values.binary(I, Get(I.A), Get(I.B), Function, S.PathCondition);
  case Opcode::Convert:
    return Values.convert(I, Get(I.A), Function);
  case Opcode::Allocate:
    return allocate(F, I, S);
  default:
    return {};
  }
}

void Interpreter::declare(Frame &F, const ir::Instruction &I, State &S) {
  if (const Object *Old = F.Locals[I.Entry]) {
    endLife(*Old, {.Kind = MemoryFact::Form::OutOfScope}, S, Log);
    S.erase(*Old);
  }
  if (I.A != ir::NoRegister)
    Store.edit(S, local(F, I.Entry)).Size = Values.toInt(S.Registers[I.A]);
}

void Interpreter::fill(const ir::Instruction &I, State &S) {
  const Value First = Values.toPointer(S.Registers[I.A]);
  const Value Each = S.Registers[I.B];
  const Int Count = Values.toInt(S.Registers[I.C]);
  const Int Bytes = Values.Numbers.addMultiple({}, Count, I.Type->Size);
  if (Each.known() == 0)
    return Store.fill(S, First, Bytes, {.Kind = Value::Form::Zeros});
  if (!Count.known() || Count.Constant > budget::BuilderIterations) {
    Store.escape(S, Each);
    return Store.fill(S, First, Bytes, Values.newBytes());
  }
  for (int64_t Position = 0; Position < Count.Constant; ++Position) {
    const Value At = Values.element(First, *I.Type, {Position});
    Store.store(S, At, I.Type->Size, Each);
    if (mayHoldHandle(*I.Type))
      Handles.noteStore(At, Each);
  }
}

void Interpreter::reserve(const Frame &F, const ir::Instruction &I, State &S) {
  const Object *Storage = S.Registers[I.A].object();
  if (!Storage || Storage->HasRoom)
    return;
  if (I.B == ir::NoRegister) {
    Storage->HasRoom = true;
    return;
  }
  const Int Old = Values.toInt(S.Registers[I.B]);
  const Range Growth = Values.Logic.range(
      Values.Numbers.subtract(Values.toInt(S.Registers[I.C]), Old),
      S.PathCondition);
  Storage->HasRoom = Growth.Low < 0 && Old != Int{};
  if (Growth.Low > 0)
    endLife(*Storage,
            {.Kind = MemoryFact::Form::Outgrown,
             .In = &F.Active,
             .Where = F.Function.Literals[I.Entry].Written},
            S, Log);
}

/// Remembers the first variable that holds a truncated address, for its fix.
static void noteHolder(const Value &V, const ir::Variable *Holder) {
  if (const Symbol *Cut = findSymbol(V.Number, Symbol::Form::Truncated);
      Cut && !Cut->Lost->Holder)
    Cut->Lost->Holder = Holder;
}

/// Of the value that \p I has \p Computed from the \p Registers.
static const Handover *provenanceOf(const ir::Instruction &I,
                                    const Value &Computed,
                                    llvm::ArrayRef<Value> Registers,
                                    const Activation &In) {
  auto Subject = [&](ir::Register R) { return Registers[R].Provenance; };
  switch (I.Kind) {
  case Opcode::Move:
  case Opcode::View:
  case Opcode::Convert:
    return Subject(I.A);
  case Opcode::Load:
    return provenanceOfLoad(Registers[I.A], Computed, *I.Type, In);
  case Opcode::Element:
    return Subject(I.A) ? Subject(I.A) : Subject(I.B);
  case Opcode::Binary:
    return outermost(Subject(I.A), Subject(I.B), In);
  default:
    // A function that picks a member has chosen it, whoever gave the record.
    return nullptr;
  }
}

void Interpreter::store(const Frame &F, const ir::Instruction &I, State &S) {
  const Value To = Values.toPointer(S.Registers[I.A]);
  Value Stored = S.Registers[I.B];
  // A logged length stands for any, so that `n = 64; p = malloc(n)` shows a
  // formula.
  if (Log.OnlyLogs && !Log.IsInitializing && Stored.known() > 1 && nameOf(To) &&
      !isLengthOfContainer(To))
    Stored = Values.unknown(nullptr);
  if (To.object())
    noteHolder(Stored, To.object()->Declared);
  if (Stored.Target && describesMessage(To, *I.Type) &&
      !fromCaller(Stored.Provenance, F.Active))
    Stored.Provenance = &Values.make(Handover{&F.Active});
  Log.logWrite(F.Active, To, Stored, *I.Type, Values);
  Log.noteFollowed(To, F.Active, S.PathCondition);
  Handles.noteArray(To, Stored, S);
  // Fortran lets no dummy be another name for a variable that changes.
  if (!F.Function.Owner->IsFortran)
    Store.forgetAliases(S, To, *I.Type);
  if (mayHoldHandle(*I.Type))
    return Handles.storeHandle(S, To, I.Type->Size, Stored);
  Store.store(S, To, I.Type->Size, Stored);
}

void Interpreter::execute(Frame &F, const ir::Instruction &I, State &S) {
  if (I.Kind <= Opcode::Allocate) {
    Value Computed = compute(F, I, S);
    Computed.Provenance = provenanceOf(I, Computed, S.Registers, F.Active);
    S.Registers[I.Result] = Computed;
    if (I.Kind == Opcode::Move && I.Entry != ir::NoIndex)
      noteHolder(Computed, &F.Function.Variables[I.Entry]);
    return;
  }

  auto Pointer = [&](ir::Register R) {
    return Values.toPointer(S.Registers[R]);
  };
  auto Number = [&](ir::Register R) {
    return Values.Logic.simplify(Values.toInt(S.Registers[R]), S.PathCondition);
  };
  switch (I.Kind) {
  case Opcode::Declare:
  case Opcode::Retire:
    return declare(F, I, S);
  case Opcode::Store:
    return store(F, I, S);
  case Opcode::Fill:
    return fill(I, S);
  case Opcode::Copy:
    for (const ir::Register R : {I.A, I.B})
      Log.noteAccess(Pointer(R), Number(I.C).known(), S.PathCondition);
    Handles.noteCopy(Pointer(I.A), Pointer(I.B), Number(I.C), S);
    return Store.copy(S, Pointer(I.A), Pointer(I.B), Number(I.C));
  case Opcode::Zero:
    return Store.fill(S, Pointer(I.A), Number(I.B),
                      {.Kind = Value::Form::Zeros});
  case Opcode::Forget:
    Log.noteAccess(Pointer(I.A),
                   I.B == ir::NoRegister ? std::nullopt : Number(I.B).known(),
                   S.PathCondition);
    if (I.B != ir::NoRegister)
      return Store.fill(S, Pointer(I.A), Number(I.B), Values.newBytes());
    // An absent macro may commit the handle that it is given.
    if (const Symbol *Handle = Number(I.A).symbol(); Handle && Handle->ReadFrom)
      Handles.noteCommit(*Handle->ReadFrom);
    Log.logUnknownWrite(Pointer(I.A), Values);
    return Store.expose(S, Pointer(I.A), /*Writes=*/true);
  case Opcode::Escape:
    return Store.escape(S, Pointer(I.A));
  case Opcode::ForgetAll:
    Log.Use.IsComplete = false;
    advanceTransfers(Progress::MayBeComplete, S);
    Store.forgetAll(S, F.FirstId, F.Given);
    for (ir::Index V = 0; V < F.Locals.size(); ++V)
      if (F.Locals[V])
        Store.expose(S, Value::pointer(*F.Locals[V]), /*Writes=*/true);
    std::ranges::fill(S.Registers, Value());
    for (const ir::Register R : F.Planned.LiveAfter.at(&I).set_bits())
      S.Registers[R] = Values.unknown(nullptr);
    return;
  case Opcode::Resize:
    if (const Value Storage = Pointer(I.A);
        Storage.object() && Storage.Number == Int{})
      Store.resize(S, *Storage.object(), Number(I.B));
    return;
  case Opcode::Reserve:
    return reserve(F, I, S);
  case Opcode::Access:
    return Log.noteAccess(Pointer(I.A), Number(I.B).known(), S.PathCondition);
  case Opcode::Bound:
    noteAxes(Number(I.B));
    if (const Value Array = Pointer(I.A);
        Array.object() && Array.Number == Int{} &&
        Array.object()->Address.origin() == Origin::Parameter &&
        F.Active.Depth == 0)
      Array.object()->SoleSize = Number(I.B);
    return;
  case Opcode::Release:
    if (const Object *Freed = Pointer(I.A).object();
        Freed && Freed->Kind >= Object::Form::Heap) {
      const MemoryFact End{.In = &F.Active,
                           .PathCondition = S.PathCondition,
                           .Where = F.Function.Literals[I.Entry].Written};
      endLife(*Freed, End, S, Log);
      // In a loop, one object may stand for the block that replaces it too.
      if (LoopDepth == 0)
        Freed->Freed = &Values.make(MemoryFact(End));
      S.erase(*Freed);
    }
    return;
  case Opcode::AtExit:
    S.AtExit.push_back(&F.Function.Owner->Callees[I.Entry]);
    return;
  default:
    llvm_unreachable("calls are run by runBlock");
  }
}

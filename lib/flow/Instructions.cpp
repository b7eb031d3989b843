#include "flow/Budgets.h"
#include "flow/Interpreter.h"
#include "flow/Provenance.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Opcode;

static void describe(Object &O, const ir::Variable &V) {
  O.Declared = &V;
  O.Where = V.Declared;
  if (V.Type->Size != layout::UnknownSize)
    O.Size = Int{V.Type->Size};
}

const Object &Interpreter::local(Frame &F, ir::Index Variable) {
  if (!F.Locals[Variable]) {
    Object &Made = Values.newObject(Object::Form::Local);
    describe(Made, F.Function.Variables[Variable]);
    Made.MadeIn = &F.Active;
    F.Locals[Variable] = &Made;
  }
  return *F.Locals[Variable];
}

const Object &Interpreter::global(const ir::Global &G) {
  const Object *&Known = Globals[G.Linked];
  if (!Known) {
    Object &Made = Values.newObject(Object::Form::Global);
    describe(Made, G.Linked->Declared);
    Made.Global = G.Linked;
    Known = &Made;
  }
  return *Known;
}

Memory::ContentsRef Interpreter::initialValue(const Object &Global) {
  const ir::Function *Initializer = Global.Global->Initializer;
  // The entry is null while the initializer runs, which ends any cycle.
  if (!Initializer || !InitialValues.try_emplace(&Global).second)
    return InitialValues.lookup(&Global);

  State Before{.Epoch = Values.newId()};
  Store.edit(Before, Global).Background = {.Is = Value::Form::Zeros};
  llvm::SaveAndRestore OutOfTurn(Initializing, true);
  llvm::SaveAndRestore Gap(LastGap);
  const States After = runUncalled(*Initializer, std::move(Before));
  if (After.size() != 1)
    return nullptr;
  return InitialValues[&Global] = Store.contents(After.front(), Global);
}

Value Interpreter::allocate(const Frame &F, const ir::Instruction &I,
                            State &S) {
  using enum ir::AllocationKind;
  const auto How = I.how<ir::AllocationKind>();
  const Int Bytes = Values.toInt(S.Registers[I.A]);
  Object &Made = Values.newObject(How == Storage ? Object::Form::Storage
                                                 : Object::Form::Heap);
  Made.Where = F.Function.Literals[I.Entry].Written;
  Made.MadeIn = &F.Active;
  Made.MadeOn = S.Taken;
  Made.IsStrided = How == Strided;
  Contents &Held = Store.edit(S, Made);
  Held.Exposed = false;
  Held.Background = How == Unset    ? Value()
                    : How == Zeroed ? Value{.Is = Value::Form::Zeros}
                                    : Values.newBytes();
  if (How != Presumed ||
      (S.Registers[I.A].CountsBytes && Bytes.known().value_or(1) > 0))
    (How == Storage ? Held.Size : Made.Size) = Bytes;
  noteDimensions(Bytes);
  return Value::pointer(Made);
}

/// A pointer to a variable, which sees its type.
static Value addressOf(const Object &O, Domain &Values) {
  return Values.view(Value::pointer(O), *O.Declared->Type, ir::ViewKind::Hint);
}

Value Interpreter::compute(Frame &F, const ir::Instruction &I, State &S) {
  const ir::Function &Function = F.Function;
  auto Get = [&](ir::Register R) -> const Value & { return S.Registers[R]; };
  switch (I.Does) {
  case Opcode::Unknown:
    return Values.unknown(I.Type);
  case Opcode::Integer: {
    Value Number = Value::integer({I.Number});
    using enum ir::IntegerKind;
    const auto Kind = I.how<ir::IntegerKind>();
    Number.CountsBytes = Kind != Plain && Kind != Character;
    Number.IsInBytes = Kind == Size || Kind == Character;
    if (I.Entry != ir::NoIndex)
      Number.Spelled = &Function.Literals[I.Entry];
    if (I.Type && llvm::isInt<31>(I.Number)) {
      Number.View = I.Type;
      Number.ViewOffset = I.Number;
    }
    return Number;
  }
  case Opcode::Handle: {
    const ir::Literal &Spelled = Function.Literals[I.Entry];
    Value Handle =
        Spelled.Datatype
            ? Value::handle(Types.predefined(*Spelled.Datatype))
            : Value{.Is = Value::Form::Operation, .Target = Spelled.Operation};
    Handle.Spelled = &Spelled;
    return Handle;
  }
  case Opcode::Text:
    // Equal texts are one value, so that two comparisons with them agree.
    return Values.toPointer(Value::integer(Values.Numbers.apply(
        Algebra::TextAt, {I.Number}, {}, Origin::Ranks, {.Low = 1})));
  case Opcode::Special:
    return {.Is = Value::Form::Special, .Number = {I.How}};
  case Opcode::FunctionAddress:
    return {.Is = Value::Form::Function,
            .Target = &Function.Owner->Callees[I.Entry]};
  case Opcode::Local:
    return addressOf(local(F, I.Entry), Values);
  case Opcode::Global:
    return addressOf(global(Function.Owner->Globals[I.Entry]), Values);
  case Opcode::Move:
    return Get(I.A);
  case Opcode::Load:
    return Store.load(S, Values.toPointer(Get(I.A)), *I.Type);
  case Opcode::Member:
    return Values.member(Get(I.A), *I.Type, I.Number);
  case Opcode::Element:
    return Values.element(
        Get(I.A), *I.Type,
        Values.Logic.simplify(Values.toInt(Get(I.B)), S.Taken));
  case Opcode::View:
    return Values.view(Get(I.A), *I.Type, I.how<ir::ViewKind>());
  case Opcode::Binary:
    if (const Datatype *A = Get(I.A).datatype(), *B = Get(I.B).datatype();
        A && B && (A->isNull() || B->isNull()))
      Result.Facts.Probed.insert((A->isNull() ? B : A)->Named);
    if (const auto A = Get(I.A).known(), B = Get(I.B).known();
        A && B && I.how<ir::Operator>() >= ir::Operator::NotEqual)
      LastGap = uint64_t(std::max(*A, *B)) - uint64_t(std::min(*A, *B));
    return Values.binary(I, Get(I.A), Get(I.B), Function, S.Taken);
  case Opcode::Convert:
    return Values.convert(I, Get(I.A), Function);
  case Opcode::Allocate:
    return allocate(F, I, S);
  default:
    return {};
  }
}

void Interpreter::declare(Frame &F, const ir::Instruction &I, State &S) {
  if (F.Locals[I.Entry])
    S.erase(*F.Locals[I.Entry]);
  if (I.A != ir::NoRegister)
    Store.edit(S, local(F, I.Entry)).Size = Values.toInt(S.Registers[I.A]);
}

void Interpreter::fill(const ir::Instruction &I, State &S) {
  const Value First = Values.toPointer(S.Registers[I.A]);
  const Value Each = S.Registers[I.B];
  const Int Count = Values.toInt(S.Registers[I.C]);
  const Int Bytes = Values.Numbers.addMultiple({}, Count, I.Type->Size);
  if (Each.known() == 0)
    return Store.fill(S, First, Bytes, {.Is = Value::Form::Zeros});
  if (!Count.known() || Count.Constant > budget::BuilderIterations) {
    Store.lose(S, Each);
    return Store.fill(S, First, Bytes, Values.newBytes());
  }
  for (int64_t Position = 0; Position < Count.Constant; ++Position) {
    const Value At = Values.element(First, *I.Type, {Position});
    Store.store(S, At, I.Type->Size, Each);
    if (mayHoldHandle(*I.Type))
      noteStore(At, Each);
  }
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
  auto Of = [&](ir::Register R) { return Registers[R].Provenance; };
  switch (I.Does) {
  case Opcode::Move:
  case Opcode::View:
  case Opcode::Convert:
    return Of(I.A);
  case Opcode::Load:
    return provenanceOfLoad(Registers[I.A], Computed, *I.Type, In);
  case Opcode::Element:
    return Of(I.A) ? Of(I.A) : Of(I.B);
  case Opcode::Binary:
    return outermost(Of(I.A), Of(I.B), In);
  default:
    // A function that picks a member has chosen it, whoever gave the record.
    return nullptr;
  }
}

void Interpreter::store(const Frame &F, const ir::Instruction &I, State &S) {
  const Value To = Values.toPointer(S.Registers[I.A]);
  Value Stored = generalise(To, S.Registers[I.B]);
  if (To.object())
    noteHolder(Stored, To.object()->Declared);
  if (Stored.Target && describesMessage(To, *I.Type) &&
      !fromCaller(Stored.Provenance, F.Active))
    Stored.Provenance = &Values.make(Handover{&F.Active});
  logWrite(F.Function, To, Stored, *I.Type);
  // Fortran lets no dummy be another name for a variable that changes.
  if (!F.Function.Owner->IsFortran)
    Store.forgetAliases(S, To, *I.Type);
  if (mayHoldHandle(*I.Type))
    return storeHandle(S, To, I.Type->Size, Stored);
  Store.store(S, To, I.Type->Size, Stored);
}

void Interpreter::execute(Frame &F, const ir::Instruction &I, State &S) {
  if (I.Does <= Opcode::Allocate) {
    Value Computed = compute(F, I, S);
    Computed.Provenance = provenanceOf(I, Computed, S.Registers, F.Active);
    S.Registers[I.Result] = Computed;
    if (I.Does == Opcode::Move && I.Entry != ir::NoIndex)
      noteHolder(Computed, &F.Function.Variables[I.Entry]);
    return;
  }

  auto Pointer = [&](ir::Register R) {
    return Values.toPointer(S.Registers[R]);
  };
  auto Number = [&](ir::Register R) {
    return Values.Logic.simplify(Values.toInt(S.Registers[R]), S.Taken);
  };
  switch (I.Does) {
  case Opcode::Declare:
  case Opcode::Retire:
    return declare(F, I, S);
  case Opcode::Store:
    return store(F, I, S);
  case Opcode::Fill:
    return fill(I, S);
  case Opcode::Copy:
    noteCopy(Pointer(I.A), Pointer(I.B), Number(I.C), S);
    return Store.copy(S, Pointer(I.A), Pointer(I.B), Number(I.C));
  case Opcode::Zero:
    return Store.fill(S, Pointer(I.A), Number(I.B), {.Is = Value::Form::Zeros});
  case Opcode::Forget:
    if (I.B == ir::NoRegister)
      logUnknownWrite(Pointer(I.A));
    if (I.B == ir::NoRegister)
      return Store.expose(S, Pointer(I.A), /*Writes=*/true);
    return Store.fill(S, Pointer(I.A), Number(I.B), Values.newBytes());
  case Opcode::ForgetAll:
    Store.forgetAll(S);
    for (ir::Index V = 0; V < F.Locals.size(); ++V)
      if (F.Locals[V])
        Store.expose(S, Value::pointer(*F.Locals[V]), /*Writes=*/true);
    for (Value &Held : S.Registers)
      Held = Values.unknown(nullptr);
    return;
  case Opcode::Resize:
    if (const Value Storage = Pointer(I.A);
        Storage.object() && Storage.Number == Int{})
      Store.resize(S, *Storage.object(), Number(I.B));
    return;
  case Opcode::Bound:
    if (const Value Array = Pointer(I.A);
        Array.object() && Array.Number == Int{} &&
        Array.object()->Address.origin() == Origin::Parameter &&
        F.Active.Depth == 0)
      Array.object()->SoleSize = Number(I.B);
    return;
  case Opcode::Release:
    if (const Object *Freed = Pointer(I.A).object();
        Freed && Freed->Is >= Object::Form::Heap)
      S.erase(*Freed);
    return;
  case Opcode::AtExit:
    S.AtExit.push_back(&F.Function.Owner->Callees[I.Entry]);
    return;
  default:
    llvm_unreachable("calls are run by runBlock");
  }
}

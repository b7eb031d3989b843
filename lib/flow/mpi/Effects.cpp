
#include "flow/mpi/MpiCalls.h"
#include "flow/mpi/Requests.h"
#include "flow/mpi/Samples.h"
#include "llvm/ADT/SetVector.h"

using namespace mpitc;
using namespace mpitc::flow;
using mpi::Action;
using mpi::ArgumentType;
using mpi::Role;

void MpiCalls::storeOutput(const CallFact &Fact, Role Output, const Value &V,
                           State &S) {
  const int Position = Fact.routine().find(Output);
  if (Position == mpi::Absent)
    return;
  const Value &To = Fact.Arguments[Position];
  const ArgumentType Type = Fact.In->Function->Owner->typeOf(
      Fact.routine().Parameters[Position], Fact.routine());
  if (Type != ArgumentType::Other)
    Log.logWrite(*Fact.In, To, V, layoutOf(Type, Fact), Values);
  if (Type == ArgumentType::Datatype)
    return Handles.storeHandle(S, To, layoutOf(Type, Fact).Size, V);
  // Other handles are as wide as a datatype, except MPICH's files.
  const int64_t Size =
      Type != ArgumentType::Other ? layoutOf(Type, Fact).Size
      : Output == Role::File && !Fact.In->Function->Owner->IsFortran
          ? Types.Machine.Pointer.Size
          : layoutOf(ArgumentType::Datatype, Fact).Size;
  Store.store(S, To, Size, V);
}

void MpiCalls::receive(const CallFact &Fact, const mpi::Side &Into, State &S) {
  const Argument &Buffer = Fact.Arguments[Into.Buffer];
  const Datatype *Type =
      Into.Type == mpi::Absent ? nullptr : Fact.Arguments[Into.Type].datatype();
  // MPI_Get_address has exposed the objects that such a type can reach.
  if ((Type && Type->HasAddresses) ||
      (Buffer.is(ir::Special::Bottom) && !(Type && Type->Named)))
    Store.forgetShared(S);
  if (Fact.routine().Persistent)
    return Store.escape(S, Buffer);
  if (Fact.routine().Kind == Action::Broadcast && Fact.Rank.known() &&
      Fact.Rank.known() == Fact.known(Role::Root))
    return;

  if (!Type || !Type->Named) {
    // A derived type may also reach before the pointer.
    Value Whole = Buffer;
    Whole.Number = {};
    Whole.dropView();
    return Store.fill(S, Whole, std::nullopt, Values.newBytes());
  }
  std::optional<Int> Bytes;
  const typemap::Number Extent =
      Type->Map->bounds(typemap::Dialect::Standard).extent();
  if (Into.Repeats == mpi::Blocks::One && Extent)
    Bytes = Values.Numbers.addMultiple(
        {},
        Into.Count == mpi::Absent ? Int{1}
                                  : Values.toInt(Fact.Arguments[Into.Count]),
        *Extent);
  const Value Message = Values.newBytes();
  if (Fact.routine().Kind == Action::Broadcast)
    Values.noteSource(Message, Fact);
  // The fact hides from the rules which member of a partial record that is.
  const Value Given = S.Registers[Fact.Site->Arguments[Into.Buffer].Value];
  Store.fill(
      S, Given.isInPartialRecord() && Given.object() ? Given : Value(Buffer),
      Bytes, Message);
}

void MpiCalls::forgetOutputs(const CallFact &Fact, State &S) {
  const mpi::Routine &Routine = Fact.routine();
  for (const mpi::Side &Side : Routine.Sides)
    if (Side.Writes && Side.Buffer != mpi::Absent)
      receive(Fact, Side, S);
  for (auto [Expected, Actual] :
       llvm::zip(Routine.Parameters, Fact.Arguments)) {
    // MPI keeps the value of an attribute, and gives it back to any code.
    if (Routine.Kind == Action::Inspect &&
        Expected.Type == ArgumentType::Choice &&
        Expected.Passed < mpi::Passing::Out)
      Store.escape(S, Actual);
    // Completion.cpp writes statuses and new requests.
    if (Expected.Passed < mpi::Passing::Out || Expected.Plays == Role::Buffer ||
        (Expected.Passed == mpi::Passing::Out &&
         (Expected.Plays == Role::Status || Expected.Plays == Role::Request)))
      continue;
    if (Expected.Type == ArgumentType::Datatype)
      Handles.noteStore(Actual, {});
    Store.forgetMember(S, Actual);
  }
}

Value MpiCalls::packedBytes(const CallFact &Fact, int Count, int Type) {
  // Both libraries pack without a header. The external form has other sizes.
  const Datatype *Packed = Fact.Arguments[Type].datatype();
  const typemap::Number Size =
      Packed && Fact.find(Role::Comm) ? Packed->Map->size() : std::nullopt;
  Value Bytes =
      Value::integer(Size ? Values.Numbers.addMultiple(
                                {}, Values.toInt(Fact.Arguments[Count]), *Size)
                          : Values.Numbers.unknown());
  Bytes.IsInBytes = true;
  return Bytes;
}

void MpiCalls::pack(const CallFact &Fact, State &S) {
  // The position in external data is not followed.
  if (!Fact.find(Role::Position))
    return forgetOutputs(Fact, S);
  const mpi::Side &Data = Fact.routine().typedSide();
  const llvm::ArrayRef<Operand> Before = Fact.find(Role::Position)->Items;
  Value After = packedBytes(Fact, Data.Count, Data.Type);
  After.Number = Before.empty() ? Values.Numbers.unknown()
                                : Values.Numbers.add(After.Number,
                                                     Values.toInt(Before[0]));
  forgetOutputs(Fact, S);
  storeOutput(Fact, Role::Position, After, S);
}

void MpiCalls::construct(CallFact &Fact, State &S) {
  Types.construct(Fact, Values);
  if (Fact.find(Role::Displacements) && !Fact.known(Role::Count))
    Fact.Samples = sampleBlocks(Fact, Log.Writes, Values);
  Fact.forEachPart([&](const Datatype &Part) {
    if (HandleState *Known = S.find(&Part))
      Known->IsPart = true;
  });
  HandleState Handle{Fact.Result};
  if (Fact.routine().Kind == Action::Dup) {
    Handle.Committed = Fact.find(Role::OldType)->Committed;
    Fact.Result->MayBeCommitted = Handle.Committed != Commitment::No;
  }
  S.Handles.push_back(Handle);
  storeOutput(Fact, Role::NewType, Value::handle(*Fact.Result), S);
}

void MpiCalls::commit(const CallFact &Fact, State &S) {
  const Argument &Pointer = *Fact.find(Role::Type);
  if (Slot *In = Handles.slotAt(Pointer);
      In && (Pointer.Items.empty() || !Pointer.Items[0].datatype() ||
             Pointer.Items[0].FromSlot))
    Handles.noteCommit(*In);
  // An unknown handle may be any of the others, above all those of its array.
  if (Pointer.Items.empty() || !Pointer.Items[0].datatype())
    for (const HandleState &Other : S.Handles)
      Other.Type->MayBeCommitted = true;
  if (const Contents *Array = Pointer.object() && Pointer.Number.Symbolic
                                  ? S.find(*Pointer.object())
                                  : nullptr)
    for (const Cell &C : Array->Cells)
      if (HandleState *Known = S.find(C.Holds.datatype());
          Known && Known->Committed == Commitment::No)
        Known->Committed = Commitment::Unknown;
  for (const Operand &Handle : Pointer.Items) {
    if (const Symbol *Unknown = Handle.Number.symbol();
        Unknown && Unknown->ReadFrom)
      Handles.noteCommit(*Unknown->ReadFrom);
    if (Handle.datatype())
      Handle.datatype()->MayBeCommitted = true;
    if (HandleState *Known = S.find(Handle.datatype()))
      Known->Committed = Commitment::Yes;
  }
}

void MpiCalls::free(const CallFact &Fact, State &S) {
  const Argument &Pointer = *Fact.find(Role::Type);
  for (const Operand &Handle : Pointer.Items)
    if (HandleState *Known = S.find(Handle.datatype());
        Known && !Known->FreedBy && !Handle.FromSlot) {
      Known->FreedBy = &Fact;
      // The path may yet be merged with one that never made the handle.
      Log.Facts.Handles.push_back({Known->Type, HandleFact::Fate::Fine,
                                   S.PathCondition, Fact.In->Function});
    }
  static const mpi::Predefined &Null =
      *mpi::findPredefined("MPI_DATATYPE_NULL");
  Value Cleared = Value::handle(Types.predefined(Null));
  // A literal without a datatype tells the rules that a free left the null.
  Cleared.SourceLiteral = &Values.make(ir::Literal{Fact.Site->Where});
  Handles.storeHandle(S, Pointer, layoutOf(ArgumentType::Datatype, Fact).Size,
                      Cleared);
}

/// An unknown that is one of two answers, if the libraries give no third.
static std::optional<Int>
eitherAnswer(const typemap::Typemap &Type,
             typemap::Number (*Measure)(const typemap::Bounds &),
             Algebra &Numbers) {
  llvm::SmallSetVector<int64_t, 3> Answers;
  for (const typemap::Dialect In : typemap::AllDialects) {
    const typemap::Number Bytes = Measure(Type.bounds(In));
    if (!Bytes || !llvm::isInt<63>(*Bytes))
      return std::nullopt;
    Answers.insert(*Bytes);
  }
  if (Answers.size() != 2)
    return std::nullopt;
  Symbol &IsSecond = Numbers.newSymbol(Origin::Opaque);
  IsSecond.Bounds = {0, 1};
  return Numbers.addMultiple({Answers[0]}, IsSecond.value(),
                             Answers[1] - Answers[0]);
}

void MpiCalls::measure(CallFact &Fact, State &S) {
  const Datatype *Type = Fact.find(Role::Type)->datatype();
  using Measure = typemap::Number (*)(const typemap::Bounds &);
  auto Answer = [&](Role Output, typemap::Number Bytes,
                    std::optional<Int> Either = std::nullopt) {
    Value Known = Bytes    ? Value::integer({*Bytes})
                  : Either ? Value::integer(*Either)
                           : Values.unknown(nullptr);
    if ((Output == Role::Size || Output == Role::Extent) && Fact.find(Output))
      Fact.Answer = Known.Number;
    Known.CountsBytes = Known.IsInBytes = true;
    Known.Assumed = Fact.find(Role::Type)->Assumed;
    storeOutput(Fact, Output, Known, S);
  };
  auto AnswerIfAgreed = [&](Role Output, Measure Query) {
    typemap::Number Bytes;
    std::optional<Int> Either;
    if (Type && !Fact.find(Role::File)) {
      Bytes = agreedOn(*Type->Map, Query);
      Either = eitherAnswer(*Type->Map, Query, Values.Numbers);
      Type->IsExtentProbed |=
          !Bytes && Fact.find(Output) && !Type->Map->Portable;
    }
    Answer(Output, Bytes, Either);
  };
  using typemap::Bounds;
  Answer(Role::Size, Type ? Type->Map->size() : std::nullopt);
  AnswerIfAgreed(Role::LowerBound, [](const Bounds &B) { return B.Lower; });
  AnswerIfAgreed(Role::UpperBound, [](const Bounds &B) { return B.Upper; });
  AnswerIfAgreed(Role::Extent, [](const Bounds &B) { return B.extent(); });
  AnswerIfAgreed(Role::TrueLowerBound,
                 [](const Bounds &B) { return B.TrueLower; });
  AnswerIfAgreed(Role::TrueExtent,
                 [](const Bounds &B) { return B.trueExtent(); });
}

void MpiCalls::countReceived(CallFact &Fact, State &S) {
  forgetOutputs(Fact, S);
  const layout::Type &Count =
      layoutOf(Fact.routine().Parameters.back().Type, Fact);
  Value Answer = Store.load(S, Fact.Arguments.back(), Count);
  Fact.Answer = Values.toInt(Answer);
  const Datatype *Unit = Fact.find(Role::Type)->datatype();
  Answer.IsInBytes = Unit && Unit->Named && Unit->Map->size() == 1;
  if (Answer.IsInBytes)
    Store.store(S, Fact.Arguments.back(), Count.Size, Answer);
}

void MpiCalls::tellCombiner(const CallFact &Fact, State &S) {
  const Datatype *Type = Fact.find(Role::Type)->datatype();
  const std::optional<int64_t> Named =
      Fact.In->Function->Owner->Library.CombinerNamed;
  if (!Named || !Type ||
      (Type->Built && Type->Built->routine().Kind == Action::SelectType))
    return;
  Int Combiner{*Named};
  if (!Type->Named) {
    Combiner = Values.Numbers.unknown();
    S.PathCondition =
        Values.Logic.assume(Values.Numbers.subtract(Combiner, {*Named}), true,
                            S.PathCondition, {Fork::Form::Actual});
  }
  storeOutput(Fact, Role::Result, Value::integer(Combiner), S);
}

void MpiCalls::decode(const CallFact &Fact, State &S) {
  const Datatype *Type = Fact.find(Role::Type)->datatype();
  if (!Type || !Type->Built || !Type->Built->routine().isConstructor())
    return;
  llvm::SmallVector<Value, 4> Parts;
  if (const Argument *Old = Type->Built->find(Role::OldType))
    Parts.push_back(*Old);
  else
    for (const TypeBlock &B : Type->Built->Blocks)
      Parts.push_back(B.Type);

  const int64_t Size = layoutOf(ArgumentType::Datatype, Fact).Size;
  Value At = *Fact.find(Role::ContentTypes);
  for (const Value &Part : Parts) {
    const Datatype *Inner = Part.datatype();
    if (Inner && Inner->Named) {
      Store.store(S, At, Size, Part);
    } else if (Inner && Inner->Built->routine().Kind != Action::SelectType) {
      const Datatype &Copy = Types.imitate(Inner, Fact, Values);
      Copy.MayBeCommitted = true;
      S.Handles.push_back({&Copy, Commitment::Unknown});
      Store.store(S, At, Size, Value::handle(Copy));
    }
    At.Number = Values.Numbers.add(At.Number, {Size});
  }
}

CallFact &MpiCalls::record(const ir::Call &C, const Activation &In, bool InLoop,
                           State &S) {
  CallFact &Fact =
      Values.make(CallFact{.Site = &C,
                           .In = &In,
                           .PathCondition = S.PathCondition,
                           .InLoop = InLoop,
                           .Finalized = HasSessions ? nullptr : S.Finalized});
  recordArguments(Fact, S);
  if (!recordAlternatives(Fact, S))
    Log.Facts.Calls.push_back(&Fact);
  noteFreedBuffers(Fact, S, Log);
  return Fact;
}

std::optional<Value> MpiCalls::run(const ir::Call &C, const Activation &In,
                                   bool InLoop, State &S) {
  CallFact &Fact = record(C, In, InLoop, S);
  const mpi::Routine &Routine = Fact.routine();
  for (const mpi::Side &Side : Routine.Sides)
    if (Side.Buffer != mpi::Absent && !Side.RootOnly &&
        (Side.Count == mpi::Absent || Fact.Arguments[Side.Count].known() != 0))
      Log.noteFollowed(Fact.Arguments[Side.Buffer], In, S.PathCondition);
  const Value Created{.Kind = Value::Form::MpiObject, .Target = &Fact};

  switch (Routine.isConstructor() ? Action::Dup : Routine.Kind) {
  case Action::Dup:
    construct(Fact, S);
    break;
  case Action::SelectType:
    Fact.Result = &Types.imitate(Types.matching(Fact), Fact, Values);
    Fact.Result->MayBeCommitted = true;
    storeOutput(Fact, Role::NewType, Value::handle(*Fact.Result), S);
    break;
  case Action::Commit:
    commit(Fact, S);
    break;
  case Action::Free:
    free(Fact, S);
    break;
  case Action::Measure:
    measure(Fact, S);
    break;
  case Action::Pack:
    pack(Fact, S);
    break;
  case Action::PackSize:
    storeOutput(
        Fact, Role::Size,
        packedBytes(Fact, Routine.find(Role::Count), Routine.find(Role::Type)),
        S);
    break;
  case Action::Start:
    start(Fact, S);
    break;
  case Action::Complete:
    complete(Fact, S);
    break;
  case Action::Probe:
    forgetOutputs(Fact, S);
    advanceTransfers(Progress::Overtaken, S);
    fillStatuses(Fact, &Fact, S);
    break;
  case Action::CountReceived:
    countReceived(Fact, S);
    break;
  case Action::GetEnvelope:
    forgetOutputs(Fact, S);
    tellCombiner(Fact, S);
    break;
  case Action::GetContents:
    forgetOutputs(Fact, S);
    decode(Fact, S);
    break;
  case Action::GetAddress: {
    Value Address = *Fact.find(Role::Location);
    if (Address.object())
      Store.edit(S, *Address.object()).Exposed = true;
    Address.Number = Values.toInt(Address);
    Address.Kind = Value::Form::Integer;
    Address.Target = nullptr;
    storeOutput(Fact, Role::Result, Address, S);
    break;
  }
  case Action::AddressAdd:
  case Action::AddressDiff:
    return Values.binary(
        {.Variant = llvm::to_underlying(Routine.Kind == Action::AddressAdd
                                            ? ir::Operator::Add
                                            : ir::Operator::Subtract)},
        Fact.Arguments[0], Fact.Arguments[1], *In.Function, S.PathCondition);
  case Action::CommRank:
  case Action::CommSize:
    storeOutput(Fact, Role::Result,
                Value::integer(Routine.Kind == Action::CommRank ? Fact.Rank
                                                                : Fact.Size),
                S);
    break;
  case Action::CommDup:
  case Action::CommSplit:
  case Action::CommTopology:
  case Action::OpCreate:
    storeOutput(Fact, Role::Result, Created, S);
    break;
  case Action::FileOpen:
    storeOutput(Fact, Role::File, Created, S);
    break;
  case Action::WindowCreate:
  case Action::Sized:
    if (const Argument *Base = Fact.find(Role::Location))
      Store.escape(S, *Base);
    else
      forgetOutputs(Fact, S);
    if (Routine.Kind == Action::WindowCreate)
      storeOutput(Fact, Role::Window, Created, S);
    break;
  case Action::Finalize:
    S.Finalized = &Fact;
    S.KnowsFinalized = true;
    break;
  case Action::IsFinalized:
    storeOutput(Fact, Role::Result,
                S.KnowsFinalized ? Value::integer({S.Finalized != nullptr})
                                 : Values.unknown(nullptr),
                S);
    break;
  case Action::Abort:
    return std::nullopt;
  default:
    forgetOutputs(Fact, S);
  }

  noteProgress(Fact, S);
  if (Routine.Collective && !Routine.Sides.empty() && Fact.find(Role::Comm))
    S.History =
        Values.Numbers.apply(Algebra::AfterCollective, S.History, Fact.Comm);
  // By default, a routine for files returns its error. Any other aborts the
  // job, and so is taken to succeed.
  return Routine.find(Role::File) == mpi::Absent
             ? Value::integer({})
             : Values.unknown(nullptr, Origin::Input);
}

#include "frontend/flang/lower/Lowering.h"

using namespace mpitc;
using namespace mpitc::fortran;
using ir::Access;
using ir::NoRegister;
using ir::Register;
using Form = Expression::Form;

ProcedureLowering::Place ProcedureLowering::pass(const Expression &Operand,
                                                 bool MayWrite,
                                                 bool KeepsStride) {
  if (Operand.Kind == Form::Sentinel)
    return {B.compute(
        {.Kind = ir::Opcode::Special, .Variant = uint8_t(Operand.Number)})};
  if (Operand.Kind != Form::Designator)
    return temporary(Operand);

  Place Found = locate(Operand);
  if (Found.Lies == Density::Contiguous)
    return Found;
  if (MayWrite &&
      (!Operand.Type || isTracked(Operand.Type) || Operand.Type->isRecord()))
    forget(Found);
  if (Found.Lies == Density::Strided)
    allocate(Found, Operand.Written,
             KeepsStride ? ir::AllocationKind::Strided
                         : ir::AllocationKind::Unknown);
  else if (Operand.Type)
    Found.Address =
        B.view(B.unknown(Types.Pointer), Operand.Type, ir::ViewKind::Hint);
  return Found;
}

ir::Argument ProcedureLowering::mpiArgument(const Expression *Operand,
                                            const mpi::Routine &Routine,
                                            const mpi::Parameter &Expected) {
  if (!Operand)
    return {B.unknown()};
  ir::Argument Actual = fortran::describe(*Operand);
  if (Expected.Passed == mpi::Passing::Value &&
      Expected.Type != mpi::ArgumentType::Choice) {
    Actual.Value = valueAs(
        *Operand, Expected.Type == mpi::ArgumentType::Datatype ? Types.Handle
                                                               : Operand->Type);
    return Actual;
  }
  if (Expected.Plays == mpi::Role::Function) {
    Actual.Value = value(Operand);
    return Actual;
  }
  Place Passed = pass(*Operand, Expected.Passed != mpi::Passing::In);
  if (Passed.Lies == Density::Perhaps && Expected.Plays == mpi::Role::Buffer)
    allocate(Passed, Operand->Written, ir::AllocationKind::Section);
  Actual.Value = Passed.Address;
  if (Expected.Plays == mpi::Role::Buffer)
    Actual.Pitches = pitchesOf(Passed);
  Actual.IsCopied = Passed.Lies == Density::Strided;
  Actual.MayBeCopied = Passed.Entity && Passed.Entity->IsAssumedShape &&
                       Operand->Rank > 0 &&
                       Operand->Parts.back().Subscripts.empty();
  // The address of a copy says nothing about the section.
  if (Actual.IsCopied && Routine.Kind == mpi::Action::GetAddress)
    Actual.Value = B.unknown(Types.Pointer);
  // Old code declares a buffer as any type, and passes what it likes.
  Actual.Untyped = Passed.Entity && Passed.Entity->Lives == Entity::Home::Dummy;
  // Raw storage is declared as an array of single characters.
  const Entity *Text = Passed.Entity;
  Actual.IsText = Text && Text->IsString && !Actual.Untyped && Text->Length &&
                  Text->Length->Kind == Expression::Form::Integer &&
                  Text->Length->Number > 1;
  return Actual;
}

/// See ir::Argument::IsOnlyUse.
static bool isOnlyUse(const Expression *Buffer, const Tree &Whole) {
  auto VariableOf = [](const Expression &E) {
    return E.Kind == Form::Designator ? E.Parts.front().Entity : nullptr;
  };
  const Entity *Variable = Buffer ? VariableOf(*Buffer) : nullptr;
  if (!Variable || Variable->Lives != Entity::Home::Local)
    return false;
  unsigned Uses = 0, ForRoot = 0;
  for (const Expression &E : Whole.Expressions) {
    Uses += VariableOf(E) == Variable;
    if (E.Kind == Form::Call && E.Callee && E.Callee->Routine)
      for (const mpi::Side &Side : E.Callee->Routine->Sides)
        ForRoot += Side.RootOnly && size_t(Side.Buffer) < E.Operands.size() &&
                   E.Operands[Side.Buffer] &&
                   VariableOf(*E.Operands[Side.Buffer]) == Variable;
  }
  return Uses <= ForRoot;
}

Register ProcedureLowering::mpiCall(const Expression &E,
                                    const ir::Surroundings &Around) {
  const llvm::ArrayRef<const Expression *> Given = E.Operands;
  const mpi::Routine &Routine = *E.Callee->Routine;
  const bool TakesSections = Types.TakesSections && isF08Call(Given);
  // Where the caller chooses the datatype, the buffer's type is a stand-in.
  const bool IsGeneric =
      llvm::any_of(llvm::zip(Routine.Parameters, Given), [](const auto &Pair) {
        const auto &[Expected, Argument] = Pair;
        return Expected.Type == mpi::ArgumentType::Datatype && Argument &&
               Argument->Kind == Form::Designator &&
               Argument->Parts.front().Entity->Lives == Entity::Home::Dummy;
      });
  ir::Call C{.Kind = ir::Call::Form::Mpi,
             .Routine = &Routine,
             .Where = E.Written,
             .Around = Around};
  for (const auto [Position, Expected] : llvm::enumerate(Routine.Parameters)) {
    C.Arguments.push_back(
        mpiArgument(Position < Given.size() ? Given[Position] : nullptr,
                    Routine, Expected));
    if (IsGeneric && Expected.Type == mpi::ArgumentType::Choice &&
        C.Arguments.back().Untyped)
      C.Arguments.back().Type = nullptr;
    C.Arguments.back().IsCopied &= !TakesSections;
    C.Arguments.back().MayBeCopied &= !TakesSections;
    C.IsDamaged |= (Expected.Type == mpi::ArgumentType::Choice ||
                    Expected.Type == mpi::ArgumentType::Datatype) &&
                   Position < Given.size() && Given[Position] &&
                   Given[Position]->IsDamaged;
  }
  // A predefined type has no stride to hold against them.
  for (const mpi::Side &Side : Routine.Sides)
    if (Side.Buffer != mpi::Absent && size_t(Side.Type) < Given.size() &&
        numberOf(Given[Side.Type]))
      C.Arguments[Side.Buffer].Pitches.clear();
  for (const mpi::Side &Side : Routine.Sides)
    if (Side.RootOnly && size_t(Side.Buffer) < Given.size())
      C.Arguments[Side.Buffer].IsOnlyUse = isOnlyUse(Given[Side.Buffer], Types);
  const Register Result = B.call(std::move(C), E.Type);
  if (const Expression *Status =
          Given.size() > Routine.Parameters.size() ? Given.back() : nullptr;
      Status && Status->Kind == Form::Designator && isTracked(Status->Type))
    B.store(locate(*Status).Address, Result, Status->Type);
  return Result;
}

void ProcedureLowering::passShared(const Procedure &Host, ir::Call &C) {
  for (const Entity *Shared : Host.Shared) {
    Binding Bound = Bindings.lookup(Shared);
    Bound.Address = addressOf(*Shared);
    forEachShared(*Shared, Bound, [&](Register &R, bool IsAddress) {
      C.Arguments.push_back(
          {R == NoRegister ? B.unknown() : R,
           IsAddress && !Shared->IsInput ? Access::Write : Access::None});
    });
  }
}

/// A number that a procedure gets with INTENT(IN) stays as it is, whomever that
/// hands it on to.
static bool isOwnInput(const Expression &Actual) {
  return Actual.Kind == Form::Designator && Actual.Parts.size() == 1 &&
         Actual.Parts.front().Entity->IsInput &&
         Actual.Parts.front().Entity->Dimensions.empty() && Actual.Type &&
         Actual.Type->isInteger();
}

Register ProcedureLowering::ownCall(const Expression &E) {
  const Procedure *Callee = E.Callee;
  const bool IsDirect = Callee && E.Name.empty() && E.Parts.empty();
  ir::Call C{.Kind =
                 IsDirect ? ir::Call::Form::Direct : ir::Call::Form::Indirect,
             .Callee = IsDirect ? Unit.callee(*Callee) : ir::NoIndex,
             .Method = E.Name,
             .Where = E.Written};
  if (!E.Parts.empty()) {
    C.Target = B.load(locate({.Parts = E.Parts}).Address, Types.Pointer);
    C.PassesMessage = !E.Operands.empty();
  }
  const bool HasInterface = Callee && Callee->HasInterface;
  std::vector<ir::Argument> Hidden;
  for (size_t Position = 0;
       Position < (HasInterface ? Callee->Dummies.size() : E.Operands.size());
       ++Position) {
    const Expression *Operand =
        Position < E.Operands.size() ? E.Operands[Position] : nullptr;
    const Entity *Dummy = HasInterface ? Callee->Dummies[Position] : nullptr;
    C.IsDamaged |= Operand && Operand->IsDamaged;
    const bool IsInput = (Dummy && (Dummy->IsInput || Dummy->IsByValue)) ||
                         (Operand && isOwnInput(*Operand));
    const Place Passed =
        Operand ? pass(*Operand, !IsInput,
                       Dummy && Dummy->IsAssumedShape && !Dummy->IsContiguous)
                : Place{B.integer(0)};
    const Access Allows =
        !IsInput ? Access::Write
        : Dummy && Dummy->Element && Dummy->Element->Kind == layout::Kind::Real
            ? Access::None
            : Access::Read;
    auto Add = [&](Register Address) {
      C.Arguments.push_back(
          Operand ? ir::Argument{.Value = Address,
                                 .Allows = Allows,
                                 .Untyped = !Operand->Type,
                                 .Written = Operand->Written,
                                 .Text = Operand->Text,
                                 .Type = Operand->Type,
                                 .IsByValue = Dummy && Dummy->IsByValue}
                  : ir::Argument{Address, Allows});
    };
    // An unknown callee may take the descriptor.
    if (Passed.Descriptor != NoRegister &&
        (Dummy ? Dummy->HasDescriptor : !Callee)) {
      Add(Passed.Descriptor);
      if (Dummy && Dummy->IsOutput && Dummy->IsAllocatable)
        B.store(Passed.Descriptor, B.integer(0), Types.Pointer);
      continue;
    }
    if (Dummy && Dummy->HasDescriptor) {
      B.forget(Passed.Address);
      C.Arguments.push_back(
          {Operand ? B.unknown(Types.Pointer) : B.integer(0)});
      continue;
    }
    Add(Passed.Address);
    for (size_t D = 0;
         Dummy && Dummy->IsAssumedShape && D < Dummy->Dimensions.size(); ++D)
      Hidden.push_back({D < Passed.Dimensions.size()
                            ? Passed.Dimensions[D].Extent
                            : B.unknown()});
    if (HasInterface ? Dummy && Dummy->IsString : Operand && Operand->IsString)
      Hidden.push_back(
          {Passed.Length == NoRegister ? B.unknown() : Passed.Length});
  }
  llvm::append_range(C.Arguments, Hidden);
  if (Callee && Callee->Host)
    passShared(*Callee->Host, C);
  return B.call(std::move(C),
                E.Rank == 0 && isTracked(E.Type) ? E.Type : nullptr);
}

static bool isWholeDescriptor(const Expression *E) {
  return E && E->Kind == Form::Designator && E->Type && !E->IsString &&
         E->Parts.back().Entity->HasDescriptor &&
         E->Parts.back().Subscripts.empty();
}

bool ProcedureLowering::moveAllocation(
    llvm::ArrayRef<const Expression *> Given) {
  if (Given.size() < 2 || !isWholeDescriptor(Given[0]) ||
      !isWholeDescriptor(Given[1]) ||
      size_t(llvm::count(Given, nullptr)) < Given.size() - 2)
    return false;
  const Place From = locate(*Given[0]), To = locate(*Given[1]);
  if (To.Entity->IsFinalized)
    B.forget(To.Address);
  B.release(To.Address, Given[1]->Written);
  describe(To.Descriptor, From);
  B.store(From.Descriptor, B.integer(0), Types.Pointer);
  return true;
}

bool ProcedureLowering::pointAtAddress(
    llvm::ArrayRef<const Expression *> Given) {
  // A fourth argument gives lower bounds.
  if (Given.size() < 3 || !Given[0] || !isWholeDescriptor(Given[1]) ||
      (Given[1]->Rank > 0 && !Given[2]) || (Given.size() > 3 && Given[3]))
    return false;
  Place Pointer = locate(*Given[1]);
  Pointer.Address = B.view(value(Given[0]), Given[1]->Type, ir::ViewKind::Cast);
  if (Given[1]->Rank > 0) {
    const Elements Extents = elements(*Given[2]);
    for (const auto [Position, D] : llvm::enumerate(Pointer.Dimensions))
      D = {B.integer(1), Extents.At(B.integer(Position))};
  }
  describe(Pointer.Descriptor, Pointer);
  return true;
}

/// Of a procedure that writes only its arguments, and keeps none.
Register ProcedureLowering::libraryCall(const Expression &E) {
  const Procedure &Callee = *E.Callee;
  const llvm::ArrayRef<const Expression *> Given = E.Operands;
  if (const llvm::StringRef Name = Callee.Name;
      Callee.Kind == Procedure::Form::Library &&
      ((Name == "move_alloc" && moveAllocation(Given)) ||
       (Name.ends_with("c_f_pointer") && pointAtAddress(Given))))
    return B.unknown();
  // The engine takes the result for input.
  if (Callee.Name == "command_argument_count")
    return B.call({.Kind = ir::Call::Form::Library}, E.Type);
  for (const auto [Position, Argument] : llvm::enumerate(Given)) {
    if (!Argument || Argument->Kind != Form::Designator)
      value(Argument);
    else if (Callee.Inputs >> std::min<size_t>(Position, 63) & 1)
      continue;
    else if (Callee.Kind == Procedure::Form::Library &&
             Argument->Parts.back().Entity->HasDescriptor &&
             Argument->Parts.back().Subscripts.empty())
      point({.Target = Argument});
    else
      forget(locate(*Argument));
  }

  auto Answer = [&](const Expression *To, Register Value) {
    if (To && To->Kind == Form::Designator && To->Rank == 0 && To->Type &&
        To->Type->Kind == layout::Kind::Signed)
      B.store(locate(*To).Address, Value, To->Type);
  };
  if (Callee.Kind == Procedure::Form::SizeOf && Given.size() > 1 && Given[0] &&
      Given[0]->Type && Given[0]->Type->hasSize() && !Given[0]->IsString)
    Answer(Given[1], B.bytes(Given[0]->Type->Size));
  // Calls are taken to succeed, as by default a failure aborts the job.
  if (Callee.Kind != Procedure::Form::Library && E.Number)
    Answer(Given.back(), B.integer(0));
  return B.unknown(isTracked(E.Type) ? E.Type : nullptr);
}

Register ProcedureLowering::call(const Expression &E,
                                 const ir::Surroundings &Around) {
  if (!E.Callee || E.Callee->Kind == Procedure::Form::Own ||
      (E.Callee->Other && E.Callee->Other->Keeps))
    return ownCall(E);
  if (E.Callee->Routine)
    return mpiCall(E, Around);
  // It may wait for other processes.
  if (E.Callee->Other && !E.Type)
    B.call({.Kind = ir::Call::Form::OtherMpi}, nullptr);
  const Register Result = libraryCall(E);
  if (E.Callee->Kind == Procedure::Form::Library &&
      (E.Callee->Name == "abort" || E.Callee->Name == "exit"))
    B.stop();
  return Result;
}

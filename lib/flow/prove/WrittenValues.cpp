#include "flow/prove/WrittenValues.h"
#include "flow/prove/CountText.h"
#include "typemap/Number.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Index;
using ir::Opcode;
using mpi::Action;

/// Assignments that may reach one use of a variable.
static constexpr unsigned MostAssignments = 12;

std::optional<int64_t>
WrittenValue::excessOver(const WrittenValue &Other) const {
  if (!Defined || !Other.Defined)
    return std::nullopt;
  const typemap::Number Excess =
      typemap::subtract(Defined->Constant, Other.Defined->Constant);
  const bool IsNamedLike =
      !mayBeUneven() && !Other.mayBeUneven() && Named.Symbolic &&
      Named.Symbolic == Other.Named.Symbolic &&
      typemap::subtract(Named.Constant, Other.Named.Constant) == Excess;
  return IsNamedLike || isDefinedLike(Other) ? Excess : std::nullopt;
}

WrittenValues::WrittenValues(const ir::Function &F, Algebra &Numbers,
                             Renaming Renamed)
    : F(F), Numbers(Numbers), Code(F), Renamed(Renamed) {
  findStores();
}

/// A number that is sent is as good as written, as its receiver has it too.
static bool mayWrite(const ir::Call &Site, size_t Position) {
  if (Site.Kind != ir::Call::Form::Mpi)
    return Site.Arguments[Position].Allows >= ir::Access::WriteScalars;
  const mpi::Parameter &Expected = Site.Routine->Parameters[Position];
  if (Expected.Plays == mpi::Role::Buffer && Site.Routine->Kind == Action::Send)
    return true;
  return Expected.Passed >= mpi::Passing::Out ||
         llvm::any_of(Site.Routine->Sides, [&](const mpi::Side &Each) {
           return Each.Writes && Each.Buffer == int(Position);
         });
}

bool WrittenValues::announces(Index At) {
  const ir::Call *Site =
      Code[At].Kind == Opcode::Call ? &F.Calls[Code[At].Entry] : nullptr;
  const mpi::Routine *Called = Site ? Site->Routine : nullptr;
  return Called && Called->Sides.size() == 2 &&
         (Called->Kind == Action::Exchange ||
          Called->Kind == Action::SendReceive) &&
         llvm::all_of(Called->Sides, [&](const mpi::Side &Each) {
           return operand(At, Site->Arguments[Each.Count].Value, Depth::None) ==
                  Int{1};
         });
}

std::optional<Int> WrittenValues::arrayOf(Index At, ir::Register Address) {
  const std::optional<Index> Source = sourceOf(At, Address);
  return Source && Code[*Source].Kind == Opcode::Element
             ? operand(*Source, Code[*Source].A, Depth::None)
             : operand(At, Address, Depth::None);
}

void WrittenValues::findStores() {
  for (Index At = 0; At < Code.size(); ++At) {
    const ir::Instruction &I = Code[At];
    auto Note = [&](ByAddress &Into, std::optional<Int> Address) {
      if (Address)
        Into[{Address->Constant, Address->Symbolic}].push_back(At);
    };
    auto NoteBoth = [&](ir::Register Address) {
      Note(Stores, operand(At, Address, Depth::None));
      Note(StoresInArrays, arrayOf(At, Address));
    };
    if (I.Kind == Opcode::Store || I.Kind == Opcode::Copy ||
        I.Kind == Opcode::Forget || I.Kind == Opcode::Fill) {
      NoteBoth(I.A);
      if (const std::optional<Index> Place = sourceOf(At, I.A);
          I.Kind == Opcode::Store && I.Type->isInteger() && Place &&
          Code[*Place].Kind == Opcode::Move && !F.Owner->IsFortran)
        StoresThroughPointers.push_back(At);
    } else if (I.Kind == Opcode::Declare) {
      Note(Stores, nameOf(F.Variables[I.Entry].Name));
    } else if (I.Kind == Opcode::Call) {
      const ir::Call &Site = F.Calls[I.Entry];
      for (const auto [Position, Actual] : llvm::enumerate(Site.Arguments))
        if (mayWrite(Site, Position))
          NoteBoth(Actual.Value);
        else if (Position == 0 && announces(At))
          Note(StoresInArrays, arrayOf(At, Actual.Value));
    }
  }
}

WrittenValues::Reaching WrittenValues::reaching(Index At,
                                                const ByAddress &Among,
                                                std::optional<Int> Address) {
  const auto Found = Address
                         ? Among.find({Address->Constant, Address->Symbolic})
                         : Among.end();
  return Found == Among.end() ? Reaching{.FromEntry = true}
                              : Code.reaching(At, Found->second);
}

std::optional<Int> WrittenValues::announcedAt(Index At, ir::Register Address) {
  const Reaching From = reaching(At, StoresInArrays, arrayOf(At, Address));
  if (From.FromEntry || From.Writers.size() != 1 ||
      !announces(From.Writers[0]) ||
      // As `for (int &n : counts) ++n` does.
      llvm::any_of(StoresThroughPointers, [&](Index Each) {
        return From.Writers[0] < Each && Each < At;
      }))
    return std::nullopt;
  Symbol &Number = Numbers.symbolFor(Algebra::BroadcastAt, nameOf(F.Signature),
                                     {From.Writers[0]});
  Announced.insert(&Number);
  return Number.value();
}

std::optional<Int> WrittenValues::announcedIn(const ir::Call &Site,
                                              int Position) {
  return announcedAt(Code.positionOf(Site), Site.Arguments[Position].Value);
}

bool WrittenValues::haveSameArray(const ir::Call &A, const ir::Call &B,
                                  int Position) {
  const Index Ours = Code.positionOf(A), Theirs = Code.positionOf(B);
  const std::optional<Int> Array =
      operand(Ours, A.Arguments[Position].Value, Depth::Copied);
  const Index First = std::min(Ours, Theirs), Last = std::max(Ours, Theirs);
  return Array &&
         Array == operand(Theirs, B.Arguments[Position].Value, Depth::Copied) &&
         llvm::none_of(llvm::seq(First + 1, Last), [&](Index At) {
           using enum Opcode;
           const ir::Instruction &I = Code[At];
           if (I.Kind != Call)
             return llvm::is_contained({Store, Copy, Forget, Fill}, I.Kind);
           // The other calls of such a series only read the table.
           return F.Calls[I.Entry].Routine != A.Routine;
         });
}

Int WrittenValues::nameOf(llvm::StringRef Name) {
  return Numbers.apply(Algebra::NameOf, {int64_t(llvm::xxh3_64bits(Name))}, {});
}

bool WrittenValues::assignsVariable(const ir::Instruction &I) {
  return I.Kind == Opcode::Move && I.Entry != ir::NoIndex;
}

bool WrittenValues::leavesUnset(const ir::Instruction &I) {
  return I.Kind == Opcode::Unset || I.Kind == Opcode::Declare;
}

Int WrittenValues::variableOf(const ir::Instruction &Assignment) {
  const Int Name = Numbers.apply(
      Algebra::HeldAt, nameOf(F.Variables[Assignment.Entry].Name), {});
  return Name.symbol() == Renamed.first ? Renamed.second->value() : Name;
}

std::optional<Index> WrittenValues::sourceOf(Index At, ir::Register R) const {
  if (R == ir::NoRegister)
    return std::nullopt;
  const Reaching From = Code.writersOf(At, R);
  if (From.FromEntry || From.Writers.size() != 1 || From.Writers[0] >= At)
    return std::nullopt;
  const ir::Instruction &I = Code[From.Writers[0]];
  return I.Kind == Opcode::Convert || I.Kind == Opcode::View
             ? sourceOf(From.Writers[0], I.A)
             : From.Writers[0];
}

ir::Register WrittenValues::assignedBy(Index At) const {
  return Code[At].Kind == Opcode::Store  ? Code[At].B
         : Code[At].Kind == Opcode::Move ? Code[At].A
                                         : ir::NoRegister;
}

bool WrittenValues::isArithmetic(Index Assignment) const {
  const std::optional<Index> Source =
      sourceOf(Assignment, assignedBy(Assignment));
  if (!Source)
    return false;
  const ir::Instruction &I = Code[*Source];
  if (I.Kind != Opcode::Load)
    return I.Kind == Opcode::Integer || I.Kind == Opcode::Binary ||
           I.Kind == Opcode::Move;
  const std::optional<Index> Address = sourceOf(*Source, I.A);
  return !Address || Code[*Address].Kind == Opcode::Local ||
         Code[*Address].Kind == Opcode::Global;
}

std::optional<Int> WrittenValues::operand(Index At, ir::Register R, Depth How) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (R == ir::NoRegister || Nesting > MostNesting)
    return std::nullopt;
  const Reaching From = Code.writersOf(At, R);
  for (const Index Writer : From.Writers)
    if (assignsVariable(Code[Writer]))
      return variable(variableOf(Code[Writer]), From, How);
  if (From.Writers.size() == 1 && !From.FromEntry)
    return result(From.Writers[0], How);
  // The methods of a class have `this` in common.
  if (const size_t Scope = F.identifier().data() - F.Name.data();
      R == 0 && From.Writers.empty() && !F.Owner->IsFortran && Scope > 0)
    return nameOf(llvm::StringRef(F.Name).take_front(Scope));
  // A parameter, or the result of a conditional expression.
  return variable(Numbers.apply(Algebra::NameOf, nameOf(F.Signature), {R}),
                  From, How);
}

Int WrittenValues::uneven(Int Name, llvm::ArrayRef<Index> From) {
  const auto [Known, IsNew] = Uneven.try_emplace(
      {Name.Symbolic, std::set<Index>(From.begin(), From.end())});
  if (IsNew)
    Known->second = Numbers.unknown(Origin::Merged);
  return Known->second;
}

std::optional<Int> WrittenValues::variable(Int Name, const Reaching &From,
                                           Depth How) {
  if (How == Depth::None)
    return Name;
  llvm::SmallVector<Index, 2> Writers = From.Writers;
  llvm::erase_if(Writers, [&](Index At) { return leavesUnset(Code[At]); });
  if (How == Depth::Named)
    return Writers.size() == 1 && !From.FromEntry && isArithmetic(Writers[0])
               ? assigned(Writers[0], Name, How)
               : Name;
  if (How == Depth::Copied) {
    const bool IsCopy = Writers.size() == 1 && !From.FromEntry &&
                        assignedBy(Writers[0]) != ir::NoRegister;
    const std::optional<Int> Value =
        IsCopy ? assigned(Writers[0], Name, How) : std::nullopt;
    return Value ? *Value : Writers.empty() ? Name : uneven(Name, Writers);
  }
  if (Writers.size() > MostAssignments)
    return uneven(Name, Writers);

  llvm::SmallVector<Int, 2> Values(From.FromEntry || Writers.empty(), Name);
  for (const Index Writer : Writers) {
    const std::optional<Int> Value = assigned(Writer, Name, How);
    if (!Value)
      return std::nullopt;
    // One more on some paths is how ranks share out a rest.
    if (llvm::any_of(Values, [&](Int Other) {
          return Other.Symbolic && Other.Symbolic == Value->Symbolic &&
                 Other != *Value;
        }))
      return uneven(Name, Writers);
    if (!llvm::is_contained(Values, *Value))
      Values.push_back(*Value);
  }
  if (Values.size() == 1)
    return Values.front();
  Int Choices;
  for (const Int Value : Values)
    Choices = Numbers.add(Choices, Numbers.apply(Algebra::OneOf, Value, {}));
  return Numbers.apply(Algebra::OneOf, Choices, Name);
}

std::optional<Int> WrittenValues::assigned(Index At, Int Name, Depth How) {
  if (llvm::is_contained(Open, At))
    return Name;
  const ir::Instruction &I = Code[At];
  if (const ir::Register Value = assignedBy(At); Value != ir::NoRegister) {
    if (assignsVariable(I) && Value < F.Parameters.size())
      return Name;
    // Each DO loop counts in a register of its own.
    if (How != Depth::Copied &&
        llvm::any_of(Code.writersOf(At, Value).Writers, [&](Index Step) {
          return Step > At && !assignsVariable(Code[Step]);
        }))
      return Name;
    Open.push_back(At);
    const std::optional<Int> Result = operand(At, Value, How);
    Open.pop_back();
    return Result;
  }
  const mpi::Routine *Called =
      I.Kind == Opcode::Call ? F.Calls[I.Entry].Routine : nullptr;
  if (!Called)
    return Numbers.apply(Algebra::OneOf, Name, {At});
  if (Called->Kind == Action::CommRank || Called->Kind == Action::CountReceived)
    return std::nullopt;
  const bool IsMessage =
      Called->Kind == Action::Send || Called->Kind == Action::Receive;
  return Numbers.apply(Algebra::BroadcastAt, Name,
                       nameOf(IsMessage ? "" : Called->Name));
}

std::optional<Int> WrittenValues::result(Index At, Depth How) {
  const std::pair Key(At, unsigned(How));
  if (const auto Known = Results.find(Key); Known != Results.end())
    return Known->second;
  const std::optional<Int> Value = compute(At, How);
  return Results[Key] = Value;
}

std::optional<Int> WrittenValues::combine(ir::Operator Op, Int A, Int B,
                                          Depth How) {
  using enum ir::Operator;
  if (A.known() && B.known())
    if (const std::optional<int64_t> Folded = fold(Op, A.Constant, B.Constant))
      return Int{*Folded};
  switch (Op) {
  case Add:
    return Numbers.add(A, B);
  case Subtract:
    return Numbers.subtract(A, B);
  case Multiply:
    return Numbers.multiply(A, B);
  case AtLeast:
    return A;
  default:
    // A test that is added to a count gives some ranks one more.
    if ((Op >= Equal && How == Depth::Defined) || How == Depth::Copied)
      return std::nullopt;
    return Numbers.apply(llvm::to_underlying(Op), A, B);
  }
}

std::optional<Int> WrittenValues::load(Index At, Depth How) {
  const ir::Register From = Code[At].A;
  if (How == Depth::Defined)
    if (const std::optional<Int> Number = announcedAt(At, From))
      return Number;
  return How == Depth::Copied ? copiedFrom(At) : contents(At, From, At, How);
}

std::optional<Int> WrittenValues::copiedFrom(Index At) {
  const ir::Register From = Code[At].A;
  const std::optional<Int> Address = operand(At, From, Depth::Copied);
  if (!Address)
    return std::nullopt;
  const Int Name = Numbers.apply(Algebra::HeldAt, *Address, {});
  Reads.try_emplace(Name.symbol(), Read{*Address, At});
  const std::optional<Index> Place = sourceOf(At, From);
  return Place && Code[*Place].Kind == Opcode::Element
             ? Name
             : variable(Name,
                        reaching(At, Stores, operand(At, From, Depth::None)),
                        Depth::Copied);
}

std::optional<Int> WrittenValues::contents(Index At, ir::Register From,
                                           Index When, Depth How) {
  const std::optional<Int> Written = operand(At, From, Depth::None);
  std::optional<Int> Address =
      How == Depth::Defined ? operand(At, From, How) : Written;
  // An uneven index says nothing about the number that it leads to.
  if (Address && Address->origin() == Origin::Merged)
    Address = Written;
  if (!Address)
    return std::nullopt;
  const Int Name = Numbers.apply(Algebra::HeldAt, *Address, {});
  return How == Depth::None
             ? Name
             : variable(Name, reaching(When, Stores, Written), How);
}

std::optional<Int> WrittenValues::compute(Index At, Depth How) {
  const ir::Instruction &I = Code[At];
  auto Operand = [&](ir::Register R) { return operand(At, R, How); };
  // Each iteration of a loop may get another result from these.
  if (How == Depth::Copied &&
      llvm::is_contained({Opcode::Call, Opcode::Allocate, Opcode::Unknown},
                         I.Kind))
    return uneven(nameOf(F.Signature), At);
  switch (I.Kind) {
  case Opcode::Integer:
    return Int{I.Number};
  case Opcode::Handle: {
    const mpi::Predefined *Type = F.Literals[I.Entry].Datatype;
    if (!Type)
      return Numbers.unknown();
    const Int Name = nameOf(Type->Name);
    Datatypes[Name.Symbolic] = Type;
    return Name;
  }
  case Opcode::Special:
    return Numbers.apply(Algebra::NameOf, {}, {I.Variant});
  case Opcode::Local:
    return nameOf(F.Variables[I.Entry].Name);
  case Opcode::Global:
    return nameOf(F.Owner->Globals[I.Entry].Declared.Name);
  case Opcode::View:
    // A dummy has no name here. One of a derived type is told by that type.
    if (F.Owner->IsFortran && I.A < F.Parameters.size() && I.Type &&
        I.Type->isRecord())
      return Numbers.apply(Algebra::NameOf, nameOf(I.Type->Canonical), {I.A});
    [[fallthrough]];
  case Opcode::Move:
  case Opcode::Convert:
    return Operand(I.A);
  case Opcode::Load:
    return load(At, How);
  case Opcode::Member:
  case Opcode::Element:
  case Opcode::Binary: {
    const std::optional<Int> A = Operand(I.A), B = I.Kind == Opcode::Member
                                                       ? Int{I.Number}
                                                       : Operand(I.B);
    if (!A || !B)
      return std::nullopt;
    if (I.Kind == Opcode::Binary)
      return combine(I.variant<ir::Operator>(), *A, *B, How);
    return Numbers.addMultiple(*A, *B,
                               I.Kind == Opcode::Member ? 1 : I.Type->Size);
  }
  case Opcode::Call: {
    const ir::Call &Site = F.Calls[I.Entry];
    if (Site.Kind != ir::Call::Form::Direct && !Site.Repeatable)
      return Numbers.unknown();
    Int Value = Site.Repeatable
                    ? Int{Site.Repeatable}
                    : Numbers.apply(Algebra::NameOf, nameOf(F.Owner->Path),
                                    {Site.Callee});
    for (const ir::Argument &Actual : Site.Arguments) {
      const std::optional<Int> Given = Operand(Actual.Value);
      if (!Given)
        return std::nullopt;
      Value = Numbers.apply(Algebra::NameOf, Value, *Given);
    }
    return Value;
  }
  default:
    return Numbers.unknown();
  }
}

WrittenValue WrittenValues::of(const ir::Call &Site, int Position) {
  const Index At = Code.positionOf(Site);
  const ir::Register R = Site.Arguments[Position].Value;
  // All that is left of a number whose type is absent is its text.
  if (const std::optional<Index> Source = sourceOf(At, R);
      Source && Code[*Source].Kind == Opcode::Unknown &&
      Site.Routine->Parameters[Position].Plays == mpi::Role::Count &&
      !Site.Arguments[Position].Text.empty()) {
    const CountText Count(Site.Arguments[Position].Text);
    const Int Value = Numbers.add(nameOf(Count.Stem), {Count.Plus});
    return {Value, Value};
  }
  const std::optional<Int> Named = operand(At, R, Depth::Named);
  WrittenValue Value{operand(At, R, Depth::Defined),
                     Named ? *Named : Numbers.unknown()};
  // All that one call announces is one unknown, so two of them seem to cancel.
  if (Value.known() && Value.Named.Symbolic && !Announced.empty())
    Value.Defined.reset();
  Value.IsAnnounced =
      Value.Defined &&
      llvm::any_of(allFactors(*Value.Defined), [&](const Symbol *Each) {
        return Announced.contains(Each);
      });
  if (Value.Defined && Value.Defined->Constant == 0)
    Value.Datatype = Datatypes.lookup(Value.Defined->Symbolic);
  return Value;
}

bool WrittenValues::isPrivate(Index At, ir::Register Pointer) {
  const std::optional<Index> Place = sourceOf(At, Pointer);
  if (!Place || Code[*Place].Kind != Opcode::Local)
    return false;
  const std::optional<Int> Address = operand(At, Pointer, Depth::None);
  return llvm::none_of(llvm::seq(Code.size()), [&](Index Each) {
    return (Code[Each].Kind == Opcode::Store || assignsVariable(Code[Each])) &&
           operand(Each, assignedBy(Each), Depth::None) == Address;
  });
}

llvm::SmallVector<Int, 2> WrittenValues::scalarMovedBy(const ir::Call &Header,
                                                       int Buffer, Index Use) {
  const Index At = Code.positionOf(Header);
  const ir::Register Pointer = Header.Arguments[Buffer].Value;
  const std::optional<Int> Address = operand(At, Pointer, Depth::None);
  const Reaching Moved = mayWrite(Header, Buffer)
                             ? Reaching{.Writers = {At}}
                             : reaching(At, Stores, Address),
                 Used = reaching(Use, Stores, Address);
  llvm::SmallVector<Int, 2> Forms;
  if (Moved.Writers != Used.Writers || Moved.FromEntry != Used.FromEntry ||
      (hasCallBetween(At, Use) && !isPrivate(At, Pointer)))
    return Forms;
  // A sender may have worked out its count before it sent the number.
  for (const Index When : {Use, Header.Routine->typedSide().Reads ? At : Use})
    if (const std::optional<Int> Number =
            contents(At, Pointer, When, Depth::Defined))
      Forms.push_back(*Number);
  return Forms;
}

llvm::SmallVector<Int, 2> WrittenValues::entriesMovedBy(const ir::Call &Header,
                                                        int Buffer, Index Use) {
  const Index At = Code.positionOf(Header);
  const ir::Register Pointer = Header.Arguments[Buffer].Value;
  const std::optional<Int> Array = arrayOf(At, Pointer),
                           Address = operand(At, Pointer, Depth::None);
  llvm::SmallVector<Int, 2> Forms;
  // The entries at constant places may each mean something else.
  if (!Array || !Address || Array->Symbolic == Address->Symbolic ||
      llvm::any_of(reaching(Use, StoresInArrays, Array).Writers,
                   [&](Index Writer) { return Writer > At; }))
    return Forms;
  for (Index Each = At; Each < Use; ++Each)
    if (Code[Each].Kind == Opcode::Load &&
        arrayOf(Each, Code[Each].A) == Array &&
        operand(Each, Code[Each].A, Depth::None).value_or(Int{}).Constant ==
            Address->Constant)
      if (const std::optional<Int> Number = result(Each, Depth::Defined))
        Forms.push_back(*Number);
  return Forms;
}

std::optional<AnnouncedCount> WrittenValues::announcedBy(const ir::Call &Header,
                                                         int Buffer,
                                                         const ir::Call &Body,
                                                         int Position) {
  const Index First = Code.positionOf(Header), Second = Code.positionOf(Body);
  const std::optional<Int> Count = of(Body, Position).Defined;
  if (First >= Second || Code.areExclusive(First, Second) || !Count ||
      !Count->Symbolic)
    return std::nullopt;
  llvm::SmallVector<Int, 2> Forms = scalarMovedBy(Header, Buffer, Second);
  const bool IsEntry = Forms.empty();
  if (IsEntry)
    Forms = entriesMovedBy(Header, Buffer, Second);
  for (const Int Number : Forms) {
    const int64_t Whole = Count->terms().front().Times,
                  Part = Number.Symbolic ? Number.terms().front().Times : 0;
    if (Part <= 0 || Whole < Part)
      continue;
    if (const std::optional<int64_t> Plus =
            Numbers.addMultiple(*Count, Number, -(Whole / Part)).known())
      return AnnouncedCount{
          Whole / Part, *Plus, IsEntry,
          llvm::is_contained(Code.reaching(Second, {First, Second}).Writers,
                             Second)};
  }
  return std::nullopt;
}

bool WrittenValues::hasCallBetween(Index First, Index Last) const {
  using enum ir::Call::Form;
  return llvm::any_of(llvm::seq(First, Last), [&](Index At) {
    return Code[At].Kind == Opcode::Call &&
           llvm::is_contained({Direct, Indirect}, F.Calls[Code[At].Entry].Kind);
  });
}

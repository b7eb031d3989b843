#include "frontend/flang/lower/Lowering.h"

using namespace mpitc;
using namespace mpitc::fortran;
using ir::NoRegister;
using ir::Opcode;
using ir::Register;
using Home = Entity::Home;

namespace {
/// The fields of a descriptor; the last two repeat for each dimension.
enum Field : unsigned { DataField, LengthField, LowerField, ExtentField };
} // namespace

Register ProcedureLowering::extent(Register Elements) {
  return B.binary(ir::Operator::AtLeast, Elements, B.integer(0));
}

ProcedureLowering::Dimension ProcedureLowering::dimension(const Bounds &Range) {
  const Register Lower = Range.Lower ? value(Range.Lower) : B.integer(1);
  return {Lower,
          extent(add(subtract(value(Range.Upper), Lower), B.integer(1)))};
}

ProcedureLowering::Shape ProcedureLowering::declaredShape(const Entity &E) {
  Shape Result;
  for (const Bounds &Range : E.Dimensions)
    Result.push_back(dimension(Range));
  return Result;
}

/// Whether the declaration of a dummy gives its true size. Old code, which has
/// no interfaces and no intents, writes any bound or none where it means `*`.
static bool statesSize(const Entity &Dummy, const Procedure &Owner) {
  if (Dummy.Lives != Home::Dummy || Dummy.HasDescriptor || Dummy.IsString)
    return false;
  const bool HasIntents = llvm::any_of(Owner.Dummies, [](const Entity *Each) {
    return Each && (Each->IsInput || Each->IsOutput);
  });
  if (Dummy.Dimensions.empty())
    return HasIntents;
  if (Dummy.IsAssumedShape)
    return true;
  const Expression *Last = Dummy.Dimensions.back().Upper;
  const bool IsExternal = llvm::StringRef(Owner.LinkName).ends_with("_");
  return Last && numberOf(Last) != 1 && Owner.HasInterface &&
         (!IsExternal || (HasIntents && !numberOf(Last)));
}

void ProcedureLowering::declare(const Entity &E) {
  Binding Bound = Bindings.lookup(&E);
  if (E.Lives == Home::Dummy && Bound.Address == NoRegister)
    return;
  if (!E.HasDescriptor) {
    Shape Declared = declaredShape(E);
    for (auto [Axis, Passed] : llvm::zip(Declared, Bound.Dimensions))
      Axis.Extent = Passed.Extent;
    Bound.Dimensions = Declared;
    if (E.IsString && (E.Length || Bound.Length == NoRegister))
      Bound.Length = value(E.Length);
  }
  const Place Whole{
      .Entity = &E, .Dimensions = Bound.Dimensions, .Length = Bound.Length};

  if (E.Lives == Home::Local || E.IsByValue) {
    Bound.Variable = B.addVariable(E.Declared);
    B.perform(
        {.Kind = Opcode::Declare,
         .A = E.Declared.Type->Size == layout::UnknownSize && !E.HasDescriptor
                  ? bytesOf(Whole)
                  : NoRegister,
         .Entry = Bound.Variable});
    if (E.IsByValue)
      B.copy(B.local(Bound.Variable), Bound.Address, bytesOf(Whole));
    else if (E.IsAllocatable)
      B.store(B.local(Bound.Variable), B.integer(0), Types.Pointer);
    else if (E.HasDefaults || E.HasDescriptor)
      B.forget(B.local(Bound.Variable), B.unknown());
    if (E.IsFinalized)
      Finalized.push_back(&E);
  } else if (E.IsOutput && E.HasDefaults) {
    B.forget(Bound.Address, bytesOf(Whole));
  } else if (E.Element && statesSize(E, *Current)) {
    B.perform({.Kind = Opcode::Bound, .A = Bound.Address, .B = bytesOf(Whole)});
  }
  Bindings[&E] = Bound;
}

Register ProcedureLowering::addressOf(const Entity &E) {
  if (E.Lives == Home::Static)
    return B.compute({.Kind = Opcode::Global, .Entry = Unit.global(E)});
  if (E.Lives == Home::Common)
    return B.member(addressOf(*E.Block), E.Block->Declared.Type, E.Offset);
  const Binding Bound = Bindings.lookup(&E);
  if (Bound.Variable != ir::NoIndex)
    return B.local(Bound.Variable);
  return Bound.Address != NoRegister && E.Lives != Home::Unknown
             ? Bound.Address
             : B.unknown(Types.Pointer);
}

Register ProcedureLowering::field(Register Descriptor, unsigned Position) {
  return B.element(Descriptor, Types.Pointer, B.integer(Position));
}

ProcedureLowering::Place ProcedureLowering::open(const Entity &E,
                                                 Register Storage) {
  Place Target{.Address = Storage, .Entity = &E};
  if (E.HasDescriptor) {
    auto Read = [&](unsigned Position) {
      return B.load(field(Storage, Position), Types.Index);
    };
    Target.Descriptor = Storage;
    Target.Address = B.load(Storage, Types.Pointer);
    for (unsigned D = 0; D < E.Dimensions.size(); ++D)
      Target.Dimensions.push_back(
          {Read(LowerField + 2 * D), Read(ExtentField + 2 * D)});
    if (E.IsString)
      Target.Length = numberOf(E.Length) ? value(E.Length) : Read(LengthField);
  } else if (const Binding Bound = Bindings.lookup(&E);
             Bindings.contains(&E) &&
             Bound.Dimensions.size() == E.Dimensions.size() &&
             (Bound.Dimensions.empty() ||
              Bound.Dimensions[0].Lower != NoRegister)) {
    Target.Dimensions = Bound.Dimensions;
    Target.Length = Bound.Length;
  } else if (E.Lives >= Home::Static) {
    Target.Dimensions = declaredShape(E);
    Target.Length = E.IsString ? value(E.Length) : NoRegister;
  } else {
    for (size_t D = 0; D < E.Dimensions.size(); ++D)
      Target.Dimensions.push_back({B.unknown(), B.unknown()});
    Target.Length = E.IsString ? B.unknown() : NoRegister;
  }
  // A hint would keep a scalar variable out of a register, for nothing.
  if (E.Element &&
      (E.HasDescriptor || E.Lives == Home::Dummy || E.Lives == Home::Unknown))
    Target.Address = B.view(Target.Address, E.Element, ir::ViewKind::Hint);
  Target.Whole = Target.Address;
  return Target;
}

Register ProcedureLowering::advance(const Place &From, Register Elements) {
  if (!From.Entity->Element)
    return B.unknown(Types.Pointer);
  return B.element(From.Address, From.Entity->Element,
                   From.Length == NoRegister ? Elements
                                             : multiply(Elements, From.Length));
}

namespace {

/// What the constants of a subscript say about it.
struct Selection {
  std::optional<bool> IsWhole, IsSingle;
};

} // namespace

static bool sameValue(const Expression *A, const Expression *B) {
  if (!A || !B)
    return A == B;
  auto SamePart = [](const Part &X, const Part &Y) {
    return X.Entity == Y.Entity &&
           llvm::equal(X.Subscripts, Y.Subscripts,
                       [](const Subscript &P, const Subscript &Q) {
                         return sameValue(P.First, Q.First);
                       });
  };
  return A->Kind == B->Kind && A->Operator == B->Operator &&
         A->Number == B->Number && llvm::equal(A->Parts, B->Parts, SamePart) &&
         llvm::equal(A->Operands, B->Operands, sameValue);
}

static Selection selectionOf(const Subscript &S, const Entity &Variable,
                             size_t Position) {
  const Bounds &Declared = Variable.Dimensions[Position];
  const std::optional<int64_t> Lower = Variable.HasDescriptor ? std::nullopt
                                       : Declared.Lower
                                           ? numberOf(Declared.Lower)
                                           : 1;
  const std::optional<int64_t> Upper = numberOf(Declared.Upper);
  if (!S.IsTriplet)
    return {Lower && Lower == Upper, true};
  const std::optional<int64_t> First = S.First ? numberOf(S.First) : Lower;
  const std::optional<int64_t> Last = S.Last ? numberOf(S.Last) : Upper;
  Selection Result;
  if (First && Last)
    Result.IsSingle = *First == *Last;
  if ((First && Lower && First != Lower) || (Last && Upper && Last != Upper))
    Result.IsWhole = false;
  else if ((!S.First || (First && Lower)) && (!S.Last || (Last && Upper)))
    Result.IsWhole = true;
  // `i:i` is how old code takes one element as an array.
  if (S.First && sameValue(S.First, S.Last))
    Result.IsSingle = true;
  return Result;
}

void ProcedureLowering::subscript(Place &Array,
                                  llvm::ArrayRef<Subscript> Subscripts) {
  if (Subscripts.size() != Array.Dimensions.size()) {
    Array.Address = B.unknown(Types.Pointer);
    return;
  }
  Register Offset = B.integer(0), Step = B.integer(1);
  Shape Kept;
  // What it takes to go on to a later dimension.
  Density Onward = Density::Contiguous;
  for (const auto [Position, S, D] :
       llvm::enumerate(Subscripts, Array.Dimensions)) {
    if (!S.IsTriplet && S.First->Rank > 0) {
      Kept.push_back({B.integer(1), B.unknown()});
      Offset = B.unknown();
      Array.Lies = Density::Strided;
      continue;
    }
    const Register First = S.First ? value(S.First) : D.Lower;
    Offset = add(Offset, multiply(subtract(First, D.Lower), Step));
    Step = multiply(Step, D.Extent);
    const Selection Takes = selectionOf(S, *Array.Entity, Position);
    if (S.IsTriplet) {
      const Register Last =
          S.Last ? value(S.Last)
                 : subtract(add(D.Lower, D.Extent), B.integer(1));
      const Register Stride = value(S.Stride);
      Kept.push_back(
          {B.integer(1),
           extent(B.binary(ir::Operator::Divide,
                           add(subtract(Last, First), Stride), Stride))});
      if (numberOf(S.Stride) != 1)
        Onward = std::max(Onward, numberOf(S.Stride) ? Density::Strided
                                                     : Density::Perhaps);
      if (Takes.IsSingle != true)
        Array.Lies = std::max(Array.Lies, Onward);
    }
    if (Takes.IsWhole != true)
      Onward =
          std::max(Onward, Takes.IsWhole ? Density::Strided : Density::Perhaps);
  }
  Array.Address = advance(Array, Offset);
  Array.Dimensions = Kept;
  Array.Descriptor = NoRegister;
}

ProcedureLowering::Place
ProcedureLowering::locate(const Expression &Designator) {
  Place Target;
  // From the first to the last of a component of contiguous records.
  Register Spanned = NoRegister;
  for (const auto &[Named, Subscripts] : Designator.Parts) {
    const Place Outer = Target;
    Target =
        open(*Named, !Outer.Entity ? addressOf(*Named)
                     : Named->Lives == Home::Component
                         ? B.member(Outer.Address, Named->Record, Named->Offset)
                         : B.unknown(Types.Pointer));
    // Old code gives any shape to a dummy that it does not subscript.
    if (Outer.Dimensions.empty() &&
        (!Subscripts.empty() || Named->Lives != Home::Dummy ||
         Named->HasDescriptor || statesSize(*Named, *Current)))
      Target.WholeShape = Target.Dimensions;
    if (!Subscripts.empty())
      subscript(Target, Subscripts);
    // One component of each record of an array.
    if (!Outer.Dimensions.empty()) {
      Spanned =
          IsOperation && Outer.Lies == Density::Contiguous && Named->Record
              ? add(multiply(subtract(countOf(Outer), B.integer(1)),
                             B.integer(Named->Record->Size)),
                    elementBytes(Target))
              : NoRegister;
      Target.Dimensions = Outer.Dimensions;
      Target.Whole = Outer.Whole;
      Target.Lies = Named->Record && Named->Element &&
                            Named->Record->Size > Named->Declared.Type->Size
                        ? Density::Strided
                        : std::max(Outer.Lies, Density::Perhaps);
    }
  }
  if (!Designator.Operands.empty() && Target.Entity->Element) {
    const Register Skipped =
        subtract(value(Designator.Operands[0]), B.integer(1));
    Target.Address = B.element(Target.Address, Target.Entity->Element, Skipped);
    Target.Length = subtract(
        Designator.Operands[1] ? value(Designator.Operands[1]) : Target.Length,
        Skipped);
    Target.Descriptor = NoRegister;
    if (!Target.Dimensions.empty())
      Target.Lies = std::max(Target.Lies, Density::Perhaps);
  }
  if (IsOperation)
    B.perform({.Kind = Opcode::Access,
               .A = Target.Address,
               .B = Target.Lies == Density::Contiguous ? bytesOf(Target)
                    : Spanned != NoRegister            ? Spanned
                                                       : B.unknown()});
  return Target;
}

Register ProcedureLowering::countOf(const Place &P) {
  Register Count = B.integer(1);
  for (const Dimension &D : P.Dimensions)
    Count = multiply(Count, D.Extent);
  return Count;
}

Register ProcedureLowering::elementBytes(const Place &P) {
  const layout::Type *Element = P.Entity ? P.Entity->Element : nullptr;
  if (!Element || Element->Size == layout::UnknownSize)
    return B.unknown();
  return P.Length == NoRegister ? B.bytes(Element->Size)
                                : multiply(P.Length, B.bytes(Element->Size));
}

std::vector<Register> ProcedureLowering::pitchesOf(const Place &P) {
  std::vector<Register> Pitches;
  if (P.Lies == Density::Contiguous && P.WholeShape.size() > 1 &&
      !P.Entity->IsString)
    for (const Dimension &D : llvm::drop_end(P.WholeShape))
      Pitches.push_back(multiply(
          Pitches.empty() ? elementBytes(P) : Pitches.back(), D.Extent));
  return Pitches;
}

void ProcedureLowering::describe(Register Descriptor, const Place &As) {
  B.store(Descriptor, As.Address, Types.Pointer);
  if (As.Length != NoRegister)
    B.store(field(Descriptor, LengthField), As.Length, Types.Index);
  for (const auto [Position, D] : llvm::enumerate(As.Dimensions)) {
    B.store(field(Descriptor, LowerField + 2 * Position), D.Lower, Types.Index);
    B.store(field(Descriptor, ExtentField + 2 * Position), D.Extent,
            Types.Index);
  }
}

void ProcedureLowering::allocate(Place &Target, ir::Span Where,
                                 ir::AllocationKind Kind) {
  Target.Address = B.allocate(bytesOf(Target), Kind, Where);
  if (Target.Entity->Element)
    Target.Address =
        B.view(Target.Address, Target.Entity->Element, ir::ViewKind::Cast);
  Target.Whole = Target.Address;
  if (Target.Descriptor != NoRegister)
    describe(Target.Descriptor, Target);
}

void ProcedureLowering::allocate(const Statement &S) {
  Place Target = locate(*S.Target);
  if (Target.Descriptor == NoRegister)
    return;
  const bool HasModel =
      S.Value && S.Value->Kind == Expression::Form::Designator;
  const Place Model = HasModel ? locate(*S.Value) : Place();
  for (const auto [Position, D] : llvm::enumerate(Target.Dimensions))
    D = Position < S.Dimensions.size() ? dimension(S.Dimensions[Position])
        : Position < Model.Dimensions.size()
            ? Model.Dimensions[Position]
            : Dimension{B.unknown(), B.unknown()};
  if (Target.Entity->IsString && !numberOf(Target.Entity->Length))
    Target.Length = value(S.Last);
  if (S.Value) {
    value(S.Value);
    release(*S.Value);
  }
  allocate(Target, S.Target->Written,
           S.Value || Target.Entity->HasDefaults ||
                   !isTracked(Target.Entity->Element)
               ? ir::AllocationKind::Unknown
               : ir::AllocationKind::Unset);
}

void ProcedureLowering::point(const Statement &S) {
  Place Pointer = locate(*S.Target);
  if (!Pointer.Entity->HasDescriptor &&
      Pointer.Entity->Element == Types.Pointer)
    return B.store(Pointer.Address, value(S.Value), Types.Pointer);
  if (S.Value && S.Value->Kind == Expression::Form::Designator) {
    Place Target = locate(*S.Value);
    if (!S.Dimensions.empty() && S.Dimensions.front().Upper)
      Target.Dimensions.resize(S.Dimensions.size());
    for (const auto [D, Given] : llvm::zip(Target.Dimensions, S.Dimensions))
      D = Given.Upper ? dimension(Given)
                      : Dimension{value(Given.Lower), D.Extent};
    if (Pointer.Descriptor != NoRegister &&
        Target.Lies == Density::Contiguous &&
        Target.Dimensions.size() == Pointer.Dimensions.size())
      return describe(Pointer.Descriptor, Target);
    B.forget(Target.Whole);
  } else {
    value(S.Value);
  }
  if (Pointer.Descriptor == NoRegister)
    return;
  B.forget(Pointer.Address);
  Pointer.Address =
      numberOf(S.Value) == 0 ? B.integer(0) : B.unknown(Types.Pointer);
  Pointer.Length = Pointer.Entity->IsString ? B.unknown() : NoRegister;
  for (Dimension &D : Pointer.Dimensions)
    D = {B.unknown(), B.unknown()};
  describe(Pointer.Descriptor, Pointer);
}

void ProcedureLowering::forget(const Place &P) {
  const layout::Type *Element = P.Entity->Element;
  if (P.Dimensions.empty() && isTracked(Element) && !P.Entity->IsString)
    B.store(P.Address, B.unknown(Element), Element);
  else if (P.Lies == Density::Contiguous)
    B.forget(P.Address, bytesOf(P));
  else
    B.forget(P.Whole, B.unknown());
}

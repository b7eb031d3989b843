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

ProcedureLowering::Dimension ProcedureLowering::dimension(const Bounds &Given) {
  const Register Lower = Given.Lower ? value(Given.Lower) : B.integer(1);
  return {Lower,
          extent(add(subtract(value(Given.Upper), Lower), B.integer(1)))};
}

ProcedureLowering::Shape ProcedureLowering::declaredShape(const Entity &E) {
  Shape Made;
  for (const Bounds &Given : E.Dimensions)
    Made.push_back(dimension(Given));
  return Made;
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
  Binding Own = Bindings.lookup(&E);
  if (E.Lives == Home::Dummy && Own.Address == NoRegister)
    return;
  if (!E.HasDescriptor) {
    Shape Declared = declaredShape(E);
    for (auto [Made, Passed] : llvm::zip(Declared, Own.Dimensions))
      Made.Extent = Passed.Extent;
    Own.Dimensions = Declared;
    if (E.IsString && (E.Length || Own.Length == NoRegister))
      Own.Length = value(E.Length);
  }
  const Place Whole{
      .Of = &E, .Dimensions = Own.Dimensions, .Length = Own.Length};

  if (E.Lives == Home::Local || E.IsByValue) {
    Own.Variable = B.addVariable(E.Declared);
    B.perform(
        {.Does = Opcode::Declare,
         .A = E.Declared.Type->Size == layout::UnknownSize && !E.HasDescriptor
                  ? bytesOf(Whole)
                  : NoRegister,
         .Entry = Own.Variable});
    if (E.IsByValue)
      B.copy(B.local(Own.Variable), Own.Address, bytesOf(Whole));
    else if (E.IsAllocatable)
      B.store(B.local(Own.Variable), B.integer(0), Types.Pointer);
    else if (E.HasDefaults || E.HasDescriptor)
      B.forget(B.local(Own.Variable), B.unknown());
    if (E.IsFinalized)
      Finalized.push_back(&E);
  } else if (E.IsOutput && E.HasDefaults) {
    B.forget(Own.Address, bytesOf(Whole));
  } else if (E.Element && statesSize(E, *Current)) {
    B.perform({.Does = Opcode::Bound, .A = Own.Address, .B = bytesOf(Whole)});
  }
  Bindings[&E] = Own;
}

Register ProcedureLowering::addressOf(const Entity &E) {
  if (E.Lives == Home::Static)
    return B.compute({.Does = Opcode::Global, .Entry = Unit.global(E)});
  if (E.Lives == Home::Common)
    return B.member(addressOf(*E.Block), E.Block->Declared.Type, E.Offset);
  const Binding Own = Bindings.lookup(&E);
  if (Own.Variable != ir::NoIndex)
    return B.local(Own.Variable);
  return Own.Address != NoRegister && E.Lives != Home::Unknown
             ? Own.Address
             : B.unknown(Types.Pointer);
}

Register ProcedureLowering::field(Register Descriptor, unsigned Position) {
  return B.element(Descriptor, Types.Pointer, B.integer(Position));
}

ProcedureLowering::Place ProcedureLowering::open(const Entity &E,
                                                 Register Storage) {
  Place Made{.Address = Storage, .Of = &E};
  if (E.HasDescriptor) {
    auto Read = [&](unsigned Position) {
      return B.load(field(Storage, Position), Types.Index);
    };
    Made.Descriptor = Storage;
    Made.Address = B.load(Storage, Types.Pointer);
    for (unsigned D = 0; D < E.Dimensions.size(); ++D)
      Made.Dimensions.push_back(
          {Read(LowerField + 2 * D), Read(ExtentField + 2 * D)});
    if (E.IsString)
      Made.Length = numberOf(E.Length) ? value(E.Length) : Read(LengthField);
  } else if (const Binding Own = Bindings.lookup(&E);
             Bindings.contains(&E) &&
             Own.Dimensions.size() == E.Dimensions.size() &&
             (Own.Dimensions.empty() ||
              Own.Dimensions[0].Lower != NoRegister)) {
    Made.Dimensions = Own.Dimensions;
    Made.Length = Own.Length;
  } else if (E.Lives >= Home::Static) {
    Made.Dimensions = declaredShape(E);
    Made.Length = E.IsString ? value(E.Length) : NoRegister;
  } else {
    for (size_t D = 0; D < E.Dimensions.size(); ++D)
      Made.Dimensions.push_back({B.unknown(), B.unknown()});
    Made.Length = E.IsString ? B.unknown() : NoRegister;
  }
  // A hint would keep a scalar variable out of a register, for nothing.
  if (E.Element &&
      (E.HasDescriptor || E.Lives == Home::Dummy || E.Lives == Home::Unknown))
    Made.Address = B.view(Made.Address, E.Element, ir::ViewKind::Hint);
  Made.Whole = Made.Address;
  return Made;
}

Register ProcedureLowering::advance(const Place &From, Register Elements) {
  if (!From.Of->Element)
    return B.unknown(Types.Pointer);
  return B.element(From.Address, From.Of->Element,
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
    return X.Of == Y.Of &&
           llvm::equal(X.Subscripts, Y.Subscripts,
                       [](const Subscript &P, const Subscript &Q) {
                         return sameValue(P.First, Q.First);
                       });
  };
  return A->Is == B->Is && A->How == B->How && A->Number == B->Number &&
         llvm::equal(A->Parts, B->Parts, SamePart) &&
         llvm::equal(A->Operands, B->Operands, sameValue);
}

static Selection selectionOf(const Subscript &S, const Entity &Of,
                             size_t Position) {
  const Bounds &Declared = Of.Dimensions[Position];
  const std::optional<int64_t> Lower = Of.HasDescriptor ? std::nullopt
                                       : Declared.Lower
                                           ? numberOf(Declared.Lower)
                                           : 1;
  const std::optional<int64_t> Upper = numberOf(Declared.Upper);
  if (!S.IsTriplet)
    return {Lower && Lower == Upper, true};
  const std::optional<int64_t> First = S.First ? numberOf(S.First) : Lower;
  const std::optional<int64_t> Last = S.Last ? numberOf(S.Last) : Upper;
  Selection Made;
  if (First && Last)
    Made.IsSingle = *First == *Last;
  if ((First && Lower && First != Lower) || (Last && Upper && Last != Upper))
    Made.IsWhole = false;
  else if ((!S.First || (First && Lower)) && (!S.Last || (Last && Upper)))
    Made.IsWhole = true;
  // `i:i` is how old code takes one element as an array.
  if (S.First && sameValue(S.First, S.Last))
    Made.IsSingle = true;
  return Made;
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
    const Selection Takes = selectionOf(S, *Array.Of, Position);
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
  Place Made;
  for (const auto &[Of, Subscripts] : Designator.Parts) {
    const Place Outer = Made;
    Made = open(*Of, !Outer.Of ? addressOf(*Of)
                     : Of->Lives == Home::Component
                         ? B.member(Outer.Address, Of->Record, Of->Offset)
                         : B.unknown(Types.Pointer));
    if (!Subscripts.empty())
      subscript(Made, Subscripts);
    // One component of each record of an array.
    if (!Outer.Dimensions.empty()) {
      Made.Dimensions = Outer.Dimensions;
      Made.Whole = Outer.Whole;
      Made.Lies = Of->Record && Of->Element &&
                          Of->Record->Size > Of->Declared.Type->Size
                      ? Density::Strided
                      : std::max(Outer.Lies, Density::Perhaps);
    }
  }
  if (!Designator.Operands.empty() && Made.Of->Element) {
    const Register Skipped =
        subtract(value(Designator.Operands[0]), B.integer(1));
    Made.Address = B.element(Made.Address, Made.Of->Element, Skipped);
    Made.Length = subtract(
        Designator.Operands[1] ? value(Designator.Operands[1]) : Made.Length,
        Skipped);
    Made.Descriptor = NoRegister;
    if (!Made.Dimensions.empty())
      Made.Lies = std::max(Made.Lies, Density::Perhaps);
  }
  return Made;
}

Register ProcedureLowering::countOf(const Place &P) {
  Register Count = B.integer(1);
  for (const Dimension &D : P.Dimensions)
    Count = multiply(Count, D.Extent);
  return Count;
}

Register ProcedureLowering::elementBytes(const Place &P) {
  const layout::Type *Element = P.Of ? P.Of->Element : nullptr;
  if (!Element || Element->Size == layout::UnknownSize)
    return B.unknown();
  return P.Length == NoRegister ? B.bytes(Element->Size)
                                : multiply(P.Length, B.bytes(Element->Size));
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
                                 ir::AllocationKind How) {
  Target.Address = B.allocate(bytesOf(Target), How, Where);
  if (Target.Of->Element)
    Target.Address =
        B.view(Target.Address, Target.Of->Element, ir::ViewKind::Cast);
  Target.Whole = Target.Address;
  if (Target.Descriptor != NoRegister)
    describe(Target.Descriptor, Target);
}

void ProcedureLowering::allocate(const Statement &S) {
  Place Target = locate(*S.Target);
  if (Target.Descriptor == NoRegister)
    return;
  const bool HasModel = S.Value && S.Value->Is == Expression::Form::Designator;
  const Place Model = HasModel ? locate(*S.Value) : Place();
  for (const auto [Position, D] : llvm::enumerate(Target.Dimensions))
    D = Position < S.Dimensions.size() ? dimension(S.Dimensions[Position])
        : Position < Model.Dimensions.size()
            ? Model.Dimensions[Position]
            : Dimension{B.unknown(), B.unknown()};
  if (Target.Of->IsString && !numberOf(Target.Of->Length))
    Target.Length = value(S.Last);
  if (S.Value) {
    value(S.Value);
    release(*S.Value);
  }
  allocate(Target, S.Target->Written,
           S.Value || Target.Of->HasDefaults || !isTracked(Target.Of->Element)
               ? ir::AllocationKind::Unknown
               : ir::AllocationKind::Unset);
}

void ProcedureLowering::point(const Statement &S) {
  Place Pointer = locate(*S.Target);
  if (S.Value && S.Value->Is == Expression::Form::Designator) {
    const Place Target = locate(*S.Value);
    if (Pointer.Descriptor != NoRegister && S.Dimensions.empty() &&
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
  Pointer.Length = Pointer.Of->IsString ? B.unknown() : NoRegister;
  for (Dimension &D : Pointer.Dimensions)
    D = {B.unknown(), B.unknown()};
  describe(Pointer.Descriptor, Pointer);
}

void ProcedureLowering::forget(const Place &P) {
  const layout::Type *Element = P.Of->Element;
  if (P.Dimensions.empty() && isTracked(Element) && !P.Of->IsString)
    B.store(P.Address, B.unknown(Element), Element);
  else if (P.Lies == Density::Contiguous)
    B.forget(P.Address, bytesOf(P));
  else
    B.forget(P.Whole, B.unknown());
}

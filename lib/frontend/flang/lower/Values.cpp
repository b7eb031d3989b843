#include "frontend/flang/lower/Bindings.h"
#include "frontend/flang/lower/Lowering.h"

using namespace mpitc;
using namespace mpitc::fortran;
using ir::NoRegister;
using ir::Opcode;
using ir::Operator;
using ir::Register;
using Form = Expression::Form;

bool ProcedureLowering::isTracked(const layout::Type *Type) {
  using enum layout::Kind;
  return Type &&
         llvm::is_contained({Signed, Bool, Datatype, Pointer}, Type->Kind);
}

Register ProcedureLowering::constant(const Expression &E) {
  const auto [Datatype, Operation, Communicator] = handleOf(E.Number);
  if (Communicator)
    return B.compute({.Kind = Opcode::Special,
                      .Variant = llvm::to_underlying(*Communicator)});
  if (Datatype || Operation)
    return B.compute(
        {.Kind = Opcode::Handle,
         .Entry = B.addLiteral({E.Written, Datatype, Operation,
                                Datatype ? Unit.aliasOf(E.Name) : nullptr})});
  return B.compute(
      {.Kind = Opcode::Integer,
       .Variant = llvm::to_underlying(E.CountsBytes ? ir::IntegerKind::SizeOf
                                                    : ir::IntegerKind::Plain),
       .Entry = E.Written.File && Current && Current->CallsMpi
                    ? B.addLiteral({E.Written})
                    : ir::NoIndex,
       .Number = E.Number});
}

/// Applies \p E, a Binary or a Convert, to scalars.
Register ProcedureLowering::combine(const Expression &E,
                                    llvm::ArrayRef<Register> Operands) {
  const layout::Type *From = E.Operands[0]->Type;
  if (!isTracked(From) || !isTracked(E.Type))
    return B.unknown(E.Type);
  if (E.Kind == Form::Convert)
    return E.Type->Size >= From->Size ? Operands[0]
                                      : B.compute({.Kind = Opcode::Convert,
                                                   .A = Operands[0],
                                                   .Number = From->Size,
                                                   .Type = E.Type});
  if (E.Operator == Operator::Xor && From->Kind == layout::Kind::Bool)
    return B.binary(Operator::NotEqual, Operands[0], Operands[1]);
  return B.binary(E.Operator, Operands[0], Operands[1], From);
}

Register ProcedureLowering::intrinsic(const Expression &E) {
  using enum Intrinsic;
  if (E.Asks == Merge) {
    const ir::Builder::Label Then = B.newLabel(), Else = B.newLabel(),
                             After = B.newLabel();
    const Register Chosen = B.newRegister();
    condition(E.Operands[2], Then, Else);
    B.place(Then);
    B.move(Chosen, value(E.Operands[0]));
    B.jump(After);
    B.place(Else);
    B.move(Chosen, value(E.Operands[1]));
    B.place(After);
    return Chosen;
  }
  if (E.Asks >= Sum) {
    const Elements Items = elements(*E.Operands[0]);
    Register Total = Items.At(B.integer(0));
    for (int64_t Next = 1; Next < E.Number; ++Next)
      Total = B.binary(E.Asks == Sum ? Operator::Add : Operator::Multiply,
                       Total, Items.At(B.integer(Next)), E.Type);
    return Total;
  }
  if (E.Operands[0]->Kind != Form::Designator)
    return B.unknown(E.Type);
  const Place Target = locate(*E.Operands[0]);
  if (E.Asks <= Extent && uint64_t(E.Number) >= Target.Dimensions.size())
    return B.unknown(E.Type);
  switch (E.Asks) {
  case LowerBound:
    return Target.Dimensions[E.Number].Lower;
  case UpperBound:
    return subtract(add(Target.Dimensions[E.Number].Lower,
                        Target.Dimensions[E.Number].Extent),
                    B.integer(1));
  case Extent:
    return Target.Dimensions[E.Number].Extent;
  case Size:
    return countOf(Target);
  case Length:
    return Target.Length == NoRegister ? B.unknown() : Target.Length;
  case Bytes:
    return bytesOf(Target);
  case Bits:
    return multiply(elementBytes(Target), B.integer(8));
  case Address:
    // Whoever has the address may write through it.
    if (E.Type && E.Type->Kind == layout::Kind::Pointer)
      B.forget(Target.Address);
    return Target.Address;
  case IsPresent:
  case Merge:
  case Sum:
  case Product:
    break;
  }
  // An optional allocatable may be present and yet not allocated.
  return B.binary(Operator::NotEqual,
                  E.Number && Target.Descriptor != NoRegister
                      ? Target.Descriptor
                      : Target.Address,
                  B.integer(0));
}

void ProcedureLowering::release(Register Held) {
  B.call({.Kind = ir::Call::Form::Library,
          .Arguments = {{Held, ir::Access::Read}}},
         nullptr);
}

void ProcedureLowering::release(const Expression &E) {
  if (E.Kind == Form::Call || E.Kind == Form::Intrinsic || E.Kind == Form::Loop)
    return;
  if (E.Kind != Form::Designator) {
    for (const Expression *Operand : E.Operands)
      if (Operand)
        release(*Operand);
  } else if (E.Type &&
             (E.Type->isRecord() || E.Type->Size == Types.Handle->Size) &&
             E.Type->Kind != layout::Kind::Real) {
    release(E.Rank == 0 && !E.Type->isRecord() ? value(&E) : locate(E).Whole);
  }
}

Register ProcedureLowering::procedureAddress(const Procedure *P) {
  if (P && P->Kind == Procedure::Form::Own && !P->Host)
    return B.compute(
        {.Kind = Opcode::FunctionAddress, .Entry = Unit.callee(*P)});
  // Whoever gets a contained procedure can change the host's variables.
  if (P && P->Host)
    for (const Entity *Shared : P->Host->Shared)
      B.forget(addressOf(*Shared));
  return B.unknown(Types.Pointer);
}

Register ProcedureLowering::measuredBytes(const Expression &E) {
  Expression Number = E;
  Number.Measured = nullptr;
  Number.CountsBytes = false;
  return multiply(
      value(&Number),
      B.compute({.Kind = Opcode::Integer,
                 .Variant = llvm::to_underlying(ir::IntegerKind::Size),
                 .Entry = B.addLiteral(
                     {.Written = E.Written, .Measured = E.Measured}),
                 .Number = 1}));
}

Register ProcedureLowering::value(const Expression *E) {
  if (!E)
    return B.unknown();
  if (E->Measured)
    return measuredBytes(*E);
  if (IsOperation && E->Kind == Form::Designator)
    locate(*E);
  if (E->Kind == Form::Call)
    return call(*E);
  if (E->Rank == 0)
    switch (E->Kind) {
    case Form::Integer:
      return constant(*E);
    case Form::Designator:
      return valueAs(*E, E->Type);
    case Form::Binary:
    case Form::Convert:
      return combine(
          *E, llvm::map_to_vector(E->Operands, [&](const Expression *Operand) {
            return value(Operand);
          }));
    case Form::Index:
      return Indices.lookup_or(E->Number, B.unknown());
    case Form::Intrinsic:
      return intrinsic(*E);
    case Form::Procedure:
      return procedureAddress(E->Callee);
    default:
      break;
    }
  for (const Expression *Operand : E->Operands)
    if (Operand && Operand->Kind == Form::Call)
      release(value(Operand));
    else if (Operand && (IsOperation || Operand->Kind != Form::Designator))
      value(Operand);
  if ((!E->Type || isTracked(E->Type) || E->Type->isRecord()) &&
      !(IsOperation && !Current->CallsMpi && E->Type && E->Type->isInteger()))
    release(*E);
  return B.unknown(isTracked(E->Type) ? E->Type : nullptr);
}

Register ProcedureLowering::valueAs(const Expression &E,
                                    const layout::Type *Type) {
  if (E.Kind != Form::Designator)
    return value(&E);
  return isTracked(E.Type) && E.Type->Size == Type->Size
             ? B.load(locate(E).Address, Type)
             : B.unknown();
}

ProcedureLowering::Elements ProcedureLowering::elements(const Expression &E) {
  if (E.Rank == 0) {
    const Register Same = value(&E);
    return {NoRegister, [Same](Register) { return Same; }};
  }
  if (E.Kind == Form::Binary || E.Kind == Form::Convert) {
    const auto Operands =
        llvm::map_to_vector(E.Operands, [&](const Expression *Operand) {
          return elements(*Operand);
        });
    return {Operands[0].Count != NoRegister ? Operands[0].Count
                                            : Operands.back().Count,
            [this, &E, Operands](Register Position) {
              return combine(E, llvm::map_to_vector(
                                    Operands, [&](const Elements &Operand) {
                                      return Operand.At(Position);
                                    }));
            }};
  }
  const bool IsInMemory = E.Kind == Form::Designator || E.Kind == Form::List;
  if (!IsInMemory)
    value(&E);
  const Place Array = !IsInMemory            ? Place()
                      : E.Kind == Form::List ? temporary(E)
                                             : locate(E);
  return {
      IsInMemory ? countOf(Array) : B.unknown(),
      [this, &E, Array](Register Position) {
        return Array.Address != NoRegister &&
                       Array.Lies == Density::Contiguous && isTracked(E.Type)
                   ? B.load(B.element(Array.Address, E.Type, Position), E.Type)
                   : B.unknown();
      }};
}

/// Stores the values of \p E at the position in \p Next, and advances that.
void ProcedureLowering::fillList(const Expression &E, const layout::Type *Type,
                                 Register Array, Register Next) {
  auto Append = [&](Register Value) {
    B.store(B.element(Array, Type, Next), Value, Type);
    B.move(Next, add(Next, B.integer(1)));
  };
  if (E.Kind == Form::List) {
    for (const Expression *Item : E.Operands)
      fillList(*Item, Type, Array, Next);
  } else if (E.Kind == Form::Loop) {
    const Register First = value(E.Operands[0]), Step = value(E.Operands[2]);
    B.repeat(B.binary(Operator::Divide,
                      add(subtract(value(E.Operands[1]), First), Step), Step),
             [&](Register Done) {
               const Register Index = add(First, multiply(Done, Step));
               Indices[E.Number] = Index;
               for (const Expression *Item : llvm::drop_begin(E.Operands, 3))
                 fillList(*Item, Type, Array, Next);
             });
  } else if (const Elements Items = elements(E); E.Rank == 0) {
    Append(Items.At(NoRegister));
  } else {
    B.repeat(Items.Count,
             [&](Register Position) { Append(Items.At(Position)); });
  }
}

ProcedureLowering::Place ProcedureLowering::temporary(const Expression &E) {
  Place Target;
  const bool IsList = E.Kind == Form::List;
  // Only a procedure that calls MPI is worth a loop over the elements.
  const bool IsKnown =
      isTracked(E.Type) && E.Operands.size() <= ir::LongestList &&
      (E.Rank == 0 || (IsList && isFlat(E)) || (Current && Current->CallsMpi));
  if (!IsKnown) {
    value(&E);
    Target.Address = B.unknown(Types.Pointer);
    Target.Dimensions.assign(E.Rank, {B.integer(1), B.unknown()});
    Target.Length = E.IsString ? B.unknown() : NoRegister;
    if (E.Type)
      Target.Address = B.view(Target.Address, E.Type, ir::ViewKind::Hint);
    return Target;
  }

  if (E.Rank > 0 && !(IsList && isFlat(E)))
    release(E);
  const ir::Index Variable =
      B.addVariable({.Type = Types.Opaque, .Declared = E.Written});
  B.perform({.Kind = Opcode::Declare, .Entry = Variable});
  if (E.Rank == 0)
    Temporaries.push_back(Variable);
  Target.Address = B.view(B.local(Variable), E.Type, ir::ViewKind::Cast);
  const Register Count = B.newRegister();
  B.move(Count, B.integer(0));
  fillList(E, E.Type, Target.Address, Count);
  B.perform({.Kind = Opcode::Resize,
             .A = Target.Address,
             .B = multiply(Count, B.bytes(E.Type->Size))});
  for (int D = 0; D < E.Rank; ++D)
    Target.Dimensions.push_back(
        {B.integer(1), E.Rank == 1 ? Count : B.unknown()});
  return Target;
}

static bool mentions(const Expression &E, const Entity *Variable) {
  return (E.Kind == Form::Designator && E.Rank > 0 &&
          E.Parts.back().Entity == Variable &&
          E.Parts.back().Subscripts.empty()) ||
         (E.Kind == Form::Binary &&
          llvm::any_of(E.Operands, [&](const Expression *Operand) {
            return mentions(*Operand, Variable);
          }));
}

void ProcedureLowering::assignArray(Place Target, const Expression &To,
                                    const Expression &From) {
  // An allocatable array takes the shape of what is assigned to it.
  const bool Reshapes = Target.Descriptor != NoRegister &&
                        Target.Entity->IsAllocatable && From.Rank > 0 &&
                        !mentions(From, Target.Entity);
  const Expression &Unconverted =
      From.Kind == Form::Convert ? *From.Operands[0] : From;
  if (Reshapes && (Unconverted.Kind != Form::List || !isTracked(To.Type))) {
    const Shape Model =
        Unconverted.Kind == Form::Designator && !Target.Entity->IsString
            ? locate(Unconverted).Dimensions
            : Shape();
    value(&From);
    if (Model.size() != Target.Dimensions.size())
      return point({.Target = &To});
    release(From);
    // Its bounds stay if the shape is the same, and so are not known.
    for (const auto [D, Like] : llvm::zip(Target.Dimensions, Model))
      D = {B.unknown(), Like.Extent};
    B.forget(Target.Address);
    return allocate(Target, To.Written, ir::AllocationKind::Unknown);
  }
  // What a user operation computes is of no interest, unlike what it touches.
  if (IsOperation && !Current->CallsMpi && To.Type && To.Type->isInteger()) {
    value(&From);
    return forget(Target);
  }
  if (!isTracked(To.Type) || Target.Lies != Density::Contiguous) {
    value(&From);
    release(From);
    if (!To.Type || isTracked(To.Type) || To.Type->isRecord())
      forget(Target);
    return;
  }
  if (From.Rank == 0)
    return B.perform({.Kind = Opcode::Fill,
                      .A = Target.Address,
                      .B = value(&From),
                      .C = countOf(Target),
                      .Type = To.Type});

  // The whole right side is read before any element changes.
  const Place Values = temporary(From);
  if (Reshapes) {
    // It keeps its memory and its bounds if the shape is the same.
    B.choose(B.binary(Operator::Or,
                      B.binary(Operator::Equal, Target.Address, B.integer(0)),
                      B.binary(Operator::NotEqual, countOf(Target),
                               countOf(Values))),
             [&] {
               Target.Dimensions = Values.Dimensions;
               allocate(Target, To.Written, ir::AllocationKind::Unknown);
             });
    Target = locate(To);
    Target.Dimensions = Values.Dimensions;
  }
  B.copy(Target.Address, Values.Address, bytesOf(Target));
  // Or the copy of a handle would keep it from being lost.
  B.zero(Values.Address, bytesOf(Target));
}

void ProcedureLowering::assign(const Expression &To, const Expression &From) {
  if (To.Kind != Form::Designator) {
    value(&From);
    return;
  }
  if (To.Rank > 0)
    return assignArray(locate(To), To, From);
  if (isTracked(To.Type)) {
    const Register Value = value(&From);
    Place Target = locate(To);
    if (Target.Descriptor != NoRegister && Target.Entity->IsAllocatable) {
      point({.Target = &To});
      Target = locate(To);
    }
    return B.store(Target.Address, Value, To.Type);
  }

  const Place Target = locate(To);
  const bool IsRecord = !To.Type || To.Type->isRecord();
  if (IsRecord && To.Type && From.Kind == Form::Designator &&
      !To.Type->descriptorOffset())
    return B.copy(Target.Address, locate(From).Address,
                  B.integer(To.Type->Size));
  value(&From);
  if (IsRecord)
    release(From);
  if (Target.Descriptor != NoRegister && Target.Entity->IsAllocatable)
    point({.Target = &To});
  else if (IsRecord)
    forget(Target);
}

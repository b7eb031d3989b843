// A Fortran file after Flang has resolved it, reduced to what the lowering
// needs. It exists so that few files include Flang's headers, which take a
// minute each to compile. Whatever is not modelled is an unknown here already.

#ifndef MPITC_FRONTEND_FLANG_LOWER_TREE_H
#define MPITC_FRONTEND_FLANG_LOWER_TREE_H

#include "ir/Unit.h"
#include "mpi/OtherRoutines.h"

namespace mpitc::fortran {

struct Expression;
struct Procedure;

/// Null where the bound is not written.
struct Bounds {
  const Expression *Lower = nullptr, *Upper = nullptr;
};

/// A variable, a component or a COMMON block. A procedure pointer or a dummy
/// procedure is a variable that holds an address.
struct Entity {
  enum class Home : uint8_t {
    /// Its memory is not followed: it is equivalenced, or its declaration
    /// depends on something that is missing.
    Unknown,
    Local,
    Dummy,
    Static,
    /// At Offset in the COMMON block Block.
    Common,
    /// At Offset in Record.
    Component,
  };

  Home Lives = Home::Unknown;
  /// Its type is that of the whole storage, or of the descriptor.
  ir::Variable Declared;
  /// Null if the type is unknown. Of a string, one character.
  const layout::Type *Element = nullptr;
  std::vector<Bounds> Dimensions;
  bool IsString = false;
  /// Of a string; null if it is assumed or deferred.
  const Expression *Length = nullptr;

  /// It is allocatable or a pointer.
  bool HasDescriptor = false;
  bool IsAllocatable = false;
  bool IsAssumedShape = false, IsContiguous = false;
  bool IsByValue = false;
  bool IsInput = false, IsOutput = false;
  /// Its type has default values.
  bool HasDefaults = false;
  /// Code that is not followed may run at the end of its life.
  bool IsFinalized = false;

  const Entity *Block = nullptr;
  const layout::Type *Record = nullptr;
  int64_t Offset = 0;

  // Of a static one.
  std::string LinkName;
  bool IsDefined = false;
  bool IsCommon = false;
  /// It is a named constant.
  bool IsConstant = false;
  /// Also the default of a component.
  const Expression *Initial = nullptr;
};

/// First alone, unless it is a triplet.
struct Subscript {
  bool IsTriplet = false;
  const Expression *First = nullptr, *Last = nullptr, *Stride = nullptr;
};

/// One name of `a(i)%b(:)`.
struct Part {
  const fortran::Entity *Entity = nullptr;
  std::vector<Subscript> Subscripts;
};

/// The intrinsic functions that are modelled.
enum class Intrinsic : uint8_t {
  // An inquiry about one dimension has that, from zero, as its Number.
  LowerBound,
  UpperBound,
  Extent,
  Size,
  Length,
  /// Of the whole operand, and of one element in bits.
  Bytes,
  Bits,
  Address,
  /// Also allocated() and associated().
  IsPresent,
  Merge,
  /// Of an array with Number elements.
  Sum,
  Product,
};

struct Expression {
  enum class Form : uint8_t {
    /// Its Operands may call something.
    Unknown,
    /// Number, which may stand for one of MPI's handles.
    Integer,
    /// The ir::Special in Number, as a buffer.
    Sentinel,
    /// Parts; and if there are Operands, the ends of a substring.
    Designator,
    /// Two Operands joined by Operator.
    Binary,
    /// The operand as a Type.
    Convert,
    /// An array of the Operands, which may be arrays and loops.
    List,
    /// In a List: the first, last and step of the index Number, then values.
    Loop,
    /// The index of the Loop that has the same Number.
    Index,
    Intrinsic,
    /// Of Callee, if that is known; or of the procedure that Parts hold, whose
    /// interface it then is. Operands are null for absent arguments.
    /// Number is one if the last of them takes the status of an MPI routine.
    Call,
    /// Callee as an argument.
    Procedure,
  };

  Form Kind = Form::Unknown;
  ir::Operator Operator = ir::Operator::Add;
  Intrinsic Asks = Intrinsic::Size;
  bool IsString = false;
  /// It comes from a sizeof.
  bool CountsBytes = false;
  /// It is not known, because of an error or of something that is missing.
  bool IsDamaged = false;
  int Rank = 0;
  int64_t Number = 0;
  /// Of one element; null if unknown.
  const layout::Type *Type = nullptr;
  /// It is a multiple of the size of this type.
  const layout::Type *Measured = nullptr;
  std::vector<const Expression *> Operands;
  std::vector<Part> Parts;
  const Procedure *Callee = nullptr;

  /// Of a call, an argument, or a whole expression.
  ir::Span Written;
  /// Of an argument.
  std::string Text;
  /// Of a datatype: the name that stands in the file, which may be a macro. Of
  /// a type-bound call, whose Callee is only an interface: its
  /// ir::Function::Method.
  std::string Name;
};

/// The value of \p E if it is a number.
inline std::optional<int64_t> numberOf(const Expression *E) {
  return E && E->Kind == Expression::Form::Integer ? std::optional(E->Number)
                                                   : std::nullopt;
}

/// Whether each item of \p List is one element.
inline bool isFlat(const Expression &List) {
  return llvm::all_of(List.Operands, [](const Expression *Item) {
    return Item->Rank == 0 && Item->Kind != Expression::Form::Loop;
  });
}

/// Whether the \p Arguments of a call have a handle of mpi_f08.
inline bool isF08Call(llvm::ArrayRef<const Expression *> Arguments) {
  return llvm::any_of(Arguments, [](const Expression *Operand) {
    return Operand && Operand->Type &&
           llvm::StringRef(Operand->Type->Name).starts_with("type(MPI_");
  });
}

/// What rules and fixes need to know of an argument of MPI, but for its value.
inline ir::Argument describe(const Expression &Operand) {
  ir::Argument Actual{
      .Written = Operand.Written, .Text = Operand.Text, .Type = Operand.Type};
  if (Operand.Kind == Expression::Form::Designator)
    Actual.Widening = Operand.Parts.back().Entity->Declared.Widening;
  return Actual;
}

/// A label of the source, or one above those for an EXIT or a CYCLE.
using Label = uint64_t;

struct Statement {
  enum class Form : uint8_t {
    /// The life of Variable begins.
    Declare,
    /// Of Value to Target.
    Assign,
    /// Target, a pointer, is associated with Value, if that is known. It gets
    /// the Dimensions, or just their lower bounds if they have no others.
    Point,
    /// Target gets the Dimensions, or those of Value.
    Allocate,
    Deallocate,
    /// Target gets some value, and if it is a descriptor, some other memory.
    Forget,
    Reassociate,
    ForgetAll,
    /// Value, which is a call.
    Evaluate,
    /// Body if Value holds, and otherwise Otherwise.
    If,
    /// Body, for Target from Value to Last by Step; or else while Value holds.
    Loop,
    /// Body, which works on a copy of Target.
    Private,
    Place,
    Jump,
    Return,
    Stop,
  };

  Form Kind = Form::ForgetAll;
  const Expression *Target = nullptr, *Value = nullptr;
  const Expression *Last = nullptr, *Step = nullptr;
  const Entity *Variable = nullptr;
  Label At = 0;
  std::vector<Bounds> Dimensions;
  std::vector<Statement> Body, Otherwise;
  /// Of a call of MPI.
  ir::Surroundings Around;
};

struct Procedure {
  enum class Form : uint8_t {
    /// Of the program.
    Own,
    /// Of MPI: Routine, or else Other.
    Mpi,
    /// MPI_SIZEOF.
    SizeOf,
    /// Of the compiler's library.
    Library,
  };

  Form Kind = Form::Own;
  std::string Name;
  /// Empty for a contained procedure.
  std::string LinkName;
  /// See ir::Callee::NameInC.
  std::string NameInC;
  const mpi::Routine *Routine = nullptr;
  const mpi::OtherRoutine *Other = nullptr;
  /// One bit for each argument that a routine without a row only reads.
  uint64_t Inputs = 0;

  bool HasInterface = false;
  /// It takes a polymorphic object, and so may be bound to a type.
  bool IsDispatched = false;
  /// See ir::Function::Method.
  std::string Method;
  /// Null for an alternate return.
  std::vector<const Entity *> Dummies;

  // The rest is set if this file defines it.
  bool IsDefined = false;
  bool IsMain = false;
  /// Its body was not read, so none of the following is.
  bool IsSkipped = false;
  ir::Span Where;
  /// See ir::Function::Signature.
  std::string Signature;
  const Entity *Result = nullptr;
  const Procedure *Host = nullptr;
  /// Its variables that the procedures in it use.
  std::vector<const Entity *> Shared;
  std::vector<Statement> Body;
  /// The number of its expressions.
  size_t Weight = 0;
  bool CallsMpi = false;
};

/// Owns the nodes, which must not move.
struct Tree {
  std::deque<Entity> Entities;
  std::deque<Expression> Expressions;
  std::deque<Procedure> Procedures;

  const layout::Type *Pointer = nullptr, *Index = nullptr, *Handle = nullptr,
                     *Opaque = nullptr;
  /// The library's mpi_f08 takes a section without a copy.
  bool TakesSections = true;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_LOWER_TREE_H

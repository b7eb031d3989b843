// A function as a small control-flow graph over registers and memory. It keeps
// what can decide an MPI argument (integers, pointers and handles) and drops
// the rest; floating-point values in particular are never computed.
//
// Blocks are numbered in source order, so an edge to the same or an earlier
// block closes a loop. Front ends write functions with a Builder.

#ifndef MPITC_IR_FUNCTION_H
#define MPITC_IR_FUNCTION_H

#include "ir/Surroundings.h"
#include "layout/Type.h"
#include "mpi/Predefined.h"
#include "mpi/Routines.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace mpitc::ir {

struct Unit;

using Register = uint32_t;
constexpr Register NoRegister = ~Register(0);
using BlockId = uint32_t;
/// A position in one of the tables of a function or a unit.
using Index = uint32_t;
constexpr Index NoIndex = ~Index(0);

/// The comments name the members of Instruction that each opcode uses.
enum class Opcode : uint8_t {
  // These only compute Result.

  /// Some value of Type, which may be null.
  Unknown,
  /// A constant that depends on the size of a type whose header is absent.
  Unread,
  /// The content of a variable that was never written.
  Unset,
  /// Number. Variant is an IntegerKind, Entry a literal or NoIndex.
  Integer,
  /// The handle in the literal at Entry.
  Handle,
  /// The address of a string literal, whose text has the hash Number.
  Text,
  /// Variant is a Special.
  Special,
  /// The address of the unit's callee at Entry.
  FunctionAddress,
  /// The address of the variable at Entry.
  Local,
  /// The address of the unit's global at Entry.
  Global,
  /// A. Entry is the variable that is assigned, or NoIndex.
  Move,
  /// The Type at address A.
  Load,
  /// The address Number bytes into the record Type at A.
  Member,
  /// The address of element B of the array of Type at A.
  Element,
  /// A as a pointer to Type. Variant is a ViewKind.
  View,
  /// A and B, both of Type, joined by the Operator in Variant.
  Binary,
  /// A, of Number bytes, as the integer Type. Entry is a literal that holds
  /// the type name of an explicit cast, or NoIndex.
  Convert,
  /// A new block of A bytes. Variant is an AllocationKind, Entry a literal that
  /// holds the place.
  Allocate,

  // These change memory.

  /// The variable at Entry begins its life, A bytes long if A is a register.
  Declare,
  /// The variable at Entry ends its life.
  Retire,
  /// Writes B as a Type at address A.
  Store,
  /// Writes C copies of B as a Type at address A.
  Fill,
  /// Copies C bytes from address B to address A.
  Copy,
  /// Clears B bytes at address A.
  Zero,
  /// Something unknown is written to B bytes at address A; if B is no
  /// register, to the whole object and all that it leads to.
  Forget,
  /// What A leads to may change at any later time.
  Escape,
  /// All variables and all memory become unknown.
  ForgetAll,
  /// The container storage at A is now B bytes long.
  Resize,
  /// The container storage at A goes from B to C elements, at the literal in
  /// Entry. Without those, it is given room to grow.
  Reserve,
  /// The parameter A, if no caller is known, leads to exactly B bytes.
  Bound,
  /// The block at A is freed. Entry is a literal that holds the place.
  Release,
  /// B bytes at address A are read or written. Only a function that may be the
  /// operation of a reduction says so.
  Access,
  /// The unit's callee at Entry is to run when main returns.
  AtExit,
  /// The call at Entry.
  Call,
};

enum class IntegerKind : uint8_t {
  Plain,
  /// A number that involves sizeof.
  SizeOf,
  /// The size of some type.
  Size,
  /// The bytes of each character of a text.
  Character,
  /// The offset of a member of the record Type.
  OffsetOf,
};

enum class Special : uint8_t { InPlace, Bottom, CommWorld, CommSelf };

enum class ViewKind : uint8_t {
  /// The static type of a pointer, which says nothing new if more is known.
  Hint,
  /// A cast: the program means the memory to hold that type.
  Cast,
};

enum class AllocationKind : uint8_t {
  Unset,
  Zeroed,
  Unknown,
  /// From a function that is only named like malloc. Its size is B if that is
  /// set, and else A if that involves a sizeof.
  Presumed,
  /// The elements of a container, whose length Resize changes.
  Storage,
  /// The elements of a strided section that a dummy takes as they lie.
  Strided,
  /// Those of a section that is copied unless it turns out to be contiguous.
  Section,
};

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Minimum,
  Maximum,
  Power,
  /// The first operand, unless it is known to be below the second.
  AtLeast,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
};

struct Instruction {
  Opcode Kind = Opcode::Unknown;
  uint8_t Variant = 0;
  Register Result = NoRegister;
  Register A = NoRegister, B = NoRegister, C = NoRegister;
  Index Entry = NoIndex;
  int64_t Number = 0;
  const layout::Type *Type = nullptr;

  template <typename Enum> Enum variant() const {
    return static_cast<Enum>(Variant);
  }
};

/// How a block ends.
struct Exit {
  enum class Form : uint8_t {
    /// The path ends: an abort, a throw, or code that cannot be reached.
    Stop,
    Jump,
    /// To Target if Value is not zero, and to Otherwise if it is.
    Branch,
    /// With Value, if that is a register.
    Return,
  };

  Form Kind = Form::Stop;
  Register Value = NoRegister;
  BlockId Target = 0, Otherwise = 0;
  /// The condition, if the program writes one.
  Span Where;
};

struct Block {
  std::vector<Instruction> Instructions;
  Exit End;

  llvm::SmallVector<BlockId, 2> successors() const;
};

/// A constant as the source spells it, for notes and fixes.
struct Literal {
  Span Written;
  const mpi::Predefined *Datatype = nullptr;
  const mpi::Operation *Operation = nullptr;
  /// The program's own macro or constant that stands for the datatype, or null.
  const std::string *Alias = nullptr;
  /// Of a sizeof: the type of its operand. Datatype is then set if that operand
  /// is a predefined handle.
  const layout::Type *Measured = nullptr;
};

struct Variable {
  /// Empty for a temporary.
  std::string Name;
  const layout::Type *Type = nullptr;
  Span Declared;
  /// The edits that turn an integer, or an array of them, into MPI_Aint.
  std::vector<Edit> Widening;
};

/// What a callee that is not followed may do with an argument.
enum class Access : uint8_t {
  /// Nothing: it is a number, or points to constant numbers.
  None,
  /// It cannot write where the argument points, but may write through the
  /// pointers there, and may keep a handle.
  Read,
  /// It may write the scalar, the array of scalars or the container that it
  /// points into.
  WriteScalars,
  Write,
};

struct Argument {
  Register Value = NoRegister;
  Access Allows = Access::None;
  /// The expression, under its casts, is a `void *`: its type says nothing
  /// about the memory. In a call of Form::OtherMpi, the parameter is.
  bool Untyped = false;

  // These are filled in for what the program writes in a call of MPI or of its
  // own functions.
  /// Not editable if the expression has side effects.
  Span Written;
  std::string Text;
  /// Of one element; null if unknown. In C, only of a buffer of bytes.
  const layout::Type *Type = nullptr;

  /// Of a buffer that only the root uses: it is a local variable that the
  /// function names for nothing else.
  bool IsOnlyUse = false;
  /// Of a buffer of characters: the program treats it as a string, and never as
  /// the storage for something else.
  bool IsText = false;
  /// Of a buffer in a template that is not instantiated: its elements are of a
  /// type parameter, of which the template asks nothing.
  bool IsGeneric = false;
  /// Of a buffer in an array of several dimensions: the bytes from one row to
  /// the next, then from one plane to the next, and so on.
  std::vector<Register> Pitches;

  // And these for MPI in Fortran, where no prototype converts an argument.
  /// See Variable::Widening.
  std::vector<Edit> Widening;
  /// It is a section that the compiler copies for the time of the call.
  bool IsCopied = false;
  /// It is a dummy array, which is copied if the actual argument is strided.
  bool MayBeCopied = false;
  /// Value is its address, but a callee in C takes what lies there.
  bool IsByValue = false;
};

struct Call {
  enum class Form : uint8_t {
    /// Of Routine.
    Mpi,
    /// Of the unit's callee at Callee.
    Direct,
    /// Of the function that Target points to.
    Indirect,
    /// Of a system function, which writes only through its arguments.
    Library,
    /// Of an MPI routine without a row. It succeeds, and may keep `void *`s.
    OtherMpi,
    /// Calls nothing, but asks the body at Callee for the size of the block
    /// that it would return, or store at Target. The result is Unset if no
    /// body says.
    AllocatedSize,
  };

  Form Kind = Form::Library;
  const mpi::Routine *Routine = nullptr;
  Index Callee = NoIndex;
  Register Target = NoRegister;
  /// Of a virtual or type-bound call; see Function::Method.
  std::string Method;
  /// For a system function that writes nothing: a number for its name, as the
  /// same arguments give the same result. Zero otherwise.
  uint32_t Repeatable = 0;
  /// It yields zero if its two arguments lead to the same text.
  bool ComparesTexts = false;
  /// Of a call through a pointer: an argument may be a buffer or a datatype.
  bool PassesMessage = false;
  std::vector<Argument> Arguments;
  Span Where;

  /// A buffer or a datatype in it needs a declaration that is missing or wrong.
  bool IsDamaged = false;

  /// Filled in for MPI calls only.
  Surroundings Around;
};

/// Statements and expressions within each other that a front end lowers, which
/// bounds its stack.
constexpr unsigned MaxNesting = 1000;
/// Elements of an initializer that a front end lowers one by one. Longer ones
/// are tables of data.
constexpr unsigned LongestList = 1024;

struct Function {
  /// For messages; with template arguments.
  std::string Name;
  /// Tells it from the other functions of its file, without a line number.
  /// Users store this in baselines.
  std::string Signature;
  /// Equal for a virtual function or a type-bound procedure, and all that
  /// override it; empty for any other.
  std::string Method;
  Span Where;
  const Unit *Owner = nullptr;
  bool IsMain = false;
  /// No other unit can call it by name.
  bool IsInternal = false;
  /// It may be called in ways that are not followed, so it is always a root
  /// too.
  bool IsDispatched = false;
  /// Short enough to be followed even if it never reaches a datatype.
  bool IsSmall = false;
  /// Code that matters to a datatype was left out, as it is nested deeper than
  /// MaxNesting.
  bool IsTruncated = false;
  bool IsInstantiation = false;
  /// It is a template itself, and all that depends on its arguments is unknown.
  bool IsPattern = false;
  /// It is Fortran that takes two addresses by value first, as a user operation
  /// of mpi_f08 does. Like all its arguments, they arrive in variables.
  bool TakesAddresses = false;
  /// Its first argument is the place for its result, which only it can see.
  bool ReturnsInMemory = false;
  /// Where a template is first instantiated.
  Span InstantiatedAt;

  /// The arguments arrive in the first registers, one for each of these.
  std::vector<const layout::Type *> Parameters;
  uint32_t RegisterCount = 0;
  /// Only the registers below this one carry values between blocks.
  uint32_t SharedRegisterCount = 0;

  std::vector<Block> Blocks;
  std::vector<Variable> Variables;
  std::vector<Literal> Literals;
  std::vector<Call> Calls;

  /// The name without its scopes and template arguments.
  llvm::StringRef identifier() const;
  /// Visits each register that \p I reads.
  void forEachOperand(const Instruction &I,
                      llvm::function_ref<void(Register)> Visit) const;
};

} // namespace mpitc::ir

#endif // MPITC_IR_FUNCTION_H

// All that the analysis keeps of one translation unit. It holds no pointer into
// a compiler, so it outlives the parse and can be stored.

#ifndef MPITC_IR_UNIT_H
#define MPITC_IR_UNIT_H

#include "ir/Function.h"
#include "mpi/Library.h"
#include <deque>
#include <memory>
#include <set>

namespace mpitc::ir {

/// Begins the link name of an external Fortran procedure. A call goes to the
/// other language only if its own defines no such name.
constexpr llvm::StringLiteral FortranPrefix = "fortran ";

/// A function that the unit calls or defines.
struct Callee {
  /// The same in all units; empty if other units cannot name it.
  std::string LinkName;
  /// What code that calls it must mention: its name, its class for a
  /// constructor or a destructor, or "operator". Empty unless a unit without
  /// the body can call it.
  std::string Identifier;
  /// Null if the unit has no body, or one that is not worth following.
  const Function *Body = nullptr;
  bool IsDefined = false;
  /// Set by Program: the body that a call reaches, in whichever unit.
  const Function *Linked = nullptr;
  /// Of a Fortran procedure: the name of the C function that may implement it.
  std::string NameInC;
};

/// A variable with static storage.
struct Global {
  Variable Declared;
  std::string LinkName;
  bool IsDefined = false;
  /// A COMMON block, which each of its declarations may divide in its own way.
  bool IsCommon = false;
  /// It keeps its initial value for ever.
  bool IsConstant = false;
  /// Writes the initial value into zeroed memory, and calls nothing. Null if
  /// that value is unknown or comes from code that runs.
  const Function *Initializer = nullptr;
  /// Set by Program: the one Global that stands for it in all units.
  const Global *Linked = nullptr;
};

/// A use of something that MPI has removed or deprecated.
struct ObsoleteUse {
  enum class Form : uint8_t { Routine, Constant, CxxBinding };

  Form Kind = Form::Routine;
  std::string Name;
  /// The name.
  Span Written;
  /// Of a direct call.
  std::vector<Argument> Arguments;
  Surroundings Around;
  /// The Function::Signature of what holds it.
  std::string Function;
};

/// A call with a datatype that is not part of any function of the unit.
struct OmittedCall {
  enum class Reason : uint8_t { UninstantiatedTemplate, CompileError, NoFlow };

  Reason Why = Reason::NoFlow;
  const mpi::Routine *Routine = nullptr;
  Span Where;
};

/// A call that an error kept from being read, of a function that may turn out
/// to be a wrapper.
struct LostCall {
  std::string Name;
  Span Where;
};

/// What the preprocessor made of the program's files.
struct Reading {
  /// Offsets into a file.
  struct Range {
    uint32_t Begin = 0, End = 0;
    auto members() { return std::tie(Begin, End); }
  };
  /// A file that is included twice has two.
  struct Pass {
    std::string Path;
    std::vector<Range> Skipped;
    auto members() { return std::tie(Path, Skipped); }
  };

  /// A Fortran module that several files define, none of them nearer.
  struct Choice {
    std::string Module, Chosen;
    std::vector<std::string> Others;
    auto members() { return std::tie(Module, Chosen, Others); }
  };

  std::vector<Pass> Passes;
  std::vector<Choice> Choices;
  /// As the directives name them, in the order in which they were missed. A
  /// Fortran module is written as `module NAME`.
  std::vector<std::string> AbsentHeaders;
  bool MeetsErrorDirective = false;
  /// An error may hide calls that cannot even be counted.
  bool IsIncomplete = false;

  auto members() {
    return std::tie(Passes, Choices, AbsentHeaders, MeetsErrorDirective,
                    IsIncomplete);
  }
};

struct Unit {
  /// The path of the main file.
  std::string Path;
  mpi::Target Machine;
  mpi::Library Library;
  /// Of MPI_Datatype: a pointer in some libraries and an int in others.
  int64_t HandleSize = 4;
  /// Of MPI_Status; zero if it is not known.
  int64_t StatusSize = 0;
  bool IsFortran = false;
  /// Of a default INTEGER.
  int64_t IntegerSize = 4;
  /// The two sides of a collective may then belong to different groups.
  bool UsesIntercommunicators = false;
  /// MPI then outlives MPI_Finalize.
  bool UsesSessions = false;
  /// Set by a scan: the user has left the file out, and it is only there for
  /// the functions that others call.
  bool IsExcluded = false;
  /// Set by a scan: its flags that define macros or choose kinds.
  std::set<std::string> Switches;
  /// Set by Program: how many earlier units have the same path.
  unsigned Ordinal = 0;

  // These own what the rest points to, so their elements must not move.
  std::deque<SourceFile> Files;
  std::deque<layout::Type> Types;
  std::deque<Function> Functions;
  std::deque<Global> Globals;
  std::deque<std::string> Aliases;

  std::vector<Callee> Callees;
  /// The initializers of globals that run before main; may be null.
  const Function *Startup = nullptr;
  std::vector<ObsoleteUse> ObsoleteUses;
  std::vector<OmittedCall> OmittedCalls;
  std::vector<LostCall> LostCalls;
  /// Filled in by the command.
  Reading Read;

  /// The type that \p Called gives to \p Parameter in this unit's language.
  mpi::ArgumentType typeOf(const mpi::Parameter &Parameter,
                           const mpi::Routine &Called) const {
    using enum mpi::ArgumentType;
    return IsFortran && Parameter.Type == Aint &&
                   Called.Standing == mpi::Status::Removed
               ? Int
               : Parameter.Type;
  }
  /// The bytes of an integer or handle argument of MPI.
  int64_t sizeOf(mpi::ArgumentType Type) const {
    using enum mpi::ArgumentType;
    return Type == Int        ? (IsFortran ? IntegerSize : Machine.Int.Size)
           : Type == Aint     ? Machine.Pointer.Size
           : Type == Datatype ? HandleSize
                              : Machine.LongLong.Size;
  }
};

} // namespace mpitc::ir

#endif // MPITC_IR_UNIT_H

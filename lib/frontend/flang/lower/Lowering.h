// Lowers the tree of a Fortran file to a unit. Its parts are in:
//   Lowering.cpp    the unit, procedures and control flow
//   Places.cpp      variables, descriptors and designators
//   Values.cpp      expressions and assignments
//   Calls.cpp       calls of MPI and of the program's procedures
//
// A procedure takes the address of each argument; then the extents of its
// assumed-shape arrays and the lengths of its strings; then, if it is a
// contained one, the variables that it shares with its host.
//
// A descriptor is modelled as the address of the data, the length of a string,
// and the lower bound and extent of each dimension. That fits in the real one
// of any compiler.

#ifndef MPITC_FRONTEND_FLANG_LOWER_LOWERING_H
#define MPITC_FRONTEND_FLANG_LOWER_LOWERING_H

#include "frontend/flang/lower/Tree.h"
#include "ir/Builder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace mpitc::fortran {

void lower(const Tree &Source, ir::Unit &Output);

class UnitLowering {
public:
  UnitLowering(const Tree &Source, ir::Unit &Output)
      : Source(Source), Output(Output) {}

  ir::Index callee(const Procedure &P);
  ir::Index global(const Entity &E);
  /// Null unless \p Text is a name for a datatype, and not MPI's own.
  const std::string *aliasOf(llvm::StringRef Text);
  ir::Function &newFunction(llvm::StringRef Name, ir::Span Where);

  const Tree &Source;
  ir::Unit &Output;
  /// The link names of the procedures that are actual arguments.
  llvm::StringSet<> Passed;

private:
  llvm::DenseMap<const void *, ir::Index> Known;
};

class ProcedureLowering {
public:
  ProcedureLowering(UnitLowering &Unit, ir::Function &Output)
      : Unit(Unit), Types(Unit.Source), B(Output) {}

  void lower(const Procedure &P);
  void initialize(const Entity &Static);

private:
  using Register = ir::Register;
  using Statements = llvm::ArrayRef<Statement>;

  struct Dimension {
    Register Lower, Extent;
  };
  using Shape = llvm::SmallVector<Dimension, 2>;

  /// What a procedure knows of a variable from its declaration on.
  struct Binding {
    /// One of these two is set.
    ir::Index Variable = ir::NoIndex;
    Register Address = ir::NoRegister;
    /// Empty if it has a descriptor.
    Shape Dimensions;
    Register Length = ir::NoRegister;
  };

  enum class Density : uint8_t { Contiguous, Perhaps, Strided };

  /// What a designator stands for.
  struct Place {
    /// Of the first element.
    Register Address = ir::NoRegister;
    const fortran::Entity *Entity = nullptr;
    /// Set for a whole allocatable or pointer.
    Register Descriptor = ir::NoRegister;
    /// Of the array that a section is cut from.
    Register Whole = ir::NoRegister;
    Shape Dimensions;
    Register Length = ir::NoRegister;
    Density Lies = Density::Contiguous;
    /// Of that array; empty if it is not known how its rows lie.
    Shape WholeShape;
  };

  // Procedures and control flow.
  void bindDummies(const Procedure &P);
  /// Visits the registers that a contained procedure needs of \p Bound.
  static void
  forEachShared(const Entity &E, Binding &Bound,
                llvm::function_ref<void(Register &, bool IsAddress)> Visit);
  ir::Builder::Label labelOf(Label At);
  void condition(const Expression *E, ir::Builder::Label IfTrue,
                 ir::Builder::Label IfFalse);
  void loop(const Statement &S);
  void withPrivateCopy(const Statement &S);
  void statement(const Statement &S);
  void statements(Statements All);

  // Places.
  Register add(Register X, Register Y) {
    return B.binary(ir::Operator::Add, X, Y);
  }
  Register subtract(Register X, Register Y) {
    return B.binary(ir::Operator::Subtract, X, Y);
  }
  Register multiply(Register X, Register Y) {
    return B.binary(ir::Operator::Multiply, X, Y);
  }
  /// An upper bound below the lower one makes an array empty.
  ir::Register extent(ir::Register Elements);
  Dimension dimension(const Bounds &Range);
  Shape declaredShape(const Entity &E);
  void declare(const Entity &E);
  Register addressOf(const Entity &E);
  Register field(Register Descriptor, unsigned Position);
  Place open(const Entity &E, Register Storage);
  Register advance(const Place &From, Register Elements);
  void subscript(Place &Array, llvm::ArrayRef<Subscript> Subscripts);
  Place locate(const Expression &Designator);
  Register countOf(const Place &P);
  Register elementBytes(const Place &P);
  Register bytesOf(const Place &P) {
    return multiply(countOf(P), elementBytes(P));
  }
  void describe(Register Descriptor, const Place &As);
  void allocate(Place &Target, ir::Span Where, ir::AllocationKind Kind);
  void allocate(const Statement &S);
  void point(const Statement &S);
  /// See ir::Argument::Pitches.
  std::vector<Register> pitchesOf(const Place &P);
  // These return whether the arguments let them model their procedure.
  bool moveAllocation(llvm::ArrayRef<const Expression *> Given);
  bool pointAtAddress(llvm::ArrayRef<const Expression *> Given);
  void forget(const Place &P);

  // Values.
  static bool isTracked(const layout::Type *Type);
  Register constant(const Expression &E);
  Register combine(const Expression &E, llvm::ArrayRef<Register> Operands);
  Register intrinsic(const Expression &E);
  Register procedureAddress(const Procedure *P);
  /// The value of \p E, which remembers its Expression::Measured.
  Register measuredBytes(const Expression &E);
  /// The handles in \p E may be copied to somewhere that is not followed.
  void release(const Expression &E);
  void release(Register Held);
  /// Of a scalar.
  Register value(const Expression *E);
  Register valueAs(const Expression &E, const layout::Type *Type);
  /// An array whose elements can be read one by one.
  struct Elements {
    /// NoRegister for a scalar, which stands for every element.
    Register Count = ir::NoRegister;
    std::function<Register(Register Position)> At;
  };
  Elements elements(const Expression &E);
  void fillList(const Expression &E, const layout::Type *Type, Register Array,
                Register Next);
  /// A copy of \p E in memory of its own.
  Place temporary(const Expression &E);
  void assignArray(Place Target, const Expression &To, const Expression &From);
  void assign(const Expression &To, const Expression &From);

  // Calls.
  /// Where the callee finds \p Operand. A strided section is copied.
  Place pass(const Expression &Operand, bool MayWrite,
             bool KeepsStride = false);
  ir::Argument mpiArgument(const Expression *Operand,
                           const mpi::Routine &Routine,
                           const mpi::Parameter &Expected);
  Register mpiCall(const Expression &E, const ir::Surroundings &Around);
  void passShared(const Procedure &Host, ir::Call &C);
  Register ownCall(const Expression &E);
  Register libraryCall(const Expression &E);
  Register call(const Expression &E, const ir::Surroundings &Around = {});

  UnitLowering &Unit;
  const Tree &Types;
  ir::Builder B;
  const Procedure *Current = nullptr;
  /// It may be given to MPI_Op_create; see ir::Opcode::Access.
  bool IsOperation = false;
  llvm::DenseMap<const Entity *, Binding> Bindings;
  llvm::DenseMap<Label, ir::Builder::Label> Labels;
  llvm::DenseMap<int64_t, Register> Indices;
  std::vector<const Entity *> Finalized;
  /// The variables that hold scalar arguments until their statement ends.
  llvm::SmallVector<ir::Index, 8> Temporaries;
  std::optional<ir::Builder::Label> End;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_LOWER_LOWERING_H

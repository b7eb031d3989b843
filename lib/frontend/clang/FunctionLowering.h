// Lowers one function from Clang's AST, much as a code generator would. What is
// not modelled becomes an unknown value. Its parts are in:
//   FunctionLowering.cpp  parameters, variables, scopes and globals
//   Statements.cpp        control flow
//   Expressions.cpp       names, constants and the choice among expressions
//   Casts.cpp             conversions
//   Operators.cpp         arithmetic, logic and assignment
//   Objects.cpp           initializing, constructing and destroying
//   Calls.cpp             calls of MPI and of the program's functions
//   Unknowns.cpp          code that has errors or depends on a template
//   ModelledCalls.cpp     functions that have a model in YAML
//   Allocators.cpp        functions that are named like malloc
//   Containers.cpp        models of vectors, strings, arrays and spans
//   Lookups.cpp           models of comparing texts and of constant maps
//   Algorithms.cpp         models of std::fill, std::transform and their like
//   StandardCalls.cpp     models of the rest of the C++ library

#ifndef MPITC_FRONTEND_CLANG_FUNCTIONLOWERING_H
#define MPITC_FRONTEND_CLANG_FUNCTIONLOWERING_H

#include "frontend/clang/StandardLibrary.h"
#include "frontend/clang/UnitLowering.h"
#include "ir/Builder.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace clang {
class OMPExecutableDirective;
} // namespace clang

namespace mpitc::frontend {

class FunctionLowering {
public:
  /// Only with \p IsRelevant do integers remember where they are written.
  FunctionLowering(UnitLowering &Unit, ir::Function &Output, bool IsRelevant);

  // Each of these writes a body, or a part of one.
  void lower(const clang::FunctionDecl &F, const Survey::Summary &Surveyed);
  void initializeGlobal(const clang::VarDecl &V);
  /// Runs its initializer if that needs code, and registers its destructor.
  void constructGlobal(const clang::VarDecl &V);
  void destroyGlobal(const clang::VarDecl &V);
  void fillSlot(ir::Index Table, int64_t Slot,
                const clang::CXXMethodDecl &Method);
  void finish() { B.finish(); }

private:
  using Register = ir::Register;
  using Label = ir::Builder::Label;
  using QualType = clang::QualType;
  using Expr = clang::Expr;
  using Arguments = llvm::ArrayRef<const Expr *>;

  // Types.
  const layout::Type *layoutOf(QualType Type) { return Unit.Types.of(Type); }
  const layout::Type *pointerLayout() { return layoutOf(Context.VoidPtrTy); }
  /// Whether values of \p Type are followed at all.
  static bool isTracked(QualType Type);
  static bool isAggregate(QualType Type);
  Register sizeOf(QualType Type);
  Register measure(const clang::UnaryExprOrTypeTraitExpr &SizeOf);
  /// See ir::Opcode::Access.
  void noteAccess(Register Address, QualType Type);
  Register load(Register Address, QualType Type);
  void store(Register Address, Register Value, QualType Type);
  Register element(Register Array, QualType Type, Register Position);
  Register member(Register Record, const clang::FieldDecl &Field);
  Register base(Register Derived, const clang::CXXRecordDecl &Class,
                const clang::CXXRecordDecl &Base);

  // Variables and scopes.
  struct Binding {
    ir::Index Variable = ir::NoIndex;
    /// The variable holds the address of what the name means.
    bool IsIndirect = false;
  };
  struct Cleanup {
    ir::Index Variable = ir::NoIndex;
    /// Null if the variable is only to be retired.
    QualType Destroys;
    /// It may not exist, or its end is not followed: it is only forgotten.
    bool IsConditional = false;
  };
  struct JumpTarget {
    Label To;
    size_t Cleanups = 0;
  };
  ir::Index newVariable(QualType Type, const clang::NamedDecl *Named = nullptr);
  void bindParameters(const clang::FunctionDecl &F);
  void declare(const clang::VarDecl &V);
  void declareStatic(const clang::VarDecl &V);
  void measureArrays(QualType Type);
  Register addressOf(const clang::ValueDecl &D);
  Register globalAddress(ir::Index Global);
  Register thisPointer();
  void runCleanup(const Cleanup &C);
  /// Destroys, on the way out, all that was made since there were \p Remaining.
  void unwind(size_t Remaining);
  void inScope(llvm::function_ref<void()> Body);
  /// Destroys the temporaries that \p Body makes.
  void inFullExpression(llvm::function_ref<void()> Body);

  /// Whether \p Code lies too deep to be lowered. It then counts as unknown.
  bool skipsTooDeep(const clang::Stmt &Code);

  // Statements.
  void statement(const clang::Stmt *S);
  void declarations(const clang::DeclStmt &S);
  void condition(const Expr *E, Label IfTrue, Label IfFalse);
  void ifStatement(const clang::IfStmt &S);
  /// \p Begin declares the variables of each iteration.
  void loop(const clang::Stmt *Declares, const Expr *Test,
            const clang::Stmt *Begin, const clang::Stmt *Body,
            const Expr *Step);
  void loopBody(const clang::Stmt *Body, Label Break, Label Continue);
  void switchStatement(const clang::SwitchStmt &S);
  void returnStatement(const clang::ReturnStmt &S);
  void parallelRegion(const clang::OMPExecutableDirective &Directive);
  void tryStatement(const clang::CXXTryStmt &S);
  Label labelOf(const void *Place);

  // Expressions.
  /// The value of a scalar; the address of a glvalue or of an aggregate.
  Register value(const Expr *E);
  Register valueOfKind(const Expr &E);
  std::optional<Register> mpiConstant(const Expr &E);
  Register integer(const Expr &E, int64_t Number,
                   ir::IntegerKind Kind = ir::IntegerKind::Plain,
                   const layout::Type *Record = nullptr);
  std::optional<Register> fold(const Expr &E);
  Register unmodelled(const Expr &E);
  Register name(const clang::DeclRefExpr &E);
  Register memberAccess(const clang::MemberExpr &E);
  Register throughMemberPointer(const clang::BinaryOperator &E);
  Register read(const Expr &Place);
  Register cast(const clang::CastExpr &E);
  Register castAlongBases(const clang::CastExpr &E);
  Register convert(Register Value, QualType From, QualType To,
                   const clang::CastExpr *Written = nullptr);
  Register unary(const clang::UnaryOperator &E);
  Register binary(const clang::BinaryOperator &E);
  Register arithmetic(clang::BinaryOperatorKind Operator, Register Left,
                      QualType LeftType, Register Right, QualType RightType);
  Register assign(const clang::BinaryOperator &E);
  /// What an assignment yields: its target in C++, its value in C.
  Register assigned(const Expr &E, const Expr &Target, Register Place,
                    Register Value);
  Register logical(const Expr &E);
  void conditional(const clang::AbstractConditionalOperator &E,
                   llvm::function_ref<void(const Expr *)> Arm);
  Register statementExpression(const clang::StmtExpr &E);

  // Unknown code.
  /// Whether Clang has left \p E without its conversions, or has guessed at it.
  bool isUnresolved(const Expr &E) const;
  /// Whether the type or the value of \p E is in doubt because of an error.
  bool isDamaged(const Expr &E) const;
  Register unresolved(const Expr &E);
  std::optional<Register> unresolvedCall(const WrittenCall &Call);
  ir::Register unresolvedOwnCall(const WrittenCall &Call,
                                 llvm::ArrayRef<int> Positions);
  ir::Argument unresolvedArgument(const Expr &Operand,
                                  const clang::ParmVarDecl &For);
  /// As value(), for an operand that may lack its conversion to a value.
  Register operand(const Expr &E);
  /// Lowers \p E for its effects, and forgets what its user might write.
  void handOver(const Expr &E);
  /// Whatever \p E does, it may do to its operands and to shared memory.
  Register unknownCode(const Expr &E);
  void callUnknownCode();
  /// Stands in for the code that the parser has lost between two places.
  void forgetLost(clang::SourceLocation Begin, clang::SourceLocation End);
  void forgetName(const clang::IdentifierInfo &Name, bool IsWritten);
  /// Lowers the statements of \p Block, and what is lost between them.
  void statements(const clang::CompoundStmt &Block);
  /// One arm of an `if`.
  void branch(const clang::Stmt *Code);
  /// Runs \p Body any number of times.
  void unknownLoop(const clang::Stmt &Loop, const clang::Stmt *Body);
  void initializeUnresolved(Register Place, QualType Type, const Expr &Init);
  Register unknownResult(const Expr &Returned);

  // Objects.
  /// Makes a variable for the prvalue \p E, and returns its address.
  Register temporary(const Expr &E, bool OutlivesExpression = false);
  void initialize(Register Place, QualType Type, const Expr *Init);
  void initializeAggregate(Register Place, QualType Type, const Expr &Init);
  void initializeList(Register Place, const clang::InitListExpr &List);
  void initializeFields(Register Place, const clang::RecordDecl &Record,
                        Arguments Inits);
  void initializeMembers(const clang::CXXConstructorDecl &Constructor);
  void installVirtualTable(const clang::CXXRecordDecl &Class);
  void construct(Register Place, QualType Type,
                 const clang::CXXConstructExpr &E);
  void copyObject(Register To, Register From, QualType Type);
  void destroy(Register Place, QualType Type, ir::Span Where);
  void destroyMembers(const clang::CXXRecordDecl &Class);
  /// Runs \p Each on the elements of a short array; forgets a long one.
  void forEachElement(Register Array, QualType Type,
                      llvm::function_ref<void(Register, QualType)> Each);
  Register newExpression(const clang::CXXNewExpr &E);
  void deleteObject(Register Pointer, QualType Type, bool IsArray,
                    ir::Span Where);

  // Calls.
  /// An aggregate result goes to \p Result.
  Register call(const clang::CallExpr &E, Register Result = ir::NoRegister);
  Register mpiCall(const Expr &E, const mpi::Routine &Routine,
                   Arguments Operands, llvm::ArrayRef<int> Positions);
  /// A number that stands for a pointer to \p Routine.
  Register routineAddress(const mpi::Routine &Routine);
  Register callThroughPointer(const clang::CallExpr &E);
  /// See ir::Argument::Pitches.
  std::vector<ir::Register> pitchesOf(const clang::Expr &Buffer);
  ir::Argument mpiArgument(const Expr &Operand, const mpi::Parameter &Expected);
  ir::Access accessThrough(QualType Parameter) const;
  ir::Call callOf(const clang::FunctionDecl *Callee);
  /// A call of the library's \p Name, whose result its inputs decide.
  static ir::Call repeatableCall(llvm::StringRef Name,
                                 std::vector<ir::Argument> Arguments = {});
  /// All of an argument but its value.
  ir::Argument describe(const clang::Expr &Operand, bool MayBeBuffer);
  void addArguments(ir::Call &C, Arguments Operands);
  /// Makes \p C look its callee up in the table of \p Object.
  void dispatch(ir::Call &C, Register Object,
                const clang::CXXMethodDecl &Method);
  Register emit(ir::Call C, const Expr *Where, QualType Returns);

  // Models. Each returns nothing, and has lowered nothing, for a call that it
  // does not know.
  std::optional<Register> modelledCall(const clang::CallExpr &E,
                                       const models::Model &Known);
  /// \p Into is where the allocator stores the pointer, if it returns a status.
  Register guessedBlock(const clang::CallExpr &E,
                        llvm::ArrayRef<Register> Operands, Register Guess,
                        Register Into);
  std::optional<Register> allocatorCall(const clang::CallExpr &E,
                                        const clang::FunctionDecl &Callee);
  std::optional<Register> allocatorCallInto(const clang::CallExpr &E,
                                            const clang::FunctionDecl &Callee);
  /// The block from a function of an absent library, if \p E seems to call one.
  std::optional<Register> undeclaredAllocator(const clang::Expr &E);
  std::optional<Register> standardCall(const clang::CallExpr &E,
                                       const clang::FunctionDecl &Callee,
                                       Register Result);
  std::optional<Register> compareTexts(const clang::CallExpr &E,
                                       llvm::StringRef Name);
  std::optional<Register> lookUpInMap(const clang::CallExpr &E,
                                      llvm::StringRef Name);
  std::optional<Register> entryOfMap(const clang::CallExpr &E,
                                     llvm::StringRef Name);
  std::optional<Register> algorithmCall(const clang::CallExpr &E,
                                        llvm::StringRef Name, Register Result);
  Register applyToElement(const Expr &Where, const clang::FunctionDecl &Lambda,
                          Register Closure, Register Place, QualType Type);
  struct Container {
    Register Place = ir::NoRegister;
    QualType Type;
    StandardType Class;
  };
  /// A call of a member, or of a free function that acts as one.
  struct MemberCall {
    const Expr &Whole;
    /// Operators are named by their spelling: "[]".
    llvm::StringRef Name;
    const Expr &Self;
    QualType Type;
    StandardType Class;
    Arguments Given;
    Register Result;
  };
  Container open(const MemberCall &Call);
  Register data(const Container &C);
  Register placeOfLength(const Container &C);
  Register length(const Container &C);
  /// As setLength(), for a container that keeps its storage if it can.
  void changeLength(const Container &C, ir::Register Length,
                    const clang::Expr &Where);
  void setLength(const Container &C, Register Length);
  void setData(const Container &C, Register Pointer);
  Register newStorage(const Container &C, Register Length, const Expr &Where);
  void fillElements(QualType Type, Register First, Register Count,
                    const Expr *With);
  /// Initializes \p Place from an argument that is passed by reference.
  void forward(Register Place, QualType Type, const Expr &Operand);
  Register yieldPointer(const MemberCall &Call, Register Pointer);
  std::optional<Register> sequenceAccess(const MemberCall &Call);
  std::optional<Register> subspanCall(const MemberCall &Call);
  std::optional<Register> sequenceChange(const MemberCall &Call);
  std::optional<Register> pointerCall(const MemberCall &Call);
  std::optional<Register> iteratorCall(const MemberCall &Call);
  std::optional<Register> makeCall(const clang::CallExpr &E,
                                   const Container &Owner);
  std::optional<Register> getCall(const clang::CallExpr &E,
                                  const clang::FunctionDecl &Callee);
  bool constructStandard(const Container &C, const clang::CXXConstructExpr &E);
  bool constructSequence(const Container &C, const Expr &E, Arguments Operands);
  void destroyStandard(const Container &C, ir::Span Where);

  UnitLowering &Unit;
  clang::ASTContext &Context;
  ir::Function &Output;
  ir::Builder B;
  const bool IsRelevant;

  const clang::FunctionDecl *Function = nullptr;
  /// Never null.
  const Damage *Lost;
  Register This = ir::NoRegister, ResultPlace = ir::NoRegister;
  /// In a lambda, `this` is the closure, and these are its members.
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  /// The object whose default member initializers are being lowered.
  Register InitializedObject = ir::NoRegister;
  llvm::MapVector<const clang::ValueDecl *, Binding> Bindings;
  /// The values of opaque expressions and of the bounds of arrays.
  llvm::DenseMap<const Expr *, Register> Evaluated;
  VariableSet AddressHolders;

  std::vector<Cleanup> Cleanups, Temporaries;
  std::optional<JumpTarget> BreakTarget, ContinueTarget;
  /// Where a destructor's body goes when it returns.
  std::optional<Label> Epilogue;
  llvm::DenseMap<const void *, Label> Labels;
  bool InConditional = false, IsOperation = false;
  unsigned Nesting = 0;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_FUNCTIONLOWERING_H

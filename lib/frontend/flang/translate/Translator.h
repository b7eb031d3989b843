// Turns Flang's resolved parse tree into a Tree. Its parts are in:
//   ProgramUnits.cpp    modules and procedures
//   Declarations.cpp    types, variables and interfaces
//   Statements.cpp      the body of a procedure
//   CallStatements.cpp  CALL, and what the fixes of calls of MPI need
//   Expressions.cpp     expressions, from their typed and folded form

#ifndef MPITC_FRONTEND_FLANG_TRANSLATE_TRANSLATOR_H
#define MPITC_FRONTEND_FLANG_TRANSLATE_TRANSLATOR_H

#include "flang/Evaluate/expression.h"
#include "flang/Parser/parse-tree.h"
#include "flang/Semantics/scope.h"
#include "flang/Semantics/semantics.h"
#include "flang/Semantics/symbol.h"
#include "frontend/flang/translate/Damage.h"
#include "frontend/flang/translate/Surroundings.h"
#include "models/Models.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace mpitc::fortran {

namespace evaluate = Fortran::evaluate;
namespace parser = Fortran::parser;
namespace semantics = Fortran::semantics;

inline llvm::StringRef textOf(parser::CharBlock Text) {
  return {Text.begin(), Text.size()};
}

/// Null after an error.
template <typename T> const semantics::SomeExpr *typed(const T &X) {
  return X.typedExpr && X.typedExpr->v ? &*X.typedExpr->v : nullptr;
}

class Translator {
public:
  using Symbol = semantics::Symbol;
  using Statements = std::vector<Statement>;

  /// \p Origins has the file of each module, and of this one under no name.
  Translator(semantics::SemanticsContext &Context, Sources &Places,
             Damage &Damaged, const llvm::StringMap<std::string> &Origins,
             const models::Models &UserModels, Tree &Translated,
             ir::Unit &Output);

  void program(const parser::Program &Whole);
  /// Whether the statement is a call of MPI with no fault in any argument.
  /// Flang objects to its keywords, as the routine has no interface.
  bool understood(const char *Statement) const {
    return Understood.contains(Statement);
  }

  /// The END statements of the procedures whose bodies are left out.
  llvm::ArrayRef<llvm::StringRef> SkippedEnds;

private:
  friend class ExpressionTranslator;
  friend class StatementTranslator;

  template <typename T> void unit(const T &X);
  /// Gives \p P the \p Body, whose last statement may have the label \p End. It
  /// begins at \p Entry, unless that is null.
  void define(Procedure &P, const Symbol *Name, const parser::Block &Body,
              std::optional<Label> End, const parser::EntryStmt *Entry);
  Statements body(const parser::Block &X, std::optional<Label> End,
                  const parser::EntryStmt *Entry);

  // Declarations.
  layout::Type &newType(layout::Kind Kind, int64_t Size, std::string Name);
  const layout::Type *scalarType(Fortran::common::TypeCategory Category,
                                 int Kind, bool IsInteroperable = false);
  const layout::Type *recordType(const semantics::Scope &Components);
  /// Of one element, or one character; null if unknown.
  const layout::Type *typeOf(const std::optional<evaluate::DynamicType> &Type,
                             bool IsInteroperable = false);
  const layout::Type *storageOf(const Symbol &S, const Entity &E);
  std::string linkName(const Symbol &S);
  const Entity &commonBlock(const Symbol &Block);
  void findHome(const Symbol &S, Entity &E);
  void keepElements(const Symbol &S, Entity &E);
  void declareProcedureVariable(const Symbol &S, Entity &E);
  Entity &entity(const Symbol &Any);
  /// Whether \p S is a procedure pointer or a dummy procedure.
  static bool isProcedureVariable(const Symbol &S);
  /// Whether its scope declares \p S as something that has storage.
  static bool isVariable(const Symbol &S);
  /// See ir::Function::Method.
  static std::string familyOf(const Symbol &Binding);
  /// Null if it is only known at run time.
  Procedure *procedure(const Symbol &Any);
  Procedure &declaredProcedure(const Symbol &S);
  /// How calls of the procedure variable \p S pass their arguments, if known.
  const Procedure *interfaceOf(const Symbol &S);
  void noteBindings(const semantics::Scope &Type);
  const Procedure &libraryProcedure(llvm::StringRef Name);

  // CALL statements.
  /// Puts the arguments of an MPI routine in the order of its parameters.
  void arrange(Expression &Call, llvm::ArrayRef<llvm::StringRef> Keywords);
  Statements callStatement(const parser::CallStmt &X);
  void noteMpiCall(const Expression &Call, const parser::Name &Name,
                   const ir::Surroundings &Around);
  /// Adds to \p Into the calls in \p X, to which Flang has given no type.
  void addUntypedCalls(const parser::Expr &X, Expression &Into);
  /// Prepares the fixes of the variables that MPI needs at address kind.
  void widenHolders();
  void noteRemovedCalls();

  // Expressions.
  Expression &newExpression(Expression E);
  const Expression *integer(int64_t Number);
  const Expression *binary(ir::Operator Op, const Expression *Left,
                           const Expression *Right);
  const Expression *variable(const Symbol &S);
  Expression &expression(const semantics::SomeExpr &E);
  const Expression *expression(const semantics::MaybeSubscriptIntExpr &E);
  /// \p E, which may be null, as the source has it at \p Text.
  Expression &written(const semantics::SomeExpr *E, llvm::StringRef Text);
  Expression &written(const parser::Expr &X);
  /// See Expression::Measured.
  const layout::Type *measuredBy(const parser::Expr &X, bool IsInBits = false);
  Expression &call(const evaluate::ProcedureRef &Call);

  semantics::SemanticsContext &Context;
  Sources &Places;
  Damage &Damaged;
  const llvm::StringMap<std::string> &Origins;
  const models::Models &UserModels;
  Tree &Translated;
  ir::Unit &Output;
  SurroundingsFinder Neighbourhood{Places, Output};

  /// Whose body is being translated.
  Procedure *Current = nullptr;
  const semantics::Scope *CurrentScope = nullptr;
  llvm::DenseMap<const Symbol *, Entity *> Entities;
  llvm::DenseMap<const Symbol *, Procedure *> Procedures;
  llvm::StringMap<Procedure *> LibraryProcedures;
  llvm::DenseMap<const semantics::Scope *, Procedure *> Hosts;
  llvm::DenseMap<const semantics::Scope *, const layout::Type *> Records;
  std::map<std::tuple<int, int, bool>, const layout::Type *> Scalars;
  llvm::DenseMap<const Entity *, const Symbol *> Symbols;
  /// The variables that must have the kind of an address.
  llvm::SetVector<const Entity *> Holders;
  struct RemovedCall {
    const Expression *Call = nullptr;
    ir::Span Name;
    ir::Surroundings Around;
    const Procedure *In = nullptr;
  };
  std::vector<RemovedCall> RemovedCalls;
  llvm::DenseSet<const char *> Understood;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_TRANSLATE_TRANSLATOR_H

// Chooses the functions of a unit to lower, and keeps the unit's tables of
// callees and globals for them.

#ifndef MPITC_FRONTEND_CLANG_UNITLOWERING_H
#define MPITC_FRONTEND_CLANG_UNITLOWERING_H

#include "frontend/clang/Layouts.h"
#include "frontend/clang/Lower.h"
#include "frontend/clang/Variables.h"
#include "clang/AST/Mangle.h"

namespace mpitc::frontend {

class FunctionLowering;

class UnitLowering {
public:
  UnitLowering(clang::ASTContext &Context, const ParseWatcher &Parse,
               const LoweringOptions &Options, ir::Unit &Output);
  void run();

  // Positions in the unit's tables. Asking for one adds the entry.
  ir::Index callee(const clang::FunctionDecl &F);
  ir::Index global(const clang::VarDecl &V);
  /// A global that is zero until the static local \p V is initialized.
  ir::Index guard(const clang::VarDecl &V);
  /// A callee that destroys the global \p V.
  ir::Index finalizer(const clang::VarDecl &V);
  /// A constant that holds the virtual functions of \p Class at their slots;
  /// NoIndex if none of them bears on a datatype.
  ir::Index virtualTable(const clang::CXXRecordDecl &Class);
  /// The offset of \p Method, and of all that override it, in such a table.
  int64_t slotOf(const clang::CXXMethodDecl &Method) const;
  /// See ir::Function::Method.
  std::string familyOf(const clang::CXXMethodDecl &Method) const;

  /// Whether \p V has its initial value without any code running.
  bool isStaticallyInitialized(const clang::VarDecl &V) const;
  void noteLowered(const clang::Expr &Call) { Lowered.insert(&Call); }

  clang::ASTContext &Context;
  const ParseWatcher &Parse;
  MpiHeader Mpi;
  Spans Places;
  SurroundingsFinder Around{Mpi, Places};
  Layouts Types;
  const Survey Code;

private:
  /// Adds a function that \p Write fills in.
  ir::Function &synthesise(const clang::NamedDecl &For,
                           llvm::function_ref<void(FunctionLowering &)> Write);
  void lowerFunction(const clang::FunctionDecl &F,
                     const Survey::Summary &Surveyed);
  void lowerStartup();
  void lowerTemplates();
  void noteOmittedCalls();
  void noteLostCalls();
  bool isWanted(const Survey::Summary &Surveyed) const;
  bool isNeverWritten(const clang::VarDecl &V);
  std::string linkName(const clang::NamedDecl &D);

  const LoweringOptions &Options;
  ir::Unit &Output;
  std::optional<clang::ASTNameGenerator> Mangler;
  llvm::DenseMap<const clang::Decl *, ir::Index> Callees, Globals, Guards;
  std::optional<VariableSet> WrittenGlobals;
  llvm::DenseSet<const clang::Expr *> Lowered;
  /// The definitions of the callees that are yet to be looked at.
  std::deque<const clang::FunctionDecl *> Queue;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_UNITLOWERING_H

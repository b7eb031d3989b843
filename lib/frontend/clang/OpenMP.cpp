// A parallel region runs as if on one thread, whose private variables are its
// own.

#include "frontend/clang/FunctionLowering.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// The variables that the clauses of one kind name.
template <typename Clause>
static llvm::SmallSetVector<const VarDecl *, 4>
namedBy(const OMPExecutableDirective &Directive) {
  llvm::SmallSetVector<const VarDecl *, 4> Variables;
  for (const Clause *Each : Directive.getClausesOfKind<Clause>())
    for (const Expr *Item :
         llvm::make_range(Each->varlist_begin(), Each->varlist_end()))
      if (const auto *Name = dyn_cast<DeclRefExpr>(Item->IgnoreParenImpCasts()))
        if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
          Variables.insert(Variable);
  return Variables;
}

void FunctionLowering::parallelRegion(const OMPExecutableDirective &Directive) {
  if (!Directive.hasAssociatedStmt())
    return;
  const auto Initialized = namedBy<OMPFirstprivateClause>(Directive);
  auto Private = namedBy<OMPPrivateClause>(Directive);
  Private.set_union(Initialized);
  // The last value of such a copy goes back to the original.
  Private.set_subtract(namedBy<OMPLastprivateClause>(Directive));

  SmallVector<std::pair<const VarDecl *, Binding>, 4> Originals;
  for (const VarDecl *V : Private) {
    const QualType Type = V->getType().getNonReferenceType();
    const ir::Index Copy = newVariable(Type, V);
    if (Initialized.contains(V) && isTracked(Type))
      store(B.local(Copy), load(addressOf(*V), Type), Type);
    else
      B.forget(B.local(Copy), sizeOf(Type));
    Originals.emplace_back(V, Bindings.lookup(V));
    Bindings[V] = {Copy};
  }
  statement(Directive.getAssociatedStmt());
  for (const auto &[V, Original] : Originals)
    if (Original.Variable == ir::NoIndex)
      Bindings.erase(V);
    else
      Bindings[V] = Original;
}

// Questions about variables that take a look at all their uses.

#ifndef MPITC_FRONTEND_CLANG_VARIABLES_H
#define MPITC_FRONTEND_CLANG_VARIABLES_H

#include "frontend/clang/Survey.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::frontend {

using VariableSet = llvm::DenseSet<const clang::Decl *>;

/// The variables of static storage that some code may write.
VariableSet findWrittenGlobals(const Survey &Code, MpiHeader &Mpi);

/// The variables that \p Body puts an address into.
VariableSet findAddressHolders(const clang::Stmt *Body, MpiHeader &Mpi);

/// The edits that make each of the \p Holders in \p Statement an MPI_Aint, and
/// leave its other variables alone. Empty if that cannot be done.
std::vector<ir::Edit> widenHolders(const clang::DeclStmt &Statement,
                                   const VariableSet &Holders,
                                   const clang::ASTContext &Context,
                                   Spans &Places);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_VARIABLES_H

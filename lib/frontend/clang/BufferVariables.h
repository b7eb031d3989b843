// Notes, as the survey walks along, what the code does with the variables that
// hold buffers and their sizes.

#ifndef MPITC_FRONTEND_CLANG_BUFFERVARIABLES_H
#define MPITC_FRONTEND_CLANG_BUFFERVARIABLES_H

#include "mpi/Routines.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::frontend {

class BufferVariables {
public:
  /// Whether \p D, which may be null, is a member or a global that can lead to
  /// a buffer or a function.
  static bool holdsPointer(const clang::ValueDecl *D);
  /// Whether \p E may set such a pointer, or assigns to a number in a member or
  /// a global. It must be shown all expressions, parents first.
  bool changes(const clang::Expr &E);

  void notePacking(const clang::CallExpr &Call, const mpi::Routine &Pack);
  /// Whether \p E is a variable or member that the unit gives to MPI_Pack or
  /// MPI_Unpack as a size or a position.
  bool countsPackedBytes(const clang::Expr &E) const;

private:
  const clang::Expr *LastRead = nullptr;
  llvm::DenseSet<const clang::ValueDecl *> ByteCounts;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_BUFFERVARIABLES_H

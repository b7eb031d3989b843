// Collects the uses of what MPI has removed or deprecated. They need no flow,
// and count even in dead code and in templates that are never instantiated.

#ifndef MPITC_FRONTEND_CLANG_OBSOLETEUSES_H
#define MPITC_FRONTEND_CLANG_OBSOLETEUSES_H

#include "frontend/clang/Surroundings.h"

namespace mpitc::frontend {

class ObsoleteUses {
public:
  ObsoleteUses(MpiHeader &Mpi, Spans &Places, ir::Unit &Output)
      : Mpi(Mpi), Places(Places), Around(Mpi, Places),
        Uses(Output.ObsoleteUses) {}

  // Each of these ignores what is current.
  void noteName(const clang::NamedDecl &Named, clang::SourceLocation Where);
  /// \p Handle is a datatype.
  void noteHandle(const clang::Expr &Handle);
  /// \p Call of \p Routine lies in the body of \p Owner.
  void noteCall(const clang::CallExpr &Call, const clang::FunctionDecl &Routine,
                const clang::Decl &Owner);
  /// The uses from position \p First on lie in \p Owner.
  void attribute(size_t First, const clang::NamedDecl &Owner);

private:
  void add(ir::ObsoleteUse::Form Kind, llvm::StringRef Name,
           clang::SourceRange Written);

  MpiHeader &Mpi;
  Spans &Places;
  SurroundingsFinder Around;
  std::vector<ir::ObsoleteUse> &Uses;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_OBSOLETEUSES_H

// Declares the names that MPI has removed, for a library that lacks them.

#ifndef MPITC_FRONTEND_CLANG_REMOVEDNAMES_H
#define MPITC_FRONTEND_CLANG_REMOVEDNAMES_H

#include "mpi/Routines.h"
#include "clang/Sema/ExternalSemaSource.h"

namespace mpitc::frontend {

/// Sema asks this last, when a name is declared nowhere. So the program's own
/// definitions of removed names, and its `#ifdef`s on them, work as usual.
class RemovedNames : public clang::ExternalSemaSource {
public:
  explicit RemovedNames(clang::ASTContext &Context) : Context(Context) {}

  bool LookupUnqualified(clang::LookupResult &Result, clang::Scope *) override;
  /// Sema does not ask about a name after `::`, so that is declared in advance.
  void prepareQualified(clang::IdentifierInfo &Name);
  /// Works only if mpi.h has been read before \p Text, as in a preamble.
  void prepareQualifiedIn(llvm::StringRef Text);

private:
  clang::QualType typeNamed(llvm::StringRef Name);
  clang::NamedDecl *declare(clang::IdentifierInfo &Name);
  clang::NamedDecl *declareRoutine(clang::IdentifierInfo &Name,
                                   const mpi::Routine &Row,
                                   clang::QualType Datatype,
                                   clang::QualType Aint);
  clang::NamedDecl *declareUnchecked(clang::IdentifierInfo &Name);
  clang::NamedDecl *declareConstant(clang::IdentifierInfo &Name,
                                    clang::QualType Datatype);

  clang::ASTContext &Context;
  llvm::DenseMap<const clang::IdentifierInfo *, clang::NamedDecl *> Declared;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_REMOVEDNAMES_H

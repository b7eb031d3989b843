// Finds the declarations that are looked at even if nothing uses them. Most
// inline code in headers is never used, and only that of a header about MPI can
// be wrong on its own.

#ifndef MPITC_FRONTEND_CLANG_ENTRIES_H
#define MPITC_FRONTEND_CLANG_ENTRIES_H

#include "frontend/clang/MpiHeader.h"
#include "frontend/clang/MpiMentions.h"

namespace mpitc::frontend {

class Entries {
public:
  Entries(const clang::ASTContext &Context, MpiHeader &Mpi)
      : Context(Context), Mpi(Mpi), Mentions(Context.getSourceManager()) {}

  bool contains(const clang::Decl &D);
  /// Those outside of classes, in the order of the source. Going through a
  /// precompiled header loads all of it, which \p SkipsPrecompiled spares.
  std::vector<const clang::Decl *> list(bool SkipsPrecompiled = false);

private:
  void add(const clang::Decl &D, std::vector<const clang::Decl *> &Found);

  const clang::ASTContext &Context;
  MpiHeader &Mpi;
  MpiMentions Mentions;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_ENTRIES_H

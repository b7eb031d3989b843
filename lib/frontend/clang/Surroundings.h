// Finds out what a fix may do at a call in C or C++.

#ifndef MPITC_FRONTEND_CLANG_SURROUNDINGS_H
#define MPITC_FRONTEND_CLANG_SURROUNDINGS_H

#include "frontend/clang/MpiHeader.h"
#include "frontend/clang/Spans.h"
#include "support/Directives.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace mpitc::frontend {

class SurroundingsFinder {
public:
  SurroundingsFinder(MpiHeader &Mpi, Spans &Places)
      : Mpi(Mpi), Places(Places) {}

  /// \p Call of \p Routine lies in the body of \p Owner. \p Routine is null for
  /// a wrapper.
  ir::Surroundings find(const clang::CallExpr &Call,
                        const clang::FunctionDecl *Routine,
                        const clang::Decl &Owner);

private:
  /// What holds for all calls of one function.
  struct Scope {
    const clang::Decl *Owner = nullptr;
    /// Empty unless one file holds all of it.
    llvm::StringRef Text;
    size_t Begin = 0;
    bool HasDirective = false, NamesMarker = false;
    llvm::StringSet<> Locals;
  };

  void enter(const clang::Decl &Owner);
  const Directives &directivesOf(clang::SourceLocation InFile);
  /// Whether any branch of the function's file defines the routine \p Name.
  bool isDefinedInText(llvm::StringRef Name) const;
  bool isPlain(const clang::CallExpr &Call);
  bool isMpis(llvm::StringRef Name);
  bool isFree(llvm::StringRef Name);
  void noteNames(const clang::FunctionDecl *Routine, ir::Surroundings &Into);
  void noteStatus(const clang::CallExpr &Call, const clang::Stmt &Statement,
                  ir::Surroundings &Into);
  void noteLayout(const clang::Stmt &Statement, ir::Surroundings &Into);

  MpiHeader &Mpi;
  Spans &Places;
  const clang::ASTContext *Context = nullptr;
  Scope Current;
  std::map<clang::FileID, Directives> ByFile;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_SURROUNDINGS_H

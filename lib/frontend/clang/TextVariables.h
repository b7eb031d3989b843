// An array of `char` may be the storage for anything, so no datatype is wrong
// on it. This notes, as the survey walks along, which ones the code uses as
// strings and as nothing else.

#ifndef MPITC_FRONTEND_CLANG_TEXTVARIABLES_H
#define MPITC_FRONTEND_CLANG_TEXTVARIABLES_H

#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::frontend {

class TextVariables {
public:
  void note(const clang::Expr &E);
  /// Whether \p Buffer is such a variable or member, an address within one,
  /// or the result of `c_str()`.
  bool holdsText(const clang::Expr &Buffer) const;

private:
  void noteCall(const clang::CallExpr &Call);

  llvm::DenseSet<const clang::ValueDecl *> Strings, Storage;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_TEXTVARIABLES_H

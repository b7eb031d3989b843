// A header that is read early may lack a declaration that it would have had in
// its own place. Its errors then name something that is declared later. Those
// of a header that lacks a library do not.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_EARLYERRORS_H
#define MPITC_FRONTEND_CLANG_DRIVER_EARLYERRORS_H

#include "clang/AST/Decl.h"

namespace clang {
class Sema;
} // namespace clang

namespace mpitc::frontend {

class EarlyErrors {
public:
  explicit EarlyErrors(clang::Sema &Actions) : Actions(Actions) {}

  void note(const clang::Diagnostic &Error);
  /// Whether any header has since declared what one of them names. The \p Late
  /// names are missing in the unit's own order too.
  bool mayBeMended(llvm::ArrayRef<std::string> Late) const;

private:
  using Lookup = std::pair<clang::IdentifierInfo *, const clang::DeclContext *>;
  size_t countMeanings(Lookup Name) const;

  clang::Sema &Actions;
  /// How many each had at its first error.
  llvm::DenseMap<Lookup, size_t> Meanings;
  llvm::DenseSet<const clang::TagDecl *> Incomplete;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_EARLYERRORS_H

// Collects Outline::UnwrittenNames from the tokens of a unit.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_UNWRITTENNAMES_H
#define MPITC_FRONTEND_CLANG_DRIVER_UNWRITTENNAMES_H

#include "frontend/clang/driver/Outline.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"

namespace mpitc::frontend {

class UnwrittenNames {
public:
  explicit UnwrittenNames(const clang::Preprocessor &PP) : PP(PP) {}
  void note(const clang::Token &Next);
  void addTo(Outline &Into) const;

private:
  const clang::Preprocessor &PP;
  /// With whether the unit may define each.
  llvm::MapVector<const clang::IdentifierInfo *, bool> Found;
  /// The last token, if it is such a name.
  const clang::IdentifierInfo *Last = nullptr;
  /// Those before a parenthesis in what may yet be a prototype of C, which
  /// neither calls nor defines them.
  llvm::SmallVector<const clang::IdentifierInfo *, 2> Declared;
  int Braces = 0;
  bool FollowsParenthesis = false, IsExtern = false;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_UNWRITTENNAMES_H

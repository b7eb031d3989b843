// Guesses from their tokens which headers need the declarations of others. Many
// count on what their includers have included before, above all in C. A wrong
// guess only costs time; see EarlyErrors.h.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_DECLAREDNAMES_H
#define MPITC_FRONTEND_CLANG_DRIVER_DECLAREDNAMES_H

#include "frontend/clang/driver/Inclusions.h"
#include "clang/Lex/Preprocessor.h"

namespace mpitc::frontend {

/// Each \p By is the number of an inclusion in \p All, which gets the result.
class DeclaredNames {
public:
  DeclaredNames(clang::Preprocessor &PP, std::vector<Inclusion> &All)
      : PP(PP), All(All) {}

  void includeSystem(llvm::StringRef Header, unsigned By) {
    SystemHeaders.try_emplace(Header, By);
  }
  /// \p Depth is that of the braces and parentheses around the token.
  void note(const clang::Token &Next, int Depth, unsigned By);

private:
  void noteLibraryFunction(const clang::IdentifierInfo &Name, unsigned By);
  void need(unsigned Earlier, unsigned By);

  clang::Preprocessor &PP;
  std::vector<Inclusion> &All;
  llvm::StringMap<unsigned> SystemHeaders;
  llvm::DenseMap<const clang::IdentifierInfo *, unsigned> Declarers;
  /// The last token, if it is a name; and the kinds of the last two.
  const clang::IdentifierInfo *LastName = nullptr;
  clang::tok::TokenKind Last = clang::tok::unknown,
                        BeforeLast = clang::tok::unknown;
  bool IsInEnum = false;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_DECLAREDNAMES_H

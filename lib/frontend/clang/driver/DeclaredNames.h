// Finds from their tokens which inclusions must stay in order because of a
// declaration. A header that names something must see the same declarations of
// it as in its own place, or it might choose another overload. What this misses
// mostly shows as an error; see EarlyErrors.h.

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

  void includeSystem(llvm::StringRef Header, unsigned By);
  void note(const clang::Token &Next, unsigned By);

private:
  struct Uses {
    std::optional<unsigned> Declarer;
    /// Since it was last declared.
    llvm::SmallVector<unsigned, 2> Users;
  };

  void need(std::optional<unsigned> Earlier, unsigned By);
  void use(Uses &Name, unsigned By);
  void declare(Uses &Name, unsigned By);
  /// The last token is \p Name.
  void noteName(const clang::IdentifierInfo &Name, const clang::Token &Next,
                unsigned By);
  void noteScopes(const clang::Token &Next);
  bool isAtFileScope() const { return Depth == 0 && Angles == 0; }

  clang::Preprocessor &PP;
  std::vector<Inclusion> &All;
  llvm::DenseMap<const clang::IdentifierInfo *, Uses> ByName;
  /// By the name of their header, the functions of the C library.
  llvm::StringMap<Uses> OfLibrary;
  std::array<Uses, clang::tok::NUM_TOKENS> Operators;
  /// Their operators are taken to be for their own classes, which no earlier
  /// code can have used.
  llvm::DenseSet<unsigned> WithClasses;
  /// A using-directive may change the meaning of any name.
  Uses AnyName;

  /// The last token, if it is a name; and the kinds of the last two.
  const clang::IdentifierInfo *LastName = nullptr;
  clang::tok::TokenKind Last = clang::tok::unknown,
                        BeforeLast = clang::tok::unknown;
  /// Of parentheses and braces, apart from those of namespaces and linkages;
  /// and of the angle brackets after `template`.
  unsigned Depth = 0, Angles = 0;
  bool OpensNamespace = false, IsInEnum = false;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_DECLAREDNAMES_H

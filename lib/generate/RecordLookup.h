// Finds the record that a name on the command line means.

#ifndef MPITC_GENERATE_RECORDLOOKUP_H
#define MPITC_GENERATE_RECORDLOOKUP_H

#include "clang/AST/Decl.h"

namespace clang {
class Sema;
} // namespace clang

namespace mpitc::generate {

struct NamedRecord {
  /// A tag, a typedef or an alias.
  const clang::NamedDecl *Declared = nullptr;
  clang::QualType Type;
  /// With its namespaces and classes, but without a keyword.
  std::string Name;

  /// As a type is written at file scope.
  std::string spelling() const;
};

/// \p Name may leave out outer scopes, and may begin with `struct`, `class`,
/// `union` or `typedef`. The result is complete, and public.
llvm::Expected<NamedRecord> findRecord(clang::Sema &Parsed,
                                       llvm::StringRef Name);

} // namespace mpitc::generate

#endif // MPITC_GENERATE_RECORDLOOKUP_H

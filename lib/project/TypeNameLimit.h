// With `using T2 = pair<T1, T1>` and so on, each line doubles the full name of
// a type. Clang walks all of that name wherever an operator or a call meets
// the type, so a few dozen such lines would never finish.

#ifndef MPITC_PROJECT_TYPENAMELIMIT_H
#define MPITC_PROJECT_TYPENAMELIMIT_H

#include "project/Compiler.h"
#include "clang/AST/TemplateBase.h"
#include "clang/Sema/SemaConsumer.h"

namespace mpitc::project {

/// Abandons the parse when a class with too long a name is instantiated,
/// or after a declaration that has made such a function type.
class TypeNameLimit : public clang::SemaConsumer {
public:
  explicit TypeNameLimit(const Compiler &Clang) : Clang(Clang) {}
  void InitializeSema(clang::Sema &S) override { Actions = &S; }
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  void HandleTagDeclDefinition(clang::TagDecl *D) override;

private:
  uint64_t partsOf(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  uint64_t partsOf(clang::QualType Given);

  const Compiler &Clang;
  clang::Sema *Actions = nullptr;
  llvm::DenseMap<const clang::Type *, uint64_t> Known;
  /// How many of the unit's types HandleTopLevelDecl has seen.
  size_t Seen = 0;
};

} // namespace mpitc::project

#endif // MPITC_PROJECT_TYPENAMELIMIT_H

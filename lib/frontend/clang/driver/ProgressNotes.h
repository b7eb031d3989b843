// Tells the worker's watchdog that a parse moves on: to a declaration that it
// has not read before, or to another instantiation.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_PROGRESSNOTES_H
#define MPITC_FRONTEND_CLANG_DRIVER_PROGRESSNOTES_H

#include "clang/AST/ASTConsumer.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::frontend {

class ProgressNotes : public clang::ASTConsumer {
public:
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  /// The default would open the file of each such precompiled declaration.
  void HandleInterestingDecl(clang::DeclGroupRef) override {}
  void HandleInlineFunctionDefinition(clang::FunctionDecl *D) override;
  void HandleTagDeclDefinition(clang::TagDecl *D) override;

private:
  void note(const clang::Decl &D, bool IsInstantiation);

  /// A macro or a header that repeats itself for ever declares in one place.
  llvm::DenseSet<const char *> Places;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_PROGRESSNOTES_H

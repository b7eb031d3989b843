#include "frontend/clang/GlobalNames.h"
#include "clang/Sema/IdentifierResolver.h"

using namespace clang;

SmallVector<NamedDecl *, 2>
mpitc::frontend::lookUpGlobal(const IdentifierInfo &Name, ASTContext &Context,
                              Preprocessor &PP) {
  TranslationUnitDecl &Unit = *Context.getTranslationUnitDecl();
  if (Context.getLangOpts().CPlusPlus || !Unit.hasExternalLexicalStorage())
    return llvm::to_vector<2>(Unit.lookup(&Name));
  SmallVector<NamedDecl *, 2> Found;
  IdentifierResolver Chains(PP);
  for (NamedDecl *Each : Chains.decls(&Name))
    if (Each->getDeclContext()->getRedeclContext()->isTranslationUnit())
      Found.push_back(Each);
  return Found;
}

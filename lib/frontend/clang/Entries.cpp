#include "frontend/clang/Entries.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace mpitc::frontend;

bool Entries::contains(const Decl &D) {
  const SourceManager &Sources = Context.getSourceManager();
  const SourceLocation Where = Sources.getExpansionLoc(D.getLocation());
  if (Where.isInvalid() || Sources.isInSystemHeader(Where) ||
      Mpi.contains(Where))
    return false;
  const FileID File = Sources.getFileID(Where);
  if (File == Sources.getMainFileID() || Mentions.in(File) ||
      isa<NamespaceDecl, VarDecl>(D))
    return true;
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return Function && !Function->isInlined() && !Function->isTemplated() &&
         Function->doesThisDeclarationHaveABody();
}

/// Headers have thousands, which a precompiled one would have to load.
static bool isPrototype(const Decl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return Function && !Function->doesThisDeclarationHaveABody();
}

void Entries::add(const Decl &D, std::vector<const Decl *> &Found) {
  // An `extern "C"` in a system header may enclose the program's headers.
  if (isa<LinkageSpecDecl>(D) || (isa<NamespaceDecl>(D) && contains(D)))
    for (const Decl *Inner : cast<DeclContext>(D).decls())
      add(*Inner, Found);
  else if (isa<FunctionDecl, VarDecl, CXXRecordDecl, TemplateDecl>(D) &&
           !isPrototype(D) && contains(D))
    Found.push_back(&D);
}

std::vector<const Decl *> Entries::list(bool SkipsPrecompiled) {
  const TranslationUnitDecl &Unit = *Context.getTranslationUnitDecl();
  std::vector<const Decl *> Found;
  for (const Decl *D : SkipsPrecompiled ? Unit.noload_decls() : Unit.decls())
    if (!SkipsPrecompiled || !D->isFromASTFile())
      add(*D, Found);
  return Found;
}

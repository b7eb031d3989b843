#include "Preamble.h"
#include "PassiveHeaders.h"
#include "frontend/clang/MpiMentions.h"
#include "frontend/clang/ParseWatcher.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Decl.h"

using namespace clang;
using namespace mpitc;

/// Whether \p D is one of the C++ bindings that mpi.h brings along.
static bool isBinding(const Decl &D) {
  const auto *Space = dyn_cast<NamespaceDecl>(
      D.getDeclContext()->getEnclosingNamespaceContext());
  return Space && Space->getName() == "MPI";
}

namespace {

class BodyKeeper : public ASTConsumer {
public:
  explicit BodyKeeper(Preprocessor &PP)
      : Sources(PP.getSourceManager()), Parse(PP, {}), Mentions(Sources) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    const SourceLocation Where = Sources.getExpansionLoc(D->getLocation());
    // A template with a body is instantiated anew after each edit.
    if (Sources.isInSystemHeader(Where) || isBinding(*D) ||
        (D->isTemplated() && !Mentions.in(Sources.getFileID(Where))))
      return true;
    if (FunctionDecl *Function = D->getAsFunction())
      Kept.push_back(Function);
    return false;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    // Later parses will not know where the errors were, and would take what is
    // left of a broken body for all of it.
    for (FunctionDecl *Function : Kept)
      if (Parse.hasErrorIn(Function->getSourceRange())) {
        Function->setBody(nullptr);
        Function->setHasSkippedBody();
      }
    editor::markIfPassive(Context, Parse);
  }

private:
  const SourceManager &Sources;
  const mpitc::frontend::ParseWatcher Parse;
  mpitc::frontend::MpiMentions Mentions;
  std::vector<FunctionDecl *> Kept;
};

} // namespace

std::unique_ptr<ASTConsumer> editor::keepHeaderBodies(Preprocessor &PP) {
  return std::make_unique<BodyKeeper>(PP);
}

#include "frontend/clang/driver/ProgressNotes.h"
#include "support/Watchdog.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace mpitc::frontend;

void ProgressNotes::note(const Decl &D, bool IsInstantiation) {
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  if (IsInstantiation || (D.getLocation().isValid() &&
                          Places
                              .insert(Sources.getCharacterData(
                                  Sources.getExpansionLoc(D.getLocation())))
                              .second))
    noteProgress();
}

bool ProgressNotes::HandleTopLevelDecl(DeclGroupRef Group) {
  if (!Group.isNull()) {
    const auto *Function = dyn_cast<FunctionDecl>(*Group.begin());
    note(**Group.begin(), Function && Function->isTemplateInstantiation());
  }
  return true;
}

void ProgressNotes::HandleInlineFunctionDefinition(FunctionDecl *D) {
  note(*D, /*IsInstantiation=*/false);
}

void ProgressNotes::HandleTagDeclDefinition(TagDecl *D) {
  note(*D, isa<ClassTemplateSpecializationDecl>(D));
}

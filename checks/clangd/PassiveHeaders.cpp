#include "PassiveHeaders.h"
#include "frontend/clang/Survey.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::editor;
using namespace mpitc::frontend;

/// A preamble stores its poisoned identifiers, and no program can spell this.
static IdentifierInfo &mark(ASTContext &Context) {
  return Context.Idents.get("mpi-typecheck: passive headers");
}

/// Code that nobody calls may yet store a handle, or change a static variable
/// that would otherwise count as a constant.
static bool isActive(const Survey::Summary &Surveyed) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Surveyed.Definition);
  return Surveyed.IsRelevant ||
         (Variable && Variable->hasInit() && !Variable->isExternallyVisible() &&
          !Variable->getType().isConstant(Variable->getASTContext()));
}

void editor::markIfPassive(ASTContext &Context, const ParseWatcher &Parse) {
  // In C, Clang finds a global name by going through the list.
  if (!Context.getLangOpts().CPlusPlus)
    return;
  ir::Unit Unused;
  const models::Models None;
  MpiHeader Mpi(Context, Parse.preprocessor());
  Spans Places(Context, Unused);
  const Survey Code(Context, Mpi, Places, Parse, None, std::nullopt, Unused);
  if (llvm::none_of(llvm::make_second_range(Code.summaries()), isActive))
    mark(Context).setIsPoisoned();
}

HidePassiveHeaders::HidePassiveHeaders(ASTContext &Context)
    : Unit(*Context.getTranslationUnitDecl()),
      IsHidden(Unit.hasExternalLexicalStorage() && mark(Context).isPoisoned()) {
  if (IsHidden)
    Unit.setHasExternalLexicalStorage(false);
}

HidePassiveHeaders::~HidePassiveHeaders() {
  if (IsHidden)
    Unit.setHasExternalLexicalStorage(true);
}

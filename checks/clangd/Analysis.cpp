#include "Analysis.h"
#include "PassiveHeaders.h"
#include "Publisher.h"
#include "diagnostics/Selection.h"
#include "frontend/clang/Lower.h"
#include "inputs/Settings.h"
#include "rules/Run.h"
#include "clang/AST/ASTConsumer.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::editor;

namespace {

class EditorFilters : public diagnostics::Filters {
public:
  EditorFilters(Publisher &Editor, inputs::Settings &Settings)
      : Editor(Editor), Settings(Settings) {}

  bool isEnabled(const diagnostics::Finding &Found) override {
    return Settings.isEnabled(checkName(Found.Check, Found.Severity),
                              Editor.path());
  }
  /// clangd shows a header's warning at its first note in the open file.
  bool isInView(ir::Span Place, const diagnostics::Finding &) override {
    return Editor.isOpen(Place);
  }
  bool hasNoLint(ir::Span Place, StringRef Check) override {
    return Editor.hasNoLint(Place, Check);
  }

private:
  Publisher &Editor;
  inputs::Settings &Settings;
};

class Analyser : public ASTConsumer {
public:
  /// clangd's most basic features rest on its own token watcher.
  explicit Analyser(Preprocessor &PP) : Parse(PP, {.WatchesTokens = false}) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Parse.preprocessor().isMacroDefined("MPI_COMM_WORLD"))
      analyse(Context);
  }

private:
  void analyse(ASTContext &Context) {
    Publisher Editor(Parse.preprocessor().getSourceManager());
    inputs::Settings Settings(/*Strict=*/false);
    const HidePassiveHeaders Hidden(Context);
    const std::unique_ptr<ir::Unit> Unit = mpitc::frontend::lowerUnit(
        Context, Parse,
        {cantFail(models::parseModels(Settings.modelsFor(Editor.path())))});
    diagnostics::Results All = rules::checkProgram(ir::Program(Unit.get()));

    EditorFilters User(Editor, Settings);
    for (diagnostics::Finding &Found :
         selectFindings(std::move(All.Findings), User)) {
      Found.IsError = Settings.isError(checkName(Found.Check, Found.Severity),
                                       Editor.path());
      Editor.publish(Found);
    }
    for (const diagnostics::UnfinishedFunction &F : All.Unfinished)
      Editor.warn(F.Function->Where, F.Message);
    for (const std::string &Problem : Settings.problems())
      Editor.warn({}, "bad settings: " + Problem);
  }

  const mpitc::frontend::ParseWatcher Parse;
};

} // namespace

std::unique_ptr<ASTConsumer> editor::analyseAfterParse(Preprocessor &PP) {
  return std::make_unique<Analyser>(PP);
}

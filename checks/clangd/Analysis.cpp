#include "Analysis.h"
#include "PassiveHeaders.h"
#include "Publisher.h"
#include "frontend/clang/Lower.h"
#include "inputs/Settings.h"
#include "rules/Run.h"
#include "clang/AST/ASTConsumer.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::editor;

namespace {

class Analyser : public ASTConsumer {
public:
  /// clangd's most basic features rest on its own token watcher.
  explicit Analyser(Preprocessor &PP) : Parse(PP, /*WatchesTokens=*/false) {}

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
        {cantFail(mpi::parseWrappers(Settings.wrappersFor(Editor.path())))});
    rules::Results All = rules::checkProgram(ir::Program(Unit.get()));

    for (rules::Finding &Found : All.Findings) {
      const std::string Check = rules::checkName(Found.Of, Found.How);
      Found.IsError = Settings.isError(Check, Editor.path());
      if (Settings.isEnabled(Check, Editor.path()))
        Editor.publish(Found);
    }
    for (const rules::UnfinishedFunction &F : All.Unfinished)
      Editor.warn(F.Of->Where, F.Message);
    for (const std::string &Problem : Settings.problems())
      Editor.warn({}, "bad settings: " + Problem);
  }

  const mpitc::frontend::ParseWatcher Parse;
};

} // namespace

std::unique_ptr<ASTConsumer> editor::analyseAfterParse(Preprocessor &PP) {
  return std::make_unique<Analyser>(PP);
}

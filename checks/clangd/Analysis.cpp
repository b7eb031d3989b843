#include "Analysis.h"
#include "PassiveHeaders.h"
#include "Publisher.h"
#include "SharedTokens.h"
#include "frontend/clang/Lower.h"
#include "project/Settings.h"
#include "rules/Run.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::editor;

/// Removes the findings whose checks are off for the file at \p Path, and marks
/// errors. Settings would look for NOLINT in the saved text, so it is shown
/// stand-ins that lie in no file.
static void keepEnabled(std::vector<rules::Finding> &Findings,
                        project::Settings &Settings, StringRef Path) {
  ir::Unit Nowhere;
  Nowhere.Path = Path;
  const ir::SourceFile &NoFile = Nowhere.Files.emplace_back();
  std::vector<rules::Finding> StandIns;
  for (const auto [Position, Found] : llvm::enumerate(Findings))
    StandIns.push_back({Found.Of, Found.How, {&NoFile, uint32_t(Position)}});
  project::FileStore Files;
  Settings.filter(StandIns, ir::Program(&Nowhere), Files);

  std::vector<rules::Finding> Enabled;
  for (const rules::Finding &Passed : StandIns)
    Enabled.emplace_back(std::move(Findings[Passed.Where.Offset])).IsError =
        Passed.IsError;
  Findings = std::move(Enabled);
}

namespace {

class Analyser : public SemaConsumer {
public:
  explicit Analyser(Preprocessor &PP) : Parse(PP), Tokens(PP) {}

  void InitializeSema(Sema &) override { Tokens.share(); }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Parse.preprocessor().isMacroDefined("MPI_COMM_WORLD"))
      analyse(Context);
  }

private:
  void analyse(ASTContext &Context) {
    Publisher Editor(Parse.preprocessor().getSourceManager());
    project::Settings Settings(/*Strict=*/false);
    const HidePassiveHeaders Hidden(Context);
    const std::unique_ptr<ir::Unit> Unit = mpitc::frontend::lowerUnit(
        Context, Parse,
        {cantFail(mpi::parseWrappers(Settings.wrappersFor(Editor.path())))});
    rules::Results All = rules::checkProgram(ir::Program(Unit.get()));
    keepEnabled(All.Findings, Settings, Editor.path());

    for (const rules::Finding &Found : All.Findings)
      Editor.publish(Found);
    for (const rules::UnfinishedFunction &F : All.Unfinished)
      Editor.warn(F.Of->Where, F.Message);
    for (const std::string &Problem : Settings.problems())
      Editor.warn({}, "bad settings: " + Problem);
  }

  const mpitc::frontend::ParseWatcher Parse;
  /// Made after Parse, so that it hears of the main file first.
  SharedTokens Tokens;
};

} // namespace

std::unique_ptr<ASTConsumer> editor::analyseAfterParse(Preprocessor &PP) {
  return std::make_unique<Analyser>(PP);
}

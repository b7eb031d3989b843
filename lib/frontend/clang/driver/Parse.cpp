#include "frontend/clang/driver/Parse.h"
#include "frontend/clang/Lower.h"
#include "frontend/clang/driver/SharedHeaders.h"
#include "support/Watchdog.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

namespace {

class LoweringAction : public ASTFrontendAction {
public:
  LoweringAction(const Compiler &Clang,
                 mpitc::frontend::LoweringOptions Options)
      : Clang(Clang), Options(std::move(Options)) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Instance,
                                                 StringRef) override {
    Watcher.emplace(Instance.getPreprocessor());
    return Clang.makeConsumer();
  }
  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    const SourceManager &Sources = getCompilerInstance().getSourceManager();
    beginStep(Sources.getFileIDSize(Sources.getMainFileID()));
    Unit = mpitc::frontend::lowerUnit(getCompilerInstance().getASTContext(),
                                      *Watcher, Options);
  }

  std::unique_ptr<ir::Unit> Unit;

private:
  const Compiler &Clang;
  const mpitc::frontend::LoweringOptions Options;
  std::optional<mpitc::frontend::ParseWatcher> Watcher;
};

} // namespace

ir::ParsedFile mpitc::frontend::parse(StringRef File,
                                      const Configuration &Config,
                                      FileStore &Files,
                                      const ParseOptions &Options) {
  ir::ParsedFile Parsed;
  Compiler Clang(Config, File, Files);
  Clang.instance().getFrontendOpts().SkipFunctionBodies =
      Options.TakesShortcuts;
  if (Options.Precompiled) {
    Options.Precompiled->addTo(Clang);
    Parsed.Consulted = Options.Precompiled->Consulted;
  }
  LoweringAction Action(Clang, {cantFail(mpi::parseWrappers(Options.Wrappers)),
                                Options.ForLinking});
  // An error may come from a shortcut, and must read the same without them.
  if (!Clang.run(Action) && Options.Precompiled)
    return parse(
        File, Config, Files,
        {Options.Wrappers, Options.ForLinking, Options.TakesShortcuts});

  Parsed.Unit = std::move(Action.Unit);
  if (Parsed.Unit)
    Parsed.Unit->Path = File;
  Parsed.Errors = Clang.errors();
  llvm::append_range(Parsed.Consulted, Clang.consulted().keys());
  return Parsed;
}

#include "project/Parse.h"
#include "frontend/clang/Lower.h"
#include "project/SharedHeaders.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::project;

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

ParsedFile project::crashed() {
  return {.Errors =
              "error: the parse crashed, which is a fault of mpi-typecheck\n"};
}

ParsedFile project::parse(const Job &J, const Configuration &Config,
                          FileStore &Files, const ParseOptions &Options) {
  ParsedFile Parsed;
  Compiler Clang(Config, J.File, Files);
  Clang.instance().getFrontendOpts().SkipFunctionBodies =
      Options.TakesShortcuts;
  if (Options.Precompiled) {
    Options.Precompiled->addTo(Clang);
    Parsed.Consulted = Options.Precompiled->Consulted;
  }
  LoweringAction Action(
      Clang, {cantFail(mpi::parseWrappers(J.Wrappers)), Options.ForLinking});
  // An error may come from a shortcut, and must read the same without them.
  if (!Clang.run(Action) && Options.Precompiled)
    return parse(J, Config, Files,
                 {Options.ForLinking, Options.TakesShortcuts});

  Parsed.Unit = std::move(Action.Unit);
  if (Parsed.Unit)
    Parsed.Unit->Path = J.File;
  Parsed.Errors = Clang.errors();
  llvm::append_range(Parsed.Consulted, Clang.consulted().keys());
  return Parsed;
}

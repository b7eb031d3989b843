#include "frontend/clang/driver/Parse.h"
#include "frontend/clang/Lower.h"
#include "frontend/clang/driver/ReadingLog.h"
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
                 mpitc::frontend::LoweringOptions Options, ir::Reading Before)
      : Read(std::move(Before)), Clang(Clang), Options(std::move(Options)) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Instance,
                                                 StringRef) override {
    Watcher.emplace(Instance.getPreprocessor(),
                    ParseWatcher::Options{.DeclaresNames = true});
    logReading(*Watcher, Read);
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
  ir::Reading Read;

private:
  const Compiler &Clang;
  const mpitc::frontend::LoweringOptions Options;
  std::optional<mpitc::frontend::ParseWatcher> Watcher;
};

} // namespace

static constexpr StringRef StandardPrelude = R"(
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <complex>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <vector>
#else
#include <stdbool.h>
#endif
)",
                           MpiPrelude = R"(
#if __has_include(<mpi.h>)
#include <mpi.h>
#endif
)";

/// What a header that is absent, or one that includes the main file, would have
/// included.
static std::string preludeFor(const Mistakes &Errors, const ir::Unit &Parsed) {
  if (Parsed.Read.AbsentHeaders.empty() &&
      kindOf(Parsed.Path) != FileKind::Header)
    return {};
  const bool HasMpi = Parsed.Library.Standard != mpi::Version{};
  return (Twine(Errors.LacksStandardNames ? StandardPrelude : StringRef()) +
          (Errors.LacksMpi && !HasMpi ? MpiPrelude : StringRef()))
      .str();
}

static ir::ParsedFile parseAfter(StringRef Prelude, StringRef File,
                                 const Configuration &Config, FileStore &Files,
                                 const ParseOptions &Options) {
  ir::ParsedFile Parsed;
  Compiler Clang(Config, File, Files);
  Clang.instance().getFrontendOpts().SkipFunctionBodies =
      Options.TakesShortcuts;
  if (Options.Precompiled) {
    Options.Precompiled->addTo(Clang);
    Parsed.Consulted = Options.Precompiled->Consulted;
  }
  if (!Prelude.empty()) {
    const std::string Path = (MemoryFolder + "/prelude").str();
    Clang.provide(Path, Prelude);
    Clang.instance().getPreprocessorOpts().Includes.push_back(Path);
  }
  LoweringAction Action(
      Clang,
      {cantFail(mpi::parseWrappers(Options.Wrappers)), Options.ForLinking},
      Options.Precompiled ? Options.Precompiled->Read : ir::Reading());
  const bool HasErrors = !Clang.run(Action);

  Parsed.Unit = std::move(Action.Unit);
  const bool LacksHeader = !Action.Read.AbsentHeaders.empty();
  std::string Wanted;
  if (Parsed.Unit) {
    Parsed.Unit->Path = File;
    Parsed.Unit->Read = std::move(Action.Read);
    Parsed.Unit->Read.MeetsErrorDirective = Clang.errors().HasErrorDirective;
    Wanted = Prelude.empty() ? preludeFor(Clang.errors(), *Parsed.Unit) : "";
  }
  // An error may come from a shortcut, and must read the same without them.
  if (!Wanted.empty() || (HasErrors && !LacksHeader && Options.Precompiled))
    return parseAfter(
        Wanted, File, Config, Files,
        {Options.Wrappers, Options.ForLinking, Options.TakesShortcuts});

  Parsed.Errors = HasErrors     ? Clang.errors().Text
                  : LacksHeader ? Config.Advice
                                : "";
  llvm::append_range(Parsed.Consulted, Clang.consulted().keys());
  return Parsed;
}

ir::ParsedFile mpitc::frontend::parse(StringRef File,
                                      const Configuration &Config,
                                      FileStore &Files,
                                      const ParseOptions &Options) {
  return parseAfter("", File, Config, Files, Options);
}

#include "frontend/clang/driver/Parse.h"
#include "frontend/clang/Lower.h"
#include "frontend/clang/driver/AbsentMacros.h"
#include "frontend/clang/driver/AbsentTypes.h"
#include "frontend/clang/driver/ReadingLog.h"
#include "frontend/clang/driver/SharedHeaders.h"
#include "support/Watchdog.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

static bool losesCalls(const ir::Unit &Parsed) {
  return !Parsed.LostCalls.empty() ||
         llvm::is_contained(llvm::map_range(Parsed.OmittedCalls,
                                            std::mem_fn(&ir::OmittedCall::Why)),
                            ir::OmittedCall::Reason::CompileError) ||
         llvm::any_of(Parsed.Functions, [](const ir::Function &F) {
           return llvm::any_of(F.Calls, std::mem_fn(&ir::Call::IsDamaged));
         });
}

namespace {

/// Ends a parse that is to be made again.
class Stopper : public ASTConsumer {
public:
  explicit Stopper(const std::function<bool()> &IsInVain)
      : IsInVain(IsInVain) {}
  bool HandleTopLevelDecl(DeclGroupRef) override { return !IsInVain(); }
  /// The default would open the file of each such precompiled declaration.
  void HandleInterestingDecl(DeclGroupRef) override {}

private:
  const std::function<bool()> &IsInVain;
};

class LoweringAction : public ASTFrontendAction {
public:
  LoweringAction(const Compiler &Clang,
                 mpitc::frontend::LoweringOptions Options,
                 const SharedHeader *Header)
      : Read(Header ? Header->Read : ir::Reading()), Clang(Clang),
        Options(std::move(Options)), Header(Header) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Instance,
                                                 StringRef) override {
    Watcher.emplace(Instance.getPreprocessor(),
                    ParseWatcher::Options{.DeclaresNames = true});
    logReading(*Watcher, Read);
    return Clang.makeConsumer(std::make_unique<Stopper>(IsInVain));
  }
  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    if (IsInVain())
      return;
    const SourceManager &Sources = getCompilerInstance().getSourceManager();
    beginStep(Sources.getFileIDSize(Sources.getMainFileID()));
    std::vector<const Decl *> Precompiled;
    if (Header)
      Options.Precompiled = Precompiled =
          Header->entriesIn(getCompilerInstance());
    Unit = mpitc::frontend::lowerUnit(getCompilerInstance().getASTContext(),
                                      *Watcher, Options);
    if (Unit && Watcher->lacksHeader() && losesCalls(*Unit))
      StandIns = declareAbsentTypes(Watcher->log(),
                                    getCompilerInstance().getASTContext(),
                                    Read.AbsentHeaders) +
                 defineAbsentMacros(Watcher->log(), Sources);
  }

  std::unique_ptr<ir::Unit> Unit;
  ir::Reading Read;
  /// Definitions that may let a lost call be read.
  std::string StandIns;
  std::function<bool()> IsInVain;

private:
  const Compiler &Clang;
  mpitc::frontend::LoweringOptions Options;
  const SharedHeader *const Header;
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
                           MpiPrelude = "#include <mpi.h>\n";

namespace {
/// What is included first, in place of a header that is absent or of one that
/// would include the main file.
struct Preludes {
  bool Standard = false, Mpi = false;
  std::string StandIns;
  bool operator==(const Preludes &) const = default;
};
} // namespace

static ir::ParsedFile parseAfter(Preludes Given, StringRef File,
                                 const Configuration &Config, FileStore &Files,
                                 const ParseOptions &Options) {
  const std::string Prelude = (Twine(Given.Standard ? StandardPrelude : "") +
                               (Given.Mpi ? MpiPrelude : "") + Given.StandIns)
                                  .str();
  ir::ParsedFile Parsed;
  Compiler Clang(Config, File, Files);
  Clang.instance().getFrontendOpts().SkipFunctionBodies =
      Options.TakesShortcuts || Options.Callees;
  Clang.keepOnlyCallersOf(Options.Callees);
  if (Options.Precompiled) {
    Options.Precompiled->addTo(Clang);
    Parsed.Consulted = Options.Precompiled->Consulted;
  }
  if (!Prelude.empty()) {
    const std::string Path = (MemoryFolder + "/prelude").str();
    Clang.provide(Path, Prelude);
    Clang.instance().getPreprocessorOpts().Includes.push_back(Path);
  }
  LoweringAction Action(Clang,
                        {cantFail(models::parseModels(Options.Models)),
                         Options.ForLinking, Options.Callees != nullptr},
                        Options.Precompiled);
  Preludes Wanted = Given;
  Action.IsInVain = [&] {
    if (!Action.Read.AbsentHeaders.empty() ||
        kindOf(File) == FileKind::Header) {
      Wanted.Standard |= Clang.errors().LacksStandardNames;
      Wanted.Mpi |=
          Clang.errors().LacksMpi &&
          !Clang.instance().getPreprocessor().isMacroDefined("MPI_COMM_WORLD");
    }
    return Wanted != Given;
  };
  const bool HasErrors = !Clang.run(Action);
  if (Given.StandIns.empty())
    Wanted.StandIns = std::move(Action.StandIns);
  const bool LacksHeader = !Action.Read.AbsentHeaders.empty();
  // An error may come from a shortcut, and must read the same without them.
  // Under guessed flags errors are common, and only those that cost a call
  // count.
  const bool Matters = !Config.Tree || Clang.errors().HidesText ||
                       !Action.Unit || losesCalls(*Action.Unit);
  if (Wanted != Given ||
      (HasErrors && !LacksHeader && Options.Precompiled && Matters)) {
    ParseOptions Again = Options;
    // Headers that compile have no use for the stand-ins.
    if (Wanted.StandIns == Given.StandIns)
      Again.Precompiled = nullptr;
    return parseAfter(Wanted, File, Config, Files, Again);
  }

  Parsed.Unit = std::move(Action.Unit);
  if (Parsed.Unit) {
    Parsed.Unit->Path = File;
    Parsed.Unit->Read = std::move(Action.Read);
    Parsed.Unit->Read.MeetsErrorDirective = Clang.errors().HasErrorDirective;
    Parsed.Unit->Read.IsIncomplete = Clang.errors().HidesText;
  }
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
  return parseAfter({}, File, Config, Files, Options);
}

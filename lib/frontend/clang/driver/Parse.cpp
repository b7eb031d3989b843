#include "frontend/clang/driver/Parse.h"
#include "frontend/clang/Lower.h"
#include "frontend/clang/driver/AbsentMacros.h"
#include "frontend/clang/driver/AbsentTypes.h"
#include "frontend/clang/driver/ReadingLog.h"
#include "support/Paths.h"
#include "support/Watchdog.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/Support/BuryPointer.h"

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
  explicit Stopper(std::function<bool()> IsInVain)
      : IsInVain(std::move(IsInVain)) {}
  bool HandleTopLevelDecl(DeclGroupRef) override { return !IsInVain(); }
  /// The default would open the file of each such precompiled declaration.
  void HandleInterestingDecl(DeclGroupRef) override {}

private:
  const std::function<bool()> IsInVain;
};

class LoweringAction : public ASTFrontendAction {
public:
  LoweringAction(const Source &First, Compiler &Clang,
                 const ParseOptions &Options, HeadStart *Start)
      : First(First), Clang(Clang), Options(Options), Start(Start) {}

  const Source &unit() const { return Start ? Start->unit() : First; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Instance,
                                                 StringRef) override {
    Watcher.emplace(Instance.getPreprocessor(),
                    ParseWatcher::Options{.DeclaresNames = true});
    logReading(*Watcher, Read);
    if (Start)
      Start->watch(*Watcher);
    return Clang.makeConsumer(
        std::make_unique<Stopper>([this] { return lacksPrelude(); }));
  }
  void ExecuteAction() override;

  Attempt Result;
  ir::Reading Read;
  /// The head start may have changed the result.
  bool IsInDoubt = false;

private:
  /// Sets what is wanted, if so.
  bool lacksPrelude();

  const Source &First;
  Compiler &Clang;
  const ParseOptions &Options;
  HeadStart *const Start;
  std::optional<mpitc::frontend::ParseWatcher> Watcher;
};

} // namespace

bool LoweringAction::lacksPrelude() {
  const Mistakes &Errors = Clang.errors();
  if (Result.Wanted)
    return true;
  if ((!Errors.LacksStandardNames && !Errors.LacksMpi) ||
      (Start && !Start->hasBegun()) ||
      (Read.AbsentHeaders.empty() && kindOf(unit().File) != FileKind::Header))
    return false;
  const Preludes &Given = unit().Before;
  const bool Standard = Given.Standard || Errors.LacksStandardNames;
  const bool Mpi =
      Given.Mpi || (Errors.LacksMpi &&
                    !Watcher->preprocessor().isMacroDefined("MPI_COMM_WORLD"));
  if (Standard != Given.Standard || Mpi != Given.Mpi)
    Result.Wanted = {Standard, Mpi, Given.StandIns};
  return Result.Wanted.has_value();
}

void LoweringAction::ExecuteAction() {
  ASTFrontendAction::ExecuteAction();
  LoweringOptions Lowering{cantFail(models::parseModels(unit().Models)),
                           Options.ForLinking, Options.Callees != nullptr};
  IsInDoubt = Start && !Start->finish(Lowering, Result.Parsed);
  if (IsInDoubt || lacksPrelude())
    return;
  ASTContext &Context = getCompilerInstance().getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  beginStep(Sources.getFileIDSize(Sources.getMainFileID()));
  Result.Parsed.Unit = lowerUnit(Context, *Watcher, Lowering);
  if (!unit().Before.StandIns.empty() || !Watcher->lacksHeader() ||
      !losesCalls(*Result.Parsed.Unit))
    return;
  Preludes More = unit().Before;
  More.StandIns =
      declareAbsentTypes(Watcher->log(), Context, Read.AbsentHeaders) +
      defineAbsentMacros(Watcher->log(), Sources);
  if (!More.StandIns.empty())
    Result.Wanted = std::move(More);
}

Attempt mpitc::frontend::parse(const Source &First, FileStore &Files,
                               const ParseOptions &Options, HeadStart *Start) {
  auto Clang = std::make_unique<Compiler>(*First.Config, First.File, Files);
  Clang->instance().getFrontendOpts().SkipFunctionBodies =
      Options.TakesShortcuts || Options.Callees;
  // The process ends after this unit.
  Clang->instance().getFrontendOpts().DisableFree = Start != nullptr;
  Clang->keepOnlyCallersOf(Options.Callees);
  LoweringAction Action(First, *Clang, Options, Start);
  if (Start)
    Start->setUp(*Clang, Action.Read);
  else
    includePreludes(*Clang, First);
  const bool HasErrors = !Clang->run(Action);

  const Source &Unit = Action.unit();
  const Mistakes &Errors = Clang->errors();
  ir::ParsedFile &Parsed = Action.Result.Parsed;
  const bool LacksHeader = !Action.Read.AbsentHeaders.empty();
  // An error may come from a shortcut, and must read the same without them.
  // Under guessed flags errors are common, and only those that cost a call
  // count.
  const bool Matters = !Unit.Config->Tree || Errors.HidesText || !Parsed.Unit ||
                       losesCalls(*Parsed.Unit);
  if (Action.IsInDoubt || (Start && HasErrors && !LacksHeader && Matters))
    return parse(Unit, Files, Options, nullptr);
  // A fork would have to copy each page in which it frees something.
  const Compiler &Done = *Clang;
  if (Start)
    llvm::BuryPointer(std::move(Clang));
  if (Action.Result.Wanted)
    return {.Wanted = std::move(Action.Result.Wanted)};

  if (Parsed.Unit) {
    Parsed.Unit->Path = Unit.File;
    Parsed.Unit->Read = std::move(Action.Read);
    Parsed.Unit->Read.MeetsErrorDirective = Errors.HasErrorDirective;
    Parsed.Unit->Read.IsIncomplete = Errors.HidesText;
  }
  Parsed.Errors = HasErrors     ? Errors.Text
                  : LacksHeader ? Unit.Config->Advice
                                : "";
  llvm::append_range(Parsed.Consulted, Done.consulted().keys());
  return std::move(Action.Result);
}

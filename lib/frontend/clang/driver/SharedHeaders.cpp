#include "frontend/clang/driver/SharedHeaders.h"
#include "frontend/clang/driver/EarlyErrors.h"
#include "frontend/clang/driver/LeadingDirectives.h"
#include "support/Packing.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// Ends each step. The parser reads ahead, so the empty declarations make sure
/// that it is done with the last of the header's.
static constexpr StringRef Pause = ";\n;\n;\n#pragma mpitc_next\n";
/// Clang sorts the places in a buffer of this name before all others, although
/// the main file does not include it.
static constexpr StringRef RootName = "<built-in>";

class SharedHeaders::Walk : public HeadStart {
public:
  Walk(const SharedHeaders &Shared, size_t &Task)
      : Shared(Shared), Task(Task) {}

  const Source &unit() const override { return Shared.Units[Task]; }
  void setUp(Compiler &Given, ir::Reading &Into) override {
    Clang = &Given;
    Read = &Into;
    dropOwnFlags(*Clang, Shared.CommonMacros.lookup(Task));
    FrontendInputFile &Input = Clang->instance().getFrontendOpts().Inputs[0];
    Input = {llvm::MemoryBufferRef(Pause, RootName), Input.getKind()};
  }
  void watch(ParseWatcher &Given) override {
    Watcher = &Given;
    Watcher->preprocessor().AddPragmaHandler(new Handler(*this));
  }
  bool hasBegun() const override { return HasBegun; }
  bool finish(LoweringOptions &Lowering, ir::ParsedFile &) override;

private:
  struct Handler : PragmaHandler {
    explicit Handler(Walk &Owner) : PragmaHandler("mpitc_next"), Owner(Owner) {}
    void HandlePragma(Preprocessor &PP, PragmaIntroducer At, Token &) override {
      PP.DiscardUntilEndOfDirective();
      if (!Owner.HasBegun)
        Owner.goOn(At.Loc);
    }
    Walk &Owner;
  };

  /// Does once what each fork would have to do.
  void settle();
  void goOn(SourceLocation At);
  void enter(const Twine &Text, SourceLocation At);
  void enterMainFile();

  const SharedHeaders &Shared;
  size_t &Task;
  Compiler *Clang = nullptr;
  ir::Reading *Read = nullptr;
  ParseWatcher *Watcher = nullptr;
  std::optional<EarlyErrors> Early;
  /// The steps that have been parsed.
  size_t Depth = 0;
  bool HasBegun = false, IsSpoilt = false;
};

void SharedHeaders::Walk::settle() {
  CompilerInstance &Instance = Clang->instance();
  Sema &Actions = Instance.getSema();
  IsSpoilt |= !Actions.CurContext->isTranslationUnit();
  if (IsSpoilt)
    return;
  // The option keeps those pending whose templates are not defined yet.
  Instance.getLangOpts().PCHInstantiateTemplates = true;
  Actions.PerformPendingInstantiations();
  Instance.getLangOpts().PCHInstantiateTemplates = false;
  Actions.CurContext->buildLookup();
  if (Watcher->isDamaged())
    Watcher->log().indexPositions();
}

void SharedHeaders::Walk::enter(const Twine &Text, SourceLocation At) {
  CompilerInstance &Instance = Clang->instance();
  Instance.getPreprocessor().EnterSourceFile(
      Instance.getSourceManager().createFileID(
          llvm::MemoryBufferRef(Clang->save(Text), RootName), SrcMgr::C_User, 0,
          0, At),
      nullptr, At);
}

void SharedHeaders::Walk::enterMainFile() {
  HasBegun = true;
  // The order of the headers may be why a name is missing.
  IsSpoilt |= Clang->errors().LacksMpi && !unit().Before.Mpi &&
              !Watcher->preprocessor().isMacroDefined("MPI_COMM_WORLD");
  IsSpoilt |= Clang->errors().LacksStandardNames && !unit().Before.Standard;
  SourceManager &Sources = Clang->instance().getSourceManager();
  // A file that ends too soon has its error in the buffer below it.
  Clang->errors().Watch = [this, &Sources, Root = Sources.getMainFileID()](
                              const Diagnostic &Error) {
    IsSpoilt |= Sources.getFileID(Error.getLocation()) == Root;
  };
  const OptionalFileEntryRef File =
      Sources.getFileManager().getOptionalFileRef(unit().File);
  IsSpoilt |= !File;
  if (IsSpoilt)
    return;
  Sources.setMainFileID(Sources.createFileID(*File, {}, SrcMgr::C_User));
  Watcher->preprocessor().markIncluded(*File);
  Watcher->preprocessor().EnterSourceFile(Sources.getMainFileID(), nullptr, {});
}

void SharedHeaders::Walk::goOn(SourceLocation At) {
  if (Depth == 0) {
    Early.emplace(Clang->instance().getSema());
    Clang->errors().Watch = [this](const Diagnostic &Error) {
      Early->note(Error);
    };
  } else {
    settle();
    Task = branchWorker(
        Task, [&, Here = Shared.Plan.stepsOf(Task)[Depth - 1]](size_t Other) {
          return llvm::is_contained(Shared.Plan.stepsOf(Other), Here);
        });
  }
  Clang->actFor(unit().File);
  const std::vector<std::string> OfFlags =
      provideOwnFlags(*Clang, unit(), Shared.CommonMacros.lookup(Task));
  if (const auto Steps = Shared.Plan.stepsOf(Task); Depth < Steps.size())
    return enter(Steps[Depth++]->Directives + Pause, At);
  enterMainFile();
  if (!IsSpoilt)
    enter(llvm::join(llvm::map_range(OfFlags, includeDirective), ""), At);
}

bool SharedHeaders::Walk::finish(LoweringOptions &Lowering, ir::ParsedFile &) {
  Clang->errors().Watch = nullptr;
  const Opening &InOrder = Shared.Openings.at(Task);
  Lowering.MpiHasAlternative = InOrder.MpiHasAlternative;
  // The first is named as the cause of what could not be read.
  std::vector<std::string> &Absent = Read->AbsentHeaders;
  for (const std::string &Name : llvm::reverse(InOrder.AbsentHeaders))
    if (const auto Found = llvm::find(Absent, Name); Found != Absent.end())
      std::rotate(Absent.begin(), Found, Found + 1);
  return HasBegun && !IsSpoilt && !Early->mayBeMended(InOrder.LateMacros);
}

static size_t countCommonMacros(ArrayRef<Source> Units,
                                ArrayRef<size_t> Tasks) {
  auto MacrosOf = [&](size_t Task) {
    return ArrayRef(
        Units[Task].Config->Invocation->getPreprocessorOpts().Macros);
  };
  auto Common = MacrosOf(Tasks.front());
  for (const size_t Task : Tasks)
    Common = {Common.begin(),
              std::ranges::mismatch(Common, MacrosOf(Task)).in1};
  return Common.size();
}

void SharedHeaders::readOpenings(ArrayRef<size_t> Tasks, FileStore &Files,
                                 const Workers &Pool) {
  // By task, the first that begins like it, and where those directives end.
  llvm::MapVector<size_t, std::pair<size_t, uint32_t>> Twins;
  llvm::StringMap<std::pair<size_t, uint32_t>> Firsts;
  std::vector<size_t> Own;
  for (const size_t Task : Tasks) {
    const Source &Unit = Units[Task];
    LeadingDirectives Leading(*Files.read(Unit.File),
                              Unit.Config->Invocation->getLangOpts());
    Preludes Before = Unit.Before;
    const auto [First, IsNew] = Firsts.try_emplace(
        pack(Leading.Text, std::string(Unit.Config->Fingerprint), Before,
             bool(Unit.Config->Tree),
             llvm::sys::path::parent_path(Unit.File).str()),
        Task, Leading.End);
    if (IsNew || StringRef(Leading.Text).contains("__FILE__"))
      Own.push_back(Task);
    else
      Twins[Task] = First->second;
  }
  auto ReadOwn = [&] {
    OpeningReader Reader(Files);
    Pool.run(
        std::exchange(Own, {}),
        [&](size_t Task) {
          return pack(Reader.read(Units[Task], CommonMacros.lookup(Task)));
        },
        [&](size_t Task, Expected<std::string> Reply) {
          // Its parse will meet the failure, and name it.
          if (!Reply)
            return llvm::consumeError(Reply.takeError());
          unpack(*Reply, Openings[Task]);
        });
  };
  ReadOwn();
  // The first code may have been in a branch that is skipped.
  for (const auto &[Task, First] : Twins)
    if (Opening Same = Openings.lookup(First.first); Same.End == First.second)
      Openings[Task] = std::move(Same);
    else
      Own.push_back(Task);
  ReadOwn();
}

SharedHeaders::SharedHeaders(ArrayRef<Source> Units, ArrayRef<size_t> Tasks,
                             FileStore &Files, const Workers &Pool)
    : Units(Units) {
  llvm::MapVector<std::tuple<StringRef, StringRef, const ProjectHeaders *>,
                  std::vector<size_t>>
      Families;
  for (const size_t Task : Tasks) {
    const Configuration &Config = *Units[Task].Config;
    Families[{Config.Family, Config.Advice, Config.Tree}].push_back(Task);
  }
  // With a core for each unit, sharing saves no time.
  if (Tasks.size() <= Pool.cores())
    return;
  Families.remove_if([](const auto &Each) { return Each.second.size() < 2; });
  std::vector<size_t> Related;
  for (const std::vector<size_t> &Family : llvm::make_second_range(Families)) {
    const size_t Common = countCommonMacros(Units, Family);
    for (const size_t Task : Family)
      CommonMacros[Task] = Common;
    llvm::append_range(Related, Family);
  }

  readOpenings(Related, Files, Pool);
  for (const std::vector<size_t> &Family : llvm::make_second_range(Families)) {
    std::vector<HeaderPlan::Unit> Members;
    for (const size_t Task : Family)
      if (std::vector<MovableHeader> &Own = Openings[Task].Headers;
          !Own.empty())
        Members.push_back({Task, std::move(Own)});
    Plan.add(std::move(Members));
  }
}

std::unique_ptr<HeadStart> SharedHeaders::startFor(size_t &Task) const {
  return serves(Task) ? std::make_unique<Walk>(*this, Task) : nullptr;
}

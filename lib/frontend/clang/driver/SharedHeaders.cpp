#include "frontend/clang/driver/SharedHeaders.h"
#include "frontend/clang/Entries.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/driver/ReadingLog.h"
#include "support/Packing.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

static constexpr llvm::StringLiteral SourcePath =
    "/mpi-typecheck-memory/prefix";
static constexpr llvm::StringLiteral OutputPath =
    "/mpi-typecheck-memory/prefix.pch";

namespace {

class Generator : public PCHGenerator {
public:
  using PCHGenerator::PCHGenerator;

  void HandleTranslationUnit(ASTContext &Context) override {
    PCHGenerator::HandleTranslationUnit(Context);
    if (!isComplete())
      return;
    MpiHeader Mpi(Context, getPreprocessor());
    for (const Decl *D : Entries(Context, Mpi).list())
      Numbers->push_back(getWriter().getDeclID(D).getRawValue());
  }

  std::vector<uint64_t> *Numbers = nullptr;
};

class PrecompileAction : public ASTFrontendAction {
public:
  PrecompileAction(const Compiler &Clang, SharedHeader &Header)
      : Clang(Clang), Header(Header) {}

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Instance,
                                                 StringRef) override {
    Watcher.emplace(Instance.getPreprocessor(), ParseWatcher::Options());
    logReading(*Watcher, Header.Read);
    auto Writes =
        compat::makePchGenerator<Generator>(Instance, OutputPath, Output);
    Writes->Numbers = &Header.Entries;
    return Clang.makeConsumer(std::move(Writes));
  }
  void EndSourceFileAction() override {
    const Preprocessor &PP = getCompilerInstance().getPreprocessor();
    for (const auto &[Name, Identifier] : PP.getIdentifierTable())
      Header.Identifiers[Name] = definitionOf(PP, *Identifier);
  }

  const std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();

private:
  const Compiler &Clang;
  SharedHeader &Header;
  std::optional<mpitc::frontend::ParseWatcher> Watcher;
};

} // namespace

static void build(SharedHeader &Header, FileStore &Files) {
  Compiler Clang(*Header.Config, SourcePath, Files, Header.User);
  Clang.provide(SourcePath, Header.Text);
  Clang.instance().getFrontendOpts().SkipFunctionBodies = true;
  Clang.instance().getLangOpts().PCHInstantiateTemplates = true;
  PrecompileAction Action(Clang, Header);
  if (Clang.run(Action) && Action.Output->IsComplete &&
      Header.Read.AbsentHeaders.empty())
    Header.Bytes.assign(Action.Output->Data.begin(), Action.Output->Data.end());
  llvm::append_range(Header.Consulted, Clang.consulted().keys());
}

void SharedHeader::addTo(Compiler &Clang) const {
  Clang.provide(InMemory);
  Clang.instance().getPreprocessorOpts().ImplicitPCHInclude = OutputPath;
}

std::vector<const Decl *>
SharedHeader::entriesIn(CompilerInstance &Parsing) const {
  ASTReader &Reader = *Parsing.getASTReader();
  serialization::ModuleFile &File =
      Reader.getModuleManager().getPrimaryModule();
  std::vector<const Decl *> Found;
  Found.reserve(Entries.size());
  for (const uint64_t Number : Entries)
    Found.push_back(
        Reader.GetLocalDecl(File, LocalDeclID::get(Reader, File, Number)));
  return Found;
}

void SharedHeaders::plan(ArrayRef<HeaderCandidate> Candidates) {
  for (PlannedHeader &Planned : planHeaders(Candidates, fewestUsers() - 1)) {
    const HeaderCandidate &First = *Planned.Users.front().Unit;
    for (PlannedHeader::User &Each : Planned.Users)
      Uses[Each.Unit->Job].push_back({Headers.size(), std::move(Each.Needs)});
    SharedHeader &Added = Headers.emplace_back();
    Added.Config = First.Config;
    Added.Text = std::move(Planned.Text);
    Added.User = First.File;
  }
}

/// Whether \p Text has the word \p Name before a parenthesis, or in a
/// directive.
static bool callsOrTests(StringRef Text, StringRef Name) {
  for (size_t At = Text.find(Name); At != StringRef::npos;
       At = Text.find(Name, At + 1)) {
    const StringRef Before = Text.take_front(At),
                    After = Text.drop_front(At + Name.size());
    if ((!Before.empty() && isAsciiIdentifierContinue(Before.back())) ||
        (!After.empty() && isAsciiIdentifierContinue(After.front())))
      continue;
    const size_t Line = Before.rfind('\n') + 1;
    if (After.ltrim().starts_with("(") ||
        Before.substr(Line).ltrim().starts_with("#") ||
        Before.take_front(Line).rtrim().ends_with("\\"))
      return true;
  }
  return false;
}

bool SharedHeaders::mayUseAsMacro(const SharedHeader &Header, StringRef Name) {
  const auto [Known, IsNew] = MacroUses.try_emplace({&Header, Name.str()});
  if (IsNew)
    Known->second = llvm::any_of(Header.Consulted, [&](StringRef Path) {
      const llvm::ErrorOr<StringRef> Text = Files.read(Path);
      return Text && callsOrTests(*Text, Name);
    });
  return Known->second;
}

bool SharedHeaders::allows(const SharedHeader &Header,
                           const Precondition &Need) {
  switch (Need.Kind) {
  case Precondition::Form::Sets:
    return !Header.Identifiers.contains(Need.Name);
  case Precondition::Form::SetsFunctionLike:
    return !Header.Identifiers.contains(Need.Name) ||
           !mayUseAsMacro(Header, Need.Name);
  case Precondition::Form::Reads: {
    auto Found = Header.Identifiers.find(Need.Name);
    return Found == Header.Identifiers.end() ||
           Found->second == Need.Definition;
  }
  case Precondition::Form::Packs:
    return false;
  case Precondition::Form::IsOpen:
    break;
  }
  const llvm::ErrorOr<llvm::vfs::Status> Open = Files.status(Need.Name);
  return Open && !Header.Included.contains(Open->getUniqueID());
}

void SharedHeaders::take(SharedHeader &Header, StringRef Reply) {
  unpack(Reply, Header.Bytes, Header.Consulted, Header.Identifiers,
         Header.Entries, Header.Read);
  Header.InMemory = new llvm::vfs::InMemoryFileSystem;
  for (const llvm::MemoryBufferRef File :
       {llvm::MemoryBufferRef(Header.Text, SourcePath),
        llvm::MemoryBufferRef(Header.Bytes, OutputPath)})
    Header.InMemory->addFileNoOwn(File.getBufferIdentifier(),
                                  /*ModificationTime=*/1, File);
  for (const std::string &Path : Header.Consulted)
    if (const llvm::ErrorOr<llvm::vfs::Status> Found = Files.status(Path))
      Header.Included.insert(Found->getUniqueID());
}

void SharedHeaders::precompile(ArrayRef<size_t> Jobs, const Workers &Pool) {
  // Only a header that has been made can tell whom it suits.
  for (;;) {
    std::vector<size_t> Wanted;
    for (const size_t Job : Jobs)
      if (const Use *Best = bestUse(Job);
          Best && !Headers[Best->Header].IsTried &&
          !llvm::is_contained(Wanted, Best->Header))
        Wanted.push_back(Best->Header);
    if (Wanted.empty())
      return;
    for (const size_t Which : Wanted)
      Headers[Which].IsTried = true;
    make(std::move(Wanted), Pool);
  }
}

void SharedHeaders::make(std::vector<size_t> Wanted, const Workers &Pool) {
  llvm::erase_if(Wanted, [&](size_t Which) {
    const std::optional<std::string> Earlier =
        Kept ? Kept->load(Headers[Which]) : std::nullopt;
    if (Earlier)
      take(Headers[Which], *Earlier);
    return Earlier.has_value();
  });
  Pool.run(
      Wanted,
      [&](size_t Which) {
        SharedHeader &Header = Headers[Which];
        build(Header, Files);
        return pack(Header.Bytes, Header.Consulted, Header.Identifiers,
                    Header.Entries, Header.Read);
      },
      [&](size_t Which, llvm::Expected<std::string> Reply) {
        // Each of its users will meet the failure, and name it.
        if (!Reply)
          return llvm::consumeError(Reply.takeError());
        SharedHeader &Header = Headers[Which];
        take(Header, *Reply);
        // That they do not compile is worth knowing too.
        if (Kept)
          Kept->store(Header, *Reply);
      });
}

const SharedHeaders::Use *SharedHeaders::bestUse(size_t Job) {
  for (const Use &Each : Uses[Job])
    if (const SharedHeader &Header = Headers[Each.Header];
        !Header.IsTried ||
        (!Header.Bytes.empty() &&
         llvm::all_of(Each.Needs, [&](const Precondition &Need) {
           return allows(Header, Need);
         })))
      return &Each;
  return nullptr;
}

const SharedHeader *SharedHeaders::find(size_t Job) {
  const Use *Best = bestUse(Job);
  return Best && Headers[Best->Header].IsTried ? &Headers[Best->Header]
                                               : nullptr;
}

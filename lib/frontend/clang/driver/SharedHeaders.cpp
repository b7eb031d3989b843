#include "frontend/clang/driver/SharedHeaders.h"
#include "frontend/clang/Entries.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/driver/ReadingLog.h"
#include "support/Packing.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// Each takes up to 20 MB of memory until the scan ends, which workers share.
static constexpr size_t MostHeaders = 32;
/// Less source than this parses as fast as a precompiled header loads.
static constexpr uint64_t FewestBytes = 200'000;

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

void SharedHeaders::plan(std::vector<Candidate> Candidates) {
  while (Headers.size() < MostHeaders) {
    // Ordered by text and then by job, never by address.
    std::map<std::pair<StringRef, StringRef>,
             std::vector<std::pair<Candidate *, Prefix *>>>
        Users;
    for (Candidate &C : Candidates)
      for (Prefix &P : C.Prefixes)
        if (P.Bytes >= FewestBytes && !Uses.contains(C.Job))
          Users[{P.Text, C.Config->Fingerprint}].emplace_back(&C, &P);
    auto Saving = [&](const auto &Group) {
      const int64_t Repaid =
          int64_t(Group.second.size()) - int64_t(fewestUsers() - 1);
      return Repaid * int64_t(Group.second.front().second->Bytes);
    };
    const auto Best =
        llvm::max_element(Users, [&](const auto &A, const auto &B) {
          return Saving(A) < Saving(B);
        });
    if (Best == Users.end() || Saving(*Best) <= 0)
      return;

    SharedHeader &Result = Headers.emplace_back();
    Result.Text = Best->first.first;
    Result.Config = Best->second.front().first->Config;
    Result.User = Best->second.front().first->File;
    for (const auto &[User, Own] : Best->second)
      Uses[User->Job] = {Headers.size() - 1, Own->Needs};
  }
}

bool SharedHeaders::allows(const SharedHeader &Header,
                           const Precondition &Need) {
  switch (Need.Kind) {
  case Precondition::Form::Sets:
    return !Header.Identifiers.contains(Need.Name);
  case Precondition::Form::Reads: {
    auto Found = Header.Identifiers.find(Need.Name);
    return Found == Header.Identifiers.end() ||
           Found->second == Need.Definition;
  }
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
  std::vector<size_t> Wanted;
  for (const size_t Job : Jobs)
    if (const auto Found = Uses.find(Job);
        Found != Uses.end() &&
        !std::exchange(Headers[Found->second.Header].IsTried, true))
      Wanted.push_back(Found->second.Header);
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

const SharedHeader *SharedHeaders::find(size_t Job) {
  auto Found = Uses.find(Job);
  if (Found == Uses.end())
    return nullptr;
  const SharedHeader &Header = Headers[Found->second.Header];
  const bool Suits =
      !Header.Bytes.empty() &&
      llvm::all_of(Found->second.Needs, [&](const Precondition &Need) {
        return allows(Header, Need);
      });
  return Suits ? &Header : nullptr;
}

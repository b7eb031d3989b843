#include "frontend/clang/driver/PrecompiledHeader.h"
#include "frontend/clang/Entries.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/driver/HeaderPlan.h"
#include "frontend/clang/driver/Opening.h"
#include "frontend/clang/driver/ReadingLog.h"
#include "support/Packing.h"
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

struct Product {
  /// Empty if the headers do not compile on their own.
  std::string Bytes;
  std::vector<std::string> Consulted;
  ir::Reading Read;
  /// The numbers that the header gives to its Entries.
  std::vector<uint64_t> Entries;
  /// The main file has a say in it, so it is not stored.
  std::optional<bool> MpiHasAlternative;

  auto members() { return std::tie(Bytes, Consulted, Read, Entries); }
};

class PrecompileAction : public ASTFrontendAction {
public:
  PrecompileAction(const Compiler &Clang, Product &Header)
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

  const std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();

private:
  const Compiler &Clang;
  Product &Header;
  std::optional<mpitc::frontend::ParseWatcher> Watcher;
};

class PrecompiledHeader : public HeadStart {
public:
  PrecompiledHeader(const Source &Unit, std::string Directives, Product Header)
      : Unit(Unit), Directives(std::move(Directives)),
        Header(std::move(Header)) {}

  const Source &unit() const override { return Unit; }
  void setUp(Compiler &Clang, ir::Reading &Read) override;
  bool finish(LoweringOptions &Lowering, ir::ParsedFile &Parsed) override;

private:
  const Source &Unit;
  const std::string Directives;
  const Product Header;
  CompilerInstance *Instance = nullptr;
  std::vector<const Decl *> Loaded;
};

} // namespace

static size_t countMacros(const Source &Unit) {
  return Unit.Config->Invocation->getPreprocessorOpts().Macros.size();
}

void PrecompiledHeader::setUp(Compiler &Clang, ir::Reading &Read) {
  Instance = &Clang.instance();
  Read = Header.Read;
  Clang.provide(SourcePath, Directives);
  Clang.provide(OutputPath, Header.Bytes);
  Instance->getPreprocessorOpts().ImplicitPCHInclude = OutputPath;
  Instance->getPreprocessorOpts().Includes =
      provideOwnFlags(Clang, Unit, countMacros(Unit));
}

bool PrecompiledHeader::finish(LoweringOptions &Lowering,
                               ir::ParsedFile &Parsed) {
  ASTReader &Reader = *Instance->getASTReader();
  serialization::ModuleFile &File =
      Reader.getModuleManager().getPrimaryModule();
  for (const uint64_t Number : Header.Entries)
    Loaded.push_back(
        Reader.GetLocalDecl(File, LocalDeclID::get(Reader, File, Number)));
  Lowering.Precompiled = Loaded;
  Lowering.MpiHasAlternative = Header.MpiHasAlternative;
  Parsed.Consulted = Header.Consulted;
  return true;
}

static Product build(const Source &Unit, StringRef Directives,
                     FileStore &Files) {
  Compiler Clang(*Unit.Config, SourcePath, Files);
  Clang.actFor(Unit.File);
  Clang.provide(SourcePath, Directives);
  dropOwnFlags(Clang, countMacros(Unit));
  provideOwnFlags(Clang, Unit, countMacros(Unit));
  Clang.instance().getFrontendOpts().SkipFunctionBodies = true;
  Clang.instance().getLangOpts().PCHInstantiateTemplates = true;
  Product Header;
  PrecompileAction Action(Clang, Header);
  if (Clang.run(Action) && Action.Output->IsComplete &&
      Header.Read.AbsentHeaders.empty())
    Header.Bytes.assign(Action.Output->Data.begin(), Action.Output->Data.end());
  llvm::append_range(Header.Consulted, Clang.consulted().keys());
  return Header;
}

std::unique_ptr<HeadStart>
mpitc::frontend::precompileHeaders(const Source &Unit, FileStore &Files,
                                   HeaderStore &Kept) {
  const Opening Read = OpeningReader(Files).read(Unit, countMacros(Unit));
  std::string Directives;
  uint64_t Bytes = 0;
  // The errors that follow an absent header would make the result useless.
  for (const MovableHeader &Each : Read.Headers) {
    if (Each.LacksHeader)
      break;
    Directives += Each.Directive;
    Bytes += Each.Bytes;
  }
  if (Bytes < FewestSharedBytes)
    return nullptr;
  Product Header;
  if (const std::optional<std::string> Earlier = Kept.load(Unit, Directives)) {
    unpack(*Earlier, Header);
  } else {
    Header = build(Unit, Directives, Files);
    // That they do not compile is worth knowing too.
    Kept.store(Unit, Directives, Header.Consulted, pack(Header));
  }
  if (Header.Bytes.empty())
    return nullptr;
  Header.MpiHasAlternative = Read.MpiHasAlternative;
  return std::make_unique<PrecompiledHeader>(Unit, std::move(Directives),
                                             std::move(Header));
}

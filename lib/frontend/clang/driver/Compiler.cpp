#include "frontend/clang/driver/Compiler.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/driver/BodySkipper.h"
#include "frontend/clang/driver/BorrowedHeaders.h"
#include "frontend/clang/driver/HostCode.h"
#include "frontend/clang/driver/ProgressNotes.h"
#include "mpi/StandInHeader.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using Words = std::vector<std::string>;

static constexpr StringRef StandInFolder = "/mpi-typecheck-memory/mpi";

/// What comes before `error:`; nothing for a place that is in no file.
static std::string prefixOf(SourceLocation Place, const SourceManager &Sources,
                            StringRef Directory) {
  const PresumedLoc Where = Sources.getPresumedLoc(Sources.getFileLoc(Place));
  if (Where.isInvalid() || StringRef(Where.getFilename()).starts_with("<"))
    return {};
  // A generated header has the path and the lines of its template.
  StringRef Path = Where.getFilename();
  Path.consume_front(ProjectHeaders::GeneratedFolder);
  return llvm::formatv("{0}:{1}:{2}: ", displayed(resolve(Path, Directory)),
                       Where.getLine(), Where.getColumn());
}

/// Whether an error leaves text unread, or MPI's own header in doubt.
static bool hidesText(const Diagnostic &Info) {
  if (Info.getID() == diag::err_pp_hash_error)
    return Info.getSourceManager().isInSystemHeader(Info.getLocation()) ||
           Info.getSourceManager()
               .getFilename(Info.getLocation())
               .ends_with("/mpi.h");
  return llvm::is_contained<unsigned>(
      {diag::err_unsupported_bom, diag::err_cannot_open_file,
       diag::err_pp_error_opening_file, diag::err_invalid_utf8,
       diag::err_unterminated_block_comment, diag::err_unterminated_raw_string,
       diag::err_pp_unterminated_conditional, diag::err_pp_include_too_deep,
       diag::err_unterm_macro_invoc, diag::err_bracket_depth_exceeded,
       diag::err_conflict_marker, diag::err_file_too_large},
      Info.getID());
}

static bool isAtEndOfFile(const Diagnostic &Info) {
  return Info.getLocation().isValid() && Info.getLocation().isFileID() &&
         Info.getID() == diag::err_expected &&
         Info.getSourceManager()
             .getBufferData(
                 Info.getSourceManager().getFileID(Info.getLocation()))
             .substr(Info.getSourceManager().getFileOffset(Info.getLocation()))
             .trim()
             .empty();
}

static bool isAboutMpiName(const Diagnostic &Info) {
  const IdentifierInfo *Name = nullptr;
  if (Info.getNumArgs() == 0)
    return false;
  if (Info.getArgKind(0) == DiagnosticsEngine::ak_identifierinfo)
    Name = Info.getArgIdentifier(0);
  else if (Info.getArgKind(0) == DiagnosticsEngine::ak_declarationname)
    Name = clang::DeclarationName::getFromOpaqueInteger(Info.getRawArg(0))
               .getAsIdentifierInfo();
  return Name && Name->getName().starts_with("MPI_");
}

namespace {

/// Keeps the first errors as text. Later ones mostly follow from those.
class ErrorList : public DiagnosticConsumer {
public:
  ErrorList(Mistakes &Found, StringRef Directory)
      : Found(Found), Directory(Directory) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    // Wording an error takes time, and a missing library brings thousands.
    constexpr unsigned Shown = 5, Read = 500;
    Found.HasErrorDirective |= Info.getID() == diag::err_pp_hash_error;
    if (Found.Watch && Level >= DiagnosticsEngine::Error)
      Found.Watch(Info);
    // After other errors, the parser may just have lost count of its braces.
    Found.HidesText |=
        Level >= DiagnosticsEngine::Error &&
        (hidesText(Info) || (NumErrors <= 2 && isAtEndOfFile(Info)));
    if (Level < DiagnosticsEngine::Error ||
        (NumErrors > Read && (Found.LacksMpi || !isAboutMpiName(Info))))
      return;
    SmallString<128> Whole;
    Info.FormatDiagnostic(Whole);
    // Recovery's corrections are no advice.
    const StringRef Message = Whole.str().split("; did you mean").first;
    noteMissingName(Message);
    if (NumErrors > Shown || LacksHeader)
      return;
    std::string &Text = Found.Text;
    if (Info.getLocation().isValid())
      Text += forTerminal(
          prefixOf(Info.getLocation(), Info.getSourceManager(), Directory));
    Text += "error: " + forTerminal(Message);
    LacksHeader = Info.getID() == diag::err_pp_file_not_found;
    if (Message == "use of undeclared identifier 'MPI'") {
      Text += "; this library lacks the C++ bindings, which were removed in "
              "MPI 3.0";
      Found.HidesText = true;
    }
    Text += '\n';
  }

  void clear() override {
    DiagnosticConsumer::clear();
    LacksHeader = false;
  }

private:
  void noteMissingName(StringRef Message) {
    static const llvm::Regex Standard(
        "^(std|s?size_t|ptrdiff_t|u?int(8|16|32|64|ptr)_t|NULL|FILE|bool|true|"
        "false|offsetof)'|' in namespace 'std'");
    if (!Message.consume_front("use of undeclared identifier '") &&
        !Message.consume_front("unknown type name '") &&
        !Message.starts_with("no "))
      return;
    Found.LacksMpi |= Message.starts_with("MPI_");
    Found.LacksStandardNames |= Standard.match(Message);
  }

  Mistakes &Found;
  const std::string Directory;
  bool LacksHeader = false;
};

} // namespace

std::string mpitc::frontend::configurationKey(const CompileCommand &Command) {
  const StringRef Zero("", 1);
  return Command.Directory + Zero.str() +
         llvm::sys::path::extension(Command.File).str() + Zero.str() +
         llvm::join(Command.Flags, Zero) + (Command.Tree ? "T" : "-") +
         (Command.IsForGpu ? "G" : "-");
}

static std::string familyOf(ArrayRef<std::string> Passed) {
  static constexpr StringRef OfOneUnit[] = {"-D", "-U", "-include",
                                            "-main-file-name"};
  std::string Family;
  for (size_t At = 0; At < Passed.size(); ++At)
    if (llvm::is_contained(OfOneUnit, Passed[At]))
      ++At;
    else if (!StringRef(Passed[At]).starts_with("unit."))
      Family += Passed[At] + '\0';
  return Family;
}

static Configuration runDriver(const CompileCommand &Given,
                               ArrayRef<std::string> Flags) {
  // Old code does much that Clang now refuses by default, so no warning counts.
  std::vector<const char *> Command{MPITC_CLANG,           "-fsyntax-only",
                                    "-Wno-everything",     "-ferror-limit=0",
                                    "-fno-spell-checking", "-resource-dir",
                                    MPITC_RESOURCE_DIR};
  for (const std::string &Flag : Flags)
    Command.push_back(Flag.c_str());
  if (Given.Tree)
    llvm::append_values(Command, "-I", TreeFolder.data());
  if (Given.Tree || Given.IsForGpu)
    llvm::append_values(Command, "-idirafter", GpuFolder.data());
  // nvcc and hipcc include their runtime's header by themselves.
  if (Given.IsForGpu)
    llvm::append_values(Command, "-xc++", "-include", "cuda_runtime.h");
  const std::string Placeholder =
      ("unit" + llvm::sys::path::extension(Given.File)).str();
  Command.push_back(Placeholder.c_str());

  Configuration Result{.Directory = Given.Directory, .Tree = Given.Tree};
  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk(
      llvm::vfs::createPhysicalFileSystem());
  std::ignore = Disk->setCurrentWorkingDirectory(Given.Directory);
  Mistakes Refused;
  ErrorList Errors(Refused, Given.Directory);
  compat::Diagnostics Reported(Errors);
  std::vector<std::string> Passed;
  const std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      Command, {.Diags = &Reported.engine(), .VFS = Disk, .CC1Args = &Passed});
  Result.Errors = Refused.Text;
  if (!Invocation || !Result.Errors.empty())
    return Result;
  Invocation->getFrontendOpts().DisableFree = false;
  // With carets on, Clang prints a count of errors by itself.
  Invocation->getDiagnosticOpts().ShowCarets = false;
  HeaderSearchOptions &Search = Invocation->getHeaderSearchOpts();
  Result.LacksMpi = llvm::none_of(Search.UserEntries, [&](const auto &Folder) {
    return Disk->exists(Folder.Path + "/mpi.h");
  });
  if (Result.LacksMpi) {
    Search.AddPath(StandInFolder, clang::frontend::After, /*IsFramework=*/false,
                   /*IgnoreSysRoot=*/true);
    Passed.emplace_back(StandInFolder);
  }
  Result.Invocation = Invocation;
  Result.Fingerprint = Given.Directory + llvm::join(Passed, StringRef("", 1));
  // A file of macros is read after all the flags, so those must stay.
  Result.Family = Invocation->getPreprocessorOpts().MacroIncludes.empty()
                      ? Given.Directory + familyOf(Passed)
                      : Result.Fingerprint;
  return Result;
}

static SearchPath systemFolders(const Configuration &Config) {
  SearchPath Found;
  if (Config.Invocation)
    for (const HeaderSearchOptions::Entry &Each :
         Config.Invocation->getHeaderSearchOpts().UserEntries)
      if (Each.Group >= clang::frontend::System &&
          Each.Group != clang::frontend::After)
        Found.push_back(resolve(Each.Path, Config.Directory));
  return Found;
}

static bool choosesSystemHeaders(StringRef Flag) {
  return Flag.starts_with("--sysroot") || Flag.starts_with("-isysroot") ||
         Flag == "-nostdinc" || Flag == "-nostdlibinc";
}

Configuration mpitc::frontend::configure(const CompileCommand &Command) {
  if (!Command.ForeignTarget)
    return runDriver(Command, Command.Flags);
  const llvm::Triple &Target = *Command.ForeignTarget;
  // For a GPU the driver would look for a program to ask, and run it.
  Words Own = Command.Flags;
  llvm::erase(Own, "-march=native");
  Configuration Result = runDriver(Command, Own);
  if (!Result.Invocation || llvm::any_of(Own, choosesSystemHeaders))
    return Result;

  const bool IsCxx = Result.Invocation->getLangOpts().CPlusPlus;
  Words Flags{IsCxx ? "-xc++" : "-xc"};
  llvm::copy_if(Command.Flags, std::back_inserter(Flags), [](StringRef Flag) {
    return Flag.starts_with("-stdlib=") || Flag.starts_with("--gcc-");
  });
  const SearchPath Host = systemFolders(runDriver(Command, Flags));
  if (hasOwnLibrary(systemFolders(Result), Host, IsCxx))
    return Result;

  // Left alone, the driver would read this machine's headers as they are.
  const Words Borrowing = borrowingFlags(Target, Host);
  Flags = Own;
  llvm::append_range(Flags,
                     Borrowing.empty() ? Words{"-nostdlibinc"} : Borrowing);
  // The borrowed C++ library counts on the driver's defaults for Linux.
  if (IsCxx && !Borrowing.empty())
    Flags.insert(Flags.begin(), {"-std=gnu++17", "-D_GNU_SOURCE"});
  Result = runDriver(Command, Flags);
  Result.Advice = adviceOnHeaders(Target, !Borrowing.empty());
  return Result;
}

/// The folders that are searched after the tree.
static SearchPath foldersAfterTree(const Configuration &Config) {
  SearchPath Found;
  for (const HeaderSearchOptions::Entry &Each :
       Config.Invocation->getHeaderSearchOpts().UserEntries)
    if (Each.Group >= clang::frontend::System && !isInMemory(Each.Path))
      Found.push_back(Each.Path);
  return Found;
}

Compiler::Compiler(const Configuration &Config, StringRef File,
                   FileStore &Files)
    : View(new FileView(Files, Config.Directory)),
      Provided(new llvm::vfs::InMemoryFileSystem), Advice(Config.Advice) {
  for (const auto &[Name, Text] : adapters())
    provide((AdapterFolder + "/" + Name).str(), Text);
  for (const StringRef Name : GpuHeaders)
    provide((GpuFolder + "/" + Name).str(), gpuRuntimeText());
  if (Config.LacksMpi)
    provide((StandInFolder + "/mpi.h").str(), mpi::standInHeader());
  auto Invocation = std::make_shared<CompilerInvocation>(*Config.Invocation);
  FrontendInputFile &Input = Invocation->getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(File, Input.getKind());
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk = View;
  if (Config.Tree)
    Disk = Tree =
        new TreeView(View, *Config.Tree, File, foldersAfterTree(Config));
  const auto Layers = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      new HostView(std::move(Disk)));
  Layers->pushOverlay(Provided);
  Instance = compat::makeCompiler(
      std::move(Invocation), Layers,
      std::make_unique<ErrorList>(Errors, Config.Directory));
  // After a fatal error Clang would instantiate no more templates.
  Instance->getDiagnostics().setFatalsAsError(true);
}

void Compiler::restart(StringRef File) {
  FrontendInputFile &Input = Instance->getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(File, Input.getKind());
  Errors = {};
  DiagnosticsEngine &Reported = Instance->getDiagnostics();
  Reported.getClient()->clear();
  Reported.Reset();
  Reported.setIgnoreAllWarnings(true);
}

void Compiler::actFor(StringRef File) {
  if (Tree)
    Tree->setSource(File);
}

void Compiler::provide(StringRef Path, StringRef Text) {
  Provided->addFileNoOwn(Path, /*ModificationTime=*/1,
                         llvm::MemoryBufferRef(Text, Path));
}

std::unique_ptr<ASTConsumer>
Compiler::makeConsumer(std::unique_ptr<ASTConsumer> Next) const {
  std::vector<std::unique_ptr<ASTConsumer>> All;
  All.push_back(std::make_unique<ProgressNotes>());
  if (Instance->getFrontendOpts().SkipFunctionBodies)
    All.push_back(std::make_unique<BodySkipper>(Callees));
  if (Next)
    All.push_back(std::move(Next));
  return std::make_unique<MultiplexConsumer>(std::move(All));
}

bool Compiler::run(FrontendAction &Action) {
  const bool Ran = Instance->ExecuteAction(Action);
  if (!Errors.Text.empty())
    Errors.Text += Advice;
  return Ran && Errors.Text.empty();
}

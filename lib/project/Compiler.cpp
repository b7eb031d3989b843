#include "project/Compiler.h"
#include "frontend/clang/LlvmVersion.h"
#include "project/Paths.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::project;

namespace {

/// Keeps the first errors as text. Later ones mostly follow from those.
class ErrorList : public DiagnosticConsumer {
public:
  ErrorList(std::string &Text, StringRef Directory)
      : Text(Text), Directory(Directory) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    constexpr unsigned Shown = 5;
    if (Level < DiagnosticsEngine::Error || NumErrors > Shown || LacksHeader)
      return;
    if (Info.getLocation().isValid()) {
      const SourceManager &Sources = Info.getSourceManager();
      const PresumedLoc Where =
          Sources.getPresumedLoc(Sources.getFileLoc(Info.getLocation()));
      if (Where.isValid() && !StringRef(Where.getFilename()).starts_with("<"))
        Text += llvm::formatv(
            "{0}:{1}:{2}: ", displayed(resolve(Where.getFilename(), Directory)),
            Where.getLine(), Where.getColumn());
    }
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Text += ("error: " + Message).str();
    LacksHeader = Info.getID() == diag::err_pp_file_not_found;
    if (LacksHeader && Message.starts_with("'mpi.h'"))
      Text += "; install MPI, name its compiler wrapper in MPICC or MPICXX, or "
              "pass -- -I FOLDER";
    Text += '\n';
  }

private:
  std::string &Text;
  const std::string Directory;
  bool LacksHeader = false;
};

} // namespace

std::string project::configurationKey(const Job &J) {
  const StringRef Zero("", 1);
  return J.Directory + Zero.str() + llvm::sys::path::extension(J.File).str() +
         Zero.str() + llvm::join(J.Flags, Zero);
}

Configuration project::configure(const Job &J) {
  // Old code does much that Clang now refuses by default, so no warning counts.
  std::vector<const char *> Command{MPITC_CLANG,           "-fsyntax-only",
                                    "-Wno-everything",     "-ferror-limit=0",
                                    "-fno-spell-checking", "-resource-dir",
                                    MPITC_RESOURCE_DIR};
  for (const std::string &Flag : J.Flags)
    Command.push_back(Flag.c_str());
  const std::string Placeholder =
      ("unit" + llvm::sys::path::extension(J.File)).str();
  Command.push_back(Placeholder.c_str());

  Configuration Made{.Directory = J.Directory};
  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk(
      llvm::vfs::createPhysicalFileSystem());
  std::ignore = Disk->setCurrentWorkingDirectory(J.Directory);
  ErrorList Errors(Made.Errors, J.Directory);
  compat::Diagnostics Reported(Errors);
  std::vector<std::string> Passed;
  const std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      Command, {.Diags = &Reported.engine(), .VFS = Disk, .CC1Args = &Passed});
  if (!Invocation || !Made.Errors.empty())
    return Made;
  Invocation->getFrontendOpts().DisableFree = false;
  // With carets on, Clang prints a count of errors by itself.
  Invocation->getDiagnosticOpts().ShowCarets = false;
  Made.Invocation = Invocation;
  Made.Fingerprint = J.Directory + llvm::join(Passed, StringRef("", 1));
  return Made;
}

Compiler::Compiler(const Configuration &Config, StringRef File,
                   FileStore &Files)
    : View(new FileView(Files, Config.Directory)),
      Provided(new llvm::vfs::InMemoryFileSystem) {
  auto Invocation = std::make_shared<CompilerInvocation>(*Config.Invocation);
  FrontendInputFile &Input = Invocation->getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(File, Input.getKind());
  auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(View);
  Both->pushOverlay(Provided);
  Instance = compat::makeCompiler(
      std::move(Invocation), Both,
      std::make_unique<ErrorList>(Errors, Config.Directory));
  // After a fatal error Clang would instantiate no more templates.
  Instance->getDiagnostics().setFatalsAsError(true);
}

void Compiler::provide(StringRef Path, StringRef Text) {
  Provided->addFileNoOwn(Path, /*ModificationTime=*/1,
                         llvm::MemoryBufferRef(Text, Path));
}

bool Compiler::run(FrontendAction &Action) {
  return Instance->ExecuteAction(Action) && Errors.empty();
}

// Sets up runs of Clang. Files with the same flags share a Configuration, so
// the driver runs once for all of them.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_COMPILER_H
#define MPITC_FRONTEND_CLANG_DRIVER_COMPILER_H

#include "frontend/clang/driver/TreeView.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

namespace mpitc::frontend {

struct Configuration {
  /// Null if the driver refuses the flags; Errors then says why.
  std::shared_ptr<const clang::CompilerInvocation> Invocation;
  std::string Errors;
  std::string Directory;
  /// Stands for the directory and all that the driver passes on.
  std::string Fingerprint;
  /// The same, but for macros and forced includes.
  std::string Family;
  /// Follows any errors, if the target's own system headers are missing.
  std::string Advice;
  /// Null unless headers are looked up in the tree.
  const ProjectHeaders *Tree = nullptr;
  /// No folder of the search path has an mpi.h, so the tool supplies its own.
  bool LacksMpi = false;
};

struct CompileCommand {
  /// Both are absolute.
  std::string File, Directory;
  /// For Clang's driver; without the program.
  std::vector<std::string> Flags;
  /// What the flags select, if that is not this machine.
  std::optional<llvm::Triple> ForeignTarget;
  const ProjectHeaders *Tree = nullptr;
  /// It is in CUDA or HIP, of which the host's side is read.
  bool IsForGpu = false;
};

/// The same for two commands only if configure() gives the same for both.
std::string configurationKey(const CompileCommand &Command);
Configuration configure(const CompileCommand &Command);

/// What the errors of a run have shown.
struct Mistakes {
  /// The first few, as Clang words them.
  std::string Text;
  bool HasErrorDirective = false;
  /// See ir::Reading::IsIncomplete.
  bool HidesText = false;
  /// A name of MPI, or of a standard header, is not declared.
  bool LacksMpi = false, LacksStandardNames = false;
  /// If it is set, it sees each error.
  std::function<void(const clang::Diagnostic &)> Watch;
};

/// Runs Clang on one file.
class Compiler {
public:
  Compiler(const Configuration &Config, llvm::StringRef File, FileStore &Files);

  /// Prepares another run, on a \p File of the same family. The headers that
  /// have been found stay open, each under the name that first led to it.
  void restart(llvm::StringRef File);
  /// From now on, the tree is searched as for the main file \p File.
  void actFor(llvm::StringRef File);
  /// Makes \p Text, which must outlive the run, appear at \p Path.
  void provide(llvm::StringRef Path, llvm::StringRef Text);
  /// Keeps a copy of \p Text for the run.
  llvm::StringRef save(const llvm::Twine &Text) {
    return llvm::StringSaver(Memory).save(Text);
  }
  /// For an action that parses: it notes its progress, skips function bodies if
  /// the options allow that, and passes all on to \p Next, if there is one.
  std::unique_ptr<clang::ASTConsumer>
  makeConsumer(std::unique_ptr<clang::ASTConsumer> Next = nullptr) const;
  /// See BodySkipper. \p Names must outlive the run.
  void keepOnlyCallersOf(const llvm::StringSet<> *Names) { Callees = Names; }
  /// Whether it ran without errors.
  bool run(clang::FrontendAction &Action);

  clang::CompilerInstance &instance() { return *Instance; }
  Mistakes &errors() { return Errors; }
  const llvm::StringSet<> &consulted() const { return View->Consulted; }

private:
  llvm::IntrusiveRefCntPtr<FileView> View;
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Provided;
  /// Null unless headers are looked up in the tree.
  llvm::IntrusiveRefCntPtr<TreeView> Tree;
  llvm::BumpPtrAllocator Memory;
  const llvm::StringSet<> *Callees = nullptr;
  Mistakes Errors;
  const std::string Advice;
  std::unique_ptr<clang::CompilerInstance> Instance;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_COMPILER_H

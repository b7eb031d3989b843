// Sets up runs of Clang. Jobs with the same flags share a Configuration, so the
// driver runs once for all of them.

#ifndef MPITC_PROJECT_COMPILER_H
#define MPITC_PROJECT_COMPILER_H

#include "project/Files.h"
#include "project/Job.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

namespace mpitc::project {

struct Configuration {
  /// Null if the driver refuses the flags; Errors then says why.
  std::shared_ptr<const clang::CompilerInvocation> Invocation;
  std::string Errors;
  std::string Directory;
  /// Stands for the directory and all that the driver passes on.
  std::string Fingerprint;
  /// Follows any errors, if the target's own system headers are missing.
  std::string Advice;
};

/// The same for two jobs only if configure() gives the same for both.
std::string configurationKey(const Job &J);
Configuration configure(const Job &J);

/// One run of Clang on one file.
class Compiler {
public:
  Compiler(const Configuration &Config, llvm::StringRef File, FileStore &Files);

  /// Makes \p Text, which must outlive the run, appear at \p Path.
  void provide(llvm::StringRef Path, llvm::StringRef Text);
  /// For an action that parses: it keeps the limits, skips function bodies if
  /// the options allow that, and passes all on to \p Next, if there is one.
  std::unique_ptr<clang::ASTConsumer>
  makeConsumer(std::unique_ptr<clang::ASTConsumer> Next = nullptr) const;
  /// Whether it ran without errors.
  bool run(clang::FrontendAction &Action);
  /// Ends the run at once with an error; see abandonParse().
  void abandon(clang::SourceLocation Where, const llvm::Twine &Cause) const;

  clang::CompilerInstance &instance() { return *Instance; }
  /// The first few, as Clang words them.
  const std::string &errors() const { return Errors; }
  const llvm::StringSet<> &consulted() const { return View->Consulted; }

private:
  llvm::IntrusiveRefCntPtr<FileView> View;
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Provided;
  std::string Errors;
  const std::string Directory, Advice;
  std::unique_ptr<clang::CompilerInstance> Instance;
};

} // namespace mpitc::project

#endif // MPITC_PROJECT_COMPILER_H

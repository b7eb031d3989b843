// What the .clang-tidy files and NOLINT comments of a project say. clang-tidy's
// own code reads both, so they mean here what they mean to the plugin.

#ifndef MPITC_INPUTS_SETTINGS_H
#define MPITC_INPUTS_SETTINGS_H

#include "ir/Program.h"
#include "rules/Finding.h"
#include "support/Files.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class DiagnosticIDs;
namespace tidy {
class ClangTidyContext;
} // namespace tidy
} // namespace clang

namespace mpitc::inputs {

/// Not for use on several threads at once.
class Settings {
public:
  /// \p Checks are globs that follow those of the files.
  explicit Settings(bool Strict, llvm::StringRef Checks = {});
  ~Settings();

  /// Applies ExtraArgsBefore, ExtraArgs and RemovedArgs to a compile command.
  void adjust(std::vector<std::string> &Command, llvm::StringRef File);
  /// Empty, with a problem noted, if the option is malformed.
  std::string wrappersFor(llvm::StringRef File);

  bool isEnabled(llvm::StringRef Check, llvm::StringRef File);
  bool isError(llvm::StringRef Check, llvm::StringRef File);

  /// Removes the findings that are turned off or suppressed, and marks those
  /// that count as errors.
  void filter(std::vector<rules::Finding> &Findings, const ir::Program &Whole,
              FileStore &Files);

  /// The mistakes in the settings that have been read so far.
  llvm::ArrayRef<std::string> problems() const { return Problems; }

private:
  void addProblem(std::string Text);
  void filterUnit(const ir::Unit &Unit, llvm::ArrayRef<rules::Finding *> Own,
                  FileStore &Files,
                  llvm::DenseSet<const rules::Finding *> &Shown);

  std::vector<std::string> Problems;
  /// The context remembers the check of each id, so all engines must share
  /// them.
  llvm::IntrusiveRefCntPtr<clang::DiagnosticIDs> Ids;
  std::unique_ptr<clang::tidy::ClangTidyContext> Context;
};

/// Why \p Checks, as the command line gives them, cannot be meant; or empty.
std::string findMistakeInChecks(llvm::StringRef Checks);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_SETTINGS_H

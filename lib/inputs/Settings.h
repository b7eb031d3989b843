// What the .clang-tidy files of a project say. clang-tidy's own code reads
// them, so they mean here what they mean to the plugin.

#ifndef MPITC_INPUTS_SETTINGS_H
#define MPITC_INPUTS_SETTINGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include <memory>
#include <string>
#include <vector>

namespace mpitc::inputs {

/// Not for use on several threads at once.
class Settings {
public:
  /// \p Checks are globs that follow those of the files.
  explicit Settings(bool Strict, llvm::StringRef Checks = {});
  ~Settings();

  /// Applies ExtraArgsBefore, ExtraArgs and RemovedArgs to a compile command.
  void adjust(std::vector<std::string> &Command, llvm::StringRef File);
  /// The user's models as YAML. Empty, with a problem noted, if malformed.
  std::string modelsFor(llvm::StringRef File);

  bool isEnabled(llvm::StringRef Check, llvm::StringRef File);
  bool enablesAnyCheck(llvm::StringRef File);
  bool isError(llvm::StringRef Check, llvm::StringRef File);
  /// Whether the header filters of \p File let \p Header through.
  bool showsHeader(llvm::StringRef Header, bool IsSystem, llvm::StringRef File);

  /// The mistakes in the settings that have been read so far.
  llvm::ArrayRef<std::string> problems() const { return Problems; }
  void addProblem(std::string Text);
  /// Forgets the mistakes in the settings that \p Use is the first to read.
  void useLeniently(llvm::function_ref<void()> Use);

private:
  class Provider;
  struct OfFile;

  OfFile &of(llvm::StringRef File);

  std::vector<std::string> Problems;
  std::unique_ptr<Provider> Files;
  llvm::StringMap<std::unique_ptr<OfFile>> ByFolder;
};

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_SETTINGS_H

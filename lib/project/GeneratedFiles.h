// A temporary folder for text that Flang can only read from disk.

#ifndef MPITC_PROJECT_GENERATEDFILES_H
#define MPITC_PROJECT_GENERATEDFILES_H

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include <mutex>
#include <system_error>

namespace mpitc::project {

/// Safe on several threads.
class GeneratedFiles {
public:
  GeneratedFiles();
  ~GeneratedFiles();

  llvm::StringRef folder() const { return Folder; }
  /// Writes \p Text once, and returns its path. Without a \p Name, it is a
  /// Fortran file that is named after its text.
  std::string add(llvm::StringRef Text, llvm::StringRef Name = {});
  /// The first failure to write, if any.
  std::error_code failure();

private:
  llvm::SmallString<128> Folder;
  std::mutex Guard;
  llvm::StringSet<> Written;
  std::error_code Failure;
};

} // namespace mpitc::project

#endif // MPITC_PROJECT_GENERATEDFILES_H

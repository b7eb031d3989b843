// Where the files are that Flang reads.

#ifndef MPITC_FRONTEND_FLANG_TRANSLATE_ENVIRONMENT_H
#define MPITC_FRONTEND_FLANG_TRANSLATE_ENVIRONMENT_H

#include "llvm/ADT/StringRef.h"
#include <functional>

namespace mpitc::fortran {

struct Environment {
  /// The folder that holds mpif.h.
  std::string Generated;
  /// A folder whose files stand for those with the same path below the root.
  std::string Copies;
  /// The text of a file; empty if it cannot be read.
  std::function<llvm::StringRef(llvm::StringRef Path)> Read;

  llvm::StringRef original(llvm::StringRef Path) const {
    Path.consume_front(Copies);
    return Path;
  }
  /// Whether \p Path holds text of our own, and none of the program's.
  bool isGenerated(llvm::StringRef Path) const {
    return Path.starts_with(Generated) || Path.starts_with(MemoryFiles);
  }
  /// Where a file that exists only in memory can be opened.
  static constexpr llvm::StringLiteral MemoryFiles = "/proc/self/fd/";
};

/// A directive that takes the place of text which could not be read.
constexpr llvm::StringLiteral LostText = "mpitc_lost";

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_TRANSLATE_ENVIRONMENT_H

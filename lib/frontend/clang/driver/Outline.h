// A quick run of the preprocessor alone, which tells what a unit includes. Of
// system headers only the directives are read.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_OUTLINE_H
#define MPITC_FRONTEND_CLANG_DRIVER_OUTLINE_H

#include "frontend/clang/driver/Compiler.h"
#include "frontend/clang/driver/HeaderTexts.h"

namespace mpitc::frontend {

struct Outline {
  /// Absolute. The main file and the headers of MPI itself are in neither.
  std::vector<std::string> OwnHeaders, SystemHeaders;
  /// The identifiers in the code that none of the program's files spells in one
  /// piece: they are pasted, cross a line end, or come from a flag or a system
  /// header.
  std::vector<std::string> UnwrittenNames;
  /// Those of them that may be a variable or a function which the unit defines.
  std::vector<std::string> UnwrittenDefinitions;
  std::vector<std::string> AbsentHeaders;
  /// An error has left text unread.
  bool IsIncomplete = false;
  bool IsCxx = false;

  auto members() {
    return std::tie(OwnHeaders, SystemHeaders, UnwrittenNames,
                    UnwrittenDefinitions, AbsentHeaders, IsIncomplete, IsCxx);
  }
};

Outline outline(const Configuration &Config, llvm::StringRef File,
                HeaderTexts &Texts);

/// The absolute path of a file that \p PP has found.
std::string pathOf(clang::FileEntryRef File, const clang::Preprocessor &PP);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_OUTLINE_H

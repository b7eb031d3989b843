// Small questions about the names of files.

#ifndef MPITC_PROJECT_PATHS_H
#define MPITC_PROJECT_PATHS_H

#include "llvm/ADT/StringRef.h"

namespace mpitc::project {

enum class FileKind : uint8_t { Source, Header, Fortran, Other };

/// By its extension. Sources are those of C and C++.
FileKind kindOf(llvm::StringRef Path);

/// Absolute and, if it exists, free of links. \p Base is the working directory
/// if it is empty.
std::string resolve(llvm::StringRef Path, llvm::StringRef Base = {});
/// Whether \p Path is \p Folder or lies under it; both must be resolved.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);
/// Relative to the working directory, if the resolved \p Path lies under that.
std::string displayed(llvm::StringRef Path);

} // namespace mpitc::project

#endif // MPITC_PROJECT_PATHS_H

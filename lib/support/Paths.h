// Small questions about the names of files.

#ifndef MPITC_SUPPORT_PATHS_H
#define MPITC_SUPPORT_PATHS_H

#include "llvm/ADT/Twine.h"

namespace mpitc {

enum class FileKind : uint8_t { Source, Header, Fortran, Other };

/// By its extension. Sources are those of C and C++.
FileKind kindOf(llvm::StringRef Path);

/// Whether it is Fortran in fixed form, by its extension.
bool isFixedFormSource(llvm::StringRef Path);

/// Whether it is in CUDA or HIP, by its extension.
bool isGpuSource(llvm::StringRef Path);

/// Under this lie the files that only a scan's compiler sees.
constexpr llvm::StringLiteral MemoryFolder = "/mpi-typecheck-memory";
inline bool isInMemory(llvm::StringRef Path) {
  return Path.starts_with(MemoryFolder);
}

/// \p Path as seen from \p Base, which is absolute.
std::string absolute(const llvm::Twine &Path, llvm::StringRef Base);
/// Absolute and, if it exists, free of links. \p Base is the working directory
/// if it is empty.
std::string resolve(llvm::StringRef Path, llvm::StringRef Base = {});
/// Whether \p Path is \p Folder or lies under it; both must be resolved.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);
/// Relative to the working directory, if the resolved \p Path lies under that.
std::string displayed(llvm::StringRef Path);
/// One line of error about a file, or about the \p Place in it, such as `:3:7`.
std::string errorIn(llvm::StringRef Path, const llvm::Twine &Message,
                    const llvm::Twine &Place = "");

/// The start of a path for a temporary file. As with compilers, a TMPDIR that
/// does not exist is passed over.
std::string temporaryPrefix();

} // namespace mpitc

#endif // MPITC_SUPPORT_PATHS_H

// Walks a folder that has no compile database, and guesses its include paths.

#ifndef MPITC_INPUTS_FOLDERS_H
#define MPITC_INPUTS_FOLDERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <set>
#include <vector>

namespace mpitc::inputs {

struct FolderContents {
  /// Resolved and sorted.
  std::set<std::string> Sources, Fortran, HeaderFolders;
  /// These are searched last, so that a serial stub does not hide the real
  /// mpi.h.
  std::set<std::string> HidingFolders;
  std::vector<std::string> Errors;

  /// Flags under which \p Source finds the project's headers, nearest first.
  std::vector<std::string> includeFlags(llvm::StringRef Source) const;
};

/// Hidden folders, CMake's own folders and links to folders are left out.
FolderContents walkFolder(llvm::StringRef Folder);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_FOLDERS_H

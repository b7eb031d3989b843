// Guesses the include paths of Fortran files that have no compile database.

#ifndef MPITC_INPUTS_INCLUDEFOLDERS_H
#define MPITC_INPUTS_INCLUDEFOLDERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <set>
#include <vector>

namespace mpitc::inputs {

class IncludeFolders {
public:
  /// \p Files are all that lie under \p Folder.
  IncludeFolders(llvm::StringRef Folder, llvm::ArrayRef<std::string> Files);
  /// Flags under which \p Source finds the project's headers, nearest first.
  std::vector<std::string> flagsFor(llvm::StringRef Source) const;

private:
  void add(llvm::StringRef Folder, llvm::ArrayRef<std::string> Files);

  std::set<std::string> Folders;
};

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_INCLUDEFOLDERS_H

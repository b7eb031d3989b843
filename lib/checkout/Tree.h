// The files of a repository, by their names.

#ifndef MPITC_CHECKOUT_TREE_H
#define MPITC_CHECKOUT_TREE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <set>
#include <vector>

namespace mpitc::checkout {

struct FolderContents {
  /// As they were reached, through links too; sorted.
  std::vector<std::string> Files;
  std::vector<std::string> Errors;
};

/// Hidden folders and CMake's own are left out. A link to a folder is followed,
/// unless that holds \p Folder or has been walked.
FolderContents walkFolder(llvm::StringRef Folder);

/// The top of the repository that holds the resolved \p Path.
std::string findRoot(llvm::StringRef Path);

/// Less for a file that lies nearer to \p Source.
std::pair<int, int> distance(llvm::StringRef File, llvm::StringRef Source);

/// Orders the files that define a Fortran module for a \p Program that uses it
/// through the file \p User. The least is the nearest.
std::tuple<int, int, int> distanceOfModule(llvm::StringRef File,
                                           llvm::StringRef Program,
                                           llvm::StringRef User);

class Tree {
public:
  explicit Tree(llvm::StringRef Root);

  llvm::ArrayRef<std::string> files() const { return Files; }
  llvm::StringRef root() const { return Root; }
  /// Whether a source of any language lies in or under \p Folder.
  bool holdsSources(llvm::StringRef Folder) const {
    return WithSources.contains(Folder);
  }
  /// The files whose paths end with the components of \p Suffix.
  std::vector<llvm::StringRef> endingWith(llvm::StringRef Suffix) const;
  /// Whether a build has written \p File, in a folder of its own.
  bool isBuilt(llvm::StringRef File) const;

private:
  std::string Root;
  std::vector<std::string> Files;
  llvm::StringSet<> WithSources;
  llvm::StringMap<std::vector<llvm::StringRef>> ByName;
  std::vector<llvm::StringRef> BuildFolders;
};

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_TREE_H

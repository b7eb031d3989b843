// Lets Clang find the headers of a whole repository through one include path.
// Each file in that folder is made on demand, and only includes the real one.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_TREEVIEW_H
#define MPITC_FRONTEND_CLANG_DRIVER_TREEVIEW_H

#include "support/Files.h"
#include "support/ProjectHeaders.h"
#include "llvm/Support/StringSaver.h"

namespace mpitc::frontend {

constexpr llvm::StringLiteral TreeFolder = "/mpi-typecheck-memory/tree";

class TreeView : public llvm::vfs::ProxyFileSystem {
public:
  /// \p Later are the other folders of the search path. What the view is asked
  /// for is noted in \p Below.
  TreeView(llvm::IntrusiveRefCntPtr<FileView> Below,
           const ProjectHeaders &Headers, llvm::StringRef Source,
           std::vector<std::string> Later);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  void setSource(llvm::StringRef Other) { Source = Other; }

  /// As FileStore::fingerprint(), for a path in memory.
  static uint64_t fingerprint(llvm::StringRef Path,
                              const ProjectHeaders &Headers,
                              llvm::StringRef Source);

private:
  /// Nothing if \p Path is no file.
  std::optional<llvm::StringRef> textOf(llvm::StringRef Path);

  const llvm::IntrusiveRefCntPtr<FileView> Below;
  const ProjectHeaders &Headers;
  std::string Source;
  const std::vector<std::string> Later;
  llvm::BumpPtrAllocator Memory;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_TREEVIEW_H

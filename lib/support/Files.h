// The files of a scan, each read once. The cache, the report and the fixes
// then see the same text, even if someone saves a file while the scan runs.

#ifndef MPITC_SUPPORT_FILES_H
#define MPITC_SUPPORT_FILES_H

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <mutex>

namespace mpitc {

/// All paths are absolute. Safe on several threads.
class FileStore {
public:
  /// Of one file: far above any source, and little enough to hold in memory.
  static constexpr uint64_t MostMegabytes = 256;

  llvm::ErrorOr<llvm::vfs::Status> status(llvm::StringRef Path);
  /// The text lives as long as the store, and a zero byte follows it. A pipe or
  /// a device, which might never end, is not read.
  llvm::ErrorOr<llvm::StringRef> read(llvm::StringRef Path);
  /// The offset at which each line begins; a lone carriage return ends one too.
  llvm::ArrayRef<size_t> lineStarts(llvm::StringRef Path);
  /// A hash of the text; one fixed number for a folder and one for nothing.
  uint64_t fingerprint(llvm::StringRef Path);

  /// Lets \p Text stand for a file that exists, and has not been read yet.
  void overlay(llvm::StringRef Path, llvm::StringRef Text);
  bool isOverlaid(llvm::StringRef Path);

private:
  struct Contents {
    std::unique_ptr<llvm::MemoryBuffer> Text;
    uint64_t Hash = 0;
    bool IsOverlay = false;
    /// Empty until it is asked for.
    mutable std::vector<size_t> LineStarts;
  };
  llvm::ErrorOr<const Contents *> contents(llvm::StringRef Path);

  std::mutex Guard;
  llvm::StringMap<llvm::ErrorOr<llvm::vfs::Status>> Statuses;
  std::map<llvm::sys::fs::UniqueID, Contents> Read;
};

/// An open file with \p Text, which must outlive it and end in a zero byte.
std::unique_ptr<llvm::vfs::File> fileOf(llvm::vfs::Status Status,
                                        llvm::StringRef Text);

/// The store as one run of Clang sees it.
class FileView : public llvm::vfs::ProxyFileSystem {
public:
  FileView(FileStore &Files, llvm::StringRef Directory);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// Every path that was asked for, found or not: the result depends on no
  /// other.
  llvm::StringSet<> Consulted;

private:
  llvm::StringRef consult(const llvm::Twine &Path);

  FileStore &Files;
  const std::string Directory;
};

} // namespace mpitc

#endif // MPITC_SUPPORT_FILES_H

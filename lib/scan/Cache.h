// Keeps each unit's IR between runs, under the user's cache folder. An entry is
// named after the file, its flags and this build of the tool. It lists every
// path that the parse consulted, and holds only while all of them are as they
// were.

#ifndef MPITC_SCAN_CACHE_H
#define MPITC_SCAN_CACHE_H

#include "ir/ParsedFile.h"
#include "support/Files.h"

namespace mpitc::scan {

/// Safe on several threads and in several processes. Whatever goes wrong with
/// an entry makes it a miss.
class Cache {
public:
  /// \p Tool is the path of the running program.
  explicit Cache(llvm::StringRef Tool);

  /// \p Key stands for all, apart from files, that the result depends on.
  std::optional<ir::ParsedFile>
  load(llvm::StringRef Key,
       llvm::function_ref<uint64_t(llvm::StringRef Path)> Fingerprint);
  /// \p Entry comes from writeEntry().
  void store(llvm::StringRef Key, llvm::StringRef Entry);
  /// Removes the entries that were used longest ago, down to the size limit.
  void prune();

private:
  std::string pathOf(llvm::StringRef Key) const;

  /// Empty if there is none that can be used.
  llvm::SmallString<128> Folder;
  std::string Version;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_CACHE_H

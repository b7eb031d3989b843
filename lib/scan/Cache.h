// Keeps the work of a scan between runs, under the user's cache folder. An
// entry is named after its subject and this build of the tool. It begins with
// hashes of what it was made from, which its reader holds against the present.

#ifndef MPITC_SCAN_CACHE_H
#define MPITC_SCAN_CACHE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallString.h"
#include <string>

namespace mpitc::scan {

/// Safe on several threads and in several processes. Whatever goes wrong with
/// an entry makes it a miss.
class Cache {
public:
  /// \p Tool is the path of the running program.
  explicit Cache(llvm::StringRef Tool);

  enum class Kind : uint8_t { Unit, ModuleOutline, Results, Roots, Headers };

  /// Gives the entry to \p Read, if there is one. \p Key stands for all, apart
  /// from files, that the entry depends on.
  void load(Kind Of, llvm::StringRef Key,
            llvm::function_ref<void(llvm::StringRef Entry)> Read);
  void store(Kind Of, llvm::StringRef Key, llvm::StringRef Entry);
  /// Removes the entries that were used longest ago, down to the size limit.
  void prune();

private:
  std::string pathOf(Kind Of, llvm::StringRef Key) const;

  /// Empty if there is none that can be used.
  llvm::SmallString<128> Folder;
  std::string Version;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_CACHE_H

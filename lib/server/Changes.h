// Units and findings that were made before an edit have the offsets of the old
// text. This carries a place over to the new one.

#ifndef MPITC_SERVER_CHANGES_H
#define MPITC_SERVER_CHANGES_H

#include "ir/Source.h"
#include "llvm/ADT/StringMap.h"

namespace mpitc::server {

class Changes {
public:
  /// Does nothing if the two texts are equal.
  void add(llvm::StringRef Path, llvm::StringRef Old, llvm::StringRef New);

  /// The whole lines from the first difference to the last.
  struct Lines {
    size_t Begin = 0, OldEnd = 0, NewEnd = 0;
  };

  bool empty() const { return ByPath.empty(); }
  auto paths() const { return ByPath.keys(); }
  /// Empty ones at the start, if the file has not changed.
  Lines linesOf(llvm::StringRef Path) const { return ByPath.lookup(Path); }
  /// Returns false, and leaves \p Place alone, if it is on a line that has
  /// changed.
  bool move(ir::Span &Place) const;

private:
  llvm::StringMap<Lines> ByPath;
};

} // namespace mpitc::server

#endif // MPITC_SERVER_CHANGES_H

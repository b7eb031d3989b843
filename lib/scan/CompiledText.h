// Which text of the program's files some unit has compiled.

#ifndef MPITC_SCAN_COMPILEDTEXT_H
#define MPITC_SCAN_COMPILEDTEXT_H

#include "checkout/CallSites.h"
#include "ir/Unit.h"
#include "support/Files.h"

namespace mpitc::scan {

/// A call that no unit has compiled.
struct SkippedCall {
  llvm::StringRef Path;
  checkout::CallSite Site;
  /// The offset of the directive that began the skipping; nothing if the file
  /// has not been read at all.
  std::optional<uint32_t> SkippedFrom;
};

class CompiledText {
public:
  void add(const ir::Unit &Parsed);

  bool hasRead(llvm::StringRef Path) const { return Skipped.contains(Path); }
  bool covers(ir::Span Place) const;
  /// In the files that have been read, and in the \p Others. By file and place.
  std::vector<SkippedCall> skippedCalls(llvm::ArrayRef<llvm::StringRef> Others,
                                        const llvm::StringSet<> &Wrappers,
                                        FileStore &Files) const;

private:
  /// What every pass over the file has skipped.
  std::map<std::string, std::vector<ir::Reading::Range>, std::less<>> Skipped;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_COMPILEDTEXT_H

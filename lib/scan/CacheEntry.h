// The bytes of a parsed file, as a worker sends them and the cache keeps them.

#ifndef MPITC_SCAN_CACHEENTRY_H
#define MPITC_SCAN_CACHEENTRY_H

#include "ir/ParsedFile.h"
#include "llvm/Support/raw_ostream.h"

namespace mpitc::scan {

void writeEntry(const ir::ParsedFile &Parsed,
                llvm::function_ref<uint64_t(llvm::StringRef Path)> Fingerprint,
                llvm::raw_ostream &Out);

/// Nothing if the bytes are malformed, or if a consulted path has changed.
std::optional<ir::ParsedFile>
readEntry(llvm::StringRef Bytes,
          llvm::function_ref<bool(llvm::StringRef Path, uint64_t Fingerprint)>
              IsUnchanged);

} // namespace mpitc::scan

#endif // MPITC_SCAN_CACHEENTRY_H

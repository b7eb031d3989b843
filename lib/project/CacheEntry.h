// The bytes that the cache keeps of a parsed file.

#ifndef MPITC_PROJECT_CACHEENTRY_H
#define MPITC_PROJECT_CACHEENTRY_H

#include "project/Parse.h"
#include "llvm/Support/raw_ostream.h"

namespace mpitc::project {

/// \p Parsed must have a unit.
void writeEntry(const ParsedFile &Parsed,
                llvm::function_ref<uint64_t(llvm::StringRef Path)> Fingerprint,
                llvm::raw_ostream &Out);

/// Nothing if the bytes are malformed, or if a consulted path has changed.
std::optional<ParsedFile>
readEntry(llvm::StringRef Bytes,
          llvm::function_ref<bool(llvm::StringRef Path, uint64_t Fingerprint)>
              IsUnchanged);

} // namespace mpitc::project

#endif // MPITC_PROJECT_CACHEENTRY_H

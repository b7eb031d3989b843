// The smallest parts of messages.

#ifndef MPITC_DIAGNOSTICS_PHRASES_H
#define MPITC_DIAGNOSTICS_PHRASES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpitc::diagnostics {

/// In quotes, on one line, and cut short if it is long.
std::string quote(llvm::StringRef Code);
/// "1 byte", "2 bytes".
std::string counted(int64_t Number, llvm::StringRef Thing);

} // namespace mpitc::diagnostics

#endif // MPITC_DIAGNOSTICS_PHRASES_H

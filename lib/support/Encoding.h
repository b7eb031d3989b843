// How the files that people save become text.

#ifndef MPITC_SUPPORT_ENCODING_H
#define MPITC_SUPPORT_ENCODING_H

#include "support/Files.h"

namespace mpitc {

/// The text of a data file. UTF-16, which PowerShell writes, becomes UTF-8.
llvm::Expected<std::string> readText(llvm::StringRef Path);

/// A line of error if a source cannot be read, or is saved so that a parser
/// might take it for empty, and so for clean. Empty otherwise.
std::string findUnreadable(llvm::StringRef Path, bool IsFortran,
                           FileStore &Files);

/// Whether the lines end as on the classic Mac OS.
inline bool hasOnlyCarriageReturns(llvm::StringRef Text) {
  return Text.rtrim().contains('\r') && !Text.rtrim().contains('\n');
}

} // namespace mpitc

#endif // MPITC_SUPPORT_ENCODING_H

// Writes files by renaming new ones, so that no reader, and no interruption,
// ever finds one half written. Paths must be absolute.

#ifndef MPITC_SUPPORT_REPLACEFILE_H
#define MPITC_SUPPORT_REPLACEFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

namespace mpitc {

/// For the program's own files, which only their owner may read.
llvm::Error writePrivateFile(llvm::StringRef Path, llvm::StringRef Text);

/// Keeps the owner, the group, the mode and the extended attributes. If it
/// cannot, or the file has other hard links, that is an error.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Text);

/// The error that replaceFile() would give, short of a full disk.
llvm::Error checkReplaceable(llvm::StringRef Path);
/// The part of that which needs nothing written.
llvm::Error checkSoleLink(llvm::StringRef Path);

/// For a file that the user has asked for. It is made, or replaced; or, where
/// that would lose something, as with a pipe or a link, written in place.
llvm::Error saveFile(llvm::StringRef Path, llvm::StringRef Text);

} // namespace mpitc

#endif // MPITC_SUPPORT_REPLACEFILE_H

// Few machines have the C and C++ libraries of another target. For i386,
// AArch64 Linux and 64-bit Windows, the headers of this machine's glibc and C++
// library stand in, behind a few of our own that give the target's widths to
// the integer types. Records of the system, such as `struct stat` and
// pthread_mutex_t, do not get the target's layout.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_BORROWEDHEADERS_H
#define MPITC_FRONTEND_CLANG_DRIVER_BORROWEDHEADERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/TargetParser/Triple.h"
#include <vector>

namespace mpitc::frontend {

/// Where one run of the driver looks for system headers, in order.
using SearchPath = std::vector<std::string>;

/// Whether \p Own lead to a standard library other than that in \p Host.
bool hasOwnLibrary(const SearchPath &Own, const SearchPath &Host, bool IsCxx);

/// The flags that make \p Target read the headers in \p Host; nothing if their
/// types would be wrong there.
std::vector<std::string> borrowingFlags(const llvm::Triple &Target,
                                        const SearchPath &Host);

/// One of our own headers. Those flags look for it in AdapterFolder.
struct Adapter {
  llvm::StringRef Name, Text;
};
llvm::ArrayRef<Adapter> adapters();
constexpr llvm::StringLiteral AdapterFolder = "/mpi-typecheck-memory/include";

/// Tells the user how to supply the headers of \p Target.
std::string adviceOnHeaders(const llvm::Triple &Target, bool Borrows);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_BORROWEDHEADERS_H

// What the name of a Fortran file and the flags of gfortran, Flang and Intel's
// compilers say about how to read it. Other flags are ignored.

#ifndef MPITC_FRONTEND_FLANG_DIALECT_H
#define MPITC_FRONTEND_FLANG_DIALECT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace mpitc::fortran {

struct Dialect {
  bool IsFixedForm = false;
  /// Where a line ends for the program's own compiler.
  int Columns = 0;
  int IntegerKind = 4, RealKind = 4, DoubleKind = 8;
  bool HasOpenMP = false;
  bool HasDebugLines = false;
  bool HasBackslashes = false;
  bool SavesAll = false;
  /// The standard is Fortran 2008 or later.
  bool HasBlocks = true;
  /// Names with their values; without one, the name is undefined.
  std::vector<std::pair<std::string, std::optional<std::string>>> Macros;
  /// Absolute.
  std::vector<std::string> IncludeFolders;
};

/// Relative paths in \p Flags count from \p Directory.
Dialect dialectOf(llvm::StringRef File, llvm::ArrayRef<std::string> Flags,
                  llvm::StringRef Directory);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_DIALECT_H

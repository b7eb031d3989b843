// What the name of a Fortran file and its flags say about how to read it.

#ifndef MPITC_FRONTEND_FLANG_READ_FLAGS_H
#define MPITC_FRONTEND_FLANG_READ_FLAGS_H

#include "frontend/flang/translate/Dialect.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mpitc::fortran {

/// Stands for no limit on the length of a line.
constexpr int AnyColumns = 1'000'000;

/// Relative paths in \p Flags count from \p Directory.
Dialect dialectOf(llvm::StringRef File, llvm::StringRef Text,
                  llvm::ArrayRef<std::string> Flags, llvm::StringRef Directory);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_FLAGS_H

// Parses one file of C or C++ and lowers it to a unit.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_PARSE_H
#define MPITC_FRONTEND_CLANG_DRIVER_PARSE_H

#include "frontend/clang/driver/Compiler.h"
#include "ir/ParsedFile.h"

namespace mpitc::frontend {

struct SharedHeader;

struct ParseOptions {
  /// The user's, as YAML that is known to be well formed.
  llvm::StringRef Models;
  bool ForLinking = false;
  bool TakesShortcuts = false;
  /// May be null.
  const SharedHeader *Precompiled = nullptr;
  /// Unless it is null, only the functions that may call these or MPI are
  /// wanted.
  const llvm::StringSet<> *Callees = nullptr;
};

ir::ParsedFile parse(llvm::StringRef File, const Configuration &Config,
                     FileStore &Files, const ParseOptions &Options);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_PARSE_H

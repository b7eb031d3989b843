// Parses one file of C or C++ and lowers it to a unit.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_PARSE_H
#define MPITC_FRONTEND_CLANG_DRIVER_PARSE_H

#include "frontend/clang/driver/HeadStart.h"

namespace mpitc::frontend {

struct ParseOptions {
  bool ForLinking = false;
  bool TakesShortcuts = false;
  /// Unless it is null, only the functions that may call these or MPI are
  /// wanted.
  const llvm::StringSet<> *Callees = nullptr;
};

struct Attempt {
  ir::ParsedFile Parsed;
  /// If it is set, there is no result, and the file is to be parsed after
  /// these.
  std::optional<Preludes> Wanted;
};

/// \p Start may be null. If it is not, the result is that of its unit.
Attempt parse(const Source &Unit, FileStore &Files, const ParseOptions &Options,
              HeadStart *Start);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_PARSE_H

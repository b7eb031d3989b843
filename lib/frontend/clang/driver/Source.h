// One file to parse, with all that is put before its text.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_SOURCE_H
#define MPITC_FRONTEND_CLANG_DRIVER_SOURCE_H

#include "frontend/clang/driver/Compiler.h"

namespace mpitc::frontend {

/// What is included first, in place of a header that is absent or of one that
/// would include the main file.
struct Preludes {
  bool Standard = false, Mpi = false;
  /// Definitions, one to a line.
  std::string StandIns;

  bool operator==(const Preludes &) const = default;
  auto members() { return std::tie(Standard, Mpi, StandIns); }
};

struct Source {
  const Configuration *Config = nullptr;
  std::string File;
  /// The user's, as YAML that is known to be well formed.
  llvm::StringRef Models;
  Preludes Before;
};

/// Has \p Clang read the preludes of \p Unit after its flags.
void includePreludes(Compiler &Clang, const Source &Unit);

/// Units with other macros can share a run of Clang, if the flags in which they
/// differ become headers. Those are all forced includes, and the macros after
/// the first \p Common. This takes them from \p Clang.
void dropOwnFlags(Compiler &Clang, size_t Common);
/// Provides one guarded header for each of them, and for each part of the
/// preludes. Returns their paths, in the order in which they are to be read.
std::vector<std::string> provideOwnFlags(Compiler &Clang, const Source &Unit,
                                         size_t Common);
bool isFlagHeader(llvm::StringRef Path);

inline std::string includeDirective(llvm::StringRef Path) {
  return ("#include \"" + Path + "\"\n").str();
}

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_SOURCE_H

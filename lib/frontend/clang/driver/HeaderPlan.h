// Chooses which headers to precompile, and for which units. Each begins with a
// prefix that its units have in common, and goes on with the libraries that all
// of them include later. No unit gets a header that it would not read itself.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_HEADERPLAN_H
#define MPITC_FRONTEND_CLANG_DRIVER_HEADERPLAN_H

#include "frontend/clang/driver/Outline.h"

namespace mpitc::frontend {

struct HeaderCandidate {
  size_t Job = 0;
  const Configuration *Config = nullptr;
  std::string File;
  Opening Begins;
};

struct PlannedHeader {
  struct User {
    const HeaderCandidate *Unit = nullptr;
    std::vector<Precondition> Needs;
  };

  std::string Text;
  std::vector<User> Users;
};

/// A unit is a user of two at most: first of one with its libraries, and then
/// of its prefix alone. Writing a header costs as much as reading it \p Cost
/// times.
std::vector<PlannedHeader> planHeaders(llvm::ArrayRef<HeaderCandidate> Units,
                                       unsigned Cost);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_HEADERPLAN_H

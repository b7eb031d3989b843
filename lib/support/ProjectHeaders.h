// The headers of a project, for a parse that has no include paths.

#ifndef MPITC_SUPPORT_PROJECTHEADERS_H
#define MPITC_SUPPORT_PROJECTHEADERS_H

#include "support/Paths.h"

namespace mpitc {

/// Safe on several threads.
class ProjectHeaders {
public:
  virtual ~ProjectHeaders() = default;

  /// The path of what the unit of \p Source includes as \p Name; empty if that
  /// is not the project's. A header that the build would write lies under
  /// GeneratedFolder.
  virtual std::string find(llvm::StringRef Name, llvm::StringRef Source,
                           bool SystemHasIt) const = 0;
  /// What stands in for such a header. It lives as long as this does.
  virtual llvm::StringRef textOf(llvm::StringRef Generated) const = 0;

  static constexpr llvm::StringLiteral GeneratedFolder =
      "/mpi-typecheck-memory/generated";
};

} // namespace mpitc

#endif // MPITC_SUPPORT_PROJECTHEADERS_H

// A file that is being edited is parsed again and again, and most of that time
// goes to its headers. So those are precompiled, and kept.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_PRECOMPILEDHEADER_H
#define MPITC_FRONTEND_CLANG_DRIVER_PRECOMPILEDHEADER_H

#include "frontend/clang/driver/HeadStart.h"

namespace mpitc::frontend {

/// Keeps precompiled headers from one scan to the next, as plain bytes.
class HeaderStore {
public:
  virtual ~HeaderStore() = default;
  /// Nothing unless what was stored for the \p Directives still holds.
  virtual std::optional<std::string> load(const Source &Unit,
                                          llvm::StringRef Directives) = 0;
  virtual void store(const Source &Unit, llvm::StringRef Directives,
                     std::vector<std::string> Consulted,
                     llvm::StringRef Bytes) = 0;
};

/// Null if the headers of \p Unit are few, or do not compile on their own. It
/// runs Clang, and so belongs in a worker.
std::unique_ptr<HeadStart>
precompileHeaders(const Source &Unit, FileStore &Files, HeaderStore &Kept);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_PRECOMPILEDHEADER_H

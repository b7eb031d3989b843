// What the editor shows for a datatype handle: how the type was built, and its
// blocks beside the record that it is used with.

#ifndef MPITC_SERVER_HOVER_H
#define MPITC_SERVER_HOVER_H

#include "diagnostics/Results.h"
#include "server/View.h"
#include "support/Files.h"

namespace mpitc::server {

/// One for each place among the \p Uses.
std::vector<Handle> describeHandles(llvm::ArrayRef<diagnostics::HandleUse> Uses,
                                    FileStore &Files);

/// The text for the \p Name at \p Where in the file \p Path; empty if it is no
/// handle, or may be one of several.
llvm::StringRef findHover(llvm::ArrayRef<Handle> Handles, llvm::StringRef Path,
                          Position Where, llvm::StringRef Name);

} // namespace mpitc::server

#endif // MPITC_SERVER_HOVER_H

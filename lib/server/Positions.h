// Converts between the offsets of a scan and the positions of LSP.

#ifndef MPITC_SERVER_POSITIONS_H
#define MPITC_SERVER_POSITIONS_H

#include "ir/Source.h"
#include "server/View.h"
#include "support/Files.h"

namespace mpitc::server {

Remark remarkAt(llvm::StringRef Path, size_t Offset, size_t Length,
                std::string Text, FileStore &Files);
/// A place without a length gets the name that begins there.
Remark remarkAt(ir::Span Where, std::string Text, FileStore &Files);

/// The name in \p Text that \p Where lies in; empty if there is none.
llvm::StringRef nameAt(llvm::StringRef Text, Position Where);

} // namespace mpitc::server

#endif // MPITC_SERVER_POSITIONS_H

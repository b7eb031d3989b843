// The parts of a view, as LSP writes them.

#ifndef MPITC_SERVER_MESSAGES_H
#define MPITC_SERVER_MESSAGES_H

#include "server/Documents.h"
#include "llvm/Support/JSON.h"

namespace mpitc::server {

llvm::json::Value toMessage(const Diagnostic &Shown, const Documents &Known);
/// The code action of the fix that \p Shown has.
llvm::json::Value toAction(const Diagnostic &Shown, const Documents &Known);

/// The start of the file if \p Given is null or malformed.
Position positionIn(const llvm::json::Object *Given);

} // namespace mpitc::server

#endif // MPITC_SERVER_MESSAGES_H

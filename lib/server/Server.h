// Speaks the Language Server Protocol on stdin and stdout. It analyses nothing
// itself, and so always answers at once; start reading at Scheduler.h.

#ifndef MPITC_SERVER_SERVER_H
#define MPITC_SERVER_SERVER_H

#include "server/Workspace.h"

namespace mpitc::server {

/// Without paths or a database among the settings, the editor's folders are
/// scanned. Returns whether the editor has ended the session in good order. A
/// build against an LLVM that has no LSP takes this from WithoutLsp.cpp.
llvm::Expected<bool> serve(const Settings &Given);

} // namespace mpitc::server

#endif // MPITC_SERVER_SERVER_H

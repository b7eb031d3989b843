// Messages between two processes of this program, over a socket. Each is its
// length, and then its bytes.

#ifndef MPITC_SUPPORT_CHANNEL_H
#define MPITC_SUPPORT_CHANNEL_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace mpitc {

/// If the other end has died, receiving from it tells.
void sendMessage(int Socket, llvm::StringRef Message);
/// Nothing once the other end has been closed.
std::optional<std::string> receiveMessage(int Socket);

/// The first thing for a fork of \p Parent to call. It ends with its parent,
/// and neither reads that one's stdin nor writes to its stdout.
void beginChild(int Parent);

} // namespace mpitc

#endif // MPITC_SUPPORT_CHANNEL_H

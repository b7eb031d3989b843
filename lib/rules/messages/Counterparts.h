// One side of a conversation may be another program. A send and a receive that
// look alike are then a request and its reply, which need not match. These are
// the signs that two calls are the ends of one message.

#ifndef MPITC_RULES_MESSAGES_COUNTERPARTS_H
#define MPITC_RULES_MESSAGES_COUNTERPARTS_H

#include "rules/messages/Traffic.h"

namespace mpitc::rules {

/// Whether the names differ only in a verb, as `sendGrid` and `recvGrid` do.
bool haveMirroredNames(const ir::Function &Writer, const ir::Function &Reader);

/// Whether the two differ only in a word for the direction, as `n_send[i]` and
/// `n_recv[i]` do.
bool areMirrored(llvm::StringRef Sent, llvm::StringRef Taken);

/// Whether \p F asks how long a message is. The count of its receive is then a
/// mere capacity.
bool asksForLength(const ir::Function &F);

/// Whether \p F calls code that no unit holds, which may hold the true partner
/// of a message.
bool callsOutOfSight(const ir::Function &F, Reporter &Out);

/// Whether the two are in functions with mirrored names, or in those of a root
/// and its workers, or in an exchange among equals.
bool areCounterparts(const End &Send, const End &Receive, const Traffic &All,
                     Reporter &Out);

/// Whether their function has another send and receive that agree with each
/// other, and that name the same two different peers and the same tags.
bool goTheWayOfOthers(const End &Send, const End &Receive, const Traffic &All);

} // namespace mpitc::rules

#endif // MPITC_RULES_MESSAGES_COUNTERPARTS_H

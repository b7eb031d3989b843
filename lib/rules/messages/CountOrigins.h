// Looks at where a program sets a count, for signs that its name means more
// than it says.

#ifndef MPITC_RULES_MESSAGES_COUNTORIGINS_H
#define MPITC_RULES_MESSAGES_COUNTORIGINS_H

#include "rules/common/Reporter.h"

namespace mpitc::rules {

using Names = llvm::SmallVector<llvm::StringRef, 4>;
/// The variables, members and numbers in the \p Text of a count.
Names namesIn(llvm::StringRef Text);

/// Whether the program may have put into the count \p Taken more
/// than a peer has in \p Sent: it adds to the former, has another function set
/// it, or fills it from a message that does not come from the latter.
bool mayHoldMore(llvm::StringRef Taken, llvm::StringRef Sent,
                 const ir::Function &Receiver, Reporter &Out);

} // namespace mpitc::rules

#endif // MPITC_RULES_MESSAGES_COUNTORIGINS_H

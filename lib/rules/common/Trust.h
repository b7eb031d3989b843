// Compares paths, to tell whether the program can really take one.
//
// The analysis takes both ways at each branch on an unknown, but programs tie
// their unknowns together in ways that it cannot see. So if a call is wrong on
// one path and right on another, the finding stands only where the two differ
// in something that is really free, such as the rank or the command line.

#ifndef MPITC_RULES_COMMON_TRUST_H
#define MPITC_RULES_COMMON_TRUST_H

#include "flow/Path.h"

namespace mpitc::rules {

/// Whether a fault on \p Bad is real although the paths \p Good are free of it.
/// The two may part on unknowns up to \p Free.
bool isTrusted(flow::Path Bad, llvm::ArrayRef<flow::Path> Good,
               flow::Origin Free);
/// Whether \p Taken has a decision, other than to enter a loop, on something
/// less free than \p Free.
bool dependsOnMore(flow::Path Taken, flow::Origin Free);

/// Whether \p Taken has made a choice that \p Other has not.
bool choosesMore(flow::Path Taken, flow::Path Other);
/// Whether \p Other has decided the last choice of \p Taken in another way.
bool turnsOffLast(flow::Path Taken, flow::Path Other);
/// Whether \p Bad parts from \p Good by free choices alone; nothing if the two
/// do not part at all.
std::optional<bool> partsFreely(flow::Path Bad, flow::Path Good,
                                flow::Origin Free);
/// Whether one unknown alone chooses between \p Bad and all of \p Good. It
/// cannot be tied to another then, and a test with a dead branch would be
/// pointless.
bool hangsOnOneChoice(flow::Path Bad, llvm::ArrayRef<flow::Path> Good);

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_TRUST_H

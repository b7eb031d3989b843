// One trace holds the paths of all ranks. This tells which of its calls other
// processes can make at the same time, and which lengths they have in common.

#ifndef MPITC_RULES_MESSAGES_PEERS_H
#define MPITC_RULES_MESSAGES_PEERS_H

#include "rules/common/Reporter.h"
#include "rules/common/Transfer.h"

namespace mpitc::rules {

/// Whether two paths agree in all but the rank, as two processes of a run do.
/// \p Stored, if given, stands for the rank too.
bool canRunTogether(const flow::CallFact &A, const flow::CallFact &B,
                    const flow::Sum *Stored = nullptr);

/// Whether some decision on the rank lets no process make both calls.
bool areOnOtherRanks(const flow::CallFact &A, const flow::CallFact &B);

/// The rank in a global or a member that sets the process of one call apart
/// from those of the other; or null.
const flow::Sum *partingRank(const flow::CallFact &A, const flow::CallFact &B,
                             const flow::WholeProgram &Whole);

/// Whether a test of the rank leads the root to one of two broadcasts, and the
/// other ranks to the other.
bool areRootAndWorker(const flow::CallFact &A, const flow::CallFact &B,
                      Reporter &Out);

/// Whether a choice on the way to \p Call may keep it from meeting \p Other,
/// for a reason that is out of sight.
bool hasOwnChoice(const flow::CallFact &Call, const flow::CallFact &Other,
                  const flow::Sum *Stored);

/// The first fact of each call among \p All. In a loop or under an unknown, one
/// call has several.
llvm::SmallVector<const Transfer *, 2>
distinctCalls(llvm::ArrayRef<const Transfer *> All);

bool tagsCanMatch(const flow::CallFact &Send, const flow::CallFact &Receive);
/// Whether \p Receive names the tag of \p Send, or takes any.
bool takesTagOf(const flow::CallFact &Send, const flow::CallFact &Receive);
bool canMeet(const flow::CallFact &Send, const flow::CallFact &Receive);

/// The count of \p T in unknowns that every process is likely to have alike.
/// Nothing if it is a constant, or if it may well differ by the rank.
std::optional<flow::Int> commonCount(const Transfer &T, Reporter &Out);

/// Whether \p Count is of a whole block of rows, give or take a constant. A
/// rank at the boundary would have a row more of those, and not an element.
bool isArea(flow::Int Count);

} // namespace mpitc::rules

#endif // MPITC_RULES_MESSAGES_PEERS_H

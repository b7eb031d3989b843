// One slip often breaks several rules, which do not know of each other. So each
// marks what its finding is about, and diagnostics/Subsumption.h later drops
// those that a shown one explains.

#ifndef MPITC_RULES_COMMON_TOPICS_H
#define MPITC_RULES_COMMON_TOPICS_H

#include "rules/common/Transfer.h"
#include "rules/common/Vocabulary.h"

namespace mpitc::rules {

/// Equal for the facts of one call, reached through the same chain of calls.
/// The chain begins in \p From, or else at the root.
size_t hashOfChain(const flow::CallFact &Call,
                   const flow::Activation *From = nullptr);

/// \p Kind is Call, or Blocks for a constructor.
Topic topicOf(Topic::Form Kind, const flow::CallFact &Call);
Topic topicOf(const ir::Call &Site);
/// \p Kind is Side or Stride.
Topic topicOf(Topic::Form Kind, const Transfer &T);

/// Marks \p Found as a fault of the side \p T.
void noteSide(Finding &Found, const Transfer &T);
/// \p Found takes the blocks of \p Type, and those of its parts, to be right.
void restOnBlocks(Finding &Found, const flow::Datatype &Type);
/// Of the findings of one check at \p Call with the same \p Slip, only that
/// with the lowest \p Order is shown.
void noteSlip(Finding &Found, const flow::CallFact &Call, llvm::hash_code Slip,
              size_t Order);

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_TOPICS_H

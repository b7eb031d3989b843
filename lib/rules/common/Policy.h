// Nearly every finding assumes something, and some assumptions fail in real
// code far more often than others. One table says what each costs a finding.

#ifndef MPITC_RULES_COMMON_POLICY_H
#define MPITC_RULES_COMMON_POLICY_H

#include "flow/prove/Prover.h"
#include "rules/common/Vocabulary.h"

namespace mpitc::rules {

/// The level of a fault of that \p Severity; nothing if it is not reported.
std::optional<Level> levelOf(const flow::Proof &Result, Level Severity);

void noteAssumptions(Finding &Found, const flow::Proof &Result);

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_POLICY_H

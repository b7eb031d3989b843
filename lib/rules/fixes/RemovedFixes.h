// The successor of a removed routine often takes wider integers, so a new name
// alone may break the program. This fix makes it safe only where they fit.

#ifndef MPITC_RULES_FIXES_REMOVEDFIXES_H
#define MPITC_RULES_FIXES_REMOVEDFIXES_H

#include "ir/Unit.h"
#include "rules/common/Vocabulary.h"

namespace mpitc::rules {

std::optional<Fix> useSuccessor(const ir::ObsoleteUse &Use,
                                const std::string &Successor,
                                const ir::Unit &Unit);

} // namespace mpitc::rules

#endif // MPITC_RULES_FIXES_REMOVEDFIXES_H

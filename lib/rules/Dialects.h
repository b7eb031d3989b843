// Weighs a fault that may depend on how a library rounds extents. A default
// finding needs it in all dialects; in some, it is a strict one.

#ifndef MPITC_RULES_DIALECTS_H
#define MPITC_RULES_DIALECTS_H

#include "rules/Checks.h"
#include "typemap/Typemap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace mpitc::rules {

struct Verdict {
  Level How = Level::Default;
  /// The first dialect with the fault.
  typemap::Dialect In = typemap::Dialect::Standard;
  /// The end of a strict finding's message: ", in MPICH only".
  std::string Reservation;
};

/// Nothing if \p Type is right in all dialects.
std::optional<Verdict>
weighDialects(const typemap::Typemap &Type,
              llvm::function_ref<bool(typemap::Dialect)> IsWrong);

} // namespace mpitc::rules

#endif // MPITC_RULES_DIALECTS_H

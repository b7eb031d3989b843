// Weighs a fault that may depend on how a library rounds extents. A default
// finding needs it in all dialects; in some, it is a strict one.

#ifndef MPITC_RULES_COMMON_DIALECTS_H
#define MPITC_RULES_COMMON_DIALECTS_H

#include "rules/common/Vocabulary.h"
#include "typemap/Typemap.h"
#include "llvm/ADT/STLExtras.h"

namespace mpitc::rules {

struct Verdict {
  Level Severity = Level::Default;
  /// The first dialect with the fault.
  typemap::Dialect In = typemap::Dialect::Standard;
  /// The end of a strict finding's message: ", in MPICH only".
  std::string Reservation;
};

/// Nothing if \p Type is right in all dialects.
std::optional<Verdict>
weighDialects(const typemap::Typemap &Type,
              llvm::function_ref<bool(typemap::Dialect)> IsWrong);

/// What \p Find yields by the standard, if it yields something in all dialects.
template <typename Finder>
auto inAllDialects(const typemap::Typemap &Type, Finder Find) {
  const auto Found = Find(typemap::Dialect::Standard);
  return Type.Portable || llvm::all_of(typemap::AllDialects,
                                       [&](typemap::Dialect In) {
                                         return bool(Find(In));
                                       })
             ? Found
             : decltype(Found)();
}

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_DIALECTS_H

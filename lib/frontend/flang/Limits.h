// Finds in advance what would keep Flang's parser or semantics busy for minutes
// or for ever, as neither can be interrupted.

#ifndef MPITC_FRONTEND_FLANG_LIMITS_H
#define MPITC_FRONTEND_FLANG_LIMITS_H

#include "flang/Parser/parse-tree.h"
#include "llvm/ADT/ArrayRef.h"

namespace mpitc::fortran {

struct Excess {
  Fortran::parser::CharBlock Where;
  /// Names the limit.
  std::string Text;
};

/// One place at which the prescanned text is beyond a limit of the parser.
std::optional<Excess> findExcess(Fortran::parser::CharBlock Cooked);

/// One place at which the \p Programs, which may use each other's modules, go
/// beyond a limit. First it makes deep expressions shallow where it can.
std::optional<Excess>
fitWithinLimits(llvm::ArrayRef<Fortran::parser::Program *> Programs);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_LIMITS_H

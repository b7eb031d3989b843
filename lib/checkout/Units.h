// Tells which files of a folder are to be parsed by themselves. A source that
// another file includes is not; a header with calls that nothing includes is.

#ifndef MPITC_CHECKOUT_UNITS_H
#define MPITC_CHECKOUT_UNITS_H

#include "checkout/Checkout.h"

namespace mpitc::checkout {

struct UnitChoice {
  std::vector<std::string> Units;
  /// Each other file that holds a call, with a unit that may include it.
  std::map<std::string, std::string> Included;
};

/// \p Known are units in any case. All paths are resolved, and \p Candidates
/// are sorted.
UnitChoice chooseUnits(const Checkout &Project,
                       llvm::ArrayRef<std::string> Known,
                       llvm::ArrayRef<std::string> Candidates);

/// Whether a header is written in C++, by its name or its text.
bool isCxxHeader(const SourceText &Header);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_UNITS_H

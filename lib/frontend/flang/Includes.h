// Bounds the files that Flang's prescanner opens. Flang only bounds how deep
// they nest, so a file that includes itself twice would be read 2^100 times.

#ifndef MPITC_FRONTEND_FLANG_INCLUDES_H
#define MPITC_FRONTEND_FLANG_INCLUDES_H

#include "flang/Parser/parsing.h"

namespace mpitc::fortran {

/// Whether \p Path was read, and within the limits. If not, the messages of
/// \p Into say why.
bool prescan(Fortran::parser::Parsing &Into, llvm::StringRef Path,
             const Fortran::parser::Options &With);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_INCLUDES_H

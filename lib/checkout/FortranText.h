// What SourceText takes from the statements of a Fortran file.

#ifndef MPITC_CHECKOUT_FORTRANTEXT_H
#define MPITC_CHECKOUT_FORTRANTEXT_H

#include "checkout/SourceText.h"

namespace mpitc::checkout {

/// \p Statement is one of the File's Code, and lies in the branch \p In.
void readFortranStatement(llvm::StringRef Statement, const Branch *In,
                          SourceText &File);

/// Whether a macro with that \p Value stands for a type or a kind of Fortran.
bool standsForFortranType(llvm::StringRef Name,
                          llvm::ArrayRef<llvm::StringRef> Value);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_FORTRANTEXT_H

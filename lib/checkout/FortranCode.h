// The statements of a Fortran file in all its branches, without a parser.

#ifndef MPITC_CHECKOUT_FORTRANCODE_H
#define MPITC_CHECKOUT_FORTRANCODE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpitc::checkout {

/// By its extension; or, for a file that is only included, by its text.
bool isFortranText(llvm::StringRef Path, llvm::StringRef Text);

/// \p Text in lower case, with each statement on a line of its own. Comments,
/// directives, the insides of strings and the ends of continued lines are
/// blanks, so that all offsets stay the same.
std::string fortranCode(llvm::StringRef Text, bool IsFixedForm);

/// \p Visit gets each statement of such \p Code without its label.
void forEachStatement(llvm::StringRef Code,
                      llvm::function_ref<void(llvm::StringRef)> Visit);

/// Takes the name that \p Code begins with, after any blanks.
llvm::StringRef takeName(llvm::StringRef &Code);

/// The module or submodule that \p Statement begins; empty if it is none.
llvm::StringRef moduleDefinedBy(llvm::StringRef Statement);
/// The module that it uses, or whose submodule it begins; or empty.
llvm::StringRef moduleUsedBy(llvm::StringRef Statement);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_FORTRANCODE_H

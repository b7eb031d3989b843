// The characters of names, for code that reads sources and build files as text.

#ifndef MPITC_SUPPORT_NAMES_H
#define MPITC_SUPPORT_NAMES_H

#include "llvm/ADT/StringExtras.h"

namespace mpitc {

inline bool isInName(char C) { return llvm::isAlnum(C) || C == '_'; }
/// Compilers also allow a dollar sign, which a build file has for its
/// variables.
inline bool isInIdentifier(char C) { return isInName(C) || C == '$'; }

} // namespace mpitc

#endif // MPITC_SUPPORT_NAMES_H

// The flags of the Fortran compilers of GNU, Intel, NVIDIA, Cray, IBM and LLVM.

#ifndef MPITC_SUPPORT_FORTRANFLAGS_H
#define MPITC_SUPPORT_FORTRANFLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace mpitc {

/// The \p Flags as gfortran spells them, each with its value in one word. What
/// it has no flag for is written in its style, such as -fcuda.
std::vector<std::string> asGfortranFlags(llvm::ArrayRef<std::string> Flags);

/// Whether such a flag changes the size of some type.
bool changesKinds(llvm::StringRef Flag);

} // namespace mpitc

#endif // MPITC_SUPPORT_FORTRANFLAGS_H

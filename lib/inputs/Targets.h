// The machine that code is compiled for, as flags and compilers name it.

#ifndef MPITC_INPUTS_TARGETS_H
#define MPITC_INPUTS_TARGETS_H

#include "inputs/Flags.h"
#include "llvm/TargetParser/Triple.h"

namespace mpitc::inputs {

/// Whether \p Name begins with a processor that LLVM knows.
bool isTriple(llvm::StringRef Name);

/// Whether the processor or the system is not that of this machine.
bool isForeign(const llvm::Triple &Target);

/// The flag that the name of a cross compiler stands for, such as
/// aarch64-linux-gnu-gcc; nothing for any other name.
Words targetFlagsOf(llvm::StringRef Compiler);

/// The target that --target, -m32 and -m64 among \p Flags select.
llvm::Triple targetOf(llvm::ArrayRef<std::string> Flags);

/// Makes \p Flags select \p Target, and drops those that only suit another.
void retarget(Words &Flags, llvm::StringRef Target);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_TARGETS_H

// What build systems and other vendors' compilers put into a command, in the
// words that Clang knows.

#ifndef MPITC_INPUTS_COMMANDS_H
#define MPITC_INPUTS_COMMANDS_H

#include "inputs/Database.h"
#include "inputs/Flags.h"

namespace mpitc::inputs {

/// Writes nvcc's `--options-file` as `@FILE`, and drops the module maps that
/// CMake's build has yet to write.
void spellResponseFiles(Words &Command);
/// Meson names only the compiled form of a precompiled header in the commands
/// that use it. They get the header from the entry that compiles it.
void forcePrecompiledHeaders(std::vector<DatabaseEntry> &Entries);

/// Translates the flags of Intel's, NVIDIA's, Cray's and IBM's compilers. A
/// host compiler that nvcc is given takes the place of nvcc.
Words translateCommand(llvm::ArrayRef<std::string> Command);
/// Whether \p Command compiles \p File as CUDA or HIP.
bool compilesForGpu(llvm::ArrayRef<std::string> Command, llvm::StringRef File);
/// What such a compiler defines while it compiles the host's code.
Words macrosOfGpuCompiler(llvm::ArrayRef<std::string> Command,
                          llvm::StringRef File);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_COMMANDS_H

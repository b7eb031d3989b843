// Finds the flags that MPI's compiler wrappers hide, for the command and for
// the editor.
//
// A compile database comes with the checkout, so the program that it names is
// never run. Only the user's own environment supplies a wrapper that is: in
// MPICC, in MPICXX, or in an absolute folder of PATH.

#ifndef MPITC_INPUTS_MPICOMPILERS_H
#define MPITC_INPUTS_MPICOMPILERS_H

#include "inputs/Flags.h"
#include "inputs/MpiInstallation.h"
#include "llvm/ADT/StringMap.h"

namespace mpitc::inputs {

class MpiCompilers {
public:
  /// \p Command runs in \p Directory. It begins with the compiler, or with a
  /// launcher such as ccache.
  Words flagsFor(llvm::ArrayRef<std::string> Command, llvm::StringRef File,
                 llvm::StringRef Directory);
  /// The library that such a command for Fortran would use.
  FortranLibrary libraryFor(llvm::ArrayRef<std::string> Command,
                            llvm::StringRef Directory);

private:
  /// What the wrapper that a command names would add; empty if that is unknown.
  Words flagsOfNamed(llvm::StringRef Compiler, llvm::StringRef Directory);
  /// Runs a wrapper of the user's, once. Empty if it is missing or fails.
  const Words &ask(llvm::StringRef Wrapper);

  llvm::StringMap<Words> Answers, ByCompiler;
  llvm::StringMap<FortranLibrary> Libraries;
};

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_MPICOMPILERS_H

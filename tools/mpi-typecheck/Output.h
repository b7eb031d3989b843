// Where the command's results and its remarks go.

#ifndef MPITC_TOOLS_OUTPUT_H
#define MPITC_TOOLS_OUTPUT_H

#include "Options.h"

namespace mpitc {

/// Prints a line about the run itself.
void say(const llvm::Twine &Line);

using Printer = llvm::function_ref<void(llvm::raw_ostream &)>;

llvm::Error writeStdout(Printer Print);
/// Gives \p Print stdout, or the file of --output unless that is an input.
llvm::Error writeOutput(const Options &Chosen,
                        llvm::ArrayRef<inputs::Job> Inputs, Printer Print);

} // namespace mpitc

#endif // MPITC_TOOLS_OUTPUT_H

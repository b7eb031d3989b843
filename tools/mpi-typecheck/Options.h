// The command line of mpi-typecheck.

#ifndef MPITC_TOOLS_OPTIONS_H
#define MPITC_TOOLS_OPTIONS_H

#include "project/Inputs.h"

namespace mpitc {

struct Options {
  project::Request Asked;
  unsigned Threads = 0;
  bool Strict = false, ShowUnresolved = false;
  bool Fix = false, Diff = false, UnsafeFixes = false;
  bool NoCache = false, NoShortcuts = false;
};

/// Nothing, after a message, if the usage is wrong. --help and --version exit.
std::optional<Options> parseOptions(llvm::ArrayRef<const char *> Words);

} // namespace mpitc

#endif // MPITC_TOOLS_OPTIONS_H

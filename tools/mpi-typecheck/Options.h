// The command line of mpi-typecheck.

#ifndef MPITC_TOOLS_OPTIONS_H
#define MPITC_TOOLS_OPTIONS_H

#include "inputs/Inputs.h"
#include "support/Workers.h"

namespace mpitc {

enum class Format : uint8_t { Text, Json, Sarif, GitHub, GitLab, Html };

struct Options {
  inputs::Request Asked;
  Workers Pool;
  bool Strict = false, ShowUnresolved = false;
  bool Fix = false, Diff = false, UnsafeFixes = false;
  bool NoCache = false, NoShortcuts = false;
  /// clang-tidy's globs, each of which matches a check.
  std::string Checks;

  Format As = Format::Text;
  /// Empty for stdout.
  std::string Output;
  bool Brief = false, ShowTypes = false;
  bool DumpIr = false, DumpFacts = false, Stats = false;
  std::string Baseline;
  bool WritesBaseline = false;

  // These take the place of a scan.
  bool ListChecks = false, Serves = false;
  std::string Explain, Generate, ShowConfig;
};

/// Nothing, after a message, if the usage is wrong. --help and --version exit.
std::optional<Options> parseOptions(llvm::ArrayRef<const char *> Words);

} // namespace mpitc

#endif // MPITC_TOOLS_OPTIONS_H

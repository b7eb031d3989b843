// What the command can be asked to do.

#ifndef MPITC_TOOLS_COMMANDS_H
#define MPITC_TOOLS_COMMANDS_H

#include "Options.h"

namespace mpitc {

enum class ExitStatus : uint8_t { Clean, HasFindings, Failed };

/// Chooses the files, scans and links them, applies the rules, and reports.
/// \p Tool is the path of this program.
ExitStatus check(const Options &Chosen, llvm::StringRef Tool);

ExitStatus showConfig(const Options &Chosen);
ExitStatus serveEditor(const Options &Chosen, llvm::StringRef Tool);
ExitStatus listChecks(const Options &Chosen);
ExitStatus explain(llvm::StringRef Check);
ExitStatus generateBuilder(const Options &Chosen);

} // namespace mpitc

#endif // MPITC_TOOLS_COMMANDS_H

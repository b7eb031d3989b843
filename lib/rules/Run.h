// The command, the plugin and the editor must give the same findings, so all
// three enter here. This analyses a program and applies every rule to it.

#ifndef MPITC_RULES_RUN_H
#define MPITC_RULES_RUN_H

#include "diagnostics/Results.h"
#include "ir/Program.h"

namespace mpitc::rules {

class RootMemo;

/// With \p GivesUp, it ends as soon as the results need the whole program.
diagnostics::Results checkProgram(const ir::Program &Whole,
                                  bool ListsTypes = false,
                                  RootMemo *Memo = nullptr,
                                  bool GivesUp = false);

} // namespace mpitc::rules

#endif // MPITC_RULES_RUN_H

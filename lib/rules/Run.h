// Analyses a program and applies every rule to it.

#ifndef MPITC_RULES_RUN_H
#define MPITC_RULES_RUN_H

#include "flow/Facts.h"
#include "ir/Program.h"
#include "rules/Decoding.h"
#include "rules/Finding.h"

namespace mpitc::rules {

/// An MPI call that takes a datatype, and how far it could be checked.
struct CallCoverage {
  ir::Span Where;
  const mpi::Routine *Routine = nullptr;
  /// Why something is unknown on some path; empty if the call is resolved.
  llvm::StringRef Unresolved;
  /// It is in a template that nothing instantiates, and so in no program.
  bool IsDormant = false;
};

struct UnfinishedFunction {
  const ir::Function *Of = nullptr;
  /// Names the function and the limit.
  std::string Message;
};

/// The first three lists are ordered by file and position.
struct Results {
  std::vector<Finding> Findings;
  std::vector<CallCoverage> Calls;
  /// Each different result of each constructor, if they were asked for.
  std::vector<DecodedType> Types;
  flow::Shortfalls RanOut;
  std::vector<UnfinishedFunction> Unfinished;
};

Results checkProgram(const ir::Program &Whole, bool ListsTypes = false);

} // namespace mpitc::rules

#endif // MPITC_RULES_RUN_H

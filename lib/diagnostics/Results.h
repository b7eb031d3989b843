// All that the analysis of a program yields.

#ifndef MPITC_DIAGNOSTICS_RESULTS_H
#define MPITC_DIAGNOSTICS_RESULTS_H

#include "diagnostics/Finding.h"
#include "ir/Function.h"

namespace mpitc::diagnostics {

/// A call that gives MPI a datatype, and how far it could be checked.
struct CallCoverage {
  ir::Span Where;
  const mpi::Routine *Routine = nullptr;
  /// The wrapper that is called there; null if the routine itself is.
  const ir::Function *Through = nullptr;
  /// Why something is unknown on some path; empty if the call is resolved.
  llvm::StringRef Unresolved;
  /// It is unresolved because of an error, or of a header that is missing.
  bool IsUnread = false;
  /// A record that its datatype describes member by member; or null.
  const layout::Type *Record = nullptr;

  auto members() {
    return std::tie(Where, Routine, Through, Unresolved, IsUnread, Record);
  }
};

struct DecodedType {
  /// Of the constructor.
  ir::Span Where;
  std::string Name;
  /// The constructor tree, indented, each line with its line end.
  std::string Tree;

  auto members() { return std::tie(Where, Name, Tree); }
};

/// An argument of MPI that is a datatype, with what it holds on some path.
struct HandleUse {
  ir::Span Written;
  /// Its Name is the text of the argument. A predefined type has no Where.
  DecodedType Type;
  /// The type on the record that the call's buffer holds.
  std::optional<Picture> Shows;

  auto members() { return std::tie(Written, Type, Shows); }
};

struct UnfinishedFunction {
  const ir::Function *Function = nullptr;
  /// Names the function and the limit.
  std::string Message;
};

struct Results {
  /// One for each way in which a fault is reached, until selectFindings().
  std::vector<Finding> Findings;
  /// By file and position.
  std::vector<CallCoverage> Calls;
  /// Each different result of each constructor, if they were asked for; in the
  /// same order.
  std::vector<DecodedType> Types;
  /// Given along with the types.
  std::vector<HandleUse> Handles;
  /// To stay within the budgets: the paths that differed for MPI but were
  /// merged, and the functions that were checked without their callers.
  unsigned MergedPaths = 0, CalleesAlone = 0;
  std::vector<UnfinishedFunction> Unfinished;
  /// A unit that never meets MPI may still overturn what a finding assumes.
  bool NeedsWholeProgram = false;
  /// The faults that assume too much to be reported at all.
  std::vector<Finding> Withheld;
  /// The work of the engine, for --stats.
  uint64_t Roots = 0, Steps = 0;

  /// Of results that have nothing unfinished; recalling them is no work.
  auto members() {
    return std::tie(Findings, Calls, Types, Handles, MergedPaths, CalleesAlone,
                    NeedsWholeProgram, Withheld);
  }
};

} // namespace mpitc::diagnostics

#endif // MPITC_DIAGNOSTICS_RESULTS_H

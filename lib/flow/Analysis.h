// Runs a program abstractly and reports what reaches each MPI call.
//
// Each function that no visible code calls is a root: it starts with unknown
// arguments, and its calls are followed with theirs. Handles that one root
// leaves in globals and members reach the others in later rounds (see Slots.h),
// so a root may be reported again; its last trace is the one that counts.

#ifndef MPITC_FLOW_ANALYSIS_H
#define MPITC_FLOW_ANALYSIS_H

#include "flow/Facts.h"
#include "ir/Program.h"

namespace mpitc::flow {

void analyse(const ir::Program &Whole,
             llvm::function_ref<void(const Trace &)> Report);

} // namespace mpitc::flow

#endif // MPITC_FLOW_ANALYSIS_H

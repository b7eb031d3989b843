// Fortran keeps its handles in integers, so a procedure can copy one without a
// word of MPI. Such a store counts among the values of its global or member.

#ifndef MPITC_FLOW_EXEC_FORTRANHANDLES_H
#define MPITC_FLOW_EXEC_FORTRANHANDLES_H

#include "ir/Program.h"
#include "llvm/ADT/StringSet.h"

namespace mpitc::flow {

struct FortranHandles {
  /// Of the globals and members that are given a datatype, or that MPI takes
  /// for one. In lower case.
  llvm::StringSet<> Names;
  /// The procedures that store in one of those.
  std::vector<const ir::Function *> Setters;
};

FortranHandles findFortranHandles(const ir::Program &Whole);

} // namespace mpitc::flow

#endif // MPITC_FLOW_EXEC_FORTRANHANDLES_H

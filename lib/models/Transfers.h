// Some libraries take a buffer with an MPI datatype, as MPI does.
// transfers.yaml says where, and each entry stands for a routine that the rules
// can check.

#ifndef MPITC_MODELS_TRANSFERS_H
#define MPITC_MODELS_TRANSFERS_H

#include "mpi/Routines.h"
#include <array>
#include <vector>

namespace mpitc::models {

struct LibraryTransfer {
  /// It has the function's name, and takes a buffer, a count and a datatype.
  mpi::Routine Routine;
  /// Of those among the function's arguments; the count may be mpi::Absent.
  std::array<int, 3> Positions;
};

/// Of a call of \p Function with so many \p Arguments.
std::vector<LibraryTransfer> transfersOf(llvm::StringRef Function,
                                         size_t Arguments);

} // namespace mpitc::models

#endif // MPITC_MODELS_TRANSFERS_H

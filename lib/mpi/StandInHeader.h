// An mpi.h for machines that have none, made from the tables. It declares
// MPI 4.0 without the tool interface, and its handles are pointers, as in the
// standard ABI.

#ifndef MPITC_MPI_STANDINHEADER_H
#define MPITC_MPI_STANDINHEADER_H

#include "llvm/ADT/StringRef.h"

namespace mpitc::mpi {

/// A zero byte follows the text.
llvm::StringRef standInHeader();

} // namespace mpitc::mpi

#endif // MPITC_MPI_STANDINHEADER_H

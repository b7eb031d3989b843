// The user's word that a function of the project does what an MPI routine does,
// for when its body is in another unit:
//
//   my_bcast=MPI_Bcast(1,2,3);comm::send=MPI_Send(2,3,4,1,_,_)
//
// The list gives, for each argument of the routine in turn, the position of the
// wrapper's argument that supplies it, or `_`. Without a list they match one to
// one. Arguments that the list does not reach are unknown.

#ifndef MPITC_MPI_WRAPPERS_H
#define MPITC_MPI_WRAPPERS_H

#include "mpi/Routines.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace mpitc::mpi {

struct Wrapper {
  const mpi::Routine *Routine = nullptr;
  /// One for each parameter of the routine; they count from zero.
  llvm::SmallVector<int, 8> Positions;
};

/// By qualified name.
using Wrappers = llvm::StringMap<Wrapper>;

/// The key in the CheckOptions of .clang-tidy.
constexpr llvm::StringLiteral WrappersKey = "mpi-datatype.Wrappers";

llvm::Expected<Wrappers> parseWrappers(llvm::StringRef Option);

/// Empty unless \p Key, of clang-tidy's CheckOptions, is meant for these checks
/// but is none of their options.
std::string findMistakeInOptionName(llvm::StringRef Key);

} // namespace mpitc::mpi

#endif // MPITC_MPI_WRAPPERS_H

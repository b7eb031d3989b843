// Finds calls by their text, for code that no parse has reached.

#ifndef MPITC_CHECKOUT_CALLSITES_H
#define MPITC_CHECKOUT_CALLSITES_H

#include "mpi/Routines.h"
#include "llvm/ADT/StringSet.h"
#include <vector>

namespace mpitc::checkout {

struct CallSite {
  llvm::StringRef Name;
  uint32_t Offset = 0;
};

/// The calls in one file, outside its directives.
class CallFinder {
public:
  /// A zero byte must follow \p Text.
  CallFinder(llvm::StringRef Path, llvm::StringRef Text);

  /// Those from \p Begin to \p End of the MPI routines that take a datatype,
  /// and of the \p Wrappers. A wrapper in Fortran is written as `call name`.
  std::vector<CallSite> find(const llvm::StringSet<> &Wrappers = {},
                             size_t Begin = 0,
                             size_t End = llvm::StringRef::npos) const;

private:
  const llvm::StringRef Text;
  const bool IsFortran, IsFixedForm;
};

/// Those of all subroutines, in a text of Fortran.
std::vector<CallSite> findCallStatements(llvm::StringRef Text,
                                         bool IsFixedForm);
/// The MPI routine that the only one of a \p Macro's \p Arguments calls, as in
/// `Check(mpi_barrier(comm, e))`; or empty.
llvm::StringRef routineInMacro(llvm::StringRef Macro,
                               llvm::StringRef Arguments);
/// The routine that Fortran calls \p Name, if it takes a datatype; or null.
const mpi::Routine *findDatatypeRoutine(llvm::StringRef Name);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_CALLSITES_H

// Finds calls by their text, for code that no parse has reached.

#ifndef MPITC_CHECKOUT_CALLSITES_H
#define MPITC_CHECKOUT_CALLSITES_H

#include "llvm/ADT/StringSet.h"
#include <vector>

namespace mpitc::checkout {

struct CallSite {
  llvm::StringRef Name;
  uint32_t Offset = 0;
};

/// The calls of MPI routines that take a datatype, and of the \p Wrappers, from
/// \p Begin to \p End and outside directives. A zero byte must follow \p Text.
std::vector<CallSite> findCalls(llvm::StringRef Text,
                                const llvm::StringSet<> &Wrappers = {},
                                size_t Begin = 0,
                                size_t End = llvm::StringRef::npos);

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_CALLSITES_H

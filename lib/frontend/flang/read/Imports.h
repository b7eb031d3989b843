// What a text needs from modules, read from the statements that Flang has
// cooked.

#ifndef MPITC_FRONTEND_FLANG_READ_IMPORTS_H
#define MPITC_FRONTEND_FLANG_READ_IMPORTS_H

#include "llvm/ADT/StringRef.h"
#include <map>
#include <set>
#include <vector>

namespace mpitc::fortran {

struct Imports {
  void add(const Imports &More);

  /// With the ancestors of submodules.
  std::vector<std::string> Modules;
  /// By module, the names in its ONLY lists; and All if it is used without one.
  std::map<std::string, std::set<std::string>> Only;
  static constexpr const char *All = "*";
  /// MPI's modules declare these names only on demand: the routines in ONLY
  /// lists, and the interfaces of callbacks.
  std::set<std::string> MpiProcedures;
  /// The same for the types of handles, which old code has variables named
  /// after; and those of such names that the program defines.
  std::set<std::string> MpiTypes, OwnTypes;
};

Imports importsOf(llvm::StringRef Cooked);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_IMPORTS_H

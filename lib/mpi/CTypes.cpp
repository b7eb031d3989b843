#include "mpi/CTypes.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace mpitc::mpi {

const Predefined *predefinedForTypedef(StringRef Name) {
  if (Name == "wchar_t")
    return predefinedForBuiltin(Name);
  if (llvm::is_contained({"MPI_Aint", "MPI_Count", "MPI_Offset"}, Name))
    return findPredefined(Name.upper());
  return Name.ends_with("_t") ? findPredefined("MPI_" + Name.upper()) : nullptr;
}

const Predefined *predefinedForBuiltin(StringRef Name) {
  const Predefined *Found = llvm::find_if(
      allPredefined(), [&](const Predefined &P) { return P.CType == Name; });
  return Name.empty() || Found == allPredefined().end() ? nullptr : Found;
}

} // namespace mpitc::mpi

// The text of a builder, for each language.

#ifndef MPITC_GENERATE_WRITERS_H
#define MPITC_GENERATE_WRITERS_H

#include "frontend/flang/translate/DerivedTypes.h"
#include "generate/Records.h"

namespace mpitc::generate {

struct Origin {
  /// Without its folder.
  std::string File;
  bool IsCxx = false;
  /// It is a header that may be included twice.
  bool IsIncludable = false;
};

/// A header that builds the datatype of the last of the \p Records.
std::string writeC(llvm::ArrayRef<RecordDescription> Records,
                   const Origin &From);

/// A module that builds the datatype of \p Root, or why there can be none.
llvm::Expected<std::string> writeFortran(const fortran::DerivedType &Root);

} // namespace mpitc::generate

#endif // MPITC_GENERATE_WRITERS_H

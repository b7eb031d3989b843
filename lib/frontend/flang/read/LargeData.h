// Takes the initial values of large arrays out of the parse tree, as Flang
// would expand them element by element. They are tables, which the analysis
// would not follow anyway.

#ifndef MPITC_FRONTEND_FLANG_READ_LARGEDATA_H
#define MPITC_FRONTEND_FLANG_READ_LARGEDATA_H

#include "flang/Parser/parse-tree.h"
#include "flang/Semantics/semantics.h"
#include "llvm/ADT/StringMap.h"

namespace mpitc::fortran {

/// No name is resolved yet, so each stands for its latest declaration.
class LargeData {
public:
  /// Modules must come before their users. A variable that shares a list of
  /// values with a large one loses its initial value too.
  void prune(Fortran::parser::Program &Whole);
  /// After semantics: marks what was pruned as having some initial value.
  void markInitialized(Fortran::semantics::SemanticsContext &Context) const;

private:
  class Pruner;

  /// As far as simple arithmetic gives them.
  llvm::StringMap<double> Constants, Elements;
  std::vector<Fortran::parser::CharBlock> Pruned;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_LARGEDATA_H

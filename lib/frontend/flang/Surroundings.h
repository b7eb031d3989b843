// Finds out what a fix may do at a call in Fortran.

#ifndef MPITC_FRONTEND_FLANG_SURROUNDINGS_H
#define MPITC_FRONTEND_FLANG_SURROUNDINGS_H

#include "flang/Parser/parse-tree.h"
#include "flang/Semantics/scope.h"
#include "frontend/flang/Sources.h"
#include "support/Directives.h"

namespace mpitc::fortran {

class SurroundingsFinder {
public:
  using Scope = Fortran::semantics::Scope;

  SurroundingsFinder(Sources &Places, const ir::Unit &Output);

  /// \p Call is \p Written with its arguments in the order of MPI's parameters.
  ir::Surroundings find(const Fortran::parser::CallStmt &Written,
                        const Expression &Call, const Scope &In);

private:
  bool suitsInterface(const Expression &Call) const;
  bool meetsOtherBuffers(const mpi::Routine &Old, const Scope &In) const;
  bool canCall(llvm::StringRef Routine, const Fortran::parser::Name &Beside,
               bool IsF08, const Scope &In) const;
  bool isStatusRead(const Expression &Status, const Scope &In);
  void noteNames(const Fortran::parser::Name &Called, const Expression &Call,
                 const Scope &In, ir::Surroundings &Into) const;
  void noteDirectives(const Scope &In, ir::Surroundings &Into);

  Sources &Places;
  const ir::Unit &Output;
  /// Some part of the file has IMPLICIT NONE (EXTERNAL).
  const bool DeclaresExternals;
  std::map<const ir::SourceFile *, Directives> ByFile;
  llvm::DenseMap<const Entity *, bool> ReadStatuses;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_SURROUNDINGS_H

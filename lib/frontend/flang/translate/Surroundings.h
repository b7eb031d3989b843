// Finds out what a fix may do at a call in Fortran.

#ifndef MPITC_FRONTEND_FLANG_TRANSLATE_SURROUNDINGS_H
#define MPITC_FRONTEND_FLANG_TRANSLATE_SURROUNDINGS_H

#include "flang/Parser/parse-tree.h"
#include "flang/Semantics/scope.h"
#include "frontend/flang/lower/Tree.h"
#include "frontend/flang/translate/Sources.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitc::fortran {

class SurroundingsFinder {
public:
  using Scope = Fortran::semantics::Scope;

  SurroundingsFinder(Sources &Places, const ir::Unit &Output);

  /// \p Call is \p Written with its arguments in the order of MPI's parameters.
  ir::Surroundings find(const Fortran::parser::CallStmt &Written,
                        const Expression &Call, const Scope &In);
  /// Is told of each call of MPI.
  void note(const Expression &Call, const Scope &In);
  /// Without an interface, gfortran wants one kind of buffer in all of a file's
  /// calls of a routine. Asked at the end, for a \p Call of a removed one.
  bool meetsOtherBuffers(const Expression &Call) const;

private:
  bool suitsInterface(const Expression &Call) const;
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
  /// The calls that take an address and have no interface.
  llvm::DenseSet<const Expression *> OldAddressCalls;
  std::vector<const Expression *> NewAddressCalls;
  llvm::DenseMap<const Entity *, bool> ReadStatuses;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_TRANSLATE_SURROUNDINGS_H

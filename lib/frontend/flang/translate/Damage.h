// What errors, and text that is missing, have damaged. Flang goes on after them
// with what it makes up: an unknown `real(wp)` becomes a default REAL, and an
// unknown bound gives a length of zero.

#ifndef MPITC_FRONTEND_FLANG_TRANSLATE_DAMAGE_H
#define MPITC_FRONTEND_FLANG_TRANSLATE_DAMAGE_H

#include "flang/Semantics/semantics.h"
#include "frontend/flang/translate/Sources.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace mpitc::fortran {

class Damage {
public:
  using Symbol = Fortran::semantics::Symbol;
  using Scope = Fortran::semantics::Scope;

  Damage(Fortran::semantics::SemanticsContext &Context, const Sources &Places)
      : Context(Context), Places(Places) {}

  /// Whether its type, its shape or its value may not be what Flang says.
  bool isDamaged(const Symbol &Any);
  /// Whether \p S, which is damaged, is an array whose elements are known.
  bool lacksOnlyShape(const Symbol &S);
  bool mentionsDamaged(llvm::StringRef Text, const Scope &In);

  /// A module, an include file or a statement is missing, and with it perhaps
  /// the declaration of any name that seems to be implicit.
  bool IsIncomplete = false;
  /// No LostText shows where, so it may be in any program unit.
  bool HasUnmarkedLoss = false;
  /// Where those with errors begin.
  llvm::DenseSet<const char *> Statements;
  /// The names in declarations that have been left out.
  llvm::StringSet<> LostNames;

private:
  bool isIntact() const { return Statements.empty() && !IsIncomplete; }
  /// Whether a declaration for a name of \p In may be among what is missing.
  bool mayLackDeclaration(const Scope &In);
  /// \p Statement declares something of \p S.
  bool damages(llvm::StringRef Statement, const Symbol &S);
  /// All statements of its scope that may declare something of \p S.
  llvm::ArrayRef<llvm::StringRef> declarationsOf(const Symbol &S);

  Fortran::semantics::SemanticsContext &Context;
  const Sources &Places;
  llvm::DenseMap<const Symbol *, bool> Known;
  llvm::DenseMap<const Scope *, bool> IncompleteUnits;
  std::map<const Scope *,
           llvm::StringMap<llvm::SmallVector<llvm::StringRef, 1>>>
      Declarations;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_TRANSLATE_DAMAGE_H

// Saves Clang the work on function bodies of the standard library, which the
// analysis never looks into. It keeps those that could instantiate the
// program's own templates, as std::for_each does with a generic lambda. In a
// further configuration, it also skips the program's long bodies that hold no
// call.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_BODYSKIPPER_H
#define MPITC_FRONTEND_CLANG_DRIVER_BODYSKIPPER_H

#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/StringSet.h"

namespace mpitc::frontend {

class BodySkipper : public clang::SemaConsumer {
public:
  /// Unless \p Callees is null, a long body of the program's is only kept if it
  /// names MPI or one of them.
  explicit BodySkipper(const llvm::StringSet<> *Callees) : Callees(Callees) {}

  void InitializeSema(clang::Sema &S) override { Actions = &S; }
  bool shouldSkipFunctionBody(clang::Decl *D) override;
  bool HandleTopLevelDecl(clang::DeclGroupRef) override;

private:
  bool mayHoldCall(const clang::Decl &D) const;

  const llvm::StringSet<> *Callees;
  clang::Sema *Actions = nullptr;
  /// The pending instantiations that have been looked at, and kept.
  size_t Kept = 0;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_BODYSKIPPER_H

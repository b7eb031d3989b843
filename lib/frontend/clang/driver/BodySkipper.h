// Saves Clang the work on function bodies of the standard library, which the
// analysis never looks into. It keeps those that could instantiate the
// program's own templates, as std::for_each does with a generic lambda.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_BODYSKIPPER_H
#define MPITC_FRONTEND_CLANG_DRIVER_BODYSKIPPER_H

#include "clang/Sema/SemaConsumer.h"
#include <cstddef>

namespace mpitc::frontend {

class BodySkipper : public clang::SemaConsumer {
public:
  void InitializeSema(clang::Sema &S) override { Actions = &S; }
  bool shouldSkipFunctionBody(clang::Decl *D) override;
  bool HandleTopLevelDecl(clang::DeclGroupRef) override;

private:
  clang::Sema *Actions = nullptr;
  /// The pending instantiations that have been looked at, and kept.
  size_t Kept = 0;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_BODYSKIPPER_H

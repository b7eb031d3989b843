// The entry to the Clang front end: a parsed translation unit goes in, and the
// IR of what can reach an MPI datatype comes out.
//
//   ParseWatcher Watcher(Preprocessor, {});        // before the parse
//   auto Unit = lowerUnit(Context, Watcher, {});   // after it

#ifndef MPITC_FRONTEND_CLANG_LOWER_H
#define MPITC_FRONTEND_CLANG_LOWER_H

#include "frontend/clang/ParseWatcher.h"
#include "ir/Unit.h"
#include "models/Models.h"

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace mpitc::frontend {

struct LoweringOptions {
  models::Models UserModels;
  /// Other units will be linked to this one, so that any function that it calls
  /// but does not define may turn out to reach a datatype.
  bool ForLinking = false;
  /// Some of the program's function bodies have been skipped.
  bool IsPartial = false;
  /// The Entries of the precompiled header, if they were listed as it was made.
  std::optional<llvm::ArrayRef<const clang::Decl *>> Precompiled;
  /// See MpiHeader::hasAlternative(). For a parse that has read mpi.h early.
  std::optional<bool> MpiHasAlternative;
};

std::unique_ptr<ir::Unit> lowerUnit(clang::ASTContext &Context,
                                    const ParseWatcher &Parse,
                                    const LoweringOptions &Options);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_LOWER_H

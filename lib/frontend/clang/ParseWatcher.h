// Stands by while Clang parses a unit, to do the things that cannot be done
// afterwards. It runs the TypedefWidener. It declares a removed MPI name at the
// moment that the program would fail for want of it, so that old code is
// analysed in full with a library that no longer compiles it. And it notes the
// errors and the tokens, and has the Recovery see both.

#ifndef MPITC_FRONTEND_CLANG_PARSEWATCHER_H
#define MPITC_FRONTEND_CLANG_PARSEWATCHER_H

#include "frontend/clang/TokenLog.h"
#include "clang/Lex/Preprocessor.h"
#include <memory>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace mpitc::frontend {

class ParseWatcher {
public:
  struct Options {
    /// A preprocessor has room for one token watcher. Without that, no typedef
    /// is widened, and a function with an error is left out.
    bool WatchesTokens = true;
    /// See Recovery. It is for runs whose errors the user does not read.
    bool DeclaresNames = false;
  };

  /// Must be made before \p PP enters the main file.
  ParseWatcher(clang::Preprocessor &PP, Options Wanted);

  clang::Preprocessor &preprocessor() const { return PP; }
  bool hasErrorIn(clang::SourceRange Code) const;
  /// There has been an error, or a header was passed over.
  bool isDamaged() const;
  bool lacksHeader() const;
  /// For whoever keeps a missing header from being an error.
  void noteAbsentHeader();
  const TokenLog &log() const;
  /// See Recovery::functions().
  llvm::ArrayRef<const clang::FunctionDecl *> functionsAfterErrors() const;

  /// What the watcher shares with the callbacks that Clang owns.
  struct Record;

private:
  clang::Preprocessor &PP;
  std::shared_ptr<Record> Seen;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_PARSEWATCHER_H

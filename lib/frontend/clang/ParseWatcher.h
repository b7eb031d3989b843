// Stands by while Clang parses a unit, to do the things that cannot be done
// afterwards. It runs the TypedefWidener. It declares a removed MPI name at the
// moment that the program would fail for want of it, so that old code is
// analysed in full with a library that no longer compiles it. And it notes
// where errors occur, since Clang drops what it cannot read and leaves no trace
// of that in the AST.

#ifndef MPITC_FRONTEND_CLANG_PARSEWATCHER_H
#define MPITC_FRONTEND_CLANG_PARSEWATCHER_H

#include "clang/Lex/Preprocessor.h"
#include <memory>

namespace mpitc::frontend {

class ParseWatcher {
public:
  /// Must be made before \p PP enters the main file. A preprocessor has room
  /// for one token watcher; without that, no typedef is widened.
  explicit ParseWatcher(clang::Preprocessor &PP, bool WatchesTokens = true);

  clang::Preprocessor &preprocessor() const { return PP; }
  bool hasErrorIn(clang::SourceRange Code) const;

private:
  clang::Preprocessor &PP;
  /// Shared with a consumer that belongs to the diagnostics engine.
  std::shared_ptr<std::vector<clang::SourceLocation>> Errors;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_PARSEWATCHER_H

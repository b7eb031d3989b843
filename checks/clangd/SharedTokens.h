// A preprocessor has room for one token watcher. clangd's most basic features
// rest on its own, which ParseWatcher replaces when the main file is entered.

#ifndef MPITC_CHECKS_CLANGD_SHAREDTOKENS_H
#define MPITC_CHECKS_CLANGD_SHAREDTOKENS_H

#include "clang/Lex/Preprocessor.h"

namespace mpitc::editor {

using TokenWatcher = llvm::unique_function<void(const clang::Token &)>;

class SharedTokens {
public:
  /// Sets clangd's watcher aside when \p PP enters the main file.
  explicit SharedTokens(clang::Preprocessor &PP);
  /// Lets both watch. To be called after that, and before the first token.
  void share();

private:
  clang::Preprocessor &PP;
  /// Shared with callbacks that belong to the preprocessor.
  const std::shared_ptr<TokenWatcher> Clangds;
};

} // namespace mpitc::editor

#endif // MPITC_CHECKS_CLANGD_SHAREDTOKENS_H

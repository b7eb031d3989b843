// To look at every declaration of a preamble, Clang must load them all, which
// can take longer than the parse. Mostly there is no need: headers are passive
// if their code matters only where the open file calls it.

#ifndef MPITC_CHECKS_CLANGD_PASSIVEHEADERS_H
#define MPITC_CHECKS_CLANGD_PASSIVEHEADERS_H

#include "frontend/clang/ParseWatcher.h"
#include "clang/AST/ASTContext.h"

namespace mpitc::editor {

/// Judges a preamble that has just been parsed, and leaves the answer in it.
void markIfPassive(clang::ASTContext &Context,
                   const frontend::ParseWatcher &Parse);

/// While it lives, the translation unit does not list the declarations of a
/// passive preamble. They are still found by name and by use.
class HidePassiveHeaders {
public:
  explicit HidePassiveHeaders(clang::ASTContext &Context);
  ~HidePassiveHeaders();

private:
  const clang::TranslationUnitDecl &Unit;
  const bool IsHidden;
};

} // namespace mpitc::editor

#endif // MPITC_CHECKS_CLANGD_PASSIVEHEADERS_H

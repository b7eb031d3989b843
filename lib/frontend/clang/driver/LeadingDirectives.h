// The directives before the code of a file. Units that have the same ones, in
// one folder and under the same flags, read the same headers.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_LEADINGDIRECTIVES_H
#define MPITC_FRONTEND_CLANG_DRIVER_LEADINGDIRECTIVES_H

#include "clang/Basic/LangOptions.h"

namespace mpitc::frontend {

struct LeadingDirectives {
  /// \p Source must end in a null character.
  LeadingDirectives(llvm::StringRef Source, const clang::LangOptions &Language);

  /// Without comments.
  std::string Text;
  /// The offset of the token after them.
  uint32_t End = 0;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_LEADINGDIRECTIVES_H

// Hands findings to clangd as diagnostics of the parse.

#ifndef MPITC_CHECKS_CLANGD_PUBLISHER_H
#define MPITC_CHECKS_CLANGD_PUBLISHER_H

#include "diagnostics/Finding.h"
#include "frontend/clang/Suppressions.h"

namespace mpitc::editor {

class Publisher {
public:
  explicit Publisher(clang::SourceManager &Sources);

  /// Of the open file, as spans spell it.
  llvm::StringRef path() const { return Path; }

  void publish(const diagnostics::Finding &Found);
  /// Tells of a problem of the analysis; at the top if \p Where is no place.
  void warn(ir::Span Where, const std::string &Text);

  bool isOpen(ir::Span Where) const {
    return Where.File && Where.File->Path == Path;
  }
  /// In the editor's text.
  bool hasNoLint(ir::Span Where, llvm::StringRef Check) {
    return NoLint.silence(locate(Where), Check);
  }

private:
  clang::SourceLocation locate(ir::Span Where) const;
  clang::CharSourceRange range(ir::Span Where) const;
  void offer(const diagnostics::Fix &Remedy);
  void emit(clang::DiagnosticsEngine::Level Level, ir::Span Where,
            llvm::StringRef Text, llvm::ArrayRef<clang::FixItHint> Hints = {});

  clang::SourceManager &Sources;
  std::string Path;
  frontend::NoLintComments NoLint;
};

} // namespace mpitc::editor

#endif // MPITC_CHECKS_CLANGD_PUBLISHER_H

// Hands findings to clangd as diagnostics of the parse, unless a NOLINT in the
// editor's text forbids it.

#ifndef MPITC_CHECKS_CLANGD_PUBLISHER_H
#define MPITC_CHECKS_CLANGD_PUBLISHER_H

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "rules/Finding.h"
#include "clang/Basic/Diagnostic.h"

namespace mpitc::editor {

/// Stands between the diagnostics engine and its client while it lives.
class Publisher : private clang::DiagnosticConsumer {
public:
  explicit Publisher(clang::SourceManager &Sources);
  ~Publisher() override;

  /// Of the open file, as spans spell it.
  llvm::StringRef path() const { return Path; }

  void publish(const rules::Finding &Found);
  /// Tells of a problem of the analysis; at the top if \p Where is no place.
  void warn(ir::Span Where, const std::string &Text);

private:
  bool isOpen(ir::Span Where) const {
    return Where.File && Where.File->Path == Path;
  }
  clang::SourceLocation locate(ir::Span Where) const;
  clang::CharSourceRange range(ir::Span Where) const;
  void offer(const rules::Fix &Remedy);
  void emit(clang::DiagnosticsEngine::Level Level, ir::Span Where,
            llvm::StringRef Text, llvm::ArrayRef<clang::FixItHint> Hints = {});
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  clang::SourceManager &Sources;
  clang::DiagnosticsEngine &Engine;
  clang::DiagnosticConsumer &Client;
  std::unique_ptr<clang::DiagnosticConsumer> OwnedClient;
  std::string Path;
  clang::tidy::NoLintDirectiveHandler NoLint;
  /// Of the last warning, which its notes follow.
  std::string CheckName;
  bool IsSuppressed = false;
};

} // namespace mpitc::editor

#endif // MPITC_CHECKS_CLANGD_PUBLISHER_H

// Asks beforehand what clang-tidy would hide, as a hidden finding must not
// stand in for others.

#ifndef MPITC_FRONTEND_CLANG_SUPPRESSIONS_H
#define MPITC_FRONTEND_CLANG_SUPPRESSIONS_H

#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "frontend/clang/LlvmVersion.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace mpitc::frontend {

class NoLintComments : private clang::DiagnosticConsumer {
public:
  explicit NoLintComments(clang::SourceManager &Sources);

  bool silence(clang::SourceLocation Where, llvm::StringRef Check);

  /// Unmatched NOLINTBEGIN and NOLINTEND comments in the files asked about.
  llvm::SmallVector<clang::tooling::Diagnostic, 0> Mistakes;

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// clang-tidy's handler takes nothing but a diagnostic in flight.
  compat::Diagnostics Probe{*this};
  clang::tidy::NoLintDirectiveHandler Handler;
  /// The question in flight, and its answer.
  llvm::StringRef AskedFor;
  bool IsSilenced = false;
};

/// Whether \p Options let through what lies in the header \p Name.
bool showsHeader(const clang::tidy::ClangTidyOptions &Options,
                 llvm::StringRef Name, bool IsSystem);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_SUPPRESSIONS_H

// The clang-tidy check behind every mpi-datatype-* and mpi-strict-* name. The
// enabled checks share one analysis of the unit, and each prints its own part.

#ifndef MPITC_CHECKS_DATATYPECHECK_H
#define MPITC_CHECKS_DATATYPECHECK_H

#include "clang-tidy/ClangTidyCheck.h"
#include "diagnostics/Merging.h"
#include "frontend/clang/Lower.h"

namespace mpitc::checks {

/// Lives as long as the checks of one translation unit do.
struct SharedAnalysis {
  explicit SharedAnalysis(clang::tidy::ClangTidyContext &Context);

  const clang::tidy::ClangTidyContext &Context;
  std::string ModelsOption, WrappersOption;
  frontend::LoweringOptions Options;
  std::optional<frontend::ParseWatcher> Parse;
  /// Null until the first check runs.
  std::unique_ptr<ir::Unit> Unit;
  std::vector<diagnostics::Finding> Findings;
  /// Those of the findings so far; clang-tidy applies none that it gets twice.
  diagnostics::KnownEdits Edits;
};

class DatatypeCheck : public clang::tidy::ClangTidyCheck {
public:
  DatatypeCheck(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context,
                std::shared_ptr<SharedAnalysis> Shared)
      : ClangTidyCheck(Name, Context), Name(Name), Shared(std::move(Shared)) {}

  void registerPPCallbacks(const clang::SourceManager &,
                           clang::Preprocessor *PP,
                           clang::Preprocessor *) override;
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) override;
  void
  check(const clang::ast_matchers::MatchFinder::MatchResult &Result) override;
  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Stored) override;

private:
  void report(diagnostics::Finding Found, clang::SourceManager &Sources);

  const std::string Name;
  const std::shared_ptr<SharedAnalysis> Shared;
};

} // namespace mpitc::checks

#endif // MPITC_CHECKS_DATATYPECHECK_H

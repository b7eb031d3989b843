// What clang-tidy would hide of the findings in one translation unit.

#ifndef MPITC_CHECKS_TIDYFILTERS_H
#define MPITC_CHECKS_TIDYFILTERS_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "diagnostics/Selection.h"
#include "frontend/clang/Suppressions.h"

namespace mpitc::checks {

clang::SourceLocation locate(ir::Span Where, clang::SourceManager &Sources);

class TidyFilters : public diagnostics::Filters {
public:
  TidyFilters(const clang::tidy::ClangTidyContext &Context,
              clang::SourceManager &Sources)
      : Context(Context), Sources(Sources), NoLint(Sources) {}

  bool isEnabled(const diagnostics::Finding &Found) override;
  bool isInView(ir::Span Place, const diagnostics::Finding &Found) override;
  bool hasNoLint(ir::Span Place, llvm::StringRef Check) override;

private:
  const clang::tidy::ClangTidyContext &Context;
  clang::SourceManager &Sources;
  frontend::NoLintComments NoLint;
};

} // namespace mpitc::checks

#endif // MPITC_CHECKS_TIDYFILTERS_H

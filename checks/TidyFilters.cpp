#include "TidyFilters.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::checks;

SourceLocation checks::locate(ir::Span Where, SourceManager &Sources) {
  const OptionalFileEntryRef File =
      Where.File ? Sources.getFileManager().getOptionalFileRef(Where.File->Path)
                 : std::nullopt;
  return File ? Sources.getComposedLoc(Sources.translateFile(*File),
                                       Where.Offset)
              : SourceLocation();
}

bool TidyFilters::isEnabled(const diagnostics::Finding &Found) {
  return Context.isCheckEnabled(checkName(Found.Check, Found.Severity));
}

bool TidyFilters::isInView(ir::Span Place, const diagnostics::Finding &) {
  const SourceLocation Where = locate(Place, Sources);
  return Where.isInvalid() || Sources.isInMainFile(Where) ||
         mpitc::frontend::showsHeader(Context.getOptions(),
                                      Sources.getFilename(Where),
                                      Sources.isInSystemHeader(Where));
}

bool TidyFilters::hasNoLint(ir::Span Place, StringRef Check) {
  return NoLint.silence(locate(Place, Sources), Check);
}

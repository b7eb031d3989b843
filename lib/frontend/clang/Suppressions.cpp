#include "frontend/clang/Suppressions.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using mpitc::frontend::NoLintComments;

NoLintComments::NoLintComments(SourceManager &Sources) {
  Probe.engine().setSourceManager(&Sources);
}

void NoLintComments::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const Diagnostic &Info) {
  IsSilenced = Handler.shouldSuppress(Level, Info, AskedFor, Mistakes,
                                      /*AllowIO=*/true,
                                      /*EnableNoLintBlocks=*/true);
}

bool NoLintComments::silence(SourceLocation Where, StringRef Check) {
  AskedFor = Check;
  IsSilenced = false;
  DiagnosticsEngine &Engine = Probe.engine();
  if (Where.isValid())
    Engine.Report(StoredDiagnostic(
        DiagnosticsEngine::Warning,
        Engine.getCustomDiagID(DiagnosticsEngine::Warning, "probe"), "",
        FullSourceLoc(Where, Engine.getSourceManager()), {}, {}));
  return IsSilenced;
}

bool mpitc::frontend::showsHeader(const tidy::ClangTidyOptions &Options,
                                  StringRef Name, bool IsSystem) {
  auto Matches = [&](const std::optional<std::string> &Pattern) {
    return Pattern && llvm::Regex(*Pattern).match(Name);
  };
  return (!IsSystem || Options.SystemHeaders.value_or(false)) &&
         Matches(Options.HeaderFilterRegex) &&
         !Matches(Options.ExcludeHeaderFilterRegex);
}

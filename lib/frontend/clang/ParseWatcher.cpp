#include "frontend/clang/ParseWatcher.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/Machine.h"
#include "frontend/clang/RemovedNames.h"
#include "clang/Parse/Parser.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

namespace {

class InstallOnEntry : public PPCallbacks {
public:
  InstallOnEntry(Preprocessor &PP, bool WatchesTokens)
      : PP(PP), WatchesTokens(WatchesTokens) {}

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind,
                   FileID) override {
    // A clang-tidy check is given no Sema. The parser has one, and makes itself
    // the preprocessor's completion handler before the first file is entered.
    if (Installed || !PP.getCodeCompletionHandler())
      return;
    Installed = true;
    Sema &Actions =
        static_cast<Parser *>(PP.getCodeCompletionHandler())->getActions();
    auto Names =
        llvm::makeIntrusiveRefCnt<RemovedNames>(Actions.getASTContext());
    Actions.addExternalSource(Names.get());
    TypedefWidener Widener(Actions.getASTContext());
    if (!PP.getLangOpts().CPlusPlus && !Widener.isNeeded())
      return;
    if (!WatchesTokens)
      return Names->prepareQualifiedIn(PP.getSourceManager().getBufferData(
          PP.getSourceManager().getMainFileID()));
    PP.setTokenWatcher([Names, Widener, Last = tok::unknown,
                        IsGlobal = false](const Token &Next) mutable {
      Widener.see(Next);
      if (IsGlobal && Next.is(tok::identifier))
        Names->prepareQualified(*Next.getIdentifierInfo());
      IsGlobal = Next.is(tok::coloncolon) && Last != tok::identifier &&
                 Last != tok::greater;
      Last = Next.getKind();
    });
  }

  /// With some compilers, Open MPI defines a removed name as a static
  /// assertion.
  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    const ArrayRef<Token> Body = Macro->getMacroInfo()->tokens();
    if (!Body.empty() && Body.front().is(tok::identifier) &&
        Body.front().getIdentifierInfo()->getName().ends_with(
            "_WAS_REMOVED_IN_MPI30"))
      PP.appendMacroDirective(Name.getIdentifierInfo(),
                              new (PP.getPreprocessorAllocator())
                                  UndefMacroDirective(Name.getLocation()));
  }

private:
  Preprocessor &PP;
  const bool WatchesTokens;
  bool Installed = false;
};

/// Passes every diagnostic on, and keeps the places of errors.
class ErrorRecorder : public DiagnosticConsumer {
public:
  ErrorRecorder(DiagnosticsEngine &Engine,
                std::shared_ptr<std::vector<SourceLocation>> Errors)
      : Next(*Engine.getClient()), OwnedNext(Engine.takeClient()),
        Errors(std::move(Errors)) {}

  void BeginSourceFile(const LangOptions &Options,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Options, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    // A warning that counts as an error leaves the AST whole.
    if (Level >= DiagnosticsEngine::Error && Info.getLocation().isValid() &&
        !compat::isWarning(Info))
      Errors->push_back(
          Info.getSourceManager().getExpansionLoc(Info.getLocation()));
    Next.HandleDiagnostic(Level, Info);
    NumErrors = Next.getNumErrors();
    NumWarnings = Next.getNumWarnings();
  }

private:
  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
  std::shared_ptr<std::vector<SourceLocation>> Errors;
};

} // namespace

ParseWatcher::ParseWatcher(Preprocessor &PP, bool WatchesTokens)
    : PP(PP), Errors(std::make_shared<std::vector<SourceLocation>>()) {
  PP.addPPCallbacks(std::make_unique<InstallOnEntry>(PP, WatchesTokens));
  DiagnosticsEngine &Engine = PP.getDiagnostics();
  Engine.setClient(new ErrorRecorder(Engine, Errors), /*ShouldOwnClient=*/true);
}

bool ParseWatcher::hasErrorIn(SourceRange Code) const {
  if (Errors->empty() || Code.isInvalid())
    return false;
  const SourceManager &Sources = PP.getSourceManager();
  const SourceRange Whole = Sources.getExpansionRange(Code).getAsRange();
  return llvm::any_of(*Errors, [&](SourceLocation Error) {
    return Sources.isPointWithin(Error, Whole.getBegin(), Whole.getEnd());
  });
}

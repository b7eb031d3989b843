#include "frontend/clang/ParseWatcher.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/Machine.h"
#include "frontend/clang/Recovery.h"
#include "frontend/clang/RemovedNames.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Parse/Parser.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

struct ParseWatcher::Record {
  std::vector<SourceLocation> Errors;
  bool LacksHeader = false, IsInSystemHeader = false;
  TokenLog Log;
  /// Null until the parse begins.
  IntrusiveRefCntPtr<Recovery> Recovers;
};

using Record = std::shared_ptr<ParseWatcher::Record>;

namespace {

class InstallOnEntry : public PPCallbacks {
public:
  InstallOnEntry(Preprocessor &PP, ParseWatcher::Options Wanted, Record Seen)
      : PP(PP), Wanted(Wanted), Seen(std::move(Seen)) {}

  void FileChanged(SourceLocation, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    Seen->IsInSystemHeader = SrcMgr::isSystem(Kind);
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
    Seen->Recovers =
        llvm::makeIntrusiveRefCnt<Recovery>(Actions, Wanted.DeclaresNames);
    Actions.addExternalSource(Seen->Recovers.get());
    if (!Wanted.WatchesTokens && !PP.getLangOpts().CPlusPlus)
      return;
    if (!Wanted.WatchesTokens)
      return Names->prepareQualifiedIn(PP.getSourceManager().getBufferData(
          PP.getSourceManager().getMainFileID()));
    PP.setTokenWatcher(
        [Names, Seen = Seen, Widener = TypedefWidener(Actions.getASTContext()),
         Last = tok::unknown, IsGlobal = false](const Token &Next) mutable {
          if (!Seen->IsInSystemHeader)
            Seen->Log.add(Next);
          if (Seen->LacksHeader || !Seen->Errors.empty())
            Seen->Recovers->see(Next);
          if (Widener.isNeeded())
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
  const ParseWatcher::Options Wanted;
  const Record Seen;
  bool Installed = false;
};

/// Passes every diagnostic on, and keeps the places of errors.
class ErrorRecorder : public DiagnosticConsumer {
public:
  ErrorRecorder(DiagnosticsEngine &Engine, Record Seen)
      : Next(*Engine.getClient()), OwnedNext(Engine.takeClient()),
        Seen(std::move(Seen)) {}

  void BeginSourceFile(const LangOptions &Options,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Options, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    // A warning that counts as an error leaves the AST whole.
    if (Level >= DiagnosticsEngine::Error && Info.getLocation().isValid() &&
        !compat::isWarning(Info)) {
      Seen->Errors.push_back(
          Info.getSourceManager().getExpansionLoc(Info.getLocation()));
      Seen->LacksHeader |= Info.getID() == diag::err_pp_file_not_found;
      if (Seen->Recovers)
        Seen->Recovers->noteError(Info);
    }
    Next.HandleDiagnostic(Level, Info);
    NumErrors = Next.getNumErrors();
    NumWarnings = Next.getNumWarnings();
  }

private:
  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
  const Record Seen;
};

} // namespace

ParseWatcher::ParseWatcher(Preprocessor &PP, Options Wanted)
    : PP(PP), Seen(std::make_shared<Record>()) {
  PP.addPPCallbacks(std::make_unique<InstallOnEntry>(PP, Wanted, Seen));
  DiagnosticsEngine &Engine = PP.getDiagnostics();
  Engine.setClient(new ErrorRecorder(Engine, Seen), /*ShouldOwnClient=*/true);
}

bool ParseWatcher::isDamaged() const {
  return Seen->LacksHeader || !Seen->Errors.empty();
}

bool ParseWatcher::lacksHeader() const { return Seen->LacksHeader; }

void ParseWatcher::noteAbsentHeader() { Seen->LacksHeader = true; }

const TokenLog &ParseWatcher::log() const { return Seen->Log; }

ArrayRef<const FunctionDecl *> ParseWatcher::functionsAfterErrors() const {
  return Seen->Recovers ? Seen->Recovers->functions()
                        : ArrayRef<const FunctionDecl *>();
}

bool ParseWatcher::hasErrorIn(SourceRange Code) const {
  if (Seen->Errors.empty() || Code.isInvalid())
    return false;
  const SourceManager &Sources = PP.getSourceManager();
  const SourceRange Whole = Sources.getExpansionRange(Code).getAsRange();
  return llvm::any_of(Seen->Errors, [&](SourceLocation Error) {
    return Sources.isPointWithin(Error, Whole.getBegin(), Whole.getEnd());
  });
}

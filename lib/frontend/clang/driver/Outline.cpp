#include "frontend/clang/driver/Outline.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/driver/UnwrittenNames.h"
#include "support/Paths.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

std::string mpitc::frontend::pathOf(FileEntryRef File, const Preprocessor &PP) {
  SmallString<256> Path(File.getName());
  PP.getFileManager().makeAbsolutePath(Path);
  return Path.str().str();
}

namespace {

class Watcher : public PPCallbacks {
public:
  Watcher(Preprocessor &PP, Outline &Outlined) : PP(PP), Outlined(Outlined) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    NextIsSystem = SrcMgr::isSystem(Kind);
  }
  bool FileNotFound(StringRef Name) override {
    Outlined.AbsentHeaders.emplace_back(Name);
    return true;
  }
  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    Reason == LexedFileChangeReason::EnterFile ? enter(File) : leave();
  }
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    Open.back().IsMpi |= Name.getIdentifierInfo()->isStr("MPI_COMM_WORLD");
  }

  bool NextIsSystem = false;

private:
  struct Level {
    /// How many headers of each kind came before it.
    size_t Own = 0, System = 0;
    bool IsMpi = false;
  };

  void enter(FileID File) {
    Open.push_back({Outlined.OwnHeaders.size(), Outlined.SystemHeaders.size()});
    const OptionalFileEntryRef Ref =
        PP.getSourceManager().getFileEntryRefForID(File);
    if (Ref && Open.size() > 1 && !isInMemory(Ref->getName()))
      (NextIsSystem ? Outlined.SystemHeaders : Outlined.OwnHeaders)
          .push_back(pathOf(*Ref, PP));
  }
  void leave() {
    if (const Level Left = Open.pop_back_val(); Left.IsMpi) {
      Outlined.OwnHeaders.resize(Left.Own);
      Outlined.SystemHeaders.resize(Left.System);
    }
  }

  Preprocessor &PP;
  Outline &Outlined;
  SmallVector<Level, 16> Open;
};

class OutlineAction : public PreprocessorFrontendAction {
public:
  explicit OutlineAction(HeaderTexts &Texts) : Texts(Texts) {}

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    auto Owned = std::make_unique<Watcher>(PP, Outlined);
    const Watcher &Watch = *Owned;
    PP.addPPCallbacks(std::move(Owned));
    compat::DirectiveSource Shortened(PP, [&](FileEntryRef File) {
      return Watch.NextIsSystem ? Texts.directivesOf(pathOf(File, PP))
                                : std::nullopt;
    });
    Outlined.IsCxx = PP.getLangOpts().CPlusPlus;
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    Token Next;
    UnwrittenNames Names(PP);
    do {
      PP.Lex(Next);
      Names.note(Next);
    } while (Next.isNot(tok::eof));
    Names.addTo(Outlined);
  }

  Outline Outlined;

private:
  HeaderTexts &Texts;
};

} // namespace

Outline mpitc::frontend::outline(const Configuration &Config, StringRef File,
                                 HeaderTexts &Texts) {
  Compiler Clang(Config, File, Texts.files());
  OutlineAction Action(Texts);
  Action.Outlined.IsIncomplete = !Clang.run(Action) && Clang.errors().HidesText;
  return std::move(Action.Outlined);
}

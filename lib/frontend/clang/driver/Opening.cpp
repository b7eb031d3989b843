#include "frontend/clang/driver/Opening.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/MpiHeader.h"
#include "frontend/clang/driver/DeclaredNames.h"
#include "frontend/clang/driver/MacroUses.h"
#include "frontend/clang/driver/Outline.h"
#include "frontend/clang/driver/ReadingLog.h"
#include "support/Paths.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

static void fold(uint64_t &Key, uint64_t More) {
  const uint64_t Both[] = {Key, More};
  Key =
      llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(Both), sizeof Both});
}

namespace {

class Recorder : public PPCallbacks {
public:
  Recorder(Preprocessor &PP, HeaderTexts &Texts)
      : PP(PP), Sources(PP.getSourceManager()), Texts(Texts), Macros(PP, All),
        Names(PP, All) {}

  /// Returns whether the token is one of the main file.
  bool noteToken(const Token &Next);
  compat::DirectiveSource::Directives directivesOf(FileEntryRef File) {
    return Asked.IsSystem ? Texts.directivesOf(pathOf(File, PP)) : std::nullopt;
  }
  Opening finish(const Token &Last) {
    Macros.finish(Texts);
    return {findMovable(std::move(All), Ended), MpiHasAlternative,
            std::move(AbsentHeaders), std::move(Macros.LateMacros),
            Sources.getDecomposedExpansionLoc(Last.getLocation()).second};
  }

  /// A header of the program's was read under another name than was asked for,
  /// and so perhaps from another folder.
  bool HasMisnamedHeader = false;

  void InclusionDirective(SourceLocation Hash, const Token &Keyword,
                          StringRef Name, bool, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    Asked = {Name.str(), SrcMgr::isSystem(Kind),
             Keyword.getIdentifierInfo()->getPPKeywordID() == tok::pp_include &&
                 isBetweenDeclarations() && !Sources.isInSystemHeader(Hash),
             File ? File->getName() : ""};
  }
  bool FileNotFound(StringRef Name) override {
    current().LacksHeader = true;
    if (!Open.back().IsSystem)
      fold(current().Key, llvm::xxh3_64bits(Name));
    // The limits move with a directive that fails alike.
    Asked = {Name.str(), /*IsSystem=*/true, isBetweenDeclarations()};
    if (AbsentHeaders.empty())
      defineLimits(PP);
    AbsentHeaders.emplace_back(Name);
    return true;
  }
  void FileSkipped(const FileEntryRef &File, const Token &,
                   SrcMgr::CharacteristicKind) override;
  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    Reason == LexedFileChangeReason::EnterFile ? enter(File, Kind) : leave();
  }
  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override;

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    noteSet(Name);
    if (!Name.getIdentifierInfo()->isStr("MPI_COMM_WORLD") || Open.size() == 1)
      return;
    current().IsLibrary = true;
    MpiHasAlternative = isIncludedInBranch(Open.back().File, Sources);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    noteSet(Name);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (!Open.back().IsSystem)
      Macros.expand(*Name.getIdentifierInfo(), Open.back().Number);
  }
  void If(SourceLocation Where, SourceRange, ConditionValueKind) override {
    noteCondition(Where);
  }
  void Elif(SourceLocation Where, SourceRange, ConditionValueKind,
            SourceLocation) override {
    noteCondition(Where);
  }
  void Ifdef(SourceLocation Where, const Token &,
             const MacroDefinition &) override {
    noteCondition(Where);
  }
  void Ifndef(SourceLocation Where, const Token &Name,
              const MacroDefinition &) override {
    noteCondition(Where);
    Missed = {Name.getIdentifierInfo(), Where};
  }
  void Endif(SourceLocation, SourceLocation If) override {
    if (Open.back().Guard == If)
      Open.back().Guard = {};
  }
  using PPCallbacks::Elifdef;
  void Elifdef(SourceLocation Where, const Token &,
               const MacroDefinition &) override {
    noteCondition(Where);
  }
  using PPCallbacks::Elifndef;
  void Elifndef(SourceLocation Where, const Token &,
                const MacroDefinition &) override {
    noteCondition(Where);
  }

private:
  struct OpenFile {
    FileID File;
    /// Of its inclusion.
    unsigned Number = 0;
    bool IsSystem = false;
    /// It has no inclusion of its own.
    bool IsNested = false;
    bool IsOfFlag = false;
    /// The outermost open `#ifndef X` that `#define X` follows.
    SourceLocation Guard;
  };
  /// The last directive that includes a file.
  struct Request {
    std::string Name;
    bool IsSystem = false, IsMovable = false;
    /// The name under which the search found the file; empty if it did not.
    StringRef Found;
  };

  Inclusion &current() { return All[Open.back().Number]; }
  bool isBetweenDeclarations() const { return Depth == 0 && HasEnded; }
  unsigned begin(Inclusion New);
  unsigned beginSystem();
  void end(unsigned Number);
  void enter(FileID File, SrcMgr::CharacteristicKind Kind);
  void leave();
  /// Nothing may pass the current inclusion, in either direction.
  void noteBarrier();
  void noteSet(const Token &Name);
  void noteCondition(SourceLocation Keyword);

  Preprocessor &PP;
  const SourceManager &Sources;
  HeaderTexts &Texts;
  std::vector<Inclusion> All;
  std::vector<unsigned> Ended;
  MacroUses Macros;
  DeclaredNames Names;
  SmallVector<OpenFile, 16> Open;
  /// The inclusion that first read each file.
  llvm::DenseMap<const FileEntry *, unsigned> Readers;
  Request Asked;
  std::optional<bool> MpiHasAlternative;
  std::optional<unsigned> Barrier;
  /// The name and the place of the last directive, if that was an `#ifndef`.
  std::pair<const IdentifierInfo *, SourceLocation> Missed;
  /// Of braces and parentheses.
  int Depth = 0;
  /// Of the last declaration. A function or a namespace needs no semicolon.
  bool HasEnded = true, EndsInBrace = false;
  std::vector<std::string> AbsentHeaders;
};

class OpeningAction : public PreprocessorFrontendAction {
public:
  explicit OpeningAction(HeaderTexts &Texts) : Texts(Texts) {}

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    auto Owned = std::make_unique<Recorder>(PP, Texts);
    Recorder &Record = *Owned;
    PP.addPPCallbacks(std::move(Owned));
    compat::DirectiveSource Shortened(
        PP, [&](FileEntryRef File) { return Record.directivesOf(File); });
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    Token Next;
    do
      PP.Lex(Next);
    while (Next.isNot(tok::eof) && !Record.noteToken(Next));
    Result = Record.finish(Next);
    HasMisnamedHeader = Record.HasMisnamedHeader;
  }

  Opening Result;
  bool HasMisnamedHeader = false;

private:
  HeaderTexts &Texts;
};

} // namespace

bool Recorder::noteToken(const Token &Next) {
  const OpenFile &In = Open.back();
  if (In.IsSystem)
    return false;
  current().HasCode = true;
  current().RepeatsCode |= In.Guard.isInvalid();
  Names.note(Next, In.Number);
  Depth += int(Next.isOneOf(tok::l_brace, tok::l_paren)) -
           int(Next.isOneOf(tok::r_brace, tok::r_paren));
  if (Depth == 0) {
    HasEnded = Next.is(tok::semi) || (Next.is(tok::r_brace) && EndsInBrace);
    EndsInBrace = !HasEnded &&
                  (EndsInBrace || Next.isOneOf(tok::r_paren, tok::kw_namespace,
                                               tok::kw_extern));
  }
  // A stand-in's declaration is as sure to be needed as a macro.
  if (In.IsOfFlag && Next.is(tok::identifier))
    Macros.set(Next, /*IsDefault=*/false, In.Number);
  else if (!Next.isAnnotation() && Next.getIdentifierInfo())
    Macros.mention(*Next.getIdentifierInfo(), In.Number);
  return Open.size() == 1;
}

unsigned Recorder::begin(Inclusion New) {
  New.Includer = Open.empty() ? 0 : Open.back().Number;
  New.IsWithinGuard = !Open.empty() && Open.back().Guard.isValid();
  New.FollowsCode = llvm::any_of(
      Open, [&](const OpenFile &Each) { return All[Each.Number].HasCode; });
  if (Barrier)
    New.Reads.push_back(*Barrier);
  All.push_back(std::move(New));
  return All.size() - 1;
}

unsigned Recorder::beginSystem() {
  const std::string Directive = "#include <" + Asked.Name + ">\n";
  const unsigned Number =
      begin({.Directive = Asked.IsMovable ? Directive : "",
             .Key = llvm::xxh3_64bits(Directive),
             .IsGuarded = Asked.Name != "assert.h" && Asked.Name != "cassert",
             .IsLibrary = true});
  Macros.includeSystem(Number);
  Names.includeSystem(Asked.Name, Number);
  return Number;
}

void Recorder::end(unsigned Number) {
  fold(current().Key, All[Number].Key);
  Ended.push_back(Number);
}

void Recorder::FileSkipped(const FileEntryRef &File, const Token &,
                           SrcMgr::CharacteristicKind Kind) {
  if (!SrcMgr::isSystem(Kind)) {
    const unsigned Reader = Readers.lookup(File);
    current().Reads.push_back(Reader);
    fold(current().Key, All[Reader].Key);
  } else if (!Open.back().IsSystem) {
    end(beginSystem());
  }
}

void Recorder::enter(FileID File, SrcMgr::CharacteristicKind Kind) {
  const OptionalFileEntryRef Ref = Sources.getFileEntryRefForID(File);
  const std::string Path = Ref ? pathOf(*Ref, PP) : "";
  const bool IsInSystem = !Open.empty() && Open.back().IsSystem;
  // The predefined macros are the same for all, like those of a system header.
  OpenFile New{.File = File, .IsSystem = !Ref || SrcMgr::isSystem(Kind)};
  if (!Ref && !SrcMgr::isSystem(Kind)) {
    New.IsNested = true;
  } else if (New.IsSystem && IsInSystem) {
    New.IsNested = true;
    New.Number = Open.back().Number;
  } else if (New.IsSystem) {
    New.Number = beginSystem();
    // Unless it moves, the headers after it may need its declarations.
    All[New.Number].HasCode = Ref && All[New.Number].IsGuarded;
    All[New.Number].LacksHeader = !Ref;
  } else {
    // What a system header finds in the tree depends on the main file.
    if (IsInSystem)
      current().Directive.clear();
    New.IsOfFlag = isFlagHeader(Path);
    HasMisnamedHeader |= !Open.empty() && !Readers.contains(*Ref) &&
                         Ref->getName() != Asked.Found;
    New.Number =
        begin({.Directive = Asked.IsMovable && !isWithin(Path, TreeFolder) &&
                                    !StringRef(Path).contains('"')
                                ? includeDirective(Path)
                                : "",
               .Key = llvm::xxh3_64bits(Path),
               .IsGuarded = Open.empty()});
  }
  if (Ref && Readers.try_emplace(*Ref, New.Number).second) {
    All[New.Number].Bytes += Ref->getSize();
    if (New.IsSystem)
      Macros.enterSystem(Texts.index(Path), New.Number);
  }
  Open.push_back(New);
}

void Recorder::leave() {
  const OpenFile Left = Open.pop_back_val();
  if (Left.IsNested)
    return;
  Inclusion &Own = All[Left.Number];
  if (!Left.IsSystem)
    Own.IsGuarded = PP.getHeaderSearchInfo().isFileMultipleIncludeGuarded(
        *Sources.getFileEntryRefForID(Left.File));
  if (!isBetweenDeclarations())
    Own.Directive.clear();
  end(Left.Number);
}

void Recorder::PragmaDirective(SourceLocation Where, PragmaIntroducerKind) {
  const char *Text = Sources.getCharacterData(Where);
  const StringRef Line(Text, strcspn(Text, "\r\n"));
  if (Open.back().IsSystem ||
      Line.split("pragma").second.ltrim().starts_with("once"))
    return;
  current().HasCode = true;
  if (llvm::none_of(
          std::array{"pack", "ms_struct", "align", "_macro", "poison"},
          [&](StringRef Word) { return Line.contains(Word); }))
    return;
  current().RepeatsCode |= Open.back().Guard.isInvalid();
  noteBarrier();
}

void Recorder::noteBarrier() {
  llvm::append_range(current().Reads, Ended);
  for (const OpenFile &Each : llvm::drop_end(Open))
    if (All[Each.Number].HasCode || Macros.hasSet(Each.Number))
      current().Reads.push_back(Each.Number);
  Barrier = Open.back().Number;
}

void Recorder::noteSet(const Token &Name) {
  const IdentifierInfo &Macro = *Name.getIdentifierInfo();
  OpenFile &In = Open.back();
  if (In.IsSystem) {
    if (In.Number > 0)
      Macros.setInSystem(Macro, In.Number);
    return;
  }
  const auto [Tested, If] = std::exchange(Missed, {});
  if (Tested == &Macro && In.Guard.isInvalid())
    In.Guard = If;
  Macros.set(Name, Tested == &Macro, In.Number);
}

void Recorder::noteCondition(SourceLocation Keyword) {
  if (Open.back().IsSystem)
    return;
  Missed = {};
  const auto [File, Offset] = Sources.getDecomposedLoc(Keyword);
  const StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  Token Next;
  Raw.LexFromRawLexer(Next);
  for (Raw.LexFromRawLexer(Next);
       !Next.isAtStartOfLine() && Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next))
    if (Next.is(tok::raw_identifier) &&
        !Macros.test(*PP.LookUpIdentifierInfo(Next), Open.back().Number))
      noteBarrier();
}

/// Whether each directive leads both to the same file.
static bool findAlike(const Source &A, const Source &B) {
  using llvm::sys::path::parent_path;
  return A.Config->Family == B.Config->Family &&
         A.Config->Tree == B.Config->Tree &&
         (!A.Config->Tree || parent_path(A.File) == parent_path(B.File));
}

Opening OpeningReader::read(const Source &Unit, size_t CommonMacros) {
  const bool IsReused = First && findAlike(*First, Unit);
  if (IsReused) {
    Clang->restart(Unit.File);
  } else {
    Clang.emplace(*Unit.Config, Unit.File, Texts.files());
    First = &Unit;
  }
  PreprocessorOptions &Flags = Clang->instance().getPreprocessorOpts();
  Flags.Macros = Unit.Config->Invocation->getPreprocessorOpts().Macros;
  dropOwnFlags(*Clang, CommonMacros);
  Flags.Includes = provideOwnFlags(*Clang, Unit, CommonMacros);
  OpeningAction Action(Texts);
  Clang->run(Action);
  if (IsReused && Action.HasMisnamedHeader) {
    First = nullptr;
    return read(Unit, CommonMacros);
  }
  return Clang->errors().HidesText ? Opening() : std::move(Action.Result);
}

#include "frontend/clang/driver/Outline.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/driver/TreeView.h"
#include "frontend/clang/driver/UnwrittenNames.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

std::string mpitc::frontend::definitionOf(const Preprocessor &PP,
                                          const IdentifierInfo &Macro) {
  const MacroInfo *Info = PP.getMacroInfo(&Macro);
  if (!Info)
    return {};
  const SourceManager &Sources = PP.getSourceManager();
  const auto [File, Offset] =
      Sources.getDecomposedLoc(Info->getDefinitionLoc());
  const OptionalFileEntryRef Ref = Sources.getFileEntryRefForID(File);
  return Ref ? std::to_string(Ref->getUniqueID().getFile()) + ":" +
                   std::to_string(Offset)
             : "predefined";
}

static bool isStandardHeader(StringRef Name) {
  static constexpr StringRef OfC[] = {"ctype.h",  "float.h",  "limits.h",
                                      "math.h",   "stdint.h", "stdio.h",
                                      "stdlib.h", "string.h", "time.h"};
  // <cassert> is read anew each time.
  return llvm::is_contained(OfC, Name) ||
         (Name != "cassert" && llvm::all_of(Name, [](char C) {
            return isLowercase(C) || C == '_';
          }));
}

/// Much code sets these for old compilers. C++11 has made the switches of
/// <stdint.h> meaningless, and has a name for the current function.
static bool isObsoleteSwitch(StringRef Macro) {
  return Macro == "__STDC_LIMIT_MACROS" || Macro == "__STDC_CONSTANT_MACROS" ||
         Macro == "__STDC_FORMAT_MACROS" || Macro == "__func__";
}

/// Programs define these in case the library does not. Whose definition holds
/// changes no type and no integer.
static bool isCommonFallback(StringRef Macro) {
  static constexpr StringRef Names[] = {
      "DBL_EPSILON", "DBL_MAX",  "DBL_MIN", "FLT_EPSILON", "FLT_MAX", "FLT_MIN",
      "MAXDOUBLE",   "MAXFLOAT", "M_E",     "M_LN10",      "M_LN2",   "M_PI",
      "M_PI_2",      "M_PI_4",   "M_SQRT2", "NULL"};
  return llvm::is_contained(Names, Macro);
}

namespace {

class Watcher : public PPCallbacks {
public:
  Watcher(Preprocessor &PP, Outliner &Shared, Outline &Outlined)
      : PP(PP), Sources(PP.getSourceManager()), Shared(Shared),
        Outlined(Outlined), Begins(Outlined.Begins) {}

  /// Returns whether the token is one of the main file.
  bool noteToken(const Token &Next) {
    Open.back().IsMovable = false;
    Braces += int(Next.is(tok::l_brace)) - int(Next.is(tok::r_brace));
    return Open.size() == 1;
  }

  void InclusionDirective(SourceLocation, const Token &Keyword, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    NextIsSystem = SrcMgr::isSystem(Kind);
    NextName = Name;
    NextIsStandard = false;
    if (Keyword.getIdentifierInfo()->getPPKeywordID() != tok::pp_include) {
      Open.back().IsMovable = false;
    } else if (File && NextIsSystem && mayMoveLibrary() &&
               isStandardHeader(Name)) {
      NextIsStandard = true;
      Begins.Libraries.push_back(
          {"#include <" + NextName + ">\n", 0, Begins.Events.size()});
    }
  }
  bool FileNotFound(StringRef Name) override {
    Outlined.AbsentHeaders.emplace_back(Name);
    // The errors that may follow would make a precompiled header useless.
    for (Level &Each : Open)
      Each.IsMovable = false;
    return true;
  }
  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    Reason == LexedFileChangeReason::EnterFile ? enter(File) : leave();
  }
  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override {
    const StringRef Line(Sources.getCharacterData(Where),
                         strcspn(Sources.getCharacterData(Where), "\r\n"));
    Open.back().IsMovable &=
        Line.split("pragma").second.ltrim().starts_with("once");
    if (!Open.back().IsSystem &&
        (Line.contains("pack") || Line.contains("ms_struct") ||
         Line.contains("align") || Line.contains("_macro")))
      Begins.Events.push_back({Precondition::Form::Packs});
  }

  void MacroDefined(const Token &Name, const MacroDirective *New) override {
    note(New->getMacroInfo()->isFunctionLike()
             ? Precondition::Form::SetsFunctionLike
             : Precondition::Form::Sets,
         *Name.getIdentifierInfo());
    Open.back().IsMpi |=
        Name.getIdentifierInfo()->getName() == "MPI_COMM_WORLD";
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    note(Precondition::Form::Sets, *Name.getIdentifierInfo());
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    noteRead(Name);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    noteRead(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    noteRead(Name);
  }
  void If(SourceLocation Where, SourceRange, ConditionValueKind) override {
    noteCondition(Where);
  }
  void Elif(SourceLocation Where, SourceRange, ConditionValueKind,
            SourceLocation) override {
    noteCondition(Where);
  }

  compat::DirectiveSource::Directives directivesOf(FileEntryRef File) {
    return NextIsSystem ? Shared.directivesOf(pathOf(File)) : std::nullopt;
  }

private:
  struct Level {
    OptionalFileEntryRef File;
    std::string Directive;
    bool IsSystem = false, IsMpi = false;
    /// It only includes a header of the tree.
    bool Forwards = false;
    /// It has only included headers and handled macros so far.
    bool IsMovable = true;
    std::string Included;
    std::vector<Precondition> Needs;
    /// It is the last of the outline's libraries.
    bool IsStandard = false;
    // As they were when it was entered.
    size_t OwnBefore = 0, SystemBefore = 0, LibrariesBefore = 0,
           EventsBefore = 0;
    uint64_t BytesBefore = 0, PathsBefore = 0;
  };

  std::string pathOf(FileEntryRef File) const {
    SmallString<256> Path(File.getName());
    PP.getFileManager().makeAbsolutePath(Path);
    return Path.str().str();
  }
  void enter(FileID File);
  void leave();
  bool mayMoveLibrary() const {
    return PP.getLangOpts().CPlusPlus && Braces == 0 && !Open.back().IsSystem;
  }
  void noteLibrary(const Level &Left);
  void note(Precondition::Form Kind, const IdentifierInfo &Macro) {
    Level &In = Open.back();
    if (In.IsSystem || !In.File || isCommonFallback(Macro.getName()) ||
        (PP.getLangOpts().CPlusPlus11 && isObsoleteSwitch(Macro.getName())))
      return;
    Precondition Need{Kind, Macro.getName().str(), definitionOf(PP, Macro)};
    if (In.IsMovable)
      In.Needs.push_back(Need);
    if (PP.getLangOpts().CPlusPlus)
      Begins.Events.push_back(std::move(Need));
  }
  void noteRead(const Token &Name) {
    note(Precondition::Form::Reads, *Name.getIdentifierInfo());
  }
  void noteCondition(SourceLocation Directive);

  Preprocessor &PP;
  const SourceManager &Sources;
  Outliner &Shared;
  Outline &Outlined;
  Opening &Begins;
  int Braces = 0;
  std::vector<Level> Open;
  /// Of the files that have been read to their end, each once.
  uint64_t Bytes = 0;
  llvm::DenseSet<const FileEntry *> Counted;
  /// Of the headers found in the tree, which depend on the main file. One that
  /// is still open is no part of a prefix.
  uint64_t PathsHash = 0;
  std::string NextName;
  bool NextIsSystem = false, NextIsStandard = false;
};

class OutlineAction : public PreprocessorFrontendAction {
public:
  OutlineAction(Outliner &Shared, bool IsWhole)
      : Shared(Shared), IsWhole(IsWhole) {}

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    auto Owned = std::make_unique<Watcher>(PP, Shared, Outlined);
    Watcher &Watch = *Owned;
    PP.addPPCallbacks(std::move(Owned));
    compat::DirectiveSource Shortened(
        PP, [&](FileEntryRef File) { return Watch.directivesOf(File); });
    Outlined.IsCxx = PP.getLangOpts().CPlusPlus;
    PP.IgnorePragmas();
    if (!IsWhole)
      PP.SetMacroExpansionOnlyInDirectives();
    PP.EnterMainSourceFile();
    Token Next;
    UnwrittenNames Names(PP);
    do {
      PP.Lex(Next);
      Names.note(Next);
    } while (Next.isNot(tok::eof) && (!Watch.noteToken(Next) || IsWhole));
    Outlined.UnwrittenNames = Names.take();
  }

  Outline Outlined;

private:
  Outliner &Shared;
  const bool IsWhole;
};

} // namespace

/// No callback tells of a name in a condition that is not a macro.
void Watcher::noteCondition(SourceLocation Directive) {
  if (Open.back().IsSystem)
    return;
  const auto [File, Offset] = Sources.getDecomposedLoc(Directive);
  const StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  Token Next;
  Raw.LexFromRawLexer(Next);
  for (Raw.LexFromRawLexer(Next);
       !Next.isAtStartOfLine() && Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next))
    if (Next.is(tok::raw_identifier))
      note(Precondition::Form::Reads,
           *PP.getIdentifierInfo(Next.getRawIdentifier()));
}

void Watcher::enter(FileID File) {
  Level New{.File = Sources.getFileEntryRefForID(File),
            .IsStandard = std::exchange(NextIsStandard, false),
            .OwnBefore = Outlined.OwnHeaders.size(),
            .SystemBefore = Outlined.SystemHeaders.size(),
            .LibrariesBefore = Begins.Libraries.size(),
            .EventsBefore = Begins.Events.size(),
            .BytesBefore = Bytes,
            .PathsBefore = PathsHash};
  New.IsSystem = New.File && NextIsSystem;
  New.IsMovable =
      New.File && !New.IsSystem && (Open.empty() || Open.back().IsMovable);
  if (New.File && !Open.empty()) {
    const std::string Path = pathOf(*New.File);
    New.Directive = New.IsSystem ? "#include <" + NextName + ">\n"
                                 : "#include \"" + Path + "\"\n";
    New.Forwards = isWithin(Path, TreeFolder);
    if (!isInMemory(Path)) {
      New.Needs.push_back({Precondition::Form::IsOpen, Path});
      (New.IsSystem ? Outlined.SystemHeaders : Outlined.OwnHeaders)
          .push_back(Path);
    }
  }
  Open.push_back(std::move(New));
}

void Watcher::noteLibrary(const Level &Left) {
  // What it finds in the tree would depend on the main file.
  const bool IsAlike = Left.PathsBefore == PathsHash;
  if (!Left.File) {
    // What the flags define and include is part of every precompiled header.
    Begins.Events.resize(Left.EventsBefore);
    Begins.Libraries.resize(Left.LibrariesBefore);
  } else if (Left.IsStandard) {
    Begins.Libraries.resize(Left.LibrariesBefore - !IsAlike);
    if (IsAlike)
      Begins.Libraries.back().Bytes = Bytes - Left.BytesBefore;
  } else if (Left.IsMpi && IsAlike && mayMoveLibrary() &&
             !Open.back().Forwards &&
             PP.getHeaderSearchInfo().isFileMultipleIncludeGuarded(
                 *Left.File)) {
    Begins.Libraries.resize(Left.LibrariesBefore);
    Begins.Events.resize(Left.EventsBefore);
    Begins.Libraries.push_back(
        {Left.Directive, Bytes - Left.BytesBefore, Left.EventsBefore});
  }
}

void Watcher::leave() {
  const Level Left = std::move(Open.back());
  Open.pop_back();
  if (Left.File && Counted.insert(*Left.File).second)
    Bytes += Left.File->getSize();
  if (Left.File && !Left.IsSystem && Open.back().Forwards)
    PathsHash =
        llvm::xxh3_64bits(std::to_string(PathsHash) + pathOf(*Left.File));
  noteLibrary(Left);
  if (Left.IsMpi) {
    Outlined.OwnHeaders.resize(Left.OwnBefore);
    Outlined.SystemHeaders.resize(Left.SystemBefore);
  }
  // The unit includes a prefix's headers once more, which must do nothing.
  Level &Parent = Open.back();
  const bool OnlyIncludes =
      Left.IsMovable && llvm::none_of(Left.Needs, [](const Precondition &Need) {
        return Need.Kind != Precondition::Form::IsOpen;
      });
  Parent.IsMovable &=
      !Left.File || Left.IsSystem || OnlyIncludes ||
      PP.getHeaderSearchInfo().isFileMultipleIncludeGuarded(*Left.File);
  if (!Parent.IsMovable)
    return;
  Parent.Included += Left.Directive;
  Prefix &New = Begins.Prefixes.emplace_back(
      Prefix{.Text = "// " + std::to_string(PathsHash) + "\n",
             .Bytes = Bytes,
             .Libraries = Begins.Libraries.size(),
             .Events = Begins.Events.size()});
  for (const Level &L : Open) {
    New.Text += L.Included;
    llvm::append_range(New.Needs, L.Needs);
  }
}

std::optional<ArrayRef<Outliner::Directive>>
Outliner::directivesOf(StringRef Path) {
  auto [Known, IsNew] = ByPath.try_emplace(Path);
  Scanned &Own = Known->second;
  if (IsNew) {
    const llvm::ErrorOr<StringRef> Text = Files.read(Path);
    Own.Failed = !Text || scanSourceForDependencyDirectives(*Text, Own.Tokens,
                                                            Own.Directives);
  }
  return Own.Failed ? std::nullopt : std::optional(ArrayRef(Own.Directives));
}

Outline Outliner::outline(const Configuration &Config, StringRef File,
                          bool IsWhole) {
  Compiler Clang(Config, File, Files);
  OutlineAction Action(*this, IsWhole);
  Action.Outlined.IsIncomplete = !Clang.run(Action) && Clang.errors().HidesText;
  return std::move(Action.Outlined);
}

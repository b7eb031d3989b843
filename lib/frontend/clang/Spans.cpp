#include "frontend/clang/Spans.h"
#include "support/ProjectHeaders.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

ir::Span Spans::placeInTemplate(StringRef Path, SourceLocation Where) {
  const OptionalFileEntryRef Ref =
      Sources.getFileManager().getOptionalFileRef(Path);
  if (!Ref)
    return {};
  auto &Writable = const_cast<SourceManager &>(Sources);
  const FileID Template = Writable.getOrCreateFileID(*Ref, SrcMgr::C_User);
  const PresumedLoc Line = Sources.getPresumedLoc(Where);
  return place(
      Sources.translateLineCol(Template, Line.getLine(), Line.getColumn()));
}

ir::Span Spans::place(SourceLocation Where) {
  if (Where.isInvalid())
    return {};
  Where = Sources.getFileLoc(Where);
  const auto [File, Offset] = Sources.getDecomposedLoc(Where);
  // A generated header has the lines of its template, but not its offsets.
  const OptionalFileEntryRef Ref = Sources.getFileEntryRefForID(File);
  if (StringRef Path = Ref ? Ref->getName() : "";
      Path.consume_front(ProjectHeaders::GeneratedFolder))
    return placeInTemplate(Path, Where);
  auto [Entry, IsNew] = Files.try_emplace(File);
  if (IsNew && Ref)
    Entry->second = &Output.Files.emplace_back(
        ir::SourceFile{Sources.getFileManager().getCanonicalName(*Ref).str(),
                       Sources.isInSystemHeader(Where)});
  return {Entry->second, Offset};
}

CharSourceRange Spans::inFile(SourceRange Tokens) const {
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Tokens),
                                  Sources, Context.getLangOpts());
}

ir::Span Spans::range(SourceRange Tokens) {
  const CharSourceRange Bytes = inFile(Tokens);
  if (Bytes.isInvalid())
    return place(Tokens.getBegin());
  ir::Span Result = place(Bytes.getBegin());
  if (isInMemory(Sources.getFilename(Bytes.getBegin())))
    return Result;
  Result.Length = Sources.getFileOffset(Bytes.getEnd()) - Result.Offset;
  return Result;
}

StringRef Spans::text(SourceRange Tokens) const {
  const CharSourceRange Bytes = inFile(Tokens);
  return Bytes.isValid()
             ? Lexer::getSourceText(Bytes, Sources, Context.getLangOpts())
             : StringRef();
}

std::optional<ir::Edit> Spans::include(StringRef Header, SourceLocation User) {
  ir::Span Where = place(User);
  if (!Where.File || Where.File->IsSystem ||
      isInMemory(Sources.getFilename(Sources.getFileLoc(User))))
    return std::nullopt;
  const StringRef Text =
      Sources.getBufferData(Sources.getFileID(Sources.getFileLoc(User)));
  if (Text.contains(Header.split('.').first))
    return std::nullopt;
  // Whatever condition guards mpi.h also guards the code that uses it.
  SmallVector<StringRef, 1> Found;
  for (const char *Directive : {"#[ \t]*include.*mpi\\.h", "#[ \t]*include"})
    if (llvm::Regex(Directive, llvm::Regex::Newline)
            .match(Text.take_front(Where.Offset), &Found)) {
      Where.Offset = Found[0].begin() - Text.begin();
      return ir::Edit{Where,
                      ("#include <" + Header + ">" + Text.detectEOL()).str()};
    }
  return std::nullopt;
}

const std::string *Spans::aliasOf(const Expr &Handle) {
  const StringRef Name = text(Handle.getSourceRange());
  return isValidAsciiIdentifier(Name) && !mpi::findPredefined(Name)
             ? &Output.Aliases.emplace_back(Name)
             : nullptr;
}

ir::Argument Spans::describe(const Expr &Argument) {
  ir::Argument Result{.Written = range(Argument.getSourceRange()),
                      .Text = text(Argument.getSourceRange()).str()};
  if (Result.Text.empty()) {
    llvm::raw_string_ostream Printed(Result.Text);
    Argument.IgnoreParenCasts()->printPretty(Printed, nullptr,
                                             Context.getPrintingPolicy());
  }
  if (!Argument.isInstantiationDependent() && Argument.HasSideEffects(Context))
    Result.Written.Length = 0;
  return Result;
}

#include "checkout/FortranCode.h"
#include "support/Names.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;

StringRef checkout::takeName(StringRef &Code) {
  Code = Code.ltrim();
  const StringRef Name = !Code.empty() && isAlpha(Code[0])
                             ? Code.take_while(isInIdentifier)
                             : Code.take_front(0);
  Code = Code.drop_front(Name.size());
  return Name;
}

bool checkout::isFortranText(StringRef Path, StringRef Text) {
  if (const FileKind Kind = kindOf(Path);
      Kind == FileKind::Fortran || Kind == FileKind::Source)
    return Kind == FileKind::Fortran;
  bool HasStatement = false;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.trim();
    if (!Line.contains('!') && (Line.ends_with(";") || Line.ends_with("{")))
      return false;
    const std::string First = takeName(Line).lower();
    HasStatement |=
        is_contained({"call", "character", "common", "implicit", "integer",
                      "logical", "parameter", "real", "subroutine", "use"},
                     First) ||
        (First == "include" && !Line.empty());
  }
  return HasStatement;
}

/// A file that is only included may have either form.
static bool isComment(StringRef Line, bool IsFixedForm) {
  return Line.starts_with("*") ||
         (Line.starts_with("c") &&
          (IsFixedForm || Line.trim() == "c" ||
           (Line.starts_with("c  ") &&
            !Line.drop_front().ltrim().starts_with("="))));
}

static bool continuesInFixedForm(StringRef Line) {
  return (Line.size() > 5 && Line.starts_with("     ") &&
          !StringRef(" 0\t\r").contains(Line[5])) ||
         (Line.size() > 1 && Line[0] == '\t' && Line[1] != '0' &&
          isDigit(Line[1]));
}

std::string checkout::fortranCode(StringRef Text, bool IsFixedForm) {
  std::string Code = Text.lower();
  auto Blank = [&](size_t Begin, size_t End) {
    std::fill(Code.begin() + Begin, Code.begin() + End, ' ');
  };
  const size_t First = Text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  Blank(0, First);
  // The end of the last line that held code.
  size_t LastEnd = 0;
  bool IsContinued = false, InDirective = false;
  char Quote = 0;
  for (size_t Begin = First, End = 0; Begin < Code.size(); Begin = End + 1) {
    End = std::min(Code.find('\n', Begin), Code.size());
    const StringRef Line = StringRef(Code).slice(Begin, End);
    const bool HasMark = IsFixedForm && continuesInFixedForm(Line);
    InDirective |= !HasMark && Line.ltrim().starts_with("#");
    if (InDirective || isComment(Line, IsFixedForm) || Line.trim().empty() ||
        (!HasMark && Line.ltrim().starts_with("!"))) {
      InDirective &= Line.rtrim().ends_with("\\");
      Blank(Begin, End);
      continue;
    }
    const size_t Indent = Begin + Line.size() - Line.ltrim().size();
    if (HasMark || IsContinued)
      Blank(LastEnd, Indent + (HasMark || Code[Indent] == '&'));
    else
      Quote = 0;
    const bool IsOpenEnded =
        StringRef(Code).slice(Begin, End).rtrim().ends_with("&");
    for (size_t At = Begin; At < End; ++At) {
      char &C = Code[At];
      if (Quote && C != Quote)
        C = ' ';
      else if (C == '\'' || C == '"')
        Quote = Quote ? 0 : C;
      else if (C == '!')
        Blank(At, End);
      else if (C == ';')
        C = '\n';
    }
    const StringRef Kept = StringRef(Code).slice(Begin, End).rtrim();
    IsContinued = Quote ? IsOpenEnded : Kept.ends_with("&");
    LastEnd = IsContinued && !Quote ? Begin + Kept.size() - 1 : End;
  }
  return Code;
}

void checkout::forEachStatement(StringRef Code,
                                function_ref<void(StringRef)> Visit) {
  for (const StringRef Line : split(Code, '\n'))
    if (const StringRef Statement = Line.ltrim(" \t0123456789").rtrim();
        !Statement.empty())
      Visit(Statement);
}

StringRef checkout::moduleDefinedBy(StringRef Statement) {
  const StringRef Keyword = takeName(Statement);
  if (Keyword == "submodule")
    Statement = Statement.split(')').second;
  else if (Keyword != "module")
    return {};
  const StringRef Name = takeName(Statement);
  return Statement.empty() ? Name : "";
}

StringRef checkout::moduleUsedBy(StringRef Statement) {
  const StringRef Keyword = takeName(Statement);
  Statement = Statement.ltrim();
  if (Keyword == "submodule" && Statement.consume_front("(")) {
    // Its parent leads on to the ancestor.
    Statement = Statement.split(')').first;
    Statement = Statement.substr(Statement.find(':') + 1);
  } else if (Keyword != "use") {
    return {};
  } else if (Statement.starts_with(",") || Statement.starts_with("::")) {
    Statement = Statement.split("::").second;
  }
  return takeName(Statement);
}

#include "fix/Continuation.h"
#include "fix/Lines.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fix;

constexpr size_t FixedColumns = 72, FixedMargin = 6;

/// Whether \p Line counts only with OpenMP or with debug lines.
static bool hasSentinel(StringRef Line, bool IsFixedForm) {
  return Line.ltrim().starts_with("!$") ||
         (IsFixedForm && !Line.empty() && !isSpace(Line[0]) &&
          !isDigit(Line[0]));
}

/// \p Line without its comment.
static StringRef codeOf(StringRef Line, bool IsFixedForm) {
  const size_t Sentinel = Line.ltrim().starts_with("!$") ? Line.find('!') : -1;
  char Quote = 0;
  for (const auto [At, C] : enumerate(Line))
    if (Quote)
      Quote = C == Quote ? 0 : Quote;
    else if (At == Sentinel || (IsFixedForm && At == FixedMargin - 1))
      continue;
    else if (C == '\'' || C == '"')
      Quote = C;
    else if (C == '!')
      return Line.take_front(At).rtrim();
  return Line.rtrim();
}

/// In fixed form, a tab in the margin leads to the first column of code.
static size_t widthOf(StringRef Line, bool IsFixedForm) {
  const size_t Tab = Line.take_front(FixedMargin).find('\t');
  return Line.size() +
         (IsFixedForm && Tab != StringRef::npos ? FixedMargin - Tab - 1 : 0);
}

/// Whether the layout of an include file suits free and fixed form alike.
static bool suitsBothForms(StringRef Text) {
  return all_of(split(Text, '\n'), [](StringRef Line) {
    const StringRef Code = codeOf(Line, /*IsFixedForm=*/false);
    if (Code.starts_with("#") || Code.starts_with("     &"))
      return true;
    const StringRef Margin = Code.take_front(FixedMargin).split('\t').first;
    return Margin.ltrim(" 0123456789").empty() &&
           Code.size() <= FixedColumns + Code.ends_with("&") &&
           (!Code.ends_with("&") || Code.size() > FixedColumns);
  });
}

namespace {

class LineFitter {
public:
  LineFitter(const ir::SourceFile &File, StringRef Text)
      : File(File), Text(Text), Columns(File.Columns),
        MayContinue(!File.IsIncluded || !suitsBothForms(Text)),
        Break(File.IsFixedForm ? (Text.detectEOL() + "     &").str()
                               : ("&" + Text.detectEOL() + "    &").str()) {
    if (!MayContinue)
      Columns = FixedColumns;
  }

  /// For an edit that adds whole lines.
  std::optional<std::string> fitLines(const ir::Edit &E) const;
  /// For an edit within a line.
  std::optional<std::string> fitPart(const ir::Edit &E,
                                     const diagnostics::Fix &Remedy) const;

private:
  /// Breaks new \p Code, which begins after so many columns, where it must.
  std::optional<std::string> wrap(StringRef Code, size_t Taken) const;
  StringRef codeAround(size_t Offset) const {
    return codeOf(Text.substr(lineBegin(Text, Offset)).split('\n').first,
                  File.IsFixedForm);
  }

  const ir::SourceFile &File;
  const StringRef Text;
  size_t Columns;
  /// No continuation suits both source forms at every line length.
  const bool MayContinue;
  const std::string Break;
};

} // namespace

std::optional<std::string> LineFitter::wrap(StringRef Code,
                                            size_t Taken) const {
  std::string Wrapped;
  // Free form needs a column for the ampersand.
  const size_t Last = Columns - (File.IsFixedForm || !MayContinue ? 0 : 1);
  while (Taken + widthOf(Code, File.IsFixedForm) > Last) {
    const StringRef Fitting = Code.take_front(
        Last - Taken - (widthOf(Code, File.IsFixedForm) - Code.size()));
    const size_t Cut = Fitting.find_last_of(",(=+:") + 1;
    if (!MayContinue || Cut == 0 || Fitting.find_first_of("'\"") < Cut)
      return std::nullopt;
    Wrapped += Code.take_front(Cut).str() + Break;
    Code = Code.drop_front(Cut);
    Taken = FixedMargin;
  }
  return Wrapped + Code.str();
}

std::optional<std::string> LineFitter::fitLines(const ir::Edit &E) const {
  std::string Fitted;
  size_t Taken =
      widthOf(Text.slice(lineBegin(Text, E.Replaced.Offset), E.Replaced.Offset),
              File.IsFixedForm);
  ListSeparator Between("\n");
  for (const StringRef Line : split(E.Text, '\n')) {
    const StringRef Code = Line.rtrim();
    const std::optional<std::string> Wrapped = Code.empty() ? ""
                                               : Taken < Columns
                                                   ? wrap(Code, Taken)
                                                   : std::nullopt;
    if (!Wrapped)
      return std::nullopt;
    Fitted += (StringRef(Between) + *Wrapped + Line.substr(Code.size())).str();
    Taken = 0;
  }
  return Fitted;
}

std::optional<std::string>
LineFitter::fitPart(const ir::Edit &E, const diagnostics::Fix &Remedy) const {
  const size_t Begin = lineBegin(Text, E.Replaced.Offset),
               End = E.Replaced.end().Offset;
  const StringRef Code = codeAround(Begin);
  size_t Width = widthOf(Code, File.IsFixedForm);
  for (const ir::Edit &Other : Remedy.Edits)
    if (Other.Replaced.File == &File &&
        lineBegin(Text, Other.Replaced.Offset) == Begin &&
        !StringRef(Other.Text).contains('\n'))
      Width += std::max<size_t>(Other.Text.size(), Other.Replaced.Length) -
               Other.Replaced.Length;
  const bool JoinsLines = lineBegin(Text, End) != Begin;
  if (!JoinsLines && (Width <= Columns || E.Text.size() <= E.Replaced.Length))
    return E.Text;
  if (!MayContinue || hasSentinel(Code, File.IsFixedForm))
    return std::nullopt;

  const size_t Before = E.Replaced.Offset - Begin;
  // An ampersand must not be left alone on its line.
  const bool FitsHere =
      Before + E.Text.size() < Columns / 2 ||
      (!File.IsFixedForm && Code.take_front(Before).trim(" \t&").empty());
  const std::optional<std::string> Wrapped =
      wrap(E.Text, FitsHere ? Before : FixedMargin);
  if (!Wrapped)
    return std::nullopt;
  const bool HasRest = End < lineBegin(Text, End) + codeAround(End).size();
  return (FitsHere ? "" : Break) + *Wrapped + (HasRest ? Break : "");
}

std::optional<std::string> fix::fitToLine(const ir::Edit &E,
                                          const diagnostics::Fix &Remedy,
                                          StringRef Text) {
  const ir::SourceFile &File = *E.Replaced.File;
  if (!File.Columns)
    return E.Text;
  // Any edit would shift the sequence number of a punched card into the code.
  const StringRef Line =
      Text.substr(lineBegin(Text, E.Replaced.Offset)).split('\n').first;
  if (File.IsFixedForm &&
      widthOf(codeOf(Line, true), true) > size_t(File.Columns))
    return std::nullopt;
  const LineFitter Fitter(File, Text);
  return StringRef(E.Text).contains('\n') ? Fitter.fitLines(E)
                                          : Fitter.fitPart(E, Remedy);
}

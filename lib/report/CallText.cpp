#include "report/CallText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;

/// A bracket that a macro closes would let a call run on to the end of the
/// file.
static constexpr size_t Longest = 4096;

namespace {

/// Yields the characters that mean something, one by one.
class CodeReader {
public:
  CodeReader(StringRef Text, const ir::SourceFile &File, size_t Offset)
      : Text(Text), File(File), Next(Offset) {}

  /// Zero at the end of the text, or of a Fortran statement.
  char read();
  /// The rest of the literal that \p Quote has opened.
  StringRef readLiteral(char Quote);
  size_t offset() const { return Next; }

private:
  StringRef rest() const { return Text.substr(Next); }
  size_t endOfLine(size_t From) const {
    return std::min(Text.find_first_of("\r\n", From), Text.size());
  }
  /// Each of these is true if it has skipped something.
  bool skipInC();
  bool skipInFortran();
  bool skipToContinuation();

  const StringRef Text;
  const ir::SourceFile &File;
  size_t Next;
  /// The line has ended in an ampersand.
  bool IsContinued = false;
};

} // namespace

bool CodeReader::skipInC() {
  if (rest().starts_with("//"))
    Next = endOfLine(Next);
  else if (rest().starts_with("/*"))
    Next = std::min(Text.find("*/", Next + 2), Text.size() - 2) + 2;
  else if (isSpace(Text[Next]) || Text[Next] == '\\')
    ++Next;
  else
    return false;
  return true;
}

/// From the end of a line.
bool CodeReader::skipToContinuation() {
  constexpr size_t MarkColumn = 5;
  for (size_t Begin = Next + 1; Begin < Text.size();
       Begin = endOfLine(Begin) + 1) {
    const StringRef Line = Text.slice(Begin, endOfLine(Begin));
    const bool IsMarked = File.IsFixedForm && Line.size() > MarkColumn &&
                          Line.starts_with("     ") &&
                          !StringRef(" 0").contains(Line[MarkColumn]);
    const bool IsMarkedAfterTab = File.IsFixedForm && Line.size() > 1 &&
                                  Line[0] == '\t' && Line[1] != '0' &&
                                  isDigit(Line[1]);
    if (!IsMarked &&
        (Line.trim().empty() || StringRef("!#").contains(Line.ltrim()[0]) ||
         (File.IsFixedForm && StringRef("cC*").contains(Line[0]))))
      continue;
    Next = Begin + (IsMarked ? MarkColumn + 1 : IsMarkedAfterTab ? 2 : 0);
    return std::exchange(IsContinued, false) || IsMarked || IsMarkedAfterTab;
  }
  return false;
}

bool CodeReader::skipInFortran() {
  const char C = Text[Next];
  if (C == '\r' || C == '\n')
    return skipToContinuation();
  const size_t Column = Next - (Text.rfind('\n', Next) + 1);
  if (C == '!' || (File.IsFixedForm && Column >= size_t(File.Columns))) {
    IsContinued |= C == '&';
    Next = endOfLine(Next);
    return true;
  }
  if (C != '&' && !isSpace(C))
    return false;
  // An ampersand may also begin the line that goes on.
  IsContinued |= C == '&' && !Text.substr(Next - Column, Column).trim().empty();
  ++Next;
  return true;
}

char CodeReader::read() {
  const bool IsFortran = File.Columns != 0;
  for (size_t Before = Next; Next < Text.size(); Before = Next) {
    if (IsFortran ? skipInFortran() : skipInC())
      continue;
    if (isSpace(Text[Before]))
      break;
    ++Next;
    return IsFortran ? toLower(Text[Before]) : Text[Before];
  }
  return 0;
}

StringRef CodeReader::readLiteral(char Quote) {
  const size_t Begin = Next, Last = endOfLine(Next);
  while (Next < Last && Text[Next] != Quote)
    Next += Text[Next] == '\\' && File.Columns == 0 ? 2 : 1;
  Next = std::min(Next + 1, Last);
  return Text.slice(Begin, Next);
}

/// Whether \p C, after a closing bracket, goes on with the same call, as in
/// `peer(2).send(x)`.
static bool goesOn(char C) { return StringRef(".%([").contains(C); }

CallText report::readCall(ir::Span Where, FileStore &Files) {
  CallText Call{.End = Where.Offset};
  const ErrorOr<StringRef> Text = Files.read(Where.File->Path);
  if (!Text)
    return Call;
  CodeReader Code(*Text, *Where.File, Where.Offset);
  for (int Depth = 0; Call.Code.size() < Longest;) {
    const char C = Code.read();
    const bool IsArrow =
        C == '-' && Text->substr(Code.offset()).starts_with(">");
    const bool IsClosed =
        StringRef(Call.Code).ends_with(")") && !goesOn(C) && !IsArrow;
    if (C == 0 || (Depth == 0 && (IsClosed || StringRef(",;)]}").contains(C))))
      break;
    // After a digit, an apostrophe only groups the digits.
    const bool Quotes =
        C == '"' ||
        (C == '\'' && (Call.Code.empty() || !isHexDigit(Call.Code.back())));
    Call.Code += C;
    if (Quotes)
      Call.Code += Code.readLiteral(C);
    Depth += StringRef("([{").contains(C) - StringRef(")]}").contains(C);
    Call.End = Code.offset();
  }
  return Call;
}

size_t report::countEarlierLikes(ir::Span Where, FileStore &Files) {
  // The whole of a huge file would be read again for each finding.
  constexpr size_t Near = 1 << 16;
  const ErrorOr<StringRef> Text = Files.read(Where.File->Path);
  if (!Text)
    return 0;
  const StringRef Rest = Text->substr(Where.Offset, Longest);
  return Text->take_front(Where.Offset)
      .take_back(Near)
      .count(Rest.take_front(Rest.find_first_of(",)\r\n")));
}

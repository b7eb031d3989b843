#include "fix/Diff.h"
#include "fix/Lines.h"
#include "support/Escapes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fix;
using clang::tooling::Replacement;

static size_t endOf(const Replacement &E) {
  return E.getOffset() + E.getLength();
}

std::string fix::edited(StringRef Text, size_t Begin, size_t End,
                        ArrayRef<Replacement> Edits) {
  std::string Result;
  for (const Replacement &E : Edits) {
    Result += Text.slice(Begin, E.getOffset());
    Result += E.getReplacementText();
    Begin = endOf(E);
  }
  return Result + Text.slice(Begin, End).str();
}

/// Returns the number of lines.
static size_t printLines(char Mark, StringRef Text, raw_ostream &Out) {
  size_t Count = 0;
  for (; !Text.empty(); ++Count) {
    const auto [Line, Rest] = Text.split('\n');
    Out << Mark << Line
        << (Line.size() == Text.size() ? "\n\\ No newline at end of file\n"
                                       : "\n");
    Text = Rest;
  }
  return Count;
}

/// Takes the edits whose lines, with so much \p Context around each, touch.
static ArrayRef<Replacement> takeNear(ArrayRef<Replacement> &Edits,
                                      StringRef Text, unsigned Context) {
  size_t Count = 1;
  while (Count < Edits.size() &&
         lineBegin(Text, Edits[Count].getOffset(), Context) <=
             lineEnd(Text, endOf(Edits[Count - 1]), Context))
    ++Count;
  return std::exchange(Edits, Edits.drop_front(Count)).take_front(Count);
}

/// A name with a control character is quoted, as git does it.
static std::string headingOf(StringRef Side, StringRef Name) {
  const std::string Path = (Side + Name.ltrim('/')).str();
  // A tab ends the name, which may hold spaces.
  if (forTerminal(Path) == Path)
    return Path + (Name.contains(' ') ? "\t" : "");
  std::string Quoted = "\"";
  raw_string_ostream(Quoted).write_escaped(Path) << '"';
  return Quoted;
}

void fix::printDiff(StringRef Name, StringRef Text, ArrayRef<Replacement> Edits,
                    raw_ostream &Out) {
  Out << formatv("--- {0}\n+++ {1}\n", headingOf("a/", Name),
                 headingOf("b/", Name));
  constexpr unsigned Context = 3;
  for (int64_t Growth = 0; !Edits.empty();) {
    ArrayRef<Replacement> Hunk = takeNear(Edits, Text, Context);
    size_t At = lineBegin(Text, Hunk.front().getOffset(), Context);
    const size_t End = lineEnd(Text, endOf(Hunk.back()), Context);
    const int64_t First = Text.take_front(At).count('\n') + 1;
    std::string Lines;
    raw_string_ostream Body(Lines);
    int64_t Kept = 0, Removed = 0, Added = 0;
    while (!Hunk.empty()) {
      const ArrayRef<Replacement> Change = takeNear(Hunk, Text, 0);
      const size_t Begin = lineBegin(Text, Change.front().getOffset());
      Kept += printLines(' ', Text.slice(At, Begin), Body);
      At = lineEnd(Text, endOf(Change.back()));
      Removed += printLines('-', Text.slice(Begin, At), Body);
      Added += printLines('+', edited(Text, Begin, At, Change), Body);
    }
    Kept += printLines(' ', Text.slice(At, End), Body);
    Out << formatv("@@ -{0},{1} +{2},{3} @@\n", First, Kept + Removed,
                   First + Growth, Kept + Added)
        // A patch must keep every byte, unless it is only there to be read.
        << (Out.is_displayed() ? forTerminal(Lines, "\t\n") : Lines);
    Growth += Added - Removed;
  }
}

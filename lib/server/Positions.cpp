#include "server/Positions.h"
#include "support/Escapes.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;

static StringRef nameAtStartOf(StringRef Text) {
  return Text.take_while(
      [](char C) { return clang::isAsciiIdentifierContinue(C); });
}

/// The units of UTF-16 that the character takes which \p Byte begins, if any.
static int unitsOf(unsigned char Byte) {
  return (Byte & 0xC0) == 0x80 ? 0 : Byte >= 0xF0 ? 2 : 1;
}

static Position positionOf(StringRef Path, size_t Offset, FileStore &Files) {
  const ArrayRef<size_t> Starts = Files.lineStarts(Path);
  const size_t Lines = upper_bound(Starts, Offset) - Starts.begin();
  if (Lines == 0)
    return {};
  Position Result{int(Lines - 1)};
  for (const char Byte :
       asUnicode(Files.read(Path)->slice(Starts[Lines - 1], Offset)))
    Result.Column += unitsOf(Byte);
  return Result;
}

Remark server::remarkAt(StringRef Path, size_t Offset, size_t Length,
                        std::string Text, FileStore &Files) {
  return {Path.str(), positionOf(Path, Offset, Files),
          positionOf(Path, Offset + Length, Files), std::move(Text)};
}

Remark server::remarkAt(ir::Span Where, std::string Text, FileStore &Files) {
  if (const ErrorOr<StringRef> Code = Files.read(Where.File->Path);
      Code && Where.Length == 0)
    Where.Length = nameAtStartOf(Code->substr(Where.Offset)).size();
  return remarkAt(Where.File->Path, Where.Offset, Where.Length, std::move(Text),
                  Files);
}

StringRef server::nameAt(StringRef Text, Position Where) {
  for (; Where.Line > 0 && !Text.empty(); --Where.Line) {
    Text = Text.substr(Text.find_first_of("\r\n"));
    Text = Text.substr(Text.starts_with("\r\n") ? 2 : 1);
  }
  Text = Text.take_front(Text.find_first_of("\r\n"));
  size_t At = 0;
  for (int Passed = 0;
       At < Text.size() && (Passed += unitsOf(Text[At])) <= Where.Column;)
    ++At;
  if (At == Text.size() || !clang::isAsciiIdentifierContinue(Text[At]))
    return {};
  while (At > 0 && clang::isAsciiIdentifierContinue(Text[At - 1]))
    --At;
  return nameAtStartOf(Text.substr(At));
}

#include "frontend/flang/read/Bodies.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;

StringRef fortran::withoutLabel(StringRef Statement) {
  return Statement.ltrim(" 0123456789").rtrim();
}

/// Fixed form has lost its blanks, so there `do i = 1, n` looks like an
/// assignment.
static bool isExecutable(StringRef Statement) {
  static constexpr StringRef Keywords[] = {
      "allocate", "associate",  "call",       "do",    "forall", "if",
      "select",   "selectcase", "selecttype", "where", "write"};
  const StringRef Name =
      Statement.take_while([](char C) { return isAlnum(C) || C == '_'; });
  const StringRef Rest = Statement.drop_front(Name.size()).ltrim();
  return is_contained(Keywords, Name) ||
         (!Name.empty() && !Name.starts_with("parameter") &&
          (Rest.starts_with("=") || Rest.starts_with("%") ||
           (Rest.starts_with(":") && !Rest.starts_with("::"))));
}

bool fortran::endsBody(StringRef Statement) {
  if (Statement == "contains" || Statement == "end")
    return true;
  return Statement.consume_front("end") && !Statement.contains('=') &&
         any_of(std::array{"subroutine", "function", "procedure", "program"},
                [&](StringRef Unit) {
                  return Statement.ltrim().starts_with(Unit);
                });
}

bool fortran::endsBodyMidLine(StringRef Cooked) {
  return any_of(split(Cooked, '\n'), [](StringRef Line) {
    return Line.contains(';') && any_of(split(Line, ';'), [](StringRef Piece) {
             return endsBody(withoutLabel(Piece));
           });
  });
}

void fortran::blankBodies(MutableArrayRef<char> Cooked) {
  const StringRef Text(Cooked.data(), Cooked.size());
  if (endsBodyMidLine(Text))
    return;
  bool IsInBody = false;
  for (const StringRef Line : split(Text, '\n')) {
    const StringRef Statement = withoutLabel(Line);
    IsInBody = IsInBody ? !endsBody(Statement) : isExecutable(Statement);
    if (IsInBody)
      std::fill_n(Cooked.begin() + (Line.begin() - Text.begin()), Line.size(),
                  ' ');
  }
}

#include "frontend/flang/read/Bodies.h"
#include "frontend/flang/translate/Sources.h"
#include "support/Names.h"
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
  const StringRef Name = Statement.take_while(isInName);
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

namespace {
struct Body {
  /// What comes between the procedure before and the body.
  StringRef Head;
  StringRef Text, End;
  /// It shares variables with a host, or with procedures inside it.
  bool IsEntangled = false;
};
} // namespace

static std::vector<Body> findBodies(StringRef Cooked) {
  if (fortran::endsBodyMidLine(Cooked))
    return {};
  std::vector<Body> All;
  const char *Head = Cooked.begin(), *Begin = nullptr;
  // For each CONTAINS that is open, how many bodies lie before it.
  SmallVector<size_t> Containers;
  bool FollowsEnd = false;
  for (const StringRef Line : split(Cooked, '\n')) {
    const StringRef Statement = fortran::withoutLabel(Line);
    if (Statement.empty() || (!Begin && Statement.starts_with("!")))
      continue;
    const bool Contains = Statement == "contains";
    const bool Ends = fortran::endsBody(Statement);
    if (!Begin && isExecutable(Statement))
      Begin = Line.begin();
    if (Begin && Ends)
      All.push_back({StringRef(Head, Begin - Head),
                     StringRef(Begin, Line.begin() - Begin), Statement,
                     Contains});
    // Two in a row end the last procedure in a host, and then that.
    if (FollowsEnd && Ends && !Containers.empty())
      for (Body &Each : drop_begin(All, Containers.pop_back_val()))
        Each.IsEntangled = true;
    else if (Contains)
      Containers.push_back(All.size());
    else if (Statement.starts_with("end type") && !Containers.empty() &&
             Containers.back() == All.size())
      Containers.pop_back();
    FollowsEnd = Ends && !Contains;
    if (Ends) {
      Head = Line.end();
      Begin = nullptr;
    }
  }
  return All;
}

static void blank(StringRef Part, MutableArrayRef<char> Cooked) {
  for (char &C : Cooked.slice(Part.begin() - Cooked.begin(), Part.size()))
    C = C == '\n' ? C : ' ';
}

void fortran::blankBodies(MutableArrayRef<char> Cooked) {
  for (const Body &Each : findBodies({Cooked.data(), Cooked.size()}))
    blank(Each.Text, Cooked);
}

static bool mayHoldCall(StringRef Text, const StringSet<> &Callees) {
  return any_of(fortran::namesIn(Text), [&](StringRef Name) {
    // Fixed form has lost the blank after a keyword.
    return Name.contains("mpi_") || Name.starts_with("entry") ||
           Callees.contains(Name) ||
           (Name.consume_front("call") && Callees.contains(Name));
  });
}

std::vector<StringRef> fortran::blankIdleBodies(MutableArrayRef<char> Cooked,
                                                const StringSet<> &Callees) {
  // Helpers are followed.
  constexpr size_t ShortBody = 120;
  std::vector<StringRef> Ends;
  for (const Body &Each : findBodies({Cooked.data(), Cooked.size()})) {
    // The first statements may not have been taken for such.
    auto Calls = [&](StringRef Line) {
      return (Line.contains("call") || Line.contains("entry")) &&
             mayHoldCall(Line, Callees);
    };
    if (Each.IsEntangled || namesIn(Each.Text).size() <= ShortBody ||
        mayHoldCall(Each.Text, Callees) ||
        any_of(split(Each.Head, '\n'), Calls))
      continue;
    blank(Each.Text, Cooked);
    Ends.push_back(Each.End);
  }
  return Ends;
}

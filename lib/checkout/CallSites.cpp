#include "checkout/CallSites.h"
#include "checkout/FortranCode.h"
#include "checkout/RawTokens.h"
#include "mpi/FortranNames.h"
#include "support/Paths.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
namespace tok = clang::tok;

static bool takesDatatype(StringRef Name) {
  const mpi::Routine *Row =
      Name.contains("MPI_") ? mpi::findRoutine(Name) : nullptr;
  return Row && Row->takesDatatype();
}

static std::vector<CallSite> findCallsInC(StringRef Text,
                                          const StringSet<> &Wrappers,
                                          size_t Begin, size_t End) {
  std::vector<CallSite> Found;
  if (Begin >= Text.size() ||
      (Wrappers.empty() && !Text.slice(Begin, End).contains("MPI_")))
    return Found;
  bool FollowsType = false;
  for (RawTokens Next(Text, Begin); !Next.atEnd() && Next.offset() < End;) {
    if (Next.beginsDirective()) {
      do
        Next.advance();
      while (!Next.beginsLine());
      FollowsType = false;
      continue;
    }
    const CallSite Site{Next.name(), Next.offset()};
    Next.advance();
    if (Next.is(tok::l_paren) && !FollowsType &&
        (takesDatatype(Site.Name) || Wrappers.contains(Site.Name)))
      Found.push_back(Site);
    FollowsType = !Site.Name.empty() &&
                  !is_contained({"return", "else", "do"}, Site.Name);
  }
  return Found;
}

const mpi::Routine *checkout::findDatatypeRoutine(StringRef Name) {
  const mpi::Routine *Row = mpi::findRoutine(mpi::routineNameInC(Name));
  return Row && Row->takesDatatype() ? Row : nullptr;
}

StringRef checkout::routineInMacro(StringRef Macro, StringRef Arguments) {
  // These statements may have an array in that place.
  if (is_contained({"allocate", "backspace", "case", "close", "deallocate",
                    "elsewhere", "endfile", "flush", "open", "read", "return",
                    "rewind", "selectcase", "stop", "wait", "where"},
                   Macro))
    return {};
  Arguments = Arguments.trim();
  if (!Arguments.consume_front("(") || !Arguments.consume_back(")"))
    return {};
  const StringRef Name = takeName(Arguments);
  Arguments = Arguments.trim();
  if (!Name.starts_with("mpi_") || !Arguments.starts_with("("))
    return {};
  int Depth = 0;
  const size_t End = Arguments.find_if([&](char Next) {
    Depth += int(Next == '(') - int(Next == ')');
    return Depth == 0;
  });
  return End + 1 == Arguments.size() ? Name : StringRef();
}

std::vector<CallSite> checkout::findCallStatements(StringRef Text,
                                                   bool IsFixedForm) {
  std::vector<CallSite> Found;
  const std::string Code = fortranCode(Text, IsFixedForm);
  forEachStatement(Code, [&](StringRef Statement) {
    StringRef Keyword = takeName(Statement);
    for (int Depth = 0; Keyword == "if" && !Statement.empty();) {
      const char Next = Statement.front();
      Statement = Statement.drop_front();
      Depth += int(Next == '(') - int(Next == ')');
      if (Next == ')' && Depth == 0)
        Keyword = takeName(Statement);
    }
    if (const StringRef Name = Keyword == "call"
                                   ? takeName(Statement)
                                   : routineInMacro(Keyword, Statement);
        !Name.empty()) {
      const uint32_t Offset = Name.data() - Code.data();
      Found.push_back({Text.substr(Offset, Name.size()), Offset});
    }
  });
  return Found;
}

CallFinder::CallFinder(StringRef Path, StringRef Text)
    : Text(Text), IsFortran(isFortranText(Path, Text)),
      IsFixedForm(isFixedFormSource(Path)) {}

std::vector<CallSite> CallFinder::find(const StringSet<> &Wrappers,
                                       size_t Begin, size_t End) const {
  if (!IsFortran)
    return findCallsInC(Text, Wrappers, Begin, End);
  std::vector<CallSite> Found;
  for (const auto [Name, Offset] :
       findCallStatements(Text.slice(Begin, End), IsFixedForm))
    if (findDatatypeRoutine(Name) || Wrappers.contains("call " + Name.lower()))
      Found.push_back({Name, uint32_t(Begin + Offset)});
  return Found;
}

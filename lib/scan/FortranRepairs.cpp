#include "scan/FortranRepairs.h"
#include "checkout/CallSites.h"
#include "checkout/FortranCode.h"
#include "frontend/flang/translate/Sources.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using checkout::takeName;
using fortran::Problem;

std::vector<Problem> scan::problemsToRepair(ArrayRef<Problem> All) {
  std::vector<Problem> Chosen;
  copy_if(All, std::back_inserter(Chosen), [](const Problem &Each) {
    return !Each.Path.empty() && !StringRef(Each.Text).starts_with("#error");
  });
  // A missing include may have defined the macros that the other statements
  // need.
  std::ranges::sort(Chosen, {}, [](const Problem &Each) {
    return std::tuple(Each.Absent.empty(), StringRef(Each.Path), Each.Line);
  });
  // After one that it cannot read, Flang takes no further declaration.
  if (!Chosen.empty())
    Chosen.erase(std::remove_if(Chosen.begin() + 1, Chosen.end(),
                                [](const Problem &Each) {
                                  return StringRef(Each.Text).contains(
                                      "misplaced");
                                }),
                 Chosen.end());
  return Chosen;
}

static std::string mark() { return ("!dir$ " + fortran::LostText).str(); }

/// What keeps the constructs around \p Statement whole. \p Next follows it.
static std::string standInFor(StringRef Statement, StringRef Next) {
  const StringRef Label = Statement.take_while(isDigit);
  StringRef Rest = Statement.drop_front(Label.size());
  StringRef Keyword = takeName(Rest);
  std::string Name;
  if (Rest = Rest.ltrim(); Rest.starts_with(":") && !Rest.starts_with("::")) {
    Name = Keyword.str() + ":";
    Rest = Rest.drop_front();
    Keyword = takeName(Rest);
  }
  const std::string Margin = formatv("{0,-6}{1}", Label, Name);
  const std::string Unknown = ("(" + fortran::LostText + ")").str();
  if (Statement.ends_with("then"))
    return Margin + (Keyword == "if" ? "if" : "else if") + Unknown + "then";
  if (Keyword == "do")
    return Margin + "do " + Rest.ltrim().take_while(isDigit).str() + " while" +
           Unknown;
  if (!Label.empty())
    return Margin + (Keyword == "format" ? "format()" : "continue");
  // No directive may stand between USE statements.
  return is_contained({"use", "import", "case"}, takeName(Next)) ? "" : mark();
}

static std::pair<size_t, size_t> boundsOfLine(StringRef Text, int Number) {
  size_t Begin = 0;
  for (int Line = 1; Line < Number && Begin < Text.size(); ++Line)
    Begin = std::min(Text.find('\n', Begin), Text.size() - 1) + 1;
  return {Begin, std::min(Text.find('\n', Begin), Text.size())};
}

bool scan::unwrapCall(std::string &Text, bool IsFixedForm, int Line) {
  static constexpr StringRef Keyword = "call";
  if (!StringRef(Text).contains_insensitive("mpi_"))
    return false;
  const std::string Code = checkout::fortranCode(Text, IsFixedForm);
  const auto [LineBegin, LineEnd] = boundsOfLine(Text, Line);
  bool IsChanged = false;
  checkout::forEachStatement(Code, [&](StringRef Statement) {
    const StringRef Macro = takeName(Statement);
    Statement = Statement.trim();
    if (Macro.size() < Keyword.size() ||
        Macro.begin() > Code.data() + LineEnd ||
        Statement.end() < Code.data() + LineBegin ||
        checkout::routineInMacro(Macro, Statement).empty())
      return;
    Text.replace(Macro.data() - Code.data(), Macro.size(),
                 Keyword.str().append(Macro.size() - Keyword.size(), ' '));
    Text[Statement.begin() - Code.data()] = ' ';
    Text[Statement.end() - 1 - Code.data()] = ' ';
    IsChanged = true;
  });
  return IsChanged;
}

bool scan::leaveOutStatement(std::string &Text, const Problem &At,
                             bool IsFixedForm, bool IsFirst,
                             StringSet<> &LostNames) {
  const auto [LineBegin, LineEnd] = boundsOfLine(Text, At.Line);
  const std::string Whole = checkout::fortranCode(Text, IsFixedForm);
  const StringRef Code = Whole;
  if (LineBegin >= LineEnd)
    return false;
  if (StringRef(Text).substr(LineBegin).ltrim(" \t").starts_with("#")) {
    if (At.Absent.empty())
      return false;
    const bool IsInStatement = LineEnd < Code.size() && Code[LineEnd] != '\n';
    Text.replace(LineBegin, LineEnd - LineBegin,
                 IsInStatement ? "" : standInFor("", Code.substr(LineEnd)));
    return true;
  }

  const size_t Place = std::min<size_t>(LineBegin + At.Column - 1, LineEnd - 1);
  const size_t Begin = Code.take_front(Place).rfind('\n') + 1,
               End = std::min(Code.find('\n', Place), Code.size());
  const StringRef Statement = Code.slice(Begin, End).trim();
  StringRef Rest = Statement.ltrim("0123456789");
  const StringRef Keyword = takeName(Rest);
  if (Statement.empty() || Statement.contains(fortran::LostText) ||
      (!IsFirst && (Keyword.starts_with("end") ||
                    is_contained({"else", "case", "contains"}, Keyword))))
    return false;
  if (is_contained({"allocatable", "common", "dimension", "equivalence",
                    "parameter", "pointer", "target"},
                   Keyword))
    for (const StringRef Name : fortran::namesIn(Rest))
      LostNames.insert(Name);

  // A statement that shares its line with others is only blanked.
  const bool IsAlone = (Begin == 0 || Text[Begin - 1] == '\n') &&
                       (End == Text.size() || Text[End] == '\n');
  std::string New = IsAlone ? standInFor(Statement, Code.substr(End)) : "";
  bool IsFirstLine = true;
  for (const StringRef Line : split(StringRef(Text).slice(Begin, End), '\n')) {
    if (!std::exchange(IsFirstLine, false))
      New += '\n' + (Line.starts_with("#") ? Line.str() : "");
    else if (!IsAlone)
      New.append(Line.size(), ' ');
  }
  Text.replace(Begin, End - Begin, New);
  return true;
}

bool scan::isFyppTemplate(StringRef Path, StringRef Text) {
  return Path.ends_with_insensitive(".fypp") ||
         (Text.contains("#:") && any_of(split(Text, '\n'), [](StringRef Line) {
            Line = Line.ltrim();
            return Line.consume_front("#:") &&
                   is_contained({"def", "for", "if", "include", "set"},
                                takeName(Line));
          }));
}

/// Makes each `${...}$` part of a name that nothing declares, and each
/// `@{...}@`.
static std::string withoutExpressions(StringRef Line) {
  std::string Plain = Line.str();
  for (const auto &[Open, Close] :
       {std::pair("${", "}$"), {"@{", "}@"}, {"#{", "}#"}})
    for (size_t At = 0; (At = Plain.find(Open, At)) != std::string::npos; ++At)
      if (const size_t End = Plain.find(Close, At); End != std::string::npos)
        for (size_t Each = At; Each < End + 2; ++Each)
          Plain[Each] = isAlnum(Plain[Each]) ? Plain[Each] : 'x';
  return Plain;
}

std::string scan::plainFortranOf(StringRef Path, StringRef Template,
                                 std::vector<Problem> &Problems) {
  std::string Plain;
  int Hidden = 0, Number = 0;
  bool Continues = false;
  for (const StringRef Line : split(Template, '\n')) {
    ++Number;
    StringRef Rest = Line.trim();
    const bool IsCall = Rest.starts_with("$:") || Rest.starts_with("@:");
    const bool IsDirective = Rest.consume_front("#:");
    const StringRef Keyword = IsDirective ? takeName(Rest) : "";
    const bool Hides =
        is_contained({"if", "def", "block", "call", "mute"}, Keyword);
    const bool Loses = Hidden == 0 && (IsCall || (Hides && Keyword != "def"));
    Hidden += int(Hides) -
              int(Hidden > 0 && is_contained({"endif", "enddef", "endblock",
                                              "endcall", "endmute"},
                                             Keyword));
    const bool IsPlain = !(Continues || IsCall || IsDirective || Hidden > 0 ||
                           Rest.starts_with("#!"));
    Continues = (Continues || IsCall || IsDirective) && Rest.ends_with("&");
    const std::string Kept = IsPlain ? withoutExpressions(Line)
                             : Loses ? mark()
                                     : "";
    if (Problems.empty() && (IsPlain ? Kept != Line : Loses || Hides))
      Problems.push_back({Path.str(), Number, 1,
                          "the conditionals, macros and expressions of fypp "
                          "are not expanded"});
    Plain += Kept + '\n';
  }
  return Plain;
}

#include "support/Directives.h"
#include "support/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;

bool mpitc::testsMpiVersion(StringRef Condition) {
  static const Regex Names("MPI_?(VERSION|[1-4]|GET_ADDRESS|TYPE_(CREATE|GET))|"
                           "(OLD|NEW|LEGACY)_?MPI|MPI_?(OLD|NEW|LEGACY)",
                           Regex::IgnoreCase);
  return Condition.contains_insensitive("mpi") && Names.match(Condition);
}

static StringRef takeName(StringRef &Text) {
  const StringRef Name = Text.ltrim().take_while(isInName);
  Text = Text.ltrim().drop_front(Name.size());
  return Name;
}

/// Whether \p Text begins with `ifndef NAME`, and its next line defines NAME.
static bool opensIncludeGuard(StringRef Text) {
  if (takeName(Text) != "ifndef")
    return false;
  const StringRef Name = takeName(Text);
  Text = Text.split('\n').second.ltrim();
  return Text.consume_front("#") && takeName(Text) == "define" &&
         takeName(Text) == Name;
}

Directives::Directives(StringRef Text) {
  // For each open `#if`, the innermost conditional outside it.
  std::vector<Conditional *> Outside;
  Conditional *Current = nullptr;
  for (size_t At = 0; (At = Text.find('#', At)) != StringRef::npos; ++At) {
    const StringRef Before = Text.take_front(At).rtrim(" \t");
    if (!Before.empty() && !Before.ends_with("\n") && !Before.ends_with("\r") &&
        Before != "\xEF\xBB\xBF")
      continue;
    const StringRef Line =
        Text.slice(At + 1, Text.find_first_of("\r\n", At)).ltrim(" \t");
    if (Line.starts_with("if")) {
      Outside.push_back(Current);
      if (!All.empty() || !opensIncludeGuard(Text.substr(At + 1)))
        Current = &Conditionals.emplace_back(
            Conditional{At, Current, testsMpiVersion(Line)});
    } else if (Line.starts_with("el") && Current && Current != Outside.back()) {
      Current->HasBranches = true;
      Current->TestsMpiVersion |= testsMpiVersion(Line);
    } else if (Line.starts_with("endif") && !Outside.empty()) {
      Current = Outside.back();
      Outside.pop_back();
    } else if (StringRef Rest = Line; takeName(Rest) == "define") {
      Macros.insert(takeName(Rest));
    }
    All.push_back({At, Current});
  }
}

bool Directives::hasDirectiveBetween(size_t Begin, size_t End) const {
  const auto First =
      std::ranges::lower_bound(All, Begin, {}, &Directive::Offset);
  return First != All.end() && First->Offset < End;
}

const Directives::Conditional *
Directives::conditionalAround(size_t Offset) const {
  const auto Next =
      std::ranges::lower_bound(All, Offset, {}, &Directive::Offset);
  return Next == All.begin() ? nullptr : std::prev(Next)->Within;
}

bool Directives::isConditional(size_t Offset, size_t FunctionBegin) const {
  for (const Conditional *C = conditionalAround(Offset); C; C = C->Outer)
    if (C->Begin > FunctionBegin || C->TestsMpiVersion)
      return true;
  return false;
}

bool Directives::isAlwaysCompiled(size_t Offset) const {
  return !conditionalAround(Offset);
}

bool Directives::hasAlternative(size_t Offset) const {
  for (const Conditional *C = conditionalAround(Offset); C; C = C->Outer)
    if (C->HasBranches)
      return true;
  return false;
}

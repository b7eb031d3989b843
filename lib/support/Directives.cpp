#include "support/Directives.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;

/// Knows `MPI_VERSION < 2`, `HAVE_MPI2`, `OLD_MPI`, `HAVE_MPI_GET_ADDRESS` and
/// their like, but not `USE_MPI`.
static bool testsMpiVersion(StringRef Condition) {
  static const Regex Names("MPI_?(VERSION|[1-4]|GET_ADDRESS|TYPE_(CREATE|GET))|"
                           "(OLD|NEW|LEGACY)_?MPI|MPI_?(OLD|NEW|LEGACY)",
                           Regex::IgnoreCase);
  return Condition.contains_insensitive("mpi") && Names.match(Condition);
}

Directives::Directives(StringRef Text) {
  std::vector<Conditional> Open;
  for (size_t At = 0; (At = Text.find('#', At)) != StringRef::npos; ++At) {
    const StringRef Before = Text.take_front(At).rtrim(" \t");
    if (!Before.empty() && !Before.ends_with("\n") && !Before.ends_with("\r") &&
        Before != "\xEF\xBB\xBF")
      continue;
    const StringRef Line =
        Text.slice(At + 1, Text.find_first_of("\r\n", At)).ltrim(" \t");
    if (Line.starts_with("if"))
      Open.push_back({At, !Open.empty() && Open.back().TestsMpiVersion});
    if (Line.starts_with("endif") && !Open.empty())
      Open.pop_back();
    if ((Line.starts_with("if") || Line.starts_with("elif")) && !Open.empty())
      Open.back().TestsMpiVersion |= testsMpiVersion(Line);
    All.push_back(
        {At, Open.empty() ? std::nullopt : std::optional(Open.back())});
  }
}

bool Directives::hasDirectiveBetween(size_t Begin, size_t End) const {
  const auto First =
      std::ranges::lower_bound(All, Begin, {}, &Directive::Offset);
  return First != All.end() && First->Offset < End;
}

bool Directives::isConditional(size_t Offset, size_t FunctionBegin) const {
  const auto Next =
      std::ranges::lower_bound(All, Offset, {}, &Directive::Offset);
  if (Next == All.begin())
    return false;
  const std::optional<Conditional> &Around = std::prev(Next)->Within;
  return Around && (Around->Begin > FunctionBegin || Around->TestsMpiVersion);
}

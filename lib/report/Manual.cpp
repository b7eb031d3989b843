#include "report/Manual.h"
#include "diagnostics/Checks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;

/// The name of each file, without its extension, and its text.
static constexpr std::pair<StringLiteral, StringLiteral> Pages[] = {
#include "Pages.inc"
};

static StringRef textOf(StringRef Name) {
  const auto *Found =
      find_if(Pages, [&](const auto &Page) { return Page.first == Name; });
  return Found == std::end(Pages) ? "" : StringRef(Found->second);
}

std::optional<report::CheckPage> report::findPage(StringRef Check) {
  if (is_contained(diagnostics::allCheckNames(), Check))
    Check = Check.split('-').second.split('-').second;
  const StringRef Row =
      textOf("README").split(("(" + Check + ".md) | ").str()).second;
  if (Row.empty())
    return std::nullopt;
  const StringRef Text = textOf(Check);
  const StringRef Opening = Text.split("\n\n").second.split("\n\n").first;
  return CheckPage{Row.split(" |").first, join(split(Opening, '\n'), " "),
                   Text};
}

#include "frontend/clang/MpiMentions.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;
using namespace mpitc::frontend;

static bool mentionsMpi(StringRef Text) {
  for (;;) {
    Text = Text.split("MPI").second;
    if (Text.empty())
      return false;
    // The word alone is prose, and the L is that of COMPILER.
    if ((isAsciiIdentifierContinue(Text.front()) || Text.starts_with("::")) &&
        !Text.starts_with("L") && !Text.starts_with_insensitive("_comm"))
      return true;
  }
}

bool MpiMentions::in(FileID File) {
  auto [Entry, IsNew] = Known.try_emplace(File);
  if (IsNew)
    Entry->second = mentionsMpi(Sources.getBufferData(File));
  return Entry->second;
}

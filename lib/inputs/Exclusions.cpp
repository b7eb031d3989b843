#include "inputs/Exclusions.h"
#include "support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc::inputs;

Expected<Exclusions> Exclusions::parse(ArrayRef<std::string> Globs) {
  Exclusions Result;
  for (StringRef Glob : Globs) {
    Glob.consume_front("./");
    Expected<GlobPattern> Parsed = GlobPattern::create(Glob.rtrim('/'));
    if (!Parsed)
      return createFileError("--exclude=" + Glob, Parsed.takeError());
    (Glob.starts_with("/") || Glob.starts_with("*/") ? Result.Absolute
                                                     : Result.Relative)
        .push_back(std::move(*Parsed));
  }
  return Result;
}

bool Exclusions::covers(StringRef File) const {
  auto Matches = [](ArrayRef<GlobPattern> Globs, StringRef Part) {
    return any_of(Globs, [&](const GlobPattern &G) { return G.match(Part); });
  };
  for (StringRef Above = File; !Above.empty();
       Above = sys::path::parent_path(Above))
    if (Matches(Absolute, Above))
      return true;
  const std::string Shown = displayed(File);
  for (StringRef Above = Shown; !Above.empty();
       Above = sys::path::parent_path(Above))
    for (StringRef Part = Above; !Part.empty(); Part = Part.split('/').second)
      if (Matches(Relative, Part))
        return true;
  return false;
}

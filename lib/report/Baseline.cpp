#include "report/Baseline.h"
#include "report/BaselineFormat.h"
#include "support/Encoding.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "support/ReplaceFile.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <set>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;

Baseline::Baseline(StringRef Given)
    : Path(resolve(Given)), Folder(resolve(sys::path::parent_path(Path))) {}

Expected<Baseline> Baseline::read(StringRef Path) {
  Baseline Made(Path);
  Expected<std::string> Text = readText(Path);
  if (Error Failed =
          Text ? parseBaseline(*Text).moveInto(Made.Entries) : Text.takeError())
    return createFileError(Path, std::move(Failed));
  return Made;
}

Expected<Baseline> Baseline::readToReplace(StringRef Path) {
  sys::fs::file_status Old;
  if (sys::fs::status(Path, Old) || (is_regular_file(Old) && !Old.getSize()))
    return Baseline(Path);
  if (!is_regular_file(Old))
    return createFileError(Path, createStringError("not a regular file"));
  return read(Path);
}

Baseline::Entry Baseline::entryFor(const rules::Finding &Found,
                                   FileStore &Files) const {
  const std::filesystem::path File = Found.Where.File->Path;
  return {identify(Found, File.lexically_relative(Folder).string(), Files),
          asUnicode(Found.Message)};
}

bool Baseline::isInScope(const Entry &Known, Scope Covers) const {
  const std::string File = resolve(Known.File, Folder);
  return !sys::fs::exists(File) || Covers(File, Known.Check);
}

std::vector<Baseline::Entry>
Baseline::apply(std::vector<rules::Finding> &Findings, FileStore &Files,
                Scope Covers) const {
  std::multiset<Entry> Unused(Entries.begin(), Entries.end());
  // A message may be reworded, so equal ones only have the first choice.
  for (const bool SameMessage : {true, false})
    erase_if(Findings, [&](const rules::Finding &Found) {
      const Entry Own = entryFor(Found, Files);
      const auto Match =
          Unused.lower_bound(SameMessage ? Own : Entry{Identity(Own)});
      if (Match == Unused.end() ||
          (SameMessage ? *Match != Own : Identity(*Match) != Identity(Own)))
        return false;
      Unused.erase(Match);
      return true;
    });

  std::vector<Entry> Stale;
  copy_if(Unused, std::back_inserter(Stale),
          [&](const Entry &Known) { return isInScope(Known, Covers); });
  return Stale;
}

Error Baseline::write(ArrayRef<rules::Finding> Findings, FileStore &Files,
                      Scope Covers) {
  std::vector<Entry> Made;
  for (const rules::Finding &Found : Findings)
    Made.push_back(entryFor(Found, Files));
  const std::set<Identity> Renewed(Made.begin(), Made.end());
  copy_if(Entries, std::back_inserter(Made), [&](const Entry &Known) {
    return !Renewed.contains(Known) && !isInScope(Known, Covers);
  });
  Entries = std::move(Made);
  sort(Entries);

  if (Error Failed = saveFile(Path, printBaseline(Entries)))
    return createFileError(displayed(Path), std::move(Failed));
  return Error::success();
}

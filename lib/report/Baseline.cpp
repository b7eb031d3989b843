#include "report/Baseline.h"
#include "project/Encoding.h"
#include "project/Paths.h"
#include "report/BaselineFormat.h"
#include "report/Escapes.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <set>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;

Baseline::Baseline(StringRef Given)
    : Path(project::resolve(Given)),
      Folder(project::resolve(sys::path::parent_path(Path))) {}

Expected<Baseline> Baseline::read(StringRef Path) {
  Baseline Made(Path);
  Expected<std::string> Text = project::readText(Path);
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
                                   project::FileStore &Files) const {
  const std::filesystem::path File = Found.Where.File->Path;
  return {identify(Found, File.lexically_relative(Folder).string(), Files),
          asUnicode(Found.Message)};
}

bool Baseline::isInScope(const Entry &Known, Scope Covers) const {
  const std::string File = project::resolve(Known.File, Folder);
  return !sys::fs::exists(File) || Covers(File, Known.Check);
}

std::vector<Baseline::Entry>
Baseline::apply(std::vector<rules::Finding> &Findings,
                project::FileStore &Files, Scope Covers) const {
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

Error Baseline::write(ArrayRef<rules::Finding> Findings,
                      project::FileStore &Files, Scope Covers) {
  std::vector<Entry> Made;
  for (const rules::Finding &Found : Findings)
    Made.push_back(entryFor(Found, Files));
  const std::set<Identity> Renewed(Made.begin(), Made.end());
  copy_if(Entries, std::back_inserter(Made), [&](const Entry &Known) {
    return !Renewed.contains(Known) && !isInScope(Known, Covers);
  });
  Entries = std::move(Made);
  sort(Entries);

  const ErrorOr<sys::fs::perms> Old = sys::fs::getPermissions(Path);
  const auto Fresh = static_cast<sys::fs::perms>(
      (sys::fs::all_read | sys::fs::all_write) & ~sys::fs::getUmask());
  if (Error Failed = project::replaceFile(Path, printBaseline(Entries),
                                          Old ? *Old : Fresh))
    return createFileError(project::displayed(Path), std::move(Failed));
  return Error::success();
}

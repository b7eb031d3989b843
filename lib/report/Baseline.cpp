#include "report/Baseline.h"
#include "project/Paths.h"
#include "report/Escapes.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <set>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;

constexpr int64_t Version = 1;

namespace mpitc::report {
// NOLINTNEXTLINE(misc-use-anonymous-namespace): json finds it by its argument
static bool fromJSON(const json::Value &Given, Baseline::Entry &Into,
                     json::Path At) {
  json::ObjectMapper Fields(Given, At);
  return Fields && Fields.map("file", Into.File) &&
         Fields.map("check", Into.Check) &&
         Fields.map("function", Into.Function) &&
         Fields.map("code", Into.Code) && Fields.map("message", Into.Message);
}
} // namespace mpitc::report

static Error parse(StringRef Text, std::vector<Baseline::Entry> &Into) {
  Text.consume_front("\xEF\xBB\xBF");
  Expected<json::Value> Whole = json::parse(Text);
  if (!Whole)
    return createStringError("not a baseline: " + toString(Whole.takeError()));
  json::Path::Root Root("the file");
  json::ObjectMapper Fields(*Whole, Root);
  int64_t Written = 0;
  if (Fields && Fields.map("baseline", Written) && Written != Version)
    return createStringError(
        formatv("the baseline has version {0}, but this release reads {1}",
                Written, Version));
  if (Written != Version || !Fields.map("findings", Into))
    return createStringError("not a baseline: " + toString(Root.getError()));
  return Error::success();
}

Baseline::Baseline(StringRef Given)
    : Path(project::resolve(Given)),
      Folder(project::resolve(sys::path::parent_path(Path))) {}

Expected<Baseline> Baseline::read(StringRef Path) {
  Baseline Made(Path);
  const auto Text = MemoryBuffer::getFile(Path);
  if (Error Failed = Text ? parse((*Text)->getBuffer(), Made.Entries)
                          : errorCodeToError(Text.getError()))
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

  json::Array List;
  for (const Entry &Known : Entries)
    List.push_back(json::Object{{"file", Known.File},
                                {"check", Known.Check},
                                {"function", Known.Function},
                                {"code", Known.Code},
                                {"message", Known.Message}});
  const std::string Text = formatv(
      "{0:2}\n", json::Value(json::Object{{"baseline", Version},
                                          {"findings", std::move(List)}}));
  const ErrorOr<sys::fs::perms> Old = sys::fs::getPermissions(Path);
  const auto Fresh = static_cast<sys::fs::perms>(
      (sys::fs::all_read | sys::fs::all_write) & ~sys::fs::getUmask());
  if (Error Failed = project::replaceFile(Path, Text, Old ? *Old : Fresh))
    return createFileError(project::displayed(Path), std::move(Failed));
  return Error::success();
}

#include "server/Documents.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LSP/Protocol.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;

static std::string writtenPathOf(StringRef Uri) {
  const std::optional<lsp::URIForFile> Parsed =
      expectedToOptional(lsp::URIForFile::fromURI(Uri));
  return Parsed && Uri.starts_with("file:") ? Parsed->file().str() : "";
}

std::string Documents::pathOf(StringRef Uri) {
  const std::string Written = writtenPathOf(Uri);
  return Written.empty() ? "" : resolve(Written);
}

std::string Documents::addFolder(StringRef Uri) {
  std::string Path = pathOf(Uri);
  if (!Path.empty())
    Folders[Path] = StringRef(writtenPathOf(Uri)).rtrim('/');
  return Path;
}

bool Documents::set(StringRef Uri, StringRef Text, int64_t Version) {
  const std::string Path = pathOf(Uri);
  if (kindOf(Path) == FileKind::Other)
    return false;
  Open[Path] = Text;
  ByPath[Path] = {Uri.str(), Version};
  return true;
}

bool Documents::close(StringRef Uri) {
  const std::string Path = pathOf(Uri);
  Open.erase(Path);
  return ByPath.erase(Path);
}

std::optional<int64_t> Documents::versionOf(StringRef Path) const {
  const auto Found = ByPath.find(Path);
  if (Found == ByPath.end())
    return std::nullopt;
  return Found->second.Version;
}

std::string Documents::uriOf(StringRef Path) const {
  if (const auto Found = ByPath.find(Path); Found != ByPath.end())
    return Found->second.Uri;
  std::string Written = Path.str();
  for (const auto &[Resolved, Given] : Folders)
    if (Resolved != "/" && isWithin(Path, Resolved))
      Written = Given + Path.substr(Resolved.size()).str();
  return "file://" + percentEncoded(Written, [](char C) {
           return !isAlnum(C) && !StringRef("/-._~").contains(C);
         });
}

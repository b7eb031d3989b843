#include "frontend/clang/driver/TreeView.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::frontend;

TreeView::TreeView(IntrusiveRefCntPtr<FileView> Below,
                   const ProjectHeaders &Headers, StringRef Source,
                   std::vector<std::string> Later)
    : ProxyFileSystem(Below), Below(std::move(Below)), Headers(Headers),
      Source(Source), Later(std::move(Later)) {}

/// Ends the note of a lookup whose name the system has too.
static constexpr StringRef InSystem = "\n";

static bool isServed(StringRef Path) {
  return isWithin(Path, TreeFolder) ||
         isWithin(Path, ProjectHeaders::GeneratedFolder);
}

std::optional<StringRef> TreeView::textOf(StringRef Path) {
  if (!isWithin(Path, TreeFolder)) {
    Below->Consulted.insert(Path);
    const StringRef Text = Headers.textOf(Path);
    return Text.empty() ? std::nullopt : std::optional(Text);
  }
  const StringRef Name = Path.substr(TreeFolder.size() + 1);
  // The tool has an mpi.h of its own, which beats a serial stub in the tree.
  const bool SystemHasIt =
      Name == "mpi.h" || any_of(Later, [&](StringRef Folder) {
        return Below->exists(Folder + "/" + Name);
      });
  Below->Consulted.insert((Path + (SystemHasIt ? InSystem : "")).str());
  const std::string Found = Headers.find(Name, Source, SystemHasIt);
  if (Found.empty())
    return std::nullopt;
  return StringSaver(Memory).save("#include \"" + Found + "\"\n");
}

ErrorOr<vfs::Status> TreeView::status(const Twine &Given) {
  const std::string Path = Given.str();
  if (!isServed(Path))
    return Below->status(Path);
  // Clang asks for a file's folder first, and takes a folder for no header.
  const std::optional<StringRef> Text = textOf(Path);
  return vfs::Status(Path, {~uint64_t(0), xxh3_64bits(Path)},
                     sys::toTimePoint(1), 0, 0, Text ? Text->size() : 0,
                     Text ? sys::fs::file_type::regular_file
                          : sys::fs::file_type::directory_file,
                     sys::fs::all_read);
}

ErrorOr<std::unique_ptr<vfs::File>>
TreeView::openFileForRead(const Twine &Given) {
  const std::string Path = Given.str();
  if (!isServed(Path))
    return Below->openFileForRead(Path);
  if (const std::optional<StringRef> Text = textOf(Path))
    return fileOf(*status(Path), *Text);
  return std::make_error_code(std::errc::no_such_file_or_directory);
}

uint64_t TreeView::fingerprint(StringRef Path, const ProjectHeaders &Headers,
                               StringRef Source) {
  if (!Path.consume_front(TreeFolder))
    return xxh3_64bits(Headers.textOf(Path));
  const bool SystemHasIt = Path.consume_back(InSystem);
  return xxh3_64bits(Headers.find(Path.substr(1), Source, SystemHasIt));
}

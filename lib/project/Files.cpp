#include "project/Files.h"
#include "frontend/clang/LlvmVersion.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc::project;

ErrorOr<vfs::Status> FileStore::status(StringRef Path) {
  const std::scoped_lock Lock(Guard);
  auto Known = Statuses.find(Path);
  if (Known == Statuses.end())
    Known = Statuses.try_emplace(Path, vfs::getRealFileSystem()->status(Path))
                .first;
  return Known->second;
}

ErrorOr<const FileStore::Contents *> FileStore::contents(StringRef Path) {
  const ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return Status.getError();
  const std::scoped_lock Lock(Guard);
  Contents &Known = Read[Status->getUniqueID()];
  if (!Known.Text) {
    auto Text = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/true,
                                      /*IsVolatile=*/true);
    if (!Text)
      return Text.getError();
    Known.Hash = xxh3_64bits((*Text)->getBuffer());
    Known.Text = std::move(*Text);
  }
  return &Known;
}

ErrorOr<StringRef> FileStore::read(StringRef Path) {
  const ErrorOr<const Contents *> Found = contents(Path);
  if (!Found)
    return Found.getError();
  return (*Found)->Text->getBuffer();
}

ArrayRef<size_t> FileStore::lineStarts(StringRef Path) {
  const ErrorOr<const Contents *> Found = contents(Path);
  if (!Found)
    return {};
  const std::scoped_lock Lock(Guard);
  std::vector<size_t> &Starts = (*Found)->LineStarts;
  if (Starts.empty()) {
    const StringRef Text = (*Found)->Text->getBuffer();
    Starts.push_back(Text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (const auto [At, C] : enumerate(Text))
      if (C == '\n' || (C == '\r' && !Text.substr(At).starts_with("\r\n")))
        Starts.push_back(At + 1);
  }
  return Starts;
}

uint64_t FileStore::fingerprint(StringRef Path) {
  enum : uint64_t { Missing, Folder };
  if (const ErrorOr<vfs::Status> Status = status(Path);
      Status && Status->isDirectory())
    return Folder;
  const ErrorOr<const Contents *> Found = contents(Path);
  return Found ? (*Found)->Hash : Missing;
}

namespace {

class StoredFile : public vfs::File {
public:
  StoredFile(vfs::Status Status, StringRef Text)
      : Status(std::move(Status)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBuffer(Text, Name.str());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  StringRef Text;
};

} // namespace

FileView::FileView(FileStore &Files, StringRef Directory)
    : ProxyFileSystem(vfs::createPhysicalFileSystem()), Files(Files),
      Directory(Directory) {
  // A build folder that is gone matters only to the paths that lead into it.
  std::ignore = ProxyFileSystem::setCurrentWorkingDirectory(Directory);
}

StringRef FileView::consult(const Twine &Path) {
  SmallString<256> Whole;
  Path.toVector(Whole);
  compat::makeAbsolute(Directory, Whole);
  return Consulted.insert(Whole).first->getKey();
}

ErrorOr<vfs::Status> FileView::status(const Twine &Path) {
  const ErrorOr<vfs::Status> Status = Files.status(consult(Path));
  return Status ? vfs::Status::copyWithNewName(*Status, Path) : Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
FileView::openFileForRead(const Twine &Path) {
  const ErrorOr<StringRef> Text = Files.read(consult(Path));
  if (!Text)
    return Text.getError();
  return std::make_unique<StoredFile>(
      vfs::Status::copyWithNewSize(*status(Path), Text->size()), *Text);
}

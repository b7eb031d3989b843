#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc;

static std::error_code checkReadable(const vfs::Status &File) {
  // Builds name it in place of a header that they do not want.
  static const ErrorOr<vfs::Status> Empty =
      vfs::getRealFileSystem()->status("/dev/null");
  if (File.isOther() && !(Empty && File.equivalent(*Empty)))
    return std::make_error_code(std::errc::operation_not_supported);
  if (File.getSize() > (FileStore::MostMegabytes << 20))
    return std::make_error_code(std::errc::file_too_large);
  return {};
}

ErrorOr<vfs::Status> FileStore::status(StringRef Path) {
  const std::scoped_lock Lock(Guard);
  auto Known = Statuses.find(Path);
  if (Known == Statuses.end())
    Known = Statuses.try_emplace(Path, vfs::getRealFileSystem()->status(Path))
                .first;
  if (Known->second)
    if (const auto Held = Read.find(Known->second->getUniqueID());
        Held != Read.end() && Held->second.IsOverlay)
      return vfs::Status::copyWithNewSize(*Known->second,
                                          Held->second.Text->getBufferSize());
  return Known->second;
}

ErrorOr<const FileStore::Contents *> FileStore::contents(StringRef Path) {
  const ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return Status.getError();
  if (const std::error_code Refused = checkReadable(*Status))
    return Refused;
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
  const ErrorOr<vfs::Status> Status = status(Path);
  if (!Status || Status->isDirectory())
    return Status ? Folder : Missing;
  const ErrorOr<const Contents *> Found = contents(Path);
  return Found ? (*Found)->Hash : Missing;
}

void FileStore::overlay(StringRef Path, StringRef Text) {
  const ErrorOr<vfs::Status> Status = status(Path);
  const std::scoped_lock Lock(Guard);
  if (Status)
    Read[Status->getUniqueID()] = {MemoryBuffer::getMemBufferCopy(Text, Path),
                                   xxh3_64bits(Text), /*IsOverlay=*/true};
}

bool FileStore::isOverlaid(StringRef Path) {
  const ErrorOr<const Contents *> Found = contents(Path);
  return Found && (*Found)->IsOverlay;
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

std::unique_ptr<vfs::File> mpitc::fileOf(vfs::Status Status, StringRef Text) {
  return std::make_unique<StoredFile>(std::move(Status), Text);
}

FileView::FileView(FileStore &Files, StringRef Directory)
    : ProxyFileSystem(vfs::createPhysicalFileSystem()), Files(Files),
      Directory(Directory) {
  // A build folder that is gone matters only to the paths that lead into it.
  std::ignore = ProxyFileSystem::setCurrentWorkingDirectory(Directory);
}

StringRef FileView::consult(const Twine &Path) {
  return Consulted.insert(absolute(Path, Directory)).first->getKey();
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
  return fileOf(vfs::Status::copyWithNewSize(*status(Path), Text->size()),
                *Text);
}

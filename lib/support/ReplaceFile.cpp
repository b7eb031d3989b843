#include "support/ReplaceFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <linux/limits.h>
#include <map>
#include <sys/xattr.h>

using namespace llvm;
using namespace mpitc;
using sys::fs::TempFile;

static const auto Private = sys::fs::owner_read | sys::fs::owner_write;

/// Access control lists and security labels are among these.
static std::map<std::string, std::string>
attributesOf(const std::string &Path) {
  auto Filled = [](std::string &Buffer, ssize_t Length) {
    return Buffer.substr(0, std::max<ssize_t>(Length, 0));
  };
  std::string Buffer(std::max(XATTR_LIST_MAX, XATTR_SIZE_MAX), '\0');
  const std::string Names =
      Filled(Buffer, listxattr(Path.c_str(), Buffer.data(), Buffer.size()));
  std::map<std::string, std::string> Found;
  for (const StringRef Name : split(Names, '\0'))
    if (!Name.empty())
      Found[Name.str()] =
          Filled(Buffer, getxattr(Path.c_str(), Name.begin(), Buffer.data(),
                                  Buffer.size()));
  return Found;
}

static std::error_code copyAttributes(StringRef From, const TempFile &To) {
  const auto Wanted = attributesOf(From.str());
  // A new file gets some from its folder.
  const auto Inherited = attributesOf(To.TmpName);
  for (const std::string &Name : make_first_range(Inherited))
    if (!Wanted.contains(Name) && fremovexattr(To.FD, Name.c_str()) != 0)
      return errnoAsErrorCode();
  for (const auto &Each : Wanted)
    if (const auto &[Name, Value] = Each;
        !is_contained(Inherited, Each) &&
        fsetxattr(To.FD, Name.c_str(), Value.data(), Value.size(), 0) != 0)
      return errnoAsErrorCode();
  return {};
}

static Error makeLike(StringRef Path, const TempFile &New) {
  auto Lost = [](StringRef What, std::error_code Cause) {
    return createStringError(Cause, "its " + What +
                                        " cannot be kept: " + Cause.message());
  };
  sys::fs::file_status Old, Fresh;
  if (const std::error_code Failed = sys::fs::status(Path, Old))
    return errorCodeToError(Failed);
  // Some file systems refuse even a change to the same owner.
  if (sys::fs::status(New.FD, Fresh) || Old.getUser() != Fresh.getUser() ||
      Old.getGroup() != Fresh.getGroup())
    if (const std::error_code Failed =
            sys::fs::changeFileOwnership(New.FD, Old.getUser(), Old.getGroup()))
      return Lost("owner", Failed);
  if (const std::error_code Failed = copyAttributes(Path, New))
    return Lost("extended attributes", Failed);
  if (const std::error_code Failed =
          sys::fs::setPermissions(New.FD, Old.permissions()))
    return Lost("mode", Failed);
  return Error::success();
}

/// A stream that kept its error would end the program.
static Error writeAll(raw_fd_ostream &Out, StringRef Text) {
  Out << Text;
  Out.flush();
  const std::error_code Failed = Out.error();
  Out.clear_error();
  return errorCodeToError(Failed);
}

/// A new file beside \p Path. Without a \p Mode, it is like the one there.
static Expected<TempFile> stage(StringRef Path, StringRef Text,
                                std::optional<sys::fs::perms> Mode) {
  Expected<TempFile> New = TempFile::create(sys::path::parent_path(Path) +
                                                "/.mpi-typecheck-%%%%%%%%",
                                            Mode.value_or(Private));
  if (!New)
    return New;
  raw_fd_ostream Out(New->FD, /*shouldClose=*/false);
  Error Failed = writeAll(Out, Text);
  if (!Failed && !Mode)
    Failed = makeLike(Path, *New);
  if (Failed)
    return joinErrors(std::move(Failed), New->discard());
  return New;
}

static Error install(Expected<TempFile> New, StringRef Path) {
  return New ? New->keep(Path) : New.takeError();
}

Error mpitc::writePrivateFile(StringRef Path, StringRef Text) {
  return install(stage(Path, Text, Private), Path);
}

Error mpitc::checkSoleLink(StringRef Path) {
  sys::fs::file_status Old;
  if (const std::error_code Failed =
          sys::fs::status(Path, Old, /*follow=*/false))
    return errorCodeToError(Failed);
  if (!is_regular_file(Old))
    return createStringError("it is not a regular file");
  return Old.getLinkCount() > 1 ? createStringError("it has other hard links")
                                : Error::success();
}

Error mpitc::checkReplaceable(StringRef Path) {
  if (Error Shared = checkSoleLink(Path))
    return Shared;
  Expected<TempFile> Trial = stage(Path, "", std::nullopt);
  return Trial ? Trial->discard() : Trial.takeError();
}

Error mpitc::replaceFile(StringRef Path, StringRef Text) {
  if (Error Shared = checkSoleLink(Path))
    return Shared;
  return install(stage(Path, Text, std::nullopt), Path);
}

Error mpitc::saveFile(StringRef Path, StringRef Text) {
  if (sys::fs::file_status Old; sys::fs::status(Path, Old, /*follow=*/false))
    return install(stage(Path, Text, sys::fs::all_read | sys::fs::all_write),
                   Path);
  if (sys::fs::can_write(Path) && !errorToBool(checkReplaceable(Path)))
    return replaceFile(Path, Text);
  std::error_code Failed;
  raw_fd_ostream Out(Path, Failed);
  return Failed ? errorCodeToError(Failed) : writeAll(Out, Text);
}

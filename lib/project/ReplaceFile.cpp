#include "project/Files.h"

using namespace llvm;

Error mpitc::project::replaceFile(StringRef Path, StringRef Text,
                                  sys::fs::perms Permissions) {
  Expected<sys::fs::TempFile> New =
      sys::fs::TempFile::create(Path + ".%%%%%%.tmp");
  if (!New)
    return New.takeError();
  raw_fd_ostream Out(New->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Text;
  const std::error_code Failed =
      Out.error() ? Out.error() : sys::fs::setPermissions(New->FD, Permissions);
  Out.clear_error();
  return Failed ? joinErrors(errorCodeToError(Failed), New->discard())
                : New->keep(Path);
}

#include "project/GeneratedFiles.h"
#include "project/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitc::project;

GeneratedFiles::GeneratedFiles()
    : Failure(sys::fs::createUniqueDirectory("mpi-typecheck", Folder)) {}

GeneratedFiles::~GeneratedFiles() {
  if (!Folder.empty())
    std::ignore = sys::fs::remove_directories(Folder);
}

std::string GeneratedFiles::add(StringRef Text, StringRef Name) {
  const std::string Path =
      Folder.str().str() + "/" +
      (Name.empty() ? utohexstr(xxh3_64bits(Text)) + ".f90" : Name.str());
  const std::scoped_lock Lock(Guard);
  if (!Failure && Written.insert(Path).second) {
    std::ignore = sys::fs::create_directory(sys::path::parent_path(Path));
    sys::RemoveFileOnSignal(Path);
    Failure = errorToErrorCode(replaceFile(Path, Text, sys::fs::owner_read));
  }
  return Path;
}

std::error_code GeneratedFiles::failure() {
  const std::scoped_lock Lock(Guard);
  return Failure;
}

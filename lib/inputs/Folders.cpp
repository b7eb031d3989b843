#include "inputs/Folders.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::inputs;

/// Whether a project's file of this name would hide one of the system.
static bool isSystemName(StringRef Name) {
  return is_contained({"mpi.h", "omp.h", "assert.h", "complex.h", "endian.h",
                       "errno.h", "features.h", "limits.h", "locale.h",
                       "math.h", "sched.h", "signal.h", "stdint.h", "stdio.h",
                       "stdlib.h", "string.h", "time.h", "unistd.h", "version"},
                      Name);
}

static void walk(StringRef Folder, StringRef Root, FolderContents &Found) {
  std::error_code Failed;
  for (sys::fs::directory_iterator
           Child(Folder, Failed, /*follow_symlinks=*/false),
       End;
       Child != End && !Failed; Child.increment(Failed)) {
    const StringRef Path = Child->path(), Name = sys::path::filename(Path);
    if (Name.starts_with(".") || Name == "CMakeFiles")
      continue;
    if (isSystemName(Name))
      Found.HidingFolders.insert(Folder.str());
    if (sys::fs::get_file_type(Path, /*Follow=*/false) ==
        sys::fs::file_type::directory_file)
      walk(Path, Root, Found);
    else if (kindOf(Path) == FileKind::Source)
      Found.Sources.insert(resolve(Path));
    else if (kindOf(Path) == FileKind::Fortran)
      Found.Fortran.insert(resolve(Path));
    else if (kindOf(Path) == FileKind::Header)
      // A header may be named with any part of its path.
      for (StringRef Above = Folder; isWithin(Above, Root) && !Above.empty();
           Above = sys::path::parent_path(Above))
        Found.HeaderFolders.insert(Above.str());
  }
  if (Failed)
    Found.Errors.push_back(displayed(Folder) + ": " + Failed.message());
}

FolderContents inputs::walkFolder(StringRef Folder) {
  FolderContents Found;
  walk(Folder, Folder, Found);
  // The headers of `src` often lie beside it.
  const std::string Beside = resolve("../include", Folder);
  if (is_contained({"src", "source", "lib"}, sys::path::filename(Folder)) &&
      sys::fs::is_directory(Beside)) {
    FolderContents Headers;
    walk(Beside, Beside, Headers);
    Found.HeaderFolders.merge(Headers.HeaderFolders);
    Found.HidingFolders.merge(Headers.HidingFolders);
    Found.HeaderFolders.insert(sys::path::parent_path(Folder).str());
  }
  return Found;
}

std::vector<std::string> FolderContents::includeFlags(StringRef Source) const {
  std::vector<std::tuple<int64_t, size_t, StringRef>> Ranked;
  for (const StringRef Folder : HeaderFolders) {
    StringRef Common = Folder;
    while (!isWithin(Source, Common))
      Common = sys::path::parent_path(Common);
    Ranked.emplace_back(-int64_t(Common.size()), Folder.count('/'), Folder);
  }
  sort(Ranked);

  std::vector<std::string> Flags;
  for (const auto &[Nearness, Depth, Folder] : Ranked)
    append_values(Flags,
                  HidingFolders.contains(Folder.str()) ? "-idirafter" : "-I",
                  Folder.str());
  return Flags;
}

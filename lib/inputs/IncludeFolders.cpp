#include "inputs/IncludeFolders.h"
#include "checkout/Tree.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::inputs;

void IncludeFolders::add(StringRef Folder, ArrayRef<std::string> Files) {
  // A header may be named with any part of its path.
  for (const StringRef Path : Files)
    if (kindOf(Path) == FileKind::Header)
      for (StringRef Above = sys::path::parent_path(Path);
           isWithin(Above, Folder) && !Above.empty();
           Above = sys::path::parent_path(Above))
        Folders.insert(Above.str());
}

IncludeFolders::IncludeFolders(StringRef Folder, ArrayRef<std::string> Files) {
  add(Folder, Files);
  // The headers of `src` often lie beside it.
  const std::string Beside = resolve("../include", Folder);
  if (is_contained({"src", "source", "lib"}, sys::path::filename(Folder)) &&
      sys::fs::is_directory(Beside)) {
    add(Beside, checkout::walkFolder(Beside).Files);
    Folders.insert(sys::path::parent_path(Folder).str());
  }
}

std::vector<std::string> IncludeFolders::flagsFor(StringRef Source) const {
  std::vector<std::tuple<int64_t, size_t, StringRef>> Ranked;
  for (const StringRef Folder : Folders) {
    StringRef Common = Folder;
    while (!isWithin(Source, Common))
      Common = sys::path::parent_path(Common);
    Ranked.emplace_back(-int64_t(Common.size()), Folder.count('/'), Folder);
  }
  sort(Ranked);

  std::vector<std::string> Flags;
  for (const auto &[Nearness, Depth, Folder] : Ranked)
    append_values(Flags, "-I", Folder.str());
  return Flags;
}

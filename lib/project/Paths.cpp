#include "project/Paths.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::project;

FileKind project::kindOf(StringRef Path) {
  return StringSwitch<FileKind>(sys::path::extension(Path).lower())
      .Cases({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++"}, FileKind::Source)
      .Cases({".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".fh"},
             FileKind::Header)
      .Cases({".f", ".for", ".ftn", ".fpp", ".f77", ".f90", ".f95", ".f03",
              ".f08"},
             FileKind::Fortran)
      .Default(FileKind::Other);
}

std::string project::resolve(StringRef Path, StringRef Base) {
  SmallString<256> Whole(Path), Real;
  if (!Base.empty())
    sys::path::make_absolute(Base, Whole);
  if (!sys::fs::real_path(Whole, Real))
    return Real.str().str();
  if (!sys::fs::make_absolute(Whole))
    sys::path::remove_dots(Whole, /*remove_dot_dot=*/true);
  return Whole.str().str();
}

bool project::isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string project::displayed(StringRef Path) {
  static const std::string Here = resolve(".");
  if (Path == Here)
    return ".";
  return (Here != "/" && isWithin(Path, Here) ? Path.drop_front(Here.size() + 1)
                                              : Path)
      .str();
}

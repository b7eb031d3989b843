#include "project/Paths.h"
#include "frontend/clang/LlvmVersion.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::project;

FileKind project::kindOf(StringRef Path) {
  const std::string Extension = sys::path::extension(Path).lower();
  if (is_contained({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++"}, Extension))
    return FileKind::Source;
  if (is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".fh"},
                   Extension))
    return FileKind::Header;
  if (is_contained({".f", ".for", ".ftn", ".fpp", ".f77", ".f90", ".f95",
                    ".f03", ".f08"},
                   Extension))
    return FileKind::Fortran;
  return FileKind::Other;
}

std::string project::resolve(StringRef Path, StringRef Base) {
  SmallString<256> Whole(Path), Real;
  if (!Base.empty())
    compat::makeAbsolute(Base, Whole);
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

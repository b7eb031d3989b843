#include "support/Paths.h"
#include "support/Escapes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;

FileKind mpitc::kindOf(StringRef Path) {
  const std::string Extension = sys::path::extension(Path).lower();
  // A makefile may be named for its target, and `.Cu` is copper.
  if (sys::path::filename(Path).starts_with_insensitive("makefile.") &&
      Extension == ".hip")
    return FileKind::Other;
  if (is_contained({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++"}, Extension) ||
      (isGpuSource(Path) && Extension != ".cuh"))
    return FileKind::Source;
  if (is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".fh", ".cuh",
                    ".tpp", ".txx", ".tcc", ".ipp", ".inl", ".icc"},
                   Extension))
    return FileKind::Header;
  if (isFixedFormSource(Path) ||
      is_contained({".f90", ".f95", ".f03", ".f08", ".f18", ".cuf", ".fypp"},
                   Extension))
    return FileKind::Fortran;
  return FileKind::Other;
}

bool mpitc::isFixedFormSource(StringRef Path) {
  return is_contained({".f", ".for", ".ftn", ".fpp", ".f77"},
                      sys::path::extension(Path).lower());
}

bool mpitc::isGpuSource(StringRef Path) {
  return is_contained({".cu", ".cuh", ".hip"}, sys::path::extension(Path));
}

std::string mpitc::absolute(const Twine &Path, StringRef Base) {
  SmallString<256> Whole(sys::path::is_absolute(Path) ? "" : Base);
  sys::path::append(Whole, Path);
  return Whole.str().str();
}

std::string mpitc::resolve(StringRef Path, StringRef Base) {
  SmallString<256> Whole(absolute(Path, Base)), Real;
  if (!sys::fs::real_path(Whole, Real))
    return Real.str().str();
  if (!sys::fs::make_absolute(Whole))
    sys::path::remove_dots(Whole, /*remove_dot_dot=*/true);
  return Whole.str().str();
}

bool mpitc::isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string mpitc::displayed(StringRef Path) {
  static const std::string Here = resolve(".");
  if (Path == Here)
    return ".";
  if (Here == "/" || !isWithin(Path, Here))
    return Path.str();
  Path = Path.drop_front(Here.size() + 1);
  // To GitHub's runner, a line that begins with `::` is a command.
  return (Path.ltrim().starts_with("::") ? "./" : "") + Path.str();
}

std::string mpitc::errorIn(StringRef Path, const Twine &Message,
                           const Twine &Place) {
  return forTerminal((displayed(Path) + Place + ": error: " + Message).str()) +
         '\n';
}

std::string mpitc::temporaryPrefix() {
  SmallString<128> Folder;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Folder);
  return absolute(
      "mpi-typecheck",
      resolve(sys::fs::is_directory(Folder) ? Folder.str() : "/tmp"));
}

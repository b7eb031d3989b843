#include "inputs/MpiInstallation.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::inputs;

/// The folders that a wrapper's script, or Open MPI's data on one, gives as its
/// `includedir` or after `-I`.
static Words foldersNamedIn(StringRef Text, StringRef Prefix) {
  Words Folders;
  SmallVector<StringRef, 0> Parts;
  SplitString(Text, Parts, " \t\r\n;");
  for (StringRef Part : Parts) {
    Part.consume_front("preprocessor_flags=");
    if (!Part.consume_front("includedir=") && !Part.consume_front("-I"))
      continue;
    Part = Part.trim("\"'");
    if (Part.consume_front("${prefix}") || Part.consume_front("$prefix"))
      Folders.push_back((Prefix + Part).str());
    else if (Part.consume_front("${includedir}"))
      Folders.push_back((Prefix + "/include" + Part).str());
    else if (sys::path::is_absolute(Part))
      Folders.push_back(Part.str());
  }
  return Folders;
}

Words inputs::readFlagsOfWrapper(StringRef Path) {
  const StringRef Name = sys::path::filename(Path);
  FileStore Files;
  // A link in a shared `bin` may lead to the real installation.
  for (const std::string &Wrapper : {resolve(Path), Path.str()}) {
    const std::string Prefix = resolve("..", sys::path::parent_path(Wrapper));
    Words Folders;
    for (const std::string &Source :
         {Wrapper,
          absolute("share/openmpi/" + Name + "-wrapper-data.txt", Prefix)})
      if (const ErrorOr<StringRef> Text = Files.read(Source))
        append_range(Folders, foldersNamedIn(*Text, Prefix));
    Folders.push_back(absolute("include", Prefix));
    for (const std::string &Folder : Folders)
      if (sys::fs::is_regular_file(Folder + "/mpi.h"))
        // MPICH's mpicc_abi chooses its header with a macro.
        return Name.contains("_abi") ? Words{"-I" + Folder, "-DMPI_ABI"}
                                     : Words{"-I" + Folder};
  }
  return {};
}

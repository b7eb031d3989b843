#include "inputs/MpiInstallation.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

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

std::optional<FortranLibrary>
inputs::readFortranLibrary(ArrayRef<std::string> Flags, StringRef Directory) {
  FileStore Files;
  for (StringRef Word : Flags) {
    Word.consume_front("-I");
    const std::string Folder = absolute(Word, Directory);
    if (!Files.read(Folder + "/mpif.h"))
      continue;
    // Open MPI spreads its constants over several files.
    auto ValueOf = [&](StringRef Name, StringRef File) -> std::string {
      const ErrorOr<StringRef> Text = Files.read(Folder + "/" + File.str());
      SmallVector<StringRef, 2> Found;
      return Text && Regex(("[( ]" + Name + " *= *\\.?([0-9a-z]+)").str(),
                           Regex::IgnoreCase)
                         .match(*Text, &Found)
                 ? Found[1].lower()
                 : "";
    };
    FortranLibrary Result;
    for (const StringRef File : {"mpif.h", "mpif-constants.h"})
      if (to_integer(ValueOf("MPI_VERSION", File), Result.Version)) {
        to_integer(ValueOf("MPI_SUBVERSION", File), Result.Subversion);
        // MPICH's mpif.h does not speak for its mpi_f08.
        Result.TakesSections =
            ValueOf("MPI_SUBARRAYS_SUPPORTED", "mpif-config.h") != "false";
        return Result;
      }
  }
  return std::nullopt;
}

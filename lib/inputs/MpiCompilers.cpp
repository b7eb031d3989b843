#include "inputs/MpiCompilers.h"
#include "frontend/clang/LlvmVersion.h"
#include "inputs/Commands.h"
#include "inputs/MpiInstallation.h"
#include "inputs/Targets.h"
#include "support/FortranFlags.h"
#include "support/Paths.h"
#include "clang/Driver/Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include <unistd.h>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::inputs;

/// Knows mpicc, mpic++.mpich, mpiicpx and mpixlC_r, but not mpirun.
static bool isNamedAsWrapper(StringRef Name) {
  static const Regex Wrapper("^mpi[a-z]*(cc|cxx|gxx|\\+\\+|icpc|icp?x|xlc|"
                             "clang|f77|f90|f08|fort|ifx|ftn|xlf)"
                             "(px)?([-._0-9].*)?$",
                             Regex::IgnoreCase);
  return Wrapper.match(Name);
}

/// A relative or empty entry of PATH would lead into the checkout.
static std::string absoluteSearchPath() {
  const std::string All = sys::Process::GetEnv("PATH").value_or("");
  SmallVector<StringRef, 16> Folders;
  copy_if(split(All, ':'), std::back_inserter(Folders),
          [](StringRef Folder) { return sys::path::is_absolute(Folder); });
  // An empty PATH would stand for the working directory.
  return Folders.empty() ? "/usr/bin:/bin" : join(Folders, ":");
}

/// Empty if there is no such program.
static std::string findProgram(StringRef Name) {
  const std::string Folders = absoluteSearchPath();
  const ErrorOr<std::string> Found =
      sys::findProgramByName(Name, to_vector(split(Folders, ':')));
  return Found ? *Found : "";
}

/// What \p Program prints for \p Question. Empty if it fails.
static std::string runWith(StringRef Program, StringRef Question) {
  // A wrapper may be a script, which looks up programs of its own.
  const std::string Path = "PATH=" + absoluteSearchPath();
  std::vector<StringRef> Environment{Path};
  for (char **Each = environ; *Each; ++Each)
    if (!StringRef(*Each).starts_with("PATH="))
      Environment.emplace_back(*Each);

  SmallString<128> Output;
  if (sys::fs::createUniqueFile(temporaryPrefix() + "-%%%%%%.txt", Output))
    return {};
  const FileRemover Remover(Output);
  constexpr unsigned PatienceSeconds = 30;
  const int Status = sys::ExecuteAndWait(
      Program, {Program, Question}, Environment,
      {StringRef(), Output.str(), StringRef()}, PatienceSeconds);
  const auto Shown = MemoryBuffer::getFile(Output);
  return Shown && Status == 0 ? (*Shown)->getBuffer().str() : "";
}

/// On a Cray, the plain `cc` and `CC` are the wrappers.
static bool isCrayWrapper(StringRef Compiler) {
  return is_contained({"cc", "CC"}, sys::path::filename(Compiler)) &&
         (sys::Process::GetEnv("CRAYPE_VERSION") ||
          sys::Process::GetEnv("PE_ENV"));
}

const Words &MpiCompilers::ask(StringRef Wrapper) {
  auto [Answer, IsNew] = Answers.try_emplace(Wrapper);
  const std::string Program = IsNew ? findProgram(Wrapper) : "";
  if (Program.empty())
    return Answer->second;
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *, 16> Command;
  // Open MPI, MPICH and the libraries derived from them all know -show.
  std::string Shown = isCrayWrapper(Program) ? "" : runWith(Program, "-show");
  if (Shown.empty() && is_contained({"cc", "CC"}, sys::path::filename(Program)))
    Shown = runWith(Program, "--cray-print-opts=cflags");
  cl::TokenizeGNUCommandLine(Shown, Saver, Command);
  if (!Command.empty())
    Answer->second = targetFlagsOf(Command.front());
  append_range(Answer->second,
               meaningfulFlags(Words(Command.begin(), Command.end())));
  return Answer->second;
}

/// An empty variable counts as unset.
static std::optional<std::string> chosenWrapper(StringRef Variable) {
  std::optional<std::string> Value = sys::Process::GetEnv(Variable);
  return Value == "" ? std::nullopt : Value;
}

Words MpiCompilers::flagsOfNamed(StringRef Compiler, StringRef Directory) {
  const StringRef Name = sys::path::filename(Compiler);
  if (!isNamedAsWrapper(Name))
    return {};
  if (Compiler == Name)
    return ask(Name);

  const std::string Path = absolute(Compiler, Directory);
  auto [Known, IsNew] = ByCompiler.try_emplace(Path);
  Words &Flags = Known->second;
  if (!IsNew)
    return Flags;
  // Open MPI's wrappers are one program, which goes by the name that it has.
  for (const std::string &Own :
       {Name.str(), chosenWrapper("MPICC").value_or(""),
        chosenWrapper("MPICXX").value_or("")})
    if (Flags.empty() && sys::path::filename(Own) == Name &&
        sys::fs::equivalent(findProgram(Own), Path))
      Flags = ask(Own);
  if (Flags.empty())
    Flags = readFlagsOfWrapper(Path);
  // A database may come from a machine that has its MPI in another place.
  if (Flags.empty())
    Flags = ask(Name);
  return Flags;
}

Words MpiCompilers::flagsFor(ArrayRef<std::string> Command, StringRef File,
                             StringRef Directory) {
  while (Command.size() > 1 &&
         is_contained({"ccache", "sccache", "distcc", "icecc"},
                      sys::path::filename(Command[0])) &&
         !StringRef(Command[1]).starts_with("-"))
    Command = Command.drop_front();
  const Words Translated = translateCommand(Command);
  Command = Translated;
  const StringRef Compiler = compat::consumeFront(Command);
  const StringRef Name = sys::path::filename(Compiler);
  const bool CompilesCxx = Name.contains("++") || Name.contains("cxx") ||
                           Name.contains("CC") || Name.contains("icp");
  Words Flags = targetFlagsOf(Compiler);
  append_range(Flags, meaningfulFlags(Command));
  if (CompilesCxx)
    Flags.insert(Flags.begin(), "--driver-mode=g++");

  if (const Words Hidden = flagsOfNamed(Compiler, Directory); !Hidden.empty()) {
    append_range(Flags, Hidden);
    return Flags;
  }

  namespace types = clang::driver::types;
  const types::ID Type =
      types::lookupTypeForExtension(sys::path::extension(File).substr(1));
  const bool IsCxx =
      CompilesCxx || (Type != types::TY_INVALID && types::isCXX(Type));
  const std::optional<std::string> ForC = chosenWrapper("MPICC");
  const std::optional<std::string> ForCxx = chosenWrapper("MPICXX");
  const bool AsksCxx = IsCxx && (ForCxx || !ForC);
  const StringRef Default = isCrayWrapper("cc") ? (AsksCxx ? "CC" : "cc")
                            : AsksCxx           ? "mpicxx"
                                                : "mpicc";
  const Words &Usual = ask((AsksCxx ? ForCxx : ForC).value_or(Default.str()));
  // Late in the search, so that an mpi.h that the flags lead to comes first.
  Words Fallback;
  for (StringRef Word : Usual)
    if (Word.consume_front("-I") ? !Word.empty() : sys::fs::is_directory(Word))
      append_values(Fallback, "-idirafter", Word.str());
    // MPICH's mpicc_abi chooses its header with a macro.
    else if (Word == "MPI_ABI")
      append_values(Fallback, "-D", Word.str());
  Flags.insert(Flags.begin(), Fallback.begin(), Fallback.end());
  return Flags;
}

FortranLibrary MpiCompilers::libraryFor(ArrayRef<std::string> Command,
                                        StringRef Directory) {
  Words Flags = flagsOfNamed(Command.front(), Directory);
  if (Flags.empty())
    copy_if(asGfortranFlags(Command), std::back_inserter(Flags),
            [](StringRef Flag) { return Flag.starts_with("-I"); });
  const auto [Known, IsNew] = Libraries.try_emplace(
      Command.front() + Directory.str() + join(Flags, "\n"));
  if (IsNew) {
    std::optional<FortranLibrary> Found = readFortranLibrary(Flags, Directory);
    // A wrapper that is not here may be that of any library.
    if (!Found && !isNamedAsWrapper(sys::path::filename(Command.front())))
      Found = readFortranLibrary(ask(chosenWrapper("MPICC").value_or("mpicc")),
                                 Directory);
    Known->second = Found.value_or(FortranLibrary());
  }
  return Known->second;
}

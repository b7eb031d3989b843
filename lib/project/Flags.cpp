#include "project/Flags.h"
#include "frontend/clang/LlvmVersion.h"
#include "project/Targets.h"
#include "clang/Driver/Types.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::project;
using namespace mpitc::compat::options;

static bool changesMeaning(const opt::Option &Option) {
  static constexpr ID Kept[] = {
      // Where headers are, and what macros say.
      OPT_I, OPT_isystem, OPT_iquote, OPT_idirafter, OPT_include, OPT_imacros,
      OPT_isysroot, OPT__sysroot_EQ, OPT_gcc_toolchain, OPT_gcc_install_dir_EQ,
      OPT_nostdinc, OPT_nostdlibinc, OPT_nostdincxx, OPT_stdlib_EQ, OPT_F,
      OPT_D, OPT_U, OPT_pthread,
      // The language.
      OPT_x, OPT_std_EQ, OPT_ansi, OPT_fopenmp, OPT_fno_openmp,
      OPT_fms_extensions, OPT_fms_compatibility, OPT_fgnu89_inline,
      OPT_fexceptions, OPT_fno_exceptions, OPT_frtti, OPT_fno_rtti,
      OPT_fchar8__t, OPT_fno_char8__t, OPT_fno_operator_names,
      OPT_fno_access_control, OPT_ftemplate_depth_EQ, OPT_fconstexpr_depth_EQ,
      OPT_fconstexpr_steps_EQ, OPT_fbracket_depth_EQ, OPT_ffreestanding,
      // The target and its layouts.
      OPT_target, OPT_m32, OPT_m64, OPT_mx32, OPT_march_EQ,
      OPT_m_x86_Features_Group, OPT_LongDouble_Group, OPT_malign_double,
      OPT_mms_bitfields, OPT_fsigned_char, OPT_funsigned_char,
      OPT_fno_signed_char, OPT_fshort_enums, OPT_fno_short_enums,
      OPT_fshort_wchar, OPT_fpack_struct, OPT_fpack_struct_EQ};
  return any_of(Kept, [&](ID Id) { return Option.matches(Id); });
}

Words mpitc::project::meaningfulFlags(ArrayRef<std::string> Flags) {
  // CMake passes a forced include through -Xclang.
  SmallVector<const char *, 64> Given;
  for (const std::string &Flag : Flags)
    if (Flag != "-Xclang" && Flag != "-Xpreprocessor")
      Given.push_back(Flag.c_str());
  unsigned MissingAt = 0, MissingCount = 0;
  const opt::InputArgList Parsed = compat::getDriverOptTable().ParseArgs(
      Given, MissingAt, MissingCount, opt::Visibility(ClangOption));

  Words Kept;
  for (const opt::Arg *Flag : Parsed) {
    opt::ArgStringList Rendered;
    if (changesMeaning(Flag->getOption()))
      Flag->render(Parsed, Rendered);
    append_range(Kept, Rendered);
    if (Flag->getOption().matches(OPT_fopenmp_EQ))
      Kept.emplace_back("-fopenmp");
    if (Flag->getOption().matches(OPT_Wp_COMMA))
      append_range(Kept, meaningfulFlags(Words(Flag->getValues().begin(),
                                               Flag->getValues().end())));
  }
  return Kept;
}

const Words &MpiCompilers::ask(StringRef Wrapper) {
  auto [Answer, IsNew] = Answers.try_emplace(Wrapper);
  if (!IsNew)
    return Answer->second;
  const ErrorOr<std::string> Program = sys::findProgramByName(Wrapper);
  SmallString<128> Output;
  if (!Program || sys::fs::createTemporaryFile("mpi-typecheck", "txt", Output))
    return Answer->second;
  const FileRemover Remover(Output);
  constexpr unsigned PatienceSeconds = 30;
  // Open MPI, MPICH and the libraries derived from them all know -show.
  const int Status = sys::ExecuteAndWait(
      *Program, {*Program, "-show"}, std::nullopt,
      {StringRef(), Output.str(), StringRef()}, PatienceSeconds);
  if (const auto Shown = MemoryBuffer::getFile(Output); Shown && Status == 0) {
    BumpPtrAllocator Memory;
    StringSaver Saver(Memory);
    SmallVector<const char *, 16> Command;
    cl::TokenizeGNUCommandLine((*Shown)->getBuffer(), Saver, Command);
    if (!Command.empty())
      Answer->second = targetFlagsOf(Command.front());
    append_range(Answer->second,
                 meaningfulFlags(Words(Command.begin(), Command.end())));
  }
  return Answer->second;
}

Words MpiCompilers::flagsFor(ArrayRef<std::string> Command, StringRef File) {
  while (Command.size() > 1 &&
         is_contained({"ccache", "sccache", "distcc", "icecc"},
                      sys::path::filename(Command[0])) &&
         !StringRef(Command[1]).starts_with("-"))
    Command = Command.drop_front();
  const StringRef Compiler = compat::consumeFront(Command);
  const StringRef Name = sys::path::filename(Compiler);
  const bool CompilesCxx = Name.contains("++") || Name.contains("cxx") ||
                           Name.contains("CC") || Name.contains("icp");
  Words Flags = targetFlagsOf(Compiler);
  append_range(Flags, meaningfulFlags(Command));
  if (CompilesCxx)
    Flags.insert(Flags.begin(), "--driver-mode=g++");

  // A database may come from a machine that has its MPI in another place.
  if (Name.starts_with("mpi"))
    for (const StringRef Wrapper : {Compiler, Name})
      if (const Words &Hidden = ask(Wrapper); !Hidden.empty()) {
        append_range(Flags, Hidden);
        return Flags;
      }

  namespace types = clang::driver::types;
  const types::ID Type =
      types::lookupTypeForExtension(sys::path::extension(File).substr(1));
  const bool IsCxx =
      CompilesCxx || (Type != types::TY_INVALID && types::isCXX(Type));
  const std::optional<std::string> ForC = sys::Process::GetEnv("MPICC");
  const std::optional<std::string> ForCxx = sys::Process::GetEnv("MPICXX");
  const Words &Usual =
      ask(IsCxx && (ForCxx || !ForC) ? ForCxx.value_or("mpicxx")
                                     : ForC.value_or("mpicc"));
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

#include "inputs/Flags.h"
#include "frontend/clang/LlvmVersion.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::inputs;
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

Words mpitc::inputs::meaningfulFlags(ArrayRef<std::string> Flags) {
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

std::set<std::string>
mpitc::inputs::switchesAmong(ArrayRef<std::string> Flags) {
  std::set<std::string> Switches;
  for (const auto [Position, Flag] : enumerate(Flags))
    if (is_contained({"-D", "-U", "-f"}, StringRef(Flag).take_front(2)))
      Switches.insert(Flag.size() == 2 && Position + 1 < Flags.size()
                          ? Flag + Flags[Position + 1]
                          : Flag);
  return Switches;
}

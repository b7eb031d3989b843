#include "inputs/Targets.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::inputs;

static constexpr StringLiteral TargetFlag = "--target=";

bool inputs::isTriple(StringRef Name) {
  return Triple(Triple::normalize(Name)).getArch() != Triple::UnknownArch;
}

bool inputs::isForeign(const Triple &Target) {
  const Triple Host(sys::getDefaultTargetTriple());
  return Target.getArch() != Host.getArch() || Target.getOS() != Host.getOS();
}

Words inputs::targetFlagsOf(StringRef Compiler) {
  const StringRef Name = sys::path::filename(Compiler);
  // A version and a threading model may follow the compiler's own name.
  for (const StringRef Own :
       {"-gcc", "-g++", "-gfortran", "-clang", "-flang", "-cc", "-c++"})
    if (const StringRef Prefix = Name.rsplit(Own).first;
        Prefix != Name && isTriple(Prefix) &&
        isForeign(Triple(Triple::normalize(Prefix))))
      return {(TargetFlag + Prefix).str()};
  return {};
}

Triple inputs::targetOf(ArrayRef<std::string> Flags) {
  std::string Name = sys::getDefaultTargetTriple();
  StringRef Width, Previous;
  for (const StringRef Flag : Flags) {
    if (Flag.starts_with(TargetFlag))
      Name = Flag.drop_front(TargetFlag.size());
    else if (Previous == "-target")
      Name = Flag;
    else if (Flag == "-m32" || Flag == "-m64")
      Width = Flag;
    Previous = Flag;
  }
  const Triple Named(Triple::normalize(Name));
  return Width == "-m32"   ? Named.get32BitArchVariant()
         : Width == "-m64" ? Named.get64BitArchVariant()
                           : Named;
}

void inputs::retarget(Words &Flags, StringRef Target) {
  const std::string Chosen = (TargetFlag + Target).str();
  const Triple Old = targetOf(Flags), New = targetOf(Chosen);
  const bool KeepsProcessor = Old.get64BitArchVariant().getArch() ==
                              New.get64BitArchVariant().getArch();
  erase_if(Flags, [&](StringRef Flag) {
    return KeepsProcessor ? is_contained({"-m32", "-m64", "-mx32"}, Flag)
                          : Flag.starts_with("-m");
  });
  Flags.push_back(Chosen);
}

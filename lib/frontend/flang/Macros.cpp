#include "frontend/flang/Macros.h"
#include "frontend/flang/Interruption.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mpitc;
namespace parser = Fortran::parser;
using parser::ProvenanceRange;

/// In one file with all that it includes; each takes a few seconds. Flang keeps
/// the text of every expansion, so that of a nested one counts at each level.
static constexpr uint64_t MostExpansions = 1'000'000,
                          MostCharacters = 20'000'000;

namespace {

struct Expanded {
  uint64_t Macros = 0, Characters = 0;
  ProvenanceRange Last;
};
using Preprocessing = fortran::Interruptible<Expanded>;

} // namespace

namespace mpitc::fortran {

// AllSources::AddMacroCall, and what the linker puts in its place.
using AddCall = ProvenanceRange(parser::AllSources &, ProvenanceRange,
                                ProvenanceRange, const std::string &);
AddCall addCallInFlang asm("__real_" MPITC_FLANG_MACRO_CALL);
AddCall addCallWithinLimits asm("__wrap_" MPITC_FLANG_MACRO_CALL);

ProvenanceRange addCallWithinLimits(parser::AllSources &All,
                                    ProvenanceRange Definition,
                                    ProvenanceRange Use,
                                    const std::string &Text) {
  if (Expanded *SoFar = Preprocessing::tally()) {
    SoFar->Last = Use;
    SoFar->Characters += Text.size();
    if (++SoFar->Macros > MostExpansions || SoFar->Characters > MostCharacters)
      Preprocessing::interrupt();
  }
  return addCallInFlang(All, Definition, Use, Text);
}

} // namespace mpitc::fortran

bool fortran::withinMacroLimits(parser::Messages &Said,
                                llvm::function_ref<void()> Prescan) {
  Expanded All;
  if (Preprocessing::run(All, Prescan))
    return true;
  const bool IsLong = All.Characters > MostCharacters;
  using namespace parser::literals;
  Said.Say(All.Last, "%s"_err_en_US,
           llvm::formatv("{0} than the limit of {1:N}",
                         IsLong ? "macros expand to more characters"
                                : "more macros are expanded",
                         IsLong ? MostCharacters : MostExpansions)
               .str());
  return false;
}

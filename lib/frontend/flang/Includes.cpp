#include "frontend/flang/Includes.h"
#include "frontend/flang/Macros.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitc;
namespace parser = Fortran::parser;

/// Enough for 2,000 routines in one file, with 50 include lines each.
static constexpr unsigned MostIncludes = 100'000;
/// Flang's own limit.
static constexpr unsigned DeepestIncludes = 100;

namespace {

struct Progress {
  const std::list<parser::Message> &Said;
  unsigned Opened = 0;
  /// Empty until a limit is met.
  std::string Refusal;
};

} // namespace

static thread_local Progress *Current;

namespace mpitc::fortran {

// AllSources::Open, and what the linker puts in its place.
using Open = const parser::SourceFile *(parser::AllSources &, std::string,
                                        llvm::raw_ostream &,
                                        std::optional<std::string> &&);
Open openInFlang asm("__real_" MPITC_FLANG_OPEN);
Open openWithinLimits asm("__wrap_" MPITC_FLANG_OPEN);

const parser::SourceFile *openWithinLimits(parser::AllSources &All,
                                           std::string Path,
                                           llvm::raw_ostream &Error,
                                           std::optional<std::string> &&First) {
  if (Current && Current->Refusal.empty()) {
    if (Current->Opened++ > MostIncludes)
      Current->Refusal = llvm::formatv(
          "more files are included than the limit of {0:N}", MostIncludes);
    else if (!Current->Said.empty() &&
             llvm::StringRef(Current->Said.back().ToString())
                 .starts_with("too many nested INCLUDE"))
      Current->Refusal = llvm::formatv(
          "include files nest deeper than the limit of {0}", DeepestIncludes);
  }
  if (!Current || Current->Refusal.empty())
    return openInFlang(All, std::move(Path), Error, std::move(First));
  Error << Current->Refusal;
  return nullptr;
}

} // namespace mpitc::fortran

bool fortran::prescan(parser::Parsing &Into, llvm::StringRef Path,
                      const parser::Options &With) {
  Progress Own{Into.messages().messages()};
  const llvm::SaveAndRestore Counted(Current, &Own);
  bool IsRead = false;
  return withinMacroLimits(Into.messages(),
                           [&] { IsRead = Into.Prescan(Path.str(), With); }) &&
         IsRead && Own.Refusal.empty();
}

#include "frontend/flang/Folding.h"
#include "frontend/flang/Interruption.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace mpitc;
using namespace mpitc::fortran;
namespace evaluate = Fortran::evaluate;
using evaluate::Constant;
using evaluate::ConstantSubscripts;
using Fortran::common::TypeCategory;

/// In one file with the modules that it uses. Flang takes a few seconds for
/// that many numbers.
static constexpr uint64_t MostElements = 16'000'000;

namespace {

struct Folded {
  uint64_t Elements = 0;
};
using Folding = Interruptible<Folded>;

} // namespace

static void count(uint64_t Elements) {
  if (Folded *SoFar = Folding::tally()) {
    SoFar->Elements = llvm::SaturatingAdd(SoFar->Elements, Elements);
    if (SoFar->Elements > MostElements)
      Folding::interrupt();
  }
}

static uint64_t elementsOf(const ConstantSubscripts &Shape) {
  return evaluate::TotalElementCount(Shape).value_or(UINT64_MAX);
}

namespace mpitc::fortran {

// ConstantBounds::IncrementSubscripts, and what the linker puts in its place.
// Array constructors, operators and most intrinsics call it for each element.
using Advance = bool(const evaluate::ConstantBounds &, ConstantSubscripts &,
                     const std::vector<int> *);
Advance advanceInFlang asm("__real_" MPITC_FLANG_ADVANCE);
Advance advanceWithinLimit asm("__wrap_" MPITC_FLANG_ADVANCE);

bool advanceWithinLimit(const evaluate::ConstantBounds &Array,
                        ConstantSubscripts &At, const std::vector<int> *Order) {
  count(1);
  return advanceInFlang(Array, At, Order);
}

// The same for Constant<T>::Reshape, which makes a whole array at once: for
// SPREAD, for RESHAPE and from a scalar.
template <typename T>
using Reshape = Constant<T>(const Constant<T> &, ConstantSubscripts &&);
template <int Category, int Kind>
using Numbered =
    std::conditional_t<TypeCategory(Category) == TypeCategory::Derived,
                       evaluate::SomeDerived,
                       evaluate::Type<TypeCategory(Category), Kind>>;

// NOLINTBEGIN(bugprone-macro-parentheses): template arguments
#define MPITC_RESHAPE(Category, Kind, Symbol)                                  \
  Reshape<Numbered<Category, Kind>> reshapeInFlang asm("__real_" #Symbol);     \
  Reshape<Numbered<Category, Kind>> reshapeWithinLimit asm("__wrap_" #Symbol); \
  Constant<Numbered<Category, Kind>> reshapeWithinLimit(                       \
      const Constant<Numbered<Category, Kind>> &From,                          \
      ConstantSubscripts &&Shape) {                                            \
    count(elementsOf(Shape));                                                  \
    return reshapeInFlang(From, std::move(Shape));                             \
  }
// NOLINTEND(bugprone-macro-parentheses)
MPITC_FLANG_RESHAPES

} // namespace mpitc::fortran

std::optional<Excess>
fortran::foldWithinLimit(Fortran::semantics::SemanticsContext &Context,
                         llvm::function_ref<void()> Semantics) {
  Folded All;
  if (Folding::run(All, Semantics))
    return std::nullopt;
  // Flang had no chance to restore its place.
  const Fortran::parser::CharBlock At =
      Context.foldingContext().messages().at();
  return Excess{At.empty() ? Context.location().value_or(At) : At,
                llvm::formatv("constant arrays take more elements to work out "
                              "than the limit of {0:N}",
                              MostElements)};
}

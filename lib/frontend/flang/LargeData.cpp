#include "frontend/flang/LargeData.h"
#include "flang/Evaluate/characteristics.h"
#include "flang/Evaluate/fold.h"
#include "flang/Parser/tools.h"
#include "flang/Semantics/tools.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitc;
namespace evaluate = Fortran::evaluate;
namespace parser = Fortran::parser;
namespace semantics = Fortran::semantics;
using Fortran::common::Indirection;
using Variables = std::vector<semantics::Symbol *>;

/// Of a variable. Flang takes up to a second for that many elements.
static constexpr size_t MostBytes = 1'000'000;
/// Of a variable for which Flang may repeat a scalar.
static constexpr uint64_t MostCopies = 10'000;

static thread_local Variables *Skipped;

template <typename T> static void collect(const T &X, Variables &Into) {
  if (semantics::Symbol *Named = parser::GetFirstName(X).symbol)
    Into.push_back(&Named->GetUltimate());
}

static void collect(const parser::DataImpliedDo &X, Variables &Into) {
  for (const parser::DataIDoObject &Each : std::get<0>(X.t))
    if (const auto *Loop = std::get_if<1>(&Each.u))
      collect(Loop->value(), Into);
    else
      collect(std::get<0>(Each.u).thing.value(), Into);
}

/// Whether the values for \p Given are to be left out, which is then noted.
static bool skips(const Variables &Given) {
  if (!Skipped || llvm::none_of(Given, [](const semantics::Symbol *S) {
        return S->size() > MostBytes;
      }))
    return false;
  llvm::append_range(*Skipped, Given);
  return true;
}

/// Flang knows no size in bytes yet when it reads a declaration.
static bool isLongVariable(const semantics::Symbol &S,
                           evaluate::FoldingContext &Context) {
  if (S.Rank() == 0 || semantics::IsNamedConstant(S))
    return false;
  const auto Declared =
      evaluate::characteristics::TypeAndShape::Characterize(S, Context);
  const auto Shape =
      Declared ? evaluate::AsConstantExtents(Context, Declared->shape())
               : std::nullopt;
  return Shape && evaluate::TotalElementCount(*Shape) > MostCopies;
}

namespace mpitc::fortran {

// The two overloads of AccumulateDataInitializations, and what the linker puts
// in their place. Flang installs no header for their first two parameters.
using AddSet = void(void *, void *, const parser::DataStmtSet &);
AddSet addSetInFlang asm("__real_" MPITC_FLANG_DATA_SET);
AddSet addSetUnlessLarge asm("__wrap_" MPITC_FLANG_DATA_SET);

// This one is for `integer a(3) /1, 2, 3/`.
using Values = std::list<Indirection<parser::DataStmtValue>>;
using AddValues = void(void *, void *, semantics::Symbol &, const Values &);
AddValues addValuesInFlang asm("__real_" MPITC_FLANG_DATA_VALUES);
AddValues addValuesUnlessLarge asm("__wrap_" MPITC_FLANG_DATA_VALUES);

void addSetUnlessLarge(void *Images, void *Analyzer,
                       const parser::DataStmtSet &Set) {
  Variables Given;
  for (const parser::DataStmtObject &Each : std::get<0>(Set.t))
    if (const auto *Loop = std::get_if<parser::DataImpliedDo>(&Each.u))
      collect(*Loop, Given);
    else
      collect(std::get<0>(Each.u).value(), Given);
  if (!skips(Given))
    addSetInFlang(Images, Analyzer, Set);
}

void addValuesUnlessLarge(void *Images, void *Analyzer,
                          semantics::Symbol &Variable, const Values &Given) {
  if (!skips({&Variable}))
    addValuesInFlang(Images, Analyzer, Variable, Given);
}

// NonPointerInitializationExpr is for `integer :: a(n) = 0`.
using Initialize = semantics::MaybeExpr(const semantics::Symbol &,
                                        semantics::SomeExpr &&,
                                        evaluate::FoldingContext &,
                                        const semantics::Scope *);
Initialize initializeInFlang asm("__real_" MPITC_FLANG_INITIALIZE);
Initialize initializeUnlessLarge asm("__wrap_" MPITC_FLANG_INITIALIZE);

semantics::MaybeExpr initializeUnlessLarge(const semantics::Symbol &Variable,
                                           semantics::SomeExpr &&Value,
                                           evaluate::FoldingContext &Context,
                                           const semantics::Scope *Instance) {
  if (Value.Rank() == 0 && isLongVariable(Variable, Context))
    if (semantics::MaybeExpr Scalar =
            evaluate::ConvertToType(Variable, semantics::SomeExpr(Value)))
      return evaluate::Fold(Context, std::move(Scalar));
  return initializeInFlang(Variable, std::move(Value), Context, Instance);
}

} // namespace mpitc::fortran

void fortran::withoutLargeData(llvm::function_ref<void()> Semantics) {
  Variables Own;
  const llvm::SaveAndRestore Noted(Skipped, &Own);
  Semantics();
  // Another list may have set some elements, and Flang takes the rest for zero.
  for (semantics::Symbol *Each : Own)
    if (auto *Object = Each->detailsIf<semantics::ObjectEntityDetails>())
      Object->set_init(std::nullopt);
}

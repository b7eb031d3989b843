#include "frontend/flang/read/Kinds.h"
#include "flang/Evaluate/tools.h"

using namespace mpitc;
using namespace mpitc::fortran;
namespace evaluate = Fortran::evaluate;
namespace semantics = Fortran::semantics;
using Fortran::common::TypeCategory;
using Integer = evaluate::Type<TypeCategory::Integer, 4>;

/// A constant of an intrinsic module; null if it has none of that name.
static semantics::ObjectEntityDetails *
findConstant(semantics::SemanticsContext &Context, const char *Module,
             const std::string &Name) {
  Context.UseFortranBuiltinsModule();
  const semantics::Scope *In = Context.GetBuiltinModule(Module);
  semantics::Symbol *Found = In ? In->FindSymbol(Name) : nullptr;
  return Found
             ? Found->GetUltimate().detailsIf<semantics::ObjectEntityDetails>()
             : nullptr;
}

static void setKind(semantics::SemanticsContext &Context, const char *Module,
                    const std::string &Name, int64_t Value) {
  if (auto *Constant = findConstant(Context, Module, Name))
    Constant->set_init(evaluate::AsGenericExpr(evaluate::Expr<Integer>(Value)));
}

static void setKinds(semantics::SemanticsContext &Context,
                     const std::string &Name, llvm::ArrayRef<int> Kinds) {
  std::vector<Integer::Scalar> Values(Kinds.begin(), Kinds.end());
  if (auto *Constant = findConstant(Context, "iso_fortran_env", Name))
    Constant->set_init(evaluate::AsGenericExpr(
        evaluate::Expr<Integer>(evaluate::Constant<Integer>(
            std::move(Values),
            evaluate::ConstantSubscripts{int64_t(Kinds.size())}))));
}

static void adoptSizes(evaluate::TargetCharacteristics &Types,
                       const Dialect &Speaks, const mpi::Target &Machine) {
  auto AlignmentOf = [&](int64_t Size, int64_t OfEight) -> int64_t {
    return Speaks.PacksTypes ? 1 : Size == 8 ? OfEight : Size;
  };
  auto EnableReal = [&](int Kind, int64_t Size, int64_t Align) {
    Types.EnableType(TypeCategory::Real, Kind, Size, Align);
    Types.EnableType(TypeCategory::Complex, Kind, 2 * Size, Align);
  };
  for (const int Kind : {2, 4, 8, 16}) {
    const int Size = Kind == 4 ? Speaks.Integer4 : Kind;
    Types.EnableType(TypeCategory::Integer, Kind, Size,
                     AlignmentOf(Size, Machine.LongLong.Align));
    if (Kind < 16)
      Types.EnableType(TypeCategory::Logical, Kind, Kind,
                       AlignmentOf(Kind, Machine.LongLong.Align));
  }
  // Debian builds Flang without REAL(16).
  for (const auto &[Kind, Size] :
       {std::pair(4, Speaks.Real4), {8, Speaks.Real8}, {16, 16}})
    EnableReal(Kind, Size, AlignmentOf(Size, Machine.Double.Align));
  if (const auto [Size, Align] = Machine.LongDouble; Size > 8)
    EnableReal(10, Size, Speaks.PacksTypes ? 1 : Align);
  for (const int Half : {2, 3})
    for (const TypeCategory Each : {TypeCategory::Real, TypeCategory::Complex})
      Types.DisableType(Each, Half);
}

static void adoptKindsOfC(semantics::SemanticsContext &Context,
                          const mpi::Target &Machine) {
  for (const char *Name : {"c_long", "c_int_fast16_t", "c_int_fast32_t"})
    setKind(Context, "iso_c_binding", Name, Machine.Long.Size);
  if (Machine.Long.Size == 8)
    return;
  for (const char *Name : {"c_size_t", "c_intptr_t", "c_ptrdiff_t"})
    setKind(Context, "iso_c_binding", Name, Machine.Pointer.Size);
  if (Machine.LongDouble.Size == 8)
    for (const char *Name : {"c_long_double", "c_long_double_complex"})
      setKind(Context, "iso_c_binding", Name, 8);
  // These are c_ptr and c_funptr, which Flang may have laid out already.
  for (semantics::Scope &Type :
       const_cast<semantics::Scope *>(Context.GetBuiltinsScope())->children())
    if (const auto Address = Type.find(std::string("__address"));
        Address != Type.end()) {
      Address->second->get<semantics::ObjectEntityDetails>().ReplaceType(
          Context.MakeNumericType(TypeCategory::Integer, Machine.Pointer.Size));
      Type.set_size(Machine.Pointer.Size);
    }
}

void fortran::adoptKinds(semantics::SemanticsContext &Context,
                         const Dialect &Speaks, const mpi::Target &Machine,
                         llvm::function_ref<bool(llvm::StringRef)> Mentions) {
  adoptSizes(Context.targetCharacteristics(), Speaks, Machine);
  if (Mentions("iso_c_binding"))
    adoptKindsOfC(Context, Machine);
  if (!Mentions("iso_fortran_env"))
    return;
  setKind(Context, "iso_fortran_env", "real128", 16);
  for (const char *Name : {"atomic_int_kind", "atomic_logical_kind"})
    setKind(Context, "iso_fortran_env", Name, 4);
  setKinds(Context, "real_kinds", {4, 8, 10, 16});
  setKinds(Context, "logical_kinds", {1, 2, 4, 8, 16});
  setKinds(Context, "character_kinds", {1, 4});
}

#include "frontend/flang/Kinds.h"
#include "flang/Evaluate/tools.h"

using namespace mpitc;
namespace evaluate = Fortran::evaluate;
namespace semantics = Fortran::semantics;
using Fortran::common::TypeCategory;

/// Changes a constant of an intrinsic module.
static void setKind(semantics::SemanticsContext &Context, const char *Module,
                    const std::string &Name, int64_t Value) {
  using Integer = evaluate::Type<TypeCategory::Integer, 4>;
  Context.UseFortranBuiltinsModule();
  if (const semantics::Scope *In = Context.GetBuiltinModule(Module))
    if (semantics::Symbol *Kind = In->FindSymbol(Name))
      Kind->GetUltimate().get<semantics::ObjectEntityDetails>().set_init(
          evaluate::AsGenericExpr(evaluate::Expr<Integer>(Value)));
}

void fortran::enableQuadPrecision(semantics::SemanticsContext &Context,
                                  bool IsNamed) {
  Context.targetCharacteristics().EnableType(TypeCategory::Real, 16, 16, 16);
  Context.targetCharacteristics().EnableType(TypeCategory::Complex, 16, 32, 16);
  if (IsNamed)
    setKind(Context, "iso_fortran_env", "real128", 16);
}

void fortran::adoptTarget(semantics::SemanticsContext &Context,
                          const mpi::Target &Machine, bool UsesCKinds) {
  evaluate::TargetCharacteristics &Types = Context.targetCharacteristics();
  Types.EnableType(TypeCategory::Integer, 8, 8, Machine.LongLong.Align);
  Types.EnableType(TypeCategory::Real, 8, 8, Machine.Double.Align);
  Types.EnableType(TypeCategory::Complex, 8, 16, Machine.Double.Align);
  const auto [Size, Align] = Machine.LongDouble;
  if (Size > 8) {
    Types.EnableType(TypeCategory::Real, 10, Size, Align);
    Types.EnableType(TypeCategory::Complex, 10, 2 * Size, Align);
  }
  if (!UsesCKinds || Machine.Long.Size == 8)
    return;
  setKind(Context, "iso_c_binding", "c_long", Machine.Long.Size);
  for (const char *Name : {"c_size_t", "c_intptr_t", "c_ptrdiff_t"})
    setKind(Context, "iso_c_binding", Name, Machine.Pointer.Size);
  if (Size == 8)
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

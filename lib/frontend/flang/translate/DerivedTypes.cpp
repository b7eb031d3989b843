#include "frontend/flang/translate/DerivedTypes.h"
#include "flang/Evaluate/fold.h"
#include "flang/Semantics/semantics.h"
#include "flang/Semantics/tools.h"
#include "frontend/flang/translate/Categories.h"
#include "llvm/ADT/DenseMap.h"

using namespace mpitc;
using namespace mpitc::fortran;
namespace evaluate = Fortran::evaluate;
namespace semantics = Fortran::semantics;
using Fortran::common::TypeCategory;
using layout::Kind;
using semantics::Attr;
using semantics::Symbol;

namespace {

class Describer {
public:
  Describer(semantics::SemanticsContext &Context, DerivedTypes &Translated)
      : Context(Context), Translated(Translated) {}
  DerivedType &type(const Symbol &Declared);

private:
  Component component(const Symbol &S);

  semantics::SemanticsContext &Context;
  DerivedTypes &Translated;
  llvm::DenseMap<const Symbol *, DerivedType *> Known;
};

} // namespace

Component Describer::component(const Symbol &S) {
  Component C;
  C.Name = S.name().ToString();
  C.IsPrivate = S.attrs().test(Attr::PRIVATE);
  if (S.attrs().HasAny({Attr::POINTER, Attr::ALLOCATABLE})) {
    C.Category = S.attrs().test(Attr::POINTER) ? Kind::Pointer : Kind::Owner;
    return C;
  }
  const auto *Object = S.detailsIf<semantics::ObjectEntityDetails>();
  const std::optional<evaluate::DynamicType> Type =
      evaluate::DynamicType::From(S);
  if (!Object || !Type || Type->IsPolymorphic() || Context.HasError(S))
    return C;

  for (const semantics::ShapeSpec &Bounds : Object->shape()) {
    const std::optional<int64_t> Lower = evaluate::ToInt64(
                                     Bounds.lbound().GetExplicit()),
                                 Upper = evaluate::ToInt64(
                                     Bounds.ubound().GetExplicit());
    if (!Lower || !Upper)
      return C;
    C.Dimensions.push_back({*Lower, std::max<int64_t>(*Upper - *Lower + 1, 0)});
  }
  if (Type->category() == TypeCategory::Derived) {
    C.Record = &type(Type->GetDerivedTypeSpec().typeSymbol());
    // These are c_ptr and c_funptr.
    C.Category =
        C.Record->Module == "__fortran_builtins" ? Kind::Pointer : Kind::Record;
    return C;
  }
  if (Type->category() == TypeCategory::Character) {
    const std::optional<int64_t> Length = Type->knownLength();
    if (!Length)
      return C;
    C.Length = *Length;
  }
  C.Category = intrinsicType(Type->category()).Kind;
  C.Kind = Type->kind();
  return C;
}

DerivedType &Describer::type(const Symbol &Declared) {
  if (DerivedType *Found = Known.lookup(&Declared))
    return *Found;
  DerivedType &T = *(Known[&Declared] = &Translated.emplace_back());
  const semantics::Scope &Owner = Declared.owner();
  T.Name = Declared.name().ToString();
  T.Module = Owner.GetName() ? Owner.GetName()->ToString() : "";
  const auto Named = Owner.find(Declared.name());
  T.IsOverloaded = Named != Owner.end() && &*Named->second != &Declared;
  T.IsPrivate =
      (T.IsOverloaded ? *Named->second : Declared).attrs().test(Attr::PRIVATE);
  T.IsAbstract = Declared.attrs().test(Attr::ABSTRACT);
  const semantics::Scope *Components = Declared.scope();
  T.HasParameters = Components && Components->IsParameterizedDerivedType();
  if (!Components || T.HasParameters)
    return T;

  T.Size = Components->size();
  for (const semantics::SourceName &Name :
       Declared.get<semantics::DerivedTypeDetails>().componentNames()) {
    const auto Found = Components->find(Name);
    if (Found == Components->end())
      continue;
    Component Next = component(*Found->second);
    if (Next.Record && Found->second->test(Symbol::Flag::ParentComp))
      T.Components = Next.Record->Components;
    else
      T.Components.push_back(std::move(Next));
  }
  return T;
}

void fortran::describeTypes(semantics::SemanticsContext &Context,
                            llvm::ArrayRef<std::string> Modules,
                            DerivedTypes &Result) {
  Describer Describe(Context, Result);
  for (const semantics::Scope &Module : Context.globalScope().children())
    if (Module.IsModule() && Module.GetName() &&
        llvm::is_contained(Modules, Module.GetName()->ToString()))
      for (const semantics::Scope &Inner : Module.children())
        if (Inner.IsDerivedType() && Inner.symbol())
          Describe.type(*Inner.symbol()).IsOwn = true;
}

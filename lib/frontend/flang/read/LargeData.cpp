#include "frontend/flang/read/LargeData.h"
#include "flang/Parser/parse-tree-visitor.h"
#include "flang/Parser/tools.h"
#include "flang/Semantics/tools.h"
#include "frontend/flang/translate/Translator.h"
#include <cmath>

using namespace mpitc;
using namespace mpitc::fortran;
using parser::Expr;
using parser::Unwrap;

/// Of a variable. Flang takes up to half a second for that many.
static constexpr double MostElements = 100'000;
/// Of a component. Without its default, a structure constructor that leaves it
/// out is an error, so it is kept for longer.
static constexpr double MostComponentElements = 2'000'000;

class LargeData::Pruner {
public:
  explicit Pruner(LargeData &All) : All(All) {}

  // NOLINTBEGIN(readability-identifier-naming): Flang's names
  template <typename T> bool Pre(T &) { return true; }
  template <typename T> void Post(T &) {}
  bool Pre(Expr &) { return false; }
  void Post(parser::TypeDeclarationStmt &X);
  void Post(parser::DataComponentDefStmt &X);
  void Post(parser::DataStmt &X);
  void Post(parser::NamedConstantDef &X) {
    define(std::get<0>(X.t).v, std::get<1>(X.t).thing.value());
  }
  void Post(parser::DimensionStmt::Declaration &X) {
    declare(std::get<parser::Name>(X.t), &std::get<parser::ArraySpec>(X.t));
  }
  void Post(parser::CommonBlockObject &X) {
    if (const auto &[Name, Shape] = X.t; Shape)
      declare(Name, &*Shape);
  }
  // NOLINTEND(readability-identifier-naming)

private:
  /// NaN if it is not known. Only the order of its size matters.
  double valueOf(const Expr &X) const;
  void define(const parser::Name &Name, const Expr &Value) {
    All.Constants[textOf(Name.source)] = valueOf(Value);
  }
  /// Returns the number of elements. \p Shape may be null.
  template <typename Spec>
  double declare(const parser::Name &Name, const Spec *Shape);
  void drop(const parser::Name &Name,
            std::optional<parser::Initialization> &Value) {
    All.Pruned.push_back(Name.source);
    Value.reset();
  }

  LargeData &All;
};

double LargeData::Pruner::valueOf(const Expr &X) const {
  auto Both = [&](const Expr::IntrinsicBinary &Operation, auto Apply) {
    return Apply(valueOf(std::get<0>(Operation.t).value()),
                 valueOf(std::get<1>(Operation.t).value()));
  };
  return std::visit(
      Fortran::common::visitors{
          [&](const parser::LiteralConstant &Literal) -> double {
            const auto *Integer =
                std::get_if<parser::IntLiteralConstant>(&Literal.u);
            return Integer
                       ? std::strtod(std::get<0>(Integer->t).ToString().c_str(),
                                     nullptr)
                       : NAN;
          },
          [&](const Fortran::common::Indirection<parser::Designator> &Named) {
            const auto Found =
                All.Constants.find(textOf(Named.value().source).trim());
            return Found == All.Constants.end() ? NAN : Found->second;
          },
          [&](const Expr::Parentheses &E) { return valueOf(E.v.value()); },
          [&](const Expr::Negate &E) { return -valueOf(E.v.value()); },
          [&](const Expr::Add &E) { return Both(E, std::plus()); },
          [&](const Expr::Subtract &E) { return Both(E, std::minus()); },
          [&](const Expr::Multiply &E) { return Both(E, std::multiplies()); },
          [&](const Expr::Divide &E) { return Both(E, std::divides()); },
          [&](const Expr::Power &E) {
            return Both(E, [](double A, double B) { return std::pow(A, B); });
          },
          [](const auto &) -> double { return NAN; }},
      X.u);
}

template <typename Spec>
double LargeData::Pruner::declare(const parser::Name &Name, const Spec *Shape) {
  double Count = 1;
  if (const auto *Dimensions =
          Shape ? std::get_if<std::list<parser::ExplicitShapeSpec>>(&Shape->u)
                : nullptr)
    for (const parser::ExplicitShapeSpec &Each : *Dimensions) {
      const auto &[Lower, Upper] = Each.t;
      const double Extent = valueOf(*Unwrap<Expr>(Upper)) -
                            (Lower ? valueOf(*Unwrap<Expr>(*Lower)) : 1) + 1;
      Count *= std::isnan(Extent) ? 1 : Extent;
    }
  return All.Elements[textOf(Name.source)] = Count;
}

/// The first attribute of the kind \p T, or null.
template <typename T, typename Attribute>
static const T *findAttribute(const std::list<Attribute> &Attributes) {
  for (const Attribute &Each : Attributes)
    if (const T *Found = std::get_if<T>(&Each.u))
      return Found;
  return nullptr;
}

void LargeData::Pruner::Post(parser::TypeDeclarationStmt &X) {
  auto &[Type, Attributes, Entities] = X.t;
  const auto *Shared = findAttribute<parser::ArraySpec>(Attributes);
  const bool IsConstant = findAttribute<parser::Parameter>(Attributes);
  for (parser::EntityDecl &Each : Entities) {
    auto &[Name, Shape, Coshape, Length, Value] = Each.t;
    const double Count = declare(Name, Shape ? &*Shape : Shared);
    if (const Expr *Operand = Unwrap<Expr>(Value); Operand && IsConstant)
      define(Name, *Operand);
    else if (Value && Count > MostElements)
      drop(Name, Value);
  }
}

void LargeData::Pruner::Post(parser::DataComponentDefStmt &X) {
  auto &[Type, Attributes, Components] = X.t;
  const auto *Shared = findAttribute<parser::ComponentArraySpec>(Attributes);
  for (parser::ComponentOrFill &Each : Components)
    if (auto *Component = std::get_if<parser::ComponentDecl>(&Each.u))
      if (auto &[Name, Shape, Coshape, Length, Value] = Component->t;
          declare(Name, Shape ? &*Shape : Shared) > MostComponentElements &&
          Value)
        drop(Name, Value);
}

using Names = std::vector<const parser::Name *>;

/// Adds the variable that \p X is a part of, and its last component.
template <typename T> static void addEnds(const T &X, Names &Into) {
  Into.push_back(&parser::GetFirstName(X));
  Into.push_back(&parser::GetLastName(X));
}

static void addEnds(const parser::DataImpliedDo &X, Names &Into) {
  for (const parser::DataIDoObject &Each : std::get<0>(X.t))
    if (const auto *Loop = std::get_if<1>(&Each.u))
      addEnds(Loop->value(), Into);
    else
      addEnds(std::get<0>(Each.u).thing.value(), Into);
}

void LargeData::Pruner::Post(parser::DataStmt &X) {
  X.v.remove_if([&](const parser::DataStmtSet &Set) {
    Names Given;
    for (const parser::DataStmtObject &Each : std::get<0>(Set.t))
      if (const auto *Loop = std::get_if<parser::DataImpliedDo>(&Each.u))
        addEnds(*Loop, Given);
      else
        addEnds(std::get<0>(Each.u).value(), Given);
    if (llvm::none_of(Given, [&](const parser::Name *Name) {
          return All.Elements.lookup(textOf(Name->source)) > MostElements;
        }))
      return false;
    for (size_t Variable = 0; Variable < Given.size(); Variable += 2)
      All.Pruned.push_back(Given[Variable]->source);
    return true;
  });
}

void LargeData::prune(parser::Program &Whole) {
  Pruner Visitor(*this);
  parser::Walk(Whole, Visitor);
}

/// The innermost scope around \p Text. Flang's own search aborts where errors
/// have left none.
static const semantics::Scope *scopeAround(const semantics::Scope *Outer,
                                           parser::CharBlock Text) {
  for (const semantics::Scope &Each : Outer->children())
    if (Each.sourceRange().Contains(Text))
      return scopeAround(&Each, Text);
  return Outer;
}

void LargeData::markInitialized(semantics::SemanticsContext &Context) const {
  for (const parser::CharBlock Name : Pruned) {
    const semantics::Scope &In = *scopeAround(&Context.globalScope(), Name);
    semantics::Symbol *Found =
        In.IsDerivedType() ? In.FindComponent(Name) : In.FindSymbol(Name);
    auto *Object =
        Found ? Found->GetUltimate().detailsIf<semantics::ObjectEntityDetails>()
              : nullptr;
    if (!Object || semantics::IsNamedConstant(*Found))
      continue;
    Found->GetUltimate().set(semantics::Symbol::Flag::InDataStmt);
    // Another list may have set some elements, and Flang takes the rest for
    // zero.
    Object->set_init(std::nullopt);
  }
}

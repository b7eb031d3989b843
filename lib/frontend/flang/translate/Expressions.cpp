#include "flang/Evaluate/tools.h"
#include "flang/Parser/tools.h"
#include "frontend/flang/lower/Bindings.h"
#include "frontend/flang/translate/Translator.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mpitc;
using namespace mpitc::fortran;
using Fortran::common::TypeCategory;
using ir::Operator;
using llvm::StringRef;
using Form = Expression::Form;

/// Longer constants are tables of data.
static constexpr size_t LongestConstant = 1024;

namespace mpitc::fortran {

/// Fills in one Expression, whose type and rank are set, from Flang's node.
class ExpressionTranslator {
public:
  ExpressionTranslator(Translator &Whole, Expression &E) : Whole(Whole), E(E) {}

  template <typename T>
  static Expression &of(Translator &Whole, const evaluate::Expr<T> &X) {
    if constexpr (evaluate::IsSpecificIntrinsicType<T> ||
                  std::is_same_v<T, evaluate::SomeDerived>) {
      const std::optional<evaluate::DynamicType> Type = X.GetType();
      Expression &Result = Whole.newExpression(
          {.IsString = T::category == TypeCategory::Character,
           .Rank = X.Rank(),
           .Type = Whole.typeOf(Type)});
      ExpressionTranslator Own(Whole, Result);
      std::visit([&](const auto &Node) { Own.fill(Node); }, X.u);
      return Result;
    } else {
      return std::visit(
          [&](const auto &Node) -> Expression & { return of(Whole, Node); },
          X.u);
    }
  }
  static Expression &of(Translator &Whole,
                        const evaluate::BOZLiteralConstant &) {
    return Whole.newExpression({});
  }
  static Expression &of(Translator &Whole, const evaluate::NullPointer &) {
    return Whole.newExpression({.Kind = Form::Integer});
  }
  static Expression &of(Translator &Whole, const evaluate::ProcedureRef &X) {
    return Whole.call(X);
  }
  static Expression &of(Translator &Whole,
                        const evaluate::ProcedureDesignator &X) {
    Expression &Result = Whole.newExpression({});
    if (!ExpressionTranslator(Whole, Result).fillVariable(X))
      Result = {.Kind = Form::Procedure,
                .Type = Whole.Translated.Pointer,
                .Callee = X.UnwrapSymbolRef() ? Whole.procedure(*X.GetSymbol())
                                              : nullptr};
    return Result;
  }

  void fill(const evaluate::SymbolRef &X);
  void fill(const evaluate::ProcedureRef &X);

private:
  template <typename T> const Expression *operand(const T &X) {
    return &of(Whole, X);
  }
  const Expression *
  operand(const evaluate::Expr<evaluate::SubscriptInteger> *X) {
    return X ? &of(Whole, *X) : nullptr;
  }

  // Designators.
  void fill(const evaluate::DataRef &X) {
    std::visit([&](const auto &Node) { fill(Node); }, X.u);
  }
  void fill(const evaluate::NamedEntity &X) {
    X.IsSymbol() ? fill(X.GetLastSymbol()) : fill(X.GetComponent());
  }
  void fill(const evaluate::Component &X);
  void fill(const evaluate::ArrayRef &X);
  void fill(const evaluate::Substring &X);
  void fill(const evaluate::CoarrayRef &) {}
  void fill(const evaluate::ComplexPart &) {}
  template <typename T> void fill(const evaluate::Designator<T> &X) {
    std::visit([&](const auto &Node) { fill(Node); }, X.u);
  }

  /// Returns whether \p X is a procedure pointer or a dummy procedure.
  bool fillVariable(const evaluate::ProcedureDesignator &X);

  // Inquiries and calls.
  void inquire(Intrinsic Asks, const evaluate::NamedEntity &About,
               int Dimension = 0);
  void fill(const evaluate::DescriptorInquiry &X);
  void fill(const evaluate::TypeParamInquiry &X);
  void fillIntrinsic(StringRef Name);
  void fillWrapper(const models::Model &Stands);
  template <typename T> void fill(const evaluate::FunctionRef<T> &X) {
    fill(static_cast<const evaluate::ProcedureRef &>(X));
  }

  // Constants and constructors.
  template <typename T> void fill(const evaluate::Constant<T> &X) {
    if constexpr (T::category == TypeCategory::Integer ||
                  T::category == TypeCategory::Logical ||
                  T::category == TypeCategory::Derived) {
      if (X.size() > LongestConstant)
        return;
      for (const auto &Each : X.values()) {
        const std::optional<int64_t> Number = valueOf<T>(Each);
        E.Operands.push_back(&Whole.newExpression(
            {.Kind = Number ? Form::Integer : Form::Unknown,
             .Number = Number.value_or(0),
             .Type = E.Type}));
      }
      if (E.Rank == 0)
        E = *E.Operands[0];
      else
        E.Kind = Form::List;
    }
  }
  template <typename T, typename Value>
  std::optional<int64_t> valueOf(const Value &Scalar) {
    if constexpr (T::category == TypeCategory::Logical)
      return Scalar.IsTrue();
    else if constexpr (T::category == TypeCategory::Integer)
      return Scalar.ToInt64();
    else // The handles of mpi_f08 and C's pointers have one component.
      return Scalar.size() == 1 && E.Type && !E.Type->isRecord()
                 ? evaluate::ToInt64(Scalar.begin()->second.value())
                 : std::nullopt;
  }
  void fill(const evaluate::StructureConstructor &X);
  void fill(const evaluate::ImpliedDoIndex &X) {
    E.Kind = Form::Index;
    E.Number = indexNamed(X.name);
  }
  static int64_t indexNamed(parser::CharBlock Name) {
    return uint32_t(llvm::hash_value(textOf(Name)));
  }
  template <typename T>
  void append(const evaluate::ArrayConstructorValues<T> &Values,
              Expression &To) {
    for (const evaluate::ArrayConstructorValue<T> &Each : Values) {
      if (const auto *Plain = std::get_if<evaluate::Expr<T>>(&Each.u)) {
        To.Operands.push_back(operand(*Plain));
        continue;
      }
      const auto &Loop = std::get<evaluate::ImpliedDo<T>>(Each.u);
      Expression &Inner = Whole.newExpression(
          {.Kind = Form::Loop,
           .Rank = 1,
           .Number = indexNamed(Loop.name()),
           .Operands = {operand(Loop.lower()), operand(Loop.upper()),
                        operand(Loop.stride())}});
      append(Loop.values(), Inner);
      To.Operands.push_back(&Inner);
    }
  }
  template <typename T> void fill(const evaluate::ArrayConstructor<T> &X) {
    E.Kind = Form::List;
    append(X, E);
  }

  // Operations.
  void join(Operator Op, const Expression *Left, const Expression *Right) {
    E.Kind = Form::Binary;
    E.Operator = Op;
    E.Operands = {Left, Right};
  }
  template <typename T> void join(Operator Op, const T &X) {
    join(Op, operand(X.left()), operand(X.right()));
  }
  const Expression *number(int64_t Number) {
    return &Whole.newExpression(
        {.Kind = Form::Integer, .Number = Number, .Type = E.Type});
  }
  void fillExtremum(Operator Op, const Expression *Left,
                    const Expression *Right);
  void fillComparison(Fortran::common::RelationalOperator Relation,
                      const Expression *Left, const Expression *Right);
  template <typename T> void fill(const evaluate::Add<T> &X) {
    join(Operator::Add, X);
  }
  template <typename T> void fill(const evaluate::Subtract<T> &X) {
    join(Operator::Subtract, X);
  }
  template <typename T> void fill(const evaluate::Multiply<T> &X) {
    join(Operator::Multiply, X);
  }
  template <typename T> void fill(const evaluate::Divide<T> &X) {
    join(Operator::Divide, X);
  }
  template <typename T> void fill(const evaluate::Power<T> &X) {
    join(Operator::Power, X);
  }
  template <typename T> void fill(const evaluate::Negate<T> &X) {
    join(Operator::Subtract, number(0), operand(X.left()));
  }
  template <int Kind> void fill(const evaluate::Not<Kind> &X) {
    join(Operator::Xor, operand(X.left()), number(1));
  }
  template <typename T> void fill(const evaluate::Extremum<T> &X) {
    fillExtremum(X.ordering == evaluate::Ordering::Less ? Operator::Minimum
                                                        : Operator::Maximum,
                 operand(X.left()), operand(X.right()));
  }
  template <int Kind> void fill(const evaluate::LogicalOperation<Kind> &X) {
    using enum Fortran::common::LogicalOperator;
    join(X.logicalOperator == And   ? Operator::And
         : X.logicalOperator == Or  ? Operator::Or
         : X.logicalOperator == Eqv ? Operator::Equal
                                    : Operator::NotEqual,
         X);
  }
  void fill(const evaluate::Relational<evaluate::SomeType> &X) {
    std::visit(
        [&](const auto &Node) {
          fillComparison(Node.opr, operand(Node.left()), operand(Node.right()));
        },
        X.u);
  }
  void convert(const Expression *Operand) {
    E.Kind = Form::Convert;
    E.Operands = {Operand};
  }
  template <typename To, TypeCategory From>
  void fill(const evaluate::Convert<To, From> &X) {
    convert(operand(X.left()));
  }
  template <typename T> void fill(const evaluate::Parentheses<T> &X) {
    convert(operand(X.left()));
  }
  /// Any other operation is unknown.
  template <typename T, size_t Operands = T::operands> void fill(const T &X) {
    E.Operands.push_back(operand(X.left()));
    if constexpr (Operands > 1)
      E.Operands.push_back(operand(X.right()));
  }

  Translator &Whole;
  Expression &E;
};

} // namespace mpitc::fortran

/// What the associate name \p S stands for, if that can take its place.
static std::optional<evaluate::DataRef> selectorOf(const semantics::Symbol &S) {
  const auto *Associated = S.detailsIf<semantics::AssocEntityDetails>();
  if (!Associated || !Associated->expr() || Associated->isTypeGuard() ||
      Associated->rank())
    return std::nullopt;
  std::optional<evaluate::DataRef> Selector =
      evaluate::ExtractDataRef(*Associated->expr());
  // A section is subscripted anew.
  const auto *Component =
      Selector ? std::get_if<evaluate::Component>(&Selector->u) : nullptr;
  return Selector &&
                 (Selector->Rank() == 0 ||
                  std::holds_alternative<evaluate::SymbolRef>(Selector->u) ||
                  (Component && Component->base().Rank() == 0))
             ? Selector
             : std::nullopt;
}

void ExpressionTranslator::fill(const evaluate::SymbolRef &X) {
  const semantics::Symbol &S = X->GetUltimate();
  if (const std::optional<evaluate::DataRef> Selector = selectorOf(S))
    return fill(*Selector);
  if (const StringRef Name = textOf(S.name());
      Name == "mpi_in_place" || Name == "mpi_bottom") {
    E.Kind = Form::Sentinel;
    E.Number = llvm::to_underlying(Name == "mpi_bottom" ? ir::Special::Bottom
                                                        : ir::Special::InPlace);
    return;
  }
  const Entity &Named = Whole.entity(S);
  E.Kind = Form::Designator;
  E.Type = Named.Element;
  E.Parts.push_back({&Named});
  Procedure *Host = Whole.Hosts.lookup(&S.owner());
  if (Whole.Current && Host && Host == Whole.Current->Host &&
      (Named.Lives == Entity::Home::Local ||
       Named.Lives == Entity::Home::Dummy) &&
      !llvm::is_contained(Host->Shared, &Named))
    Host->Shared.push_back(&Named);
}

void ExpressionTranslator::fill(const evaluate::Component &X) {
  fill(X.base());
  // The one component of a handle is the handle.
  if (E.Kind != Form::Designator || (E.Type && !E.Type->isRecord()))
    return;
  E.Parts.push_back({&Whole.entity(X.GetLastSymbol())});
  E.Type = E.Parts.back().Entity->Element;
}

void ExpressionTranslator::fill(const evaluate::ArrayRef &X) {
  fill(X.base());
  if (E.Kind != Form::Designator)
    return;
  for (const evaluate::Subscript &Each : X.subscript())
    if (const auto *Range = std::get_if<evaluate::Triplet>(&Each.u))
      E.Parts.back().Subscripts.push_back({true, operand(Range->GetLower()),
                                           operand(Range->GetUpper()),
                                           operand(Range->GetStride())});
    else
      E.Parts.back().Subscripts.push_back(
          {.First = operand(std::get<0>(Each.u).value())});
}

void ExpressionTranslator::fill(const evaluate::Substring &X) {
  if (const auto *Parent = X.GetParentIf<evaluate::DataRef>()) {
    fill(*Parent);
    E.Operands = {operand(X.lower()), operand(X.GetUpper())};
  }
}

bool ExpressionTranslator::fillVariable(
    const evaluate::ProcedureDesignator &X) {
  if (!X.GetSymbol() ||
      !Translator::isProcedureVariable(X.GetSymbol()->GetUltimate()))
    return false;
  X.GetComponent() ? fill(*X.GetComponent()) : fill(*X.GetSymbol());
  return true;
}

void ExpressionTranslator::inquire(Intrinsic Asks,
                                   const evaluate::NamedEntity &About,
                                   int Dimension) {
  Expression &Subject = Whole.newExpression({.Rank = About.Rank()});
  ExpressionTranslator(Whole, Subject).fill(About);
  E.Kind = Form::Intrinsic;
  E.Asks = Asks;
  E.Number = Dimension;
  E.Operands = {&Subject};
}

void ExpressionTranslator::fill(const evaluate::DescriptorInquiry &X) {
  using enum evaluate::DescriptorInquiry::Field;
  if (X.field() == LowerBound || X.field() == Extent || X.field() == Len)
    inquire(X.field() == Len      ? Intrinsic::Length
            : X.field() == Extent ? Intrinsic::Extent
                                  : Intrinsic::LowerBound,
            X.base(), X.dimension());
}

void ExpressionTranslator::fill(const evaluate::TypeParamInquiry &X) {
  if (X.base() && textOf(X.parameter().name()) == "len")
    inquire(Intrinsic::Length, *X.base());
}

void ExpressionTranslator::fill(const evaluate::StructureConstructor &X) {
  for (const auto &[Component, Value] : X)
    E.Operands.push_back(&Whole.expression(Value.value()));
  if (E.Type && !E.Type->isRecord() && E.Operands.size() == 1)
    convert(E.Operands[0]);
}

void ExpressionTranslator::fillExtremum(Operator Op, const Expression *Left,
                                        const Expression *Right) {
  // Flang guards each extent that it computes against being negative. A true
  // maximum would hide that two sizes are the same.
  if (Op == Operator::Maximum && E.Type == Whole.Translated.Index &&
      (numberOf(Left) == 0 || numberOf(Right) == 0))
    return numberOf(Left) == 0 ? join(Operator::AtLeast, Right, Left)
                               : join(Operator::AtLeast, Left, Right);
  join(Op, Left, Right);
}

void ExpressionTranslator::fillComparison(
    Fortran::common::RelationalOperator Relation, const Expression *Left,
    const Expression *Right) {
  using enum Fortran::common::RelationalOperator;
  if (Relation == GT || Relation == GE)
    std::swap(Left, Right);
  join(Relation == EQ                     ? Operator::Equal
       : Relation == NE                   ? Operator::NotEqual
       : Relation == LT || Relation == GT ? Operator::Less
                                          : Operator::LessOrEqual,
       Left, Right);
}

/// The number of elements of a list like the extents of an array; or else zero.
static int64_t shortLength(const Expression &E) {
  constexpr int64_t MostDimensions = 7;
  std::optional<int64_t> Length;
  if (E.Rank != 1)
    return 0;
  if (E.Kind == Form::List) {
    if (isFlat(E))
      Length = E.Operands.size();
  } else if (E.Kind == Form::Designator) {
    const auto &[Array, Subscripts] = E.Parts.back();
    if (Subscripts.empty() && Array->Dimensions.size() == 1 &&
        numberOf(Array->Dimensions[0].Lower) == 1)
      Length = numberOf(Array->Dimensions[0].Upper);
  } else if (E.Kind == Form::Binary || E.Kind == Form::Convert) {
    Length =
        std::max(shortLength(*E.Operands[0]), shortLength(*E.Operands.back()));
  }
  return Length > 0 && Length <= MostDimensions ? *Length : 0;
}

void ExpressionTranslator::fillIntrinsic(StringRef Name) {
  const std::vector<const Expression *> Given = E.Operands;
  if (Name == "command_argument_count")
    return;
  E.Kind = Form::Unknown;
  if (Given.empty() || !Given[0])
    return;
  const Expression *Second = Given.size() > 1 ? Given[1] : nullptr;
  if (const std::optional<Operator> Op =
          llvm::StringSwitch<std::optional<Operator>>(Name)
              .Case("mod", Operator::Remainder)
              .Case("iand", Operator::And)
              .Case("ior", Operator::Or)
              .Case("ieor", Operator::Xor)
              .Cases({"shiftl", "lshift"}, Operator::ShiftLeft)
              .Cases({"min", "min0"}, Operator::Minimum)
              .Cases({"max", "max0"}, Operator::Maximum)
              .Default({});
      Op && Second && Given.size() == 2)
    return fillExtremum(*Op, Given[0], Second);
  if (Name == "int" ||
      (Name == "transfer" && Given[0]->Type == Whole.Translated.Pointer &&
       E.Rank == 0))
    return convert(Given[0]);
  if (Name == "associated" && !Second && Given[0]->Kind == Form::Designator &&
      !Given[0]->Parts.back().Entity->HasDescriptor)
    return join(Operator::NotEqual, Given[0], Whole.integer(0));
  if (Name == "null" || Name == "__builtin_null") {
    E.Kind = Form::Integer;
    return;
  }

  const std::optional<int64_t> Dimension = numberOf(Second);
  using enum Intrinsic;
  const std::optional<Intrinsic> Asks =
      llvm::StringSwitch<std::optional<Intrinsic>>(Name)
          .Case("size", Second ? Extent : Size)
          .Case("lbound", LowerBound)
          .Case("ubound", UpperBound)
          .Case("len", Length)
          .Case("sizeof", Bytes)
          .Case("storage_size", Bits)
          .Cases({"loc", "__builtin_c_loc"}, Address)
          .Cases({"present", "allocated"}, IsPresent)
          .Case("associated", Second ? std::optional<Intrinsic>() : IsPresent)
          .Case("merge", Merge)
          .Case("sum", Sum)
          .Case("product", Product)
          .Default({});
  if (!Asks || E.Rank > 0 || (*Asks <= Extent && !Dimension))
    return;
  E.Number = *Asks <= Extent ? *Dimension - 1 : Name == "present";
  if (*Asks >= Sum) {
    E.Number = shortLength(*Given[0]);
    if (!E.Number || !E.Type || !E.Type->isInteger() ||
        llvm::count(Given, nullptr) + 1 < int64_t(Given.size()))
      return;
  }
  E.Kind = Form::Intrinsic;
  E.Asks = *Asks;
}

/// Whether \p Name is that of \p Callee, or of a generic that may choose it.
static bool isCalledAs(const semantics::Symbol &Callee, const std::string &Name,
                       const semantics::Scope *In) {
  const semantics::Symbol &Specific = Callee.GetUltimate();
  if (textOf(Specific.name()) == Name)
    return true;
  const semantics::Symbol *Found =
      In ? In->FindSymbol(parser::CharBlock(Name)) : nullptr;
  const auto *Generic =
      Found ? Found->GetUltimate().detailsIf<semantics::GenericDetails>()
            : nullptr;
  return Generic && llvm::any_of(Generic->specificProcs(),
                                 [&](const semantics::Symbol &S) {
                                   return &S.GetUltimate() == &Specific;
                                 });
}

/// The call of MPI that the user says this one makes, and then an unknown call
/// for whatever else it does.
void ExpressionTranslator::fillWrapper(const models::Model &Stands) {
  Expression &Meant =
      Whole.newExpression({.Kind = Form::Call, .Written = E.Written});
  Meant.Callee = &Whole.Translated.Procedures.emplace_back(
      Procedure{.Kind = Procedure::Form::Mpi, .Routine = Stands.Routine});
  for (const int Position : Stands.Positions)
    Meant.Operands.push_back(
        size_t(Position) < E.Operands.size() ? E.Operands[Position] : nullptr);
  E.Callee = nullptr;
  E.Operands = {&Meant, &Whole.newExpression(E)};
  E.Kind = Form::Unknown;
}

void ExpressionTranslator::fill(const evaluate::ProcedureRef &X) {
  E.Kind = Form::Call;
  bool IsDispatched = false;
  const char *Listed = nullptr;
  for (const std::optional<evaluate::ActualArgument> &Given : X.arguments()) {
    const semantics::SomeExpr *Value = Given ? Given->UnwrapExpr() : nullptr;
    const semantics::Symbol *Untyped =
        Given ? Given->GetAssumedTypeDummy() : nullptr;
    const StringRef Text =
        Given ? textOf(Given->sourceLocation().value_or(parser::CharBlock()))
              : "";
    Expression *Operand = Untyped
                              ? &Whole.newExpression(*Whole.variable(*Untyped))
                          : Value ? &Whole.written(Value, Text)
                                  : nullptr;
    if (Operand && !X.proc().GetSpecificIntrinsic())
      Operand->Text =
          Untyped ? textOf(Untyped->name()) : Whole.Places.spelling(Text);
    E.Operands.push_back(Operand);
    if (const std::optional<evaluate::DynamicType> Type =
            Value && Given->isPassedObject() ? Value->GetType() : std::nullopt)
      IsDispatched = Type->IsPolymorphic();
    if (Value && !E.Written.File)
      E.Written = E.Operands.back()->Written.begin();
    if (!Listed && !Text.empty() && !Given->isPassedObject())
      Listed = Text.begin();
  }

  if (const evaluate::SpecificIntrinsic *Builtin =
          X.proc().GetSpecificIntrinsic()) {
    E.Callee = &Whole.libraryProcedure(Builtin->name);
    if (X.proc().GetType())
      fillIntrinsic(Builtin->name);
    return;
  }
  const semantics::Symbol *Named = X.proc().GetSymbol();
  const auto *Binding =
      Named ? Named->detailsIf<semantics::ProcBindingDetails>() : nullptr;
  if (Binding && (IsDispatched || X.proc().GetComponent()))
    E.Name = Translator::familyOf(*Named);
  if (Binding)
    Named = &Binding->symbol();
  const bool IsElemental =
      X.IsElemental() &&
      llvm::any_of(E.Operands, [](const Expression *Operand) {
        return Operand && Operand->Rank > 0;
      });
  E.Callee = Named && !IsElemental ? Whole.procedure(*Named) : nullptr;
  if (!E.Callee)
    E.Name.clear();
  if (Expression Pointer;
      !IsElemental &&
      ExpressionTranslator(Whole, Pointer).fillVariable(X.proc()) &&
      Pointer.Kind == Form::Designator &&
      Pointer.Type == Whole.Translated.Pointer) {
    E.Callee = Whole.interfaceOf(Named->GetUltimate());
    if (E.Callee)
      E.Parts = Pointer.Parts;
  }
  for (const auto &Entry : Whole.UserModels)
    if (Named && Entry.second.Routine &&
        isCalledAs(*Named, Entry.first().lower(), Whole.CurrentScope))
      return fillWrapper(Entry.second);
  // Flang keeps no place for the name of a function within an expression.
  if (E.Callee && E.Callee->Kind == Procedure::Form::Own && Listed &&
      Whole.Places.isOwn(Listed))
    if (const char *Name = Whole.Places.nameAround(Listed))
      E.Written = Whole.Places.place(Name);
  if (const StringRef Name = Named ? textOf(Named->GetUltimate().name()) : "";
      Name.starts_with("mpi_eq__") || Name.starts_with("mpi_ne__"))
    join(Name.starts_with("mpi_eq") ? Operator::Equal : Operator::NotEqual,
         E.Operands[0], E.Operands[1]);
}

Expression &Translator::newExpression(Expression E) {
  if (Current)
    ++Current->Weight;
  return Translated.Expressions.emplace_back(std::move(E));
}

const Expression *Translator::integer(int64_t Number) {
  return &newExpression(
      {.Kind = Form::Integer, .Number = Number, .Type = Translated.Index});
}

const Expression *Translator::binary(Operator Op, const Expression *Left,
                                     const Expression *Right) {
  return &newExpression({.Kind = Form::Binary,
                         .Operator = Op,
                         .Type = scalarType(TypeCategory::Logical, 4),
                         .Operands = {Left, Right}});
}

const Expression *Translator::variable(const Symbol &S) {
  Expression &E = newExpression({.Rank = S.Rank()});
  ExpressionTranslator(*this, E).fill(S);
  return &E;
}

Expression &Translator::expression(const semantics::SomeExpr &E) {
  return ExpressionTranslator::of(*this, E);
}

const Expression *
Translator::expression(const semantics::MaybeSubscriptIntExpr &E) {
  return E ? &ExpressionTranslator::of(*this, *E) : nullptr;
}

Expression &Translator::call(const evaluate::ProcedureRef &Call) {
  Expression &E = newExpression({});
  ExpressionTranslator(*this, E).fill(Call);
  return E;
}

/// Null unless \p E is the handle of a predefined datatype.
static const mpi::Predefined *datatypeOf(const Expression &E) {
  return E.Kind == Form::Integer ? handleOf(E.Number).Datatype : nullptr;
}

Expression &Translator::written(const semantics::SomeExpr *Typed,
                                StringRef Text) {
  Expression &E = Typed ? expression(*Typed) : newExpression({});
  const bool IsDamaged =
      CurrentScope && Damaged.mentionsDamaged(Text, *CurrentScope);
  // Flang may have folded the made-up type of a name into a constant.
  if (IsDamaged && E.Kind != Form::Designator && E.Kind != Form::Call &&
      E.Kind != Form::Sentinel)
    E = {.Rank = E.Rank, .Operands = E.Operands};
  E.IsDamaged = !Typed || (IsDamaged && !E.Type && E.Kind != Form::Sentinel);
  E.Written =
      E.Kind == Form::Call ? Places.range(Text).begin() : Places.range(Text);
  E.CountsBytes = Text.contains("sizeof") || Text.contains("storage_size");
  const mpi::Predefined *Datatype = datatypeOf(E);
  if (Datatype && E.Written.File)
    E.Name = E.Written.Length ? Places.spelling(Text)
                              : Places.textAround(E.Written)
                                    .substr(E.Written.Offset)
                                    .take_while(parser::IsLegalInIdentifier);
  // A name of the program's own for a handle is right elsewhere.
  if (Datatype && !Text.trim().equals_insensitive(Datatype->Name))
    E.Written.Length = 0;
  return E;
}

const layout::Type *Translator::measuredBy(const parser::Expr &X,
                                           bool IsInBits) {
  using parser::Expr;
  if (const auto *Inner = std::get_if<Expr::Parentheses>(&X.u))
    return measuredBy(Inner->v.value(), IsInBits);
  if (const auto *Product = std::get_if<Expr::Multiply>(&X.u)) {
    const layout::Type *Left = measuredBy(std::get<0>(Product->t).value(),
                                          IsInBits),
                       *Right = measuredBy(std::get<1>(Product->t).value(),
                                           IsInBits);
    return Left && Right ? nullptr : Left ? Left : Right;
  }
  if (const auto *Quotient = std::get_if<Expr::Divide>(&X.u))
    return !IsInBits && textOf(std::get<1>(Quotient->t).value().source) == "8"
               ? measuredBy(std::get<0>(Quotient->t).value(), true)
               : nullptr;
  const auto *Call =
      std::get_if<Fortran::common::Indirection<parser::FunctionReference>>(
          &X.u);
  if (!Call)
    return nullptr;
  const auto &[Designator, Arguments] = Call->value().v.t;
  const auto *Name = std::get_if<parser::Name>(&Designator.u);
  const Expr *First =
      Name && !Arguments.empty()
          ? parser::Unwrap<Expr>(std::get<1>(Arguments.front().t))
          : nullptr;
  if (!First || !typed(*First))
    return nullptr;
  const StringRef Called = textOf(Name->source);
  if (Called == "int")
    return measuredBy(*First, IsInBits);
  const layout::Type *Type =
      (IsInBits ? Called == "storage_size"
                : Called == "sizeof" || Called == "c_sizeof")
          ? typeOf(typed(*First)->GetType())
          : nullptr;
  return Type && Type->hasSize() && !Type->isByte() ? Type : nullptr;
}

Expression &Translator::written(const parser::Expr &X) {
  const auto *Name = parser::Unwrap<parser::Name>(X);
  // A module that is missing may have passed MPI's names on.
  if (Name && textOf(Name->source) == "mpi_in_place")
    return newExpression({.Kind = Form::Sentinel,
                          .Number = llvm::to_underlying(ir::Special::InPlace),
                          .Written = Places.range(textOf(X.source))});
  if (Name && (!Name->symbol || Damaged.isDamaged(*Name->symbol)))
    if (const std::optional<int64_t> Number =
            numberOfDatatype(textOf(Name->source))) {
      Expression &Handle =
          newExpression({.Kind = Form::Integer, .Type = Translated.Handle});
      Handle.Number = *Number;
      Handle.Written = Places.range(textOf(X.source));
      return Handle;
    }
  // An argument of type(*) has no typed form.
  if (!typed(X) && Name && Name->symbol &&
      Name->symbol->GetUltimate().has<semantics::ObjectEntityDetails>()) {
    Expression &Whole = newExpression(*variable(*Name->symbol));
    Whole.IsDamaged = !Whole.Type && Damaged.isDamaged(*Name->symbol);
    return Whole;
  }
  Expression &Whole = written(typed(X), textOf(X.source));
  if (Whole.CountsBytes && Whole.Rank == 0 && Whole.Kind != Form::Unknown)
    Whole.Measured = measuredBy(X);
  // A function of a module that is missing may write its arguments.
  if (!typed(X))
    addUntypedCalls(X, Whole);
  if (const mpi::Predefined *Type = datatypeOf(Whole);
      Type && Whole.Written.File &&
      !mpi::successorOfRemovedConstant(Type->Name).empty())
    Output.ObsoleteUses.push_back(
        {.Kind = ir::ObsoleteUse::Form::Constant,
         .Name = Type->Name.str(),
         .Written = Whole.Written,
         .Function = Current ? Current->Signature : ""});

  // The typed form has lost where the items of a constructor are.
  const auto *List = std::get_if<parser::ArrayConstructor>(&X.u);
  if (List && Whole.Kind == Form::List &&
      std::get<1>(List->v.t).size() == Whole.Operands.size())
    for (const auto [Item, Given] :
         llvm::zip(Whole.Operands, std::get<1>(List->v.t)))
      if (const auto *Plain =
              std::get_if<Fortran::common::Indirection<parser::Expr>>(&Given.u);
          Plain && Item->Kind == Form::Integer)
        if (const Expression &Own = written(Plain->value());
            Own.Kind == Item->Kind && Own.Number == Item->Number)
          Item = &Own;
  return Whole;
}

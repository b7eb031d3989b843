#include "flang/Parser/parse-tree-visitor.h"
#include "flang/Parser/tools.h"
#include "flang/Semantics/tools.h"
#include "frontend/flang/translate/Translator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitc;
using namespace mpitc::fortran;
using Fortran::common::Indirection;
using ir::Operator;
using llvm::StringRef;
using Form = Statement::Form;

namespace {

/// Finds what a statement that is not modelled reads and may change, and where
/// it may go.
struct Effects {
  // NOLINTBEGIN(readability-identifier-naming): Flang's names
  template <typename T> bool Pre(const T &) { return true; }
  template <typename T> void Post(const T &) {}
  bool Pre(const parser::Expr &X) {
    Values.push_back(&X);
    return false;
  }
  bool Pre(const parser::Variable &X) {
    Variables.push_back(&X);
    return false;
  }
  void Post(const parser::Name &X) { Names.push_back(&X); }
  void Post(const parser::ErrLabel &X) { Labels.push_back(X.v); }
  void Post(const parser::EndLabel &X) { Labels.push_back(X.v); }
  void Post(const parser::EorLabel &X) { Labels.push_back(X.v); }
  // A unit or a format looks like a variable, but a number there is only read.
  bool Pre(const parser::IoUnit &) { return false; }
  // NOLINTEND(readability-identifier-naming)

  std::vector<const parser::Variable *> Variables;
  std::vector<const parser::Expr *> Values;
  std::vector<const parser::Name *> Names;
  std::vector<Label> Labels;
};

} // namespace

namespace mpitc::fortran {

/// Translates the body of one procedure.
class StatementTranslator {
public:
  StatementTranslator(Translator &Whole, std::vector<Statement> &Body,
                      const parser::EntryStmt *Entry)
      : Whole(Whole), Into(&Body), Entry(Entry) {}

  void body(const parser::Block &X, std::optional<Label> End);

private:
  using Symbol = semantics::Symbol;
  /// Where EXIT and CYCLE go.
  struct Construct {
    StringRef Name;
    Label End = 0, Next = 0;
  };

  void declare(const semantics::Scope &In);
  void assignDefaults(const Entity &Variable,
                      const semantics::Scope &Components);
  void add(Statement S) { Into->push_back(std::move(S)); }
  void jump(Label To) { add({.Kind = Form::Jump, .At = To}); }
  void jumpIf(const Expression *Holds, Label To) {
    add({.Kind = Form::If,
         .Value = Holds,
         .Body = {{.Kind = Form::Jump, .At = To}}});
  }
  template <typename T> void place(const parser::Statement<T> &X) {
    if (X.label)
      add({.Kind = Form::Place, .At = *X.label});
  }
  std::vector<Statement> nested(llvm::function_ref<void()> Translate);
  void inConstruct(const std::optional<parser::Name> &Name, Label Next,
                   llvm::function_ref<void()> Translate);

  Expression &expression(const parser::Expr &X) { return Whole.written(X); }
  Expression &expression(const parser::Variable &X) {
    return Whole.written(typed(X), textOf(X.GetSource()));
  }
  template <typename T> const Expression *wrapped(const T &X) {
    return &expression(*parser::Unwrap<parser::Expr>(X));
  }
  template <typename T> const Expression *wrapped(const std::optional<T> &X) {
    return X ? wrapped(*X) : nullptr;
  }
  void onTarget(Form Kind, const Expression *Target, Statement Rest = {});
  template <typename T> const Expression *object(const T &X);

  // The general cases.
  template <typename T> void translate(const Indirection<T> &X) {
    translate(X.value());
  }
  template <typename T> void translate(const parser::Statement<T> &X) {
    place(X);
    translate(X.statement);
  }
  template <typename T> void translate(const std::list<T> &X) {
    for (const T &Each : X)
      translate(Each);
  }
  template <typename T> void translate(const T &X);
  template <typename T> void forgetEffects(const T &X);
  void inParallelRegion(parser::CharBlock Directive,
                        llvm::function_ref<void()> Translate);

  void translate(const parser::AssignmentStmt &X);
  void translate(const parser::PointerAssignmentStmt &X);
  void translate(const parser::AllocateStmt &X);
  void translate(const parser::DeallocateStmt &X);
  void translate(const parser::NullifyStmt &X);
  void translate(const parser::CallStmt &X);
  void endBranch(const parser::Block &Body);
  void translate(const parser::IfStmt &X);
  void translate(const parser::IfConstruct &X);
  const Expression *matches(const Expression *Chosen,
                            const parser::CaseValueRange &X);
  void translate(const parser::CaseConstruct &X);
  void translate(const parser::DoConstruct &X);
  void translate(const parser::BlockConstruct &X);
  void select(const parser::Selector &X, const Symbol *Name);
  void translate(const parser::AssociateConstruct &X);
  template <typename T> void anyCase(const T &X);
  void translate(const parser::SelectTypeConstruct &X) { anyCase(X); }
  void translate(const parser::SelectRankConstruct &X) { anyCase(X); }
  void leave(const std::optional<parser::Name> &Name, Label Construct::*To);
  void translate(const parser::ExitStmt &X) { leave(X.v, &Construct::End); }
  void translate(const parser::CycleStmt &X) { leave(X.v, &Construct::Next); }
  void translate(const parser::GotoStmt &X) { jump(X.v); }
  void translate(const parser::ComputedGotoStmt &X);
  void translate(const parser::ArithmeticIfStmt &X);
  void translate(const parser::EntryStmt &X) {
    if (&X == Entry)
      add({.Kind = Form::Place, .At = EntryLabel});
  }
  void translate(const parser::ReturnStmt &) { add({Form::Return}); }
  void translate(const parser::StopStmt &) { add({Form::Stop}); }
  void translate(const parser::CompilerDirective &X) {
    if (textOf(X.source).contains(LostText))
      add({Form::ForgetAll});
  }

  Translator &Whole;
  std::vector<Statement> *Into;
  const parser::EntryStmt *const Entry;
  std::vector<Construct> Constructs;
  /// The labels of the source have five digits.
  static constexpr Label EntryLabel = 100'000;
  Label NextLabel = EntryLabel + 1;
};

} // namespace mpitc::fortran

std::vector<Statement>
StatementTranslator::nested(llvm::function_ref<void()> Translate) {
  std::vector<Statement> Result;
  const llvm::SaveAndRestore Inside(Into, &Result);
  Translate();
  return Result;
}

void StatementTranslator::inConstruct(const std::optional<parser::Name> &Name,
                                      Label Next,
                                      llvm::function_ref<void()> Translate) {
  const Label End = NextLabel++;
  Constructs.push_back({Name ? textOf(Name->source) : "", End, Next});
  Translate();
  Constructs.pop_back();
  if (Name || Next)
    add({.Kind = Form::Place, .At = End});
}

void StatementTranslator::leave(const std::optional<parser::Name> &Name,
                                Label Construct::*To) {
  for (const Construct &Each : llvm::reverse(Constructs))
    if (Name ? Each.Name == textOf(Name->source) : Each.Next != 0)
      return jump(Each.*To);
}

void StatementTranslator::onTarget(Form Kind, const Expression *Target,
                                   Statement Rest) {
  Rest.Kind = Kind;
  Rest.Target = Target;
  if (Target->Kind == Expression::Form::Designator)
    add(std::move(Rest));
}

template <typename T>
const Expression *StatementTranslator::object(const T &X) {
  const auto *Name = std::get_if<parser::Name>(&X.u);
  const StringRef Last =
      textOf(Name ? Name->source
                  : std::get<parser::StructureComponent>(X.u).component.source);
  return &Whole.written(typed(X), Last);
}

template <typename T> void StatementTranslator::forgetEffects(const T &X) {
  Effects Found;
  parser::Walk(X, Found);
  constexpr bool Assigns =
      llvm::is_one_of<T, parser::WhereStmt, parser::WhereConstruct,
                      parser::ForallStmt, parser::ForallConstruct>::value;
  for (const parser::Expr *Each : Found.Values)
    if (Assigns ||
        std::holds_alternative<Indirection<parser::FunctionReference>>(Each->u))
      add({.Kind = Form::Evaluate,
           .Value = &Whole.newExpression({.Operands = {&expression(*Each)}})});
  for (const parser::Variable *Each : Found.Variables)
    onTarget(Form::Forget, &expression(*Each));
  for (const parser::Name *Each : Found.Names) {
    const Symbol *Named = Each->symbol ? &Each->symbol->GetUltimate() : nullptr;
    if (Named && Named->has<semantics::ObjectEntityDetails>())
      onTarget(Form::Forget, Whole.variable(*Named));
    else if (Named && Named->has<semantics::NamelistDetails>() &&
             std::is_same_v<T, parser::ReadStmt>)
      for (const Symbol &Member :
           Named->get<semantics::NamelistDetails>().objects())
        onTarget(Form::Forget, Whole.variable(Member));
  }
  for (const Label To : Found.Labels)
    jumpIf(nullptr, To);
}

/// It runs as if on one thread, whose private variables are its own.
void StatementTranslator::inParallelRegion(
    parser::CharBlock Directive, llvm::function_ref<void()> Translate) {
  std::vector<Statement> Body = nested(Translate);
  // A directive without a scope of its own lies in that of another.
  const semantics::Scope &In = Whole.Context.FindScope(Directive);
  if (In.kind() == semantics::Scope::Kind::OtherConstruct &&
      In.sourceRange().begin() >= Directive.begin())
    for (const Symbol &Each : In.GetSymbols()) {
      if (!Each.test(Symbol::Flag::OmpPrivate) &&
          !Each.test(Symbol::Flag::OmpFirstPrivate))
        continue;
      const Expression *Copied =
          Each.GetUltimate().has<semantics::ObjectEntityDetails>()
              ? Whole.variable(Each)
              : nullptr;
      if (!Copied || Copied->Kind != Expression::Form::Designator ||
          Each.test(Symbol::Flag::OmpLastPrivate))
        continue;
      Statement Around{
          .Kind = Form::Private, .Target = Copied, .Body = std::move(Body)};
      Body = {};
      Body.push_back(std::move(Around));
    }
  for (Statement &S : Body)
    add(std::move(S));
}

template <typename T> void StatementTranslator::translate(const T &X) {
  using namespace parser;
  if constexpr (llvm::is_one_of<T, ExecutionPartConstruct, ExecutableConstruct,
                                ActionStmt, OpenMPConstruct>::value) {
    std::visit([&](const auto &Node) { translate(Node); }, X.u);
  } else if constexpr (llvm::is_one_of<T, ReadStmt, WriteStmt, PrintStmt,
                                       OpenStmt, CloseStmt, InquireStmt,
                                       RewindStmt, BackspaceStmt, EndfileStmt,
                                       FlushStmt, WaitStmt, WhereStmt,
                                       WhereConstruct, ForallStmt,
                                       ForallConstruct>::value) {
    forgetEffects(X);
  } else if constexpr (std::is_base_of_v<OmpBlockConstruct, T> ||
                       llvm::is_one_of<T, OpenMPLoopConstruct,
                                       OpenMPSectionsConstruct>::value) {
    inParallelRegion(X.BeginDir().source, [&] { translate(std::get<1>(X.t)); });
  } else if constexpr (llvm::is_one_of<T, OpenMPSectionConstruct,
                                       CriticalConstruct>::value) {
    translate(std::get<Block>(X.t));
  } else if constexpr (!llvm::is_one_of<T, ContinueStmt, FormatStmt, DataStmt,
                                        NamelistStmt, PauseStmt,
                                        OpenMPStandaloneConstruct>::value) {
    add({Form::ForgetAll});
  }
}

template <typename T>
static const evaluate::Assignment *typedAssignment(const T &X) {
  return X.typedAssignment && X.typedAssignment->v ? &*X.typedAssignment->v
                                                   : nullptr;
}

void StatementTranslator::translate(const parser::AssignmentStmt &X) {
  const evaluate::Assignment *Typed = typedAssignment(X);
  if (const auto *Defined =
          Typed ? std::get_if<evaluate::ProcedureRef>(&Typed->u) : nullptr)
    return add({.Kind = Form::Evaluate, .Value = &Whole.call(*Defined)});
  const Expression &Target = expression(std::get<parser::Variable>(X.t));
  const Expression *Value = &expression(std::get<parser::Expr>(X.t));
  if (Target.Kind != Expression::Form::Designator)
    return add({Form::ForgetAll});
  if (!Typed)
    return add({.Kind = Form::Assign,
                .Target = &Target,
                .Value = &Whole.newExpression(
                    {.Rank = Target.Rank, .Operands = {Value}})});
  if (Target.Type && Value->Type && Target.Type->Size != Value->Type->Size &&
      !Target.IsString)
    Value = &Whole.newExpression({.Kind = Expression::Form::Convert,
                                  .Rank = Value->Rank,
                                  .Type = Target.Type,
                                  .Operands = {Value}});
  add({.Kind = Form::Assign, .Target = &Target, .Value = Value});
}

void StatementTranslator::translate(const parser::PointerAssignmentStmt &X) {
  const evaluate::Assignment *Typed = typedAssignment(X);
  if (!Typed)
    return add({Form::ForgetAll});
  Statement Result{.Value = &expression(std::get<parser::Expr>(X.t))};
  using Given = evaluate::Assignment;
  if (const auto *Lowers = std::get_if<Given::BoundsSpec>(&Typed->u))
    for (const auto &Lower : *Lowers)
      Result.Dimensions.push_back({Whole.expression(std::optional(Lower))});
  else if (const auto *Shape = std::get_if<Given::BoundsRemapping>(&Typed->u))
    for (const auto &[Lower, Upper] : *Shape)
      Result.Dimensions.push_back({Whole.expression(std::optional(Lower)),
                                   Whole.expression(std::optional(Upper))});
  onTarget(Form::Point, &Whole.expression(Typed->lhs), std::move(Result));
}

void StatementTranslator::translate(const parser::AllocateStmt &X) {
  const Expression *Model = nullptr, *Status = nullptr, *Length = nullptr;
  for (const parser::AllocOpt &Option : std::get<2>(X.t))
    if (const auto *Given = parser::Unwrap<parser::StatVariable>(Option))
      Status = &expression(*parser::Unwrap<parser::Variable>(*Given));
    else if (const auto *Given = parser::Unwrap<parser::Expr>(Option))
      Model = &expression(*Given);
  if (const std::optional<parser::TypeSpec> &Type = std::get<0>(X.t);
      Type && Type->declTypeSpec &&
      Type->declTypeSpec->category() == semantics::DeclTypeSpec::Character)
    if (const semantics::MaybeIntExpr &Given =
            Type->declTypeSpec->characterTypeSpec().length().GetExplicit())
      Length = &Whole.expression(semantics::SomeExpr(*Given));

  for (const parser::Allocation &Each : std::get<1>(X.t)) {
    Statement Result{.Value = Model, .Last = Length};
    for (const parser::AllocateShapeSpec &Shape : std::get<1>(Each.t))
      Result.Dimensions.push_back(
          {wrapped(std::get<0>(Shape.t)), wrapped(std::get<1>(Shape.t))});
    const Expression *Target = object(std::get<0>(Each.t));
    Target->Kind == Expression::Form::Designator
        ? onTarget(Form::Allocate, Target, std::move(Result))
        : add({Form::ForgetAll});
  }
  // Allocations are taken to succeed.
  if (Status)
    onTarget(Form::Assign, Status, {.Value = Whole.integer(0)});
}

void StatementTranslator::translate(const parser::DeallocateStmt &X) {
  for (const parser::AllocateObject &Each : std::get<0>(X.t))
    onTarget(Form::Deallocate, object(Each));
  forgetEffects(std::get<1>(X.t));
}

void StatementTranslator::translate(const parser::NullifyStmt &X) {
  for (const parser::PointerObject &Each : X.v)
    onTarget(Form::Point, object(Each), {.Value = Whole.integer(0)});
}

void StatementTranslator::translate(const parser::CallStmt &X) {
  llvm::append_range(*Into, Whole.callStatement(X));
  for (const parser::ActualArgSpec &Each : std::get<1>(X.call.t))
    if (const auto *Return =
            std::get_if<parser::AltReturnSpec>(&std::get<1>(Each.t).u))
      jumpIf(nullptr, Return->v);
}

/// A call that cannot be read may report an error and stop the program.
void StatementTranslator::endBranch(const parser::Block &Body) {
  if (Body.empty() || Into->empty())
    return;
  const auto *Last = parser::Unwrap<parser::CallStmt>(Body.back());
  if (Last && !Last->typedCall && Into->back().Kind == Form::Evaluate &&
      !Into->back().Value->Callee)
    add({Form::ForgetAll});
}

void StatementTranslator::translate(const parser::IfStmt &X) {
  add({.Kind = Form::If,
       .Value = wrapped(std::get<0>(X.t)),
       .Body = nested([&] { translate(std::get<1>(X.t).statement); })});
}

void StatementTranslator::translate(const parser::IfConstruct &X) {
  const auto &[Begin, First, Others, Last, End] = X.t;
  place(Begin);
  const Label After = NextLabel++;
  auto Arm = [&](const parser::ScalarLogicalExpr &Holds,
                 const parser::Block &Body) {
    add({.Kind = Form::If, .Value = wrapped(Holds), .Body = nested([&] {
                                                      translate(Body);
                                                      endBranch(Body);
                                                      jump(After);
                                                    })});
  };
  inConstruct(std::get<0>(Begin.statement.t), 0, [&] {
    Arm(std::get<1>(Begin.statement.t), First);
    for (const parser::IfConstruct::ElseIfBlock &Each : Others)
      Arm(std::get<0>(std::get<0>(Each.t).statement.t), std::get<1>(Each.t));
    if (Last) {
      translate(std::get<1>(Last->t));
      endBranch(std::get<1>(Last->t));
    }
  });
  add({.Kind = Form::Place, .At = After});
  place(End);
}

const Expression *
StatementTranslator::matches(const Expression *Chosen,
                             const parser::CaseValueRange &X) {
  const auto *Range = std::get_if<parser::CaseValueRange::Range>(&X.u);
  if (!Range)
    return Whole.binary(Operator::Equal, Chosen, wrapped(std::get<0>(X.u)));
  const auto &[Lower, Upper] = Range->t;
  return Whole.binary(
      Operator::And,
      Lower ? Whole.binary(Operator::LessOrEqual, wrapped(Lower), Chosen)
            : Whole.integer(1),
      Upper ? Whole.binary(Operator::LessOrEqual, Chosen, wrapped(Upper))
            : Whole.integer(1));
}

void StatementTranslator::translate(const parser::CaseConstruct &X) {
  const auto &[Begin, Cases, End] = X.t;
  place(Begin);
  const Expression *Chosen = wrapped(std::get<1>(Begin.statement.t));
  const Label After = NextLabel++;
  inConstruct(std::get<0>(Begin.statement.t), 0, [&] {
    const parser::Block *Default = nullptr;
    for (const parser::CaseConstruct::Case &Each : Cases) {
      const auto *Values =
          std::get_if<0>(&std::get<0>(std::get<0>(Each.t).statement.t).u);
      if (!Values) {
        Default = &std::get<1>(Each.t);
        continue;
      }
      const Expression *Holds = nullptr;
      for (const parser::CaseValueRange &Value : *Values)
        Holds = Holds
                    ? Whole.binary(Operator::Or, Holds, matches(Chosen, Value))
                    : matches(Chosen, Value);
      add({.Kind = Form::If, .Value = Holds, .Body = nested([&] {
                                               translate(std::get<1>(Each.t));
                                               jump(After);
                                             })});
    }
    if (Default)
      translate(*Default);
  });
  add({.Kind = Form::Place, .At = After});
  place(End);
}

void StatementTranslator::translate(const parser::DoConstruct &X) {
  const auto &[Begin, Body, End] = X.t;
  place(Begin);
  Statement Result{.Kind = Form::Loop};
  const std::optional<parser::LoopControl> &Control = X.GetLoopControl();
  if (!Control) {
    Result.Value = Whole.integer(1);
  } else if (const auto *Counts =
                 std::get_if<parser::LoopControl::Bounds>(&Control->u);
             Counts && Counts->name.thing.symbol) {
    Result = {.Kind = Form::Loop,
              .Target = Whole.variable(*Counts->name.thing.symbol),
              .Value = wrapped(Counts->lower),
              .Last = wrapped(Counts->upper),
              .Step = wrapped(Counts->step)};
  } else if (const auto *While =
                 std::get_if<parser::ScalarLogicalExpr>(&Control->u)) {
    Result.Value = wrapped(*While);
  }
  const Label Next = NextLabel++;
  inConstruct(std::get<0>(Begin.statement.t), Next, [&] {
    Result.Body = nested([&] {
      translate(Body);
      place(End);
      add({.Kind = Form::Place, .At = Next});
    });
    add(std::move(Result));
  });
}

void StatementTranslator::assignDefaults(const Entity &Variable,
                                         const semantics::Scope &Components) {
  for (const Symbol &Each : Components.GetSymbols())
    if (const Entity *Part = Each.has<semantics::ObjectEntityDetails>()
                                 ? &Whole.entity(Each)
                                 : nullptr;
        Part && Part->Initial)
      onTarget(Form::Assign,
               &Whole.newExpression({.Kind = Expression::Form::Designator,
                                     .Rank = Each.Rank(),
                                     .Type = Part->Element,
                                     .Parts = {{&Variable}, {Part}}}),
               {.Value = Part->Initial});
}

void StatementTranslator::declare(const semantics::Scope &In) {
  for (const Symbol &Each : In.GetSymbols())
    if (Translator::isVariable(Each))
      if (const Entity &Declared = Whole.entity(Each);
          Declared.Lives == Entity::Home::Local ||
          Declared.Lives == Entity::Home::Dummy) {
        add({.Kind = Form::Declare, .Variable = &Declared});
        if ((Declared.Lives == Entity::Home::Local ||
             (Declared.IsOutput && !semantics::IsOptional(Each))) &&
            Declared.HasDefaults && Declared.Declared.Type->isRecord())
          assignDefaults(Declared, *Each.GetType()->AsDerived()->scope());
      }
}

void StatementTranslator::translate(const parser::BlockConstruct &X) {
  const auto &[Begin, Declarations, Body, End] = X.t;
  place(Begin);
  const semantics::Scope &Enclosing = Whole.Context.FindScope(End.source);
  const llvm::SaveAndRestore Inside(Whole.CurrentScope, &Enclosing);
  if (Enclosing.kind() == semantics::Scope::Kind::BlockConstruct)
    declare(Enclosing);
  inConstruct(Begin.statement.v, 0, [&] { translate(Body); });
  place(End);
}

/// What is done under a name that is not followed goes unseen.
void StatementTranslator::select(const parser::Selector &X,
                                 const Symbol *Name) {
  const Expression *Selected =
      std::visit([&](const auto &Node) { return &expression(Node); }, X.u);
  const Expression *Named = Name ? Whole.variable(*Name) : nullptr;
  const Entity *Own = Name ? &Whole.entity(*Name) : nullptr;
  if (Named && (Named->Kind != Expression::Form::Designator ||
                Named->Parts[0].Entity != Own))
    return;
  if (!Own || Own->Lives != Entity::Home::Local)
    return onTarget(Form::Forget, Selected);
  add({.Kind = Form::Declare, .Variable = Own});
  onTarget(Own->HasDescriptor ? Form::Point : Form::Assign, Named,
           {.Value = Selected});
}

void StatementTranslator::translate(const parser::AssociateConstruct &X) {
  const auto &[Begin, Body, End] = X.t;
  place(Begin);
  for (const parser::Association &Each : std::get<1>(Begin.statement.t))
    select(std::get<parser::Selector>(Each.t),
           std::get<parser::Name>(Each.t).symbol);
  inConstruct(std::get<0>(Begin.statement.t), 0, [&] { translate(Body); });
  place(End);
}

template <typename T> void StatementTranslator::anyCase(const T &X) {
  const auto &[Begin, Cases, End] = X.t;
  place(Begin);
  select(std::get<parser::Selector>(Begin.statement.t), nullptr);
  const Label After = NextLabel++;
  inConstruct(std::get<0>(Begin.statement.t), 0, [&] {
    for (const auto &Each : Cases)
      add({.Kind = Form::If, .Body = nested([&] {
                               translate(std::get<parser::Block>(Each.t));
                               jump(After);
                             })});
  });
  add({.Kind = Form::Place, .At = After});
  place(End);
}

void StatementTranslator::translate(const parser::ComputedGotoStmt &X) {
  const Expression *Chosen = wrapped(std::get<1>(X.t));
  for (const auto [Position, To] : llvm::enumerate(std::get<0>(X.t)))
    jumpIf(Whole.binary(Operator::Equal, Chosen, Whole.integer(Position + 1)),
           To);
}

void StatementTranslator::translate(const parser::ArithmeticIfStmt &X) {
  const auto &[Tested, Negative, Zero, Positive] = X.t;
  const Expression *Value = &expression(Tested);
  jumpIf(Whole.binary(Operator::Less, Value, Whole.integer(0)), Negative);
  jumpIf(Whole.binary(Operator::Equal, Value, Whole.integer(0)), Zero);
  jump(Positive);
}

void StatementTranslator::body(const parser::Block &X,
                               std::optional<Label> End) {
  declare(*Whole.CurrentScope);
  if (Entry)
    jump(EntryLabel);
  translate(X);
  if (End)
    add({.Kind = Form::Place, .At = *End});
}

Translator::Statements Translator::body(const parser::Block &X,
                                        std::optional<Label> End,
                                        const parser::EntryStmt *Entry) {
  Statements Body;
  StatementTranslator(*this, Body, Entry).body(X, End);
  return Body;
}

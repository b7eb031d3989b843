#include "flang/Parser/parse-tree-visitor.h"
#include "frontend/flang/translate/Translator.h"
#include "models/Transfers.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mpitc;
using namespace mpitc::fortran;
using Fortran::common::Indirection;
using llvm::StringRef;
using Home = Entity::Home;

/// Whether mpi_f08 would choose the large-count form for these arguments.
static bool takesLargeCounts(const mpi::Routine &Plain,
                             const mpi::Routine &Large,
                             llvm::ArrayRef<const Expression *> Given,
                             llvm::ArrayRef<StringRef> Keywords,
                             int64_t IntegerSize) {
  for (const auto [Position, Keyword, Argument] :
       llvm::enumerate(Keywords, Given)) {
    const StringRef Name = !Keyword.empty() ? Keyword
                           : Position < Plain.Parameters.size()
                               ? Plain.Parameters[Position].Name
                               : "";
    auto TypeIn = [&](const mpi::Routine &Form) {
      for (const mpi::Parameter &Each : Form.Parameters)
        if (Each.Name == Name)
          return Each.Type;
      return mpi::ArgumentType::Other;
    };
    if (TypeIn(Plain) == mpi::ArgumentType::Int &&
        TypeIn(Large) != mpi::ArgumentType::Int && Argument->Type &&
        Argument->Type->Size > IntegerSize)
      return true;
  }
  return false;
}

void Translator::arrange(Expression &Call, llvm::ArrayRef<StringRef> Keywords) {
  const mpi::Routine *Routine = Call.Callee->Routine;
  if (const mpi::Routine *Large =
          Routine ? mpi::findRoutine(Routine->Name + "_c") : nullptr;
      Large && isF08Call(Call.Operands) &&
      takesLargeCounts(*Routine, *Large, Call.Operands, Keywords,
                       Output.IntegerSize)) {
    Procedure &Chosen = Translated.Procedures.emplace_back(*Call.Callee);
    Routine = Chosen.Routine = Large;
    Call.Callee = &Chosen;
  }
  llvm::SmallVector<StringRef, 12> Names;
  if (Routine)
    for (const mpi::Parameter &Each : Routine->Parameters)
      Names.push_back(Each.Name);
  else
    llvm::append_range(Names, Call.Callee->Other->Keywords);

  std::vector<const Expression *> Ordered(Names.size()), Renamed;
  const Expression *Status = nullptr;
  for (const auto [Position, Keyword, Given] :
       llvm::enumerate(Keywords, Call.Operands)) {
    const size_t At =
        Keyword.empty() ? Position : llvm::find(Names, Keyword) - Names.begin();
    if (At < Names.size())
      Ordered[At] = Given;
    else if (Keyword.empty() ? At == Names.size() : Keyword == "ierror")
      Status = Given;
    // Libraries have their own names for a few arguments.
    else
      Renamed.push_back(Given);
  }
  if (Renamed.size() == 1 && llvm::count(Ordered, nullptr) == 1)
    *llvm::find(Ordered, nullptr) = Renamed[0];
  else if (!Routine)
    llvm::append_range(Ordered, Renamed);
  // mpi_f08 lets a call leave the status out.
  Call.Number = Status != nullptr;
  Ordered.push_back(Status);
  Call.Operands = std::move(Ordered);
}

void Translator::noteMpiCall(const Expression &Call, const parser::Name &Name,
                             const ir::Surroundings &Around) {
  const mpi::Routine &Routine = *Call.Callee->Routine;
  Current->CallsMpi = true;
  Neighbourhood.note(Call, *CurrentScope);
  for (const auto [Expected, Given] :
       llvm::zip(Routine.Parameters, Call.Operands))
    if (Expected.Type == mpi::ArgumentType::Aint && Given &&
        Given->Kind == Expression::Form::Designator && Given->Type &&
        Given->Type->Size < Translated.Pointer->Size &&
        (Routine.Standing != mpi::Status::Removed ||
         Expected.Passed != mpi::Passing::Value))
      Holders.insert(Given->Parts.back().Entity);
  if (Routine.Standing == mpi::Status::Removed)
    RemovedCalls.push_back(
        {&Call, Places.range(textOf(Name.source)), Around, Current});
}

Translator::Statements Translator::callStatement(const parser::CallStmt &X) {
  const auto &[Designator, Arguments] = X.call.t;
  const auto *Name = std::get_if<parser::Name>(&Designator.u);
  const Procedure *Named =
      Name && Name->symbol ? procedure(*Name->symbol) : nullptr;
  const bool IsMpi = Named && (Named->Kind == Procedure::Form::Mpi ||
                               Named->Kind == Procedure::Form::SizeOf);
  const StringRef Source = textOf(X.source).trim();

  // One bad argument costs Flang's typed call, but not the other arguments.
  const bool IsTyped = X.typedCall && !IsMpi;
  Expression &Call = IsTyped
                         ? call(*X.typedCall)
                         : newExpression({.Kind = Expression::Form::Call,
                                          .Callee = IsMpi ? Named : nullptr});
  Call.Written = Places.place(Name ? Name->source.begin() : Source.begin());
  llvm::SmallVector<StringRef, 8> Keywords;
  bool IsUnderstood = IsMpi;
  if (!IsTyped)
    for (const parser::ActualArgSpec &Each : Arguments) {
      const auto &[Keyword, Given] = Each.t;
      const auto *Plain = std::get_if<Indirection<parser::Expr>>(&Given.u);
      Expression &Argument =
          Plain ? written(Plain->value()) : newExpression({});
      if (Plain) {
        Argument.Text = Places.spelling(textOf(Plain->value().source));
        IsUnderstood &= typed(Plain->value()) ||
                        Argument.Kind == Expression::Form::Designator;
      }
      Call.Operands.push_back(&Argument);
      Keywords.push_back(Keyword ? textOf(Keyword->v.source) : "");
    }

  Statements Steps{{.Kind = Statement::Form::Evaluate, .Value = &Call}};
  if (IsUnderstood)
    Understood.insert(Places.statementAt(Source.begin()).begin());
  if (IsMpi)
    arrange(Call, Keywords);
  if (IsMpi && Named->Routine) {
    if (Named->Routine->isConstructor() ||
        Named->Routine->Standing == mpi::Status::Removed)
      Steps[0].Around = Neighbourhood.find(X, Call, *CurrentScope);
    noteMpiCall(Call, *Name, Steps[0].Around);
  }
  if (IsMpi && !IsUnderstood)
    Steps.push_back({Statement::Form::ForgetAll});
  return Steps;
}

namespace {
/// Collects the outermost expressions that have a type or call a function.
struct UntypedCalls {
  // NOLINTBEGIN(readability-identifier-naming): Flang's names
  template <typename T> bool Pre(const T &) { return true; }
  template <typename T> void Post(const T &) {}
  bool Pre(const parser::Expr &X) {
    if (typed(X)) {
      Typed.push_back(&X);
      return false;
    }
    const auto *Call =
        std::get_if<Indirection<parser::FunctionReference>>(&X.u);
    const auto *Name =
        Call ? std::get_if<parser::Name>(&std::get<0>(Call->value().v.t).u)
             : nullptr;
    if (!Call || (Name && Intrinsics.IsIntrinsic(Name->ToString())))
      return true;
    Calls.emplace_back(Name, &Call->value().v);
    return false;
  }
  // NOLINTEND(readability-identifier-naming)

  const evaluate::IntrinsicProcTable &Intrinsics;
  std::vector<const parser::Expr *> Typed;
  std::vector<std::pair<const parser::Name *, const parser::Call *>> Calls;
};
} // namespace

void Translator::addUntypedCalls(const parser::Expr &X, Expression &Into) {
  UntypedCalls Found{Context.intrinsics()};
  parser::Walk(X, Found);
  for (const parser::Expr *Each : Found.Typed)
    if (std::holds_alternative<Indirection<parser::FunctionReference>>(Each->u))
      Into.Operands.push_back(&written(*Each));
  for (const auto &[Name, Reference] : Found.Calls) {
    Expression &Call = newExpression({.Kind = Expression::Form::Call});
    for (const parser::ActualArgSpec &Each : std::get<1>(Reference->t)) {
      const auto *Plain =
          std::get_if<Indirection<parser::Expr>>(&std::get<1>(Each.t).u);
      Expression &Argument =
          Plain ? written(Plain->value()) : newExpression({});
      if (Plain)
        Argument.Text = Places.spelling(textOf(Plain->value().source));
      Call.Operands.push_back(&Argument);
    }
    // A library's function keeps its name, by which it may have a model.
    if (Name && !models::transfersOf(textOf(Name->source), Call.Operands.size())
                     .empty()) {
      Call.Callee = &Translated.Procedures.emplace_back(
          Procedure{.Name = Name->ToString()});
      Call.Written = Places.place(Name->source.begin());
    }
    Into.Operands.push_back(&Call);
  }
}

void Translator::widenHolders() {
  llvm::MapVector<const char *, llvm::SmallVector<const Symbol *, 2>>
      ByStatement;
  for (const Entity *Holder : Holders) {
    const Symbol &S = *Symbols.lookup(Holder);
    // Code out of sight would have to change with any other.
    const bool IsPrivate = Holder->Lives == Home::Local ||
                           (Holder->Lives == Home::Static && Holder->IsDefined);
    const StringRef Kind = "mpi_address_kind";
    if (IsPrivate && !S.IsFuncResult() &&
        S.owner().FindSymbol({Kind.data(), Kind.size()}))
      ByStatement[Places.statementAt(S.name().begin()).begin()].push_back(&S);
  }
  for (const auto &Declared : llvm::make_second_range(ByStatement)) {
    const std::vector<ir::Edit> Edits = Places.widen(llvm::map_to_vector(
        Declared, [](const Symbol *S) { return textOf(S->name()); }));
    for (const Symbol *S : Declared)
      entity(*S).Declared.Widening = Edits;
  }
}

void Translator::noteRemovedCalls() {
  for (const auto &[Call, Name, Around, In] : RemovedCalls) {
    ir::ObsoleteUse Use{.Name = Call->Callee->Routine->Name,
                        .Written = Name,
                        .Around = Around,
                        .Function = In->Signature};
    Use.Around.IsPlain &= !Neighbourhood.meetsOtherBuffers(*Call);
    for (const Expression *Operand : llvm::drop_end(Call->Operands))
      Use.Arguments.push_back(Operand ? describe(*Operand) : ir::Argument());
    Output.ObsoleteUses.push_back(std::move(Use));
  }
}

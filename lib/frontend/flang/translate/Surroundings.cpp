#include "frontend/flang/translate/Surroundings.h"
#include "flang/Semantics/tools.h"
#include "frontend/flang/translate/Translator.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::fortran;
using llvm::StringRef;
using semantics::Symbol;
namespace names = ir::fixnames;

static const Symbol *lookUp(StringRef Name, const semantics::Scope &In) {
  return In.FindSymbol(parser::CharBlock(Name.lower()));
}

static bool isOfModule(const Symbol &S, StringRef Module) {
  const std::optional<semantics::SourceName> Name = S.owner().GetName();
  return S.owner().IsModule() && Name && textOf(*Name) == Module;
}

static bool declaresExternals(StringRef Cooked) {
  return llvm::any_of(llvm::split(Cooked, '\n'), [](StringRef Line) {
    return Line.contains("implicit") && Line.contains("external");
  });
}

SurroundingsFinder::SurroundingsFinder(Sources &Places, const ir::Unit &Output)
    : Places(Places), Output(Output),
      DeclaresExternals(declaresExternals(Places.ownText())) {}

/// The removed routines have no interface in most libraries, and take anything.
bool SurroundingsFinder::suitsInterface(const Expression &Call) const {
  const mpi::Routine &Routine = *Call.Callee->Routine;
  if (Routine.Standing != mpi::Status::Removed)
    return true;
  return Call.Operands.back() &&
         llvm::all_of(
             llvm::zip(Routine.Parameters, Call.Operands),
             [&](const auto &Each) {
               const auto &[Expected, Given] = Each;
               if (!Given || Expected.Type == mpi::ArgumentType::Choice)
                 return Given != nullptr;
               const bool IsElement =
                   Given->Kind == Expression::Form::Designator &&
                   !Given->Parts.back().Subscripts.empty();
               const bool FitsRank = Expected.Passed == mpi::Passing::In
                                         ? Given->Rank > 0 || IsElement
                                         : Given->Rank == 0;
               return FitsRank && Given->Type &&
                      Given->Type->Kind == layout::Kind::Signed &&
                      (Expected.Type == mpi::ArgumentType::Aint ||
                       Given->Type->Size == Output.IntegerSize);
             });
}

void SurroundingsFinder::note(const Expression &Call, const Scope &In) {
  const mpi::Routine &Routine = *Call.Callee->Routine;
  if (Routine.Kind != mpi::Action::GetAddress || !Call.Operands[0])
    return;
  if (const Symbol *Constant = lookUp(names::AddressKind, In);
      Constant && isOfModule(Constant->GetUltimate(), "mpi"))
    return;
  if (Routine.Standing == mpi::Status::Removed)
    OldAddressCalls.insert(&Call);
  else
    NewAddressCalls.push_back(&Call);
}

bool SurroundingsFinder::meetsOtherBuffers(const Expression &Call) const {
  return OldAddressCalls.contains(&Call) &&
         llvm::any_of(NewAddressCalls, [&](const Expression *Other) {
           const Expression &A = *Call.Operands[0], &B = *Other->Operands[0];
           return !A.Type || A.Type != B.Type || A.Rank != B.Rank;
         });
}

/// \p Beside is the routine that the statement calls now.
bool SurroundingsFinder::canCall(StringRef Routine, const parser::Name &Beside,
                                 bool IsF08, const Scope &In) const {
  if (const Symbol *Found = lookUp(Routine, In)) {
    const Symbol &Meant = Found->GetUltimate();
    // A generic, or an interface of the program's own, may want anything.
    return textOf(Meant.name()).equals_insensitive(Routine) &&
           (IsF08 ? isOfModule(Meant, "mpi_f08")
                  : Meant.has<semantics::ProcEntityDetails>() &&
                        !semantics::IsDummy(Meant) &&
                        !isOfModule(Meant, "mpi_f08"));
  }
  // The generated modules declare few routines. If nothing in sight declares
  // the one beside it either, the whole of MPI's module is in use.
  const Symbol *Other = lookUp(textOf(Beside.source), In);
  const bool IsDeclared =
      Other &&
      (Other->has<semantics::UseDetails>() ||
       Other->name().begin() != Beside.source.begin()) &&
      !Places.statementAt(Other->name().begin()).contains("call");
  return !IsF08 && !(DeclaresExternals && IsDeclared);
}

bool SurroundingsFinder::isStatusRead(const Expression &Status,
                                      const Scope &In) {
  const Entity *Variable =
      Status.Kind == Expression::Form::Designator && Status.Parts.size() == 1
          ? Status.Parts[0].Entity
          : nullptr;
  const Symbol *Declared = lookUp(Status.Text, In);
  if (!Variable || !Declared || Variable->Lives != Entity::Home::Local ||
      Declared->GetUltimate().IsFuncResult() ||
      !Declared->GetUltimate().has<semantics::ObjectEntityDetails>())
    return true;
  const auto [Known, IsNew] = ReadStatuses.try_emplace(Variable);
  if (!IsNew)
    return Known->second;

  // Any statement that holds the name may read it, but for its declaration and
  // calls of MPI that end in it.
  const Symbol &Own = Declared->GetUltimate();
  const StringRef Name = textOf(Own.name());
  llvm::SmallVector<StringRef, 0> Statements;
  llvm::SplitString(textOf(Own.owner().sourceRange()), Statements, "\n;");
  return Known->second = llvm::any_of(Statements, [&](StringRef Statement) {
           Statement = Statement.ltrim(" 0123456789");
           const size_t Uses = Statement.count(Name);
           if (Uses != 1)
             return Uses > 1;
           if (Statement.starts_with("integer") &&
               Name.begin() >= Statement.begin() &&
               Name.begin() < Statement.end())
             return false;
           return !Statement.consume_front("call") ||
                  !Statement.ltrim().starts_with("mpi_") ||
                  !Statement.rtrim(" )").ends_with(Name);
         });
}

void SurroundingsFinder::noteNames(const parser::Name &Called,
                                   const Expression &Call, const Scope &In,
                                   ir::Surroundings &Into) const {
  auto Allow = [&](StringRef Name, bool IsUsable) {
    if (IsUsable && !Places.mayBeMacro(Name))
      Into.UsableNames.push_back(Name.str());
  };
  const mpi::Routine &Routine = *Call.Callee->Routine;
  const bool IsF08 = isF08Call(Call.Operands);
  for (const StringRef Name : {StringRef(names::Commit), Routine.Successor})
    Allow(Name, !Name.empty() && canCall(Name, Called, IsF08, In));
  for (const StringRef Name : {names::Success, names::AddressKind}) {
    const Symbol *Found = lookUp(Name, In);
    Allow(Name, Found && semantics::IsNamedConstant(*Found));
  }
  const Symbol *Converter = lookUp(names::Convert, In);
  Allow(names::Convert,
        !Converter || Converter->attrs().test(semantics::Attr::INTRINSIC));

  const StringRef Variables[] = {names::FortranExtent,
                                 names::FortranLowerBound};
  for (const StringRef Name : Variables)
    Allow(Name, !lookUp(Name, In));
  Into.Suffix = "_";
  while (llvm::any_of(Variables, [&](StringRef Name) {
    const std::string Whole = (Name + Into.Suffix).str();
    return lookUp(Whole, In) || Places.mayBeMacro(Whole);
  }))
    Into.Suffix += "x";
}

/// Whether the last line of code in \p Text, in whichever branch, is continued.
static bool endsInContinuation(StringRef Text) {
  while (!Text.empty()) {
    const size_t Begin = Text.rfind('\n') + 1;
    const StringRef Code = Text.substr(Begin).split('!').first.trim();
    if (!Code.empty() && !Code.starts_with("#"))
      return Code.ends_with("&");
    Text = Text.take_front(Begin).drop_back(Begin > 0);
  }
  return false;
}

void SurroundingsFinder::noteDirectives(const Scope &In,
                                        ir::Surroundings &Into) {
  const ir::Span Statement = Into.Statement;
  const StringRef Text = Places.textAround(Statement);
  const Directives &InFile = Places.directivesOf(Statement.File->Path);
  const ir::Span Unit = Places.place(
      semantics::GetProgramUnitContaining(In).sourceRange().begin());
  // A sentinel, such as OpenMP's `!$`, makes a line conditional too.
  const StringRef Margin =
      Text.slice(Text.rfind('\n', Statement.Offset) + 1, Statement.Offset);
  Into.IsPlain &=
      !Margin.contains('$') &&
      !(Statement.File->IsFixedForm && Margin.starts_with_insensitive("d")) &&
      !InFile.isConditional(Statement.Offset,
                            Unit.File == Statement.File ? Unit.Offset : 0) &&
      !InFile.hasDirectiveBetween(Statement.Offset, Statement.end().Offset);
  Into.IsFreeStanding =
      Into.IsAlone && !endsInContinuation(Text.take_front(Statement.Offset)) &&
      Text.substr(Statement.end().Offset).split('\n').first.trim().empty();
}

ir::Surroundings SurroundingsFinder::find(const parser::CallStmt &Written,
                                          const Expression &Call,
                                          const Scope &In) {
  const auto &[Designator, Arguments] = Written.call.t;
  const auto &Called = std::get<parser::Name>(Designator.u);
  const mpi::Routine &Routine = *Call.Callee->Routine;
  const StringRef Source = textOf(Written.source).trim();
  ir::Surroundings Result;
  Result.Statement = Places.withComment(Places.range(Source));
  if (!Result.Statement.isEditable())
    return Result;
  Result.LineBreak = Places.lineBreakBefore(Result.Statement);
  Result.IsAlone = !Result.LineBreak.empty() &&
                   Places.statementAt(Source.begin()).begin() == Source.begin();
  Result.MayDeclare = Places.dialect().HasBlocks;
  // A successor's parameters have other names.
  const bool HasKeywords =
      Routine.Standing == mpi::Status::Removed &&
      llvm::any_of(Arguments, [](const parser::ActualArgSpec &Each) {
        return std::get<0>(Each.t).has_value();
      });
  Result.IsPlain = textOf(Called.source).equals_insensitive(Routine.Name) &&
                   Places.range(textOf(Called.source)).isEditable() &&
                   !HasKeywords && suitsInterface(Call);
  noteDirectives(In, Result);
  noteNames(Called, Call, In, Result);

  const Expression *Status = Call.Operands.back();
  Result.Status = Status ? Status->Text : "";
  // A branch that the preprocessor has skipped may read it too.
  Result.IsStatusRead =
      Status && (isStatusRead(*Status, In) ||
                 Places.directivesOf(Result.Statement.File->Path)
                     .hasDirectiveBetween(0, SIZE_MAX));
  return Result;
}

#include "rules/api/Api.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::ArgumentType;

/// How the language of \p Call names \p Type.
static std::string nameOf(ArgumentType Type, const CallFact &Call) {
  static constexpr std::pair<const char *, const char *> Names[] = {
      {"int", "INTEGER"},
      {"MPI_Aint", "INTEGER(KIND=MPI_ADDRESS_KIND)"},
      {"MPI_Count", "INTEGER(KIND=MPI_COUNT_KIND)"},
      {"MPI_Offset", "INTEGER(KIND=MPI_OFFSET_KIND)"}};
  const auto &[InC, InFortran] = Names[llvm::to_underlying(Type)];
  return unitOf(Call).IsFortran ? InFortran : InC;
}

static std::optional<Fix> widen(const ir::Variable *Holder,
                                const ir::Literal *Cast, const CallFact &Call) {
  if (!Holder || Holder->Widening.empty() ||
      (Cast && !Cast->Written.isEditable()))
    return std::nullopt;
  Fix Remedy{"make " + quote(Holder->Name) + " an " +
                 nameOf(ArgumentType::Aint, Call),
             false, Holder->Widening};
  if (Cast)
    Remedy.Edits.push_back({Cast->Written, "MPI_Aint"});
  return Remedy;
}

/// Reports a narrow integer where Fortran, having no prototype, does not widen
/// it.
static bool checkKind(const CallFact &Call, int Position, Reporter &Out) {
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  const ir::Argument &Actual = Call.Site->Arguments[Position];
  // Where C returns a pointer, Fortran takes one or an integer of its size.
  const bool IsBase = Expected.Name == "baseptr";
  const ArgumentType Due = IsBase
                               ? ArgumentType::Aint
                               : unitOf(Call).typeOf(Expected, Call.routine());
  if ((Expected.Passed != mpi::Passing::Value && !IsBase) ||
      Due == ArgumentType::Int || Due >= ArgumentType::Datatype ||
      !Actual.Type || Actual.Type->Kind != layout::Kind::Signed ||
      Actual.Type->Size >= unitOf(Call).sizeOf(Due) ||
      unitOf(Call).Library.IsStub)
    return false;
  Finding &Found = Out.report(
      Blame(Call).about(Position), Check::AddressNarrowing, Level::Default,
      formatv("{0} is {1} of {2}, but {3} takes an {4} of {5}",
              nameOfArgument(Call, Position), describe(*Actual.Type),
              counted(Actual.Type->Size, "byte"), Call.routine().Name,
              nameOf(Due, Call), unitOf(Call).sizeOf(Due)),
      Claim::Form::Unconditional);
  const std::string Converted =
      "int(" + Actual.Text + ", " +
      nameOf(Due, Call).substr(strlen("INTEGER(KIND="));
  if (!Actual.Widening.empty())
    Found.Remedy =
        Fix{"make it an " + nameOf(Due, Call), false, Actual.Widening};
  else if (!IsBase)
    Found.Remedy = replaceArgument(Call, Position, Converted);
  return true;
}

const layout::Type *rules::integersOfOtherWidth(const CallFact &Call,
                                                int Position) {
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  const flow::Argument &Actual = Call.Arguments[Position];
  const ir::Unit &Unit = unitOf(Call);
  const ArgumentType Due = Unit.typeOf(Expected, Call.routine());
  if (Expected.Passed == mpi::Passing::Value || Due >= ArgumentType::Datatype ||
      !Actual.object() || !Actual.View || Unit.Library.IsStub)
    return nullptr;
  const layout::Type *Each =
      layout::leafAt(*Actual.View, Actual.ViewOffset).Type;
  return Each && Each->isInteger() && !Each->isByte() &&
                 Each->Size != Unit.sizeOf(Due)
             ? Each
             : nullptr;
}

/// Reports a pointer to integers of another width than MPI reads or writes.
static bool checkWidth(const CallFact &Call, int Position, Reporter &Out) {
  const layout::Type *Each = integersOfOtherWidth(Call, Position);
  if (!Each)
    return false;
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  const flow::Argument &Actual = Call.Arguments[Position];
  const ir::Unit &Unit = unitOf(Call);
  const ArgumentType Due = Unit.typeOf(Expected, Call.routine());
  const Blame At = Blame(Call).withTypeOf(Position).about(Position);
  const bool IsAddress =
      Expected.Type != ArgumentType::Int ||
      (Unit.IsFortran && Expected.Plays == mpi::Role::Displacements);
  Finding &Found = Out.report(
      At, IsAddress ? Check::AddressNarrowing : Check::InvalidArgument,
      Level::Default,
      formatv("{0} {6} {1} of {2}, but {3} {4} an {5} of {7}",
              nameOfArgument(At, Position), describe(*Each),
              counted(Each->Size, "byte"), Call.routine().Name,
              Expected.Passed == mpi::Passing::In ? "reads" : "writes",
              nameOf(Due, Call), Unit.IsFortran ? "is" : "leads to",
              Unit.sizeOf(Due)));
  noteObject(Found, Actual);
  if (Actual.object()->Where.File)
    Found.Cause = "width of " + keyOf(Actual.object()->Where);
  if (Due == ArgumentType::Aint)
    Found.Remedy = widen(Actual.object()->Declared, nullptr, Call);
  return true;
}

static const char *describeWide(flow::Int Number) {
  return flow::AddressTerms(Number).Weight == 0
             ? "a distance between separate objects"
             : "an address";
}

/// Reports an address that came through the INTEGER of a removed routine.
static bool checkOldAddress(const CallFact &Call, int Position,
                            const flow::Value &Operand, Reporter &Out) {
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  if (unitOf(Call).typeOf(Expected, Call.routine()) == Expected.Type ||
      Expected.Passed == mpi::Passing::Out ||
      Operand.Kind != flow::Value::Form::Integer)
    return false;
  if (!flow::AddressTerms(Operand.Number).isWide() ||
      unitOf(Call).IntegerSize >= unitOf(Call).Machine.Pointer.Size)
    return false;
  Out.report(
      Blame(Call).about(Position), Check::AddressNarrowing, Level::Default,
      formatv("{0} holds {1}, which does not fit in the INTEGER that {2} takes",
              nameOfArgument(Call, Position), describeWide(Operand.Number),
              Call.routine().Name));
  return true;
}

static bool checkTruncation(const CallFact &Call, int Position,
                            const flow::Value &Operand, Reporter &Out) {
  if (checkOldAddress(Call, Position, Operand, Out))
    return true;
  const flow::Symbol *Cut =
      findSymbol(Operand.Number, flow::Symbol::Form::Truncated);
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  using mpi::Role;
  if (!Cut || unitOf(Call).Library.IsStub ||
      !llvm::is_contained({Role::Displacements, Role::Stride, Role::LowerBound,
                           Role::Extent, Role::TargetDisplacement},
                          Expected.Plays))
    return false;
  const flow::Loss &Lost = *Cut->Lost;
  // A function that cuts the address itself does so for every caller.
  const Blame Here = Blame(Call).about(Position);
  const Blame At = Lost.In == Call.In->Function ? Here : Here.with(Operand);
  Finding &Found =
      Out.report(At, Check::AddressNarrowing, Level::Default,
                 formatv("{0} holds {1} that was cut to the {2} bits of {3}, "
                         "but needs up to {4}",
                         nameOfArgument(At, Position), describeWide(Lost.Whole),
                         Lost.Into->Size * 8, describe(*Lost.Into),
                         unitOf(Call).Machine.Pointer.Size * 8));
  if (Lost.Cast)
    Found.note(Lost.Cast->Written, "the cast drops the upper bits");
  else if (Lost.Holder)
    Found.note(Lost.Holder->Declared,
               quote(Lost.Holder->Name) + " is too narrow to hold it");
  if (Expected.Type == ArgumentType::Int)
    return true;

  // Every displacement may have gone through a cast or a variable of its own.
  Found.Remedy = widen(Lost.Holder, Lost.Cast, Call);
  for (const flow::Operand &Item : Call.Arguments[Position].Items)
    for (const flow::Term &T : Item.Number.terms())
      if (Found.Remedy && T.Symbol->Kind == flow::Symbol::Form::Truncated)
        if (const std::optional<Fix> More =
                widen(T.Symbol->Lost->Holder, T.Symbol->Lost->Cast, Call))
          llvm::append_range(Found.Remedy->Edits, More->Edits);
  return true;
}

void rules::checkAddressWidths(const CallFact &Call, Reporter &Out) {
  for (auto [Position, Actual] : llvm::enumerate(Call.Arguments))
    if (!checkKind(Call, Position, Out) && !checkWidth(Call, Position, Out) &&
        !checkTruncation(Call, Position, Actual, Out))
      for (const flow::Operand &Item : Actual.Items)
        if (checkTruncation(Call, Position, Item, Out))
          break;
}

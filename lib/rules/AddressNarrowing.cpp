#include "rules/Rules.h"
#include "rules/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using mpi::ArgumentType;

static std::optional<Fix> widen(const ir::Variable *Holder,
                                const ir::Literal *Cast) {
  if (!Holder || Holder->Widening.empty() ||
      (Cast && !Cast->Written.isEditable()))
    return std::nullopt;
  Fix Made{"make " + quote(Holder->Name) + " an MPI_Aint", false,
           Holder->Widening};
  if (Cast)
    Made.Edits.push_back({Cast->Written, "MPI_Aint"});
  return Made;
}

/// Reports a pointer to integers of another width than MPI reads or writes.
static bool checkWidth(const CallFact &Call, int Position, Reporter &Out) {
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  const flow::Argument &Given = Call.Arguments[Position];
  if (Expected.Passed == mpi::Passing::Value ||
      Expected.Type >= ArgumentType::Datatype || !Given.object() ||
      !Given.View || unitOf(Call).Library.IsStub)
    return false;
  const layout::Type *Each = layout::leafAt(*Given.View, Given.ViewOffset).Is;
  const int64_t Size = unitOf(Call).sizeOf(Expected.Type);
  if (!Each || !Each->isInteger() || Each->isByte() || Each->Size == Size)
    return false;

  const bool IsAddress = Expected.Type != ArgumentType::Int;
  const char *Wanted = !IsAddress                             ? "int"
                       : Expected.Type == ArgumentType::Aint  ? "MPI_Aint"
                       : Expected.Type == ArgumentType::Count ? "MPI_Count"
                                                              : "MPI_Offset";
  Finding &Found = Out.report(
      Call, IsAddress ? Check::AddressNarrowing : Check::InvalidArgument,
      Level::Default,
      formatv("{0} leads to {1} of {2}, but {3} {4} an {5} of {6}",
              nameOfArgument(Call, Position), describe(*Each),
              counted(Each->Size, "byte"), Call.routine().Name,
              Expected.Passed == mpi::Passing::In ? "reads" : "writes", Wanted,
              Size));
  noteObject(Found, Given);
  if (Given.object()->Where.File)
    Found.Cause = keyOf(Given.object()->Where);
  if (Expected.Type == ArgumentType::Aint)
    Found.Remedy = widen(Given.object()->Declared, nullptr);
  return true;
}

static bool checkTruncation(const CallFact &Call, int Position,
                            const flow::Value &Given, Reporter &Out) {
  const flow::Symbol *Cut =
      findSymbol(Given.Number, flow::Symbol::Form::Truncated);
  const mpi::Parameter &Expected = Call.routine().Parameters[Position];
  using enum mpi::Role;
  if (!Cut || unitOf(Call).Library.IsStub ||
      !llvm::is_contained(
          {Displacements, Stride, LowerBound, Extent, TargetDisplacement},
          Expected.Plays))
    return false;
  const flow::Loss &Lost = *Cut->Lost;
  int64_t Addresses = 0;
  for (const flow::Term &T : Lost.Whole.terms())
    Addresses += T.Of->Is == flow::Symbol::Form::Address ? T.Times : 0;
  Finding &Found =
      Out.report(Call, Check::AddressNarrowing, Level::Default,
                 formatv("{0} holds {1} that was cut to the {2} bits of {3}, "
                         "but needs up to {4}",
                         nameOfArgument(Call, Position),
                         Addresses == 0 ? "a distance between separate objects"
                                        : "an address",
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
  Found.Remedy = widen(Lost.Holder, Lost.Cast);
  for (const flow::Operand &Item : Call.Arguments[Position].Items)
    for (const flow::Term &T : Item.Number.terms())
      if (Found.Remedy && T.Of->Is == flow::Symbol::Form::Truncated)
        if (const std::optional<Fix> More =
                widen(T.Of->Lost->Holder, T.Of->Lost->Cast))
          llvm::append_range(Found.Remedy->Edits, More->Edits);
  return true;
}

void rules::checkAddressWidths(const CallFact &Call, Reporter &Out) {
  for (auto [Position, Given] : llvm::enumerate(Call.Arguments))
    if (!checkWidth(Call, Position, Out) &&
        !checkTruncation(Call, Position, Given, Out))
      for (const flow::Operand &Item : Given.Items)
        if (checkTruncation(Call, Position, Item, Out))
          break;
}

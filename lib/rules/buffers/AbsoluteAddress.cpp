// Displacements that are addresses, or distances between objects, must suit the
// buffer that they are added to.

#include "rules/buffers/Buffers.h"
#include "rules/common/Depiction.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Datatype;
using flow::Int;
using flow::Object;
using flow::Value;
using mpi::Role;

namespace {

/// A block of a type with addresses, and its displacement taken apart.
struct AddressedBlock : flow::AddressTerms {
  const flow::CallFact *Built = nullptr;
  const flow::TypeBlock *Block = nullptr;
  /// Unknown for a sample.
  std::optional<size_t> Position;
  /// The displacement without its addresses.
  Int Rest;
};

} // namespace

/// Types are nested this deep at most around a type with addresses.
static constexpr unsigned AddressedNesting = 8;

static Int withoutAddresses(Int Whole, flow::Algebra &Numbers) {
  Int Rest = Whole;
  for (const flow::Term &T : Whole.terms())
    if (T.Symbol->Kind == flow::Symbol::Form::Address)
      Rest = Numbers.addMultiple(Rest, T.Symbol->value(), -T.Times);
  return Rest;
}

static void collectBlocks(const Datatype &Type, Int Shift, unsigned Depth,
                          flow::Algebra &Numbers,
                          std::vector<AddressedBlock> &All) {
  const flow::CallFact &Built = *Type.Built;
  if (Depth > AddressedNesting)
    return;
  if (Built.Blocks.empty())
    return Built.forEachPart([&](const Datatype &Old) {
      collectBlocks(Old, Shift, Depth + 1, Numbers, All);
    });

  for (auto [Position, B] : llvm::enumerate(Built.Blocks)) {
    const Datatype *Inner = B.Type.datatype();
    if (B.Displacement.Kind != Value::Form::Integer || B.Length.known() == 0 ||
        (Inner && Inner->Map->size() == 0))
      continue;
    const Int Whole = Numbers.add(Shift, B.Displacement.Number);
    if (Inner && Inner->HasAddresses) {
      collectBlocks(*Inner, Whole, Depth + 1, Numbers, All);
      continue;
    }
    All.push_back({flow::AddressTerms(Whole), &Built, &B, Position,
                   withoutAddresses(Whole, Numbers)});
  }
}

static bool sameObject(const Object &A, const Object &B) {
  return &A == &B || (A.Global && A.Global == B.Global);
}

/// Whether \p Used is certainly not \p Measured, which another root, or another
/// call of the same function, may have seen.
static bool areDifferent(const Object &Measured, const Object &Used,
                         const flow::CallFact &Built,
                         const flow::CallFact &Call) {
  if (Used.Kind == Object::Form::Foreign)
    return false;
  const bool SameRun = rootOf(Built.In) == rootOf(Call.In);
  if (Measured.Kind == Object::Form::Foreign)
    return SameRun && Used.Kind == Object::Form::Local &&
           Used.Id > Measured.Id &&
           Measured.Address.origin() == flow::Origin::Parameter;
  return Measured.Where.key() != Used.Where.key() ||
         (SameRun && !Used.Declared);
}

static void checkBlock(const Transfer &T, const AddressedBlock &B,
                       const Object &Into, Int Offset, Reporter &Out) {
  const flow::TypeBlock &Block = *B.Block;
  const Datatype *Type = Block.Type.datatype();
  if (!Type || Type->isNull() || Block.Length.Kind != Value::Form::Integer)
    return;
  Value At = Block.Displacement;
  At.Kind = Value::Form::Pointer;
  At.Target = &Into;
  At.Number = Offset;
  const std::string Name =
      Into.Declared ? quote(Into.Declared->Name)
      : !B.Position ? "a block of " + nameOfType(T)
                    : formatv("block {0} of {1}", ordinal(*T.Call, *B.Position),
                              nameOfType(T))
                          .str();
  checkPlacement({T, At, Into.Size, *Type, Block.Length, Block.Length.Number,
                  Block.Type.SourceLiteral, Name},
                 Out);
}

/// It matters which object the buffer is, and not only its type.
static Blame blameFor(const Transfer &T) {
  return T.Buffer ? T.blameForTypes().with(*T.Buffer) : T.blameForTypes();
}

static void reportAddresses(const Transfer &T, Check Id,
                            const std::string &Message, const AddressedBlock *B,
                            Reporter &Out) {
  if (!T.IsCertain)
    return;
  const Blame At = blameFor(T);
  Finding &Found = Out.report(At, Id, Level::Default, Message);
  if (T.datatype()->Built)
    Found.Cause = keyOf(*T.datatype());
  noteSide(Found, T);
  if (const layout::Type *Record = T.Buffer ? T.Buffer->View : nullptr;
      Id == Check::PointerMember && Record)
    Found.Shows = depict(*Record, Laid{T.datatype()->Map, T.Buffer->ViewOffset},
                         std::nullopt, std::nullopt, ordinal(*T.Call, 0));
  if (B)
    Found.note(B->Built->Site->Where,
               formatv("built here; it is displacement {0}",
                       ordinal(*T.Call, *B->Position)));
  else
    noteOrigin(Found, At, *T.datatype(), T.Type.SourceLiteral);
}

/// Whether a second copy lies as far on as the objects are apart. With a
/// resize, it steps through several arrays at once.
static bool stepsByDistance(const Transfer &T) {
  const flow::Datatype &Type = *T.datatype();
  return T.Copies.known() > 1 &&
         Type.Built->routine().Kind != mpi::Action::Resized &&
         !Type.Map->bounds(typemap::Dialect::Standard).extent();
}

static std::string describeCopies(const Transfer &T) {
  return formatv("{0} holds the addresses of separate objects, so of "
                 "{1} copies all but the first lie elsewhere",
                 nameOfType(T), T.Copies.Constant);
}

/// Reports a block that cannot lie where the transfer puts it.
static bool isMisplaced(const Transfer &T, const AddressedBlock &B,
                        const AddressedBlock &First, bool AtBottom,
                        Reporter &Out) {
  const Object *Buffer = T.Buffer ? T.Buffer->object() : nullptr;
  const std::string Type = nameOfType(T);
  // An unknown may be the address that evens the others out.
  if (llvm::any_of(B.Rest.terms(), [&](const flow::Term &Other) {
        return B.Weight != 0 && Other.Times == (B.Weight < 0 ? 1 : -1) &&
               Other.Symbol->Alone.From >= flow::Origin::Parameter;
      }))
    return false;
  std::string Message;
  Check Id = Check::AbsoluteAddress;
  if (B.Weight < 0 || B.Weight > 1) {
    Message = Type +
              " has a displacement that is neither an address nor a "
              "distance: a base address is added or subtracted once too often";
  } else if (AtBottom) {
    if (B.Weight == 0 && B.Rest.known())
      Message =
          Type +
          " has a relative displacement, which points nowhere from MPI_BOTTOM";
    else if (B.Added && First.Added && !sameObject(*B.Added, *First.Added) &&
             stepsByDistance(T))
      Message = describeCopies(T);
  } else if (B.Weight == 1) {
    // An unknown `void *` may be MPI_BOTTOM.
    if (Buffer && (Buffer->Kind != Object::Form::Foreign || T.Buffer->View))
      Message = formatv(
          "{0} has an absolute address as a displacement, which MPI adds "
          "to {1}; subtract the base address, or pass MPI_BOTTOM",
          Type, nameOfBuffer(T, blameFor(T)));
  } else if (B.Added && Buffer && !sameObject(*B.Subtracted, *Buffer) &&
             areDifferent(*B.Subtracted, *Buffer, *B.Built, *T.Call)) {
    Id = Check::PointerMember;
    Message = formatv(
        "{0} holds the distance from another object to separate memory, "
        "which does not hold for {1}; build a type for each object",
        Type, nameOfBuffer(T, blameFor(T)));
  } else if (B.Added && stepsByDistance(T)) {
    Id = Check::PointerMember;
    Message =
        formatv("{0} holds the distance from one object to separate memory, "
                "which does not hold for the other {1} in {2}",
                Type, T.Copies.Constant - 1, nameOfBuffer(T, blameFor(T)));
  }
  if (!Message.empty())
    reportAddresses(T, Id, Message, &B, Out);
  return !Message.empty();
}

static void checkAddressed(const Transfer &T, bool AtBottom, Reporter &Out) {
  std::vector<AddressedBlock> Blocks;
  collectBlocks(*T.datatype(), {}, 0, Out.numbers(), Blocks);
  if (llvm::any_of(Blocks, [&](const AddressedBlock &B) {
        return isMisplaced(T, B, Blocks.front(), AtBottom, Out);
      }))
    return;
  const Object *Buffer = T.Buffer->object();
  for (const AddressedBlock &B : Blocks)
    if (AtBottom && B.Weight == 1 && !B.Subtracted)
      checkBlock(T, B, *B.Added, B.Rest, Out);
    else if (Buffer && B.Weight == 0 && B.Added &&
             sameObject(*B.Subtracted, *Buffer))
      checkBlock(T, B, *B.Added, Out.numbers().add(B.Rest, T.Buffer->Number),
                 Out);
}

/// Whether each iteration of a loop finds \p Block by another entry of a table.
static bool isFromTable(const Object &Block) {
  const Value *Entry = Block.readAt();
  while (Entry && Entry->Number.known())
    Entry = Entry->object()->readAt();
  return Entry;
}

static void checkSamples(const Transfer &T, Reporter &Out) {
  const flow::CallFact &Built = *T.datatype()->Built;
  for (const flow::TypeBlock &Sample : Built.Samples) {
    const Int At = Sample.Displacement.Number;
    const AddressedBlock B{flow::AddressTerms(At), &Built, &Sample,
                           std::nullopt, withoutAddresses(At, Out.numbers())};
    if (B.Weight != 1 || B.Subtracted)
      continue;
    if (isFromTable(*B.Added) && stepsByDistance(T))
      return reportAddresses(T, Check::AbsoluteAddress, describeCopies(T),
                             nullptr, Out);
    checkBlock(T, B, *B.Added, B.Rest, Out);
  }
}

/// A window that is made over given memory counts displacements from its base.
static void checkTarget(const Transfer &T, Reporter &Out) {
  const flow::Argument *Window = T.Call->find(Role::Window);
  const flow::Argument *Base = Window && Window->createdBy()
                                   ? Window->createdBy()->find(Role::Location)
                                   : nullptr;
  if (!T.datatype()->HasAddresses || !Base || !Base->object())
    return;
  std::vector<AddressedBlock> Blocks;
  collectBlocks(*T.datatype(), {}, 0, Out.numbers(), Blocks);
  for (const AddressedBlock &B : Blocks)
    if (B.Weight == 1)
      return reportAddresses(
          T, Check::AbsoluteAddress,
          nameOfType(T) + " has an absolute address as a displacement, but a "
                          "target type counts from the base of its window",
          &B, Out);
}

void rules::checkAddressDifference(const flow::CallFact &Call, Reporter &Out) {
  if (Call.routine().Kind != mpi::Action::AddressDiff)
    return;
  for (const auto [Position, Actual] : llvm::enumerate(Call.Arguments))
    if (flow::AddressTerms(Actual.Number).Weight < 0 &&
        flow::AddressTerms(Call.Arguments[1 - Position].Number).Weight > 0) {
      const Blame At = Blame(Call).onArgument(Position);
      Out.report(
          At, Check::AbsoluteAddress, Level::Default,
          nameOfArgument(At, Position) +
              " is a negated address, so MPI_Aint_diff adds two addresses",
          Claim::Form::Unconditional);
    }
}

void rules::checkAddresses(const Transfer &T, Reporter &Out) {
  const Datatype *Type = T.datatype();
  if (!T.Buffer)
    return checkTarget(T, Out);
  const bool IsBottom = T.Buffer->is(ir::Special::Bottom);
  const bool AtBottom = IsBottom || T.Buffer->known() == 0;
  const typemap::Bounds &Limits = Type->Map->bounds(typemap::Dialect::Standard);
  if (Type->HasAddresses)
    checkAddressed(T, AtBottom, Out);
  else if (AtBottom && Type->Built && !Type->IsSummary &&
           !Type->Built->Samples.empty())
    checkSamples(T, Out);
  else if (AtBottom && (IsBottom || !Type->Named) && T.Start.known() &&
           T.Copies.known() && Limits.TrueLower && Type->Map->size() > 0)
    reportAddresses(
        T, Check::AbsoluteAddress,
        formatv("{0} has relative displacements, which point nowhere "
                "from {1}; pass the object that they count from",
                nameOfType(T), nameOfBuffer(T, blameFor(T))),
        nullptr, Out);
}

// Bytes fit any memory, so the only trace of what a program means to move is
// the type that it has taken the sizeof of.

#include "flow/prove/CountText.h"
#include "rules/buffers/Buffers.h"
#include "rules/buffers/Clashes.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;
using layout::Kind;
using mpi::Role;

/// Whether the members of \p Part lie at the start of \p Whole too.
static bool beginsLike(const layout::Type &Whole, const layout::Type &Part) {
  return Part.Size <= Whole.Size &&
         llvm::all_of(Part.Fields, [&](const layout::Field &Member) {
           return layout::hasSubobject(Whole, Member.Offset,
                                       Member.Type->withoutArrays());
         });
}

/// Whether \p Pointer is the type of a pointer to \p Memory.
static bool pointsTo(const layout::Type &Pointer, const layout::Type &Memory) {
  llvm::StringRef Pointee = Pointer.Canonical;
  Pointee.consume_front("const ");
  return Pointer.Kind == Kind::Pointer && Pointee.consume_back(" *") &&
         Pointee == Memory.Canonical;
}

/// How wrong it is to move \p Bytes, a multiple of the size of \p Measured.
static std::optional<Level> weigh(const Placement &P,
                                  const layout::Type &Measured, Int Bytes,
                                  flow::Algebra &Numbers) {
  const layout::Type &Memory = *P.At.View;
  // The block was allocated by the same sizeof, so all of it moves.
  const bool IsWhole = P.ObjectSize == Numbers.add(P.At.Number, Bytes);
  if (pointsTo(Measured, Memory) && Memory.Kind != Kind::Pointer)
    return Memory.Size == Measured.Size || IsWhole ? Level::Strict
                                                   : Level::Default;
  if (IsWhole || Memory.isByte() || Measured.isByte() ||
      layout::hasSubobject(Memory, 0, Measured) ||
      layout::hasSubobject(Measured, 0, Memory) ||
      Numbers.divideExactly(Bytes, Memory.Size))
    return std::nullopt;
  if (Memory.isRecord() && Measured.isRecord()) {
    const bool IsOne = Bytes == Int{Measured.Size};
    if (layout::openArrayOffset(Memory) || beginsLike(Measured, Memory) ||
        (IsOne && beginsLike(Memory, Measured)))
      return std::nullopt;
    return Level::Default;
  }
  if (layout::uniformScalar(Memory) != &Memory ||
      layout::uniformScalar(Measured) != &Measured ||
      Memory.Kind == Kind::Complex || Measured.Size >= Memory.Size)
    return std::nullopt;
  // An array of numbers may be storage for smaller ones.
  const std::optional<Int> Count = Numbers.divideExactly(Bytes, Measured.Size);
  return Count && P.ObjectSize == Numbers.addMultiple({}, *Count, Memory.Size)
             ? Level::Default
             : Level::Strict;
}

/// Reports a Fortran string that is broadcast with a shorter, literal length.
static void checkStringLength(const Placement &P, Reporter &Out) {
  const flow::CallFact &Call = *P.Transfer.Call;
  const ir::Argument &Written = Call.Site->Arguments[P.Transfer.Side->Buffer];
  const ir::Variable *Declared = P.At.object()->Declared;
  const std::optional<int64_t> Count = P.Count.known();
  if (Call.routine().Kind != mpi::Action::Broadcast || !Declared ||
      !llvm::StringRef(Written.Text).equals_insensitive(Declared->Name) ||
      llvm::StringRef(Declared->Type->Name).contains("dimension") ||
      !P.At.View->isByte() || P.Type.Named->Means != mpi::Meaning::Text ||
      !(Count > 1) || *Count >= Declared->Type->Size ||
      !llvm::all_of(Call.Site->Arguments[P.Transfer.Side->Count].Text,
                    llvm::isDigit))
    return;
  reportAt(P, Check::ByteCount, Level::Strict,
           formatv("{0} has {1} characters, but only {2} are broadcast",
                   P.name(), Declared->Type->Size, *Count),
           Out)
      .Remedy = replaceArgument(Call, P.Transfer.Side->Count,
                                "len(" + Written.Text + ")");
}

/// Whether \p F allocates elements of \p Size, and some bytes beside them.
static bool allocatesRest(const ir::Function &F, int64_t Size, Reporter &Out) {
  return llvm::any_of(Out.written(F).allocatedSizes(), [&](Int Bytes) {
    return !Out.numbers().divideExactly(Bytes, Size) &&
           llvm::any_of(Bytes.terms(), [&](const flow::Term &T) {
             return T.Times % Size == 0;
           });
  });
}

/// Whether a mark or a text may follow the elements. It takes room that is set
/// aside in a container or a block, and a store in a function that is given a
/// `void *`. The block of a parameter may be anybody's.
static bool mayEndInMark(const Placement &P, Reporter &Out) {
  flow::Algebra &Numbers = Out.numbers();
  if (P.ObjectSize &&
      Numbers.subtract(*P.ObjectSize, Numbers.add(P.At.Number, P.Count.Number))
              .known() >= 0)
    return true;
  const flow::CallFact &Call = *P.Transfer.Call;
  const mpi::Side &Side = *P.Transfer.Side;
  const flow::Object &Block = *P.At.object();
  const bool IsAddedHere =
      flow::CountText(Call.Site->Arguments[Side.Count].Text).Plus == 1;
  auto TouchesBytes = [](const ir::Block &B) {
    return llvm::any_of(B.Instructions, [](const ir::Instruction &I) {
      return I.Kind == ir::Opcode::Copy ||
             ((I.Kind == ir::Opcode::Store || I.Kind == ir::Opcode::Load) &&
              I.Type->isByte());
    });
  };
  if (IsAddedHere && P.At.Passed &&
      (Call.Site->Arguments[Side.Buffer].Untyped || unitOf(Call).IsFortran))
    return llvm::any_of(Call.In->Function->Blocks, TouchesBytes);
  if (Block.Kind == flow::Object::Form::Storage)
    return false;
  return !IsAddedHere || P.At.Passed || Block.Declared ||
         (Block.Address.origin() == flow::Origin::Parameter &&
          !Block.readAt()) ||
         llvm::any_of(unitOf(Call).Functions, [&](const ir::Function &F) {
           return allocatesRest(F, P.At.View->Size, Out);
         });
}

/// Reports one byte more than whole elements, as `n * sizeof(T) + 1` has where
/// `(n + 1) * sizeof(T)` was meant.
static void checkWholeElements(const Placement &P, Reporter &Out) {
  const layout::Type &Memory = *P.At.View;
  flow::Algebra &Numbers = Out.numbers();
  const Int Whole = Numbers.subtract(P.Count.Number, {1});
  // Fortran has had no sizeof for most of its life.
  const bool IsInBytes =
      P.Count.IsInBytes || (unitOf(*P.Transfer.Call).IsFortran &&
                            P.Type.Named->Means == mpi::Meaning::Byte);
  if (!IsInBytes || Memory.Size < 4 || Whole == Int{} ||
      !Numbers.divideExactly(Whole, Memory.Size) ||
      (Memory.isRecord() ? layout::openArrayOffset(Memory).has_value()
                         : !layout::uniformScalar(Memory)) ||
      // Such a block has room for more than its elements.
      (P.ObjectSize && !P.At.object()->Declared &&
       !Numbers.divideExactly(*P.ObjectSize, Memory.Size)))
    return;
  reportAt(P, Check::ByteCount,
           mayEndInMark(P, Out) ? Level::Strict : Level::Default,
           formatv("the count is one byte more than a whole number of the {0} "
                   "in {1}",
                   describe(Memory), P.name()),
           Out)
      .RestsOn.push_back(topicOf(Topic::Form::Side, P.Transfer));
}

/// Reports bytes of a record that end in the middle of a number.
static bool checkLastMember(const Placement &P, Reporter &Out) {
  const layout::Type &Memory = *P.At.View;
  const std::optional<int64_t> Bytes = P.Count.known();
  if (!Memory.isRecord() || !P.Count.IsInBytes || P.Count.SizeOf ||
      !(Bytes > 0) || *Bytes >= Memory.Size - P.At.ViewOffset)
    return false;
  const int64_t End = P.At.ViewOffset + *Bytes;
  const layout::Leaf Last = layout::leafAt(Memory, End);
  if (!Last.Type || Last.Begin == End || Last.Begin <= P.At.ViewOffset ||
      Last.InArray ||
      !(Last.Type->isInteger() || Last.Type->Kind == Kind::Real ||
        Last.Type->Kind == Kind::Pointer))
    return false;
  reportAt(P, Check::ByteCount, Level::Default,
           formatv("the {0} bytes of {1} end inside the member {2}", *Bytes,
                   P.name(), quote(layout::memberName(Memory, Last.Begin))),
           Out)
      .RestsOn.push_back(topicOf(Topic::Form::Side, P.Transfer));
  return true;
}

/// Reports a type for a record that has an element for each of its bytes.
static void checkLengthInBytes(const Placement &P, Reporter &Out) {
  const flow::CallFact *Built = P.Type.IsSummary ? nullptr : P.Type.Built;
  if (!Built || Built->routine().Kind != mpi::Action::Contiguous || !P.At.View)
    return;
  const flow::Argument &Length = *Built->find(Role::Count);
  const flow::Datatype *Old = Built->find(Role::OldType)->datatype();
  if (!Length.SizeOf || !Length.SizeOf->Measured ||
      !layout::sameType(*Length.SizeOf->Measured, *P.At.View) ||
      !P.At.View->isRecord() || Length.known() != P.At.View->Size || !Old ||
      !Old->Named || !(Old->Map->size() > 1))
    return;
  Finding &Found =
      reportAt(P, Check::ByteCount, Level::Default,
               formatv("{0} has one {1} for each byte of {2}, which {3} holds",
                       nameOfType(P), Old->Named->Name, quote(P.At.View->Name),
                       P.name()),
               Out);
  Found.note(Length.SizeOf->Written, "the size is taken here");
  Found.Cause = keyOf(P.Type);
  Found.RestsOn.push_back(topicOf(Topic::Form::Side, P.Transfer));
}

void rules::checkByteCount(const Placement &P, Reporter &Out) {
  checkLengthInBytes(P, Out);
  const mpi::Predefined *Element = P.Type.Map->Uniform;
  if (!Element || !isRaw(*Element) || Element->Means == mpi::Meaning::Packed ||
      !P.At.View || P.At.Inexact || !P.BlockName.empty() || P.Transfer.Block)
    return;
  if (P.Type.Named && checkLastMember(P, Out))
    return;
  if (P.At.ViewOffset != 0)
    return;
  const bool IsFortran = unitOf(*P.Transfer.Call).IsFortran;
  if (IsFortran && P.Type.Named)
    checkStringLength(P, Out);
  if (P.Type.Named)
    checkWholeElements(P, Out);
  // The sizeof is in the count, or in the length of a contiguous type.
  const flow::Value *Length = &P.Count;
  Int Bytes = P.Count.Number;
  if (!P.Type.Named) {
    if (P.Type.IsSummary ||
        P.Type.Built->routine().Kind != mpi::Action::Contiguous ||
        !P.Type.Map->size())
      return;
    Length = P.Type.Built->find(Role::Count);
    Bytes = Out.numbers().addMultiple({}, Bytes, *P.Type.Map->size());
  }
  const ir::Literal *SizeOf = Length->SizeOf;
  if (!SizeOf || SizeOf->Datatype || P.Count.Kind != flow::Value::Form::Integer)
    return;
  const layout::Type &Measured = SizeOf->Measured->withoutArrays(),
                     &Memory = *P.At.View;
  const std::optional<Level> Severity =
      weigh(P, Measured, Bytes, Out.numbers());
  if (!Severity)
    return;
  Finding &Found =
      reportAt(P, Check::ByteCount, *Severity,
               formatv("the bytes are counted by the size of {0}{1} ({2}), but "
                       "{3} holds {4} ({5})",
                       Measured.Kind == Kind::Pointer ? "the pointer " : "",
                       quote(Measured.Name), Measured.Size, P.name(),
                       quote(Memory.Name), Memory.Size),
               Out);
  Found.note(SizeOf->Written, "the size is taken here");
  Found.RestsOn.push_back(topicOf(Topic::Form::Side, P.Transfer));
  if (!IsFortran && isNameable(Memory) && SizeOf->Measured == &Measured &&
      P.Type.Named && !P.Count.Passed)
    Found.Remedy =
        replace(*P.Transfer.Call, SizeOf, "sizeof(" + Memory.Name + ")");
}

/// Reports a distance in bytes that comes from the sizeof of a handle variable.
static void checkSizeOfVariable(const flow::CallFact &Call, int Position,
                                Reporter &Out) {
  const ir::Literal &SizeOf = *Call.Arguments[Position].SizeOf;
  const flow::Argument *Old = Call.find(Role::OldType);
  if (SizeOf.Measured->Kind != Kind::Datatype ||
      !llvm::is_contained({Role::Extent, Role::Stride, Role::FileOffset},
                          Call.routine().Parameters[Position].Plays))
    return;
  const mpi::Predefined *Element =
      Old && Old->datatype() ? Old->datatype()->Map->Uniform : nullptr;
  const bool IsWrongHere =
      Element && !isRaw(*Element) &&
      Element->storage(unitOf(Call).Machine).Size != SizeOf.Measured->Size;
  const Blame At = Blame(Call).onArgument(Position);
  Finding &Found = Out.report(
      At, Check::ByteCount, IsWrongHere ? Level::Default : Level::Strict,
      formatv("{0} is computed from the size of a handle ({1} here), not of "
              "its data; ask MPI_Type_size",
              nameOfArgument(At, Position), SizeOf.Measured->Size),
      Claim::Form::Unconditional);
  Found.note(SizeOf.Written, "the size is taken here");
  Found.Cause = "size at " + keyOf(SizeOf.Written);
}

void rules::checkSizeOfHandle(const flow::CallFact &Call, Reporter &Out) {
  using enum Role;
  const ir::Unit &Unit = unitOf(Call);
  for (const auto [Position, Actual] : llvm::enumerate(Call.Arguments)) {
    const Role Plays = Call.routine().Parameters[Position].Plays;
    const ir::Literal *SizeOf = Actual.SizeOf;
    if (SizeOf && !SizeOf->Datatype && !Unit.Library.IsStub)
      checkSizeOfVariable(Call, Position, Out);
    for (const flow::Operand &Item : Actual.Items)
      SizeOf = SizeOf ? SizeOf : Item.SizeOf;
    if (!SizeOf || !SizeOf->Datatype || Unit.Library.IsStub || Plays == Other ||
        Plays == Buffer)
      continue;
    const int64_t Meant = SizeOf->Datatype->storage(Unit.Machine).Size;
    // Too many bytes are mostly allocated by the same mistake, and do no harm.
    const bool Divides = Actual.SizeOf && !Actual.CountsBytes;
    const bool IsTooLittle =
        Divides ? Unit.HandleSize > Meant : Unit.HandleSize < Meant;
    const Blame At = Blame(Call).onArgument(Position);
    Finding &Found = Out.report(
        At, Check::ByteCount, IsTooLittle ? Level::Default : Level::Strict,
        formatv("{0} is computed from sizeof({1}), which is the size of a "
                "handle ({2} here), not of its data ({3})",
                nameOfArgument(At, Position), SizeOf->Datatype->Name,
                Unit.HandleSize, Meant),
        Claim::Form::Unconditional);
    Found.note(SizeOf->Written, "the size is taken here");
    Found.Cause = "size at " + keyOf(SizeOf->Written);
    Found.RestsOn.push_back(topicOf(Topic::Form::Call, Call));
    if (!SizeOf->Datatype->CType.empty())
      Found.Remedy = replace(Call, SizeOf,
                             ("sizeof(" + SizeOf->Datatype->CType + ")").str());
  }
}

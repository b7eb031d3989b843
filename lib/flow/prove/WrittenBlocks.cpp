// The part of WrittenValues that finds what a function allocates for a buffer.
// The engine loses that where one loop fills a table and another one uses it.

#include "flow/prove/WrittenValues.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Index;
using ir::Opcode;

std::optional<WrittenBlock> WrittenValues::blockAt(Index At,
                                                   ir::Register Pointer) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + MostNesting / 10);
  if (Pointer == ir::NoRegister || Nesting > MostNesting)
    return std::nullopt;
  const Reaching From = Code.writersOf(At, Pointer);
  if (From.FromEntry)
    return std::nullopt;
  if (From.Writers.size() != 1)
    return blockAssignedBy(From.Writers);
  const Index Source = From.Writers[0];
  const ir::Instruction &I = Code[Source];
  if (I.Kind == Opcode::Load)
    return blockLoadedBy(Source);
  if (I.Kind == Opcode::Allocate) {
    const std::optional<Int> Bytes = operand(Source, I.A, Depth::Defined);
    if (!Bytes || I.variant<ir::AllocationKind>() > ir::AllocationKind::Unknown)
      return std::nullopt;
    return WrittenBlock{*Bytes, F.Literals[I.Entry].Written};
  }
  if (I.Kind != Opcode::View && I.Kind != Opcode::Element)
    return blockAssignedBy(Source);
  std::optional<WrittenBlock> Block = blockAt(Source, I.A);
  const std::optional<Int> Skipped =
      I.Kind == Opcode::View ? Int{} : operand(Source, I.B, Depth::Defined);
  if (!Block || !Skipped)
    return std::nullopt;
  Block->Bytes =
      Numbers.addMultiple(Block->Bytes, *Skipped, I.Type ? -I.Type->Size : 0);
  return Block;
}

std::optional<WrittenBlock>
WrittenValues::blockAssignedBy(llvm::ArrayRef<Index> Writers) {
  std::optional<WrittenBlock> Agreed;
  for (const Index Writer : Writers) {
    const ir::Register Value = assignedBy(Writer);
    if (leavesUnset(Code[Writer]) ||
        operand(Writer, Value, Depth::None) == Int{})
      continue;
    const std::optional<WrittenBlock> Block = blockAt(Writer, Value);
    if (!Block || (Agreed && Agreed->Bytes != Block->Bytes))
      return std::nullopt;
    Agreed = Block;
  }
  return Agreed;
}

std::optional<WrittenValues::Container>
WrittenValues::containerAt(Index Load) const {
  // A front end reads the storage, then the length, and sizes one by the other.
  constexpr Index Longest = 8;
  std::optional<Index> Length;
  for (const Index At :
       llvm::seq(Load + 1, std::min(Load + Longest, Code.size())))
    if (Code[At].Kind == Opcode::Load && !Length)
      Length = At;
    else if (Code[At].Kind == Opcode::Resize && Length &&
             sourceOf(At, Code[At].A) == Load)
      return Container{*Length, At};
  return std::nullopt;
}

std::optional<WrittenValues::Table>
WrittenValues::tableOf(Index At, ir::Register Address) {
  std::optional<Index> FirstMember, Last;
  for (;;) {
    const std::optional<Index> Source = sourceOf(At, Address);
    const ir::Instruction *I = Source ? &Code[*Source] : nullptr;
    // A local pointer or an iterator may lead into any table.
    if (I && I->Kind == Opcode::Local && Last &&
        Code[*Last].Kind == Opcode::Load && !containerAt(*Last))
      return std::nullopt;
    if (I && (I->Kind == Opcode::Local || I->Kind == Opcode::Global))
      return Table{*result(*Source, Depth::None), I->Kind == Opcode::Local};
    if (!I) {
      const std::optional<Int> Name = FirstMember
                                          ? result(*FirstMember, Depth::None)
                                          : operand(At, Address, Depth::None);
      return Name && Address < F.Parameters.size() ? std::optional(Table{*Name})
                                                   : std::nullopt;
    }
    if (I->Kind == Opcode::Call && F.Calls[I->Entry].Repeatable &&
        !F.Calls[I->Entry].Arguments.empty())
      Address = F.Calls[I->Entry].Arguments[0].Value;
    else if (llvm::is_contained(
                 {Opcode::Member, Opcode::Element, Opcode::Load, Opcode::Move},
                 I->Kind))
      Address = I->A;
    else
      return std::nullopt;
    if (I->Kind == Opcode::Member && I->Type->Kind != layout::Kind::Owner)
      FirstMember = Source;
    Last = At = *Source;
  }
}

bool WrittenValues::mayReshape(Index At, Index Load) {
  const ir::Instruction &I = Code[At];
  const std::optional<Table> Ours = tableOf(Load, Code[Load].A);
  auto MayBeOurs = [&](ir::Register Address) {
    const std::optional<Table> Theirs = tableOf(At, Address);
    return !Ours || !Theirs || Ours->Name == Theirs->Name;
  };
  if (I.Kind == Opcode::Call) {
    using enum ir::Call::Form;
    const ir::Call &Site = F.Calls[I.Entry];
    const ir::Access Least =
        Site.Kind == Library ? ir::Access::WriteScalars : ir::Access::Write;
    return Site.Kind != Mpi && Site.Kind != OtherMpi &&
           llvm::any_of(Site.Arguments, [&](const ir::Argument &Each) {
             return Each.Allows >= Least && MayBeOurs(Each.Value);
           });
  }
  if (I.Kind == Opcode::ForgetAll ||
      (I.Kind == Opcode::Forget && I.B == ir::NoRegister))
    return I.Kind == Opcode::ForgetAll || MayBeOurs(I.A);
  const std::optional<Index> Length =
      I.Kind == Opcode::Store ? sourceOf(At, I.A) : std::nullopt;
  if (!Length || Code[*Length].Kind != Opcode::Member ||
      Code[*Length].Type->Kind != layout::Kind::Owner)
    return false;
  // The elements of a table may each have several containers.
  const std::optional<Index> Own = sourceOf(Load, Code[Load].A),
                             Other = sourceOf(*Length, Code[*Length].A);
  return MayBeOurs(I.A) &&
         !(Own && Other && Code[*Own].Kind == Opcode::Member &&
           Code[*Other].Kind == Opcode::Member &&
           Code[*Own].Type == Code[*Other].Type &&
           Code[*Own].Number != Code[*Other].Number);
}

std::optional<WrittenBlock>
WrittenValues::storageResizedBy(llvm::ArrayRef<Index> Writers, Index Load,
                                Container Parts) {
  const std::optional<Int> Bytes =
      operand(Parts.Resize, Code[Parts.Resize].B, Depth::None);
  if (!Bytes || Bytes->terms().size() != 1)
    return std::nullopt;
  std::optional<WrittenBlock> Agreed;
  for (const Index Writer : Writers) {
    const std::optional<Int> Length =
        operand(Writer, assignedBy(Writer), Depth::Defined);
    if (Length == Int{})
      continue;
    // The address of the length lies between the two.
    const Index Change = Writer - 2;
    if (!Length || Writer < 2 || Writer > Load ||
        Code[Change].Kind != Opcode::Reserve ||
        Code[Change].B == ir::NoRegister)
      return std::nullopt;
    const WrittenBlock Block{Numbers.addMultiple({Bytes->Constant}, *Length,
                                                 Bytes->terms()[0].Times),
                             F.Literals[Code[Change].Entry].Written};
    if (Agreed && Agreed->Bytes != Block.Bytes)
      return std::nullopt;
    Agreed = Block;
  }
  if (Agreed &&
      llvm::any_of(llvm::seq(*llvm::min_element(Writers), Load), [&](Index At) {
        return !llvm::is_contained(Writers, At) && mayReshape(At, Load);
      }))
    return std::nullopt;
  return Agreed;
}

bool WrittenValues::mayCalleeReplace(Index Load, Index Writer,
                                     bool IsContainer) {
  const std::optional<Index> Place = sourceOf(Load, Code[Load].A);
  if ((Place && Code[*Place].Kind == Opcode::Local) || Writer > Load ||
      !hasCallBetween(Writer, Load))
    return false;
  // A local container owns its elements, unless an address in it is kept.
  const std::optional<Table> Owner = tableOf(Load, Code[Load].A);
  return !IsContainer || !Owner || !Owner->IsLocal ||
         llvm::any_of(llvm::seq(Load), [&](Index At) {
           const std::optional<Index> Value = Code[At].Kind == Opcode::Store
                                                  ? sourceOf(At, Code[At].B)
                                                  : std::nullopt;
           const std::optional<Table> Into =
               Value && Code[*Value].Kind != Opcode::Load
                   ? tableOf(At, Code[At].B)
                   : std::nullopt;
           return Into && Into->Name == Owner->Name;
         });
}

/// The one unknown of each that the other lacks, if they are alike otherwise.
static std::optional<WrittenValues::Renaming> differenceOf(Int From, Int To) {
  auto OnlyIn = [](Int Own, Int Other) {
    return llvm::to_vector<2>(
        llvm::make_filter_range(Own.terms(), [&](const Term &T) {
          return !llvm::is_contained(Other.terms(), T);
        }));
  };
  if (From.Constant != To.Constant || From.terms().size() < 2)
    return std::nullopt;
  const auto Old = OnlyIn(From, To), New = OnlyIn(To, From);
  if (Old.size() != 1 || New.size() != 1 || Old[0].Times != New[0].Times)
    return std::nullopt;
  return std::pair(Old[0].Symbol, New[0].Symbol);
}

std::optional<WrittenValues::Renaming>
WrittenValues::indexOfFillingLoop(Int Address) {
  std::optional<Renaming> Sole;
  for (const auto &[Other, Writers] : Stores) {
    const std::optional<Renaming> Indices =
        differenceOf({Other.first, Other.second}, Address);
    // With another table, the two differ in more than an index.
    if (!Indices || llvm::none_of(Address.terms(), [&](const Term &T) {
          return T.Symbol == Indices->second && T.Times > 1;
        }))
      continue;
    const std::optional<Loop> Around = Code.loopAround(Writers.front());
    if (Sole || !Around ||
        llvm::none_of(llvm::seq(Around->Begin, Around->End), [&](Index At) {
          return assignsVariable(Code[At]) &&
                 variableOf(Code[At]).symbol() == Indices->first;
        }))
      return std::nullopt;
    Sole = Indices;
  }
  return Sole;
}

std::optional<WrittenBlock> WrittenValues::blockLoadedBy(Index Load) {
  const std::optional<Container> Parts = containerAt(Load);
  const Index Read = Parts ? Parts->Length : Load;
  const std::optional<Int> Address = operand(Read, Code[Read].A, Depth::None);
  const Reaching From = reaching(Load, Stores, Address);
  if (const std::optional<Renaming> Indices =
          Address && From.Writers.empty() && !Renamed.first
              ? indexOfFillingLoop(*Address)
              : std::nullopt)
    return WrittenValues(F, Numbers, *Indices).blockLoadedBy(Load);
  const std::optional<WrittenBlock> Block =
      Parts ? storageResizedBy(From.Writers, Load, *Parts)
            : blockAssignedBy(From.Writers);
  // A callee may give a global or a member a longer block. But one that grows
  // an array of several dimensions does not do so by a few elements.
  if (Block && !findSymbol(Block->Bytes, Symbol::Form::Product) &&
      llvm::any_of(From.Writers, [&](Index Writer) {
        return mayCalleeReplace(Load, Writer, Parts.has_value());
      }))
    return std::nullopt;
  return Block;
}

std::optional<WrittenBlock> WrittenValues::blockOf(const ir::Call &Site,
                                                   int Position) {
  const auto [Known, IsNew] = Blocks.try_emplace({&Site, Position});
  if (IsNew)
    Known->second =
        blockAt(Code.positionOf(Site), Site.Arguments[Position].Value);
  return Known->second;
}

llvm::SmallVector<Int, 2> WrittenValues::allocatedSizes() {
  llvm::SmallVector<Int, 2> Sizes;
  for (Index At = 0; At < Code.size(); ++At)
    if (const std::optional<Int> Bytes =
            Code[At].Kind == Opcode::Allocate
                ? operand(At, Code[At].A, Depth::Defined)
                : std::nullopt)
      Sizes.push_back(*Bytes);
  return Sizes;
}

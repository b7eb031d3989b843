// A struct type where it is built: each block whose displacement names a member
// of a record must describe that member.

#include "rules/Dialects.h"
#include "rules/Fixes.h"
#include "rules/Overlay.h"
#include "rules/Rules.h"
#include "rules/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::TypeBlock;
using typemap::Dialect;
using Form = Clash::Form;

namespace {

struct BlockFault {
  Check Of = Check::LayoutMismatch;
  Level How = Level::Default;
  size_t Position = 0;
  std::string Message;
  std::optional<Fix> Remedy;
  /// The first wrong byte of the record.
  int64_t Offset = 0;
};

class BlockChecker {
public:
  explicit BlockChecker(const CallFact &Built);
  /// The gravest, and of those the first.
  std::optional<BlockFault> findFault() const;
  Picture depictFault(const BlockFault &Fault) const;

private:
  /// The record that a block lies on, and where.
  std::pair<const layout::Type *, int64_t> placeOf(const TypeBlock &B) const;
  std::optional<BlockFault> checkBlock(const TypeBlock &B) const;
  std::optional<BlockFault> checkLength(const TypeBlock &B,
                                        const layout::Type &Record,
                                        int64_t Offset) const;
  std::optional<Fix> fitLength(const TypeBlock &B,
                               const layout::Leaf &Member) const;

  const CallFact &Built;
  /// The record, if every displacement that names one counts from its start.
  const layout::Type *Common = nullptr;
};

} // namespace

using BytesOfRecords = llvm::DenseMap<const layout::Type *, int64_t>;

static int64_t dataBytes(const layout::Type &Type, BytesOfRecords &Known) {
  const layout::Type &Inner = Type.withoutArrays();
  if (!Inner.isRecord() || !Type.hasSize())
    return std::max<int64_t>(Type.Size, 0);
  if (!Known.contains(&Inner)) {
    int64_t Bytes = 0;
    for (const layout::Field &Member : Inner.Fields)
      Bytes += dataBytes(*Member.Is, Known);
    Known[&Inner] = Bytes;
  }
  return Known[&Inner] * (Type.Size / Inner.Size);
}

BlockChecker::BlockChecker(const CallFact &Built) : Built(Built) {
  for (const TypeBlock &B : Built.Blocks) {
    const flow::Value &At = B.Displacement;
    if (!At.View || !At.View->isRecord())
      continue;
    if (At.known() != At.ViewOffset ||
        (Common && !layout::sameType(*Common, *At.View))) {
      Common = nullptr;
      return;
    }
    Common = At.View;
  }
}

std::pair<const layout::Type *, int64_t>
BlockChecker::placeOf(const TypeBlock &B) const {
  const flow::Value &At = B.Displacement;
  if (At.View && At.View->isRecord() && !At.Inexact)
    return {At.View, At.ViewOffset};
  if (Common && At.known() >= 0 &&
      At.known() < Common->descriptorOffset().value_or(Common->Size))
    return {Common, *At.known()};
  return {};
}

std::optional<Fix> BlockChecker::fitLength(const TypeBlock &B,
                                           const layout::Leaf &Member) const {
  const typemap::Number Each =
      B.Type.datatype()->Map->bounds(Dialect::Standard).extent();
  const int64_t Bytes = Member.MemberEnd - Member.MemberBegin;
  if (!(Each > 0) || Bytes % *Each != 0 || !Built.find(mpi::Role::BlockLengths))
    return std::nullopt;
  return replace(Built, B.Length.Spelled, std::to_string(Bytes / *Each));
}

std::optional<BlockFault> BlockChecker::checkLength(const TypeBlock &B,
                                                    const layout::Type &Record,
                                                    int64_t Offset) const {
  const layout::Leaf Member = layout::leafAt(Record, Offset);
  const typemap::Number Bytes = B.bytes();
  if (!Member.Is || !Bytes || !B.Type.datatype()->Named ||
      layout::openArrayOffset(Record))
    return std::nullopt;
  const std::string Name = quote(layout::memberName(Record, Offset));
  const int64_t Length = *B.Length.known();
  if (B.Displacement.CountsBytes && Offset > 0 && *Bytes > Record.Size - Offset)
    return BlockFault{
        .Message =
            formatv("has {0} x {1} at {2}, which ends {3} past the end of {4}",
                    Length, describe(*B.Type.datatype()), Name,
                    counted(*Bytes - (Record.Size - Offset), "byte"),
                    quote(Record.Name)),
        .Remedy = fitLength(B, Member),
        .Offset = Record.Size};

  // Part of an array may be all that is wanted. But not when the length is
  // written out and the type describes every other byte of the record.
  const int64_t Missing = Member.MemberEnd - Member.MemberBegin - *Bytes;
  if (!Member.InArray || Member.Is->isByte() || Offset != Member.MemberBegin ||
      Missing <= 0 || !B.Length.Spelled || B.Length.Passed ||
      Built.Blocks.size() < 2)
    return std::nullopt;
  typemap::Number Described = 0;
  for (const TypeBlock &Other : Built.Blocks) {
    if (const int64_t At = placeOf(Other).second;
        At > Offset && At < Member.MemberEnd)
      return std::nullopt;
    Described = typemap::add(Described, Other.bytes());
  }
  if (BytesOfRecords Known; Described != dataBytes(Record, Known) - Missing)
    return std::nullopt;
  return BlockFault{
      .Message = formatv(
          "has {0} x {1}, but the {5} {2} of {3} has {4}", Length,
          describe(*B.Type.datatype()), Name, quote(Record.Name),
          counted((Member.MemberEnd - Offset) / Member.Is->Size, "element"),
          Record.isFortran() ? "component" : "member"),
      .Remedy = fitLength(B, Member),
      .Offset = Offset + *Bytes};
}

static bool meansText(const mpi::Predefined &Element,
                      const layout::Type &Pointer) {
  return Element.Means == mpi::Meaning::Text ||
         (isRaw(Element) && Element.Means > mpi::Meaning::Text &&
          llvm::StringRef(Pointer.Canonical).ends_with("char *"));
}

std::optional<BlockFault> BlockChecker::checkBlock(const TypeBlock &B) const {
  const auto [Record, Offset] = placeOf(B);
  const flow::Datatype *Type = B.Type.datatype();
  if (!Record || !Type || (B.Length.known() && B.Length.known() <= 0))
    return std::nullopt;
  const Overlay Over{.Memory = *Record,
                     .Machine = unitOf(Built).Machine,
                     .Offset = Offset,
                     .Copies = B.Length.known(),
                     .TextIsBytes = B.Length.CountsBytes || !Type->Named};
  std::optional<Clash> Found = inAllDialects(
      *Type->Map, [&](Dialect In) { return findClash(*Type->Map, In, Over); });

  // Characters that begin on a pointer are meant to be its text.
  const layout::Leaf Member = layout::leafAt(*Record, Offset);
  if (Member.Is && Member.Is->Is == layout::Kind::Pointer && Type->Named &&
      meansText(*Type->Named, *Member.Is) && !B.Length.CountsBytes)
    Found = Clash{Form::Pointer, Type->Named, 1, Offset, Offset, Member};
  if (!Found || Found->level() == Level::Strict)
    if (std::optional<BlockFault> Short = checkLength(B, *Record, Offset))
      return Short;
  if (!Found)
    return std::nullopt;

  BlockFault Fault{.How = Found->level(),
                   .Message = formatv("puts {0} {1}", Found->Element->Name,
                                      explain(*Found, *Record)),
                   .Offset = Found->Offset};
  if (Found->Is == Form::Pointer || Found->Is == Form::PointerValue) {
    Fault.Of = Check::PointerMember;
    Fault.Message += "; MPI moves the address, not what it leads to";
    return Fault;
  }
  if (Found->Is == Form::Foreign) {
    Fault.Of = Check::ForeignType;
    Fault.Message += Record->isFortran()
                         ? ", although it is a C datatype"
                         : ", although it is a Fortran datatype";
  }
  if (Type->Named && Member.Is && Found->Is != Form::Misplaced &&
      Found->Offset == Offset)
    Fault.Remedy = replaceType(Built, B.Type.Spelled, *Member.Is);
  else if (Type->Named && Member.Is && Offset == Member.MemberBegin)
    Fault.Remedy = fitLength(B, Member);
  if (Found->Offset > Offset && B.Length.known())
    Fault.Message = formatv("has a length of {0}, which {1}", *B.Length.known(),
                            Fault.Message);
  return Fault;
}

std::optional<BlockFault> BlockChecker::findFault() const {
  std::optional<BlockFault> Gravest;
  for (auto [Position, B] : llvm::enumerate(Built.Blocks))
    if (std::optional<BlockFault> Own = checkBlock(B);
        Own && (!Gravest || Own->How < Gravest->How)) {
      Gravest = std::move(Own);
      Gravest->Position = Position;
    }
  return Gravest;
}

Picture BlockChecker::depictFault(const BlockFault &Fault) const {
  const layout::Type &Record = *placeOf(Built.Blocks[Fault.Position]).first;
  std::vector<Laid> Blocks;
  for (auto [Position, B] : llvm::enumerate(Built.Blocks)) {
    const auto [On, Offset] = placeOf(B);
    if (const flow::Datatype *Type = B.Type.datatype())
      Blocks.push_back({Type->Map,
                        On && layout::sameType(*On, Record) ? Offset
                        : Common ? B.Displacement.known()
                                 : std::nullopt,
                        B.Length.known(),
                        formatv("block {0}", ordinal(Built, Position))});
  }
  return depict(Record, Blocks,
                Built.Result->Map->bounds(Dialect::Standard).extent(),
                Fault.Offset, ordinal(Built, 0));
}

static bool countsInBytes(const CallFact &Call) {
  using enum mpi::Action;
  return llvm::is_contained({Struct, HIndexed, HIndexedBlock},
                            Call.routine().Does);
}

std::optional<Level> rules::faultInBlocks(const flow::Datatype &Type,
                                          Reporter &Out) {
  // Parts come first, and without recursion: a nest may be thousands deep.
  llvm::SmallVector<const flow::Datatype *, 8> Pending{&Type};
  while (Type.Built && !Pending.empty()) {
    const flow::Datatype *Next = Pending.back();
    const size_t Waiting = Pending.size();
    std::optional<Level> Gravest;
    auto Consider = [&](std::optional<Level> Own) {
      Gravest = Own && (!Gravest || Own < Gravest) ? Own : Gravest;
    };
    if (!Out.BlockFaults.contains(Next)) {
      Next->Built->forEachPart([&](const flow::Datatype &Part) {
        if (auto Known = Out.BlockFaults.find(&Part);
            Known != Out.BlockFaults.end())
          Consider(Known->second);
        else if (Part.Built)
          Pending.push_back(&Part);
      });
      if (Pending.size() > Waiting)
        continue;
      if (countsInBytes(*Next->Built))
        if (const std::optional<BlockFault> Own =
                BlockChecker(*Next->Built).findFault())
          Consider(Own->How);
      Out.BlockFaults[Next] = Gravest;
    }
    Pending.pop_back();
  }
  return Out.BlockFaults.lookup(&Type);
}

void rules::checkRecordBlocks(const CallFact &Call, Reporter &Out) {
  if (!countsInBytes(Call))
    return;
  const BlockChecker Checker(Call);
  std::optional<BlockFault> Fault = Checker.findFault();
  if (!Fault)
    return;
  const TypeBlock &B = Call.Blocks[Fault->Position];
  const flow::Datatype &Type = *B.Type.datatype();
  // The part has been reported where it is built.
  if (const std::optional<Level> InPart = faultInBlocks(Type, Out);
      InPart && *InPart <= Fault->How)
    return;
  Finding &Found = Out.report(
      Call, Fault->Of, Fault->How,
      formatv("block {0} {1}", ordinal(Call, Fault->Position), Fault->Message));
  if (Fault->Of != Check::ForeignType)
    Found.Shows = Checker.depictFault(*Fault);
  Found.Remedy = std::move(Fault->Remedy);
  Found.Cause = keyOf(Call.Site->Where) +
                (B.Type.Spelled ? keyOf(B.Type.Spelled->Written) : "");
  noteOrigin(Found, Call, Type, B.Type.Spelled);
}

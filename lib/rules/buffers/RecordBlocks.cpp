// A struct type where it is built: each block whose displacement names a member
// of a record must describe that member.

#include "rules/buffers/Buffers.h"
#include "rules/common/Depiction.h"
#include "rules/common/Dialects.h"
#include "rules/common/Overlay.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"
#include "llvm/ADT/StringSet.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::TypeBlock;
using typemap::Dialect;
using Form = Clash::Form;

namespace {

struct BlockFault {
  rules::Check Check = Check::LayoutMismatch;
  Level Severity = Level::Default;
  std::string Message;
  std::optional<Fix> Remedy;
  /// The first wrong byte of the record.
  int64_t Offset = 0;
  /// See Finding::Mismatch.
  std::string Mismatch;
};

class BlockChecker {
public:
  explicit BlockChecker(const CallFact &Built);
  std::optional<BlockFault> checkBlock(const TypeBlock &B) const;
  /// The member that \p B, which has a fault, begins on.
  std::string memberOf(const TypeBlock &B) const;
  Picture depictFault(const TypeBlock &Wrong, const BlockFault &Fault) const;
  /// The record that a block lies on, and where.
  std::pair<const layout::Type *, int64_t> placeOf(const TypeBlock &B) const;

private:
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
      Bytes += dataBytes(*Member.Type, Known);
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
  return replace(Built, B.Length.SourceLiteral, std::to_string(Bytes / *Each));
}

std::optional<BlockFault> BlockChecker::checkLength(const TypeBlock &B,
                                                    const layout::Type &Record,
                                                    int64_t Offset) const {
  const layout::Leaf Member = layout::leafAt(Record, Offset);
  const typemap::Number Bytes = B.bytes();
  if (!Member.Type || !Bytes || !B.Type.datatype()->Named ||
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
  if (!Member.InArray || Member.Type->isByte() ||
      Offset != Member.MemberBegin || Missing <= 0 || !B.Length.SourceLiteral ||
      B.Length.Passed || Built.Blocks.size() < 2)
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
          counted((Member.MemberEnd - Offset) / Member.Type->Size, "element"),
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
  if (Member.Type && Member.Type->Kind == layout::Kind::Pointer &&
      Type->Named && meansText(*Type->Named, *Member.Type) &&
      !B.Length.CountsBytes)
    Found = Clash{Form::Pointer, Type->Named, 1, Offset, Offset, Member};
  if (!Found || Found->level() == Level::Strict)
    if (std::optional<BlockFault> Short = checkLength(B, *Record, Offset))
      return Short;
  if (!Found)
    return std::nullopt;

  BlockFault Fault{.Severity = Found->level(),
                   .Message = formatv("puts {0} {1}", Found->Element->Name,
                                      explain(*Found, *Record)),
                   .Offset = Found->Offset,
                   .Mismatch = mismatchOf(*Found)};
  if (Found->Kind == Form::Pointer || Found->Kind == Form::PointerValue) {
    Fault.Check = Check::PointerMember;
    Fault.Message += "; MPI moves the address, not what it leads to";
    return Fault;
  }
  if (Found->Kind == Form::Foreign) {
    Fault.Check = Check::ForeignType;
    Fault.Message += Record->isFortran()
                         ? ", although it is a C datatype"
                         : ", although it is a Fortran datatype";
  }
  if (Type->Named && Member.Type && Found->Kind != Form::Misplaced &&
      Found->Offset == Offset)
    Fault.Remedy = replaceType(Built, B.Type.SourceLiteral, *Member.Type);
  else if (Type->Named && Member.Type && Offset == Member.MemberBegin)
    Fault.Remedy = fitLength(B, Member);
  if (Found->Offset > Offset && B.Length.known())
    Fault.Message = formatv("has a length of {0}, which {1}", *B.Length.known(),
                            Fault.Message);
  return Fault;
}

std::string BlockChecker::memberOf(const TypeBlock &B) const {
  const auto [Record, Offset] = placeOf(B);
  return layout::leafAt(*Record, Offset).Type
             ? layout::memberName(*Record, Offset)
             : "";
}

Picture BlockChecker::depictFault(const TypeBlock &Wrong,
                                  const BlockFault &Fault) const {
  const layout::Type &Record = *placeOf(Wrong).first;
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
                            Call.routine().Kind);
}

static Finding &report(const CallFact &Call, size_t Position, BlockFault Fault,
                       Reporter &Out) {
  const TypeBlock &B = Call.Blocks[Position];
  const Blame At = Blame(Call).with(B.Type).with(B.Length).with(B.Displacement);
  Finding &Found = Out.report(
      At, Fault.Check, Fault.Severity,
      formatv("block {0} {1}", ordinal(Call, Position), Fault.Message));
  Found.Remedy = std::move(Fault.Remedy);
  Found.Mismatch = std::move(Fault.Mismatch);
  Found.Cause = "blocks at " + keyOf(At.site().Where);
  Found.About.push_back(topicOf(Topic::Form::Blocks, Call));
  restOnBlocks(Found, *B.Type.datatype());
  noteOrigin(Found, At, *B.Type.datatype(), B.Type.SourceLiteral);
  return Found;
}

bool rules::liesOnRecord(const CallFact &Call) {
  if (!countsInBytes(Call) || Call.Blocks.empty())
    return false;
  const BlockChecker Checker(Call);
  return llvm::all_of(Call.Blocks, [&](const TypeBlock &B) {
    return Checker.placeOf(B).first;
  });
}

void rules::checkRecordBlocks(const CallFact &Call, Reporter &Out) {
  if (!countsInBytes(Call))
    return;
  const BlockChecker Checker(Call);
  // An array of records may have a block for the same member of each.
  llvm::StringSet<> Members;
  for (const auto [Position, B] : llvm::enumerate(Call.Blocks)) {
    const std::optional<BlockFault> Fault = Checker.checkBlock(B);
    if (!Fault || !Members
                       .insert(Checker.memberOf(B) +
                               checkName(Fault->Check, Fault->Severity))
                       .second)
      continue;
    Finding &Found = report(Call, Position, *Fault, Out);
    Found.Subject = "member " + Checker.memberOf(B);
    if (Fault->Check != Check::ForeignType)
      Found.Shows = Checker.depictFault(B, *Fault);
  }
}

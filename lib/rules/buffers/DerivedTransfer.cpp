// A derived datatype against the memory that it is used with: its blocks in the
// first copy (layout-mismatch), and its extent from then on (extent-mismatch).

#include "rules/buffers/Buffers.h"
#include "rules/buffers/Clashes.h"
#include "rules/common/Depiction.h"
#include "rules/common/Dialects.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"
#include "rules/fixes/RecordFixes.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Int;
using mpi::Action;
using mpi::Role;
using typemap::Dialect;
using Form = Clash::Form;

namespace {

struct Fault {
  enum class Form { Clashes, Outgrows, Stride };
  Form Kind = Form::Clashes;
  /// For the first kind.
  Clash Found;
  /// What the type spans, or its extent.
  int64_t Bytes = 0;

  Level level() const {
    return Kind == Form::Clashes ? Found.level() : Level::Default;
  }
};

} // namespace

/// The constructor that gives the type its blocks, under any resize or dup.
static const CallFact &innermostBuilder(const flow::Datatype &Type) {
  const CallFact *Built = Type.Built;
  while (Built->routine().Kind == Action::Resized ||
         Built->routine().Kind == Action::Dup) {
    const flow::Datatype *Old = Built->find(Role::OldType)->datatype();
    if (!Old || !Old->Built)
      break;
    Built = Old->Built;
  }
  return *Built;
}

static bool namesRecord(const flow::Datatype &Type,
                        const layout::Type &Record) {
  return llvm::any_of(innermostBuilder(Type).Blocks,
                      [&](const flow::TypeBlock &B) {
                        return B.Displacement.View &&
                               layout::sameType(*B.Displacement.View, Record);
                      });
}

/// Whether one copy is larger than a record, and no whole number of them.
static bool outgrows(const Placement &P, const Overlay &Over,
                     const typemap::Bounds &Limits) {
  const int64_t Size = Over.Memory.Size;
  const Action Kind = innermostBuilder(P.Type).routine().Kind;
  if ((Kind != Action::Contiguous && Kind != Action::Struct) ||
      Over.Offset != 0 || Limits.TrueLower != 0 || !(Limits.TrueUpper > Size) ||
      !Over.Repeats || layout::openArrayOffset(Over.Memory))
    return false;
  if (P.ObjectSize == Int{Size})
    return true;
  // Bytes behind an unknown pointer may be a header and its payload.
  const mpi::Predefined *Uniform = P.Type.Map->Uniform;
  return Kind == Action::Contiguous && Limits.extent() &&
         *Limits.extent() % Size != 0 && Uniform &&
         (P.ObjectSize || !isRaw(*Uniform));
}

/// Whether the copies are meant to be records, but lie at another stride.
static bool drifts(const Placement &P, const Overlay &Over,
                   const typemap::Bounds &Limits, Reporter &Out) {
  const int64_t Size = Over.Memory.Size;
  const typemap::Number Extent = Limits.extent();
  // A rank's block steps over the copies that come before it.
  const Int Copies = P.Transfer.Start.known() > 0 && !P.Transfer.StartsInBytes
                         ? Out.numbers().add(P.Copies, P.Transfer.Start)
                         : P.Copies;
  if (!Extent || *Extent <= 0 || *Extent % Size == 0 || !Limits.TrueUpper ||
      !Over.Repeats ||
      Out.logic().range(Copies, P.Transfer.Call->PathCondition).High < 2 ||
      layout::openArrayOffset(Over.Memory))
    return false;
  if (namesRecord(P.Type, Over.Memory))
    return true;
  // An extent below the data interleaves the copies on purpose.
  if (Limits.trueExtent() > Extent && P.Type.Map->Uniform)
    return false;
  const typemap::Number Reach = typemap::multiply(Copies.known(), Extent);
  if (Reach && *Reach <= Size - Over.Offset)
    return false;
  if (!P.Type.Map->Uniform)
    return true;

  // Like elements may be cut up in any way: the count must show the intent.
  const layout::Leaf First = layout::leafAt(Over.Memory, Over.Offset);
  if (P.ObjectSize == Out.numbers().addMultiple({}, Copies, Size))
    return true;
  // So does a resize that skips from a whole member to no member in particular.
  if (Limits.trueExtent() == First.MemberEnd - Over.Offset &&
      Limits.trueExtent() < Extent && Size % *Extent != 0)
    return true;
  const bool Fills =
      P.ObjectSize == Out.numbers().addMultiple({}, Copies, *Extent);
  // A member array may hold several copies, but not if it is a record's only
  // one and has no room for two.
  return !Fills && Over.Offset == 0 && Size % *Extent != 0 &&
         !(First.InArray && *Extent < First.MemberEnd &&
           (First.MemberEnd < Size || *Extent * 2 <= Size)) &&
         (!Reach || *Reach % Size != 0);
}

/// Whether the type is meant for a larger object that begins with the record: a
/// derived struct, or a header and its payload.
static bool describesLargerObject(const Placement &P, const Overlay &Over) {
  const layout::Type &Record = Over.Memory;
  return Record.isRecord() && !P.At.object()->Declared &&
         P.ObjectSize != Int{Record.Size} && P.Copies == Int{1} &&
         llvm::any_of(
             innermostBuilder(P.Type).Blocks, [&](const flow::TypeBlock &B) {
               const flow::Value &At = B.Displacement;
               return At.View ? At.View->Size > Record.Size &&
                                    layout::hasSubobject(*At.View, 0, Record)
                              : At.CountsBytes && At.known() == Record.Size;
             });
}

static bool isWholeAsBytes(const typemap::Typemap &Map, const Overlay &Over) {
  return Map.Uniform && isRaw(*Map.Uniform) && Over.Offset == 0 &&
         Map.size() == Over.Memory.Size;
}

static std::optional<Fault> findFault(const Placement &P, Overlay Over,
                                      Dialect In, Reporter &Out) {
  const typemap::Bounds &Limits = P.Type.Map->bounds(In);
  const typemap::Number Copies = std::exchange(Over.Copies, 1);
  const std::optional<Clash> First = clashOf(P, Over, In);
  const bool IsRecord = Over.Memory.isRecord();
  const bool IsGrave = First && First->level() == Level::Default;
  // Past a descriptor, only what the compiler has measured is known.
  if (const std::optional<int64_t> Known = Over.Memory.descriptorOffset();
      Known && !namesRecord(P.Type, Over.Memory) &&
      !isWholeAsBytes(*P.Type.Map, Over))
    return First && First->Offset <= *Known
               ? std::optional(Fault{.Found = *First})
               : std::nullopt;
  if (IsGrave && (!IsRecord || First->Offset < Over.Memory.Size))
    return Fault{.Found = *First};
  if (IsRecord && outgrows(P, Over, Limits))
    return Fault{Fault::Form::Outgrows, {}, *Limits.TrueUpper};
  if (IsGrave)
    return Fault{.Found = *First};
  // Such code resizes the type where the library's extent does not suit it.
  if (P.Type.IsExtentProbed)
    return First ? std::optional(Fault{.Found = *First}) : std::nullopt;
  if (IsRecord && drifts(P, Over, Limits, Out))
    return Fault{Fault::Form::Stride, {}, *Limits.extent()};

  Over.Copies = Copies;
  if (const std::optional<Clash> Later =
          Copies > 1 ? clashOf(P, Over, In) : std::nullopt;
      Later && Later->level() == Level::Default && Limits.extent())
    return Fault{Fault::Form::Stride, {}, *Limits.extent()};
  return First ? std::optional(Fault{.Found = *First}) : std::nullopt;
}

static void reportClash(const Placement &P, const Overlay &Over,
                        const Clash &Found, Reporter &Out) {
  const layout::Type &Memory = Over.Memory;
  if (Found.Kind == Form::Pointer || Found.Kind == Form::PointerValue) {
    if (Found.On.Member || isRaw(*Found.Element))
      return reportPointer(P, Found, Memory, Out);
    return reportElements(P, Found, Memory, Out);
  }
  if (Found.Kind == Form::Foreign ||
      (P.Type.Map->Uniform && !Memory.isRecord() &&
       Found.Kind != Form::Misplaced))
    return reportElements(P, Found, Memory, Out);

  const std::string Part =
      Found.Block
          ? formatv("block {0} of ", ordinal(*P.Transfer.Call, *Found.Block))
                .str()
          : "";
  Finding &Warning =
      reportAt(P, Check::LayoutMismatch, Found.level(),
               formatv("{0}{1} puts {2} {3}", Part, nameOfType(P.Transfer),
                       Found.Element->Name, explain(Found, Memory)),
               Found, Memory, Out);
  Warning.Shows = depictClash(P, Memory, Found);
  if (!Memory.isRecord())
    return;
  const CallFact &Built = innermostBuilder(P.Type);
  Warning.Remedy = useOffsetof(Built, Over);
  if (Warning.Remedy || Found.Kind == Form::Misplaced)
    return;
  if (Found.Block && *Found.Block < Built.Blocks.size() &&
      Built.Blocks[*Found.Block].Displacement.known() == Found.Offset)
    Warning.Remedy = replaceType(
        Built, Built.Blocks[*Found.Block].Type.SourceLiteral, *Found.On.Type);
  else if (layout::uniformScalar(Memory))
    Warning.Remedy =
        replaceType(Built, spellingOfElement(P.Type), *Found.On.Type);
  if (Warning.Remedy)
    Warning.Remedy->Refits = P.Type.Built->Site->Where;
}

/// The first copy, and with \p Repeats the second.
static Picture depictExtent(const Placement &P, const Overlay &Over,
                            bool Repeats) {
  const typemap::Number Extent = P.Type.Map->bounds(Dialect::Standard).extent();
  llvm::SmallVector<Laid, 2> Copies{{P.Type.Map, Over.Offset}};
  if (Repeats)
    Copies.push_back(
        {P.Type.Map, typemap::add(Over.Offset, Extent), 1, "next copy"});
  return depict(
      Over.Memory, Copies, Extent,
      Repeats ? typemap::add(Copies.back().Offset, P.Type.Map->shape().Begin)
              : Over.Memory.Size,
      ordinal(*P.Transfer.Call, 0));
}

static void reportExtent(const Placement &P, const Overlay &Over,
                         const Fault &Found, Reporter &Out) {
  const layout::Type &Memory = Over.Memory;
  const bool IsTooLarge = Found.Kind == Fault::Form::Outgrows;
  Finding &Warning =
      reportAt(P, Check::ExtentMismatch, Level::Default,
               formatv(IsTooLarge ? "{0} spans {1}, but {2} has {3}"
                                  : "{0} repeats every {1}, but {2} has {3}, "
                                    "so all but the first are misplaced",
                       nameOfType(P.Transfer), counted(Found.Bytes, "byte"),
                       quote(Memory.Name), Memory.Size),
               Out);
  if (const layout::Type *Scalar = layout::uniformScalar(Memory);
      Scalar && Memory.isRecord())
    Warning.Notes.front().Text +=
        formatv("; {0} holds {1} x {2}", quote(Memory.Name),
                Memory.Size / Scalar->Size, quote(Scalar->Name));
  Warning.Remedy = fitToRecord(P, Memory, IsTooLarge);
  Warning.Shows = depictExtent(P, Over, !IsTooLarge);
}

static std::string describeExtents(const typemap::Typemap &Type) {
  auto Extent = [&](Dialect In) {
    const typemap::Number Bytes = Type.bounds(In).extent();
    return Bytes ? std::to_string(*Bytes) : "unknown";
  };
  return formatv("{0} by the standard, {1} in Open MPI and {2} in MPICH",
                 Extent(Dialect::Standard), Extent(Dialect::OpenMPI),
                 Extent(Dialect::MPICH));
}

void rules::checkDerived(const Placement &P, Reporter &Out) {
  const std::optional<Overlay> Over = overlayOf(P, Out.numbers());
  // An unknown pointer to a scalar may point to the first member of a record.
  if (!Over || describesLargerObject(P, *Over) ||
      (!Over->Memory.isRecord() && !P.Type.Map->Uniform && !P.ObjectSize))
    return;

  std::optional<Fault> Found = findFault(P, *Over, Dialect::Standard, Out);
  auto IsGrave = [&](Dialect In) {
    const std::optional<Fault> Wrong =
        In == Dialect::Standard ? Found : findFault(P, *Over, In, Out);
    return Wrong && Wrong->level() == Level::Default;
  };
  if (const std::optional<Verdict> Wrong = weighDialects(*P.Type.Map, IsGrave);
      Wrong && Wrong->Severity == Level::Strict) {
    reportAt(P, Check::ExtentMismatch, Level::Strict,
             formatv("{0} fits {1} in some libraries only: its extent is "
                     "{2}; resize it and its parts",
                     nameOfType(P.Transfer), quote(Over->Memory.Name),
                     describeExtents(*P.Type.Map)),
             Out)
        .Shows = depictExtent(P, *Over, /*Repeats=*/true);
    return;
  }
  if (Found && Found->Kind != Fault::Form::Clashes)
    reportExtent(P, *Over, *Found, Out);
  else if (Found)
    for (const Clash &Each :
         clashesByMember(Found->Found, *P.Type.Map, Dialect::Standard, *Over))
      reportClash(P, *Over, Each, Out);
}

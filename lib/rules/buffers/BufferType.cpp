// A predefined datatype against the memory that it is used with.

#include "flow/prove/CountText.h"
#include "rules/buffers/Buffers.h"
#include "rules/buffers/Clashes.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"
#include "llvm/Support/Regex.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;
using layout::Kind;
using Form = Clash::Form;

/// Reports the address of a pointer or of a container in place of its data.
static bool checkIndirection(const Placement &P, const Overlay &Over,
                             Reporter &Out) {
  const layout::Leaf First = layout::leafAt(Over.Memory, Over.Offset);
  if (!First.Type || First.Type->isFortran() ||
      (First.Type->Kind != Kind::Pointer && First.Type->Kind != Kind::Owner) ||
      (First.Member && First.Member->Plays != layout::Field::Role::Member))
    return false;
  const mpi::Predefined &Element = *P.Type.Named;
  const Int Bytes = Out.numbers().addMultiple(
      {}, P.Copies, Element.storage(Over.Machine).Size);
  if (isRaw(Element)) {
    // Whole objects as bytes are another rule's concern. At the start of a
    // record, the buffer may be the record as well as its first member.
    const bool IsSingle =
        !First.InArray &&
        (First.Member || P.ObjectSize == Int{First.Type->Size});
    if (Bytes == Int{First.Type->Size} ||
        (!IsSingle && First.Type->Kind == Kind::Owner &&
         Out.numbers().divideExactly(Bytes, First.Type->Size)) ||
        (Over.Offset == 0 && First.Member) ||
        (!IsSingle &&
         (Out.numbers().divideExactly(Bytes, First.Type->Size) ||
          !Bytes.known()) &&
         First.Type->Kind == Kind::Pointer &&
         !llvm::StringRef(First.Type->Canonical).contains("char")))
      return false;
  } else if (const std::optional<Clash> Found =
                 clashOf(P, Over, typemap::Dialect::Standard);
             !Found || Found->Kind != Form::Pointer) {
    return false;
  }

  const std::string Remedy =
      First.Type->Kind == Kind::Owner ? "pass its elements, as with data()"
      : First.InArray || P.ObjectSize.value_or(Int{}) != Int{First.Type->Size}
          ? "pass the memory that it points to"
          : "pass the pointer, not its address";
  reportAt(
      P, Check::BufferType, Level::Default,
      formatv("{0} leads to {1} {2}, not to data of {3}; {4}", P.name(),
              First.Type->Kind == Kind::Owner ? "the object" : "the pointer",
              describe(*First.Type), Element.Name, Remedy),
      Out);
  return true;
}

/// Reports bytes whose count is that of the elements, not of their bytes.
static bool checkCountOfBytes(const Placement &P, const Overlay &Over,
                              Reporter &Out) {
  const layout::Type &Memory = Over.Memory;
  if (Memory.Size == 1 || Memory.isRecord() || !layout::uniformScalar(Memory) ||
      P.Count.CountsBytes || P.At.Number != Int{} || P.Copies == Int{1} ||
      P.Type.Named->Means == mpi::Meaning::Packed ||
      P.ObjectSize != Out.numbers().addMultiple({}, P.Copies, Memory.Size))
    return false;
  const bool IsBytes = P.Type.Named->Means == mpi::Meaning::Byte;
  Finding &Found =
      reportAt(P, Check::BufferType, IsBytes ? Level::Strict : Level::Default,
               formatv("the count is the number of {0} elements in {1}, but "
                       "{2} moves one byte for each",
                       describe(Memory), P.name(), P.Type.Named->Name),
               Out);
  Found.Remedy = replaceType(*P.Transfer.Call, P.SourceLiteral, Memory);
  return true;
}

/// Whether both are unknown, and in different terms.
static bool areUnrelated(Int A, Int B) {
  const flow::Factors Others = allFactors(B);
  return A.Symbolic && B.Symbolic &&
         llvm::none_of(allFactors(A), [&](const flow::Symbol *Each) {
           return llvm::is_contained(Others, Each);
         });
}

/// A quotient or the like may have turned bytes into elements.
static bool isDerived(const flow::Symbol *Factor) {
  return Factor->Kind == flow::Symbol::Form::Operation;
}

/// Whether the count is a name such as `nbytes`, which its function does not
/// divide, for memory that has no elements of its own. A reduction means its
/// datatype, as it computes with it.
static bool isNamedForBytes(const Placement &P) {
  const flow::CallFact &Call = *P.Transfer.Call;
  const mpi::Side &Side = *P.Transfer.Side;
  if (Side.Count == mpi::Absent || P.Count.known() || P.Count.CountsBytes ||
      (P.At.View && !P.At.View->isByte()) || &P.Type != P.Transfer.datatype() ||
      Call.find(mpi::Role::Op) || P.Transfer.Type.Passed ||
      Call.Site->Kind != ir::Call::Form::Mpi)
    return false;
  const flow::CountText Count(Call.Site->Arguments[Side.Count].Text);
  const llvm::StringRef Name = Count.Stem;
  static const llvm::Regex InBytes(
      "((^|[^A-Za-z])(n|nr|num)?bytes|Bytes|BYTES)[()_]*$");
  return InBytes.match(Name) &&
         Name.find_first_of("/*+<%") == llvm::StringRef::npos &&
         !Name.contains(">>") &&
         llvm::none_of(allFactors(P.Count.Number), isDerived);
}

/// Reports elements whose count is that of their bytes. Where the size of the
/// memory is known, that shows as an overrun instead.
static bool checkCountInBytes(const Placement &P, Reporter &Out) {
  const int64_t Size = P.Type.Map->size().value_or(0);
  // A size that is guessed from an allocator's name may take in other numbers.
  const bool IsSized = P.ObjectSize &&
                       !areUnrelated(*P.ObjectSize, P.Count.Number) &&
                       (!P.At.object()->Assumed || P.ObjectSize->known() ||
                        P.ObjectSize == P.Count.Number);
  if (Size <= 1 || IsSized || !P.Transfer.IsCertain)
    return false;
  const bool IsOnlyNamed = !P.Count.IsInBytes;
  if (IsOnlyNamed && !isNamedForBytes(P))
    return false;
  // Any other constant may count the bits or the digits of a key.
  const layout::Type *Memory = P.At.View;
  if (!IsOnlyNamed && !(Memory && Memory->isByte()) &&
      (P.Count.known() ? !Memory || P.Count.known() != Memory->Size
                       : !Out.numbers().divideExactly(P.Count.Number, Size)))
    return false;
  reportAt(
      P, Check::BufferType, Level::Default,
      formatv(
          "the count is a number of bytes, but {0} moves {1} of {2} for each",
          P.Type.Named->Name, counted(Size, "byte"), P.name()),
      Out);
  if (IsOnlyNamed)
    Out.lastClaim().Assumed.push_back({flow::Assumption::Form::NamedForBytes});
  return true;
}

/// Characters may stand for the bytes of any elements, but not in a collective
/// whose other side describes such elements as they are.
static void checkAgainstOtherSide(const Placement &P, const Overlay &Over,
                                  Reporter &Out) {
  const flow::CallFact &Call = *P.Transfer.Call;
  if (P.Type.Named->Means != mpi::Meaning::Text || Over.Memory.Size == 1 ||
      Call.routine().Kind != mpi::Action::Exchange || Call.MayBeInter ||
      !P.BlockName.empty())
    return;
  for (const Transfer &Other : transfersOf(Call, Out.numbers()))
    if (const flow::Datatype *Type = Other.datatype();
        Type && Type->Named && !isRaw(*Type->Named) && Other.Buffer->View &&
        layout::sameType(Other.Buffer->View->withoutArrays(), Over.Memory)) {
      reportAt(P, Check::BufferType, Level::Strict,
               formatv("{0} holds {1}, which the other side describes as {2}, "
                       "but this side uses {3}",
                       P.name(), describe(Over.Memory), Type->Named->Name,
                       P.Type.Named->Name),
               Out);
      return;
    }
}

/// A count that leaves its object has hit whatever happens to follow.
static bool isPastObject(const Placement &P, const Overlay &Over,
                         const Clash &Found) {
  return Found.Offset > Over.Offset && P.ObjectSize && P.ObjectSize->known() &&
         typemap::add(P.At.Number.known(), Found.Offset - Over.Offset) >=
             P.ObjectSize->known();
}

static void reportClash(const Placement &P, const Overlay &Over,
                        const Clash &Found, Reporter &Out) {
  if (Found.Kind != Form::Pointer && Found.Kind != Form::PointerValue)
    return reportElements(P, Found, Over.Memory, Out);
  // An address on its own is sent on purpose, as for a dynamic window.
  if (Found.Kind == Form::Pointer || Found.On.Member || isRaw(*P.Type.Named))
    reportPointer(P, Found, Over.Memory, Out);
}

/// Whether elements of \p Size fill the memory, but perhaps for an end mark.
static bool coversText(const Placement &P, int64_t Size,
                       flow::Algebra &Numbers) {
  const typemap::Number Spare =
      P.ObjectSize ? Numbers.addMultiple(*P.ObjectSize, P.Copies, -Size).known()
                   : std::nullopt;
  return Spare == 0 || Spare == 1;
}

void rules::checkPredefined(const Placement &P, Reporter &Out) {
  const std::optional<Overlay> Over = overlayOf(P, Out.numbers());
  if (!Over) {
    checkCountInBytes(P, Out);
    return;
  }
  const mpi::Predefined &Element = *P.Type.Named;
  if (checkIndirection(P, *Over, Out) ||
      (isRaw(Element) && checkCountOfBytes(P, *Over, Out)))
    return;

  std::optional<Clash> Found = clashOf(P, *Over, typemap::Dialect::Standard);
  // Characters are storage for anything, but not if there is no room for one,
  // or if they are a string that does not travel as whole words.
  const int64_t Size = Element.storage(Over->Machine).Size;
  const bool IsText =
      P.BlockName.empty() && Size > 1 &&
      P.Transfer.Call->Site->Arguments[P.Transfer.Side->Buffer].IsText &&
      !coversText(P, Size, Out.numbers()) &&
      llvm::none_of(allFactors(P.Copies), isDerived);
  if (!Found && Over->Memory.isByte() &&
      (IsText || (P.ObjectSize && P.ObjectSize->known() > 0 &&
                  P.ObjectSize->Constant < Size)))
    Found =
        Clash{.Element = &Element, .ElementSize = Size, .On = {&Over->Memory}};
  if ((!Found || Found->level() == Level::Strict) && checkCountInBytes(P, Out))
    return;
  if (!Found)
    return checkAgainstOtherSide(P, *Over, Out);
  if (isPastObject(P, *Over, *Found))
    return;
  for (const Clash &Each :
       clashesByMember(*Found, *P.Type.Map, typemap::Dialect::Standard, *Over))
    if (!isPastObject(P, *Over, Each))
      reportClash(P, *Over, Each, Out);
}

#include "rules/common/Overlay.h"
#include "rules/common/Wording.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace mpitc;
using namespace mpitc::rules;
using layout::Kind;
using mpi::Meaning;
using typemap::Number;
using typemap::Shape;
using Form = Clash::Form;

/// Leaves looked at for one type. A fault shows in the first record or the
/// second, so this is ample even for records of hundreds of members.
static constexpr unsigned OverlaySteps = 4096;

bool rules::isRaw(const mpi::Predefined &Type) {
  const Meaning Last =
      Type.Lang == mpi::Language::Fortran ? Meaning::Text : Meaning::Unsigned;
  return Type.Means >= Meaning::Byte && Type.Means <= Last &&
         Type.storage({}).Size == 1;
}

static bool isForeign(const mpi::Predefined &Element,
                      const layout::Type &Data) {
  return Data.isFortran() ? Data.Language == layout::Language::Fortran &&
                                Element.Lang == mpi::Language::C
                          : Element.Lang == mpi::Language::Fortran;
}

/// How an element compares with the scalar of its own size that it lies on.
static std::optional<Form> compareScalars(const mpi::Predefined &Element,
                                          Meaning Means,
                                          const layout::Type &Scalar) {
  const bool IsInteger = Means == Meaning::Signed ||
                         Means == Meaning::Unsigned || Means == Meaning::Text ||
                         Means == Meaning::WideText;
  const bool Fits = Scalar.isInteger() ? IsInteger || Means == Meaning::Logical
                                       : Means == (Scalar.Kind == Kind::Real
                                                       ? Meaning::Real
                                                       : Meaning::Complex);
  // Compilers differ in the bits of a LOGICAL, so it is no integer.
  if (!Fits || (Scalar.isFortran() &&
                (Scalar.Kind == Kind::Bool) != (Means == Meaning::Logical)))
    return Form::Element;
  if (isForeign(Element, Scalar))
    return Form::Foreign;
  if (Scalar.isFortran())
    return std::nullopt;
  if ((Scalar.Kind == Kind::Signed && Means == Meaning::Unsigned) ||
      (Scalar.Kind == Kind::Unsigned && Means == Meaning::Signed))
    return Form::Signedness;
  const bool HasName = Scalar.Kind == Kind::Signed ||
                       Scalar.Kind == Kind::Unsigned ||
                       Scalar.Kind == Kind::Bool || Scalar.Kind == Kind::Real;
  // In C, wchar_t is only a typedef.
  if (HasName && Means == Element.Means && Means != Meaning::WideText &&
      !Element.CType.empty() && Element.CType != Scalar.Canonical)
    return Form::Name;
  return std::nullopt;
}

namespace {

class Walk {
public:
  explicit Walk(const Overlay &Over, bool WantsAll = false)
      : Over(Over), WantsAll(WantsAll),
        IsOpen(layout::openArrayOffset(Over.Memory)) {}

  void repeat(const Shape &Each, Number Count, Number Stride, Number Offset,
              bool AreCopies);
  std::optional<Clash> Found;
  /// If all are wanted: the gravest on each member of the first record.
  llvm::MapVector<const layout::Field *, Clash> ByMember;

private:
  /// Elements that follow each other without a gap.
  struct Run {
    const mpi::Predefined &Element;
    int64_t Begin = 0;
    /// Unknown if the count is.
    Number End;
  };

  void visit(const Shape &S, Number Offset);
  void run(const mpi::Predefined &Element, Number Count, Number Offset);
  /// Each of these returns where the run goes on after \p Leaf.
  int64_t rawOn(const Run &R, int64_t At, const layout::Leaf &Leaf,
                bool OnText);
  int64_t typedOn(const Run &R, int64_t At, const layout::Leaf &Leaf);
  bool fitsUnion(const Run &R, int64_t At, const layout::Leaf &Leaf) const;
  /// With offsets from the start of the first record.
  layout::Leaf leafAt(int64_t At) const;
  void clash(Form Kind, const Run &R, int64_t At, const layout::Leaf &Leaf);
  bool isDone() const {
    return Steps >= OverlaySteps ||
           (!WantsAll && Found && Found->Kind > Form::Foreign);
  }

  const Overlay &Over;
  const bool WantsAll, IsOpen;
  unsigned Steps = 0;
  std::optional<unsigned> Block;
  bool InFirstCopy = true;
};

} // namespace

layout::Leaf Walk::leafAt(int64_t At) const {
  const int64_t Record =
      IsOpen && At >= 0 ? 0 : At - llvm::mod(At, Over.Memory.Size);
  layout::Leaf Leaf = layout::leafAt(Over.Memory, At - Record);
  for (int64_t *Offset :
       {&Leaf.Begin, &Leaf.End, &Leaf.MemberBegin, &Leaf.MemberEnd})
    *Offset += Record;
  return Leaf;
}

void Walk::clash(Form Kind, const Run &R, int64_t At,
                 const layout::Leaf &Leaf) {
  const Clash New{Kind,
                  &R.Element,
                  R.Element.storage(Over.Machine).Size,
                  At,
                  IsOpen && At >= 0 ? At : llvm::mod(At, Over.Memory.Size),
                  Leaf,
                  Block,
                  InFirstCopy,
                  Over.IsStorage &&
                      (Kind == Form::Element || Kind == Form::Misplaced)};
  if (!Found || Found->Kind < Kind)
    Found = New;
  if (WantsAll && Leaf.Type && Leaf.Member && At == New.Within)
    if (Clash &Known = ByMember.try_emplace(Leaf.Member, New).first->second;
        Known.Kind < Kind)
      Known = New;
}

int64_t Walk::rawOn(const Run &R, int64_t At, const layout::Leaf &Leaf,
                    bool OnText) {
  if (!Leaf.Type)
    return Leaf.End;
  const layout::Type &Layout = *Leaf.Type;
  const bool IsChars = R.Element.Means > Meaning::Packed;
  if (Layout.Kind == Kind::Owner ||
      (Leaf.Member && Leaf.Member->Plays == layout::Field::Role::VirtualTable))
    clash(Form::Pointer, R, At, Leaf);
  else if (IsChars && Layout.isByte() && !Over.CharsAreBytes &&
           compareScalars(R.Element, R.Element.Means, Layout) ==
               Form::Signedness)
    clash(Form::Signedness, R, At, Leaf);
  else if (Layout.Kind == Kind::Pointer)
    clash(Form::PointerValue, R, At, Leaf);
  else if (IsChars && Layout.Size > 1 &&
           (Layout.isInteger() || Layout.Kind == Kind::Real ||
            Layout.Kind == Kind::Complex) &&
           (!Over.CharsAreBytes || (OnText && !Over.TextIsBytes) ||
            (R.End && *R.End < Leaf.MemberEnd &&
             (*R.End - Leaf.Begin) % Layout.Size != 0)))
    clash(Form::Element, R, At, Leaf);
  else if (Layout.Kind != Kind::Opaque && isForeign(R.Element, Layout))
    clash(Form::Foreign, R, At, Leaf);
  return Leaf.MemberEnd;
}

bool Walk::fitsUnion(const Run &R, int64_t At, const layout::Leaf &Leaf) const {
  const int64_t Size = R.Element.storage(Over.Machine).Size;
  const int64_t Inside = std::min(R.End.value_or(At + Size), Leaf.End) - At;
  return Inside >= Size &&
         llvm::any_of(Leaf.Type->Fields, [&](const layout::Field &F) {
           if (F.Type->Size < At - Leaf.Begin + Inside)
             return false;
           const Overlay Member{*F.Type, Over.Machine};
           Walk Inner(Member);
           Inner.run(R.Element, Inside / Size, At - Leaf.Begin);
           return !Inner.Found || Inner.Found->level() == Level::Strict;
         });
}

int64_t Walk::typedOn(const Run &R, int64_t At, const layout::Leaf &Leaf) {
  int64_t Size = R.Element.storage(Over.Machine).Size;
  Meaning Means = R.Element.Means;
  if (!Leaf.Type) {
    clash(Form::Misplaced, R, At, Leaf);
    return Leaf.End;
  }
  const layout::Type *Layout = Leaf.Type;
  auto PastMember = [&] {
    return At + int64_t(llvm::alignTo(Leaf.MemberEnd - At, Size));
  };
  switch (Layout->Kind) {
  case Kind::Opaque:
  case Kind::Datatype:
    return PastMember();
  case Kind::Union:
    if (!fitsUnion(R, At, Leaf))
      clash(Form::Element, R, At, Leaf);
    return Leaf.End;
  case Kind::BitFields:
    if (Means == Meaning::Real || Means == Meaning::Complex)
      clash(Form::Element, R, At, Leaf);
    return PastMember();
  case Kind::Owner:
  case Kind::Pointer: {
    // Only an integer of its size can be meant to carry the address itself.
    const bool MayCarry =
        Layout->Kind == Kind::Pointer && Size == Layout->Size &&
        At == Leaf.Begin &&
        (Means == Meaning::Signed || Means == Meaning::Unsigned) &&
        (R.Element.Name == "MPI_AINT" || Layout->Canonical == "void *") &&
        (Leaf.InArray || R.End == At + Size || !Leaf.Member);
    clash(MayCarry ? Form::PointerValue : Form::Pointer, R, At, Leaf);
    return PastMember();
  }
  default:
    break;
  }
  // An array of bytes is storage for anything that fits in it.
  if (Layout->isByte() && Size > 1 &&
      (Leaf.InArray ? At + Size <= Leaf.MemberEnd : !Leaf.Member))
    return Leaf.Member ? Leaf.MemberEnd - (Leaf.MemberEnd - At) % Size
                       : R.End.value_or(At);

  // A complex number is two reals, on either side.
  if (Layout->Kind == Kind::Complex && Means != Meaning::Complex) {
    Layout = Layout->Element;
  } else if (Layout->Kind == Kind::Real && Means == Meaning::Complex) {
    Size /= 2;
    Means = Meaning::Real;
  }
  if ((At - Leaf.Begin) % Layout->Size != 0 &&
      (Size == Layout->Size || Leaf.Member))
    clash(Form::Misplaced, R, At, Leaf);
  else if (Size != Layout->Size)
    clash(Form::Element, R, At, Leaf);
  else if (const std::optional<Form> Differs =
               compareScalars(R.Element, Means, *Layout))
    clash(*Differs, R, At, Leaf);
  return Leaf.MemberEnd;
}

void Walk::run(const mpi::Predefined &Element, Number Count, Number Offset) {
  const layout::Type &Memory = Over.Memory;
  // Anywhere in an array of one scalar is as good as its start.
  if (!Offset && !layout::uniformScalar(Memory))
    return;
  constexpr int64_t Far = int64_t(1) << 56;
  const int64_t Begin = Offset.value_or(0);
  if (Begin < -Far || Begin > Far || Memory.Size > Far)
    return;
  const int64_t Size = Element.storage(Over.Machine).Size;
  const Run R{Element, Begin,
              typemap::add(Begin, typemap::multiply(Count, Size))};
  const bool Raw = isRaw(Element);
  // Bytes of unknown number that begin a record will hardly end within it.
  const bool Covers =
      Raw && Begin == 0 && Memory.isRecord() && !leafAt(0).InArray;
  int64_t End = R.End.value_or(Covers ? Memory.Size : Begin + Size);
  if (!IsOpen)
    End = std::min(End, Over.Repeats ? Begin + 2 * std::max(Memory.Size, Size)
                                     : Memory.Size);
  // A run of characters must end on a whole element, however long it is.
  if (Raw && R.End > End && Over.Repeats && !IsOpen && *R.End < Far) {
    const layout::Leaf Last = leafAt(*R.End - 1);
    if (Last.Type && !Memory.isRecord())
      rawOn(R, Last.Begin, Last, /*OnText=*/false);
  }

  const layout::Leaf First = leafAt(Begin);
  const bool OnText = First.Type && First.Type->isByte();
  for (int64_t At = Begin; At < End && !isDone(); ++Steps) {
    const layout::Leaf Leaf = leafAt(At);
    const int64_t Next =
        Raw ? rawOn(R, At, Leaf, OnText) : typedOn(R, At, Leaf);
    if (Next <= At)
      break;
    At = Next;
  }
}

void Walk::repeat(const Shape &Each, Number Count, Number Stride, Number Offset,
                  bool AreCopies) {
  if (Each.Kind == Shape::Form::Element && Stride == Each.Size)
    return run(*Each.Element, Count, Offset);
  // Dense rows that follow each other are one run, which may end mid-element
  // only at its very end.
  if (Each.Kind == Shape::Form::Repeat &&
      Each.Child->Kind == Shape::Form::Element &&
      Each.Stride == Each.Child->Size && Stride && Stride == Each.Size &&
      !AreCopies && Count)
    return run(*Each.Child->Element, typemap::multiply(Count, Each.Count),
               Offset);

  int64_t Distinct = 1;
  if (Count && Stride && Offset &&
      *Stride != std::numeric_limits<int64_t>::min())
    Distinct = std::min(*Count,
                        Over.Memory.Size / std::gcd(*Stride, Over.Memory.Size));
  for (int64_t Copy = 0; Copy < Distinct && !isDone(); ++Copy, ++Steps) {
    InFirstCopy &= !AreCopies || Copy == 0;
    visit(Each, typemap::add(Offset, typemap::multiply(Copy, Stride)));
  }
}

void Walk::visit(const Shape &S, Number Offset) {
  ++Steps;
  if (S.Kind == Shape::Form::Element)
    return run(*S.Element, 1, Offset);
  if (S.Kind == Shape::Form::Repeat)
    return repeat(*S.Child, S.Count, S.Stride, Offset, /*AreCopies=*/false);
  const bool IsOutermost = !Block;
  for (const Shape::Part &P : S.Parts) {
    if (isDone())
      break;
    if (IsOutermost)
      Block = P.Index;
    visit(*P.Child, typemap::add(Offset, P.Offset));
  }
  if (IsOutermost)
    Block.reset();
}

std::optional<Clash> rules::findClash(const typemap::Typemap &Type,
                                      typemap::Dialect In,
                                      const Overlay &Over) {
  if (!Over.Memory.hasSize())
    return std::nullopt;
  Walk Walker(Over);
  Walker.repeat(Type.shape(In), Over.Copies, Type.bounds(In).extent(),
                Over.Offset,
                /*AreCopies=*/true);
  return Walker.Found;
}

std::vector<Clash> rules::clashesByMember(const Clash &Gravest,
                                          const typemap::Typemap &Type,
                                          typemap::Dialect In,
                                          const Overlay &Over) {
  std::vector<Clash> All{Gravest};
  if (!Over.Memory.isRecord())
    return All;
  Walk Walker(Over, /*WantsAll=*/true);
  Walker.repeat(Type.shape(In), Over.Copies, Type.bounds(In).extent(),
                Over.Offset, /*AreCopies=*/true);
  // Past a descriptor, each compiler has a layout of its own.
  const int64_t Known =
      Over.Memory.descriptorOffset().value_or(Over.Memory.Size);
  for (const auto &[Member, Other] : Walker.ByMember)
    if (Member != Gravest.On.Member && Other.InFirstCopy &&
        Other.Offset <= Known)
      All.push_back(Other);
  return All;
}

/// Where the leaf of \p Found begins in its own record.
static int64_t beginOfLeaf(const Clash &Found) {
  return Found.Within - (Found.Offset - Found.On.Begin);
}

std::string rules::memberOf(const Clash &Found, const layout::Type &Memory) {
  const layout::Leaf &On = Found.On;
  return On.Type && On.Member
             ? layout::memberName(
                   Memory, beginOfLeaf(Found) -
                               (On.InArray ? On.Begin - On.MemberBegin : 0))
             : "";
}

std::string rules::mismatchOf(const Clash &Found) {
  // The names of other types may hold a line number.
  const layout::Type *On = Found.On.Type;
  const bool IsNumber =
      On && On->Kind != Kind::Enum &&
      (On->isInteger() || On->Kind == Kind::Real || On->Kind == Kind::Complex);
  return IsNumber ? On->Canonical + " as " + Found.Element->Name.str()
                  : Found.Element->Name.str();
}

std::string rules::explain(const Clash &Found, const layout::Type &Memory) {
  const layout::Leaf &On = Found.On;
  const std::string Record = quote(Memory.Name);
  if (!On.Type)
    return formatv("in the padding at offset {0} of {1}", Found.Within, Record);
  if (!On.Member)
    return Found.Kind == Form::Misplaced
               ? formatv("at byte {0}, in the middle of a {1}", Found.Offset,
                         describe(*On.Type))
                     .str()
               : "on " + describe(*On.Type);
  if (On.Member->Plays == layout::Field::Role::VirtualTable)
    return "on the virtual table pointer of " + Record;

  const std::string Member = quote(memberOf(Found, Memory));
  if (Found.Kind == Form::Misplaced)
    return formatv(
        "at offset {0} of {1}, in the middle of {2}, which begins at {3}",
        Found.Within, Record, Member, beginOfLeaf(Found));
  const char *What =
      On.Type->Kind == Kind::Pointer && !Memory.isFortran() ? "a pointer, "
      : On.Type->Kind == Kind::Union ? "a union that holds no such run, "
      : On.InArray                   ? "an array of "
                                     : "";
  const char *Part = !Memory.isFortran() ? "member"
                     : llvm::StringRef(Memory.Name).starts_with("common")
                         ? "variable"
                         : "component";
  return formatv("on the {5} {0} of {1}, which is {2}{3}{4}", Member, Record,
                 What, describe(*On.Type),
                 On.Type->Kind == Kind::Owner ? " and owns other memory" : "",
                 Part);
}

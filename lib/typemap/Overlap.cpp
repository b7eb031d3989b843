// Overlap does not depend on the order of elements or on their types, so a
// shape is first rewritten as a Region: touching elements fuse into runs, and
// nested repeats are ordered by stride. That turns interleaved columns back
// into rows. What is not known is left out, which can hide an overlap but never
// invent one.

#include "typemap/Overlap.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <deque>
#include <numeric>
#include <set>
#include <tuple>

namespace mpitc::typemap {

/// Each level of a shape adds less than 2^64 to an offset, so none wraps.
using Offset = __int128_t;
using Byte = std::optional<Offset>;

/// A repeat keeps only the copies that start within this many bytes of its
/// first. The offsets of later ones might not fit in an answer.
static constexpr int64_t MaxRepeatSpan = int64_t(1) << 62;

namespace {

struct Region;

/// A region with its first byte at Begin. Null stands for no bytes.
struct Piece {
  const Region *Bytes = nullptr;
  Offset Begin = 0;

  Offset end() const;
  Piece moved(Offset By) const { return {Bytes, Begin + By}; }
};

/// A set of bytes, the first at 0 and the last at Span - 1.
struct Region {
  enum class Form : uint8_t { Run, Repeat, Union };
  Form Kind = Form::Run;
  Offset Span = 0;
  /// Whether this is one byte that is covered twice. Once there is such a
  /// region, it stands in for all that contain it.
  bool Shared = false;

  /// Of a Repeat: at least two copies, a positive stride apart.
  int64_t Count = 0, Stride = 0;
  const Region *Child = nullptr;
  /// Of a Union, ordered by Begin.
  std::vector<Piece> Parts;
  /// The span of the widest of them.
  Offset Widest = 0;
};

class Search {
public:
  Piece cover(const Shape &S);
  Piece repeat(int64_t Count, Number Stride, Piece One);
  bool cutShort() const { return CutShort; }

private:
  const Region *make(Region R) { return &Regions.emplace_back(std::move(R)); }
  Piece sharing(Offset At) { return {make({.Span = 1, .Shared = true}), At}; }
  bool step();
  Piece repeatUpwards(int64_t Count, int64_t Stride, Piece One);
  Piece unite(std::vector<Piece> Parts);

  Byte meet(Piece A, Piece B);
  Byte split(Piece A, Piece B);
  Byte meetParts(Piece Union, Piece Other);
  Byte meetCopies(Piece Repeat, int64_t Count, Piece Other);
  Byte meetRepeats(Piece A, Piece B);

  std::deque<Region> Regions;
  llvm::DenseMap<const Shape *, Piece> Covers;
  /// Pairs of regions, with their distance, that share nothing.
  std::set<std::tuple<const Region *, const Region *, Offset>> Apart;
  unsigned Steps = 0;
  bool CutShort = false;
};

} // namespace

Offset Piece::end() const { return Begin + Bytes->Span; }

bool Search::step() {
  CutShort = CutShort || ++Steps > MaxOverlapSteps;
  return !CutShort;
}

Byte Search::meetParts(Piece Union, Piece Other) {
  const Region &Whole = *Union.Bytes;
  auto Next = llvm::partition_point(Whole.Parts, [&](const Piece &Part) {
    return Union.Begin + Part.Begin + Whole.Widest <= Other.Begin;
  });
  for (; Next != Whole.Parts.end() && !CutShort; ++Next) {
    Piece Part = Next->moved(Union.Begin);
    if (Part.Begin >= Other.end())
      break;
    if (Byte Shared = meet(Part, Other))
      return Shared;
  }
  return std::nullopt;
}

/// Tries those of the first \p Count copies that lie in the range of \p Other.
Byte Search::meetCopies(Piece Repeat, int64_t Count, Piece Other) {
  const Region &Whole = *Repeat.Bytes;
  Piece First{Whole.Child, Repeat.Begin};
  Offset Gap = Other.Begin - First.end();
  for (Offset I = Gap < 0 ? 0 : Gap / Whole.Stride + 1; I < Count && !CutShort;
       ++I) {
    Piece Copy = First.moved(I * Whole.Stride);
    if (Copy.Begin >= Other.end())
      break;
    if (Byte Shared = meet(Copy, Other))
      return Shared;
  }
  return std::nullopt;
}

/// The pattern recurs at the least common multiple of the strides, so the
/// earliest pair of copies that meet has one of them in its first period.
Byte Search::meetRepeats(Piece A, Piece B) {
  int64_t Common = std::gcd(A.Bytes->Stride, B.Bytes->Stride);
  int64_t PeriodOfA = B.Bytes->Stride / Common;
  int64_t PeriodOfB = A.Bytes->Stride / Common;
  if (A.Bytes->Count <= PeriodOfA)
    return meetCopies(A, A.Bytes->Count, B);
  if (B.Bytes->Count <= PeriodOfB)
    return meetCopies(B, B.Bytes->Count, A);
  if (Byte Shared = meetCopies(A, PeriodOfA, B))
    return Shared;
  return meetCopies(B, PeriodOfB, A);
}

/// Takes one of two pieces apart: the wider, unless it is a run.
Byte Search::split(Piece A, Piece B) {
  using enum Region::Form;
  if (A.Bytes->Span < B.Bytes->Span)
    std::swap(A, B);
  if (A.Bytes->Kind == Run)
    std::swap(A, B);
  if (A.Bytes->Kind == Union)
    return meetParts(A, B);
  if (B.Bytes->Kind == Repeat)
    return meetRepeats(A, B);
  return meetCopies(A, A.Bytes->Count, B);
}

/// A byte that both pieces cover. Each level of the recursion descends in one
/// of them, and no region is deeper than its shape.
Byte Search::meet(Piece A, Piece B) {
  if (!step() || A.end() <= B.Begin || B.end() <= A.Begin)
    return std::nullopt;
  if (A.Bytes->Kind == Region::Form::Run && B.Bytes->Kind == Region::Form::Run)
    return std::max(A.Begin, B.Begin);
  std::tuple Key(A.Bytes, B.Bytes, B.Begin - A.Begin);
  if (Apart.contains(Key))
    return std::nullopt;
  Byte Shared = split(A, B);
  if (!Shared)
    Apart.insert(Key);
  return Shared;
}

Piece Search::repeatUpwards(int64_t Count, int64_t Stride, Piece One) {
  const Region &Inner = *One.Bytes;
  if (Inner.Shared)
    return One;
  Offset Span = Offset(Count - 1) * Stride + Inner.Span;
  if (Inner.Kind == Region::Form::Run && Inner.Span == Stride)
    return {make({.Span = Span}), One.Begin};
  if (Inner.Kind == Region::Form::Repeat && Inner.Stride > Stride && step())
    return repeatUpwards(
        Inner.Count, Inner.Stride,
        repeatUpwards(Count, Stride, {Inner.Child, One.Begin}));

  // Only the distance between two copies matters, so one can be the first.
  for (Offset I = 1; I < Count && I * Stride < Inner.Span && !CutShort; ++I)
    if (Byte Shared = meet(One, One.moved(I * Stride)))
      return sharing(*Shared);
  return {make({.Kind = Region::Form::Repeat,
                .Span = Span,
                .Count = Count,
                .Stride = Stride,
                .Child = &Inner}),
          One.Begin};
}

Piece Search::repeat(int64_t Count, Number Stride, Piece One) {
  if (Count < 1)
    return {};
  if (!One.Bytes || One.Bytes->Shared || Count == 1 || !Stride ||
      *Stride < -MaxRepeatSpan || *Stride > MaxRepeatSpan)
    return One;
  if (*Stride == 0)
    return sharing(One.Begin);
  int64_t Distance = std::abs(*Stride);
  Count = std::min(Count, MaxRepeatSpan / Distance + 1);
  if (*Stride < 0)
    One = One.moved(Offset(Count - 1) * *Stride);
  return repeatUpwards(Count, Distance, One);
}

Piece Search::unite(std::vector<Piece> Parts) {
  if (Parts.empty())
    return {};
  llvm::sort(Parts,
             [](const Piece &A, const Piece &B) { return A.Begin < B.Begin; });
  Offset Begin = Parts.front().Begin;
  Region Whole{.Kind = Region::Form::Union};
  bool Solid = true;
  for (auto Part = Parts.begin(); Part != Parts.end(); ++Part) {
    for (auto Later = std::next(Part);
         Later != Parts.end() && Later->Begin < Part->end() && !CutShort;
         ++Later)
      if (Byte Shared = meet(*Part, *Later))
        return sharing(*Shared);
    Piece Inside = Part->moved(-Begin);
    Solid &=
        Inside.Bytes->Kind == Region::Form::Run && Inside.Begin == Whole.Span;
    Whole.Span = std::max(Whole.Span, Inside.end());
    Whole.Widest = std::max(Whole.Widest, Inside.Bytes->Span);
    Whole.Parts.push_back(Inside);
  }
  if (Parts.size() == 1)
    return Parts.front();
  return {Solid ? make({.Span = Whole.Span}) : make(std::move(Whole)), Begin};
}

Piece Search::cover(const Shape &S) {
  if (auto Known = Covers.find(&S); Known != Covers.end())
    return Known->second;
  Piece Result;
  if (S.Kind == Shape::Form::Element) {
    Result = {make({.Span = *S.Size})};
  } else if (S.Kind == Shape::Form::Repeat) {
    // A count that is not known may turn out to be zero.
    Result = repeat(S.Count.value_or(0), S.Stride, cover(*S.Child));
  } else if (S.Kind == Shape::Form::Sequence) {
    std::vector<Piece> Parts;
    for (const Shape::Part &Part : S.Parts)
      if (Piece One = Part.Offset ? cover(*Part.Child) : Piece(); One.Bytes)
        Parts.push_back(One.moved(*Part.Offset));
    auto Faulty =
        llvm::find_if(Parts, [](const Piece &P) { return P.Bytes->Shared; });
    Result = Faulty != Parts.end() ? *Faulty : unite(std::move(Parts));
  }
  Covers.try_emplace(&S, Result);
  return Result;
}

Number findOverlap(const Typemap &Type, int64_t Count, Dialect D,
                   bool *CutShort) {
  Search Regions;
  Piece All = Regions.repeat(Count, Type.bounds(D).extent(),
                             Regions.cover(Type.shape(D)));
  bool Found = All.Bytes && All.Bytes->Shared && All.Begin >= INT64_MIN &&
               All.Begin <= INT64_MAX;
  if (CutShort)
    *CutShort = !Found && Regions.cutShort();
  return Found ? Number(static_cast<int64_t>(All.Begin)) : std::nullopt;
}

} // namespace mpitc::typemap

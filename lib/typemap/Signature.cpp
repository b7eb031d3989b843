// Each shape is summarised once, by the length and the fingerprint of its
// signature. Bisection over the fingerprints of prefixes then finds the first
// difference, so the cost depends on how types are written, not on their size.

#include "typemap/Signature.h"
#include "typemap/Fingerprint.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/ErrorHandling.h"

namespace mpitc::typemap {

using Wide = Fingerprint::Wide;
using Outcome = Comparison::Outcome;

/// A longer signature counts as known only this far. It leaves room for any
/// count of any type whose size fits in 64 bits, and the sum of two such
/// lengths cannot wrap.
static constexpr Wide MaxSignatureLength = Wide(1) << 126;

namespace {

/// The elements that a signature certainly begins with.
struct Summary {
  Wide Length = 0;
  Fingerprint Print;
  /// Whether they are all that it has.
  bool Complete = true;
  bool HoldsPacked = false;
};

/// The first elements of a signature, and the one after them.
struct Prefix {
  Fingerprint Print;
  const mpi::Predefined *Next = nullptr;
};

class Signatures {
public:
  Summary summarise(Message M);
  /// \p Length must be below that of the message's summary.
  Prefix prefix(Message M, Wide Length);

private:
  Summary summarise(const Shape &S);
  Summary summariseParts(const Shape &S);

  llvm::DenseMap<const Shape *, Summary> Summaries;
};

} // namespace

static Summary repeated(Summary One, Number Count) {
  if (Count == 0)
    return {.HoldsPacked = One.HoldsPacked};
  if (!One.Complete || One.Length == 0)
    return One;
  Wide Wanted = Count.value_or(1);
  Wide Copies = std::min(Wanted, MaxSignatureLength / One.Length);
  return {One.Length * Copies, One.Print.times(Copies),
          Count && Copies == Wanted, One.HoldsPacked};
}

Summary Signatures::summariseParts(const Shape &S) {
  Summary All;
  for (const Shape::Part &Part : S.Parts) {
    Summary Next = summarise(*Part.Child);
    All.HoldsPacked |= Next.HoldsPacked;
    if (All.Length + Next.Length > MaxSignatureLength)
      All.Complete = false;
    if (!All.Complete)
      continue;
    All.Length += Next.Length;
    All.Print = All.Print.then(Next.Print);
    All.Complete = Next.Complete;
  }
  return All;
}

Summary Signatures::summarise(const Shape &S) {
  if (S.Kind == Shape::Form::Unknown || S.Kind == Shape::Form::Empty)
    return {.Complete = S.Kind == Shape::Form::Empty};
  if (S.Kind == Shape::Form::Element)
    return {.Length = 1,
            .Print = Fingerprint(S.Element - mpi::allPredefined().data()),
            .HoldsPacked = S.Element->Means == mpi::Meaning::Packed};
  if (auto Known = Summaries.find(&S); Known != Summaries.end())
    return Known->second;
  Summary Result = S.Kind == Shape::Form::Repeat
                       ? repeated(summarise(*S.Child), S.Count)
                       : summariseParts(S);
  Summaries.try_emplace(&S, Result);
  return Result;
}

Summary Signatures::summarise(Message M) {
  if (M.Count && *M.Count < 0)
    return {.Complete = false};
  return repeated(summarise(M.Type->shape()), M.Count);
}

Prefix Signatures::prefix(Message M, Wide Length) {
  Fingerprint Print;
  auto SkipCopies = [&](const Shape &Child) {
    Summary One = summarise(Child);
    Print = Print.then(One.Print.times(Length / One.Length));
    Length %= One.Length;
    return &Child;
  };
  auto SkipParts = [&](const Shape &Sequence) {
    for (const Shape::Part &Part : Sequence.Parts) {
      Summary One = summarise(*Part.Child);
      if (Length < One.Length)
        return Part.Child;
      Print = Print.then(One.Print);
      Length -= One.Length;
    }
    llvm_unreachable("a prefix lies within the known elements");
  };
  const Shape *S = SkipCopies(M.Type->shape());
  while (S->Kind != Shape::Form::Element)
    S = S->Kind == Shape::Form::Repeat ? SkipCopies(*S->Child) : SkipParts(*S);
  return {Print, S->Element};
}

/// The first difference among the first \p Length elements, if there is one.
static std::optional<Comparison> findDifference(Signatures &Known, Message A,
                                                Message B, Wide Length) {
  // The messages agree before Low, and any first difference is before High.
  // The last element is tried first, which settles messages that agree.
  Wide Low = 0, High = Length;
  for (Wide At = High - 1; Low < High; At = Low + (High - Low) / 2) {
    Prefix First = Known.prefix(A, At), Second = Known.prefix(B, At);
    if (First.Print != Second.Print)
      High = At;
    else if (First.Next == Second.Next)
      Low = At + 1;
    else if (At > INT64_MAX)
      return Comparison();
    else
      return Comparison{Outcome::Different, static_cast<int64_t>(At),
                        First.Next, Second.Next};
  }
  return std::nullopt;
}

Comparison compareSignatures(Message A, Message B) {
  Signatures Known;
  Summary First = Known.summarise(A), Second = Known.summarise(B);
  if (First.HoldsPacked || Second.HoldsPacked)
    return {};
  if (auto Difference =
          findDifference(Known, A, B, std::min(First.Length, Second.Length)))
    return *Difference;
  if (First.Length < Second.Length)
    return {First.Complete ? Outcome::Shorter : Outcome::Unknown};
  if (Second.Length < First.Length)
    return {Second.Complete ? Outcome::Longer : Outcome::Unknown};
  return {First.Complete && Second.Complete ? Outcome::Equal
                                            : Outcome::Unknown};
}

Number countElements(Message M) {
  Summary All = Signatures().summarise(M);
  if (!All.Complete || All.Length > INT64_MAX)
    return std::nullopt;
  return static_cast<int64_t>(All.Length);
}

} // namespace mpitc::typemap

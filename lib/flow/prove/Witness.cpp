#include "flow/prove/Witness.h"
#include "typemap/Number.h"
#include "llvm/ADT/SetVector.h"

using namespace mpitc;
using namespace mpitc::flow;
using typemap::Number;

using Unknowns = llvm::SmallSetVector<const Symbol *, 4>;
using Assignment = llvm::SmallDenseMap<const Symbol *, int64_t, 4>;

/// Values that are tried for each unknown, from its least on.
static constexpr int64_t SmallValues = 9;
/// Bounds the stack on a long chain of operations.
static constexpr unsigned MostOperations = 8;

static bool isCompound(const Symbol &S) {
  return S.Kind == Symbol::Form::Operation || S.Kind == Symbol::Form::IsZero ||
         S.Kind == Symbol::Form::IsAtMostZero;
}

static void collect(Int Value, Unknowns &Into, unsigned Depth = 0) {
  for (const Symbol *Factor : allFactors(Value)) {
    if (!isCompound(*Factor) || Depth == MostOperations)
      Into.insert(Factor);
    // A rank brings its size along.
    for (const Int Part : {Factor->Operand, Factor->Second})
      if (Depth < MostOperations)
        collect(Part, Into, Depth + 1);
  }
}

static Unknowns unknownsOf(llvm::ArrayRef<Path> Conditions) {
  Unknowns All;
  for (const Path D : Conditions) {
    if (D->Cases.empty() && D->Kind != Fork::Form::Return)
      collect({0, D->Subject}, All);
    for (const llvm::ArrayRef<Path> Case : D->Cases)
      All.set_union(unknownsOf(Case));
  }
  return All;
}

bool flow::areFree(llvm::ArrayRef<Path> Conditions) {
  unsigned Sizes = 0, Inputs = 0;
  for (const Symbol *Unknown : unknownsOf(Conditions)) {
    if (Unknown->Alone.From > Origin::Input)
      return false;
    if (Unknown->Kind != Symbol::Form::Rank)
      ++(Unknown->Kind == Symbol::Form::Size ? Sizes : Inputs);
  }
  return Sizes <= 1 && Inputs <= 1;
}

bool flow::testsRank(const Decision &D) {
  return llvm::any_of(unknownsOf(&D), [](const Symbol *Unknown) {
    return Unknown->Kind == Symbol::Form::Rank;
  });
}

bool flow::involvesRank(Int Number, const WholeProgram &Whole) {
  Unknowns All;
  collect(Number, All);
  return llvm::any_of(All, [&](const Symbol *Unknown) {
    return Unknown->Kind == Symbol::Form::Rank || Whole.IsStoredRank(*Unknown);
  });
}

/// Nothing if it needs another unknown.
static Number evaluate(Int Value, const Assignment &Values,
                       unsigned Depth = 0) {
  auto OfFactor = [&](const Symbol &S) -> Number {
    if (const auto Found = Values.find(&S); Found != Values.end())
      return Found->second;
    if (!isCompound(S) || Depth == MostOperations)
      return std::nullopt;
    const Number A = evaluate(S.Operand, Values, Depth + 1);
    const Number B = evaluate(S.Second, Values, Depth + 1);
    if (!A || !B)
      return std::nullopt;
    return S.Kind == Symbol::Form::Operation ? fold(S.Operator, *A, *B)
           : S.Kind == Symbol::Form::IsZero  ? Number(*A == 0)
                                             : Number(*A <= 0);
  };
  Number Total = Value.Constant;
  for (const Term &T : Value.terms()) {
    Number Product = T.Times;
    for (const Symbol *Factor : factorsOf(T))
      Product = typemap::multiply(Product, OfFactor(*Factor));
    Total = typemap::add(Total, Product);
  }
  return Total;
}

static bool mayHold(const Decision &D, const Assignment &Values) {
  if (!D.Cases.empty())
    return llvm::any_of(D.Cases, [&](llvm::ArrayRef<Path> Case) {
      return llvm::all_of(Case, [&](Path E) { return mayHold(*E, Values); });
    });
  const Number Subject = evaluate({0, D.Subject}, Values);
  return !Subject ||
         (D.Within.Low <= *Subject && *Subject <= D.Within.High) != D.Excluded;
}

static bool search(llvm::ArrayRef<const Symbol *> Open, Assignment Values,
                   llvm::ArrayRef<int64_t> Constants, Path Whole) {
  for (Path D = Whole; D; D = D->Earlier)
    if (!mayHold(*D, Values))
      return false;
  if (Open.empty())
    return llvm::all_of(Values, [&](const auto &Entry) {
      return Entry.first->Kind != Symbol::Form::Rank ||
             Entry.second < evaluate(Entry.first->Operand, Values);
    });
  const Range Allowed = rangeOf(Open.front()->Alone, Whole);
  llvm::SmallVector<int64_t, 16> Tries(Constants);
  for (int64_t Step = 0; Step < SmallValues; ++Step)
    Tries.push_back(std::clamp<int64_t>(Allowed.Low, -1, INT32_MAX) + Step);
  return llvm::any_of(Tries, [&](int64_t Value) {
    Values[Open.front()] = Value;
    return Allowed.Low <= Value && Value <= Allowed.High &&
           search(Open.drop_front(), Values, Constants, Whole);
  });
}

bool flow::hasWitness(llvm::ArrayRef<Path> Conditions, Path Whole) {
  llvm::SmallSetVector<int64_t, 8> Constants;
  auto NoteBounds = [&](Path D) {
    for (const int64_t Bound : {D->Within.Low, D->Within.High})
      if (Bound != Range::Lowest && Bound != Range::Highest &&
          Constants.size() < SmallValues)
        for (const int64_t Near : {Bound, Bound + 1})
          Constants.insert(Near);
  };
  for (const Path D : Conditions) {
    NoteBounds(D);
    for (const llvm::ArrayRef<Path> Case : D->Cases)
      llvm::for_each(Case, NoteBounds);
  }
  return search(unknownsOf(Conditions).getArrayRef(), Assignment(),
                Constants.getArrayRef(), Whole);
}

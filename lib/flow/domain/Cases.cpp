// The part of Reasoner that joins paths. What they decided differently becomes
// a disjunction of conjunctions, which resolution keeps small.

#include "flow/domain/Budgets.h"
#include "flow/domain/Path.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace mpitc;
using namespace mpitc::flow;

using Case = llvm::SmallVector<Path, 4>;
using Cases = llvm::SmallVector<Case, 4>;

static bool areOpposite(const Decision &A, const Decision &B) {
  if (A.Subject != B.Subject)
    return false;
  if (A.Excluded != B.Excluded)
    return A.Within.single() && A.Within.single() == B.Within.single();
  auto EndsBefore = [](Range Lower, Range Upper) {
    return Lower.Low == Range::Lowest && Upper.High == Range::Highest &&
           Upper.Low != Range::Lowest && Lower.High == Upper.Low - 1;
  };
  return EndsBefore(A.Within, B.Within) || EndsBefore(B.Within, A.Within);
}

static bool contains(const Case &All, Path Wanted) {
  return llvm::any_of(All, [&](Path D) { return D->says(*Wanted); });
}

/// Adds the cases of the conjunction \p Rest. Of its joins only the newest
/// counts, as the others would multiply them.
static void addCases(Case Rest, Cases &All) {
  const auto *Newest =
      llvm::find_if(Rest, [](Path D) { return !D->Cases.empty(); });
  const Path Nested = Newest == Rest.end() ? nullptr : *Newest;
  // That a call came back matters only where it lets more ranks through.
  const bool TestsSize = llvm::any_of(Rest, [](Path D) {
    return findSymbol({0, D->Subject}, Symbol::Form::Size);
  });
  llvm::erase_if(Rest, [&](Path D) {
    return !D->Cases.empty() || (D->Kind == Fork::Form::Return && !TestsSize);
  });
  if (!Nested)
    return All.push_back(Rest);
  for (const llvm::ArrayRef<Path> Inner : Nested->Cases)
    llvm::append_range(All.emplace_back(Rest), Inner);
}

/// Drops one case that another covers, or shortens it: `a || (!a && b)` is
/// `a || b`. Returns whether there was one.
static bool resolveOnce(Cases &All) {
  for (const Case &Short : All)
    for (Case &Long : All) {
      auto IsExtra = [&](Path D) { return !contains(Long, D); };
      const size_t Extras = llvm::count_if(Short, IsExtra);
      if (&Short == &Long || Extras > 1)
        continue;
      if (Extras == 0) {
        All.erase(&Long);
        return true;
      }
      const Path Extra = *llvm::find_if(Short, IsExtra);
      auto *Opposite =
          llvm::find_if(Long, [&](Path D) { return areOpposite(*D, *Extra); });
      if (Opposite != Long.end()) {
        Long.erase(Opposite);
        return true;
      }
    }
  return false;
}

Path Reasoner::join(Path A, Path B) {
  Case OnlyA, OnlyB;
  while (A != B) {
    const bool LongerA = !B || (A && A->Length >= B->Length);
    Path &Longer = LongerA ? A : B;
    (LongerA ? OnlyA : OnlyB).push_back(Longer);
    Longer = Longer->Earlier;
  }
  llvm::SmallPtrSet<const Sum *, 8> SubjectsOfB;
  for (const Path D : OnlyB)
    SubjectsOfB.insert(D->Subject);
  Case Shared;
  for (const Path D : llvm::reverse(OnlyA))
    if (SubjectsOfB.contains(D->Subject) && contains(OnlyB, D)) {
      A = extend(*D, A);
      Shared.push_back(D);
    }
  Cases All;
  bool Fits = true;
  for (Case *Rest : {&OnlyA, &OnlyB}) {
    llvm::erase_if(*Rest, [&](Path D) { return contains(Shared, D); });
    if (Rest->empty())
      return A;
    Fits &= Rest->size() <= budget::DecisionsOfCase;
    addCases(*Rest, All);
  }
  while (Fits && resolveOnce(All))
    ;
  if (llvm::any_of(All, std::mem_fn(&Case::empty)))
    return A;

  Decision Either;
  static_cast<Fork &>(Either) = *All.front().back();
  Either.Kind = Fork::Form::Join;
  Either.Holds = All.front().back()->Holds;
  Either.Within.Low = 0;
  Origin From = Origin::Merged;
  if (Fits && All.size() <= budget::Cases) {
    From = Origin::Ranks;
    llvm::SmallVector<llvm::ArrayRef<Path>, budget::Cases> Kept;
    for (const Case &Each : All) {
      Kept.push_back(llvm::ArrayRef(Each).copy(Memory));
      for (const Path D : Each)
        From = std::max(From, D->Subject->From);
    }
    Either.Cases = llvm::ArrayRef(Kept).copy(Memory);
  }
  Either.Subject = Numbers.unknown(From).Symbolic;
  return extend(Either, A);
}

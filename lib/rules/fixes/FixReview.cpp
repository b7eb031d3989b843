#include "rules/fixes/FixReview.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;

void FixReview::add(const TextUses &Noted) {
  for (const TextUses::Use &Each : Noted.Uses) {
    Uses &Known =
        ByPlace.try_emplace(Each.Text.key(), Each.Purpose).first->second;
    Known.Differ |= Known.Purpose != Each.Purpose;
    Known.Room = std::min(Known.Room, Each.Room);
  }
  for (const TextUses::MessageEnd &Each : Noted.Messages) {
    MessageEnds &Ends =
        Messages[{Each.In, Each.Datatype, Each.Tag}][Each.Sends];
    Ends.Places.insert(Each.Text.key());
    Ends.Purposes.insert(Each.Purpose);
  }
  Names.add(Noted);
}

void FixReview::joinMessageEnds() {
  for (const auto &Ends : llvm::make_second_range(Messages))
    for (const bool Sends : {false, true})
      for (const auto &Place : Ends[Sends].Places) {
        const llvm::StringSet<> &Opposite = Ends[!Sends].Purposes;
        Uses &Known = ByPlace[Place];
        Known.Differ |= !Opposite.empty() && !Opposite.contains(Known.Purpose);
      }
}

bool FixReview::breaksOtherUse(const Fix &Remedy) const {
  auto Breaks = [&](ir::Span Text) {
    // Quotients that are equal may differ in their last digit.
    constexpr double Tolerance = 1e-9;
    const auto Found = ByPlace.find(Text.key());
    return Found != ByPlace.end() &&
           (Found->second.Differ ||
            (Remedy.Growth > 1 &&
             Remedy.Growth > Found->second.Room + Tolerance));
  };
  return Breaks(Remedy.Refits) ||
         llvm::any_of(Remedy.Edits, [&](const ir::Edit &E) {
           return E.Replaced.Length > 0 && Breaks(E.Replaced);
         });
}

static bool allowTheSame(const ir::Surroundings &A, const ir::Surroundings &B) {
  auto Key = [](const ir::Surroundings &S) {
    return std::tuple(S.Statement.Offset, S.IsAlone, S.IsPlain,
                      S.IsFreeStanding, S.IsStatusRead,
                      llvm::ArrayRef(S.UsableNames), S.OwnTypes.size());
  };
  return Key(A) == Key(B);
}

/// The constructors in headers and include files whose surroundings depend on
/// who includes them.
static auto findDisputed(const ir::Program &Whole) {
  using Place = std::tuple<StringRef, uint32_t>;
  llvm::DenseMap<Place, const ir::Surroundings *> First;
  llvm::DenseSet<Place> Disputed;
  for (const ir::Unit *U : Whole.units())
    for (const ir::Function &F : U->Functions)
      for (const ir::Call &C : F.Calls)
        if (C.Routine && C.Routine->isConstructor() &&
            !allowTheSame(
                C.Around,
                *First.try_emplace(C.Where.key(), &C.Around).first->second))
          Disputed.insert(C.Where.key());
  return Disputed;
}

void FixReview::review(std::vector<Finding> &Findings,
                       const ir::Program &Whole) {
  joinMessageEnds();
  const auto Disputed = findDisputed(Whole);
  for (Finding &Found : Findings) {
    if (Found.Remedy && breaksOtherUse(*Found.Remedy))
      Found.Remedy.reset();
    if (!Found.Remedy)
      continue;
    if (Found.Remedy->Follows.File &&
        Disputed.contains(Found.Remedy->Follows.key()))
      Found.Remedy->IsSafe = false;
    if (Found.Remedy->Describes)
      Names.adopt(Found);
  }
}

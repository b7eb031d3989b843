#include "flow/prove/Conditions.h"

using namespace mpitc;
using namespace mpitc::flow;

using Decisions = llvm::SmallVector<Path, 4>;

bool Outcomes::failsEitherWay(const Decision &D) const {
  return llvm::any_of(Failing,
                      [&](Path Other) { return contradicts(D, Other); });
}

static bool excludeTogether(llvm::ArrayRef<Path> Chosen, Path Other,
                            Reasoner &Logic) {
  for (const Path D : Chosen) {
    if (contradicts(*D, Other))
      return true;
    if (hasCaseOn(Other, *D->Subject))
      Other = Logic.assume(*D, Other);
  }
  return false;
}

std::optional<Decisions>
flow::findConditions(Path Faulty, const Outcomes &Others, Reasoner &Logic) {
  auto ExcludeAll = [&](llvm::ArrayRef<Path> Chosen) {
    return llvm::all_of(Others.Passing, [&](Path Other) {
      return excludeTogether(Chosen, Other, Logic);
    });
  };
  Decisions Needed;
  for (Path D = Faulty; D; D = D->Earlier)
    if (llvm::any_of(Others.Passing, [&](Path Other) {
          return contradicts(*D, Other) ||
                 (hasCaseOn(Other, *D->Subject) && !implies(Other, *D));
        }))
      Needed.push_back(D);
  if (!ExcludeAll(Needed))
    return std::nullopt;
  for (size_t Next = 0; Next < Needed.size();) {
    Decisions Fewer = Needed;
    Fewer.erase(&Fewer[Next]);
    if (ExcludeAll(Fewer))
      Needed = std::move(Fewer);
    else
      ++Next;
  }

  Decisions All;
  for (Path D = Faulty; !Needed.empty() && D != Needed.back()->Earlier;
       D = D->Earlier) {
    const bool Counts =
        D->Kind == Fork::Form::Return
            ? llvm::none_of(Others.Passing,
                            [&](Path Other) { return implies(Other, *D); })
            : D->isChoice() &&
                  (llvm::is_contained(Needed, D) || !Others.failsEitherWay(*D));
    if (Counts)
      All.push_back(D);
  }
  return All;
}

bool flow::guards(const Decision &Earlier, const Decision &Later) {
  for (const Meeting *Level = Later.Among; Level; Level = Level->Outer)
    for (const Path Other : Level->Paths)
      if (!implies(Other, Earlier) &&
          (contradicts(Earlier, Other) || hasCaseOn(Other, *Earlier.Subject)))
        return false;
  return true;
}

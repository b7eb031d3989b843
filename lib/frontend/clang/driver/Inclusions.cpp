// An inclusion that cannot move by itself becomes a part of its includer.

#include "frontend/clang/driver/Inclusions.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mpitc::frontend;

namespace {

class Sorter {
public:
  explicit Sorter(std::vector<Inclusion> Given)
      : All(std::move(Given)), Fates(All.size()) {}
  void end(unsigned Which);

  std::vector<MovableHeader> Movable;

private:
  struct Fate {
    bool IsMerged = false, HasMergedCode = false;
    std::optional<unsigned> Position;
  };

  /// The inclusions that must come before \p Which, or enclose it.
  SmallVector<unsigned> needsOf(unsigned Which) const;
  bool mayNeedCodeAbove(const Inclusion &Own) const;

  std::vector<Inclusion> All;
  std::vector<Fate> Fates;
  /// The movable ones, and the libraries.
  DenseMap<uint64_t, unsigned> ByKey;
};

} // namespace

SmallVector<unsigned> Sorter::needsOf(unsigned Which) const {
  SmallVector<unsigned> Needs = to_vector(All[Which].Reads);
  // A header without a guard runs once more in its own place, and must then
  // find the macros as they were.
  for (unsigned Earlier : All[Which].Overwrites) {
    while (!All[Earlier].IsGuarded)
      Earlier = All[Earlier].Includer;
    Needs.push_back(Earlier);
  }
  for (unsigned &Each : Needs)
    while (Fates[Each].IsMerged)
      Each = All[Each].Includer;
  erase(Needs, Which);
  sort(Needs);
  Needs.erase(unique(Needs), Needs.end());
  return Needs;
}

bool Sorter::mayNeedCodeAbove(const Inclusion &Own) const {
  if (Own.IsLibrary || !Own.HasCode)
    return false;
  for (unsigned Open = Own.Includer; !Fates[Open].HasMergedCode;
       Open = All[Open].Includer)
    if (Open == 0)
      return Own.FollowsCode;
  return true;
}

void Sorter::end(unsigned Which) {
  Inclusion &Own = All[Which], &Includer = All[Own.Includer];
  const auto First = ByKey.find(Own.Key);
  const bool IsFirst = First == ByKey.end();
  if (!IsFirst)
    Own.Reads.push_back(First->second);
  else if (Own.IsLibrary)
    ByKey[Own.Key] = Which;
  Own.RepeatsCode &= !Own.IsGuarded;
  const SmallVector<unsigned> Needs = needsOf(Which);
  if (IsFirst && !Own.Directive.empty() && !Own.RepeatsCode &&
      !mayNeedCodeAbove(Own) &&
      all_of(Needs, [&](unsigned Each) { return Fates[Each].Position; })) {
    MovableHeader Header{
        std::move(Own.Directive), Own.Key, Own.Bytes, {}, Own.LacksHeader};
    for (const unsigned Each : Needs)
      Header.Needs.push_back(*Fates[Each].Position);
    ByKey[Own.Key] = Which;
    Fates[Which].Position = Movable.size();
    Movable.push_back(std::move(Header));
    Includer.Reads.push_back(Which);
    return;
  }
  Fates[Which].IsMerged = true;
  Fates[Own.Includer].HasMergedCode |= Own.HasCode;
  append_range(Includer.Reads, Needs);
  Includer.Bytes += Own.Bytes;
  Includer.HasCode |= Own.HasCode;
  Includer.RepeatsCode |= Own.RepeatsCode && !Own.IsWithinGuard;
  Includer.LacksHeader |= Own.LacksHeader;
}

std::vector<MovableHeader>
mpitc::frontend::findMovable(std::vector<Inclusion> All,
                             ArrayRef<unsigned> Ended) {
  Sorter Sorted(std::move(All));
  for (const unsigned Which : Ended)
    Sorted.end(Which);
  return std::move(Sorted.Movable);
}

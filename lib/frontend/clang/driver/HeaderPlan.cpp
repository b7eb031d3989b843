#include "frontend/clang/driver/HeaderPlan.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mpitc::frontend;

/// Each step on a unit's way is a process that waits.
static constexpr size_t MostSteps = 24;

/// A unit, and how far it has come.
class HeaderPlan::Member {
public:
  explicit Member(Unit Given)
      : Task(Given.Task), Headers(std::move(Given.Headers)),
        Ids(Headers.size()), Left(Headers.size(), true) {}

  /// Gives the headers that are left their Ids.
  void identify() {
    for (const unsigned At : Left.set_bits()) {
      uint64_t Needed = 0;
      for (const unsigned Earlier : Headers[At].Needs)
        Needed += Left[Earlier] ? Ids[Earlier] : 0;
      // DenseMap reserves the highest numbers.
      Ids[At] = size_t(hash_combine(Headers[At].Key, Needed)) >> 1U;
    }
  }
  bool has(uint64_t Id) const {
    return any_of(Left.set_bits(), [&](unsigned At) { return Ids[At] == Id; });
  }
  /// The header at \p Last, and all that are left of those that it needs.
  BitVector closureOf(unsigned Last) const {
    BitVector All(Last + 1);
    All.set(Last);
    for (int At = Last; At >= 0; At = All.find_prev(At))
      for (const unsigned Earlier : Headers[At].Needs)
        if (Left[Earlier])
          All.set(Earlier);
    return All;
  }

  const size_t Task;
  const std::vector<MovableHeader> Headers;
  /// Equal in two members if they can take the header in the same way.
  std::vector<uint64_t> Ids;
  BitVector Left;
};

namespace {
struct Demand {
  uint64_t Users = 0;
  /// A header has more bytes where it is the first to include a file.
  uint64_t AllBytes = 0;
  /// With the headers that it needs; zero until it has been worked out.
  uint64_t ClosureBytes = 0;

  uint64_t bytes() const { return AllBytes / Users; }
  uint64_t saving() const { return Users < 2 ? 0 : (Users - 1) * ClosureBytes; }
};
} // namespace

using Demands = MapVector<uint64_t, Demand>;

template <typename Group> static Demands demandsOf(const Group &Members) {
  Demands All;
  for (auto *Each : Members) {
    Each->identify();
    for (const unsigned At : Each->Left.set_bits()) {
      Demand &Own = All[Each->Ids[At]];
      ++Own.Users;
      Own.AllBytes += Each->Headers[At].Bytes;
    }
  }
  return All;
}

void HeaderPlan::attach(const Member &Leaf, const Step *Last) {
  if (!Last)
    return;
  LastSteps[Leaf.Task] = Last;
  Order.push_back(Leaf.Task);
}

static size_t depthOf(const HeaderPlan::Step *Last) {
  return Last ? 1 + depthOf(Last->Before) : 0;
}

void HeaderPlan::grow(const Group &Members, Step Next, uint64_t Bytes) {
  // Taking some headers may make others alike.
  for (bool HasGrown = true; std::exchange(HasGrown, false);) {
    const Demands Wanted = demandsOf(Members);
    for (Member *Each : Members)
      for (const unsigned At : Each->Left.set_bits()) {
        const Demand Own = Wanted.lookup(Each->Ids[At]);
        if (Own.Users < Members.size())
          continue;
        Each->Left.reset(At);
        HasGrown = true;
        if (Each != Members.front())
          continue;
        Next.Directives += Each->Headers[At].Directive;
        Bytes += Own.bytes();
      }
  }
  // A unit that has a step before this one is a fork in any case.
  if ((Next.Before ? Members.size() - 1 : 1) * Bytes >= FewestSharedBytes) {
    Next = {&Steps.emplace_back(std::move(Next))};
    Bytes = 0;
  }
  split(Members, Next, Bytes);
}

void HeaderPlan::split(Group Members, const Step &Next, uint64_t Bytes) {
  Demands Wanted = demandsOf(Members);
  for (const Member *Each : Members)
    for (const unsigned At : Each->Left.set_bits())
      if (Demand &Own = Wanted[Each->Ids[At]];
          Own.Users > 1 && Own.ClosureBytes == 0) {
        const BitVector Closure = Each->closureOf(At);
        for (const unsigned Part : Closure.set_bits())
          Own.ClosureBytes += Wanted[Each->Ids[Part]].bytes();
      }
  Wanted.remove_if([](const auto &Entry) { return Entry.second.Users < 2; });

  while (!Wanted.empty() && depthOf(Next.Before) < MostSteps) {
    const auto [Id, Best] = *std::ranges::max_element(
        Wanted, {}, [](const auto &Entry) { return Entry.second.saving(); });
    if (Best.saving() < FewestSharedBytes / 4)
      break;
    Group Users;
    erase_if(Members, [&](Member *Each) {
      return Each->has(Id) && (Users.push_back(Each), true);
    });
    for (const Member *Each : Users)
      for (const unsigned At : Each->Left.set_bits())
        if (auto *Found = Wanted.find(Each->Ids[At]); Found != Wanted.end())
          --Found->second.Users;
    grow(Users, Next, Bytes);
  }
  for (const Member *Each : Members)
    attach(*Each, Next.Before);
}

void HeaderPlan::add(std::vector<Unit> Family) {
  std::deque<Member> All;
  Group Members;
  for (Unit &Each : Family)
    Members.push_back(&All.emplace_back(std::move(Each)));
  if (Members.size() > 1)
    grow(Members, {}, 0);
}

SmallVector<const HeaderPlan::Step *, 8>
HeaderPlan::stepsOf(size_t Task) const {
  SmallVector<const Step *, 8> Way;
  for (const Step *Each = LastSteps.lookup(Task); Each; Each = Each->Before)
    Way.insert(Way.begin(), Each);
  return Way;
}

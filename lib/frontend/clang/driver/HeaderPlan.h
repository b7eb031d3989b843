// Arranges the headers of many units as a tree. The way from a root to a unit's
// step lists headers that it can read first, so each step is parsed only once
// for all the units below it. No unit gets a header that it would not read
// itself.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_HEADERPLAN_H
#define MPITC_FRONTEND_CLANG_DRIVER_HEADERPLAN_H

#include "frontend/clang/driver/Inclusions.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>

namespace mpitc::frontend {

/// Less source than this parses as fast as a saved state is taken up again.
constexpr uint64_t FewestSharedBytes = 200'000;

class HeaderPlan {
public:
  struct Step {
    /// Null for a root.
    const Step *Before = nullptr;
    std::string Directives;
  };
  struct Unit {
    size_t Task = 0;
    std::vector<MovableHeader> Headers;
  };

  /// Adds units whose flags are the same, or else among their headers.
  void add(std::vector<Unit> Family);

  /// The tasks that share headers. Those below one step are neighbours.
  llvm::ArrayRef<size_t> order() const { return Order; }
  /// From a root on; empty if the task shares nothing.
  llvm::SmallVector<const Step *, 8> stepsOf(size_t Task) const;

private:
  class Member;
  using Group = std::vector<Member *>;

  /// \p Next has headers that all \p Members have taken, of so many \p Bytes.
  void grow(const Group &Members, Step Next, uint64_t Bytes);
  void split(Group Members, const Step &Next, uint64_t Bytes);
  void attach(const Member &Leaf, const Step *Last);

  std::deque<Step> Steps;
  llvm::DenseMap<size_t, const Step *> LastSteps;
  std::vector<size_t> Order;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_HEADERPLAN_H

// What running a callee has shown decides whether its later calls are followed.
// A run notes how far its decisions rest on that, so its record holds after any
// other runs that would have led to the same ones.

#ifndef MPITC_FLOW_EXEC_CALLEESUMMARY_H
#define MPITC_FLOW_EXEC_CALLEESUMMARY_H

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace mpitc::flow {

/// It only grows.
struct CalleeSummary {
  /// The most that one call has taken, rounded up to a budget.
  uint64_t Steps = 0;
  /// Some call did not follow it, so it is a root of its own too.
  bool IsSkipped = false;

  void join(const CalleeSummary &Other) {
    Steps = std::max(Steps, Other.Steps);
    IsSkipped |= Other.IsSkipped;
  }
  bool includes(const CalleeSummary &Other) const {
    return Steps >= Other.Steps && IsSkipped >= Other.IsSkipped;
  }
  auto members() { return std::tie(Steps, IsSkipped); }
};

/// One run's questions about a callee, and what it has found out itself.
struct CalleeUse {
  /// With what the runs before have learnt.
  CalleeSummary Known;
  CalleeSummary Learnt;
  /// The answers are the same if the runs before leave anything between these.
  CalleeSummary Least, Most{UINT64_MAX, true};

  bool takesAtMost(uint64_t Steps) {
    if (Known.Steps <= Steps)
      Most.Steps = std::min(Most.Steps, Steps);
    else if (Learnt.Steps <= Steps)
      Least.Steps = std::max(Least.Steps, Steps + 1);
    return Known.Steps <= Steps;
  }
  bool isSkipped() {
    if (!Learnt.IsSkipped)
      Least.IsSkipped = Most.IsSkipped = Known.IsSkipped;
    return Known.IsSkipped;
  }
  bool holdsAfter(const CalleeSummary &Earlier) const {
    return Earlier.includes(Least) && Most.includes(Earlier);
  }
  auto members() { return std::tie(Learnt, Least, Most); }
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_EXEC_CALLEESUMMARY_H

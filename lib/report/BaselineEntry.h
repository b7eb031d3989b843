// One accepted finding, as a baseline holds it.

#ifndef MPITC_REPORT_BASELINEENTRY_H
#define MPITC_REPORT_BASELINEENTRY_H

#include "report/Identity.h"

namespace mpitc::report {

struct BaselineEntry : Identity {
  /// For readers, and to choose among findings of one identity.
  std::string Message;
  /// To choose among those with one message; see countEarlierLikes().
  int64_t Repeat = 0;
  /// The file of the MPI call, if that is another.
  std::string Via;
  /// See BaselineVersion1.h.
  bool IsVersion1 = false;

  auto operator<=>(const BaselineEntry &) const = default;
};

/// A cause of unread calls in one file, which a baseline accepts.
struct AcceptedCause {
  /// See Failure::Key.
  std::string File, Cause;
  /// Any more than these fail the scan.
  int64_t Calls = 0;

  auto operator<=>(const AcceptedCause &) const = default;
};

struct BaselineContents {
  std::vector<BaselineEntry> Entries;
  std::vector<AcceptedCause> Causes;

  bool operator==(const BaselineContents &) const = default;
};

/// What an entry accepts.
struct Match {
  const BaselineEntry *Entry = nullptr;
  /// Positions among the findings.
  std::vector<size_t> Accepted;
};

} // namespace mpitc::report

#endif // MPITC_REPORT_BASELINEENTRY_H

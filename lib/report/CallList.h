// Lists every call of the account with what became of it, for the reports that
// show calls one by one.

#ifndef MPITC_REPORT_CALLLIST_H
#define MPITC_REPORT_CALLLIST_H

#include "scan/Account.h"

namespace mpitc::report {

struct ListedCall {
  enum class Outcome : uint8_t { Checked, Unresolved, Unread, LeftOut };

  Outcome Result = Outcome::Checked;
  llvm::StringRef Path;
  uint32_t Offset = 0;
  /// Of the routine; or of the wrapper, with the routine that it calls.
  std::string Name;
  /// Empty for one that was checked. Of one that is left out, the macros.
  std::string Reason;
};

std::vector<ListedCall>
listCalls(llvm::ArrayRef<diagnostics::CallCoverage> Calls,
          const scan::Account &Taken);

} // namespace mpitc::report

#endif // MPITC_REPORT_CALLLIST_H

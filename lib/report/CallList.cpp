#include "report/CallList.h"
#include "diagnostics/Phrases.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using Outcome = ListedCall::Outcome;

std::vector<ListedCall>
report::listCalls(ArrayRef<diagnostics::CallCoverage> Calls,
                  const scan::Account &Taken) {
  std::vector<ListedCall> Missed;
  std::set<std::tuple<StringRef, uint32_t>> Places;
  auto Add = [&](ArrayRef<scan::MissedCall> Lost, Outcome Result,
                 const std::string &Reason) {
    for (const scan::MissedCall &Call : Lost) {
      Missed.push_back({Result, Call.Path, Call.Offset, Call.Name, Reason});
      Places.emplace(Call.Path, Call.Offset);
    }
  };
  for (const scan::Cause &Why : Taken.Causes)
    Add(Why.Calls, Outcome::Unread,
        Why.Header.empty() ? "it does not compile"
                           : Why.Header + " was not found");
  for (const auto &[Macros, Lost] : Taken.LeftOut)
    Add(Lost, Outcome::LeftOut, Macros);

  std::vector<ListedCall> All;
  for (const diagnostics::CallCoverage &Call : Calls) {
    const auto [Path, Offset] = Call.Where.key();
    if (!Call.IsUnread || !Places.contains({Path, Offset}))
      All.push_back(
          {Call.Unresolved.empty() ? Outcome::Checked : Outcome::Unresolved,
           Path, Offset,
           Call.Through ? diagnostics::quote(Call.Through->Name) + " calls " +
                              Call.Routine->Name
                        : Call.Routine->Name,
           Call.Unresolved.str()});
  }
  append_range(All, Missed);
  return All;
}

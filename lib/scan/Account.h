// Accounts for each call with a datatype in the text: it is checked,
// unresolved, left out by a macro, or unread.

#ifndef MPITC_SCAN_ACCOUNT_H
#define MPITC_SCAN_ACCOUNT_H

#include "scan/Variants.h"

namespace mpitc::scan {

struct MissedCall {
  std::string Path;
  uint32_t Offset = 0;
  std::string Name;
};

/// Why calls went unread, or a file could not be analysed to its end.
struct Cause {
  /// The header that was not found; or else empty.
  std::string Header;
  /// The lines of error, and the file of the unit that has them. With a header,
  /// only the advice on another target's headers.
  std::string Errors, File;
  /// May be empty if the errors are no ordinary ones of C or C++.
  std::vector<MissedCall> Calls;
};

struct Account {
  /// Of those that were read.
  size_t Calls = 0, Resolved = 0;
  std::vector<Cause> Causes;
  /// By the macros that decide them, or else by a phrase such as `#if 0`.
  std::map<std::string, std::vector<MissedCall>> LeftOut;
  /// Some of those hang on a macro that the user could set.
  bool CouldCompileMore = false;

  // What has cost no call.
  std::set<std::string> HarmlessHeaders;
  /// On the system headers of another target, if those may be among them.
  std::string Advice;
  /// The first error of each unit that lacks no header.
  std::set<std::string> HarmlessErrors;

  size_t unread() const;
  size_t leftOut() const;
};

/// \p Varied must have lost the calls that the user has excluded.
Account takeAccount(const inputs::Inputs &Chosen, const Analysis &Base,
                    const Variation &Varied, FileStore &Files);

} // namespace mpitc::scan

#endif // MPITC_SCAN_ACCOUNT_H

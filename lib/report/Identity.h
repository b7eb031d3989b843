// What a finding is known by from one scan to the next. It has no line number,
// and so survives edits around the finding and reformatting of its call.

#ifndef MPITC_REPORT_IDENTITY_H
#define MPITC_REPORT_IDENTITY_H

#include "diagnostics/Finding.h"
#include "support/Files.h"

namespace mpitc::report {

/// Users store these in baselines, so how they are made must not change.
struct Identity {
  std::string File, Check, Function;
  /// See CallText.
  std::string Code;
  /// What about the call is wrong.
  std::string Subject;

  auto operator<=>(const Identity &) const = default;
};

/// \p File is the path to know the finding's file by.
Identity identify(const diagnostics::Finding &Found, llvm::StringRef File,
                  FileStore &Files);

std::string fingerprintOf(llvm::StringRef Text);

/// A hash of each finding's identity, and of its position among its equals.
std::vector<std::string>
fingerprints(llvm::ArrayRef<diagnostics::Finding> Findings, FileStore &Files);

} // namespace mpitc::report

#endif // MPITC_REPORT_IDENTITY_H

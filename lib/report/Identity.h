// What a finding is known by from one scan to the next. It has no line number,
// and so survives edits around the finding and reformatting of its call.

#ifndef MPITC_REPORT_IDENTITY_H
#define MPITC_REPORT_IDENTITY_H

#include "rules/Finding.h"
#include "support/Files.h"

namespace mpitc::report {

/// Users store these in baselines, so how they are made must not change.
struct Identity {
  std::string File, Check, Function;
  /// The name at the finding, with its arguments and without white space.
  std::string Code;

  auto operator<=>(const Identity &) const = default;
};

/// \p File is the path to know the finding's file by.
Identity identify(const rules::Finding &Found, llvm::StringRef File,
                  FileStore &Files);

std::string fingerprintOf(llvm::StringRef Text);

/// A hash of each finding's identity, and of its position among its equals.
std::vector<std::string> fingerprints(llvm::ArrayRef<rules::Finding> Findings,
                                      FileStore &Files);

} // namespace mpitc::report

#endif // MPITC_REPORT_IDENTITY_H

// The pages of docs/checks, built into the command.

#ifndef MPITC_REPORT_MANUAL_H
#define MPITC_REPORT_MANUAL_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace mpitc::report {

struct CheckPage {
  /// What the index says that the check finds.
  llvm::StringRef Summary;
  /// Its first paragraph, on one line.
  std::string Description;
  /// In Markdown.
  llvm::StringRef Text;
};

/// \p Check is a check's name, with or without its group.
std::optional<CheckPage> findPage(llvm::StringRef Check);

} // namespace mpitc::report

#endif // MPITC_REPORT_MANUAL_H

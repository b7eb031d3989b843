// The findings that a project has accepted for now, so that only new ones fail
// its build. Paths are relative to the baseline's own folder.

#ifndef MPITC_REPORT_BASELINE_H
#define MPITC_REPORT_BASELINE_H

#include "report/Identity.h"

namespace mpitc::report {

class Baseline {
public:
  struct Entry : Identity {
    /// For readers, and to choose among findings of one identity.
    std::string Message;

    auto operator<=>(const Entry &) const = default;
  };

  /// Whether this scan would have seen a finding of a check in a resolved file.
  using Scope =
      llvm::function_ref<bool(llvm::StringRef File, llvm::StringRef Check)>;

  static llvm::Expected<Baseline> read(llvm::StringRef Path);
  /// As read(), but a missing or empty file is an empty baseline.
  static llvm::Expected<Baseline> readToReplace(llvm::StringRef Path);

  /// Takes the accepted findings out of \p Findings, and returns the entries in
  /// scope that match none.
  std::vector<Entry> apply(std::vector<rules::Finding> &Findings,
                           FileStore &Files, Scope Covers) const;

  /// Puts \p Findings in place of the entries in scope, and writes the file.
  llvm::Error write(llvm::ArrayRef<rules::Finding> Findings, FileStore &Files,
                    Scope Covers);

private:
  explicit Baseline(llvm::StringRef Path);
  Entry entryFor(const rules::Finding &Found, FileStore &Files) const;
  bool isInScope(const Entry &Known, Scope Covers) const;

  std::string Path, Folder;
  std::vector<Entry> Entries;
};

} // namespace mpitc::report

#endif // MPITC_REPORT_BASELINE_H

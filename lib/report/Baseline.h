// The findings that a project has accepted for now, so that only new ones fail
// its build. Paths are relative to the baseline's own folder.

#ifndef MPITC_REPORT_BASELINE_H
#define MPITC_REPORT_BASELINE_H

#include "report/BaselineEntry.h"
#include "report/Failures.h"

namespace mpitc::report {

class Baseline {
public:
  /// What this scan would have seen. Files are resolved.
  struct Scope {
    llvm::function_ref<bool(llvm::StringRef File)> HasRead;
    llvm::function_ref<bool(llvm::StringRef File, llvm::StringRef Check)>
        Reports;
  };

  /// Its numbers count findings as a report would, after merging.
  struct Outcome {
    size_t Hidden = 0;
    /// The entries in scope that match nothing.
    std::vector<BaselineEntry> Stale;
    /// The entries of version 1 that hide more than one finding, with how many.
    std::vector<std::pair<BaselineEntry, size_t>> Broad;
  };

  static llvm::Expected<Baseline> read(llvm::StringRef Path);
  /// As read(), but a missing or empty file is an empty baseline.
  static llvm::Expected<Baseline> readToReplace(llvm::StringRef Path);

  /// Takes the accepted findings out of \p Findings, which are not merged yet.
  Outcome apply(std::vector<diagnostics::Finding> &Findings, FileStore &Files,
                Scope Covers) const;
  bool accepts(const Failure &Failed) const;
  /// Puts \p Failures in place of the causes in the files that were \p Scanned.
  void renewCauses(llvm::ArrayRef<Failure> Failures,
                   llvm::function_ref<bool(llvm::StringRef File)> Scanned);
  /// Puts \p Findings in place of the entries in scope, and writes the file.
  llvm::Error write(llvm::ArrayRef<diagnostics::Finding> Findings,
                    FileStore &Files, Scope Covers);

private:
  explicit Baseline(llvm::StringRef Path);
  /// A fault, with the findings that each reach it in another way.
  using Fault = std::pair<BaselineEntry, std::vector<size_t>>;

  std::string pathOf(llvm::StringRef File) const;
  std::string pathOf(ir::Span Place) const { return pathOf(Place.File->Path); }
  /// By file and position.
  std::vector<Fault> faultsOf(llvm::ArrayRef<diagnostics::Finding> Findings,
                              FileStore &Files) const;
  std::vector<Match> match(llvm::ArrayRef<diagnostics::Finding> Findings,
                           FileStore &Files) const;
  bool isInScope(const BaselineEntry &Known, Scope Covers) const;

  std::string Path, Folder;
  std::vector<BaselineEntry> Entries;
  std::vector<AcceptedCause> Causes;
};

} // namespace mpitc::report

#endif // MPITC_REPORT_BASELINE_H

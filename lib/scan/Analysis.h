// Scans the jobs, links their units and applies the rules.

#ifndef MPITC_SCAN_ANALYSIS_H
#define MPITC_SCAN_ANALYSIS_H

#include "diagnostics/Results.h"
#include "scan/Scan.h"
#include <chrono>

namespace mpitc::scan {

struct Analysis {
  /// One for each job, in their order.
  std::vector<ScannedFile> Scanned;
  /// The same for the files that are left out, of which few are parsed.
  std::vector<ScannedFile> LeftOut;
  /// Of all checks, whatever the settings say.
  diagnostics::Results Checked;
  /// For linking, the engine and the rules.
  std::chrono::duration<double> CheckTime{};

  /// Those of the files that are left out too.
  std::vector<ir::Unit *> units() const;
};

/// It supplies the NeedsAll of \p Options itself. \p BeforeRules, unless it is
/// empty, is called when the rules begin.
Analysis analyse(llvm::ArrayRef<inputs::Job> Jobs, FileStore &Files,
                 ScanOptions Options, bool ListsTypes = false,
                 llvm::function_ref<void()> BeforeRules = {});

} // namespace mpitc::scan

#endif // MPITC_SCAN_ANALYSIS_H

#include "scan/Analysis.h"
#include "rules/Run.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;

Analysis scan::analyse(ArrayRef<inputs::Job> Jobs, FileStore &Files,
                       ScanOptions Options, bool ListsTypes,
                       function_ref<void()> BeforeRules) {
  Analysis Made;
  bool IsChecked = false;
  auto Check = [&](ArrayRef<ScannedFile> Parsed, bool HasMore) {
    if (BeforeRules)
      BeforeRules();
    Made.Checked =
        rules::checkProgram(ir::Program(unitsOf(Parsed), HasMore), ListsTypes);
    // A unit that never meets MPI may still give a buffer another size.
    IsChecked =
        !HasMore || none_of(Made.Checked.Findings,
                            std::mem_fn(&diagnostics::Finding::PresumesSize));
  };
  Options.NeedsAll = [&](ArrayRef<ScannedFile> Parsed) {
    Check(Parsed, /*HasMore=*/true);
    return !IsChecked;
  };
  Made.Scanned = scanFiles(Jobs, Files, Options);
  if (!IsChecked)
    Check(Made.Scanned, /*HasMore=*/false);
  std::ranges::move(drop_begin(Made.Scanned, Jobs.size()),
                    std::back_inserter(Made.LeftOut));
  Made.Scanned.resize(Jobs.size());
  return Made;
}

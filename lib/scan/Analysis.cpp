#include "scan/Analysis.h"
#include "scan/StoredResults.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;

Analysis scan::analyse(ArrayRef<inputs::Job> Jobs, FileStore &Files,
                       ScanOptions Options, bool ListsTypes,
                       function_ref<void()> BeforeRules) {
  Analysis Result;
  bool IsChecked = false;
  auto Check = [&](ArrayRef<ScannedFile> Parsed, bool HasMore) {
    if (BeforeRules)
      BeforeRules();
    const auto Start = std::chrono::steady_clock::now();
    Result.Checked = checkOrRecall(Parsed, HasMore, ListsTypes, Options.Stored);
    Result.CheckTime += std::chrono::steady_clock::now() - Start;
    IsChecked = !HasMore || !Result.Checked.NeedsWholeProgram;
  };
  Options.NeedsAll = [&](ArrayRef<ScannedFile> Parsed) {
    Check(Parsed, /*HasMore=*/true);
    return !IsChecked;
  };
  Result.Scanned = scanFiles(Jobs, Files, Options);
  if (!IsChecked)
    Check(Result.Scanned, /*HasMore=*/false);
  std::ranges::move(drop_begin(Result.Scanned, Jobs.size()),
                    std::back_inserter(Result.LeftOut));
  Result.Scanned.resize(Jobs.size());
  return Result;
}

std::vector<ir::Unit *> Analysis::units() const {
  std::vector<ir::Unit *> Units = unitsOf(Scanned);
  append_range(Units, unitsOf(LeftOut));
  return Units;
}

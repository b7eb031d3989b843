#include "scan/Analysis.h"
#include "scan/StoredResults.h"
#include "support/Packing.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;

Analysis scan::analyse(ArrayRef<inputs::Job> Jobs, FileStore &Files,
                       ScanOptions Options, bool ListsTypes,
                       function_ref<void()> BeforeRules) {
  Analysis Result;
  bool IsChecked = false;
  std::string Subject;
  for (const inputs::Job &J : Jobs)
    Subject += pack(J.File + join(J.Flags, " "));
  auto Check = [&](ArrayRef<ScannedFile> Parsed, bool HasMore) {
    if (BeforeRules)
      BeforeRules();
    const auto Start = std::chrono::steady_clock::now();
    std::vector<const ScannedFile *> WithUnits;
    for (const ScannedFile &File : Parsed)
      if (File.Unit)
        WithUnits.push_back(&File);
    Result.Checked = checkOrRecall(
        [&] { return ir::Program(unitsOf(Parsed), HasMore); }, WithUnits,
        pack(HasMore, Subject), ListsTypes, Options, /*GivesUp=*/HasMore);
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

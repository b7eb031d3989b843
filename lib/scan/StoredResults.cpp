#include "scan/StoredResults.h"
#include "rules/RootMemo.h"
#include "rules/Run.h"
#include "scan/ParallelRoots.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using diagnostics::Results;
using rules::RootRecord;

/// Those whose units are all unchanged.
static std::vector<RootRecord> loadRoots(StringRef Key, UnitTable &Units,
                                         Cache &Stored) {
  std::vector<std::string> Packed;
  Stored.load(Cache::Kind::Roots, Key,
              [&](StringRef Bytes) { unpack(Bytes, Packed); });
  std::vector<RootRecord> Records;
  for (const std::string &Bytes : Packed)
    if (auto Record = unpackWithUnits<RootRecord>(Bytes, Units))
      Records.push_back(std::move(*Record));
  return Records;
}

static void storeRoots(std::deque<RootRecord> &Records, StringRef Key,
                       UnitTable &Units, Cache &Stored) {
  std::vector<std::string> Packed;
  for (RootRecord &Record : Records)
    if (std::optional<std::string> Bytes = packWithUnits(Record, Units))
      Packed.push_back(std::move(*Bytes));
  Stored.store(Cache::Kind::Roots, Key, pack(Packed));
}

Results scan::checkOrRecall(function_ref<ir::Program()> Link,
                            ArrayRef<const ScannedFile *> Parsed,
                            StringRef Subject, bool ListsTypes,
                            const ScanOptions &Options, bool GivesUp) {
  Cache *const Stored = Options.Stored;
  const bool RunsAhead = Options.TakesShortcuts && Options.Pool.cores() > 1;
  if (Parsed.empty() || (!Stored && !RunsAhead))
    return rules::checkProgram(Link(), ListsTypes, nullptr, GivesUp);
  UnitTable Units;
  std::string Digests = pack(Parsed.size());
  for (const ScannedFile *File : Parsed) {
    Units.add(*File->Unit, File->Digest);
    Digests += pack(Units.digests().lookup(File->Unit.get()));
  }
  const std::string Key = pack(Subject.str(), ListsTypes);
  std::optional<Results> Checked;
  if (Stored)
    Stored->load(Cache::Kind::Results, Key, [&](StringRef Bytes) {
      if (Bytes.consume_front(Digests))
        Checked = unpackWithUnits<Results>(Bytes, Units);
    });
  if (Checked)
    return std::move(*Checked);

  rules::RootMemo Memo(Units.digests(), Stored ? loadRoots(Key, Units, *Stored)
                                               : std::vector<RootRecord>());
  if (RunsAhead)
    Memo.RunAhead = [&](flow::Lookahead &Roots) {
      runRootsInWorkers(Roots, Memo, Units, Options.Pool);
    };
  Checked = rules::checkProgram(Link(), ListsTypes, &Memo, GivesUp);
  // A crash may have come from a lack of memory, and need not come again.
  if (!Stored || !Checked->Unfinished.empty())
    return std::move(*Checked);
  if (Memo.HasGrown)
    storeRoots(Memo.Current, Key, Units, *Stored);
  if (const std::optional<std::string> Bytes = packWithUnits(*Checked, Units))
    Stored->store(Cache::Kind::Results, Key, Digests + *Bytes);
  return std::move(*Checked);
}

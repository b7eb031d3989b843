// Turns jobs into units, on several threads, with as little parsing as it can:
// from the cache, not at all if a unit cannot reach a datatype (Reach.h), or
// with shared headers (SharedHeaders.h) and fewer bodies (BodySkipper.h).

#ifndef MPITC_PROJECT_SCAN_H
#define MPITC_PROJECT_SCAN_H

#include "project/Cache.h"

namespace mpitc::project {

struct ScannedFile;

struct ScanOptions {
  /// Zero for as many as there are cores.
  unsigned Threads = 0;
  bool TakesShortcuts = true;
  /// May be null.
  Cache *Stored = nullptr;
  /// Called, by one thread at a time, when a job is done.
  std::function<void(size_t Done, const Job &Last)> Progress;
  /// Fortran files that are not scanned, but may define modules.
  llvm::ArrayRef<Job> Neighbours;
  /// Asked, if units would be skipped, whether they are to be parsed after all.
  std::function<bool(llvm::ArrayRef<ScannedFile>)> NeedsAll;
};

struct ScannedFile : ParsedFile {
  enum class Source : uint8_t { Skipped, Cached, Parsed };
  Source From = Source::Skipped;
};

/// One for each job, in their order.
std::vector<ScannedFile> scan(llvm::ArrayRef<Job> Jobs, FileStore &Files,
                              const ScanOptions &Options);

/// The units that there are.
std::vector<ir::Unit *> unitsOf(llvm::ArrayRef<ScannedFile> Scanned);

} // namespace mpitc::project

#endif // MPITC_PROJECT_SCAN_H

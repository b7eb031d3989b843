// Turns jobs into units, in worker processes, with as little parsing as it can:
// from the cache, not at all if a unit cannot reach a datatype (Reach.h), or
// with shared headers (SharedHeaders.h) and fewer bodies (BodySkipper.h).

#ifndef MPITC_SCAN_SCAN_H
#define MPITC_SCAN_SCAN_H

#include "inputs/Job.h"
#include "ir/ParsedFile.h"
#include "scan/Cache.h"
#include "support/Files.h"
#include "support/Workers.h"

namespace mpitc::frontend {
struct CompileCommand;
} // namespace mpitc::frontend

namespace mpitc::scan {

struct ScannedFile;

struct ScanOptions {
  Workers Pool;
  bool TakesShortcuts = true;
  /// May be null.
  Cache *Stored = nullptr;
  /// Called, by one thread at a time, when a job is done.
  std::function<void(size_t Done, const inputs::Job &Last)> Progress;
  /// Fortran files that are not scanned, but may define modules.
  llvm::ArrayRef<inputs::Job> Neighbours;
  /// Excluded files, of which those are parsed that may define a wrapper which
  /// the others call.
  llvm::ArrayRef<inputs::Job> LeftOut;
  /// The units will be linked to others, even if there is only one.
  bool HasOtherUnits = false;
  /// Unless it is null, long functions that name neither these nor MPI are left
  /// out.
  const llvm::StringSet<> *Callees = nullptr;
  /// Asked, if units would be skipped, whether they are to be parsed after all.
  std::function<bool(llvm::ArrayRef<ScannedFile>)> NeedsAll;
  /// Unless it is empty, just the jobs at these positions are read.
  llvm::ArrayRef<size_t> Only;
  /// Those will be parsed again with the same headers, which the cache should
  /// keep precompiled.
  bool KeepsHeaders = false;
};

struct ScannedFile : ir::ParsedFile {
  enum class Source : uint8_t { Skipped, Cached, Parsed };
  Source From = Source::Skipped;
  /// Of a file that was skipped; a unit knows its own.
  std::vector<std::string> AbsentHeaders;
  /// Its flags lead to no mpi.h, so it got the tool's own.
  bool LacksMpi = false;
};

/// One for each job, in their order, and then one for each that is left out.
std::vector<ScannedFile> scanFiles(llvm::ArrayRef<inputs::Job> Jobs,
                                   FileStore &Files,
                                   const ScanOptions &Options);

/// Of a job in C or C++.
frontend::CompileCommand commandOf(const inputs::Job &J);

/// The units that there are.
std::vector<ir::Unit *> unitsOf(llvm::ArrayRef<ScannedFile> Scanned);

} // namespace mpitc::scan

#endif // MPITC_SCAN_SCAN_H

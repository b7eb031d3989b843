// Parses one job and lowers it to a unit.

#ifndef MPITC_PROJECT_PARSE_H
#define MPITC_PROJECT_PARSE_H

#include "ir/Unit.h"
#include "project/Guard.h"
#include "project/Job.h"

namespace mpitc::project {

class FileStore;
struct Configuration;
struct SharedHeader;

struct ParsedFile {
  /// Null if the parse did not come to its end.
  std::unique_ptr<ir::Unit> Unit;
  /// Lines of text; if there are any, the file is not fully analysed.
  std::string Errors;
  /// The paths on which the result depends.
  std::vector<std::string> Consulted;
  /// It also depends on files that are missing, and so must not be stored.
  bool IsFleeting = false;
};

/// The result of a parse that runSafely() did not see to its end.
ParsedFile crashed();

struct ParseOptions {
  bool ForLinking = false;
  bool TakesShortcuts = false;
  /// May be null.
  const SharedHeader *Precompiled = nullptr;
};

ParsedFile parse(const Job &J, const Configuration &Config, FileStore &Files,
                 const ParseOptions &Options);

} // namespace mpitc::project

#endif // MPITC_PROJECT_PARSE_H

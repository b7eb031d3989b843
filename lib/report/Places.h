// Turns offsets into the lines and columns that machine formats give.

#ifndef MPITC_REPORT_PLACES_H
#define MPITC_REPORT_PLACES_H

#include "ir/Source.h"
#include "support/Files.h"

namespace mpitc::report {

struct Place {
  /// As displayed() gives it.
  std::string File;
  /// Both count from one, the column in Unicode characters.
  int64_t Line = 1, Column = 1;
};

Place locate(llvm::StringRef Path, size_t Offset, FileStore &Files);

inline Place locate(ir::Span Where, FileStore &Files) {
  return locate(Where.File->Path, Where.Offset, Files);
}

} // namespace mpitc::report

#endif // MPITC_REPORT_PLACES_H

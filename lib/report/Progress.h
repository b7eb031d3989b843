// A progress bar on one line of stderr, if that is a terminal.

#ifndef MPITC_REPORT_PROGRESS_H
#define MPITC_REPORT_PROGRESS_H

#include "llvm/ADT/StringRef.h"

namespace mpitc::report {

class Progress {
public:
  explicit Progress(size_t Total);
  /// Clears the line.
  ~Progress();

  void show(size_t Done, llvm::StringRef Activity);

private:
  const size_t Total;
  const bool IsShown;
};

} // namespace mpitc::report

#endif // MPITC_REPORT_PROGRESS_H

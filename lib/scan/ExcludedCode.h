// A user's wrong call of a third party's wrapper is the user's, even if the
// wrapper is excluded. This picks the excluded files that may hold such a
// wrapper, by their words alone, so that the rest are never parsed.

#ifndef MPITC_SCAN_EXCLUDEDCODE_H
#define MPITC_SCAN_EXCLUDEDCODE_H

#include "inputs/Job.h"
#include "ir/Program.h"
#include "support/Files.h"

namespace mpitc::scan {

class ExcludedCode {
public:
  ExcludedCode(llvm::ArrayRef<inputs::Job> LeftOut, FileStore &Files);

  /// The functions that may lead to MPI.
  auto functions() const { return DefinedIn.keys(); }
  bool isEmpty() const { return DefinedIn.empty(); }
  /// The positions of the files that may define what \p Parsed calls but lacks.
  std::vector<size_t> takeWanted(const ir::Program &Parsed);

private:
  llvm::StringMap<std::vector<size_t>> DefinedIn;
  std::vector<bool> IsTaken;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_EXCLUDEDCODE_H

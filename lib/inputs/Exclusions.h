// The files that --exclude leaves out, as inputs and as places of findings.

#ifndef MPITC_INPUTS_EXCLUSIONS_H
#define MPITC_INPUTS_EXCLUSIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/GlobPattern.h"
#include <string>
#include <vector>

namespace mpitc::inputs {

class Exclusions {
public:
  /// \p Globs must outlive the result.
  static llvm::Expected<Exclusions> parse(llvm::ArrayRef<std::string> Globs);

  /// Whether a glob matches a run of whole components of the resolved \p File,
  /// as it is shown; or, if it begins with `/` or `*/`, of its absolute path.
  bool covers(llvm::StringRef File) const;

private:
  std::vector<llvm::GlobPattern> Relative, Absolute;
};

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_EXCLUSIONS_H

// One fault often brings others with it: a buffer of the wrong type is also too
// small. The rules report them all, and one table says which explains which.

#ifndef MPITC_DIAGNOSTICS_SUBSUMPTION_H
#define MPITC_DIAGNOSTICS_SUBSUMPTION_H

#include "diagnostics/Finding.h"
#include "llvm/ADT/DenseMap.h"

namespace mpitc::diagnostics {

class Explanations {
public:
  void add(const Finding &Found);
  /// Whether one of those that were added makes \p Found needless to show.
  bool explain(const Finding &Found) const;

private:
  struct Known {
    /// Sets of checks: those with a default finding, and those with any.
    uint32_t ByDefault = 0, ByAny = 0;
    size_t FirstOrder = SIZE_MAX;
  };

  llvm::DenseMap<std::pair<Topic::Form, size_t>, Known> ByTopic;
};

} // namespace mpitc::diagnostics

#endif // MPITC_DIAGNOSTICS_SUBSUMPTION_H

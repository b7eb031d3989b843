// Reads a count from its text, for what the IR does not keep: the names in it,
// and all of one whose type is absent.

#ifndef MPITC_FLOW_PROVE_COUNTTEXT_H
#define MPITC_FLOW_PROVE_COUNTTEXT_H

#include "llvm/ADT/StringRef.h"

namespace mpitc::flow {

struct CountText {
  explicit CountText(llvm::StringRef Written);

  /// Without blanks, outer parentheses and the number that is added at its end.
  std::string Stem;
  int64_t Plus = 0;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_PROVE_COUNTTEXT_H

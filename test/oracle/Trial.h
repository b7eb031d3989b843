// One recipe, as the model predicts it and as the subject builds it.

#ifndef MPITC_TEST_ORACLE_TRIAL_H
#define MPITC_TEST_ORACLE_TRIAL_H

#include "Model.h"

namespace mpitc::oracle {

enum class Difference : uint8_t {
  Crash,
  Refusal,
  Size,
  Bounds,
  TrueBounds,
  /// In the bytes that are packed.
  Bytes,
};

struct Trial {
  explicit Trial(const Recipe &Steps);

  /// Writes the recipe, and what was expected beside what was seen.
  void print(llvm::raw_ostream &Out) const;

  const Recipe &Steps;
  Model Types;
  Observation Expected, Seen;
  std::vector<Difference> Differences;
};

} // namespace mpitc::oracle

#endif // MPITC_TEST_ORACLE_TRIAL_H

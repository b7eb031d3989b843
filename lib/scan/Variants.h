// Checks the configurations besides the base, and drops the findings that rest
// on a guess.

#ifndef MPITC_SCAN_VARIANTS_H
#define MPITC_SCAN_VARIANTS_H

#include "scan/VariantRuns.h"

namespace mpitc::scan {

struct Variation {
  /// Of the base and of all variants, each finding and each call once.
  diagnostics::Results Checked;
  VariantPlan Plan;
  /// What those results point into.
  VariantRuns::Builds Builds;
  /// The builds that are configurations, and whose new lines have been checked.
  std::vector<const VariantRuns::Build *> Accepted;
  /// How many variants have such a build.
  size_t Configurations = 0;

  /// Those of the \p Base, and of the builds.
  std::vector<ir::Unit *> units(const Analysis &Base) const;
};

/// Of the findings of the variants, only those are kept that are enabled for
/// the source that has them.
Variation checkVariants(const inputs::Inputs &Chosen, const Analysis &Base,
                        FileStore &Files, const ScanOptions &Options,
                        inputs::Settings &Configured);

} // namespace mpitc::scan

#endif // MPITC_SCAN_VARIANTS_H

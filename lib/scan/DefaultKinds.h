// Decides whether a Fortran program is meant to be built with a flag such as
// -r8, if only some lines of its build files give that. A program is far
// likelier to agree with its own flags than to be wrong throughout.

#ifndef MPITC_SCAN_DEFAULTKINDS_H
#define MPITC_SCAN_DEFAULTKINDS_H

#include "inputs/Inputs.h"
#include "scan/Analysis.h"

namespace mpitc::scan {

/// Analyses the \p Chosen jobs under the kinds with clearly fewer findings, and
/// gives them those flags. Where neither has, the doubt stays.
Analysis analyseWithLikeliestKinds(inputs::Inputs &Chosen, FileStore &Files,
                                   const ScanOptions &Options,
                                   llvm::function_ref<Analysis()> AnalyseAll);

/// The changes that take \p Flag from \p J, or give it if \p J lacks it.
checkout::Macros flipKinds(const inputs::Job &J, llvm::StringRef Flag);

} // namespace mpitc::scan

#endif // MPITC_SCAN_DEFAULTKINDS_H

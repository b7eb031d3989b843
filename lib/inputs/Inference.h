// Gives the jobs that no database lists the flags that their checkout suggests.

#ifndef MPITC_INPUTS_INFERENCE_H
#define MPITC_INPUTS_INFERENCE_H

#include "inputs/Job.h"

namespace mpitc::inputs {

/// If the user \p HasFlags, only the macros of generated headers are inferred.
void inferFlags(llvm::ArrayRef<Job *> Jobs, bool HasFlags);

/// Looks the includes of a job in Fortran up in its project.
void findIncludes(Job &InFortran);

} // namespace mpitc::inputs

#endif // MPITC_INPUTS_INFERENCE_H

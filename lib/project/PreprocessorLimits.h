// A macro that uses another twice, or a header that includes another twice,
// doubles the preprocessor's work. A few dozen such lines would never finish.

#ifndef MPITC_PROJECT_PREPROCESSORLIMITS_H
#define MPITC_PROJECT_PREPROCESSORLIMITS_H

#include "project/Compiler.h"

namespace mpitc::project {

/// Abandons the run of \p Clang when its preprocessor does too much.
void limitPreprocessor(const Compiler &Clang, clang::Preprocessor &PP);

} // namespace mpitc::project

#endif // MPITC_PROJECT_PREPROCESSORLIMITS_H

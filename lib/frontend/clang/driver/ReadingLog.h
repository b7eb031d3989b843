// Notes what the preprocessor reads and skips, and passes over a header that it
// cannot find.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_READINGLOG_H
#define MPITC_FRONTEND_CLANG_DRIVER_READINGLOG_H

#include "frontend/clang/ParseWatcher.h"
#include "ir/Unit.h"

namespace mpitc::frontend {

/// \p Parse and \p Into must last for as long as the preprocessor lexes.
void logReading(ParseWatcher &Parse, ir::Reading &Into);

/// To be called in place of the first header that is absent. Nearly every
/// library's header brings the limits of the integers. Without them, a test
/// such as `#if SIZE_MAX == UCHAR_MAX` would hold.
void defineLimits(clang::Preprocessor &PP);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_READINGLOG_H

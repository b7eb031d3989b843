// A macro of an absent header can cost Clang a whole function or class:
//
//   LIB_EXPORT Status solve() { ... }      TEST_CASE("sum") { ... }
//
// Such a name shows by where it stands, and a stand-in lets the code be read.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_ABSENTMACROS_H
#define MPITC_FRONTEND_CLANG_DRIVER_ABSENTMACROS_H

#include "frontend/clang/TokenLog.h"
#include <string>

namespace mpitc::frontend {

/// The definitions, as directives; empty if there is no such name.
std::string defineAbsentMacros(const TokenLog &Log,
                               const clang::SourceManager &Sources);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_ABSENTMACROS_H

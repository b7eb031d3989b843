// Some libraries name number types that are the same in each of their builds,
// such as HDF5's hsize_t. A buffer of one can be checked without the library.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_ABSENTTYPES_H
#define MPITC_FRONTEND_CLANG_DRIVER_ABSENTTYPES_H

#include "frontend/clang/TokenLog.h"
#include <string>

namespace clang {
class ASTContext;
} // namespace clang

namespace mpitc::frontend {

/// The declarations of those that the unit names but does not declare.
std::string declareAbsentTypes(const TokenLog &Log, clang::ASTContext &Context,
                               llvm::ArrayRef<std::string> AbsentHeaders);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_ABSENTTYPES_H

// Shows from the syntax alone, and so for every path, that the arrays of a
// struct type are filled in one way and that its types serve nothing else.

#ifndef MPITC_FRONTEND_CLANG_STRUCTARRAYS_H
#define MPITC_FRONTEND_CLANG_STRUCTARRAYS_H

#include "clang/AST/Expr.h"

namespace mpitc::frontend {

/// The expressions that fill the array of types of \p Constructor; none if that
/// cannot be shown. \p Body is that of its function.
std::vector<const clang::Expr *>
findOwnTypes(const clang::CallExpr &Constructor, const clang::Stmt &Body);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_STRUCTARRAYS_H

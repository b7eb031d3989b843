// Tells whether a template takes a buffer of any type that its user chooses.

#ifndef MPITC_FRONTEND_CLANG_GENERICBUFFERS_H
#define MPITC_FRONTEND_CLANG_GENERICBUFFERS_H

#include "clang/AST/Expr.h"

namespace mpitc::frontend {

/// See ir::Argument::IsGeneric.
bool isGenericBuffer(const clang::Expr &Buffer, const clang::FunctionDecl &In);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_GENERICBUFFERS_H

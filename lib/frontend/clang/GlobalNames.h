// In C, Clang keeps no table of the global names. The first look-up builds one,
// and for that reads every declaration of a precompiled header. This finds a
// name as the parser does.

#ifndef MPITC_FRONTEND_CLANG_GLOBALNAMES_H
#define MPITC_FRONTEND_CLANG_GLOBALNAMES_H

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"

namespace mpitc::frontend {

/// The declarations of \p Name in the translation unit itself.
llvm::SmallVector<clang::NamedDecl *, 2>
lookUpGlobal(const clang::IdentifierInfo &Name, clang::ASTContext &Context,
             clang::Preprocessor &PP);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_GLOBALNAMES_H

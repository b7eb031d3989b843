// Names a function so that no other in its file has the same name. Users store
// these in baselines, so how they are made must not change.

#ifndef MPITC_FRONTEND_CLANG_SIGNATURES_H
#define MPITC_FRONTEND_CLANG_SIGNATURES_H

#include "clang/AST/Decl.h"
#include <string>

namespace mpitc::frontend {

/// The name alone in C. In C++ it is qualified, and has the template arguments
/// and the types of the parameters.
std::string signatureOf(const clang::NamedDecl &D);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_SIGNATURES_H

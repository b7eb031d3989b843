// clangd parses the headers at the top of a file once, without the bodies of
// their functions. This keeps the bodies that the analysis follows.

#ifndef MPITC_CHECKS_CLANGD_PREAMBLE_H
#define MPITC_CHECKS_CLANGD_PREAMBLE_H

#include <memory>

namespace clang {
class ASTConsumer;
class Preprocessor;
} // namespace clang

namespace mpitc::editor {

std::unique_ptr<clang::ASTConsumer> keepHeaderBodies(clang::Preprocessor &PP);

} // namespace mpitc::editor

#endif // MPITC_CHECKS_CLANGD_PREAMBLE_H

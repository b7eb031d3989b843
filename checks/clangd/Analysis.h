// Analyses the open file on the AST that clangd builds after each edit.

#ifndef MPITC_CHECKS_CLANGD_ANALYSIS_H
#define MPITC_CHECKS_CLANGD_ANALYSIS_H

#include <memory>

namespace clang {
class ASTConsumer;
class Preprocessor;
} // namespace clang

namespace mpitc::editor {

std::unique_ptr<clang::ASTConsumer> analyseAfterParse(clang::Preprocessor &PP);

} // namespace mpitc::editor

#endif // MPITC_CHECKS_CLANGD_ANALYSIS_H

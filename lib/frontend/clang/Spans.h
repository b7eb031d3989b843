// Turns Clang's source locations into the spans of a unit.

#ifndef MPITC_FRONTEND_CLANG_SPANS_H
#define MPITC_FRONTEND_CLANG_SPANS_H

#include "ir/Unit.h"
#include "clang/AST/ASTContext.h"

namespace mpitc::frontend {

class Spans {
public:
  Spans(const clang::ASTContext &Context, ir::Unit &Output)
      : Context(Context), Sources(Context.getSourceManager()), Output(Output) {}

  ir::Span place(clang::SourceLocation Where);
  /// Editable unless a part of the range lies in the body of a macro.
  ir::Span range(clang::SourceRange Tokens);
  /// The code as it is written, or empty if no file holds exactly that.
  llvm::StringRef text(clang::SourceRange Tokens) const;

  /// An edit that includes \p Header in the file of \p User; none if that file
  /// mentions the header's stem already.
  std::optional<ir::Edit> include(llvm::StringRef Header,
                                  clang::SourceLocation User);

  ir::Argument describe(const clang::Expr &Argument);
  /// The name of the macro that \p Handle is written as, if it is not MPI's.
  const std::string *aliasOf(const clang::Expr &Handle);

private:
  ir::Span placeInTemplate(llvm::StringRef Path, clang::SourceLocation Where);
  clang::CharSourceRange inFile(clang::SourceRange Tokens) const;

  const clang::ASTContext &Context;
  const clang::SourceManager &Sources;
  ir::Unit &Output;
  llvm::DenseMap<clang::FileID, const ir::SourceFile *> Files;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_SPANS_H

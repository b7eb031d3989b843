// What the quick runs of the preprocessor need to know of a header. It is
// worked out once for all of them.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_HEADERTEXTS_H
#define MPITC_FRONTEND_CLANG_DRIVER_HEADERTEXTS_H

#include "support/Files.h"
#include "clang/Lex/DependencyDirectivesScanner.h"

namespace mpitc::frontend {

class HeaderTexts {
public:
  explicit HeaderTexts(FileStore &Files) : Files(Files) {}
  FileStore &files() { return Files; }

  using Directive = clang::dependency_directives_scan::Directive;
  /// Nothing if the header must be read in full.
  std::optional<llvm::ArrayRef<Directive>> directivesOf(llvm::StringRef Path);

  /// Returns the header's number in the index of names.
  unsigned index(llvm::StringRef Path);
  /// The headers in the index that have \p Name, in any branch.
  llvm::ArrayRef<unsigned> headersWith(llvm::StringRef Name) const;

private:
  struct Scanned {
    llvm::SmallVector<clang::dependency_directives_scan::Token, 0> Tokens;
    llvm::SmallVector<Directive, 0> Directives;
    bool Failed = false;
  };

  FileStore &Files;
  llvm::StringMap<Scanned> ByPath;
  llvm::StringMap<unsigned> Numbers;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<unsigned, 2>> ByName;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_HEADERTEXTS_H

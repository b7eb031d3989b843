// The fixes of a scan, gathered by file: to be written, or shown as a diff.

#ifndef MPITC_FIX_PATCH_H
#define MPITC_FIX_PATCH_H

#include "diagnostics/Finding.h"
#include "support/Files.h"
#include "clang/Tooling/Core/Replacement.h"
#include <set>

namespace mpitc::fix {

class Patch {
public:
  explicit Patch(FileStore &Files) : Files(Files) {}

  /// Adds the whole of \p Remedy, or nothing if it clashes with an earlier one.
  bool add(const diagnostics::Fix &Remedy);
  /// In the unified format, for `patch -p1` or `git apply`.
  void printDiff(llvm::raw_ostream &Out) const;
  /// Of one of the files that it edits.
  std::string newText(const std::string &Path) const;
  /// Where the byte at \p Offset of a new text comes from. All of an edit's
  /// text comes from the place where the edit begins.
  size_t oldOffset(llvm::StringRef Path, size_t Offset) const;
  /// \p Offset of an old text, or the beginning of the edit that replaces it.
  size_t anchor(llvm::StringRef Path, size_t Offset) const;

  const auto &byFile() const { return ByFile; }

private:
  bool insert(const clang::tooling::Replacement &Edit);

  FileStore &Files;
  /// In the order in which they came.
  std::vector<clang::tooling::Replacement> Taken;
  std::set<clang::tooling::Replacement> Known;
  /// The lines of Fortran that have grown, by file and offset.
  std::set<std::pair<std::string, size_t>> GrownLines;
  std::map<std::string, clang::tooling::Replacements, std::less<>> ByFile;
};

} // namespace mpitc::fix

#endif // MPITC_FIX_PATCH_H

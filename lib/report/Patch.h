// The fixes of a scan, gathered by file: to be written, or shown as a diff.

#ifndef MPITC_REPORT_PATCH_H
#define MPITC_REPORT_PATCH_H

#include "project/Files.h"
#include "rules/Finding.h"
#include "clang/Tooling/Core/Replacement.h"

namespace mpitc::report {

class Patch {
public:
  explicit Patch(project::FileStore &Files) : Files(Files) {}

  /// Adds the whole of \p Remedy, or nothing if it clashes with an earlier one.
  bool add(const rules::Fix &Remedy);
  /// In the unified format, for `patch -p1` or `git apply`.
  void printDiff(llvm::raw_ostream &Out) const;
  /// Writes nothing if a file has changed since it was read, or is read-only.
  llvm::Error write() const;

  const auto &byFile() const { return ByFile; }

private:
  bool insert(const clang::tooling::Replacement &Edit);

  project::FileStore &Files;
  /// In the order in which they came.
  std::vector<clang::tooling::Replacement> Taken;
  std::map<std::string, clang::tooling::Replacements> ByFile;
};

} // namespace mpitc::report

#endif // MPITC_REPORT_PATCH_H

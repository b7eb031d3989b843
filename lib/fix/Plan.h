// Decides which fixes of a scan are made, and makes them. A file is left alone,
// with all fixes that touch it, if it is not the user's to change or if its new
// text is worse than the old.

#ifndef MPITC_FIX_PLAN_H
#define MPITC_FIX_PLAN_H

#include "fix/Patch.h"
#include "inputs/Inputs.h"
#include "scan/Analysis.h"

namespace mpitc::fix {

class Plan {
public:
  /// The findings must outlive the plan. Only if it \p WillWrite does it try
  /// whether a new file can have the owner and the attributes of the old.
  Plan(llvm::ArrayRef<diagnostics::Finding> Shown, bool TakesUnsafe,
       bool WillWrite, const inputs::Inputs &Chosen, FileStore &Files);

  /// Has \p Analyse look at the fixed files, and leaves those that bring a new
  /// error, or a new finding that \p Counts.
  void verify(const scan::Analysis &Before,
              llvm::function_ref<scan::Analysis(FileStore &)> Analyse,
              llvm::function_ref<bool(const diagnostics::Finding &)> Counts);
  /// Writes nothing if a file has changed since it was read, or is read-only.
  llvm::Error write() const;

  const Patch &patch() const { return *Edits; }
  /// By path, why a file is left alone.
  const std::map<std::string, std::string> &leftFiles() const { return Left; }
  // Numbers of findings.
  size_t mended() const { return Mended.size(); }
  size_t clashing() const { return Clashing; }
  size_t withheldAsUnsafe() const { return Unsafe; }

private:
  llvm::Error checkWritable() const;
  /// Empty if the file is the user's to change.
  std::string whyOffLimits(llvm::StringRef Path) const;
  /// Whether the fix touches no file that is left. It may leave one.
  bool mayApply(const diagnostics::Fix &Remedy);
  /// Gathers the fixes that touch no file that is left.
  void gather();
  /// The findings of \p Before that the fixed files may still have.
  std::vector<const diagnostics::Finding *>
  remainingOf(const scan::Analysis &Before) const;

  const llvm::ArrayRef<diagnostics::Finding> Shown;
  const bool TakesUnsafe, WillWrite;
  const inputs::Inputs &Chosen;
  FileStore &Files;
  std::map<std::string, std::string> Left;
  llvm::StringSet<> Examined;
  std::optional<Patch> Edits;
  std::vector<const diagnostics::Finding *> Mended;
  size_t Clashing = 0, Unsafe = 0;
};

} // namespace mpitc::fix

#endif // MPITC_FIX_PLAN_H

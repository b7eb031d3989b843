// The preprocessor's directives in one file of C, C++ or Fortran, in all
// branches. A fix is worked out for one configuration, so it must know where
// another could see other code.

#ifndef MPITC_SUPPORT_DIRECTIVES_H
#define MPITC_SUPPORT_DIRECTIVES_H

#include "llvm/ADT/StringSet.h"
#include <deque>
#include <vector>

namespace mpitc {

/// Knows `MPI_VERSION < 2`, `HAVE_MPI2`, `OLD_MPI`, `HAVE_MPI_GET_ADDRESS` and
/// their like, but not `USE_MPI`.
bool testsMpiVersion(llvm::StringRef Condition);

/// All numbers are offsets into the text, which must outlive this. A line of a
/// comment that looks like a directive counts as one.
class Directives {
public:
  explicit Directives(llvm::StringRef Text);
  Directives(const Directives &) = delete;

  /// Whether any branch defines the macro \p Name.
  bool defines(llvm::StringRef Name) const { return Macros.contains(Name); }
  bool hasDirectiveBetween(size_t Begin, size_t End) const;
  /// Whether the code at \p Offset lies in a branch of a conditional that opens
  /// after \p FunctionBegin, or that seems to choose by the version of MPI.
  /// Other conditionals, such as `#ifdef PARALLEL`, take or leave whole
  /// functions.
  bool isConditional(size_t Offset, size_t FunctionBegin) const;
  /// Whether no conditional but an include guard is around \p Offset.
  bool isAlwaysCompiled(size_t Offset) const;
  /// Whether a conditional around \p Offset has another branch.
  bool hasAlternative(size_t Offset) const;

private:
  struct Conditional {
    size_t Begin = 0;
    Conditional *Outer = nullptr;
    bool TestsMpiVersion = false, HasBranches = false;
  };
  struct Directive {
    size_t Offset = 0;
    /// The innermost one that is open after it, or null.
    const Conditional *Within = nullptr;
  };
  const Conditional *conditionalAround(size_t Offset) const;

  std::vector<Directive> All;
  llvm::StringSet<> Macros;
  /// Include guards are left out.
  std::deque<Conditional> Conditionals;
};

} // namespace mpitc

#endif // MPITC_SUPPORT_DIRECTIVES_H

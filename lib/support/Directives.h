// The preprocessor's directives in one file of C, C++ or Fortran, in all
// branches. A fix is worked out for one configuration, so it must know where
// another could see other code.

#ifndef MPITC_SUPPORT_DIRECTIVES_H
#define MPITC_SUPPORT_DIRECTIVES_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace mpitc {

/// All numbers are offsets into the text, which must outlive this. A line of a
/// comment that looks like a directive counts as one.
class Directives {
public:
  explicit Directives(llvm::StringRef Text);

  bool hasDirectiveBetween(size_t Begin, size_t End) const;
  /// Whether the code at \p Offset lies in a branch of a conditional that opens
  /// after \p FunctionBegin, or that seems to choose by the version of MPI.
  /// Other conditionals, such as include guards, take or leave whole functions.
  bool isConditional(size_t Offset, size_t FunctionBegin) const;

private:
  struct Conditional {
    size_t Begin = 0;
    /// It, or one around it.
    bool TestsMpiVersion = false;
  };
  struct Directive {
    size_t Offset = 0;
    /// The innermost one that is open after it.
    std::optional<Conditional> Within;
  };
  std::vector<Directive> All;
};

} // namespace mpitc

#endif // MPITC_SUPPORT_DIRECTIVES_H

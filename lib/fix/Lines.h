// The ends of the line around an offset of a text.

#ifndef MPITC_FIX_LINES_H
#define MPITC_FIX_LINES_H

#include "llvm/ADT/StringRef.h"

namespace mpitc::fix {

/// Where the line of \p Offset begins, or the one so many \p Lines before it.
inline size_t lineBegin(llvm::StringRef Text, size_t Offset,
                        unsigned Lines = 0) {
  const size_t Begin = Text.rfind('\n', Offset) + 1;
  return Lines && Begin ? lineBegin(Text, Begin - 1, Lines - 1) : Begin;
}

/// Where the line of \p Offset ends, with its line end, or the one so many \p
/// Lines after it.
inline size_t lineEnd(llvm::StringRef Text, size_t Offset, unsigned Lines = 0) {
  const size_t End = std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
  return Lines ? lineEnd(Text, End, Lines - 1) : End;
}

} // namespace mpitc::fix

#endif // MPITC_FIX_LINES_H

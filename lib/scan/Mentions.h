// The identifiers of one file, sorted by what mentioning them can lead to. This
// looks at tokens only, in all branches of all conditions, and errs towards
// Uses.

#ifndef MPITC_SCAN_MENTIONS_H
#define MPITC_SCAN_MENTIONS_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace mpitc::scan {

using Names = llvm::DenseSet<llvm::StringRef>;

/// The names point into the text.
struct Mentions {
  /// A macro, or a declaration without code. It does nothing until one of its
  /// names is used, which may then stand for anything that it mentions.
  struct Declaration {
    std::vector<llvm::StringRef> Declares, Mentioned;
    /// It is a macro, or gives the linker another name.
    bool IsAlias = false;
  };

  /// In the bodies of functions, in initializers and in arguments of macros.
  Names Uses;
  /// What may be the name of a variable that the file defines.
  Names Defines;
  /// The same for a function.
  Names Implements;
  std::vector<Declaration> Declarations;
};

/// \p Text must be followed by a zero byte. In a main file, all is a use.
Mentions findMentions(llvm::StringRef Text, bool IsMain);

} // namespace mpitc::scan

#endif // MPITC_SCAN_MENTIONS_H

// A project that can change the width of a type pairs a typedef with a macro or
// a constant for its datatype. MPI's own name would be right in one
// configuration only, so a fix takes the project's from a call nearby.

#ifndef MPITC_RULES_FIXES_PROJECTNAMES_H
#define MPITC_RULES_FIXES_PROJECTNAMES_H

#include "rules/common/Vocabulary.h"
#include "rules/fixes/TextUses.h"
#include "llvm/ADT/StringMap.h"

namespace mpitc::rules {

class ProjectNames {
public:
  void add(const TextUses &Noted);
  /// Rewrites the fix of \p Found, which names a predefined type, and its
  /// advice.
  void adopt(Finding &Found) const;

private:
  /// By the name of the element's type.
  llvm::StringMap<std::vector<TextUses::Name>> Uses;
  llvm::DenseSet<std::tuple<llvm::StringRef, uint32_t>> Aliased;
};

} // namespace mpitc::rules

#endif // MPITC_RULES_FIXES_PROJECTNAMES_H

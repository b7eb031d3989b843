// A database may list a file twice, say with and without -DSINGLE. Where that
// changes a function, the units that agree on such flags belong together.

#ifndef MPITC_IR_CONFIGURATIONS_H
#define MPITC_IR_CONFIGURATIONS_H

#include "ir/Equivalence.h"
#include "llvm/ADT/StringSet.h"

namespace mpitc::ir {

class Configurations {
public:
  Configurations(llvm::ArrayRef<Unit *> Units, Equivalence &Same);

  /// Equal for the units of one configuration.
  std::string keyOf(const Unit &U) const;
  /// Whether some build of the file of \p U has one of those flags. Nothing
  /// tells which configuration another file goes with.
  bool isKnownFor(const Unit &U) const { return Configured.contains(U.Path); }

private:
  std::set<std::string> Deciding;
  llvm::StringSet<> Configured;
};

} // namespace mpitc::ir

#endif // MPITC_IR_CONFIGURATIONS_H

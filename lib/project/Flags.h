// Turns a project's compile command into flags that Clang accepts. Only the
// flags that change what the code means are kept, so those of other compilers
// do no harm, and a command can make us neither write files nor load plugins.

#ifndef MPITC_PROJECT_FLAGS_H
#define MPITC_PROJECT_FLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace mpitc::project {

using Words = std::vector<std::string>;

Words meaningfulFlags(llvm::ArrayRef<std::string> Flags);

/// Asks MPI's compiler wrappers, each once, for the flags that they hide.
class MpiCompilers {
public:
  /// \p Command begins with the compiler, or with a launcher such as ccache.
  Words flagsFor(llvm::ArrayRef<std::string> Command, llvm::StringRef File);

private:
  /// Empty if the program is missing or fails.
  const Words &ask(llvm::StringRef Wrapper);

  llvm::StringMap<Words> Answers;
};

} // namespace mpitc::project

#endif // MPITC_PROJECT_FLAGS_H

// Parsers recurse as deep as the code nests, and some code takes them time that
// is exponential in its length. A crash fails only its file. But a thread that
// is out of stack, memory or time may hold any lock, so that ends the process,
// with a message that names the file and the limit.

#ifndef MPITC_PROJECT_GUARD_H
#define MPITC_PROJECT_GUARD_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <chrono>
#include <string>

namespace mpitc::project {

struct Limits {
  /// Of each thread, which pays only for what it uses. It is less where the
  /// address space is limited.
  unsigned StackMegabytes = 512;
  /// CPU time for one call of runSafely(). Large C++ files take a tenth of it.
  std::chrono::seconds ParseTime{300};
  /// The exit status when a limit is reached.
  int Status = 2;
};

/// Runs the main job of the process under \p Given.
void runGuarded(const Limits &Given, llvm::function_ref<void()> Work);

/// Runs a parse, and returns whether it came to its end. If it is abandoned,
/// \p Cause, unless it is null, is told why.
bool runSafely(llvm::function_ref<void()> Work, std::string *Cause = nullptr);

/// Leaves the parse that this thread is in, which must hold no lock, and leaks
/// its memory. It returns only outside runSafely().
void abandonParse(std::string Cause);

/// While it lives, a limit that this thread's work reaches is put down to a
/// file.
class WorkOnFile {
public:
  explicit WorkOnFile(llvm::StringRef Path);
  ~WorkOnFile();

private:
  const std::string Name;
};

} // namespace mpitc::project

#endif // MPITC_PROJECT_GUARD_H

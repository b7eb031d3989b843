// The files that a unit reads before its own code, and which of them could be
// read earlier without a change of meaning.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_INCLUSIONS_H
#define MPITC_FRONTEND_CLANG_DRIVER_INCLUSIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <string>
#include <vector>

namespace mpitc::frontend {

/// One pass over a file. That of a system header takes in those below it. Each
/// is known by its position in the order in which they begin, so the main file
/// has the number 0.
struct Inclusion {
  /// Includes the file from anywhere. Empty if it must stay where it is.
  std::string Directive;
  /// A hash of the file's path, and of the keys of all that it asks for.
  uint64_t Key = 0;
  uint64_t Bytes = 0;
  unsigned Includer = 0;
  /// Those whose macros it reads, or that have read a header in its place.
  llvm::SmallVector<unsigned, 4> Reads;
  /// Those that have read or set a macro that it sets.
  llvm::SmallVector<unsigned, 2> Overwrites;
  /// To include it again does nothing.
  bool IsGuarded = false;
  /// It needs no declaration of the program's.
  bool IsLibrary = false;
  bool HasCode = false;
  /// Some of it lies outside of all `#ifndef X`, `#define X` and `#endif`.
  bool RepeatsCode = false;
  /// The directive that leads here lies within those.
  bool IsWithinGuard = false;
  /// A file that is still open has had code.
  bool FollowsCode = false;
  bool LacksHeader = false;
};

/// A header that can be read before the main file, once those that it needs
/// have been. The unit then includes it to no effect.
struct MovableHeader {
  std::string Directive;
  /// Equal in two units only if the directive reads the same files in both.
  uint64_t Key = 0;
  /// Without those of the headers that it needs.
  uint64_t Bytes = 0;
  /// Positions of earlier ones.
  std::vector<unsigned> Needs;
  bool LacksHeader = false;

  auto members() { return std::tie(Directive, Key, Bytes, Needs, LacksHeader); }
};

/// \p Ended lists the inclusions in the order in which they end.
std::vector<MovableHeader> findMovable(std::vector<Inclusion> All,
                                       llvm::ArrayRef<unsigned> Ended);

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_INCLUSIONS_H

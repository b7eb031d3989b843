// Merges the states of paths that meet.
//
// A value is known or unknown, with nothing in between but a pointer that keeps
// its object. Joining keeps what both states agree on and makes the rest
// unknown, so a chain of joins is short. Widening is the same join, except that
// it says whether anything known was lost, and so whether a loop needs another
// pass; a register that has been widened once stands for any value.

#ifndef MPITC_FLOW_MEMORY_JOIN_H
#define MPITC_FLOW_MEMORY_JOIN_H

#include "flow/memory/Memory.h"
#include "llvm/ADT/BitVector.h"

namespace mpitc::flow {

/// How two states differ in what MPI may see, least first.
enum class Difference : uint8_t { None, Numbers, Structure };

/// \p Visible marks the registers that matter.
Difference difference(const State &A, const State &B,
                      const llvm::BitVector &Visible);

struct Widening {
  /// The registers that hold an unknown made for this loop.
  llvm::BitVector Widened;
  /// The last join lost something known.
  bool LostKnown = false;
  /// The last join replaced something unknown by another unknown.
  bool LostUnknown = false;
};

class Joiner {
public:
  Joiner(Domain &Values, Memory &Store) : Values(Values), Store(Store) {}

  /// Makes \p Into stand for both states; in a loop if \p Loop is given.
  /// What it makes unknown has the origin \p Cause.
  void join(State &Into, const State &Other, Origin Cause,
            Widening *Loop = nullptr);

private:
  Value joinRegisters(const Value &A, const Value &B);
  /// Null if both are. A block keeps its size if the other is null or as large.
  std::optional<Value> joinBlocks(const Value &A, const Value &B);
  Memory::ContentsRef joinContents(const Object &O, const Contents &A,
                                   const Contents &B);
  /// Where \p One has a block and \p Other some unknown pointer, \p Joined gets
  /// a pointer that may lead to that block.
  void keepBlocks(const Contents &One, const Contents &Other, Contents &Joined);
  void joinObjects(State &Into, const State &Other);
  void joinHandles(State &Into, const State &Other);

  Domain &Values;
  Memory &Store;
  // Of the join under way.
  Path OwnPath = nullptr, OtherPath = nullptr;
  Origin Loss = Origin::Opaque;
  bool Widens = false, LostKnown = false, LostUnknown = false;
  /// The pointers and handles that became unknown.
  llvm::SmallVector<Value, 8> Dropped;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_MEMORY_JOIN_H

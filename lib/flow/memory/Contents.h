// What one object holds on one path: values at constant offsets, over a
// background that stands for all the other bytes.

#ifndef MPITC_FLOW_MEMORY_CONTENTS_H
#define MPITC_FLOW_MEMORY_CONTENTS_H

#include "flow/domain/Value.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallVector.h"

namespace mpitc::flow {

struct Cell {
  int64_t Offset = 0, Size = 0;
  Value Holds;

  int64_t end() const { return Offset + Size; }
};

/// Whether \p V means the same in any part of the bytes that it covers.
inline bool isStretch(const Value &V) {
  return V.Kind == Value::Form::Unset || V.Kind >= Value::Form::Zeros;
}

/// Paths share their contents until one of them writes.
struct Contents : llvm::RefCountedBase<Contents> {
  /// A stretch.
  Value Background;
  /// Sorted and disjoint.
  llvm::SmallVector<Cell, 1> Cells;
  /// The last write at an offset that is not constant: FloatingShift plus the
  /// cell's own. It is dropped by the next write of any kind.
  std::optional<Cell> Floating;
  const Sum *FloatingShift = nullptr;
  /// If set, each pointer that has been stored here leads to the start of a
  /// block of this one's size, as in a table of rows.
  const Object *Row = nullptr;
  /// The bytes of container storage that are in use.
  std::optional<Int> Size;
  /// Code that is not followed has seen the address.
  bool Exposed = false;
  /// The object may change at any time: through a pointer that the analysis has
  /// lost, or in an MPI operation that is under way.
  bool Volatile = false;

  /// Whether nothing has been stored yet.
  bool isBlank() const {
    return Cells.empty() && !Floating && Background.Kind != Value::Form::Bytes;
  }
  /// Makes all bytes hold \p Stretch.
  void clear(const Value &Stretch);
  /// The cells that share a byte with a range.
  llvm::ArrayRef<Cell> overlapping(int64_t Offset, int64_t Size) const;
  /// The value or the stretch that covers a range exactly or wholly; null if
  /// several things lie in it.
  const Value *read(int64_t Offset, int64_t Size) const;
  /// \p Debris, a stretch, takes the rest of a value that is cut.
  void write(const Cell &New, const Value &Debris);
  void forEachValue(llvm::function_ref<void(const Value &)> Visit) const;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_MEMORY_CONTENTS_H

// A handle in a global or a member is often set in one function and used in
// another that never calls it. A slot collects all that the program stores in
// such a place, and a use whose path does not know the handle takes it from
// there, if all the stores agree.

#ifndef MPITC_FLOW_MEMORY_SLOTS_H
#define MPITC_FLOW_MEMORY_SLOTS_H

#include "flow/domain/Value.h"
#include "llvm/ADT/MapVector.h"
#include <map>
#include <set>

namespace mpitc::flow {

/// One global, or one member of all objects of a class.
struct SlotName {
  const ir::Global *Global = nullptr;
  std::string_view Class;
  /// A hash of its name.
  size_t Member = 0;
  /// It is the array that the pointer there leads to.
  bool IsPointee = false;

  auto operator<=>(const SlotName &) const = default;
  auto members() { return std::tie(Global, Class, Member, IsPointee); }
};

/// Of a leaf in a record.
SlotName nameOf(const layout::Leaf &Member);
/// The slot that \p Pointer leads into, if any.
std::optional<SlotName> nameOf(const Value &Pointer);

/// Whether \p Place is where a C++ container in a slot keeps its length.
bool isLengthOfContainer(const Value &Place);

struct Slot {
  struct Store {
    /// Into an array of handles; empty if unknown.
    std::optional<int64_t> Offset;
    /// Not a datatype if the stored handle is unknown.
    Value Handle;
    /// A hash of all that the storing run has read, which stands for the
    /// datatype from one scan to the next.
    uint64_t Origin = 0;
  };

  SlotName Name;
  /// By the root whose analysis made them, so that a later one replaces them.
  llvm::MapVector<const ir::Function *, std::vector<Store>> Stores;
  /// The stores as of the last round, which is what uses see.
  std::vector<Store> Published;
  /// An unknown handle that was read from here is committed somewhere.
  bool IsCommitted = false;

  /// A hash of all that a use can learn here.
  uint64_t fingerprint() const;
};

struct SlotPlace {
  Slot *In = nullptr;
  std::optional<int64_t> Offset;
};

/// Whether a \p Type may hold a handle. In Fortran any INTEGER may.
inline bool mayHoldHandle(const layout::Type &Type) {
  return Type.Kind == layout::Kind::Datatype ||
         (Type.isFortran() && Type.Kind == layout::Kind::Signed &&
          Type.Name == "integer");
}

class Slots {
public:
  /// The slot for handles that \p Pointer leads into, if any.
  SlotPlace placeOf(Value Pointer);
  /// The slot for the handles in the array that a pointer at \p Holder leads
  /// to.
  Slot *arrayBehind(const Value &Holder);
  Slot &named(const SlotName &Name);
  /// To be called before a run reads or changes \p Used.
  void noteUse(const Slot &Used);
  /// Forgets the stores of \p Root, which is about to be analysed again.
  void reset(const ir::Function &Root);
  /// Ends a round. Returns the slots that now tell their uses something else.
  std::vector<const Slot *> publishStores();
  /// The settled stores that a read at \p Place may see.
  static llvm::SmallVector<Value, 2> candidates(SlotPlace Place);

  /// The slots that hold the rank, which code out of sight leaves as it is.
  std::set<SlotName> Ranks;
  /// The fingerprints of the slots as the present run first met them.
  llvm::MapVector<const Slot *, uint64_t> Seen;

private:
  std::map<SlotName, Slot> All;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_MEMORY_SLOTS_H

// Reads and writes the memory of a State through abstract pointers. Whenever it
// loses sight of a pointer or a handle, it gives up what it knew about the
// thing behind it, so that nothing stale is ever taken for known.

#ifndef MPITC_FLOW_MEMORY_MEMORY_H
#define MPITC_FLOW_MEMORY_MEMORY_H

#include "flow/domain/Domain.h"
#include "flow/memory/Slots.h"
#include "flow/memory/State.h"
#include <functional>

namespace mpitc::flow {

/// The block that \p Pointer leads to the start of, if its size is known.
const Object *blockAt(const Value &Pointer);
/// The same, or the one that a loop cuts the row at \p Pointer from. No row has
/// more room than that.
const Object *blockOfRow(const Value &Pointer);

class Memory {
public:
  using ContentsRef = llvm::IntrusiveRefCntPtr<Contents>;
  /// Gives the contents of a global before the program runs; null if unknown.
  using InitialValue = std::function<ContentsRef(const Object &)>;

  Memory(Domain &Values, Slots &Stored, InitialValue Initial)
      : Values(Values), Stored(Stored), Initial(std::move(Initial)) {}

  /// What \p O holds, whether or not the state has an entry for it.
  ContentsRef contents(const State &S, const Object &O);
  /// The entry of \p O, made and unshared if need be.
  Contents &edit(State &S, const Object &O);
  /// In bytes.
  std::optional<Int> sizeOf(const State &S, const Object &O);
  void resize(State &S, const Object &Storage, Int Bytes);

  Value load(const State &S, const Value &Pointer, const layout::Type &Type);
  /// \p V may be a stretch.
  void store(State &S, const Value &Pointer, int64_t Size, const Value &V);
  /// Writes a stretch over \p Size bytes, which need not be constant.
  void fill(State &S, const Value &Pointer, std::optional<Int> Size,
            const Value &Stretch);
  void copy(State &S, const Value &To, const Value &From, Int Size);

  /// The string literal that \p Text leads to, or to a copy of; or null.
  static const Object *literalAt(const State &S, const Value &Text);
  /// Forgets the member that \p Pointer leads into, or else its whole object.
  void forgetMember(State &S, const Value &Pointer);
  /// An unknown pointer may lead to a variable whose address is about. Forgets
  /// what a store of a \p Type through \p Pointer may change under its other
  /// name.
  void forgetAliases(State &S, const Value &Pointer, const layout::Type &Type);
  /// \p V is shown to code that is not followed, which may write to all that it
  /// leads to; to the object itself only if \p Writes.
  void expose(State &S, const Value &V, bool Writes);
  /// Forgets all that unknown code can reach without being handed it.
  void forgetShared(State &S);
  /// Also forgets the objects from \p FirstId on, and all that those \p Given
  /// lead to. A function can reach no others of its callers'.
  void forgetAll(State &S, uint32_t FirstId = 0,
                 llvm::ArrayRef<const Object *> Given = {});
  /// \p V may live on in a place that is no longer known.
  /// See HandleState::release() for \p IsHandedOver.
  void escape(State &S, const Value &V, bool IsHandedOver = true);
  /// The block that this run has last stored at \p Place in a global, on
  /// whichever path; or null.
  const Object *lastBlockAt(const Value &Place) const {
    return LastBlocks.lookup({Place.object(), Place.Number.Constant});
  }

  /// The block of the first row in a \p Table of pointers, if this run has
  /// given it only blocks of one size; or null.
  const Object *firstRowOf(const Object &Table) const {
    return FirstRows.lookup(&Table);
  }

  /// Whether any object holds a copy of the handle.
  static bool holds(const State &S, const Datatype &Type);

private:
  /// Lets \p Place keep the rank that it is given, whatever is called later.
  void noteRank(const Value &Place, const Value &Number);
  void noteRow(const State &S, const Value &Place, const Value &Row);
  /// An unknown pointer leads to a block like \p Row, if that is given.
  Value unknownAt(const Value &Pointer, int64_t Epoch, const layout::Type &Type,
                  const Object *Row);
  void forgetRange(State &S, const Object &O, int64_t Offset, int64_t Size);
  /// For a store at an index that is not constant.
  void forgetElement(State &S, const Value &Pointer);
  void dropFloating(State &S, const Object &O);
  void exposeAll(State &S, llvm::SmallVectorImpl<Value> &Pending,
                 bool IsHandedOver = true);

  Domain &Values;
  Slots &Stored;
  InitialValue Initial;
  /// The last contents made up for objects without an entry, to reuse.
  ContentsRef Blank, UnknownNow;
  llvm::DenseMap<std::pair<const Object *, int64_t>, const Object *> LastBlocks;
  llvm::DenseMap<const Object *, const Object *> FirstRows;
  /// What each stored rank was first read as; see Slots::Ranks.
  llvm::DenseMap<const Sum *, const Value *> FirstRanks;
  /// The first rank that this run has stored in each.
  std::map<SlotName, const Symbol *> SoleRanks;
  /// Reading the same unknown bytes twice gives the same symbol.
  llvm::DenseMap<
      std::tuple<const Object *, int64_t, int64_t, const Sum *, int64_t>,
      Value *>
      Unknowns;
  /// Their values, which would make the table several times as large.
  llvm::BumpPtrAllocator UnknownValues;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_MEMORY_MEMORY_H

// Follows datatype handles beyond the values that hold them: into the slots
// through which other roots see them, and to the point where they are lost.

#ifndef MPITC_FLOW_MPI_HANDLES_H
#define MPITC_FLOW_MPI_HANDLES_H

#include "flow/memory/Memory.h"
#include "flow/mpi/Datatypes.h"
#include "flow/mpi/Recording.h"

namespace mpitc::flow {

class HandleTracker {
public:
  HandleTracker(Domain &Values, Memory &Store, Slots &Stored, Datatypes &Types,
                Recording &Log)
      : Values(Values), Store(Store), Stored(Stored), Types(Types), Log(Log) {}

  void storeHandle(State &S, const Value &Pointer, int64_t Size,
                   const Value &Handle);
  /// Tells the slot at \p Pointer, if there is one.
  void noteStore(const Value &Pointer, const Value &Handle);
  /// Notes that \p Array, which may hold handles, is stored at \p Holder.
  void noteArray(const Value &Holder, const Value &Array, const State &S);
  /// As noteStore(), for each handle among the \p Bytes that are copied.
  void noteCopy(const Value &To, const Value &From, Int Bytes, const State &S);
  Slot *slotAt(const Value &Pointer) { return Stored.placeOf(Pointer).In; }
  /// An unknown handle from \p In is committed.
  void noteCommit(Slot &In) {
    Stored.noteUse(In);
    In.IsCommitted = true;
  }

  /// \p Unknown itself, unless a slot or the path says what it is.
  Value resolveHandle(const Value &Unknown, const State &S);
  /// The few different types that a handle which stays \p Unknown may be, if
  /// its slot knows them all.
  llvm::SmallVector<Value, 2> alternatives(const Value &Unknown,
                                           const State &S);

  /// Records what has become of the handles that are younger than the id \p
  /// CallStart when \p In returns, or than \p IterationStart when that ends.
  void recordFates(const Activation &In, uint32_t CallStart,
                   std::optional<uint32_t> IterationStart, State &S);

private:
  bool mayBe(const Symbol &Handle, const Datatype &Type, const State &S);
  /// \p Handle as a \p Type that is presumed to lie \p In a slot.
  Value asStored(Value Handle, const Datatype &Type, const Slot &In);

  Domain &Values;
  Memory &Store;
  Slots &Stored;
  Datatypes &Types;
  Recording &Log;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_MPI_HANDLES_H

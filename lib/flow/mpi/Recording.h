// All that the run of one root leaves behind. Loops and calls are first run on
// trial, so whatever was added since some point can be taken back.

#ifndef MPITC_FLOW_MPI_RECORDING_H
#define MPITC_FLOW_MPI_RECORDING_H

#include "flow/domain/Domain.h"
#include "flow/domain/Write.h"
#include "flow/memory/Slots.h"

namespace mpitc::flow {

struct SlotStore {
  Slot *Into = nullptr;
  Slot::Store Stored;
};

struct Recording {
  /// The lengths of the lists.
  struct Mark {
    size_t Calls, Handles, Memory, Stores, Visits, Writes;
  };

  Trace Facts;
  std::vector<SlotStore> Stores;
  /// Calls that reach a datatype, each with the function entered or null.
  std::vector<std::pair<const ir::Call *, const ir::Function *>> Visits;
  /// The slots that were asked for a handle.
  llvm::DenseSet<const Slot *> Consulted;
  std::vector<Write> Writes;
  /// The paths on which the root returns.
  std::vector<Path> Returns;

  /// The run is for Writes alone. Any other logs only the stores at unknown
  /// indexes that a constructor may read.
  bool OnlyLogs = false;
  /// The initializer of a global is running, out of turn.
  bool IsInitializing = false;

  /// In a run of a user operation: its two vectors, and what it does with them.
  std::array<const Object *, 2> Operands{};
  OperandUse Use;

  Mark mark() const;
  void undo(Mark To);
  void logWrite(const Activation &In, const Value &To, const Value &Stored,
                const layout::Type &Type, Domain &Values);
  /// The program reads or writes through \p Pointer.
  void noteFollowed(const Value &Pointer, const Activation &In,
                    Path PathCondition);
  /// So many \p Bytes there are touched; nothing if their number is unknown.
  void noteAccess(const Value &Pointer, std::optional<int64_t> Bytes,
                  Path PathCondition);
  /// Code that is not followed may write where \p To points.
  void logUnknownWrite(const Value &To, Domain &Values);
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_MPI_RECORDING_H

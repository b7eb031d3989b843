// All that is known at one place on one path, or on several merged paths.
// Copying a state is cheap, as the contents of objects are shared.

#ifndef MPITC_FLOW_MEMORY_STATE_H
#define MPITC_FLOW_MEMORY_STATE_H

#include "flow/domain/Facts.h"
#include "flow/memory/Contents.h"

namespace mpitc::flow {

/// The life of a derived datatype on a path.
struct HandleState {
  const Datatype *Type = nullptr;
  Commitment Committed = Commitment::No;
  const CallFact *FreedBy = nullptr;
  /// Every copy of the handle is in sight, so its loss would be noticed.
  bool Tracked = true;
  /// A write replaced the last copy in memory.
  bool Overwritten = false;
  bool IsPart = false;

  bool isOwned() const { return Tracked && !FreedBy; }
  /// A copy of the handle is out of sight; if \p IsHandedOver, in code that may
  /// commit it unseen.
  void release(bool IsHandedOver) {
    Tracked = false;
    if (Committed == Commitment::No)
      Committed = Commitment::Unknown;
    Type->MayBeCommitted |= IsHandedOver;
  }
};

/// What functions that are defined nowhere in sight have done on a path. They
/// may have given a global, or a member of an object, another block.
struct UnseenCode {
  bool Ran = false, HadObjects = false;
  /// One of them seems to be the program's own, which can use its Fortran
  /// modules as no library can.
  bool WasOwn = false;

  /// Returns whether that is news.
  bool add(const UnseenCode &More) {
    const UnseenCode Both{Ran || More.Ran, HadObjects || More.HadObjects,
                          WasOwn || More.WasOwn};
    return std::exchange(*this, Both) != Both;
  }
  bool operator==(const UnseenCode &) const = default;
};

struct State {
  struct Entry {
    const flow::Object *Object = nullptr;
    llvm::IntrusiveRefCntPtr<Contents> Holds;
  };

  /// Of the current function only.
  std::vector<Value> Registers;
  /// Sorted by the objects' ids. Memory::contents() knows what the others hold.
  std::vector<Entry> Objects;
  /// Sorted by the types' ids.
  llvm::SmallVector<HandleState, 0> Handles;
  /// The nonblocking transfers whose buffers may yet end their lives.
  llvm::SmallVector<const CallFact *, 0> Pending;
  Path PathCondition = nullptr;
  /// Tells apart the unknown contents of objects without an entry. While it is
  /// Pristine, globals have their initial values.
  int64_t Epoch = 0;
  static constexpr int64_t Pristine = 0;
  UnseenCode Unseen;
  /// What was called last, if it may never have come back.
  const ir::Call *LastUnfollowed = nullptr;
  const ir::Callee *LastCallee = nullptr;
  /// See CallFact::History.
  Int History;
  const CallFact *Finalized = nullptr;
  /// Whether MPI_Finalized is known to answer by Finalized.
  bool KnowsFinalized = false;
  /// What runs when main returns, last first.
  llvm::SmallVector<const ir::Callee *, 0> AtExit;

  /// Where the entry of \p O is, or would be.
  template <typename Self> static auto position(Self &S, const Object &O) {
    return llvm::partition_point(
        S.Objects, [&](const Entry &E) { return E.Object->Id < O.Id; });
  }
  const Contents *find(const Object &O) const {
    auto Found = position(*this, O);
    return Found != Objects.end() && Found->Object == &O ? Found->Holds.get()
                                                         : nullptr;
  }
  void erase(const Object &O) {
    auto Found = position(*this, O);
    if (Found != Objects.end() && Found->Object == &O)
      Objects.erase(Found);
  }
  HandleState *find(const Datatype *Type) {
    auto *Found = llvm::find_if(
        Handles, [&](const HandleState &H) { return H.Type == Type; });
    return Found == Handles.end() ? nullptr : Found;
  }
};

using States = llvm::SmallVector<State, 0>;

} // namespace mpitc::flow

#endif // MPITC_FLOW_MEMORY_STATE_H

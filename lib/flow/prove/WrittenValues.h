// The engine follows one process, and loses a number at a join or an unknown
// call. Two calls may still be written in the same terms, as `n + 1` and `n`
// are. This reads a function's arguments as formulas in its variables, without
// running it, so that they can be compared with those of any other.

#ifndef MPITC_FLOW_PROVE_WRITTENVALUES_H
#define MPITC_FLOW_PROVE_WRITTENVALUES_H

#include "flow/domain/Integer.h"
#include "ir/Definitions.h"
#include "ir/Unit.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>
#include <set>

namespace mpitc::flow {

struct WrittenValue {
  /// With each variable replaced by what is assigned to it. Nothing if that
  /// is the rank, or the length of a message.
  std::optional<Int> Defined;
  /// With only sums and products replaced, so that `n = counts[i]` stays `n`.
  Int Named;
  /// It is made from a number that the function has exchanged with its peers.
  bool IsAnnounced = false;
  /// Null unless it is always this predefined datatype.
  const mpi::Predefined *Datatype = nullptr;

  std::optional<int64_t> known() const {
    return Defined ? Defined->known() : std::nullopt;
  }
  /// Whether some paths give one of its variables one more than others do.
  bool mayBeUneven() const {
    return !Defined || Defined->origin() == Origin::Merged;
  }
  /// Whether the two have the same unknowns, by their definitions.
  bool isDefinedLike(const WrittenValue &Other) const {
    return Defined && Other.Defined &&
           Defined->Symbolic == Other.Defined->Symbolic;
  }
  /// By how much it is above \p Other, if the two differ by a constant in their
  /// definitions or in their names.
  std::optional<int64_t> excessOver(const WrittenValue &Other) const;
  bool readsAs(const WrittenValue &Other) const {
    return Named == Other.Named || excessOver(Other) == 0;
  }
};

/// The memory that a function allocates for a buffer.
struct WrittenBlock {
  /// From the buffer to the end, in the terms of WrittenValue::Defined.
  Int Bytes;
  ir::Span Where;
};

/// A count as `Times * n + Plus`, where an earlier call has moved n.
struct AnnouncedCount {
  int64_t Times = 1, Plus = 0;
  /// It is the entry for one peer, in an array.
  bool IsEntry = false;
  /// A loop moves several such blocks for one n.
  bool Repeats = false;
};

class WrittenValues {
public:
  /// A variable, and another whose name it is read by.
  using Renaming = std::pair<const Symbol *, const Symbol *>;

  WrittenValues(const ir::Function &F, Algebra &Numbers, Renaming Renamed = {});

  WrittenValue of(const ir::Call &Site, int Position);
  /// Nothing unless each block that the function gives the buffer has one size.
  std::optional<WrittenBlock> blockOf(const ir::Call &Site, int Position);
  /// The bytes of each block that the function allocates.
  llvm::SmallVector<Int, 2> allocatedSizes();
  /// What the array at \p Position holds, in the terms of
  /// WrittenValue::Defined, if a call has exchanged its entries and nothing has
  /// changed them since.
  std::optional<Int> announcedIn(const ir::Call &Site, int Position);
  /// Whether two calls have one array at \p Position, and nothing between them
  /// may change its entries.
  bool haveSameArray(const ir::Call &A, const ir::Call &B, int Position);
  /// The count at \p Position of \p Body, if it follows from the number that
  /// \p Header has just moved from or to its argument \p Buffer.
  std::optional<AnnouncedCount> announcedBy(const ir::Call &Header, int Buffer,
                                            const ir::Call &Body, int Position);
  /// Whether a loop gives a receive one slice of an array after another, and
  /// its count, of elements of \p Size, runs into the next slice.
  bool exceedsSlice(const ir::Call &Site, const mpi::Side &Side, int64_t Size);
  /// The calls of the innermost loop around \p Site, unless they leave it.
  llvm::SmallVector<const ir::Call *> callsInLoopOf(const ir::Call &Site) const;
  bool areExclusive(const ir::Call &A, const ir::Call &B) const {
    return Code.areExclusive(Code.positionOf(A), Code.positionOf(B));
  }

private:
  /// Instructions on the way from an argument to its unknowns.
  static constexpr unsigned MostNesting = 100;

  /// How far variables are replaced.
  enum class Depth : uint8_t {
    None,
    Named,
    /// Each that has one assignment. The entries of arrays stay.
    Copied,
    Defined
  };
  using Loop = ir::Definitions::Stretch;
  using Reaching = ir::Definitions::Reaching;

  /// No variable is replaced in the addresses.
  using ByAddress = llvm::DenseMap<std::pair<int64_t, const Sum *>,
                                   llvm::SmallVector<ir::Index, 2>>;

  void findStores();
  Reaching reaching(ir::Index At, const ByAddress &Among,
                    std::optional<Int> Address);
  /// \p Address without its last subscript.
  std::optional<Int> arrayOf(ir::Index At, ir::Register Address);
  /// Whether there is a call that gives each peer one number, and gets one.
  bool announces(ir::Index At);
  std::optional<Int> announcedAt(ir::Index At, ir::Register Address);
  /// Whether \p Pointer leads to a local variable whose address is not kept.
  bool isPrivate(ir::Index At, ir::Register Pointer);
  /// The forms that the number which \p Header moves may have at \p Use. None
  /// if it may have changed by then.
  llvm::SmallVector<Int, 2> scalarMovedBy(const ir::Call &Header, int Buffer,
                                          ir::Index Use);
  /// The same where one loop moves the entries of an array, and another uses
  /// them.
  llvm::SmallVector<Int, 2> entriesMovedBy(const ir::Call &Header, int Buffer,
                                           ir::Index Use);
  Int nameOf(llvm::StringRef Name);
  static bool assignsVariable(const ir::Instruction &I);
  static bool leavesUnset(const ir::Instruction &I);
  Int variableOf(const ir::Instruction &Assignment);
  /// The one instruction that computes an operand, under any conversions.
  std::optional<ir::Index> sourceOf(ir::Index At, ir::Register R) const;
  /// What an assignment stores; no register for any other instruction.
  ir::Register assignedBy(ir::Index At) const;
  bool isArithmetic(ir::Index Assignment) const;

  std::optional<Int> operand(ir::Index At, ir::Register R, Depth How);
  /// An unknown that is like only that with the same assignments.
  Int uneven(Int Name, llvm::ArrayRef<ir::Index> From);
  std::optional<Int> variable(Int Name, const Reaching &From, Depth How);
  std::optional<Int> assigned(ir::Index At, Int Name, Depth How);
  std::optional<Int> result(ir::Index At, Depth How);
  std::optional<Int> load(ir::Index At, Depth How);
  /// What a load yields at Depth::Copied.
  std::optional<Int> copiedFrom(ir::Index At);
  /// What \p From, an operand at \p At, leads to just before \p When.
  std::optional<Int> contents(ir::Index At, ir::Register From, ir::Index When,
                              Depth How);
  std::optional<Int> compute(ir::Index At, Depth How);
  std::optional<Int> combine(ir::Operator Op, Int A, Int B, Depth How);
  bool hasCallBetween(ir::Index First, ir::Index Last) const;

  /// What follows the load of a container's storage.
  struct Container {
    ir::Index Length = 0, Resize = 0;
  };
  std::optional<WrittenBlock> blockAt(ir::Index At, ir::Register Pointer);
  std::optional<WrittenBlock>
  blockAssignedBy(llvm::ArrayRef<ir::Index> Writers);
  std::optional<WrittenBlock> blockLoadedBy(ir::Index Load);
  std::optional<Container> containerAt(ir::Index Load) const;
  /// \p Writers are those of its length.
  std::optional<WrittenBlock>
  storageResizedBy(llvm::ArrayRef<ir::Index> Writers, ir::Index Load,
                   Container Parts);
  /// The variable, or the member of a parameter, that leads to some memory.
  struct Table {
    Int Name;
    bool IsLocal = false;
  };
  std::optional<Table> tableOf(ir::Index At, ir::Register Address);
  /// Whether an instruction may give another length to the container whose
  /// storage \p Load reads, under whichever name.
  bool mayReshape(ir::Index At, ir::Index Load);
  bool mayCalleeReplace(ir::Index Load, ir::Index Writer, bool IsContainer);
  /// If just one loop stores in the table of \p Address, its index and that of
  /// \p Address.
  std::optional<Renaming> indexOfFillingLoop(Int Address);

  /// The assignments that reach a variable which stands in a formula.
  const std::set<ir::Index> *assignmentsOf(const Symbol &Variable) const;
  bool isSteadyIn(Int Value, Loop Around) const;
  /// Whether a loop that moves \p Counter on may leave \p Site out, and make it
  /// only for every other slice.
  bool maySkipSlices(const ir::Call &Site, const Symbol &Counter, Loop Around);
  /// What a loop adds to \p Variable, once in each iteration.
  std::optional<Int> stepOf(const Symbol &Variable, Loop Around);
  /// The distance from an \p Entry of a table of offsets to the next, in each
  /// of the ways to write it.
  llvm::SmallVector<Int, 2> stepsOfTable(const Symbol &Entry, ir::Index Use);
  /// The count that \p Store adds to the running sum in such a table, as it is
  /// written for \p Entry.
  std::optional<Int> summedBy(ir::Index Store, const Symbol &Entry,
                              ir::Index Use);

  const ir::Function &F;
  Algebra &Numbers;
  const ir::Definitions Code;
  const Renaming Renamed;
  std::map<std::pair<const ir::Call *, int>, std::optional<WrittenBlock>>
      Blocks;
  /// What may write each address, and what may write any element of an array.
  ByAddress Stores, StoresInArrays;
  /// Of integers, through a variable that may lead into any array.
  llvm::SmallVector<ir::Index, 2> StoresThroughPointers;
  llvm::SmallPtrSet<const Symbol *, 2> Announced;
  llvm::SmallDenseMap<const Sum *, const mpi::Predefined *> Datatypes;
  llvm::DenseMap<std::pair<ir::Index, unsigned>, std::optional<Int>> Results;
  std::map<std::pair<const Sum *, std::set<ir::Index>>, Int> Uneven;
  struct Read {
    Int Address;
    ir::Index At = 0;
  };
  /// Where each unknown of Depth::Copied is read from memory.
  llvm::DenseMap<const Symbol *, Read> Reads;
  /// The assignments whose value is being worked out.
  llvm::SmallVector<ir::Index, 8> Open;
  unsigned Nesting = 0;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_PROVE_WRITTENVALUES_H

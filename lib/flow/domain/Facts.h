// What the analysis tells the rules: each MPI call on each path, with all that
// was known about its arguments at that moment, and what became of each handle.
// Facts point into the analysis and last only while their Trace is handed over.

#ifndef MPITC_FLOW_DOMAIN_FACTS_H
#define MPITC_FLOW_DOMAIN_FACTS_H

#include "flow/domain/Path.h"
#include "flow/domain/Value.h"
#include "ir/Program.h"
#include "ir/Termination.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <vector>

namespace mpitc::flow {

/// One execution of a function.
struct Activation {
  const ir::Function *Function = nullptr;
  /// Both are null for a root.
  const ir::Call *CalledAt = nullptr;
  const Activation *Caller = nullptr;
  unsigned Depth = 0;
  /// The decisions before it began.
  Path Entered = nullptr;
  /// Its result is of a type that may be a datatype handle.
  bool ReturnsHandle = false;
  /// It, or a caller, has a constructor that reads arrays of blocks.
  bool DescribesBlocks = false;
  /// If the call's target is not known: how many functions it was tried with.
  unsigned Candidates = 0;
};

/// Whether two activations were reached through the same chain of calls.
bool sameCalls(const Activation *A, const Activation *B);

const Activation *rootOf(const Activation *A);

/// A measure of the bounds of \p Type, if it is the same in all dialects.
typemap::Number
agreedOn(const typemap::Typemap &Type,
         llvm::function_ref<typemap::Number(const typemap::Bounds &)> Measure);

enum class Commitment : uint8_t { Unknown, No, Yes };

struct Operand : Value {
  // Of a datatype handle.
  Commitment Committed = Commitment::Unknown;
  const CallFact *FreedBy = nullptr;
  /// An unknown handle that was read from a global or a member.
  bool FromSlot = false;
};

struct Argument : Operand {
  /// The size of the object that a pointer leads into.
  std::optional<Int> ObjectSize;
  /// Of a buffer without one, whose count is an unknown plus a constant: the
  /// size that each of its setters gives, in what their variables hold now.
  llvm::ArrayRef<PresumedSize> OnceGiven;
  /// What an input array holds, as far as MPI is sure to read it and the array
  /// goes; also the handle that is committed or freed.
  llvm::ArrayRef<Operand> Items;
  /// How many elements of an input array MPI is sure to read.
  std::optional<int64_t> ItemsRead;
  /// Of an array with a count for each rank: that of the calling one.
  std::optional<Int> OwnItem;
  /// See ir::Argument::Pitches.
  llvm::ArrayRef<Int> Pitches;
};

/// One block of an indexed or struct type.
struct TypeBlock {
  Value Length, Displacement;
  /// Its datatype() is null if the type is unknown.
  Value Type;

  /// Of its data.
  typemap::Number bytes() const {
    return Type.datatype()
               ? typemap::multiply(Length.known(), Type.datatype()->Map->size())
               : std::nullopt;
  }
};

/// What the program has done about a nonblocking transfer, on any path so far.
enum class Progress : uint8_t {
  Pending,
  /// It has waited for something else, which may imply that this one is done.
  Overtaken,
  MayBeComplete,
};

struct CallFact {
  const ir::Call *Site = nullptr;
  const Activation *In = nullptr;
  Path PathCondition = nullptr;
  /// Inside a loop, in this function or in a caller.
  bool InLoop = false;
  /// It repeats the fact before it, with another type that a stored handle may
  /// be.
  bool IsAlternative = false;
  llvm::ArrayRef<Argument> Arguments;

  /// Of a constructor; the blocks only if their number is known.
  const Datatype *Result = nullptr;
  llvm::ArrayRef<TypeBlock> Blocks;
  /// Otherwise, some of them; see Samples.h.
  llvm::ArrayRef<TypeBlock> Samples;

  // Of a call with a communicator.
  Int Comm;
  /// It may join two groups.
  mutable bool MayBeInter = false;
  /// It has the ranks of MPI_COMM_WORLD.
  bool SpansWorld = false;
  /// The call that has given it its neighbours, if that is known.
  const CallFact *Topology = nullptr;
  /// Symbols, whatever the path has decided about them; see also Trace::As.
  Int Rank, Size;
  /// The size if the path fixes it, or else the least that it allows above one.
  int64_t AssumedSize = 2;
  /// Equal on two paths if they have made the same collective calls before.
  Int History;

  /// The call of MPI_Finalize that came before, if any.
  const CallFact *Finalized = nullptr;
  /// Of a query of a status: the transfer or the probe that has filled it in,
  /// if known.
  const CallFact *Queried = nullptr;
  /// The count that such a query yields, or the size or extent of a datatype.
  Int Answer;
  mutable Progress Advanced = Progress::Pending;

  const mpi::Routine &routine() const { return *Site->Routine; }
  /// The first argument that plays \p Role, or null.
  const Argument *find(mpi::Role Role) const {
    const int Position = routine().find(Role);
    return Position == mpi::Absent ? nullptr : &Arguments[Position];
  }
  std::optional<int64_t> known(mpi::Role Role) const {
    const Argument *Found = find(Role);
    return Found ? Found->known() : std::nullopt;
  }
  /// How many neighbours \p Side has a block for.
  std::optional<Int> neighboursOf(const mpi::Side &Side) const;
  /// The same place, reached through the same chain of calls.
  bool isSameCall(const CallFact &Other) const {
    return Site == Other.Site && sameCalls(In, Other.In);
  }
  /// Visits the type that a constructor builds on, or those of its blocks.
  void forEachPart(llvm::function_ref<void(const Datatype &)> Visit) const;
};

/// What had become of a handle that the program owns, when the function or the
/// loop iteration that made it came to an end.
struct HandleFact {
  enum class Fate : uint8_t {
    /// Freed, still held, or handed to unknown code.
    Fine,
    /// Its last copy went out of scope.
    Lost,
    Overwritten,
    /// Not freed when the program ends, or lost while a type built on it lives.
    KeptForLife,
  };

  const Datatype *Type = nullptr;
  Fate Met = Fate::Fine;
  Path PathCondition = nullptr;
  /// Where it was lost, and whether at the end of an iteration.
  const ir::Function *In = nullptr;
  bool InLoop = false;
  /// Another type was built on it.
  bool IsPart = false;
  /// The function returns an integer that is known not to be zero.
  bool ReturnsError = false;
};

/// Something that has happened to the memory of an earlier MPI call.
struct MemoryFact {
  enum class Form : uint8_t {
    // The transfer had not completed.
    Freed,
    OutOfScope,
    /// Its container has grown, and so may have moved it.
    Outgrown,
    /// It had been freed when the transfer began.
    Gone,
    /// A pointer that the call has delivered is followed.
    Followed,
  };
  Form Kind = Form::Freed;
  const CallFact *Call = nullptr;
  const Object *Memory = nullptr;
  const Activation *In = nullptr;
  Path PathCondition = nullptr;
  /// May be empty.
  ir::Span Where;
  Progress Advanced = Progress::Pending;
};

/// How a user operation treats its two operands, whatever their values.
struct OperandUse {
  /// The types that it takes them for.
  llvm::SmallVector<const layout::Type *, 1> Views;
  /// Past the last byte that it is sure to touch, and that it may touch.
  int64_t SureEnd = 0, End = 0;
  /// It touches nothing that End leaves out.
  bool IsComplete = true;
};

/// How often a budget ran out.
struct Shortfalls {
  /// Paths that differed for MPI were merged.
  unsigned Paths = 0;
  /// A call that reaches MPI was not followed.
  unsigned Calls = 0;

  auto members() { return std::tie(Paths, Calls); }
};

/// Why the analysis of a root was given up.
enum class Stop : uint8_t { None, LoopDepth, Crash };

/// One process of a job.
struct Process {
  int64_t Rank = 0, WorldSize = 0;
};

struct Trace;

/// What only the program as a whole can say about a trace. It notes what it was
/// asked, as the findings hold only while the answers do.
class WholeProgram {
public:
  explicit WholeProgram(const ir::Program &Linked) : Linked(Linked) {}

  /// For a search of every function, which any edit may change.
  const ir::Program &search();
  ir::Termination::Answer terminationOf(const ir::Callee &Called);
  /// Whether some function lets the job go on only if it has one rank.
  bool isSerial();

  struct Questions {
    bool Searched = false;
    std::vector<std::pair<const ir::Callee *, ir::Termination::Answer>> Ends;
    std::optional<bool> IsSerial;

    auto members() { return std::tie(Searched, Ends, IsSerial); }
  };
  Questions Asked;

  std::function<bool(const ir::Function &)> DemandsOneRank;
  /// Whether the number was read from a global or a member that MPI_Comm_rank
  /// fills in.
  std::function<bool(const Symbol &)> IsStoredRank;
  /// Runs a user operation on so many of a type.
  std::function<OperandUse(const ir::Function &, const Datatype &, int64_t)>
      RunOperation;
  /// Runs a root once more, and hands its trace over.
  std::function<void(const ir::Function &, Process,
                     llvm::function_ref<void(const Trace &)>)>
      RunAs;

private:
  const ir::Program &Linked;
  ir::Termination Ends;
  std::optional<bool> IsSerial;
};

/// The result of analysing one function without a caller.
struct Trace {
  const ir::Function *Root = nullptr;
  /// If set, the rank and the size in MPI_COMM_WORLD are these constants.
  std::optional<Process> As;
  /// In the order in which each path made them.
  std::vector<const CallFact *> Calls;
  std::vector<HandleFact> Handles;
  std::vector<MemoryFact> Memory;
  /// The optional datatypes that the code compares with the null handle.
  llvm::SmallPtrSet<const mpi::Predefined *, 2> Probed;
  /// The root has callers, of which some did not follow it.
  bool HasSkippedCaller = false;
  uint64_t Steps = 0;
  Shortfalls RanOut;
  Stop Stopped = Stop::None;
  /// For rules that compute with the facts' integers.
  Algebra *Numbers = nullptr;
  Reasoner *Logic = nullptr;
  WholeProgram *Whole = nullptr;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_DOMAIN_FACTS_H

// Runs one root function on abstract states. Its parts are in:
//   Interpreter.cpp   blocks, branches and the merging of paths
//   Loops.cpp         unrolling and widening
//   Instructions.cpp  everything but calls
//   Calls.cpp         following calls, or assuming the worst of them
//   MpiArguments.cpp  recording the arguments of an MPI call as a fact
//   MpiEffects.cpp    what an MPI call does to the state
//   Handles.cpp       handles in slots, and noticing that one is lost
//   Logging.cpp       the log of stores
//   PresumedSizes.cpp the sizes of blocks that other functions allocate

#ifndef MPITC_FLOW_INTERPRETER_H
#define MPITC_FLOW_INTERPRETER_H

#include "flow/Allocations.h"
#include "flow/Datatypes.h"
#include "flow/Join.h"
#include "flow/Plan.h"
#include <list>

namespace mpitc::flow {

/// What the analyses of all roots have in common.
struct SharedContext {
  explicit SharedContext(const ir::Program &Whole);
  Datatypes &datatypesFor(const mpi::Target &Machine);

  const ir::Program &Whole;
  const bool HasIntercommunicators;
  Planner Plans;
  Slots Stored;
  /// Functions that exceeded budget::CallSteps, and are no longer followed.
  llvm::DenseSet<const ir::Function *> TooLarge;
  /// Above State::Pristine.
  uint32_t NextId = 1;
  Allocations Allocated;

private:
  std::list<Datatypes> ByTarget;
};

struct SlotStore {
  Slot *Into = nullptr;
  Slot::Store Stored;
};

struct Outcome {
  Trace Facts;
  std::vector<SlotStore> Stores;
  /// Calls that reach a datatype, each with the function entered or null.
  std::vector<std::pair<const ir::Call *, const ir::Function *>> Visits;
  /// The slots that were asked for a handle.
  llvm::DenseSet<const Slot *> Consulted;
};

class Interpreter {
public:
  Interpreter(SharedContext &Shared, Domain &Values, const ir::Function &Root);
  Outcome run() &&;
  /// What the root and its small callees store; nothing if that takes too long.
  std::vector<Write> runForWrites() &&;

private:
  /// One pass over the blocks of a loop.
  struct Pass {
    const Loop *Over = nullptr;
    /// The pass is to be abandoned unless the head's test is decided, on
    /// constants that are at most this far apart.
    std::optional<uint64_t> GapAtMost;
    /// How far apart they were.
    uint64_t Gap = 0;
    bool Abandoned = false, HeadDecided = false, ForkedOut = false;
    /// The states that left, with where they go.
    std::vector<std::pair<ir::BlockId, State>> Exits;
  };

  struct Frame {
    const ir::Function &Function;
    const Plan &Planned;
    const Activation &Active;
    /// Whatever has a lower id was made before the call.
    uint32_t FirstId = 0;
    /// Functions between this one and the last that reaches a datatype.
    unsigned HelperDepth = 0;
    std::vector<const Object *> Locals;
    /// The states that wait at each block, and last those that have returned.
    std::vector<States> Waiting;
    Pass *Innermost = nullptr;
  };

  /// The lengths of the lists in Result, to undo what a tentative run added.
  struct Mark {
    size_t Calls, Handles, Stores, Visits, Writes;
  };
  Mark mark() const;
  void undo(Mark To);

  /// Takes the arguments in the registers of \p Entry, and returns states whose
  /// only register holds the result.
  States runFunction(const Activation &Active, State Entry,
                     const Frame *Caller);
  /// The same for a function that the program does not call itself.
  States runUncalled(const ir::Function &F, State Entry);
  void runBlocks(Frame &F, ir::BlockId First, ir::BlockId Last);
  void runBlock(Frame &F, ir::BlockId Id);
  void leaveBlock(Frame &F, ir::BlockId Id, State S);
  void branch(Frame &F, ir::BlockId Id, State S);
  void deliver(Frame &F, ir::BlockId To, State S);
  /// Returns the path that \p S was merged into, if any.
  State *addPath(States &Paths, State S, const llvm::BitVector &Visible);
  bool isThrifty() const;
  bool mustStop() const { return Steps > Deadline; }

  void runLoop(Frame &F, const Loop &L);
  /// Returns the states that came back to the head.
  States runPass(Frame &F, Pass &P, States Entering);
  void runWidened(Frame &F, const Loop &L, State Head);
  void deliverExits(Frame &F, Pass &P);

  void execute(Frame &F, const ir::Instruction &I, State &S);
  Value compute(Frame &F, const ir::Instruction &I, State &S);
  void store(const Frame &F, const ir::Instruction &I, State &S);
  Value allocate(const Frame &F, const ir::Instruction &I, State &S);
  void declare(Frame &F, const ir::Instruction &I, State &S);
  void fill(const ir::Instruction &I, State &S);
  const Object &local(Frame &F, ir::Index Variable);
  const Object &global(const ir::Global &G);
  Memory::ContentsRef initialValue(const Object &Global);

  /// Appends to \p After the states in which the call returns.
  void call(Frame &F, const ir::Instruction &I, State S, States &After);
  bool shouldFollow(const Frame &F, const ir::Function &Callee);
  bool follow(Frame &F, const ir::Instruction &I, const ir::Function &Callee,
              State &S, States &After);
  /// \p MayCommunicate unless the callee is known to reach no datatype.
  Value assumeWorst(const ir::Call &C, const layout::Type *Result,
                    bool MayCommunicate, State &S);

  CallFact &recordCall(const Frame &F, const ir::Call &C, State &S);
  Operand operand(Value V, bool IsHandle, State &S);
  void recordCommunicator(CallFact &Fact, const Value &Comm, const State &S);
  void recordItems(const CallFact &Fact, size_t Position, Argument &Array,
                   State &S);

  /// Nothing if the routine does not return.
  std::optional<Value> callMpi(const Frame &F, const ir::Call &C, State &S);
  void forgetOutputs(const CallFact &Fact, State &S);
  void receive(const CallFact &Fact, const mpi::Side &Into, State &S);
  void storeOutput(const CallFact &Fact, mpi::Role Output, const Value &V,
                   State &S);
  void construct(CallFact &Fact, State &S);
  void commit(const CallFact &Fact, State &S);
  void free(const CallFact &Fact, State &S);
  void measure(const CallFact &Fact, State &S);
  void decode(const CallFact &Fact, State &S);
  /// The layout of an argument of \p Call of type \p Type, or of its elements.
  /// The root's own unit may know nothing of MPI.
  const layout::Type &layoutOf(mpi::ArgumentType Type, const CallFact &Call);

  void storeHandle(State &S, const Value &Pointer, int64_t Size,
                   const Value &Handle);
  void noteStore(const Value &Pointer, const Value &Handle);
  /// The same for each handle among the \p Bytes that are copied.
  void noteCopy(const Value &To, const Value &From, Int Bytes, const State &S);
  /// \p Unknown itself, unless a slot or the path says what it is.
  Value resolveHandle(const Value &Unknown, const State &S);
  /// Records the fate of the handles made since \p FirstId.
  void settleHandles(const Frame &F, uint32_t FirstId, State &S, bool InLoop);

  /// When only logging, a length that is stored in a slot stands for any, so
  /// that `n = 64; p = malloc(n)` shows a formula.
  Value generalise(const Value &To, const Value &Stored);
  void logWrite(const ir::Function &In, const Value &To, const Value &Stored,
                const layout::Type &Type);
  /// Code that is not followed may write where \p To points.
  void logUnknownWrite(const Value &To);
  /// The unknown at the end of \p Way, unless the path has changed it.
  std::optional<Int> readAlong(const Route &Way, const Value &From,
                               const State &S);
  void presumeSize(const Object &Block, const State &S);
  void presumeLength(const Object &Elements, Int Bytes, const State &S);
  /// Gives \p Block the sizes that \p ToBytes makes of the values of \p Known.
  void presume(const Object &Block, const Allocation::Level &Known,
               const Value &Holder, const State &S,
               llvm::function_ref<Int(Int)> ToBytes);

  SharedContext &Shared;
  Domain &Values;
  const ir::Function &Root;
  Datatypes &Types;
  Memory Store;
  Joiner Paths;
  Outcome Result;
  /// The run is for Writes alone. Any other logs only the stores at unknown
  /// indexes that a constructor may read.
  bool OnlyLogs = false;
  std::vector<Write> Writes;

  uint64_t Steps = 0, Deadline = 0;
  unsigned LoopDepth = 0;
  /// The widened loops under way that have a counter and reach a datatype.
  unsigned CountingLoops = 0;
  /// How far apart the constants of the last comparison were.
  uint64_t LastGap = 0;
  /// The initializer of a global is running, out of turn.
  bool Initializing = false;
  llvm::DenseMap<const ir::Global *, const Object *> Globals;
  llvm::DenseMap<const Object *, Memory::ContentsRef> InitialValues;
  std::map<std::pair<mpi::ArgumentType, int64_t>, layout::Type> ArgumentLayouts;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_INTERPRETER_H

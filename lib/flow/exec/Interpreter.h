// Runs one root function on abstract states, and records what MPI is given. It
// takes both ways at a branch on an unknown, and joins the paths again where
// MPI cannot tell them apart. Loops.cpp, Calls.cpp, UnknownCallees.cpp and
// Instructions.cpp hold what their names say, and Interpreter.cpp the blocks
// and branches.

#ifndef MPITC_FLOW_EXEC_INTERPRETER_H
#define MPITC_FLOW_EXEC_INTERPRETER_H

#include "flow/domain/Budgets.h"
#include "flow/exec/SharedContext.h"
#include "flow/memory/Join.h"

namespace mpitc::flow {

class Interpreter {
public:
  Interpreter(SharedContext &Shared, Domain &Values, const ir::Function &Root);
  Recording run(std::optional<Process> As = std::nullopt) &&;
  /// What the root and its small callees store; nothing if that takes too long.
  std::vector<Write> runForWrites() &&;
  /// Runs the root as a user operation on \p Length elements of \p Type.
  OperandUse runAsOperation(const Datatype &Type, int64_t Length) &&;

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
    /// The objects that its arguments lead to.
    llvm::SmallVector<const Object *, 4> Given;
    /// The states that wait at each block, and last those that have returned.
    std::vector<States> Waiting;
    /// The blocks at which some of those have been joined.
    llvm::BitVector HasJoin;
    Pass *Innermost = nullptr;
    /// The other paths where the function was called, and where it is now.
    const Meeting *Outer = nullptr, *Among = nullptr;
  };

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
  /// Returns whether \p S was joined with one of the \p Paths.
  bool addPath(States &Paths, State S, const llvm::BitVector &Visible);
  /// The states that wait at a block, or that have returned.
  States takeWaiting(Frame &F, ir::BlockId Id);
  void noteMeeting(Frame &F, const States &Current);
  void assumeReturn(const Frame &F, State &S);
  bool isOverSoftBudget() const { return Steps > budget::SoftSteps; }
  bool isOverHardBudget() const { return Steps > budget::HardSteps; }
  bool mustStop() const { return Steps > Deadline; }

  void runLoop(Frame &F, const Loop &L);
  /// Returns the states that came back to the head.
  States runPass(Frame &F, Pass &P, States Entering, bool IsFirst);
  void runWidened(Frame &F, const Loop &L, State Head);
  void deliverExits(Frame &F, Pass &P);

  void execute(Frame &F, const ir::Instruction &I, State &S);
  Value compute(Frame &F, const ir::Instruction &I, State &S);
  void store(const Frame &F, const ir::Instruction &I, State &S);
  Value allocate(const Frame &F, const ir::Instruction &I, State &S);
  void declare(Frame &F, const ir::Instruction &I, State &S);
  void fill(const ir::Instruction &I, State &S);
  void reserve(const Frame &F, const ir::Instruction &I, State &S);
  const Object &local(Frame &F, ir::Index Variable);

  Memory::ContentsRef initialValue(const Object &Global);

  /// Appends to \p After the states in which the call returns.
  void call(Frame &F, const ir::Instruction &I, State S, States &After);
  bool shouldFollow(const Frame &F, const ir::Call &C,
                    const ir::Function &Callee, const State &S);
  /// Nothing if it takes too long. \p S has no registers.
  std::optional<States> runCallee(Frame &F, const ir::Instruction &I,
                                  const ir::Function &Callee, State S,
                                  llvm::ArrayRef<Value> Registers,
                                  unsigned Candidates = 0);
  bool follow(Frame &F, const ir::Instruction &I, const ir::Function &Callee,
              State &S, States &After);
  // These record what a call that is not followed does with its message.
  void tryTargets(Frame &F, const ir::Instruction &I, const State &S);
  void recordLibraryTransfers(const Frame &F, const ir::Call &C,
                              const ir::Callee &Called, State &S);
  /// Nothing unless both texts are known.
  std::optional<Value> compareTexts(const ir::Call &C, State &S);
  void noteHandedOn(const Frame &F, const ir::Call &C, const State &S);
  Value allocatedSize(Frame &F, const ir::Instruction &I, const State &S);
  /// Changes when something unknown is written where \p Pointer leads.
  Int versionAt(const Value &Pointer, const State &S);
  /// \p MayCommunicate unless the callee is known to reach no datatype.
  Value assumeWorst(const ir::Call &C, const layout::Type *Result,
                    bool MayCommunicate, State &S);

  SharedContext &Shared;
  Domain &Values;
  const ir::Function &Root;
  Datatypes &Types;
  Memory Store;
  Joiner Paths;
  Recording Log;
  HandleTracker Handles;
  MpiCalls Mpi;

  uint64_t Steps = 0, Deadline = UINT64_MAX;
  /// The loops under way, and those of them that are past their first pass.
  unsigned LoopDepth = 0, RepeatedPasses = 0;
  /// How far apart the constants of the last comparison were.
  uint64_t LastGap = 0;
  llvm::DenseMap<const Object *, Memory::ContentsRef> InitialValues;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_EXEC_INTERPRETER_H

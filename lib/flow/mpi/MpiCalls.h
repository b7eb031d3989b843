// What a call of MPI means to the analysis. Arguments.cpp records all that is
// known about its arguments as a CallFact. Effects.cpp changes the state as the
// routine would, and Completion.cpp does so for requests and statuses.

#ifndef MPITC_FLOW_MPI_MPICALLS_H
#define MPITC_FLOW_MPI_MPICALLS_H

#include "flow/mpi/Handles.h"

namespace mpitc::flow {

/// Knows the sizes that other functions give to blocks.
class BlockSizes {
public:
  virtual ~BlockSizes() = default;
  /// Sets Object::Presumed of a \p Block that MPI is given, if it can.
  virtual void presume(const Object &Block, const State &S, Memory &Store,
                       Domain &Values) = 0;
  /// See Argument::OnceGiven.
  virtual llvm::ArrayRef<PresumedSize> onceGiven(const Object &Block,
                                                 const State &S, Memory &Store,
                                                 Domain &Values) = 0;
};

class MpiCalls {
public:
  MpiCalls(Domain &Values, Memory &Store, Datatypes &Types,
           HandleTracker &Handles, Recording &Log, BlockSizes &Sizes,
           const ir::Program &Whole)
      : Values(Values), Store(Store), Types(Types), Handles(Handles), Log(Log),
        Sizes(Sizes), HasIntercommunicators(Whole.usesIntercommunicators()),
        HasSessions(Whole.usesSessions()) {}

  /// Nothing if the routine does not return.
  std::optional<Value> run(const ir::Call &C, const Activation &In, bool InLoop,
                           State &S);

  /// Adds the fact of \p C, without its effects.
  CallFact &record(const ir::Call &C, const Activation &In, bool InLoop,
                   State &S);

private:
  void recordArguments(CallFact &Fact, State &S);
  /// Adds \p Fact once for each type that its stored handle may be, if any.
  bool recordAlternatives(const CallFact &Fact, const State &S);
  Operand operand(Value V, bool IsHandle, State &S);
  void recordCommunicator(CallFact &Fact, const Value &Comm, const State &S);
  const CallFact *transferOf(const Value &Status, const State &S);
  /// The position of the calling rank's entry among \p Counts of that \p Size.
  Int ownIndex(const CallFact &Fact, const Argument &Counts, int64_t Size,
               const State &S);
  void recordItems(const CallFact &Fact, size_t Position, Argument &Array,
                   State &S);
  /// The layout of an argument of \p Call of type \p Type, or of its elements.
  /// The root's own unit may know nothing of MPI.
  const layout::Type &layoutOf(mpi::ArgumentType Type, const CallFact &Call);

  void forgetOutputs(const CallFact &Fact, State &S);
  void receive(const CallFact &Fact, const mpi::Side &Into, State &S);
  void storeOutput(const CallFact &Fact, mpi::Role Output, const Value &V,
                   State &S);
  void construct(CallFact &Fact, State &S);
  void commit(const CallFact &Fact, State &S);
  void free(const CallFact &Fact, State &S);
  void measure(CallFact &Fact, State &S);
  void countReceived(CallFact &Fact, State &S);
  void tellCombiner(const CallFact &Fact, State &S);
  void decode(const CallFact &Fact, State &S);
  void pack(const CallFact &Fact, State &S);
  /// What the arguments at \p Count and \p Type take when they are packed.
  Value packedBytes(const CallFact &Fact, int Count, int Type);
  /// Where the requests of \p Fact lie, and the calls that have made them.
  /// Empty if their number is not known.
  llvm::SmallVector<std::pair<Value, const CallFact *>, 4>
  requestsOf(const CallFact &Fact, const State &S);
  void setRequest(const Value &At, const CallFact &Transfer, State &S);
  void start(const CallFact &Fact, State &S);
  void complete(const CallFact &Fact, State &S);
  /// \p Transfer is what a single status then describes; it may be null.
  void fillStatuses(const CallFact &Fact, const CallFact *Transfer, State &S);
  void noteProgress(const CallFact &Fact, State &S);

  Domain &Values;
  Memory &Store;
  Datatypes &Types;
  HandleTracker &Handles;
  Recording &Log;
  BlockSizes &Sizes;
  const bool HasIntercommunicators, HasSessions;
  std::map<std::pair<mpi::ArgumentType, int64_t>, layout::Type> ArgumentLayouts;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_MPI_MPICALLS_H

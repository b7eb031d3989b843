// The part of MpiCalls that follows requests, and notes which transfer a status
// describes.

#include "flow/domain/Budgets.h"
#include "flow/mpi/MpiCalls.h"
#include "flow/mpi/Requests.h"

using namespace mpitc;
using namespace mpitc::flow;
using mpi::Role;

void MpiCalls::fillStatuses(const CallFact &Fact, const CallFact *Transfer,
                            State &S) {
  const Argument *Status = Fact.find(Role::Status);
  if (!Status)
    return;
  const int64_t Size = Fact.In->Function->Owner->StatusSize;
  const bool IsArray = Fact.routine().takesStatuses();
  const Value Unknown = Values.newBytes();
  if (Transfer && !IsArray)
    Values.noteSource(Unknown, *Transfer);
  Store.fill(S, *Status,
             Size > 0 && !IsArray ? std::optional(Int{Size}) : std::nullopt,
             Unknown);
}

llvm::SmallVector<std::pair<Value, const CallFact *>, 4>
MpiCalls::requestsOf(const CallFact &Fact, const State &S) {
  const Argument &Requests = *Fact.find(Role::Request);
  const layout::Type &Handle = layoutOf(mpi::ArgumentType::Datatype, Fact);
  const std::optional<int64_t> Count =
      Fact.find(Role::Count) ? Fact.known(Role::Count) : 1;
  llvm::SmallVector<std::pair<Value, const CallFact *>, 4> Found;
  if (!Requests.object() || !Count || *Count > budget::PendingTransfers)
    return Found;
  for (int64_t Next = 0; Next < *Count; ++Next) {
    Value At = Requests;
    At.dropView();
    At.Number = Values.Numbers.add(At.Number, {Next * Handle.Size});
    Found.emplace_back(At, Store.load(S, At, Handle).createdBy());
  }
  return Found;
}

void MpiCalls::setRequest(const Value &At, const CallFact &Transfer, State &S) {
  Store.store(S, At, layoutOf(mpi::ArgumentType::Datatype, Transfer).Size,
              {.Kind = Value::Form::MpiObject, .Target = &Transfer});
}

void MpiCalls::start(const CallFact &Fact, State &S) {
  for (const auto &[At, Prepared] : requestsOf(Fact, S)) {
    if (!Prepared || !Prepared->routine().Persistent)
      continue;
    // Each start is a transfer of its own, which completes by itself.
    CallFact &Started = Values.make(CallFact(*Prepared));
    Started.PathCondition = S.PathCondition;
    Started.Advanced = Progress::Pending;
    noteFreedBuffers(Started, S, Log);
    setRequest(At, Started, S);
    startTransfer(Started, S);
  }
}

void MpiCalls::complete(const CallFact &Fact, State &S) {
  const auto Requests = requestsOf(Fact, S);
  bool AreKnown = !Requests.empty() || Fact.known(Role::Count) == 0;
  for (const CallFact *Transfer : llvm::make_second_range(Requests))
    if (Transfer)
      Transfer->Advanced = Progress::MayBeComplete;
    else
      AreKnown = false;
  advanceTransfers(AreKnown ? Progress::Overtaken : Progress::MayBeComplete, S);
  forgetOutputs(Fact, S);
  for (const auto &[At, Transfer] : Requests)
    if (Transfer && Transfer->routine().Persistent)
      setRequest(At, *Transfer, S);
  fillStatuses(Fact,
               Fact.find(Role::Count) || Requests.empty()
                   ? nullptr
                   : Requests.front().second,
               S);
}

void MpiCalls::noteProgress(const CallFact &Fact, State &S) {
  const mpi::Routine &Routine = Fact.routine();
  if (Routine.Kind == mpi::Action::Finalize)
    advanceTransfers(Progress::MayBeComplete, S);
  if (Routine.Sides.empty() || Routine.Kind == mpi::Action::Pack)
    return;
  if (!Routine.Asynchronous) {
    advanceTransfers(Progress::Overtaken, S);
    fillStatuses(Fact, &Fact, S);
  } else if (Fact.find(Role::Request)) {
    storeOutput(Fact, Role::Request,
                {.Kind = Value::Form::MpiObject, .Target = &Fact}, S);
    if (!Routine.Persistent)
      startTransfer(Fact, S);
  }
}

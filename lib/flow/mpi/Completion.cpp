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

void MpiCalls::complete(const CallFact &Fact, State &S) {
  const Argument &Requests = *Fact.find(Role::Request);
  const layout::Type &Handle = layoutOf(mpi::ArgumentType::Datatype, Fact);
  const std::optional<int64_t> Count =
      Fact.find(Role::Count) ? Fact.known(Role::Count) : 1;
  bool AreKnown =
      Requests.object() && Count && *Count <= budget::PendingTransfers;
  const CallFact *Last = nullptr;
  for (int64_t Next = 0; AreKnown && Next < *Count; ++Next) {
    Value At = Requests;
    At.dropView();
    At.Number = Values.Numbers.add(At.Number, {Next * Handle.Size});
    Last = Store.load(S, At, Handle).createdBy();
    AreKnown = Last;
    if (Last)
      Last->Advanced = Progress::MayBeComplete;
  }
  advanceTransfers(AreKnown ? Progress::Overtaken : Progress::MayBeComplete, S);
  forgetOutputs(Fact, S);
  fillStatuses(Fact, Fact.find(Role::Count) ? nullptr : Last, S);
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

#include "flow/mpi/Requests.h"
#include "flow/domain/Budgets.h"

using namespace mpitc;
using namespace mpitc::flow;

static void forEachBuffer(const CallFact &Call,
                          llvm::function_ref<void(const Object &)> Visit) {
  for (const mpi::Side &Side : Call.routine().Sides)
    if (Side.Buffer != mpi::Absent && Call.Arguments[Side.Buffer].object())
      Visit(*Call.Arguments[Side.Buffer].object());
}

void flow::startTransfer(const CallFact &Call, State &S) {
  bool IsMortal = false;
  forEachBuffer(Call,
                [&](const Object &Buffer) { IsMortal |= !Buffer.Global; });
  if (IsMortal && S.Pending.size() < budget::PendingTransfers)
    S.Pending.push_back(&Call);
}

void flow::noteFreedBuffers(const CallFact &Call, const State &S,
                            Recording &Log) {
  forEachBuffer(Call, [&](const Object &Buffer) {
    if (Buffer.Freed && !S.find(Buffer) &&
        followsFrom(Buffer.Freed->PathCondition, S.PathCondition))
      Log.Facts.Memory.push_back({.Kind = MemoryFact::Form::Gone,
                                  .Call = &Call,
                                  .Memory = &Buffer,
                                  .PathCondition = S.PathCondition,
                                  .Where = Buffer.Freed->Where});
  });
}

void flow::advanceTransfers(Progress Reached, State &S) {
  llvm::erase_if(S.Pending, [&](const CallFact *Call) {
    Call->Advanced = std::max(Call->Advanced, Reached);
    return Call->Advanced == Progress::MayBeComplete;
  });
}

void flow::endLife(const Object &Memory, MemoryFact Event, State &S,
                   Recording &Log) {
  llvm::erase_if(S.Pending, [&](const CallFact *Call) {
    bool Uses = false;
    forEachBuffer(*Call,
                  [&](const Object &Buffer) { Uses |= &Buffer == &Memory; });
    if (Uses && Call->Advanced != Progress::MayBeComplete) {
      Event.Call = Call;
      Event.Memory = &Memory;
      Event.PathCondition = S.PathCondition;
      Event.Advanced = Call->Advanced;
      Log.Facts.Memory.push_back(Event);
    }
    return Uses;
  });
}

void flow::endLocals(const Activation &In, State &S, Recording &Log) {
  if (S.Pending.empty() || In.Function->IsMain)
    return;
  auto IsOwn = [&](const Object &O) {
    return O.Kind == Object::Form::Local && O.CreatedIn == &In;
  };
  llvm::SmallVector<const Object *, 4> Ending;
  for (const CallFact *Call : S.Pending)
    forEachBuffer(*Call, [&](const Object &Buffer) {
      if (IsOwn(Buffer))
        Ending.push_back(&Buffer);
    });
  for (const auto &[Variable, Held] : S.Objects)
    if (IsOwn(*Variable) &&
        llvm::StringRef(Variable->Declared->Type->Name)
            .ends_with(layout::AllocatableSuffix) &&
        !Held->Cells.empty() && Held->Cells[0].Holds.object())
      Ending.push_back(Held->Cells[0].Holds.object());
  for (const Object *Memory : Ending)
    endLife(*Memory, {.Kind = MemoryFact::Form::OutOfScope, .In = &In}, S, Log);
}

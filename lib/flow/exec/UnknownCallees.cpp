// The part of Interpreter that checks the message of a call whose body is not
// known: a virtual or indirect call, or one of a library that takes an MPI
// datatype. Only the facts are kept, and the call then counts as unknown as
// before.

#include "flow/domain/Provenance.h"
#include "flow/exec/Interpreter.h"
#include "models/Transfers.h"

using namespace mpitc;
using namespace mpitc::flow;

void Interpreter::tryTargets(Frame &F, const ir::Instruction &I,
                             const State &S) {
  const ir::Call &C = F.Function.Calls[I.Entry];
  const llvm::ArrayRef<const ir::Function *> Targets =
      Shared.Plans.targets().of(C);
  if (Targets.empty() || Log.OnlyLogs)
    return;
  // The object may be of any class, so nothing known of it holds for a target.
  std::vector<Value> Registers = S.Registers;
  bool IsFirstRecord = true;
  for (const ir::Argument &Actual : C.Arguments)
    if (Value &Passed = Registers[Actual.Value];
        Passed.object() && !C.Method.empty() &&
        (F.Function.Owner->IsFortran ? Passed.View && Passed.View->isRecord() &&
                                           std::exchange(IsFirstRecord, false)
                                     : Actual.Text.empty()))
      Passed = Value::pointer(Values.newObject(Object::Form::Foreign));
  const Int Class = Values.Numbers.unknown();
  const Recording::Mark Before = Log.mark();
  for (const auto [Position, Target] : llvm::enumerate(Targets)) {
    if (!shouldFollow(F, C, *Target, S))
      continue;
    State Entry = S;
    Entry.Registers.clear();
    Entry.Pending.clear();
    Entry.PathCondition = Values.Logic.assume(
        Values.Numbers.subtract(Class, {int64_t(Position)}), false,
        S.PathCondition, {Fork::Form::Branch, C.Where, &F.Active});
    runCallee(F, I, *Target, std::move(Entry), Registers, Targets.size());
  }
  // Each target is still a root, which answers for what it does by itself.
  Recording::Mark OnlyCalls = Before;
  OnlyCalls.Calls = Log.Facts.Calls.size();
  Log.undo(OnlyCalls);
}

/// \p C as a call of the routine of \p Model, whose arguments lie in the
/// registers from \p First on.
static ir::Call asTransfer(const ir::Call &C,
                           const models::LibraryTransfer &Model,
                           ir::Register First) {
  ir::Call Transfer{.Kind = ir::Call::Form::Direct,
                    .Routine = &Model.Routine,
                    .Where = C.Where};
  for (const int Position : Model.Positions) {
    Transfer.Arguments.push_back(
        Position == mpi::Absent ? ir::Argument() : C.Arguments[Position]);
    Transfer.Arguments.back().Value = First++;
  }
  return Transfer;
}

void Interpreter::recordLibraryTransfers(const Frame &F, const ir::Call &C,
                                         const ir::Callee &Called, State &S) {
  const ir::Register First = F.Function.RegisterCount;
  const auto [Entry, IsNew] = Shared.LibraryTransfers.try_emplace(&C);
  if (IsNew)
    for (models::LibraryTransfer &Model :
         models::transfersOf(Called.Identifier, C.Arguments.size())) {
      auto &[Kept, Transfer] =
          Entry->second.emplace_back(std::move(Model), ir::Call());
      Transfer = asTransfer(C, Kept, First);
    }
  for (const auto &[Model, Transfer] : Entry->second) {
    auto Read = [&](int Position) {
      if (Position == mpi::Absent)
        return Values.unknown(nullptr);
      const ir::Argument &Actual = C.Arguments[Position];
      if (!F.Function.Owner->IsFortran)
        return S.Registers[Actual.Value];
      if (!Actual.Type)
        return Values.unknown(nullptr);
      const Value Place = Values.toPointer(S.Registers[Actual.Value]);
      Value Loaded = Store.load(S, Place, *Actual.Type);
      Loaded.Provenance =
          provenanceOfLoad(Place, Loaded, *Actual.Type, F.Active);
      return Loaded;
    };
    const auto [Buffer, Count, Type] = Model.Positions;
    const Value Handle = Read(Type), Number = Read(Count);
    // These leave the type, or the count, to the library.
    if (Handle.datatype() && Handle.datatype()->isNull())
      continue;
    llvm::append_values(
        S.Registers, Value(S.Registers[C.Arguments[Buffer].Value]),
        Number.known() == -1 ? Values.unknown(nullptr) : Number, Handle);
    Mpi.record(Transfer, F.Active, LoopDepth > 0, S);
    S.Registers.resize(First);
  }
}

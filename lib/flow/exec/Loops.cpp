// A loop runs iteration by iteration while its test is decided and its end is
// near. Otherwise its body runs on ever less precise states until one stands
// for all iterations.

#include "flow/exec/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitc;
using namespace mpitc::flow;

States Interpreter::runPass(Frame &F, Pass &P, States Entering, bool IsFirst) {
  const Loop &L = *P.Over;
  llvm::SaveAndRestore Inside(F.Innermost, &P);
  llvm::SaveAndRestore Deeper(LoopDepth, LoopDepth + 1);
  llvm::SaveAndRestore Again(RepeatedPasses, RepeatedPasses + !IsFirst);
  const uint32_t FirstId = Values.newId();
  F.Waiting[L.Head] = std::move(Entering);
  runBlocks(F, L.Head, L.Last);
  States Back = takeWaiting(F, L.Head);
  if (L.ReachesDatatype)
    for (State &S : Back)
      Handles.recordFates(F.Active, F.FirstId, FirstId, S);
  return Back;
}

void Interpreter::deliverExits(Frame &F, Pass &P) {
  for (auto &[To, S] : P.Exits)
    deliver(F, To, std::move(S));
}

void Interpreter::runLoop(Frame &F, const Loop &L) {
  if (LoopDepth >= budget::LoopDepth) {
    Deadline = 0;
    return;
  }
  States Current = takeWaiting(F, L.Head);
  // A goto or a case label may lead into the middle.
  if (llvm::any_of(llvm::ArrayRef(F.Waiting).slice(L.Head, L.Last - L.Head + 1),
                   [](const States &Paths) { return !Paths.empty(); })) {
    Pass Partial{&L};
    for (State &S : runPass(F, Partial, {}, /*IsFirst=*/true))
      addPath(Current, std::move(S), F.Planned.Visible);
    deliverExits(F, Partial);
  }

  const int64_t Limit = isOverSoftBudget() ? 0
                        : L.Builds         ? budget::BuilderIterations
                                           : budget::Iterations;
  // The first iteration shows how long the steps of the counter are.
  uint64_t GapAtMost = !L.ReachesDatatype || Limit == 0 ? Limit : UINT64_MAX;
  for (int64_t Done = 0;
       !Current.empty() && Done <= Limit && !mustStop() && !isOverHardBudget();
       ++Done) {
    const Recording::Mark Before = Log.mark();
    Pass P{&L, GapAtMost};
    States Back = runPass(F, P, Current, Done == 0);
    if (P.Abandoned || (P.ForkedOut && !P.HeadDecided && !Back.empty())) {
      Log.undo(Before);
      break;
    }
    if (Done == 0 && GapAtMost == UINT64_MAX)
      GapAtMost = P.Gap - P.Gap / (Limit + 1) - (P.Gap > uint64_t(Limit));
    deliverExits(F, P);
    Current = std::move(Back);
  }
  for (State &S : Current)
    runWidened(F, L, std::move(S));
}

/// Whether each iteration adds one to \p Iterations, the symbol in \p Index,
/// and none leaves once the test on it has passed.
static bool countsToEnd(Counter Index, const Symbol &Iterations,
                        const State &Head, llvm::ArrayRef<State> Back,
                        llvm::ArrayRef<std::pair<ir::BlockId, State>> Exits) {
  const Int Now = Head.Registers[Index.In].Number;
  for (const State &S : llvm::make_second_range(Exits))
    for (Path D = S.PathCondition; D; D = D->Earlier)
      if (llvm::is_contained(
              llvm::map_range(D->Subject->Terms, std::mem_fn(&Term::Symbol)),
              &Iterations))
        return false;
  return !Back.empty() && llvm::all_of(Back, [&](const State &S) {
    const Int Next = S.Registers[Index.In].Number;
    return Next.Symbolic == Now.Symbolic &&
           typemap::subtract(Next.Constant, Now.Constant) == Index.Step;
  });
}

void Interpreter::runWidened(Frame &F, const Loop &L, State Head) {
  Widening Progress{llvm::BitVector(Head.Registers.size())};
  // Where MPI sees nothing, the first iteration is of no interest of its own.
  auto Widen = [&](unsigned R) {
    const Value Old = Head.Registers[R];
    Store.escape(Head, Old);
    Head.Registers[R] = Values.unknown(nullptr, Origin::Widened);
    Progress.Widened.set(R);
  };
  // A counter is still known to be no nearer than where it began.
  const std::vector<Value> Initial = Head.Registers;
  llvm::SmallVector<std::pair<Counter, const Symbol *>, 2> Counted;
  auto WidenCounters = [&] {
    for (const auto [R, Step] : L.Counters)
      if (Initial[R].Kind == Value::Form::Integer && Progress.Widened[R]) {
        Symbol &Iterations = Values.Numbers.newSymbol(Origin::Widened);
        Iterations.Bounds.Low = 0;
        Head.Registers[R].Number = Values.Numbers.addMultiple(
            Initial[R].Number, Iterations.value(), Step);
        Counted.push_back({{R, Step}, &Iterations});
      }
  };
  if (!L.ReachesDatatype) {
    for (unsigned R : L.Written.set_bits())
      if (Head.Registers[R].Kind == Value::Form::Integer)
        Widen(R);
    WidenCounters();
  }

  for (unsigned Number = isOverHardBudget() ? budget::WideningPasses + 1 : 0;
       !mustStop(); ++Number) {
    if (Number > budget::WideningPasses) {
      Store.forgetAll(Head);
      for (unsigned R : L.Written.set_bits())
        Widen(R);
    }
    const Recording::Mark Before = Log.mark();
    const uint32_t FirstId = Values.newId();
    Pass P{&L};
    const States Back = runPass(F, P, {Head}, Number == 0);
    for (const auto &[Index, Iterations] : Counted)
      Iterations->CountsToEnd =
          L.ReachesDatatype &&
          countsToEnd(Index, *Iterations, Head, Back, P.Exits);

    // Only a second iteration overwrites a handle that the first has made, or
    // uses one that the first is sure to free.
    if (Number == 0 && !Back.empty() &&
        llvm::any_of(Back.front().Handles, [&](const HandleState &H) {
          return H.Type->Id > FirstId
                     ? H.isOwned()
                     : Back.size() == 1 && H.FreedBy && H.FreedBy->InLoop;
        })) {
      Pass Second{&L};
      runPass(F, Second, {Back.front()}, /*IsFirst=*/false);
    }

    Progress.LostKnown = Progress.LostUnknown = false;
    for (const State &S : Back)
      Paths.join(Head, S, Origin::Widened, &Progress);
    // New unknowns matter once: decisions on the old ones may have steered the
    // first pass.
    const bool Steered = Progress.LostUnknown && Number == 0 &&
                         (L.ReachesDatatype || P.Exits.empty());
    if ((!Progress.LostKnown && !Steered) || Number > budget::WideningPasses)
      return deliverExits(F, P);
    if (Number > 0 || !L.ReachesDatatype)
      Log.undo(Before);
    else
      WidenCounters();
    if (isOverHardBudget())
      Number = budget::WideningPasses;
  }
}

#include "flow/prove/Roots.h"
#include "flow/domain/Domain.h"

using namespace mpitc;
using namespace mpitc::flow;
using mpi::Role;

bool flow::isLeftEmpty(const CallFact &Call, const mpi::Side &Side) {
  const Argument &Count = Call.Arguments[Side.Count];
  return Call.Arguments[Side.Buffer].known() == 0 ||
         (Count.known() == 0 && Count.SourceLiteral);
}

bool flow::mayBePlaceholder(const CallFact &Call, const mpi::Side &Side) {
  const Object *Buffer = Call.Arguments[Side.Buffer].object();
  return isLeftEmpty(Call, Side) ||
         (Buffer && Buffer->Declared &&
          Buffer->Size == Int{Buffer->Declared->Type->withoutArrays().Size});
}

bool flow::isAmongResults(const CallFact &Call, const mpi::Side &Side,
                          const Trace &Facts) {
  return !Call.Site->Arguments[Side.Buffer].IsOnlyUse &&
         !Call.Arguments[Side.Buffer].Passed && !isLeftEmpty(Call, Side) &&
         llvm::any_of(Facts.Calls, [&](const CallFact *Other) {
           return Other->In == Call.In && Other->Site != Call.Site &&
                  Other->Site->Routine == Call.Site->Routine &&
                  Other->PathCondition == Call.PathCondition &&
                  Other->find(Role::Root)->equals(*Call.find(Role::Root)) &&
                  Other->Arguments[Side.Buffer].object() &&
                  !mayBePlaceholder(*Other, Side);
         });
}

bool flow::isWorkersFunction(const CallFact &Call, const mpi::Side &Side,
                             WholeProgram &Whole) {
  if (rootOf(Call.In)->Function->IsMain || !mayBePlaceholder(Call, Side) ||
      !Call.Site->Arguments[Side.Buffer].IsOnlyUse)
    return false;
  return llvm::any_of(Whole.search().functions(), [&](const ir::Function *F) {
    return F != Call.In->Function &&
           llvm::any_of(F->Calls, [&](const ir::Call &Other) {
             return Other.Routine == Call.Site->Routine;
           });
  });
}

static bool isEquality(const Decision &D, Path PathCondition) {
  return D.Compares && rangeOf(*D.Subject, PathCondition).single();
}

/// Whether the root's \p Side has a block that was allocated once some unknown
/// had proved equal to a parameter that names the root.
static bool allocatesAsRoot(const CallFact &Call, const mpi::Side &Side) {
  const Argument &Root = *Call.find(Role::Root);
  const Object *Block = Call.Arguments[Side.Buffer].object();
  if (!Root.Passed || !Root.known() || !Block || !Block->Size ||
      Block->Size->known())
    return false;
  for (Path D = Block->CreatedOn; D; D = D->Earlier)
    if (isEquality(*D, Block->CreatedOn) && D->Within.single() == Root.known())
      return true;
  return false;
}

/// Whether the subject of \p D may be the rank, under whatever name.
static bool mayTestRank(const Decision &D, const CallFact &Call) {
  const Int Subject{0, D.Subject};
  if (D.Subject == Call.Rank.Symbolic)
    return true;
  // Neither a null handle nor an array that is not empty says who runs.
  if (!D.isChoice() || D.Subject == Call.Size.Symbolic ||
      Domain::predefinedOf(D.Within.Low) ||
      (Subject.symbol() && Subject.symbol()->IsDimension &&
       !admits(Call.PathCondition, *D.Subject, 0)))
    return false;
  // The root may come from the command line, and be compared with the rank.
  return D.Subject->From != Origin::Input || D.Kind == Fork::Form::Join ||
         llvm::is_contained(allFactors(Subject), Call.Rank.symbol());
}

bool flow::equatesWith(const Sum &Subject, int64_t Value, Int Peer,
                       Algebra &Numbers) {
  const Int Zero = Numbers.subtract({0, &Subject}, {Value});
  return Numbers.add(Peer, Zero).symbol() ||
         Numbers.subtract(Peer, Zero).symbol();
}

RootStatus flow::isRoot(const CallFact &Call, const mpi::Side &Side,
                        Algebra &Numbers) {
  using enum RootStatus;
  const Argument &Root = *Call.find(Role::Root);
  const Path PathCondition = Call.PathCondition;
  if (Root.known() && Root.known() < 0)
    return Root.known() == Call.In->Function->Owner->Library.Root ? Yes : No;
  if (Call.SpansWorld && Call.Rank.known())
    return Root.known() == Call.Rank.known() ? Yes : No;
  if (!Call.MayBeInter && allocatesAsRoot(Call, Side))
    return Yes;

  // Programs often keep the rank where we lose sight of it, and then compare
  // some unknown with the root. Across two groups, the root is in the other.
  RootStatus Result = Call.MayBeInter ? Perhaps : Yes;
  for (Path D = PathCondition; D; D = D->Earlier) {
    const Int Subject{0, D->Subject};
    const bool IsOwnRank = D->Subject == Call.Rank.Symbolic;
    // A number that sizes the root's buffer is rather that of the ranks.
    const std::optional<Int> Room = Call.Arguments[Side.Buffer].ObjectSize;
    if (!mayTestRank(*D, Call) || D->Kind == Fork::Form::LoopEntry ||
        (!IsOwnRank && Room && Side.Repeats == mpi::Blocks::PerRank &&
         llvm::is_contained(allFactors(*Room), Subject.symbol())))
      continue;
    if (Root.known() && Subject.symbol()) {
      const bool Admits = admits(PathCondition, *D->Subject, *Root.known());
      if (IsOwnRank && (!Admits || (D->Within.single() && !D->Excluded)))
        return !Admits ? No : Call.MayBeInter ? Perhaps : Yes;
      // A helper that is given its count serves the root of other callers.
      if (!Admits && (D->In == Call.In || !Call.Arguments[Side.Count].Passed))
        Result = Unlikely;
      // A flag that equals the root's number may as well say "not the root".
      if (IsOwnRank || (Admits && isEquality(*D, PathCondition) &&
                        !mayBePlaceholder(Call, Side)))
        continue;
    } else if (D->Within.single() &&
               equatesWith(*D->Subject, D->Within.Low, Root.Number, Numbers)) {
      return D->Excluded ? No : Yes;
    }
    Result = std::min(Result, Perhaps);
  }
  // Programs often give the root and the workers a function each.
  return !rootOf(Call.In)->Function->IsMain && isLeftEmpty(Call, Side) ? No
                                                                       : Result;
}

bool flow::hasRootsStoredRank(const CallFact &Call, const WholeProgram &Whole) {
  const std::optional<int64_t> Root = Call.known(Role::Root);
  for (Path D = Call.PathCondition; D && Root && Call.SpansWorld;
       D = D->Earlier)
    if (const Symbol *Tested = Int{0, D->Subject}.symbol();
        Tested && D->Left.single() == Root && Whole.IsStoredRank(*Tested))
      return true;
  return false;
}

bool flow::admitsWorker(const CallFact &Call, Path PathCondition) {
  const std::optional<int64_t> Root = Call.known(Role::Root);
  if (!Root || *Root < 0 || Call.MayBeInter || !Call.Rank.Symbolic ||
      rangeOf(*Call.Size.Symbolic, PathCondition).High < 2)
    return false;
  for (Path D = PathCondition; D; D = D->Earlier)
    if (D->Kind != Fork::Form::Actual && D->Kind != Fork::Form::LoopEntry &&
        D->Subject != Call.Rank.Symbolic && D->Subject != Call.Size.Symbolic)
      return false;
  return rangeOf(*Call.Rank.Symbolic, PathCondition).single() != Root;
}

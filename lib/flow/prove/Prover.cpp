#include "flow/prove/Prover.h"
#include "flow/prove/Excess.h"
#include "flow/prove/LastIteration.h"
#include "flow/prove/Roots.h"
#include "flow/prove/Witness.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::flow;
using enum Assumption::Form;
using mpi::Role;

void Claim::restOn(const Assumption *List) {
  for (; List; List = List->Next)
    Assumed.push_back(*List);
}

void Proof::assume(Assumption New) {
  NeedsWholeProgram |= New.Kind == SizeFromSetters ||
                       New.Kind == MirroredCounts ||
                       New.Kind == TypeFromSetters || New.Kind == TwoRanks ||
                       New.Kind == GenericTemplate || New.Kind == CalleeReturns;
  if (llvm::none_of(Assumed,
                    [&](const Assumption &Old) { return Old.isSame(New); }))
    Assumed.push_back(New);
}

static Assumption about(Assumption::Form Kind, const Decision &D) {
  return {Kind, D.Where, D.Holds};
}

Prover::Prover(const Trace &Facts) : Facts(Facts) {
  for (const CallFact *Call : Facts.Calls) {
    FactsAt[{Call->Site, Call->In->CalledAt}].push_back(Call);
    for (const Argument &Actual : Call->Arguments)
      if (Actual.object() && Call->routine().Kind != mpi::Action::Complete)
        FactsWith[{Call->In, Actual.object()}].push_back(Call);
  }
}

/// Whether \p Other is free of the fault of \p Call only because there was
/// nothing to judge: MPI has ended, it has no buffer, no data or no known
/// status, it is only the first iteration of a loop, or it takes the handle
/// from a variable that \p Call has found empty and filled.
static bool isVacuous(const CallFact &Other, const CallFact &Call) {
  if ((Other.Finalized && !Call.Finalized) || (Call.Queried && !Other.Queried))
    return true;
  return llvm::any_of(
      llvm::zip(Call.routine().Parameters, Call.Arguments, Other.Arguments),
      [](const auto &Each) {
        const auto &[Expected, Ours, Theirs] = Each;
        if (Expected.Plays == Role::Buffer)
          return (Ours.object() && Theirs.known() == 0) ||
                 (firstCounter(Ours.Number) && !firstCounter(Theirs.Number));
        if (Expected.Plays == Role::Count)
          return Theirs.known() == 0 && Ours.known() != 0;
        const Datatype *A = Ours.datatype(), *B = Theirs.datatype();
        if (!Theirs.FromSlot || Ours.FromSlot || !A || !A->Built)
          return false;
        return B ? B->Built && A->Built->Site == B->Built->Site
                 : decides(A->Built->PathCondition, *Theirs.Number.Symbolic);
      });
}

/// Whether \p Other has the message of the \p Fault, and is right only as it
/// lacks a neighbour.
static bool lacksPeer(const CallFact &Other, const Claim &Fault) {
  const CallFact &Call = *Fault.Call;
  const bool IsOfMemory = Fault.Buffer || Fault.Kind != Claim::Form::Mismatch;
  const std::optional<int64_t> Null =
      Call.In->Function->Owner->Library.ProcNull;
  auto Lacks = [&](Role Peer) {
    return Null && Other.known(Peer) == Null && Call.known(Peer) != Null;
  };
  auto Agrees = [&](const mpi::Side &Each) {
    if ((!Each.Reads || Lacks(Role::Destination)) &&
        (!Each.Writes || Lacks(Role::Source)))
      return true;
    const Argument &Ours = Call.Arguments[Each.Buffer],
                   &Theirs = Other.Arguments[Each.Buffer];
    return Call.Arguments[Each.Count].equals(Other.Arguments[Each.Count]) &&
           (!IsOfMemory || (Ours.Number == Theirs.Number &&
                            Ours.ObjectSize == Theirs.ObjectSize));
  };
  return (Lacks(Role::Source) || Lacks(Role::Destination)) &&
         llvm::all_of(Call.routine().Sides, [&](const mpi::Side &Each) {
           return Each.Buffer == mpi::Absent || Each.Count == mpi::Absent ||
                  Agrees(Each);
         });
}

/// Whether \p Other has room only as a block is never made empty, like one of
/// `max(1, n)` elements.
static bool hasSpareElement(const CallFact &Other, const CallFact &Call,
                            Reasoner &Logic) {
  const Argument *Count = Call.find(Role::Count);
  return Count && Count->Number.Symbolic &&
         Logic.range(Count->Number, Call.PathCondition).High ==
             Range::Highest &&
         Logic.range(Count->Number, Other.PathCondition).High <= 1;
}

/// Whether \p Other may be another iteration of the same run of a loop. One
/// that has missed a join, or the branch on which a buffer was allocated, is
/// not.
static bool mayFollowInLoop(const CallFact &Other, const CallFact &Call,
                            Reasoner &Logic) {
  if (!Call.InLoop || findConditions(Call.PathCondition,
                                     {.Passing = {Other.PathCondition}}, Logic))
    return false;
  // Paths that have met may have parted for the very reason that matters.
  for (Path D = Call.PathCondition; D; D = D->Earlier)
    if (D->Kind == Fork::Form::Join && !D->IsRepeated &&
        !implies(Other.PathCondition, *D))
      return false;
  for (const auto &[Ours, Theirs] : llvm::zip(Call.Arguments, Other.Arguments))
    if (Ours.object() && Ours.object() != Theirs.object())
      for (Path D = Ours.object()->CreatedOn; D; D = D->Earlier)
        if (D->isChoice() && !D->IsRepeated &&
            !implies(Other.PathCondition, *D))
          return false;
  return true;
}

/// Whether a function may choose between the two calls by a tag that tells it
/// what their buffer holds.
static bool standsIn(const CallFact &Other, const Claim &Fault,
                     Algebra &Numbers) {
  using enum mpi::Action;
  const CallFact &Call = *Fault.Call;
  if (!Call.In->Function->Owner->IsFortran)
    return std::minmax({Call.routine().Kind, Other.routine().Kind}) !=
           std::pair(Send, Receive);
  // Fortran passes no tags, but much code chooses the routine or the peer.
  // A branch may scale the index, as in `words(2 * i - 1)` for `words(i)`.
  auto NamesInBuffer = [&](const CallFact &Of) {
    std::string Letters =
        llvm::StringRef(
            Of.Site->Arguments[Fault.Buffer - Call.Arguments.data()].Text)
            .lower();
    llvm::erase_if(Letters, std::not_fn(llvm::isAlpha));
    return Letters;
  };
  return &Call.routine() == &Other.routine() && Call.InLoop == Other.InLoop &&
         NamesInBuffer(Call) == NamesInBuffer(Other) &&
         llvm::all_of(std::array{Role::Op, Role::Destination, Role::Source},
                      [&](Role Each) {
                        const Argument *A = Call.find(Each),
                                       *B = Other.find(Each);
                        return !A || A->equals(*B) ||
                               (A->Number.Symbolic &&
                                Numbers.areAlike(A->Number, B->Number));
                      });
}

/// Whether \p Pointer leads to one number in a global or a COMMON block.
static bool isScalar(const Value &Pointer) {
  const ir::Global &Whole = *Pointer.object()->Global;
  const layout::Type &Type = *Whole.Declared.Type;
  return Pointer.Number.known() &&
         (Whole.IsCommon
              ? !layout::leafAt(Type, Pointer.Number.Constant).InArray
              : layout::uniformScalar(Type) == &Type);
}

Outcomes Prover::compare(const Claim &Fault, FailsTest FailsAlike,
                         Proof &Result) const {
  const CallFact &Call = *Fault.Call;
  const Path Faulty = Call.PathCondition;
  Outcomes Others;
  for (const CallFact *Other : FactsAt.lookup({Call.Site, Call.In->CalledAt})) {
    if (!Call.isSameCall(*Other))
      continue;
    if (FailsAlike(*Other))
      Others.Failing.push_back(Other->PathCondition);
    else if (isVacuous(*Other, Call) || lacksPeer(*Other, Fault) ||
             (Fault.RootSide && isRoot(*Other, *Fault.RootSide,
                                       *Facts.Numbers) == RootStatus::No) ||
             (Fault.Kind == Claim::Form::Excess &&
              hasSpareElement(*Other, Call, *Facts.Logic)) ||
             mayFollowInLoop(*Other, Call, *Facts.Logic))
      continue;
    else if (Call.routine().Collective &&
             Other->AssumedSize < Call.AssumedSize &&
             !rangeOf(*Call.Size.Symbolic, Faulty).single())
      // A program need not run on more ranks than it has room for.
      Result.assume({UnlimitedRanks});
    else
      Others.Passing.push_back(Other->PathCondition);
  }
  if (!Fault.Buffer)
    return Others;
  // A global that the function names itself has no tag, but the branch around
  // the call may be dead in this build.
  const bool IsNamed = Fault.Buffer->object()->Global && !Fault.Buffer->Passed;
  // Only the length of an array may be another in another build.
  if (IsNamed && Fault.Kind == Claim::Form::Excess && isScalar(*Fault.Buffer))
    return Others;
  Path Last = Faulty;
  while (Last && !Last->isChoice())
    Last = Last->Earlier;
  // A test of the buffer's length is no tag.
  if (const std::optional<Int> Size = Fault.Buffer->ObjectSize;
      Last && Size &&
      llvm::any_of(allFactors({0, Last->Subject}), [&](const Symbol *Tested) {
        return llvm::is_contained(allFactors(*Size), Tested);
      }))
    return Others;
  for (const CallFact *Other :
       FactsWith.lookup({Call.In, Fault.Buffer->object()}))
    if (Other->Site != Call.Site && Last && !FailsAlike(*Other) &&
        standsIn(*Other, Fault, *Facts.Numbers) &&
        (IsNamed ? contradicts(*Last, Other->PathCondition)
                 : areExclusive(Faulty, Other->PathCondition)))
      Others.Passing.push_back(Other->PathCondition);
  return Others;
}

void Prover::weighReturn(const Decision &Return, Proof &Result) const {
  using enum ir::Termination::Answer;
  const ir::Callee &Called = *Return.Subject->Terms[0].Symbol->Callee;
  const ir::Termination::Answer Ends = Facts.Whole->terminationOf(Called);
  if (Ends == NeverReturns)
    Result.Answer = Proof::Form::Refuted;
  else if (Ends == MayStop)
    Result.assume({CalleeReturns, Return.Where});
}

/// Whether \p D is what a chain of tests leaves over, which is often no case.
static bool matchesNoCase(const Decision &D, Path Whole) {
  unsigned Cases = 0;
  for (Path Each = Whole; Each; Each = Each->Earlier)
    Cases += Each->Subject == D.Subject && Each->Excluded;
  return Cases > 1 && !rangeOf(*D.Subject, Whole).single();
}

/// Whether \p D lies in code that serves other callers or types too, so that
/// its branch may be dead for those of the \p Fault.
static bool isInSharedCode(const Decision &D, const Claim &Fault) {
  return D.In && (D.In->Function->IsInstantiation ||
                  (D.In->Depth > 0 && D.In != Fault.Holder));
}

void Prover::weighChoices(const Claim &Fault, llvm::ArrayRef<Path> Choices,
                          Path Whole, Proof &Result) const {
  if (areFree(Choices)) {
    if (!hasWitness(Choices, Whole))
      Result.Answer = std::max(Result.Answer, Proof::Form::Open);
    for (const Path D : llvm::reverse(Choices))
      Result.assume(about(FreeInput, *D));
    return;
  }
  // The last branch is not dead, so the tests that lead to it can all pass.
  const Decision &Last = *Choices.front();
  for (const Path D : llvm::reverse(Choices)) {
    const Origin From = D->Subject->From;
    Assumption::Form Kind = BranchTaken;
    if (From == Origin::Unread)
      Kind = AbsentType;
    else if (From > Origin::Opaque)
      Kind = From == Origin::Merged ? Merged : Widened;
    else if (From == Origin::Parameter && Facts.HasSkippedCaller)
      Kind = NoCaller;
    else if (D->Subject != Last.Subject && !guards(*D, Last))
      Kind = UnrelatedConditions;
    else if (From <= Origin::Input)
      Kind = FreeInput;
    else if (Fault.Kind >= Claim::Form::Unset &&
             Fault.Kind <= Claim::Form::AfterFinalize)
      Kind = UnrelatedGuard;
    else if (isInSharedCode(*D, Fault) || Fault.Buffer)
      Kind = CallerTakesBranch;
    else if (matchesNoCase(*D, Whole))
      Kind = NoCaseMatches;
    else if (D->IsRepeated)
      Kind = BranchRepeats;
    Result.assume(about(Kind, *D));
  }
}

/// Whether \p D may be what keeps the program from the \p Fault, although no
/// other path shows that: a test of a flag that is set with the missing value.
static bool mayKnowBetter(const Decision &D, const Claim &Fault) {
  const CallFact &Call = *Fault.Call;
  switch (Fault.Kind) {
  case Claim::Form::Missing:
    return D.Subject->From > Origin::Parameter;
  case Claim::Form::AfterFinalize:
    // A test of the handle or of an argument does not say that MPI has ended.
    return D.Subject->From > Origin::Input &&
           !implies(Call.Finalized->PathCondition, D) &&
           llvm::none_of(D.Subject->Terms, [](const Term &T) {
             return T.Symbol->ReadFrom ||
                    (T.Symbol->Kind == Symbol::Form::Address &&
                     T.Symbol->Alone.From == Origin::Parameter);
           });
  case Claim::Form::Excess:
    // A caller that knows its own communicator to be small passes a dummy.
    return Fault.Buffer && Fault.Buffer->ObjectSize &&
           Fault.Buffer->ObjectSize->known() &&
           D.Subject == Call.Size.Symbolic && !Call.SpansWorld &&
           Call.Comm.origin() >= Origin::Opaque && D.In && D.In->Depth > 0;
  default:
    return false;
  }
}

void Prover::weighRanks(const CallFact &Call, Proof &Result) const {
  const Path Faulty = Call.PathCondition;
  if (Facts.Logic->range(Call.Size, Faulty).Low >= Call.AssumedSize)
    return;
  // Across two groups, the size that counts is the other one's.
  Result.assume({Call.MayBeInter ? UnlimitedRanks : TwoRanks});
  if (Call.SpansWorld && Facts.Whole->isSerial())
    Result.Answer = Proof::Form::Refuted;
  for (Path D = withAssumedSize(Call, Facts); D != Faulty; D = D->Earlier)
    if (D->Kind == Fork::Form::Return)
      weighReturn(*D, Result);
  // The program may keep the size where we lose sight of it.
  for (Path D = Faulty; D; D = D->Earlier)
    if (const Symbol *Tested = Int{0, D->Subject}.symbol();
        Tested && D->isChoice() && Tested->Alone.From > Origin::Input &&
        Tested->Bounds.High > 1 && D->Left.High >= 1 &&
        D->Left.High < Call.AssumedSize)
      Result.assume({UnlimitedRanks, D->Where});
}

void Prover::weighRoot(const Claim &Fault, bool IsChosen, Proof &Result) const {
  const CallFact &Call = *Fault.Call;
  const mpi::Side &Side = *Fault.RootSide;
  if (isWorkersFunction(Call, Side, *Facts.Whole))
    Result.assume({RootIsNoWorker});
  const RootStatus Status = isRoot(Call, Side, *Facts.Numbers);
  if (Status == RootStatus::Yes)
    return;
  if (hasRootsStoredRank(Call, *Facts.Whole) && !IsChosen &&
      !mayBePlaceholder(Call, Side))
    return Result.assume({RootCalls});
  // Workers would not allocate what they do not use.
  const Object *Buffer = Call.Arguments[Side.Buffer].object();
  const bool IsUsed = isAmongResults(Call, Side, Facts);
  IsChosen |= Status == RootStatus::Unlikely && !IsUsed &&
              !(Buffer && !Buffer->Declared && Buffer->CreatedIn == Call.In);
  // The root must make some such call. Is there another one for it nearby?
  auto MayBeRoots = [&](const CallFact *Other) {
    return Other->Site->Routine == Call.Site->Routine &&
           !Other->isSameCall(Call) && !isLeftEmpty(*Other, Side) &&
           (Other->In->Caller == Call.In->Caller ||
            Other->In->Caller == Call.In || Other->In == Call.In->Caller) &&
           // One that also runs along with this call does not stand for it.
           llvm::all_of(FactsAt.lookup({Other->Site, Other->In->CalledAt}),
                        [&](const CallFact *Each) {
                          return !Each->isSameCall(*Other) ||
                                 areExclusive(Call.PathCondition,
                                              Each->PathCondition);
                        });
  };
  Result.assume({IsChosen || (mayBePlaceholder(Call, Side) && !IsUsed) ||
                         llvm::any_of(Facts.Calls, MayBeRoots)
                     ? RootIsNoWorker
                     : RootCalls});
}

Proof Prover::prove(const Claim &Fault, FailsTest FailsAlike) const {
  const CallFact &Call = *Fault.Call;
  const bool IsLeak = Fault.Kind == Claim::Form::Leak;
  Proof Result;
  Claim Used{.Assumed = Fault.Assumed};
  for (const Argument &Actual : Call.Arguments)
    if (Actual.datatype() && !IsLeak) {
      Used.restOn(Actual.Assumed);
      Used.restOn(Actual.datatype()->Assumed);
    }
  for (const Assumption &Each : Used.Assumed)
    Result.assume(Each);
  if (Facts.As)
    Result.assume({SmallJob});
  if (Fault.Kind == Claim::Form::Unconditional)
    return Result;

  const Path Faulty = IsLeak ? Fault.Lost : Call.PathCondition;
  const Outcomes Others =
      IsLeak ? Fault.Others : compare(Fault, FailsAlike, Result);
  const auto Conditions = findConditions(Faulty, Others, *Facts.Logic);
  if (!Conditions)
    Result.assume({Merged});
  llvm::SmallVector<Path, 4> Choices;
  for (const Path D : Conditions.value_or(Choices))
    if (D->isChoice())
      Choices.push_back(D);
    else
      weighReturn(*D, Result);
  // Whatever decides that a type is made may also decide that it is freed.
  for (Path D = Call.PathCondition; D && IsLeak && !Choices.empty();
       D = D->Earlier)
    if (D->isChoice() && !guards(*D, *Choices.front()) &&
        !Others.failsEitherWay(*D))
      Choices.push_back(D);
  if (!Choices.empty())
    weighChoices(Fault, Choices, Faulty, Result);

  for (Path D = Faulty; D; D = D->Earlier)
    if (D->isChoice() && mayKnowBetter(*D, Fault) && !Others.failsEitherWay(*D))
      Result.assume(about(UnrelatedGuard, *D));
    // Unlike other branches, one of these two is dead in every build.
    else if (D->isChoice() && !D->IsGuard &&
             D->Subject->From == Origin::Unread && !Others.failsEitherWay(*D))
      Result.assume(about(AbsentType, *D));
    // What follows MPI_Finalize on its branch is mostly the end.
    else if (D->Kind == Fork::Form::Return &&
             Fault.Kind == Claim::Form::AfterFinalize &&
             !implies(Call.Finalized->PathCondition, *D))
      weighReturn(*D, Result);
  if (Fault.NeedsRanks)
    weighRanks(Call, Result);
  if (Fault.RootSide)
    weighRoot(Fault, !Choices.empty(), Result);
  return Result;
}

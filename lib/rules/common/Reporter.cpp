#include "rules/common/Reporter.h"
#include "flow/LastIteration.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include <map>

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Origin;
using flow::Path;

/// Callers that get a note: the nearest say the most.
static constexpr unsigned CallerNotes = 3;
/// Paths on which one finding is weighed. Nested loops repeat it on thousands.
static constexpr size_t WeighedPaths = 64;

static bool areOpposite(const CallFact &A, const CallFact &B) {
  using enum mpi::Action;
  const std::pair Both(A.routine().Does, B.routine().Does);
  return Both == std::pair(Send, Receive) || Both == std::pair(Receive, Send);
}

Evidence rules::absenceOf(const flow::Value &Given, const CallFact &Call) {
  const bool IsOwn =
      Given.object() ? Given.object()->MadeIn == Call.In : !Given.Passed;
  return IsOwn ? Evidence::OwnAbsence : Evidence::Absence;
}

bool rules::isWrittenIn(const CallFact &Call, int Position,
                        const flow::Value &Given) {
  return Given.Spelled && Given.Spelled->Written.key() ==
                              Call.Site->Arguments[Position].Written.key();
}

Finding &Reporter::reportTrusted(const Blame &At, Check Of, Level How,
                                 std::string Message) {
  const CallFact &Call = At.mpiCall();
  Level &Gravest = Levels.try_emplace({&Call, Of}, How).first->second;
  Gravest = std::min(Gravest, How);
  Candidates.push_back({{.Of = Of,
                         .How = How,
                         .Where = At.site().Where,
                         .Message = std::move(Message),
                         .Function = At.holder().Of->Signature,
                         .Subject = At.subject(),
                         .Mpi = {Call.Site->Where, Call.In->Of->Name}},
                        At});
  return Candidates.back().Found;
}

Finding &Reporter::report(const Blame &At, Check Of, Level How,
                          std::string Message, Evidence Needs) {
  Finding &Found = reportTrusted(At, Of, How, std::move(Message));
  Candidates.back().Needs = Needs;
  return Found;
}

bool Reporter::failsAlike(const CallFact &Other, const Candidate &C) const {
  const auto Known = Levels.find({&Other, C.Found.Of});
  return Known != Levels.end() && Known->second == C.Found.How;
}

void Reporter::indexFacts() {
  for (const CallFact *Call : Facts.Calls) {
    FactsAt[{Call->Site, Call->In->CalledAt}].push_back(Call);
    for (const flow::Argument &Given : Call->Arguments)
      if (Given.object())
        FactsWith[{Call->In, Given.object()}].push_back(Call);
  }
}

/// A choice of the routine, the operation or the peer is no tag for the buffer.
static bool differOnlyInData(const CallFact &A, const CallFact &B,
                             flow::Algebra &Numbers) {
  using enum mpi::Role;
  return &A.routine() == &B.routine() &&
         llvm::all_of(std::array{Op, Destination, Source}, [&](mpi::Role Each) {
           const flow::Argument *Own = A.find(Each), *Other = B.find(Each);
           // A variable that is read again after a call is still the same.
           return !Own || Own->equals(*Other) ||
                  (Own->Number.Symbolic && Numbers.timeless(Own->Number) ==
                                               Numbers.timeless(Other->Number));
         });
}

std::vector<const CallFact *>
Reporter::rivalsOf(const CallFact &Call, const flow::Argument *Buffer) const {
  std::vector<const CallFact *> Rivals =
      FactsAt.lookup({Call.Site, Call.In->CalledAt});
  llvm::erase_if(
      Rivals, [&](const CallFact *Other) { return !Call.isSameCall(*Other); });
  // A function may switch on a tag that its caller passes along with the
  // buffer.
  // A global that it names itself has no such tag, but `if (dim == 3)` may be
  // dead.
  const bool IsOwn =
      Buffer && Buffer->object() && Buffer->object()->Global && !Buffer->Passed;
  auto MayBeTagged = [&](const CallFact &Other) {
    return !Call.In->Of->Owner->IsFortran ||
           differOnlyInData(Call, Other, numbers());
  };
  if (Buffer)
    for (const CallFact *Other : FactsWith.lookup({Call.In, Buffer->object()}))
      if (Other->Site != Call.Site && !areOpposite(*Other, Call) &&
          (IsOwn
               ? turnsOffLast(Call.Taken, Other->Taken)
               : MayBeTagged(*Other) && choosesMore(Call.Taken, Other->Taken) &&
                     choosesMore(Other->Taken, Call.Taken)))
        Rivals.push_back(Other);
  return Rivals;
}

static bool isHarmless(const flow::Decision &Guard, Evidence Needs) {
  const Origin From = Guard.Subject->From;
  return Needs == Evidence::Root
             ? From == Origin::Input
             : From <= (Needs == Evidence::Finalization ? Origin::Input
                                                        : Origin::Parameter);
}

/// Whether \p Other is free of the fault of \p Call only because there was
/// nothing to judge: MPI has ended, it has no buffer or no data, it is only the
/// first iteration of a loop, or it takes the handle from a variable that \p
/// Call has found empty and filled.
static bool isVacuous(const CallFact &Other, const CallFact &Call) {
  if (Other.Finalized && !Call.Finalized)
    return true;
  return llvm::any_of(
      llvm::zip(Call.routine().Parameters, Call.Arguments, Other.Arguments),
      [](const auto &Each) {
        const auto &[Expected, Own, Theirs] = Each;
        if (Expected.Plays == mpi::Role::Buffer)
          return (Own.object() && Theirs.known() == 0) ||
                 (flow::firstCounter(Own.Number) &&
                  !flow::firstCounter(Theirs.Number));
        if (Expected.Plays == mpi::Role::Count)
          return Theirs.known() == 0 && Own.known() != 0;
        const flow::Datatype *A = Own.datatype(), *B = Theirs.datatype();
        if (!Theirs.FromSlot || Own.FromSlot || !A || !A->Built)
          return false;
        return B ? B->Built && A->Built->Site == B->Built->Site
                 : flow::decides(A->Built->Taken, *Theirs.Number.Symbolic);
      });
}

bool Reporter::isGuarded(const Candidate &C) const {
  const CallFact &Call = C.At.mpiCall();
  const bool AfterEnd = C.Needs == Evidence::Finalization;
  for (Path D = Call.Taken; D && !(AfterEnd && D == Call.Finalized->Taken);
       D = D->Earlier) {
    if (D->EntersLoop || isHarmless(*D, *C.Needs))
      continue;
    // A test of the handle or of an argument is no flag that says MPI has
    // ended.
    if (AfterEnd && llvm::any_of(D->Subject->Terms, [](const flow::Term &T) {
          return T.Of->ReadFrom || (T.Of->Is == flow::Symbol::Form::Address &&
                                    T.Of->Alone.From == Origin::Parameter);
        }))
      continue;
    const bool FailsEitherWay =
        llvm::any_of(rivalsOf(Call, nullptr), [&](const CallFact *Other) {
          return failsAlike(*Other, C) &&
                 flow::exclude(Call.Taken, Other->Taken, *D->Subject);
        });
    if (!FailsEitherWay)
      return true;
  }
  return false;
}

/// Whether a callee makes \p Call only for some sizes of a communicator that
/// the program has made. Its caller may know the size, and pass a placeholder
/// for a buffer.
static bool asksForOwnSize(const CallFact &Call) {
  if (!Call.Size.Symbolic || Call.Comm.origin() != Origin::Opaque)
    return false;
  for (Path D = Call.Taken; D; D = D->Earlier)
    if (D->InSharedCode && !D->EntersLoop && D->Subject == Call.Size.Symbolic)
      return true;
  return false;
}

bool Reporter::isTrusted(const Candidate &C) const {
  const bool MayBePlaceholder =
      C.Buffer && C.Buffer->ObjectSize && C.Buffer->ObjectSize->known();
  if (C.Found.Of == diagnostics::Check::BufferOverrun && MayBePlaceholder &&
      asksForOwnSize(C.At.mpiCall()))
    return false;
  if (!C.Needs)
    return true;
  const CallFact &Call = C.At.mpiCall();
  if (C.Needs >= Evidence::Absence && isGuarded(C))
    return false;

  llvm::SmallVector<Path, 8> Good;
  for (const CallFact *Other : rivalsOf(Call, C.Buffer)) {
    if (failsAlike(*Other, C) ||
        (Other->Site == Call.Site && isVacuous(*Other, Call)))
      continue;
    // Two paths that agree have lost the decision between them in a merge.
    if (Other->Site == Call.Site && !Call.InLoop &&
        !partsFreely(Call.Taken, Other->Taken, Origin::Opaque))
      return false;
    // A program need not run on more ranks than it has room for.
    if (Call.routine().Collective && Other->AssumedSize < Call.AssumedSize &&
        Call.Size.Symbolic &&
        !flow::rangeOf(*Call.Size.Symbolic, Call.Taken).single())
      return false;
    Good.push_back(Other->Taken);
  }
  if (C.Needs == Evidence::OwnAbsence && !Good.empty() && isGuarded(C))
    return false;
  if (C.Needs == Evidence::Values && !C.Buffer && !Good.empty() &&
      hangsOnOneChoice(Call.Taken, Good))
    return true;
  return rules::isTrusted(Call.Taken, Good,
                          C.Needs == Evidence::History ? Origin::Parameter
                                                       : Origin::Input);
}

static void noteCallers(const flow::Activation *In, Finding &Found) {
  for (unsigned Made = 0; In && Made < CallerNotes; In = In->Caller, ++Made) {
    const ir::Function &F = *In->Of;
    if (F.IsInstantiation)
      Found.note(In->CalledAt ? In->CalledAt->Where : F.InstantiatedAt,
                 "in instantiation of " + quote(F.Name) + " requested here");
    else if (In->CalledAt &&
             In->CalledAt->Where.key() != In->Caller->Of->Where.key())
      Found.note(In->CalledAt->Where, quote(F.Name) + " is called here");
  }
}

/// Puts first the notes that lead from the blamed call down to MPI's.
static void noteWayDown(const Blame &At, Finding &Found) {
  std::string Callee = At.mpiCall().routine().Name;
  ir::Span Where = At.mpiCall().Site->Where;
  for (const flow::Activation *In = At.mpiCall().In; In != &At.holder();
       In = In->Caller) {
    if (Where.File)
      Found.Notes.insert(
          Found.Notes.begin(),
          {Where, formatv("{0} calls {1} here", quote(In->Of->Name), Callee)});
    Callee = quote(In->Of->Name);
    Where = In->CalledAt->Where;
  }
}

static Reported finish(Finding Found, const Blame &At) {
  noteWayDown(At, Found);
  noteCallers(&At.holder(), Found);
  // Only what a rule has added to the subject is the same from every function.
  llvm::StringRef Part = Found.Subject;
  Part.consume_front(At.subject());
  const CallFact &Call = At.mpiCall();
  // A function that runs alone finds in a member what its callers leave there,
  // and so may only seem to have their wrong datatype by itself.
  const bool IsCallers =
      At.isThroughMember() && Found.Of != Check::BufferOverrun;
  Reported Result{.Inside = IsCallers ? 0 : Call.In->Depth - At.holder().Depth};
  for (const flow::Activation *In = Call.In; In; In = In->Caller)
    Result.SeenFrom.emplace_back(
        In->Of, llvm::hash_combine(hashOfChain(Call, In), Found.Of, Found.How,
                                   At.position(), Part));
  Result.Found = std::move(Found);
  return Result;
}

std::vector<Reported> Reporter::takeTrusted() {
  if (!Candidates.empty())
    indexFacts();
  std::map<std::tuple<size_t, std::string, std::string, std::string>,
           llvm::SmallPtrSet<Path, 4>>
      Weighed;
  std::vector<Reported> Kept;
  for (Candidate &C : Candidates) {
    const CallFact &Call = C.At.mpiCall();
    auto &Paths = Weighed[{hashOfChain(Call), C.Found.Message, C.Found.Subject,
                           C.Found.Cause}];
    if (Paths.size() < WeighedPaths && Paths.insert(Call.Taken).second &&
        isTrusted(C))
      Kept.push_back(finish(std::move(C.Found), C.At));
  }
  return Kept;
}

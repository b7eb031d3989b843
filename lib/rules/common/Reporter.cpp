#include "rules/common/Reporter.h"
#include "rules/common/Policy.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include <map>

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Path;

/// Callers that get a note: the nearest say the most.
static constexpr unsigned CallerNotes = 3;
/// Paths on which one finding is weighed. Nested loops repeat it on thousands.
static constexpr size_t WeighedPaths = 64;

Claim::Form rules::absenceOf(const flow::Value &Actual, const CallFact &Call) {
  const bool IsOwn =
      Actual.object() ? Actual.object()->CreatedIn == Call.In : !Actual.Passed;
  return IsOwn ? Claim::Form::Unset : Claim::Form::Missing;
}

bool rules::isWrittenIn(const CallFact &Call, int Position,
                        const flow::Value &Operand) {
  return Operand.SourceLiteral &&
         Operand.SourceLiteral->Written.key() ==
             Call.Site->Arguments[Position].Written.key();
}

Finding &Reporter::report(const Blame &At, Check Id, Level Severity,
                          std::string Message, Claim::Form Kind) {
  const CallFact &Call = At.mpiCall();
  Level &Gravest = Levels.try_emplace({&Call, Id}, Severity).first->second;
  Gravest = std::min(Gravest, Severity);
  Candidates.push_back({{.Check = Id,
                         .Severity = Severity,
                         .Where = At.site().Where,
                         .Message = std::move(Message),
                         .Function = At.holder().Function->Signature,
                         .Subject = At.subject(),
                         .Mpi = {Call.Site->Where, Call.In->Function->Name}},
                        At,
                        {.Kind = Kind, .Call = &Call, .Holder = &At.holder()}});
  return Candidates.back().Found;
}

static void noteCallers(const flow::Activation *In, Finding &Found) {
  for (unsigned Result = 0; In && Result < CallerNotes;
       In = In->Caller, ++Result) {
    const ir::Function &F = *In->Function;
    if (F.IsInstantiation)
      Found.note(In->CalledAt ? In->CalledAt->Where : F.InstantiatedAt,
                 "in instantiation of " + quote(F.Name) + " requested here");
    else if (In->CalledAt &&
             In->CalledAt->Where.key() != In->Caller->Function->Where.key())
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
      Found.Notes.insert(Found.Notes.begin(),
                         {Where, formatv("{0} calls {1} here",
                                         quote(In->Function->Name), Callee)});
    Callee = quote(In->Function->Name);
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
      At.isThroughMember() && Found.Check != Check::BufferOverrun;
  Reported Result{.Inside = IsCallers ? 0 : Call.In->Depth - At.holder().Depth};
  for (const flow::Activation *In = Call.In; In; In = In->Caller)
    Result.SeenFrom.emplace_back(
        In->Function, llvm::hash_combine(hashOfChain(Call, In), Found.Check,
                                         Found.Severity, At.position(), Part));
  Result.Found = std::move(Found);
  return Result;
}

void Reporter::weighTargets() {
  using Site = std::pair<const ir::Call *, Check>;
  llvm::DenseMap<Site, llvm::SmallPtrSet<const ir::Function *, 4>> Failing;
  auto ForEachTried = [&](auto Visit) {
    for (Candidate &Each : Candidates)
      for (const flow::Activation *In = Each.Fault.Call->In; In;
           In = In->Caller)
        if (In->Candidates > 0)
          Visit(Each, *In, Failing[{In->CalledAt, Each.Found.Check}]);
  };
  ForEachTried([](Candidate &, const flow::Activation &In, auto &Functions) {
    Functions.insert(In.Function);
  });
  using enum flow::Assumption::Form;
  ForEachTried(
      [](Candidate &Each, const flow::Activation &In, auto &Functions) {
        Each.Fault.Assumed.push_back(
            {Functions.size() == In.Candidates ? AnyTarget : SomeTarget,
             In.CalledAt->Where});
      });
}

Verdicts Reporter::proveAll() {
  Verdicts All;
  if (Candidates.empty())
    return All;
  weighTargets();
  const flow::Prover Judge(Facts);
  std::map<std::tuple<size_t, std::string, std::string, std::string>,
           llvm::SmallPtrSet<Path, 4>>
      Weighed;
  for (auto &[Found, At, Fault] : Candidates) {
    // These only bear out the fault with the first type.
    if (Fault.Call->IsAlternative)
      continue;
    // Where two rules word a fault alike, the first decides its level: the
    // rules that know the values run before those that read the text.
    auto &Paths = Weighed[{hashOfChain(*Fault.Call), Found.Message,
                           Found.Subject, Found.Cause}];
    if (Paths.size() >= WeighedPaths ||
        !Paths.insert(Fault.Lost ? Fault.Lost : Fault.Call->PathCondition)
             .second)
      continue;
    const flow::Proof Result = Judge.prove(Fault, [&](const CallFact &Other) {
      const auto Known = Levels.find({&Other, Found.Check});
      return Known != Levels.end() && Known->second == Found.Severity;
    });
    if (Result.Answer != flow::Proof::Form::Holds)
      continue;
    const std::optional<Level> Severity = levelOf(Result, Found.Severity);
    All.NeedsWholeProgram |= Severity && Result.NeedsWholeProgram;
    Found.Severity = Severity.value_or(Found.Severity);
    Reported Placed = finish(std::move(Found), At);
    noteAssumptions(Placed.Found, Result);
    using enum flow::Assumption::Form;
    const auto Kinds = llvm::map_range(
        Result.Assumed, [](const flow::Assumption &Each) { return Each.Kind; });
    Placed.DoubtsCaller =
        !Severity && llvm::is_contained(Kinds, CallerTakesBranch);
    Placed.RestsOnSetters = llvm::is_contained(Kinds, TypeFromSetters);
    if (!Severity)
      All.Withheld.push_back(Placed.Found);
    if (Severity || (Placed.DoubtsCaller && Placed.Inside > 0))
      All.Findings.push_back(std::move(Placed));
  }
  return All;
}

#include "rules/Reporter.h"
#include "rules/Wording.h"
#include <set>

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Origin;
using flow::Path;

/// Callers that get a note: the nearest say the most.
static constexpr unsigned CallerNotes = 3;

static bool contains(Path Taken, const flow::Decision &Wanted) {
  for (; Taken; Taken = Taken->Earlier)
    if (Taken->says(Wanted))
      return true;
  return false;
}

Evidence rules::absenceOf(const flow::Value &Given, const CallFact &Call) {
  const bool IsOwn =
      Given.object() ? Given.object()->MadeIn == Call.In : !Given.Passed;
  return IsOwn ? Evidence::OwnAbsence : Evidence::Absence;
}

bool rules::dependsOnMore(Path Taken, Origin Free) {
  for (; Taken; Taken = Taken->Earlier)
    if (!Taken->EntersLoop && Taken->Subject->From > Free)
      return true;
  return false;
}

/// Whether \p Bad parts from \p Good by free choices alone; nothing if the two
/// do not part at all.
static std::optional<bool> partsFreely(Path Bad, Path Good, Origin Free) {
  bool Parts = false, SharesLater = false;
  for (Path D = Bad; D; D = D->Earlier) {
    if (D->EntersLoop)
      continue;
    if (contains(Good, *D)) {
      SharesLater |= D->Subject->From > Origin::Input;
      continue;
    }
    // A guard that comes after the choice may well be tied to it.
    if (D->Subject->From > Free || (SharesLater && Free != Origin::Opaque))
      return false;
    Parts = true;
  }
  for (Path D = Good; D; D = D->Earlier)
    if (!D->EntersLoop && !contains(Bad, *D)) {
      if (!Parts && D->Subject->From > Free)
        return false;
      Parts = true;
    }
  return Parts ? std::optional(true) : std::nullopt;
}

bool rules::isTrusted(Path Bad, llvm::ArrayRef<Path> Good, Origin Free) {
  bool Doubted = false;
  for (Path Other : Good) {
    const std::optional<bool> Freely = partsFreely(Bad, Other, Free);
    if (Freely == true)
      return true;
    Doubted |= Freely.has_value();
  }
  return !Doubted;
}

Finding &Reporter::reportTrusted(const CallFact &Call, Check Of, Level How,
                                 std::string Message) {
  Defaults += How == Level::Default;
  Level &Gravest = Levels.try_emplace({&Call, Of}, How).first->second;
  Gravest = std::min(Gravest, How);
  Candidates.push_back(
      {{Of, How, Call.Site->Where, std::move(Message)}, &Call});
  return Candidates.back().Found;
}

Finding &Reporter::report(const CallFact &Call, Check Of, Level How,
                          std::string Message, Evidence Needs) {
  Finding &Made = reportTrusted(Call, Of, How, std::move(Message));
  Candidates.back().Needs = Needs;
  return Made;
}

std::optional<Level> Reporter::found(const CallFact &Call, Check Of) const {
  auto Found = Levels.find({&Call, Of});
  return Found == Levels.end() ? std::nullopt : std::optional(Found->second);
}

/// Whether \p Other is what a function does with \p Buffer in place of \p Call,
/// as when it switches on a tag that its caller passes along with the buffer.
static bool isAlternative(const CallFact &Call, const flow::Argument &Buffer,
                          const CallFact &Other) {
  return Other.In == Call.In &&
         llvm::any_of(Other.Arguments, [&](const flow::Argument &A) {
           return A.object() == Buffer.object();
         });
}

static bool isSameCall(const CallFact &A, const CallFact &B) {
  return A.Site == B.Site && flow::sameCalls(A.In, B.In);
}

/// Whether one unknown alone chooses between \p Bad and all of \p Good. It
/// cannot be tied to another then, and a test with a dead branch would be
/// pointless.
static bool hangsOnOneChoice(Path Bad, llvm::ArrayRef<Path> Good) {
  const flow::Decision *Last = Bad;
  while (Last && (Last->EntersLoop || !llvm::all_of(Good, [&](Path Other) {
                    return flow::exclude(Bad, Other, *Last->Subject);
                  }))) {
    // A guard that comes after the choice may well be tied to it.
    if (!Last->EntersLoop && Last->Subject->From > Origin::Input &&
        llvm::all_of(Good, [&](Path Other) { return contains(Other, *Last); }))
      return false;
    Last = Last->Earlier;
  }
  if (!Last || Last->InSharedCode)
    return false;
  // What is left after a chain of cases is often no case at all.
  unsigned Cases = 0;
  for (Path D = Bad; D; D = D->Earlier)
    Cases += D->Subject == Last->Subject && D->Excluded;
  return Cases < 2 || flow::rangeOf(*Last->Subject, Bad).single();
}

bool Reporter::isGuarded(const Candidate &C) const {
  const CallFact &Call = *C.Call;
  const bool AfterEnd = C.Needs == Evidence::Finalization;
  for (Path D = Call.Taken; D && !(AfterEnd && D == Call.Finalized->Taken);
       D = D->Earlier) {
    if (D->EntersLoop ||
        D->Subject->From <= (AfterEnd ? Origin::Input : Origin::Parameter))
      continue;
    // A test of the handle or of an argument is no flag that says MPI has
    // ended.
    if (AfterEnd && llvm::any_of(D->Subject->Terms, [](const flow::Term &T) {
          return T.Of->ReadFrom || (T.Of->Is == flow::Symbol::Form::Address &&
                                    T.Of->Alone.From == Origin::Parameter);
        }))
      continue;
    const bool FailsEitherWay =
        llvm::any_of(Facts.Calls, [&](const CallFact *Other) {
          return isSameCall(Call, *Other) &&
                 found(*Other, C.Found.Of) == C.Found.How &&
                 flow::exclude(Call.Taken, Other->Taken, *D->Subject);
        });
    if (!FailsEitherWay)
      return true;
  }
  return false;
}

bool Reporter::isTrusted(const Candidate &C) const {
  if (!C.Needs)
    return true;
  const CallFact &Call = *C.Call;
  if (C.Needs >= Evidence::Absence && isGuarded(C))
    return false;

  llvm::SmallVector<Path, 8> Good;
  for (const CallFact *Other : Facts.Calls) {
    const bool IsSame = isSameCall(Call, *Other);
    if ((!IsSame && !(C.Buffer && isAlternative(Call, *C.Buffer, *Other))) ||
        found(*Other, C.Found.Of) == C.Found.How)
      continue;
    // Two paths that agree have lost the decision between them in a merge.
    if (IsSame && !Call.InLoop &&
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

std::vector<Finding> Reporter::takeTrusted() {
  std::vector<Finding> Kept;
  // An unrolled loop repeats its findings, and each costs a pass over the
  // trace.
  std::set<std::tuple<const ir::Call *, Path, std::string, std::string>>
      Weighed;
  for (Candidate &C : Candidates)
    if (Weighed
            .emplace(C.Call->Site, C.Call->Taken, C.Found.Message,
                     C.Found.Cause)
            .second &&
        isTrusted(C)) {
      noteCallers(C.Call->In, C.Found);
      // The other uses of removed names are found with no function in sight.
      if (C.Found.Of != Check::RemovedApi)
        C.Found.Function =
            llvm::StringRef(C.Call->In->Of->Name).split('<').first;
      Kept.push_back(std::move(C.Found));
    }
  return Kept;
}

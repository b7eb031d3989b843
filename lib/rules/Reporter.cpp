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

bool Reporter::isTrusted(const Candidate &C) const {
  if (!C.Needs)
    return true;
  const CallFact &Call = *C.Call;
  if (C.Needs == Evidence::Absence &&
      dependsOnMore(Call.Taken, Origin::Parameter))
    return false;

  llvm::SmallVector<Path, 8> Good;
  for (const CallFact *Other : Facts.Calls) {
    const bool IsSame =
        Other->Site == Call.Site && flow::sameCalls(Other->In, Call.In);
    if ((!IsSame && !(C.Buffer && isAlternative(Call, *C.Buffer, *Other))) ||
        found(*Other, C.Found.Of) == C.Found.How)
      continue;
    // Two paths that agree have lost the decision between them in a merge.
    if (IsSame && !Call.InLoop &&
        !partsFreely(Call.Taken, Other->Taken, Origin::Opaque))
      return false;
    Good.push_back(Other->Taken);
  }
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
      Kept.push_back(std::move(C.Found));
    }
  return Kept;
}

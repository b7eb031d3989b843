#include "server/Recheck.h"
#include "rules/Run.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;
using diagnostics::Finding;
using diagnostics::HandleUse;
using FileSet = DenseSet<const ir::SourceFile *>;

/// The same for a finding with the label of its configuration, and without.
static auto warningOf(const Finding &Found) {
  return std::tuple(Found.Where.key(), Found.Check, Found.Severity,
                    Found.Subject, Found.Mismatch);
}
using Warnings = std::set<decltype(warningOf(Finding()))>;

static Warnings warningsOf(ArrayRef<Finding> Findings) {
  Warnings All;
  for (const Finding &Found : Findings)
    All.insert(warningOf(Found));
  return All;
}

static bool comesFrom(const Finding &Found, const FileSet &Files) {
  return Files.contains(Found.Root.File ? Found.Root.File : Found.Where.File);
}

static void addFiles(const ir::Unit *Of, FileSet &Into) {
  if (Of)
    for (const ir::SourceFile &Each : Of->Files)
      Into.insert(&Each);
}

/// Runs the functions of the \p New files, and what may set their handles.
static diagnostics::Results checkOnly(ArrayRef<ir::Unit *> Units,
                                      const FileSet &New) {
  ir::Program Whole(Units);
  Whole.focusOn([&](const ir::Function &F) {
    return New.contains(F.Where.File) || scan::leavesHandles(F);
  });
  diagnostics::Results Checked =
      rules::checkProgram(Whole, /*ListsTypes=*/true);
  erase_if(Checked.Findings,
           [&](const Finding &Found) { return !comesFrom(Found, New); });
  return Checked;
}

Rechecked server::recheck(const scan::Analysis &Base,
                          const scan::Variation &Varied,
                          ArrayRef<scan::ScannedFile> Fresh,
                          const Changes &Edits) {
  FileSet Old, New;
  // The first copy of an inline function stands for all, so the new come first.
  std::vector<ir::Unit *> Linked = scan::unitsOf(Fresh);
  for (const auto &[Before, After] : zip(Base.Scanned, Fresh))
    if (After.Unit) {
      addFiles(Before.Unit.get(), Old);
      addFiles(After.Unit.get(), New);
    } else if (Before.Unit) {
      Linked.push_back(Before.Unit.get());
    }
  append_range(Linked, scan::unitsOf(Base.LeftOut));

  auto Move = [&](ir::Span &Place) {
    return New.contains(Place.File) || Edits.move(Place);
  };
  auto Moved = [&](std::vector<Finding> Findings) {
    std::vector<Finding> Kept;
    for (Finding &Found : Findings) {
      bool Holds = true;
      Found.forEachPlace([&](ir::Span &Place) { Holds &= Move(Place); });
      if (Holds)
        Kept.push_back(std::move(Found));
    }
    return Kept;
  };
  diagnostics::Results Now;
  if (!New.empty())
    Now = checkOnly(Linked, New);
  Rechecked Result{.Units = Varied.units(Base)};
  append_range(Result.Units, scan::unitsOf(Fresh));

  // Other configurations may have refuted a finding, and will again.
  Warnings Refuted = warningsOf(Moved(Base.Checked.Findings));
  Warnings Labelled;
  std::vector<Finding> &Findings = Result.Checked.Findings;
  const std::vector<Finding> Found = Moved(std::move(Now.Findings));
  const Warnings StillThere = warningsOf(Found);
  for (Finding &Earlier : Moved(Varied.Checked.Findings)) {
    Refuted.erase(warningOf(Earlier));
    const bool KeepsLabel = !Earlier.Configuration.empty() &&
                            StillThere.contains(warningOf(Earlier));
    if (KeepsLabel)
      Labelled.insert(warningOf(Earlier));
    if (KeepsLabel || !comesFrom(Earlier, Old))
      Findings.push_back(std::move(Earlier));
  }
  copy_if(Found, std::back_inserter(Findings), [&](const Finding &Each) {
    return !Refuted.contains(warningOf(Each)) &&
           !Labelled.contains(warningOf(Each));
  });

  auto AddHandles = [&](ArrayRef<HandleUse> Uses, auto IsWanted) {
    for (HandleUse Use : Uses)
      if (IsWanted(Use.Written.File) && Move(Use.Written) &&
          Move(Use.Type.Where))
        Result.Checked.Handles.push_back(std::move(Use));
  };
  AddHandles(Now.Handles,
             [&](const ir::SourceFile *In) { return New.contains(In); });
  AddHandles(Base.Checked.Handles,
             [&](const ir::SourceFile *In) { return !Old.contains(In); });
  return Result;
}

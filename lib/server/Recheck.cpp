#include "server/Recheck.h"
#include "rules/Run.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;
using diagnostics::Finding;
using diagnostics::HandleUse;
using FileSet = DenseSet<const ir::SourceFile *>;
using Places = std::set<std::tuple<StringRef, uint32_t>>;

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

static void addFiles(const ir::Unit *Of, FileSet &Into) {
  if (Of)
    for (const ir::SourceFile &Each : Of->Files)
      Into.insert(&Each);
}

/// The offset of its last call, as a function does not know where it ends.
static uint32_t lastCallIn(const ir::Function &F) {
  uint32_t Last = F.Where.Offset;
  for (const ir::Call &Each : F.Calls)
    if (Each.Where.File == F.Where.File)
      Last = std::max(Last, Each.Where.Offset);
  return Last;
}

/// Adds the functions of \p Parsed that hold the \p Changed lines, and their
/// callers there. An edit that begins in no function may change all.
static void addReached(const ir::Unit &Parsed, Changes::Lines Changed,
                       Places &Into) {
  DenseSet<const ir::Function *> Reached;
  bool BeginsInside = false;
  for (const ir::Function &F : Parsed.Functions)
    if (F.Where.File && F.Where.File->Path == Parsed.Path &&
        F.Where.Offset < Changed.NewEnd && Changed.Begin <= lastCallIn(F)) {
      Reached.insert(&F);
      BeginsInside |= F.Where.Offset < Changed.Begin;
    }
  auto IsReached = [&](const ir::Call &Each) {
    return Each.Callee != ir::NoIndex &&
           Reached.contains(Parsed.Callees[Each.Callee].Body);
  };
  for (bool HasGrown = true; std::exchange(HasGrown, false);)
    for (const ir::Function &F : Parsed.Functions)
      if (!BeginsInside || any_of(F.Calls, IsReached))
        HasGrown |= Reached.insert(&F).second;
  for (const ir::Function *F : Reached)
    Into.insert(F->Where.key());
}

static Places rootsFor(ArrayRef<ir::Unit *> Fresh, const Changes &Edits) {
  const bool ChangesHeader = any_of(Edits.paths(), [&](StringRef Path) {
    return none_of(Fresh, [&](const ir::Unit *U) { return U->Path == Path; });
  });
  Places Roots;
  for (const ir::Unit *U : Fresh)
    addReached(*U, ChangesHeader ? Changes::Lines() : Edits.linesOf(U->Path),
               Roots);
  return Roots;
}

Rechecked server::recheck(const scan::Analysis &Base,
                          const scan::Variation &Varied,
                          ArrayRef<scan::ScannedFile> Fresh,
                          const Changes &Edits) {
  FileSet Old, New;
  // The first copy of an inline function stands for all, so the new come first.
  std::vector<ir::Unit *> Linked = scan::unitsOf(Fresh);
  const Places Roots = rootsFor(Linked, Edits);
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
  auto IsRunAgain = [&](const Finding &Found, const FileSet &Among) {
    return Found.Root.File ? Among.contains(Found.Root.File) &&
                                 Roots.contains(Found.Root.key())
                           : Among.contains(Found.Where.File);
  };
  ir::Program Whole(Linked);
  Whole.focusOn([&](const ir::Function &F) {
    return (New.contains(F.Where.File) && Roots.contains(F.Where.key())) ||
           (!Roots.empty() && scan::leavesHandles(F));
  });
  diagnostics::Results Now = rules::checkProgram(Whole, /*ListsTypes=*/true);
  erase_if(Now.Findings,
           [&](const Finding &Found) { return !IsRunAgain(Found, New); });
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
    if (KeepsLabel || !IsRunAgain(Earlier, Old))
      Findings.push_back(std::move(Earlier));
  }
  copy_if(Found, std::back_inserter(Findings), [&](const Finding &Each) {
    return !Refuted.contains(warningOf(Each)) &&
           !Labelled.contains(warningOf(Each));
  });

  Places Updated;
  for (HandleUse &Use : Now.Handles)
    if (New.contains(Use.Written.File) && Move(Use.Type.Where)) {
      Updated.insert(Use.Written.key());
      Result.Checked.Handles.push_back(std::move(Use));
    }
  for (HandleUse Use : Base.Checked.Handles)
    if (Move(Use.Written) && Move(Use.Type.Where) &&
        !Updated.contains(Use.Written.key()))
      Result.Checked.Handles.push_back(std::move(Use));
  return Result;
}

#include "server/Workspace.h"
#include "fix/Plan.h"
#include "inputs/ProjectFilters.h"
#include "scan/DefaultKinds.h"
#include "server/Hover.h"
#include "server/Positions.h"
#include "server/Recheck.h"
#include "support/Paths.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;
using diagnostics::Finding;

/// Adds the sources that are open, but lie outside the paths of the project.
static inputs::Request requestFor(inputs::Request Asked, const Texts &Open) {
  Asked.Unsaved = Open;
  const std::vector<std::string> Named = Asked.Paths;
  // A path would select among the entries.
  if (Named.empty() && !Asked.Build.empty())
    return Asked;
  for (const std::string &Path : make_first_range(Open))
    if ((Named.empty() || kindOf(Path) != FileKind::Header) &&
        sys::fs::exists(Path) && none_of(Named, [&](StringRef Folder) {
          return isWithin(Path, resolve(Folder));
        }))
      Asked.Paths.push_back(Path);
  return Asked;
}

Workspace::Workspace(const Settings &Given, const Texts &Open)
    : Given(Given), Asked(requestFor(Given.Asked, Open)),
      Configured(Given.Strict, Given.Checks), Options(Given.Scanning) {
  // Without a path, the working directory would be scanned.
  if (Asked.Paths.empty() && Asked.Build.empty())
    return;
  Chosen = inputs::chooseInputs(Asked, Configured);
  if (!Given.Baseline.empty())
    if (Error Failed =
            report::Baseline::read(Given.Baseline).moveInto(Accepted))
      Chosen.Errors.push_back(toString(std::move(Failed)));
  for (const auto &[Path, Text] : Open)
    Files.overlay(Path, Text);
  Options.Neighbours = Chosen.Neighbours;
  Options.LeftOut = Chosen.LeftOut;
  Base = scan::analyseWithLikeliestKinds(Chosen, Files, Options, [&] {
    return scan::analyse(Chosen.Jobs, Files, Options, /*ListsTypes=*/true);
  });
  Varied = scan::checkVariants(Chosen, Base, Files, Options, Configured);
  inputs::ProjectFilters(Varied.units(Base), Configured, Chosen.Excluded, Files)
      .dropExcluded(Varied.Checked);
  Taken = scan::takeAccount(Chosen, Base, Varied, Files);
}

static std::optional<QuickFix> quickFixOf(const Finding &Found,
                                          const inputs::Inputs &Chosen,
                                          FileStore &Files) {
  const fix::Plan Alone(Found, /*TakesUnsafe=*/true, /*WillWrite=*/false,
                        Chosen, Files);
  if (!Alone.mended())
    return std::nullopt;
  const bool IsSafe = Found.Remedy->IsSafe;
  QuickFix Fix{Found.Remedy->Description + (IsSafe ? "" : " (unsafe)"), IsSafe};
  for (const auto &[Path, Replacements] : Alone.patch().byFile()) {
    Fix.Fingerprints[Path] = Files.fingerprint(Path);
    for (const clang::tooling::Replacement &Each : Replacements)
      Fix.Edits.push_back(remarkAt(Path, Each.getOffset(), Each.getLength(),
                                   Each.getReplacementText().str(), Files));
  }
  return Fix;
}

View Workspace::show(diagnostics::Results Checked, ArrayRef<ir::Unit *> Units,
                     FileStore &Current) {
  inputs::ProjectFilters User(Units, Configured, Chosen.Excluded, Current);
  if (Accepted)
    User.UseBaseline = [&](std::vector<Finding> &Findings) {
      // Nobody is told of stale entries, so none is in scope.
      auto Never = [](auto...) { return false; };
      Accepted->apply(Findings, Current, {Never, Never});
    };
  View Shown{.Handles = describeHandles(Checked.Handles, Current),
             .Errors = Chosen.Errors};
  for (const Finding &Found : User.select(std::move(Checked.Findings))) {
    Diagnostic Next{remarkAt(Found.Where, Found.Message, Current),
                    Found.IsError ? Diagnostic::Level::Error
                                  : Diagnostic::Level::Warning,
                    checkName(Found.Check, Found.Severity)};
    for (const diagnostics::Note &Each : Found.Notes)
      Next.Notes.push_back(remarkAt(Each.Where, Each.Text, Current));
    Next.Fix = quickFixOf(Found, Chosen, Current);
    Shown.Diagnostics.push_back(std::move(Next));
  }
  append_range(Shown.Errors, Configured.problems());
  return Shown;
}

void Workspace::addFailures(View &Shown) {
  auto Add = [&](StringRef Path, uint32_t Offset, const Twine &Message) {
    const ir::SourceFile File{Path.str()};
    Shown.Diagnostics.push_back(
        {remarkAt({&File, Offset}, Message.str(), Files),
         Diagnostic::Level::Information, "unread"});
  };
  // Each cause has its failure, and any further one is of the whole scan.
  for (const auto [Position, Failed] : enumerate(report::failuresOf(Taken))) {
    if (Accepted && Accepted->accepts(Failed))
      continue;
    if (Position >= Taken.Causes.size()) {
      Shown.Errors.push_back(Failed.Cause);
      continue;
    }
    const scan::Cause &Why = Taken.Causes[Position];
    const StringRef Reason = StringRef(Failed.Cause).split('\n').first;
    if (Why.Calls.empty())
      Add(Why.File, 0, "this file was not fully analysed: " + Reason);
    for (const scan::MissedCall &Call : Why.Calls)
      Add(Call.Path, Call.Offset, Call.Name + " was not checked: " + Reason);
  }
}

View Workspace::view() {
  View Shown = show(Varied.Checked, Varied.units(Base), Files);
  addFailures(Shown);
  return Shown;
}

std::vector<size_t> Workspace::jobsFor(StringRef Path,
                                       const Texts &Open) const {
  std::vector<size_t> Own, Includers;
  for (const auto &[Position, J, Parsed] : enumerate(Chosen.Jobs, Base.Scanned))
    if (J.File == Path)
      Own.push_back(Position);
    else if (Parsed.Unit && any_of(Parsed.Unit->Read.Passes,
                                   [&](const ir::Reading::Pass &Each) {
                                     return Each.Path == Path;
                                   }))
      Includers.push_back(Position);
  if (!Own.empty() || Includers.empty())
    return Own;
  return {*std::ranges::max_element(Includers, {}, [&](size_t J) {
    return Open.contains(Chosen.Jobs[J].File);
  })};
}

View Workspace::viewAfterEdits(const Texts &Open) {
  FileStore Current;
  for (const auto &[Path, Text] : Open)
    Current.overlay(Path, Text);
  Changes Edits;
  // A file that was closed has gone back to its text on disk.
  for (const auto &[Path, Text] :
       concat<const Texts::value_type>(Open, Asked.Unsaved))
    if (const auto Old = Files.read(Path), New = Current.read(Path); Old && New)
      Edits.add(Path, *Old, *New);
  if (Edits.empty()) {
    View Shown = view();
    Shown.IsWhole = requestFor(Given.Asked, Open).Paths == Asked.Paths;
    return Shown;
  }

  std::set<size_t> Jobs;
  for (const StringRef Path : Edits.paths())
    for (const size_t J : jobsFor(Path, Open))
      Jobs.insert(J);
  const std::vector<size_t> Only(Jobs.begin(), Jobs.end());
  scan::ScanOptions Narrow = Options;
  Narrow.Only = Only;
  Narrow.KeepsHeaders = none_of(Edits.paths(), [](StringRef Path) {
    return kindOf(Path) == FileKind::Header;
  });
  const std::vector<scan::ScannedFile> Fresh =
      Only.empty() ? std::vector<scan::ScannedFile>(Chosen.Jobs.size())
                   : scan::scanFiles(Chosen.Jobs, Current, Narrow);
  Rechecked Now = recheck(Base, Varied, Fresh, Edits);
  View Shown = show(std::move(Now.Checked), Now.Units, Current);
  Shown.IsWhole = false;

  View Earlier;
  addFailures(Earlier);
  append_range(Shown.Errors, Earlier.Errors);
  copy_if(Earlier.Diagnostics, std::back_inserter(Shown.Diagnostics),
          [&](const Diagnostic &Each) {
            return !is_contained(Edits.paths(), Each.Message.Path);
          });
  return Shown;
}

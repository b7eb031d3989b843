#include "report/Baseline.h"
#include "diagnostics/Merging.h"
#include "diagnostics/Subsumption.h"
#include "report/BaselineFormat.h"
#include "report/BaselineVersion1.h"
#include "report/CallText.h"
#include "support/Encoding.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "support/ReplaceFile.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <set>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;
using diagnostics::Finding;

Baseline::Baseline(StringRef Given)
    : Path(resolve(Given)), Folder(resolve(sys::path::parent_path(Path))) {}

Expected<Baseline> Baseline::read(StringRef Path) {
  Baseline Result(Path);
  Expected<std::string> Text = readText(Path);
  BaselineContents Read;
  if (Error Failed =
          Text ? parseBaseline(*Text).moveInto(Read) : Text.takeError())
    return createFileError(Path, std::move(Failed));
  Result.Entries = std::move(Read.Entries);
  Result.Causes = std::move(Read.Causes);
  return Result;
}

Expected<Baseline> Baseline::readToReplace(StringRef Path) {
  sys::fs::file_status Old;
  if (sys::fs::status(Path, Old) || (is_regular_file(Old) && !Old.getSize()))
    return Baseline(Path);
  if (!is_regular_file(Old))
    return createFileError(Path, createStringError("not a regular file"));
  return read(Path);
}

std::string Baseline::pathOf(StringRef File) const {
  return asUnicode(
      std::filesystem::path(File.str()).lexically_relative(Folder).string());
}

std::vector<Baseline::Fault> Baseline::faultsOf(ArrayRef<Finding> Findings,
                                                FileStore &Files) const {
  std::map<std::pair<std::tuple<StringRef, uint32_t>, Identity>, Fault> ByPlace;
  for (const auto [Position, Found] : enumerate(Findings)) {
    BaselineEntry Own{identify(Found, pathOf(Found.Where), Files),
                      asUnicode(Found.Message),
                      int64_t(countEarlierLikes(Found.Where, Files))};
    if (Found.Mpi.Where.File && pathOf(Found.Mpi.Where) != Own.File)
      Own.Via = pathOf(Found.Mpi.Where);
    auto &[Entry, Ways] = ByPlace[{Found.Where.key(), Own}];
    if (Ways.empty() || Own < Entry)
      Entry = Own;
    Ways.push_back(Position);
  }
  const auto Faults = make_second_range(ByPlace);
  return {Faults.begin(), Faults.end()};
}

bool Baseline::isInScope(const BaselineEntry &Known, Scope Covers) const {
  const std::string File = resolve(Known.File, Folder),
                    Via = resolve(Known.Via, Folder);
  return !sys::fs::exists(File) ||
         (Covers.Reports(File, Known.Check) &&
          (Known.Via.empty() || !sys::fs::exists(Via) || Covers.HasRead(Via)));
}

std::vector<Match> Baseline::match(ArrayRef<Finding> Findings,
                                   FileStore &Files) const {
  std::map<Identity, std::vector<const BaselineEntry *>> Unused;
  for (const BaselineEntry &Known : Entries)
    if (!Known.IsVersion1)
      Unused[Known].push_back(&Known);
  std::vector<Match> Matches = matchVersion1(
      Entries, Findings, [&](ir::Span Place) { return pathOf(Place); }, Files);
  std::vector<Fault> Faults = faultsOf(Findings, Files);
  // A message may be reworded and a call may move, so the entries that agree in
  // those only have the first choice.
  for (const auto &[SameMessage, SameRepeat] :
       {std::pair(true, true), {true, false}, {false, false}})
    erase_if(Faults, [&](const Fault &Own) {
      std::vector<const BaselineEntry *> &Candidates = Unused[Own.first];
      const auto Chosen = find_if(Candidates, [&](const BaselineEntry *Known) {
        return (!SameMessage || Known->Message == Own.first.Message) &&
               (!SameRepeat || Known->Repeat == Own.first.Repeat);
      });
      if (Chosen == Candidates.end())
        return false;
      Matches.push_back({*Chosen, Own.second});
      Candidates.erase(Chosen);
      return true;
    });
  return Matches;
}

static size_t countMerged(std::vector<Finding> Findings) {
  diagnostics::mergeFindings(Findings);
  return Findings.size();
}

Baseline::Outcome Baseline::apply(std::vector<Finding> &Findings,
                                  FileStore &Files, Scope Covers) const {
  Outcome Result;
  std::vector<bool> IsAccepted(Findings.size());
  DenseSet<const BaselineEntry *> Used;
  // Version 1 has no entries for what its findings explain.
  diagnostics::Explanations OfVersion1;
  for (const auto &[Entry, Accepted] : match(Findings, Files)) {
    Used.insert(Entry);
    std::vector<Finding> Covered;
    for (const size_t Position : Accepted) {
      IsAccepted[Position] = true;
      if (Entry->IsVersion1)
        OfVersion1.add(Covered.emplace_back(Findings[Position]));
    }
    if (const size_t Count = countMerged(std::move(Covered)); Count > 1)
      Result.Broad.emplace_back(*Entry, Count);
  }

  std::vector<Finding> Hidden, New;
  for (auto [Position, Found] : enumerate(Findings))
    (IsAccepted[Position] || OfVersion1.explain(Found) ? Hidden : New)
        .push_back(std::move(Found));
  Findings = std::move(New);
  Result.Hidden = countMerged(std::move(Hidden));
  copy_if(Entries, std::back_inserter(Result.Stale),
          [&](const BaselineEntry &Known) {
            return !Used.contains(&Known) && isInScope(Known, Covers);
          });
  return Result;
}

bool Baseline::accepts(const Failure &Failed) const {
  return !Failed.Key.empty() && all_of(Failed.Costs, [&](const auto &Cost) {
    return any_of(Causes, [&](const AcceptedCause &Known) {
      return Known.Cause == asUnicode(Failed.Key) &&
             Known.File == pathOf(Cost.first) && Known.Calls >= Cost.second;
    });
  });
}

void Baseline::renewCauses(ArrayRef<Failure> Failures,
                           function_ref<bool(StringRef)> Scanned) {
  erase_if(Causes, [&](const AcceptedCause &Known) {
    const std::string File = resolve(Known.File, Folder);
    return Scanned(File) || !sys::fs::exists(File);
  });
  for (const Failure &Failed : Failures)
    if (!Failed.Key.empty())
      for (const auto &[File, Calls] : Failed.Costs)
        Causes.push_back({pathOf(File), asUnicode(Failed.Key), Calls});
  sort(Causes);
  Causes.erase(unique(Causes), Causes.end());
}

Error Baseline::write(ArrayRef<Finding> Findings, FileStore &Files,
                      Scope Covers) {
  std::vector<BaselineEntry> Result;
  for (Fault &Own : faultsOf(Findings, Files))
    Result.push_back(std::move(Own.first));
  const std::set<Identity> Renewed(Result.begin(), Result.end());
  copy_if(Entries, std::back_inserter(Result), [&](const BaselineEntry &Known) {
    return (Known.IsVersion1 || !Renewed.contains(Known)) &&
           !isInScope(Known, Covers);
  });
  Entries = std::move(Result);
  sort(Entries);

  if (Error Failed = saveFile(Path, printBaseline(Entries, Causes)))
    return createFileError(displayed(Path), std::move(Failed));
  return Error::success();
}

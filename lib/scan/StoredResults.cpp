// Results point into their units. An entry holds them as they are, and then
// says for each pointer, in a fixed order, where in which unit it leads.

#include "scan/StoredResults.h"
#include "rules/Run.h"
#include "support/Packing.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using diagnostics::Finding;
using diagnostics::Results;

namespace {

/// What is left to know of a fix once it has been reviewed.
struct StoredFix {
  std::string Description;
  bool IsSafe = false;
  std::vector<std::string> Texts;

  auto members() { return std::tie(Description, IsSafe, Texts); }
};

/// A place in one of the tables of a unit.
struct Position {
  size_t Unit = ir::NoIndex, Entry = 0;
};

struct Entry {
  Results Checked;
  /// One for each finding.
  std::vector<std::optional<StoredFix>> Fixes;
  /// Of the edits.
  std::vector<ir::Span> Replaced;
  std::vector<Position> Targets;
  /// For each call, the name of its routine and why it is unresolved.
  std::vector<std::string> Routines, Reasons;

  auto members() {
    return std::tie(Checked.Findings, Checked.Calls, Checked.Types,
                    Checked.Handles, Checked.MergedPaths, Checked.CalleesAlone,
                    Checked.NeedsWholeProgram, Checked.Withheld, Fixes,
                    Replaced, Targets, Routines, Reasons);
  }
};

} // namespace

/// \p Visit gets each pointer, with the table of a unit that it leads into.
static void forEachPointer(Results &Checked, auto Visit) {
  auto VisitPlace = [&](ir::Span &Place) {
    Visit(Place.File, &ir::Unit::Files);
  };
  for (Finding &Found : concat<Finding>(Checked.Findings, Checked.Withheld))
    Found.forEachPlace(VisitPlace);
  for (diagnostics::CallCoverage &Call : Checked.Calls) {
    VisitPlace(Call.Where);
    Visit(Call.Through, &ir::Unit::Functions);
    Visit(Call.Record, &ir::Unit::Types);
  }
  for (diagnostics::DecodedType &Type : Checked.Types)
    VisitPlace(Type.Where);
  for (diagnostics::HandleUse &Use : Checked.Handles) {
    VisitPlace(Use.Written);
    VisitPlace(Use.Type.Where);
  }
}

/// Nothing if a pointer leads into no unit.
static std::optional<std::string> write(const Results &Checked,
                                        ArrayRef<ir::Unit *> Units) {
  Entry Stored{Checked};
  for (Finding &Found : Stored.Checked.Withheld)
    Found.Remedy.reset();
  for (const Finding &Found : Checked.Findings) {
    std::optional<StoredFix> &Fix = Stored.Fixes.emplace_back();
    if (!Found.Remedy)
      continue;
    Fix = {Found.Remedy->Description, Found.Remedy->IsSafe};
    for (const ir::Edit &Each : Found.Remedy->Edits) {
      Fix->Texts.push_back(Each.Text);
      Stored.Replaced.push_back(Each.Replaced);
    }
  }
  for (const diagnostics::CallCoverage &Call : Checked.Calls) {
    Stored.Routines.push_back(Call.Routine->Name);
    Stored.Reasons.emplace_back(Call.Unresolved);
  }

  DenseMap<const void *, Position> Positions;
  forEachPointer(Stored.Checked,
                 [&](const void *Target, auto) { Positions[Target] = {}; });
  for (size_t Unit = 0; Unit < Units.size(); ++Unit) {
    auto Search = [&](const auto &Table) {
      for (const auto &[Index, Each] : enumerate(Table))
        if (const auto Found = Positions.find(&Each); Found != Positions.end())
          Found->second = {Unit, Index};
    };
    Search(Units[Unit]->Files);
    Search(Units[Unit]->Functions);
    Search(Units[Unit]->Types);
  }
  bool IsWhole = true;
  forEachPointer(Stored.Checked, [&](const void *Target, auto) {
    Stored.Targets.push_back(Positions.lookup(Target));
    IsWhole &= !Target || Stored.Targets.back().Unit != ir::NoIndex;
  });
  return IsWhole ? std::optional(pack(Stored)) : std::nullopt;
}

static Results read(StringRef Bytes, ArrayRef<ir::Unit *> Units) {
  Entry Stored;
  unpack(Bytes, Stored);
  auto Replaced = Stored.Replaced.begin();
  for (const auto &[Found, Fix] : zip(Stored.Checked.Findings, Stored.Fixes)) {
    if (!Fix)
      continue;
    Found.Remedy = {Fix->Description, Fix->IsSafe};
    for (const std::string &Text : Fix->Texts)
      Found.Remedy->Edits.push_back({*Replaced++, Text});
  }
  // There are few reasons, and the rules' own live as long as the program.
  static StringSet<> Reasons;
  for (const auto &[Call, Routine, Reason] :
       zip(Stored.Checked.Calls, Stored.Routines, Stored.Reasons)) {
    Call.Routine = mpi::findRoutine(Routine);
    Call.Unresolved = Reasons.insert(Reason).first->getKey();
  }
  auto Next = Stored.Targets.begin();
  forEachPointer(Stored.Checked, [&](auto &Pointer, auto Table) {
    const auto [Unit, Index] = *Next++;
    Pointer = Unit == ir::NoIndex ? nullptr : &(Units[Unit]->*Table)[Index];
  });
  return std::move(Stored.Checked);
}

Results scan::checkOrRecall(ArrayRef<ScannedFile> Parsed, bool HasMore,
                            bool ListsTypes, Cache *Stored) {
  const std::vector<ir::Unit *> Units = unitsOf(Parsed);
  std::string Key = pack(HasMore, ListsTypes), Digests;
  for (const ScannedFile &File : Parsed)
    if (ir::Unit *U = File.Unit.get()) {
      Key += pack(U->Path, U->IsExcluded,
                  std::vector(U->Switches.begin(), U->Switches.end()));
      Digests += pack(uint64_t(File.Digest));
    }
  std::optional<Results> Checked;
  if (Stored)
    Stored->load(Cache::Kind::Results, Key, [&](StringRef Bytes) {
      if (Bytes.consume_front(Digests))
        Checked = read(Bytes, Units);
    });
  if (Checked)
    return std::move(*Checked);

  Checked = rules::checkProgram(ir::Program(Units, HasMore), ListsTypes);
  // A crash may have come from a lack of memory, and need not come again.
  if (Stored && !Units.empty() && Checked->Unfinished.empty())
    if (const std::optional<std::string> Bytes = write(*Checked, Units))
      Stored->store(Cache::Kind::Results, Key, Digests + *Bytes);
  return std::move(*Checked);
}

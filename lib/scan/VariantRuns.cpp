#include "scan/VariantRuns.h"
#include "flow/Plan.h"
#include "inputs/Flags.h"
#include "rules/Run.h"
#include "scan/Mentions.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using namespace mpitc::scan;
using inputs::Job;

VariantRuns::VariantRuns(const inputs::Inputs &Chosen, const Analysis &Base,
                         FileStore &Files, ScanOptions Given, Builds &Made)
    : Chosen(Chosen), Base(Base), Files(Files),
      Options{Given.Pool, Given.TakesShortcuts, Given.Stored}, Made(Made) {
  Options.HasOtherUnits = true;
  findSupport();
}

const Job &VariantRuns::jobAt(size_t Position) const {
  return Position < Chosen.Jobs.size()
             ? Chosen.Jobs[Position]
             : Chosen.LeftOut[Position - Chosen.Jobs.size()];
}

const ScannedFile &VariantRuns::baseAt(size_t Position) const {
  return Position < Base.Scanned.size()
             ? Base.Scanned[Position]
             : Base.LeftOut[Position - Base.Scanned.size()];
}

static bool buildsDatatypes(const ir::Function &F) {
  return any_of(F.Calls, [](const ir::Call &C) {
    return C.Routine && C.Routine->Does <= mpi::Action::Free;
  });
}

/// Whether its callers may decide what it gives to MPI, or get a handle of it.
static bool servesCallers(const ir::Function &F) {
  return buildsDatatypes(F) || F.IsSmall ||
         any_of(F.Parameters, [](const layout::Type *Each) {
           return Each && Each->Is == layout::Kind::Datatype;
         });
}

void VariantRuns::findSupport() {
  std::vector<ir::Unit *> Units = unitsOf(Base.Scanned);
  append_range(Units, unitsOf(Base.LeftOut));
  const ir::Program Whole(Units);
  const flow::Planner Plans(Whole);
  DenseSet<const ir::Function *> Wrappers;
  for (const diagnostics::CallCoverage &Call : Base.Checked.Calls)
    Wrappers.insert(Call.Through);
  auto Serves = [&](const ir::Function *F) {
    return F && Plans.reachesDatatype(F) &&
           (Wrappers.contains(F) || servesCallers(*F));
  };
  DenseMap<const ir::Unit *, size_t> Positions;
  for (size_t J = 0; J < Base.Scanned.size() + Base.LeftOut.size(); ++J)
    if (const ir::Unit *U = baseAt(J).Unit.get(); U && !U->IsFortran)
      Positions[U] = J;

  for (const auto [U, J] : Positions) {
    if (any_of(U->Functions, [&](const ir::Function &F) {
          return Plans.reachesDatatype(&F);
        }))
      Relevant.insert(J);
    for (const ir::Callee &C : U->Callees)
      if (!C.Identifier.empty() && Serves(C.Body))
        Providers[C.Identifier].insert(J);
    for (const ir::Function &F : U->Functions)
      for (const ir::Call &C : F.Calls)
        if (const ir::Function *Called =
                C.Callee == ir::NoIndex ? nullptr : U->Callees[C.Callee].Linked;
            Wrappers.contains(&F) && Serves(Called) &&
            Positions.contains(Called->Owner))
          Onward[J].insert(Positions.lookup(Called->Owner));
    for (const ir::Global &G : U->Globals)
      if (!G.LinkName.empty() &&
          G.Declared.Type->withoutArrays().Is == layout::Kind::Datatype &&
          (G.IsDefined || any_of(U->Functions, buildsDatatypes)))
        Providers[G.Declared.Name].insert(J);
  }
}

std::set<size_t>
VariantRuns::withSupport(const std::set<size_t> &Targets) const {
  std::set<size_t> All = Targets;
  std::vector<size_t> Added;
  auto Add = [&](const std::set<size_t> &More) {
    for (const size_t J : More)
      if (All.insert(J).second)
        Added.push_back(J);
  };
  for (const size_t J : Targets) {
    Added.push_back(J);
    if (const ErrorOr<StringRef> Text = Files.read(jobAt(J).File))
      for (const StringRef Name : findMentions(*Text, /*IsMain=*/true).Uses)
        Add(Providers.lookup(Name));
    // A macro or a header may name them as well.
    if (const ir::Unit *U = baseAt(J).Unit.get())
      for (const ir::Callee &C : U->Callees)
        Add(Providers.lookup(C.Identifier));
  }
  while (!Added.empty()) {
    const auto Next = Onward.find(Added.back());
    Added.pop_back();
    if (Next != Onward.end())
      Add(Next->second);
  }
  return All;
}

bool VariantRuns::isAffected(size_t J, const Macros &Changes) {
  const Job &Own = jobAt(J);
  const auto [Texts, IsNew] = TextsOfJob.try_emplace(J);
  if (IsNew)
    append_range(
        Texts->second,
        make_first_range(Trace(*Own.Project, Own.File, macrosOf(Own)).Files));
  // The trace of a listed file may have missed a header that the flags lead to.
  return !baseAt(J).Unit || !Own.IsUnlisted ||
         any_of(Texts->second, [&](const SourceText *Text) {
           return any_of(make_first_range(Changes),
                         [&](const std::string &Name) {
                           const auto [Known, IsFirst] =
                               Mentions.try_emplace({Text, Name});
                           if (IsFirst)
                             Known->second = Text->Text.contains(Name);
                           return Known->second;
                         });
         });
}

void VariantRuns::request(const std::set<size_t> &Jobs, const Macros &Changes) {
  for (const size_t J : Jobs) {
    if (Changes.empty() || Made.contains({J, Changes}) ||
        !isAffected(J, Changes))
      continue;
    Build &New = Made[{J, Changes}] = {.Job = jobAt(J), .Of = J};
    New.Job.IsNamed = true;
    for (const std::string &Name : make_first_range(Changes))
      New.Job.Flags.push_back("-U" + Name);
    append_range(New.Job.Flags, flagsOf(Changes));
    Pending.push_back(&New);
  }
}

void VariantRuns::parseRequested() {
  std::vector<Job> Jobs;
  for (const Build *Each : Pending)
    Jobs.push_back(Each->Job);
  if (Jobs.empty())
    return;
  for (auto [Each, Parsed] : zip(Pending, scanFiles(Jobs, Files, Options))) {
    Each->Parsed = std::move(Parsed);
    if (ir::Unit *U = Each->Parsed.Unit.get()) {
      U->IsExcluded = Each->Of >= Chosen.Jobs.size();
      U->Switches = inputs::switchesAmong(jobAt(Each->Of).Flags);
    }
  }
  Pending.clear();
}

ir::Unit *VariantRuns::unitOf(size_t J, const Macros &Changes,
                              bool AllowsErrors) const {
  const ScannedFile &Old = baseAt(J);
  const auto Found = Made.find({J, Changes});
  if (Found == Made.end())
    return Old.Unit.get();
  const ScannedFile &New = Found->second.Parsed;
  if (!New.Unit)
    return nullptr;
  const ir::Reading &Read = New.Unit->Read;
  const bool AddsErrors = (Read.MeetsErrorDirective &&
                           !(Old.Unit && Old.Unit->Read.MeetsErrorDirective)) ||
                          (!AllowsErrors && !New.Errors.empty() &&
                           Old.Errors.empty() && Read.AbsentHeaders.empty());
  return AddsErrors ? nullptr : New.Unit.get();
}

diagnostics::Results VariantRuns::run(const std::set<size_t> &Jobs,
                                      const Macros &Changes,
                                      bool AllowsErrors) {
  request(Jobs, Changes);
  parseRequested();
  std::vector<ir::Unit *> Units;
  for (const size_t J : Jobs)
    if (ir::Unit *U = unitOf(J, Changes, AllowsErrors))
      Units.push_back(U);
  return rules::checkProgram(ir::Program(Units));
}

#include "scan/VariantRuns.h"
#include "checkout/CallSites.h"
#include "flow/exec/Plan.h"
#include "inputs/Flags.h"
#include "scan/Mentions.h"
#include "scan/StoredResults.h"
#include "support/Names.h"
#include "support/Packing.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using namespace mpitc::scan;
using inputs::Job;

VariantRuns::VariantRuns(const inputs::Inputs &Chosen, const Analysis &Base,
                         FileStore &Files, const ScanOptions &Given,
                         Builds &AllBuilds)
    : Chosen(Chosen), Base(Base), Files(Files),
      Options{Given.Pool, Given.TakesShortcuts, Given.Stored},
      AllBuilds(AllBuilds) {
  Options.HasOtherUnits = true;
  Options.Callees = &Callees;
  for (const Job &J :
       concat<const Job>(Chosen.Jobs, Chosen.LeftOut, Chosen.Neighbours))
    if (J.IsFortran)
      InFortran.push_back(J);
  Options.Neighbours = InFortran;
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
    return C.Routine && C.Routine->Kind <= mpi::Action::Free;
  });
}

static bool storesHandle(const ir::Block &Code, const ir::Function &In) {
  // Fortran's handles are integers, and show only by the name that is stored.
  SmallDenseSet<ir::Register, 8> Named, Shared;
  for (const ir::Instruction &I : Code.Instructions) {
    if (I.Kind == ir::Opcode::Handle && In.Literals[I.Entry].Datatype)
      Named.insert(I.Result);
    else if (I.Kind == ir::Opcode::Global || I.Kind == ir::Opcode::Member)
      Shared.insert(I.Result);
    else if (I.Kind == ir::Opcode::Store && I.Type &&
             (I.Type->Kind == layout::Kind::Datatype ||
              (Named.contains(I.B) && Shared.contains(I.A))))
      return true;
  }
  return false;
}

static bool setsHandles(const ir::Function &F) {
  return buildsDatatypes(F) || any_of(F.Blocks, [&](const ir::Block &Each) {
           return storesHandle(Each, F);
         });
}

static bool holdsMpiCall(const ir::Function &F) {
  return any_of(F.Calls, [](const ir::Call &C) {
    return C.Routine && C.Routine->takesDatatype();
  });
}

static bool takesDatatype(const ir::Function &F) {
  return any_of(F.Parameters, [](const layout::Type *Each) {
    return Each && Each->Kind == layout::Kind::Datatype;
  });
}

bool scan::leavesHandles(const ir::Function &F) {
  return (setsHandles(F) && (buildsDatatypes(F) || !takesDatatype(F))) ||
         &F == F.Owner->Startup;
}

/// Whether it is one that callers ask for a handle.
static bool choosesDatatype(const ir::Function &F) {
  return F.IsSmall && !holdsMpiCall(F) &&
         any_of(F.Literals,
                [](const ir::Literal &Each) { return Each.Datatype; });
}

static std::string nameInCallsOf(const ir::Function &F) {
  return F.Owner->IsFortran ? F.identifier().lower() : F.identifier().str();
}

/// Of a Fortran \p Call that begins as `name` or `object%name`, in lower case.
static std::string procedureNamedBy(StringRef Call) {
  const StringRef Path =
      Call.take_while([](char C) { return isInName(C) || C == '%'; });
  return Path.substr(Path.rfind('%') + 1).lower();
}

void VariantRuns::findSupport() {
  const ir::Program Whole(Base.units());
  const flow::Planner Plans(Whole);
  DenseSet<const ir::Function *> Wrappers;
  std::set<std::tuple<StringRef, uint32_t>> Places;
  for (const diagnostics::CallCoverage &Call : Base.Checked.Calls) {
    Wrappers.insert(Call.Through);
    Places.insert(Call.Where.key());
    if (Call.Through)
      Callees.insert(nameInCallsOf(*Call.Through));
    const ErrorOr<StringRef> Text = Files.read(Call.Where.File->Path);
    const StringRef Written = Text ? Text->substr(Call.Where.Offset) : "";
    // It may be a macro's name, or that of a generic interface or a binding.
    if (!Call.Through)
      Callees.insert(Written.take_while(isInName));
    else if (Call.Through->Owner->IsFortran)
      Callees.insert(procedureNamedBy(Written));
  }
  auto Serves = [&](const ir::Function *F) {
    return F && Plans.reachesDatatype(F) &&
           (Wrappers.contains(F) || takesDatatype(*F) || buildsDatatypes(*F) ||
            choosesDatatype(*F));
  };
  DenseMap<const ir::Unit *, size_t> Positions;
  for (size_t J = 0; J < Base.Scanned.size() + Base.LeftOut.size(); ++J)
    if (const ir::Unit *U = baseAt(J).Unit.get())
      Positions[U] = J;

  for (const auto [U, J] : Positions) {
    if (any_of(U->Functions, [&](const ir::Function &F) {
          return Plans.reachesDatatype(&F);
        }))
      Relevant.insert(J);
    if (U->IsFortran && any_of(U->Functions, [](const ir::Function &F) {
          return setsHandles(F) || choosesDatatype(F);
        }))
      FortranSetters.insert(J);
    for (const ir::Callee &C : U->Callees)
      if (!C.Identifier.empty() && C.Body && Wrappers.contains(C.Body))
        Providers[C.Identifier].insert(J);
    for (const ir::Function &F : U->Functions) {
      const bool IsInner = Serves(&F) && !buildsDatatypes(F);
      if (Serves(&F) || (F.IsInstantiation && holdsMpiCall(F)))
        Callees.insert(nameInCallsOf(F));
      if (!IsInner && none_of(F.Calls, [&](const ir::Call &C) {
            return Places.contains(C.Where.key());
          }))
        continue;
      for (const ir::Call &C : F.Calls)
        if (const ir::Function *Called =
                C.Callee == ir::NoIndex ? nullptr : U->Callees[C.Callee].Linked;
            Serves(Called) && Positions.contains(Called->Owner))
          (IsInner ? Onward : Needs)[J].insert(Positions.lookup(Called->Owner));
    }
    for (const ir::Global &G : U->Globals)
      if (!G.LinkName.empty() &&
          G.Declared.Type->withoutArrays().Kind == layout::Kind::Datatype &&
          (G.IsDefined || any_of(U->Functions, setsHandles)))
        Providers[G.Declared.Name].insert(J);
  }
}

const std::vector<const SourceText *> &VariantRuns::textsOf(size_t J) {
  const Job &Source = jobAt(J);
  const auto [Texts, IsNew] = TextsOfJob.try_emplace(J);
  if (IsNew)
    append_range(Texts->second,
                 Trace(*Source.Project, Source.File, macrosOf(Source)).Files);
  return Texts->second;
}

std::set<size_t> VariantRuns::settersFor(const std::set<size_t> &Targets) {
  DenseSet<const SourceText *> Own;
  bool StandsAlone = false;
  for (const size_t J : Targets)
    if (jobAt(J).IsFortran) {
      Own.insert(textsOf(J).begin(), textsOf(J).end());
      // It may still have a COMMON block.
      StandsAlone |= textsOf(J).size() == 1;
    }
  std::set<size_t> Found;
  for (const size_t Other : FortranSetters)
    if (StandsAlone || any_of(textsOf(Other), [&](const SourceText *Text) {
          return Own.contains(Text);
        }))
      Found.insert(Other);
  return Found;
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
    const ErrorOr<StringRef> Text = Files.read(jobAt(J).File);
    if (Text && jobAt(J).IsFortran) {
      for (const CallSite &Call :
           findCallStatements(*Text, isFixedFormSource(jobAt(J).File)))
        Add(Providers.lookup(Call.Name.lower()));
    } else if (Text) {
      for (const StringRef Name : findMentions(*Text, /*IsMain=*/true).Uses)
        Add(Providers.lookup(Name));
    }
    if (const auto Own = Needs.find(J); Own != Needs.end())
      Add(Own->second);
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
  const Job &Source = jobAt(J);
  if (any_of(make_first_range(Changes), std::not_fn(isMacro)) &&
      Source.IsFortran)
    return true;
  // The trace of a listed file may have missed a header that the flags lead to.
  return !baseAt(J).Unit || !Source.IsUnlisted ||
         any_of(textsOf(J), [&](const SourceText *Text) {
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

Job VariantRuns::jobUnder(size_t J, const Macros &Changes) {
  Job Changed = jobAt(J);
  if (!isAffected(J, Changes))
    return Changed;
  if (Changed.IsFortran)
    Changed.Changes = Changes;
  else
    for (const auto &[Name, Value] : Changes)
      if (isMacro(Name))
        append_values(Changed.Flags, "-U" + Name,
                      flagsOf({{Name, Value}}).front());
  return Changed;
}

void VariantRuns::request(const std::set<size_t> &Jobs, const Macros &Changes) {
  for (const size_t J : Jobs) {
    if (Changes.empty() || AllBuilds.contains({J, Changes}) ||
        !isAffected(J, Changes))
      continue;
    Build &New = AllBuilds[{J, Changes}] = {
        .Job = jobUnder(J, Changes), .Position = J, .Changes = Changes};
    New.Job.IsNamed = true;
    Pending.push_back(&New);
  }
}

void VariantRuns::parseRequested(bool KeepsBodies) {
  SmallVector<Job, 0> Jobs;
  for (const Build *Each : Pending)
    Jobs.push_back(Each->Job);
  if (Jobs.empty())
    return;
  ScanOptions Own = Options;
  if (KeepsBodies)
    Own.Callees = nullptr;
  for (auto [Each, Parsed] : zip(Pending, scanFiles(Jobs, Files, Own))) {
    Each->Parsed = std::move(Parsed);
    if (ir::Unit *U = Each->Parsed.Unit.get()) {
      U->IsExcluded = Each->Position >= Chosen.Jobs.size();
      U->Switches = inputs::switchesAmong(jobAt(Each->Position).Flags);
    }
  }
  Pending.clear();
}

const ScannedFile *VariantRuns::parsedAs(size_t J, const Macros &Changes,
                                         bool AllowsErrors) const {
  const ScannedFile &Old = baseAt(J);
  const auto Found = AllBuilds.find({J, Changes});
  if (Found == AllBuilds.end())
    return Old.Unit ? &Old : nullptr;
  const ScannedFile &New = Found->second.Parsed;
  if (!New.Unit)
    return nullptr;
  const ir::Reading &Read = New.Unit->Read;
  const bool AddsErrors = (Read.MeetsErrorDirective &&
                           !(Old.Unit && Old.Unit->Read.MeetsErrorDirective)) ||
                          (!AllowsErrors && !New.Errors.empty() &&
                           Old.Errors.empty() && Read.AbsentHeaders.empty());
  return AddsErrors ? nullptr : &New;
}

ir::Unit *VariantRuns::unitOf(size_t J, const Macros &Changes,
                              bool AllowsErrors) const {
  const ScannedFile *Parsed = parsedAs(J, Changes, AllowsErrors);
  return Parsed ? Parsed->Unit.get() : nullptr;
}

diagnostics::Results VariantRuns::run(const std::set<size_t> &Jobs,
                                      const Macros &Changes,
                                      function_ref<bool(ir::Span)> IsWanted,
                                      bool AllowsErrors) {
  parseRequested();
  std::vector<ir::Unit *> Units;
  std::vector<const ScannedFile *> Parsed;
  std::string Subject = pack(flagsOf(Changes), bool(IsWanted));
  for (const size_t J : Jobs)
    if (const ScannedFile *File = parsedAs(J, Changes, AllowsErrors)) {
      Parsed.push_back(File);
      Units.push_back(File->Unit.get());
      Subject += pack(File->Unit->Path);
    }
  ir::Program Whole(Units);
  if (IsWanted)
    Whole.focusOn([&](const ir::Function &F) {
      return leavesHandles(F) || any_of(F.Calls, [&](const ir::Call &C) {
               const bool Counts =
                   C.Routine ? C.Routine->takesDatatype()
                             : C.Callee != ir::NoIndex &&
                                   F.Owner->Callees[C.Callee].Linked &&
                                   Callees.contains(nameInCallsOf(
                                       *F.Owner->Callees[C.Callee].Linked));
               return Counts && IsWanted(C.Where);
             });
    });
  for (const ir::Function *F : Whole.functions())
    if (IsWanted && Whole.mayBeRoot(*F))
      Subject += pack(std::string(F->Signature), std::string(F->Owner->Path));
  return checkOrRecall([&] { return Whole; }, Parsed, Subject,
                       /*ListsTypes=*/false, Options);
}

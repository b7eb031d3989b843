#include "project/Scan.h"
#include "project/Encoding.h"
#include "project/FortranScan.h"
#include "project/Paths.h"
#include "project/Reach.h"
#include "project/SharedHeaders.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"
#include <numeric>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::project;

namespace {

class Scan {
public:
  Scan(ArrayRef<Job> Jobs, FileStore &Files, const ScanOptions &Options)
      : Jobs(Jobs), Files(Files), Options(Options), Results(Jobs.size()),
        Configs(Jobs.size()), Outlines(Files), Headers(Files),
        Pool(hardware_concurrency(Options.Threads)) {}
  std::vector<ScannedFile> run() &&;

private:
  using Positions = std::vector<size_t>;

  void forEach(ArrayRef<size_t> Which, function_ref<void(size_t)> Work);
  void configureAll();
  std::string cacheKey(size_t J) const;
  void finish(size_t J, ParsedFile Parsed, ScannedFile::Source From);
  /// Settles the jobs that need no parse, and returns the others.
  Positions loadAll();
  Outline outline(size_t J, bool IsWhole);
  void planHeaders(const Positions &Pending);
  void parseAll(ArrayRef<size_t> Which);
  void parseNeeded(Positions Pending);

  const ArrayRef<Job> Jobs;
  FileStore &Files;
  const ScanOptions &Options;
  std::vector<ScannedFile> Results;
  StringMap<Configuration> ByKey;
  std::vector<const Configuration *> Configs;
  Outliner Outlines;
  SharedHeaders Headers;
  /// Null if there is no Fortran job.
  std::unique_ptr<FortranParser> Fortran;
  std::mutex ProgressGuard;
  size_t Done = 0;
  DefaultThreadPool Pool;
};

} // namespace

void Scan::forEach(ArrayRef<size_t> Which, function_ref<void(size_t)> Work) {
  for (const size_t J : Which)
    Pool.async([this, Work, J] {
      const WorkOnFile Named(Jobs[J].File);
      Work(J);
    });
  Pool.wait();
}

void Scan::configureAll() {
  std::vector<Configuration *> Own(Jobs.size());
  Positions Firsts;
  for (const auto [J, Next] : enumerate(Jobs)) {
    if (Next.IsFortran) {
      if (!Fortran)
        Fortran = makeFortranParser(Jobs, Options.Neighbours, Files);
      continue;
    }
    auto [Known, IsNew] = ByKey.try_emplace(configurationKey(Next));
    Configs[J] = Own[J] = &Known->second;
    if (IsNew)
      Firsts.push_back(J);
  }
  forEach(Firsts, [&](size_t J) { *Own[J] = configure(Jobs[J]); });
}

std::string Scan::cacheKey(size_t J) const {
  const std::string Flags = Jobs[J].IsFortran
                                ? Fortran->fingerprint() + Jobs[J].Directory +
                                      join(Jobs[J].Flags, StringRef("", 1))
                                : Configs[J]->Fingerprint;
  // Errors name their files as seen from the working directory.
  return formatv("{1}{0}{2}{0}{3}{0}{4}{0}{5}{6}", StringRef("", 1),
                 Jobs[J].File, Flags, Jobs[J].Wrappers, displayed(Jobs[J].File),
                 Jobs.size() > 1, Options.TakesShortcuts);
}

void Scan::finish(size_t J, ParsedFile Parsed, ScannedFile::Source From) {
  Parsed.Consulted = {};
  Results[J] = {std::move(Parsed), From};
  const std::scoped_lock Lock(ProgressGuard);
  if (Options.Progress)
    Options.Progress(++Done, Jobs[J]);
}

Scan::Positions Scan::loadAll() {
  using enum ScannedFile::Source;
  Positions All(Jobs.size());
  std::iota(All.begin(), All.end(), 0);
  forEach(All, [&](size_t J) {
    if (std::string Cause =
            findUnreadable(Jobs[J].File, Jobs[J].IsFortran, Files);
        !Cause.empty())
      finish(J, {.Errors = std::move(Cause)}, Parsed);
    else if (Configs[J] && !Configs[J]->Invocation)
      finish(J, {.Errors = Configs[J]->Errors}, Parsed);
    else if (std::optional<ParsedFile> Found =
                 Options.Stored ? Options.Stored->load(cacheKey(J))
                                : std::nullopt)
      finish(J, std::move(*Found), Cached);
  });
  erase_if(All, [&](size_t J) { return Results[J].From != Skipped; });
  return All;
}

Outline Scan::outline(size_t J, bool IsWhole) {
  Outline Made{.HasErrors = true};
  runSafely(
      [&] { Made = Outlines.outline(*Configs[J], Jobs[J].File, IsWhole); });
  return Made;
}

void Scan::planHeaders(const Positions &Pending) {
  DenseMap<const Configuration *, size_t> Users;
  for (const size_t J : Pending)
    ++Users[Configs[J]];
  std::vector<SharedHeaders::Candidate> Candidates(Jobs.size());
  forEach(Pending, [&](size_t J) {
    if (Users.lookup(Configs[J]) >= SharedHeaders::FewestUsers)
      Candidates[J] = {J, Configs[J], outline(J, /*IsWhole=*/false).Prefixes};
  });
  Headers.plan(std::move(Candidates));
}

void Scan::parseAll(ArrayRef<size_t> Which) {
  forEach(Which, [&](size_t J) {
    ParsedFile Parsed = crashed();
    if (Jobs[J].IsFortran)
      Parsed = Fortran->parse(Jobs[J]);
    else
      runSafely(
          [&] {
            Parsed = parse(
                Jobs[J], *Configs[J], Files,
                {Jobs.size() > 1, Options.TakesShortcuts, Headers.find(J)});
          },
          &Parsed.Errors);
    if (Options.Stored && !Parsed.IsFleeting)
      Options.Stored->store(cacheKey(J), Parsed);
    finish(J, std::move(Parsed), ScannedFile::Source::Parsed);
  });
}

void Scan::parseNeeded(Positions Pending) {
  Reach Test(Files);
  std::vector<std::optional<Outline>> Includes(Jobs.size());
  auto TakeIf = [&](auto IsNeeded) {
    Positions Needed;
    erase_if(Pending, [&](size_t J) {
      return IsNeeded(J) && (Needed.push_back(J), true);
    });
    return Needed;
  };
  while (!Pending.empty()) {
    Test.learn(ir::Program(unitsOf(Results)));
    Positions Needed = TakeIf([&](size_t J) { return Test.isNeeded(Jobs[J]); });
    // Most units are decided by their own text, which saves their outlines.
    if (Needed.empty()) {
      forEach(Pending, [&](size_t J) {
        if (!Includes[J])
          Includes[J] = outline(J, /*IsWhole=*/true);
      });
      Needed = TakeIf(
          [&](size_t J) { return Test.isNeeded(Jobs[J], *Includes[J]); });
    }
    if (Needed.empty() && Options.NeedsAll && Options.NeedsAll(Results))
      Needed = std::exchange(Pending, {});
    if (Needed.empty())
      return;
    parseAll(Needed);
  }
}

std::vector<ScannedFile> Scan::run() && {
  configureAll();
  Positions Pending = loadAll();
  const bool Parses = !Pending.empty();
  if (Options.TakesShortcuts) {
    // The shortcuts are for C and C++. Modules take longest, so they go first.
    Positions InFortran;
    copy_if(Pending, std::back_inserter(InFortran),
            [&](size_t J) { return Jobs[J].IsFortran; });
    partition(InFortran,
              [&](size_t J) { return Fortran->mayDefineModule(Jobs[J]); });
    parseAll(InFortran);
    erase_if(Pending, [&](size_t J) { return Jobs[J].IsFortran; });
    planHeaders(Pending);
    parseNeeded(Pending);
  } else {
    parseAll(Pending);
  }
  if (Options.Stored && Parses)
    Options.Stored->prune();
  return std::move(Results);
}

std::vector<ScannedFile> project::scan(ArrayRef<Job> Jobs, FileStore &Files,
                                       const ScanOptions &Options) {
  return Scan(Jobs, Files, Options).run();
}

std::vector<ir::Unit *> project::unitsOf(ArrayRef<ScannedFile> Scanned) {
  std::vector<ir::Unit *> Units;
  for (const ScannedFile &File : Scanned)
    if (File.Unit)
      Units.push_back(File.Unit.get());
  return Units;
}

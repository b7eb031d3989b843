#include "project/Scan.h"
#include "project/Paths.h"
#include "project/Reach.h"
#include "project/SharedHeaders.h"
#include "llvm/Support/CrashRecoveryContext.h"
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

  void forEach(const Positions &Which, function_ref<void(size_t)> Work);
  void configureAll();
  std::string cacheKey(size_t J) const;
  void finish(size_t J, ParsedFile Parsed, ScannedFile::Source From);
  /// Settles the jobs that need no parse, and returns the others.
  Positions loadAll();
  Outline outline(size_t J, bool IsWhole);
  void planHeaders(const Positions &Pending);
  void parseAll(const Positions &Which);
  void parseNeeded(Positions Pending);

  const ArrayRef<Job> Jobs;
  FileStore &Files;
  const ScanOptions &Options;
  std::vector<ScannedFile> Results;
  StringMap<Configuration> ByKey;
  std::vector<const Configuration *> Configs;
  Outliner Outlines;
  SharedHeaders Headers;
  std::mutex ProgressGuard;
  size_t Done = 0;
  DefaultThreadPool Pool;
};

} // namespace

/// Whether \p Work came to its end. Clang recurses as deep as the code nests,
/// so it gets a stack that is only paid for when it is used.
static bool runSafely(function_ref<void()> Work) {
  constexpr unsigned StackBytes = 1U << 29;
  return CrashRecoveryContext().RunSafelyOnThread(Work, StackBytes);
}

void Scan::forEach(const Positions &Which, function_ref<void(size_t)> Work) {
  for (const size_t J : Which)
    Pool.async([Work, J] { Work(J); });
  Pool.wait();
}

void Scan::configureAll() {
  std::vector<Configuration *> Own(Jobs.size());
  Positions Firsts;
  for (const auto [J, Next] : enumerate(Jobs)) {
    auto [Known, IsNew] = ByKey.try_emplace(configurationKey(Next));
    Configs[J] = Own[J] = &Known->second;
    if (IsNew)
      Firsts.push_back(J);
  }
  forEach(Firsts, [&](size_t J) { *Own[J] = configure(Jobs[J]); });
}

std::string Scan::cacheKey(size_t J) const {
  // Errors name their files as seen from the working directory.
  return formatv("{1}{0}{2}{0}{3}{0}{4}{0}{5}{6}", StringRef("", 1),
                 Jobs[J].File, Configs[J]->Fingerprint, Jobs[J].Wrappers,
                 displayed(Jobs[J].File), Jobs.size() > 1,
                 Options.TakesShortcuts);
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
    if (const std::error_code Unreadable = Files.read(Jobs[J].File).getError())
      finish(J,
             {.Errors = formatv("{0}: error: {1}\n", displayed(Jobs[J].File),
                                Unreadable.message())},
             Parsed);
    else if (!Configs[J]->Invocation)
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

void Scan::parseAll(const Positions &Which) {
  forEach(Which, [&](size_t J) {
    ParsedFile Parsed{
        .Errors =
            "error: the parse crashed, which is a fault of mpi-typecheck\n"};
    runSafely([&] {
      Parsed =
          parse(Jobs[J], *Configs[J], Files,
                {Jobs.size() > 1, Options.TakesShortcuts, Headers.find(J)});
    });
    if (Options.Stored)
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
    if (Needed.empty())
      return;
    parseAll(Needed);
  }
}

std::vector<ScannedFile> Scan::run() && {
  configureAll();
  const Positions Pending = loadAll();
  if (Options.TakesShortcuts) {
    planHeaders(Pending);
    parseNeeded(Pending);
  } else {
    parseAll(Pending);
  }
  if (Options.Stored && !Pending.empty())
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

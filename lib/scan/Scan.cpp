#include "scan/Scan.h"
#include "frontend/clang/driver/Parse.h"
#include "frontend/clang/driver/SharedHeaders.h"
#include "frontend/clang/driver/TreeView.h"
#include "inputs/Flags.h"
#include "inputs/Targets.h"
#include "scan/CacheEntry.h"
#include "scan/ExcludedCode.h"
#include "scan/FortranReach.h"
#include "scan/FortranScan.h"
#include "scan/Reach.h"
#include "scan/StoredHeaders.h"
#include "support/Encoding.h"
#include "support/Packing.h"
#include "support/Paths.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"
#include <shared_mutex>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::frontend;
using namespace mpitc::scan;
using inputs::Job;
using ir::ParsedFile;

/// For work in this process. Each reserves some 70 MB of address space.
static constexpr unsigned MostThreads = 8;
/// Flang never frees its symbols, so a worker grows with each file.
static constexpr unsigned FortranFilesPerWorker = 32;

CompileCommand scan::commandOf(const Job &J) {
  const Triple Target = inputs::targetOf(J.Flags);
  return {J.File,
          J.Directory,
          J.Flags,
          inputs::isForeign(Target) ? std::optional(Target) : std::nullopt,
          J.IsUnlisted ? J.Project : nullptr,
          J.IsForGpu};
}

namespace {

class Scan {
public:
  /// \p Jobs end with those that are left out.
  Scan(ArrayRef<Job> Jobs, FileStore &Files, const ScanOptions &Options)
      : Jobs(Jobs), FirstLeftOut(Jobs.size() - Options.LeftOut.size()),
        Files(Files), Options(Options), Results(Jobs.size()),
        Configs(Jobs.size()), Outlines(Files),
        Headers(Files, Options.KeepsHeaders && Options.Stored
                           ? storeHeadersIn(*Options.Stored, Files)
                           : nullptr),
        Excluded(Options.LeftOut, Files) {
    if (Options.Callees)
      for (const StringRef Name : Options.Callees->keys())
        CalleesHash += xxh3_64bits(Name);
  }
  std::vector<ScannedFile> run() &&;

private:
  using Positions = std::vector<size_t>;

  /// For work that reads no source code, and so needs no worker.
  void onThreads(ArrayRef<size_t> Which, function_ref<void(size_t)> Work);
  void configureAll(const Positions &Which);
  std::string cacheKey(size_t J) const;
  uint64_t fingerprint(size_t J, StringRef Path);
  bool isForLinking() const { return Jobs.size() > 1 || Options.HasOtherUnits; }
  void finish(size_t J, ParsedFile Parsed, ScannedFile::Source From);
  /// Settles the jobs that need no parse, and returns the others.
  Positions loadAll(Positions Which);
  void fail(size_t J, Error Cause);
  void dropSettled(Positions &Pending) const;
  /// A job whose worker fails is settled, as its parse would fail alike.
  void outlineAll(ArrayRef<size_t> Which, bool IsWhole,
                  function_ref<void(size_t, Outline)> Take);
  void planHeaders(const Positions &Pending);
  /// Runs in a worker.
  std::string parseToReply(size_t J);
  /// False if the worker has seen another text of some file than this process.
  bool accept(size_t J, StringRef Reply);
  void parseAll(Positions Which);
  void parseNeeded(Positions Pending);
  void parseExcludedCallees();

  const ArrayRef<Job> Jobs;
  const size_t FirstLeftOut;
  FileStore &Files;
  const ScanOptions &Options;
  std::vector<ScannedFile> Results;
  StringMap<Configuration> ByKey;
  std::vector<const Configuration *> Configs;
  Outliner Outlines;
  SharedHeaders Headers;
  ExcludedCode Excluded;
  /// Null if there is no Fortran job.
  std::unique_ptr<FortranParser> Fortran;
  /// Every unit asks for the same headers, and the store has one lock for all.
  StringMap<uint64_t> Fingerprints;
  std::shared_mutex FingerprintGuard;
  std::mutex ProgressGuard;
  size_t Done = 0;
  uint64_t CalleesHash = Options.Callees != nullptr;
};

} // namespace

void Scan::onThreads(ArrayRef<size_t> Which, function_ref<void(size_t)> Work) {
  // The threads must have ended before any worker is forked.
  DefaultThreadPool Threads(hardware_concurrency(
      std::min(hardware_concurrency(Options.Pool.Count).compute_thread_count(),
               MostThreads)));
  for (const size_t J : Which)
    Threads.async([Work, J] { Work(J); });
  Threads.wait();
}

void Scan::configureAll(const Positions &Which) {
  std::vector<Configuration *> Own(Jobs.size());
  Positions Firsts;
  for (const size_t J : Which) {
    const Job &Next = Jobs[J];
    if (Next.IsFortran) {
      if (!Fortran)
        Fortran = makeFortranParser(Jobs, Options.Neighbours, Files);
      continue;
    }
    auto [Known, IsNew] = ByKey.try_emplace(configurationKey(commandOf(Next)));
    Configs[J] = Own[J] = &Known->second;
    if (IsNew)
      Firsts.push_back(J);
  }
  onThreads(Firsts, [&](size_t J) { *Own[J] = configure(commandOf(Jobs[J])); });
}

std::string Scan::cacheKey(size_t J) const {
  const std::string Flags = Jobs[J].IsFortran ? Fortran->fingerprint(Jobs[J])
                                              : Configs[J]->Fingerprint;
  // Errors name their files as seen from the working directory.
  return formatv("{1}{0}{2}{0}{3}{0}{4}{0}{5}{6}{7}", StringRef("", 1),
                 Jobs[J].File, Flags, Jobs[J].Models, displayed(Jobs[J].File),
                 isForLinking(), Options.TakesShortcuts, CalleesHash);
}

uint64_t Scan::fingerprint(size_t J, StringRef Path) {
  if (isInMemory(Path) && Jobs[J].IsUnlisted)
    return TreeView::fingerprint(Path, *Jobs[J].Project, Jobs[J].File);
  {
    const std::shared_lock Lock(FingerprintGuard);
    if (const auto Known = Fingerprints.find(Path); Known != Fingerprints.end())
      return Known->second;
  }
  const uint64_t Found = Files.fingerprint(Path);
  const std::scoped_lock Lock(FingerprintGuard);
  return Fingerprints[Path] = Found;
}

void Scan::finish(size_t J, ParsedFile Parsed, ScannedFile::Source From) {
  Parsed.Consulted = {};
  if (Parsed.Unit) {
    Parsed.Unit->IsExcluded = J >= FirstLeftOut;
    Parsed.Unit->Switches = inputs::switchesAmong(Jobs[J].Flags);
  }
  Results[J] = {std::move(Parsed), From};
  Results[J].LacksMpi = Results[J].Unit && Configs[J] && Configs[J]->LacksMpi;
  const std::scoped_lock Lock(ProgressGuard);
  if (Options.Progress && J < FirstLeftOut)
    Options.Progress(++Done, Jobs[J]);
}

Scan::Positions Scan::loadAll(Positions Which) {
  using enum ScannedFile::Source;
  configureAll(Which);
  onThreads(Which, [&](size_t J) {
    if (std::string Cause =
            findUnreadable(Jobs[J].File, Jobs[J].IsFortran, Files);
        !Cause.empty())
      finish(J, {.Errors = std::move(Cause)}, Parsed);
    else if (Configs[J] && !Configs[J]->Invocation)
      finish(J, {.Errors = Configs[J]->Errors}, Parsed);
    else if (Options.Stored)
      Options.Stored->load(
          Cache::Kind::Unit, cacheKey(J), [&](StringRef Entry) {
            if (std::optional<ParsedFile> Found =
                    readEntry(Entry, [&](StringRef Path, uint64_t Stored) {
                      return fingerprint(J, Path) == Stored;
                    }))
              finish(J, std::move(*Found), Cached);
          });
  });
  dropSettled(Which);
  return Which;
}

void Scan::fail(size_t J, Error Cause) {
  finish(J, {.Errors = errorIn(Jobs[J].File, toString(std::move(Cause)))},
         ScannedFile::Source::Parsed);
}

void Scan::dropSettled(Positions &Pending) const {
  erase_if(Pending, [&](size_t J) {
    return Results[J].From != ScannedFile::Source::Skipped;
  });
}

void Scan::outlineAll(ArrayRef<size_t> Which, bool IsWhole,
                      function_ref<void(size_t, Outline)> Take) {
  Options.Pool.run(
      Which,
      [&](size_t J) {
        return pack(Outlines.outline(*Configs[J], Jobs[J].File, IsWhole));
      },
      [&](size_t J, Expected<std::string> Reply) {
        if (!Reply)
          return fail(J, Reply.takeError());
        Outline Outlined;
        unpack(*Reply, Outlined);
        Take(J, std::move(Outlined));
      });
}

void Scan::planHeaders(const Positions &Pending) {
  DenseMap<const Configuration *, size_t> Users;
  for (const size_t J : Pending)
    ++Users[Configs[J]];
  Positions Sharing;
  copy_if(Pending, std::back_inserter(Sharing), [&](size_t J) {
    return Configs[J] && Users.lookup(Configs[J]) >= Headers.fewestUsers();
  });
  std::vector<HeaderCandidate> Candidates(Jobs.size());
  outlineAll(Sharing, /*IsWhole=*/false, [&](size_t J, Outline Outlined) {
    Candidates[J] = {J, Configs[J], Jobs[J].File, std::move(Outlined.Begins)};
  });
  Headers.plan(Candidates);
}

std::string Scan::parseToReply(size_t J) {
  const ParsedFile Parsed =
      Jobs[J].IsFortran
          ? Fortran->parse(Jobs[J])
          : parse(Jobs[J].File, *Configs[J], Files,
                  {Jobs[J].Models, isForLinking(), Options.TakesShortcuts,
                   Headers.find(J), Options.Callees});
  std::string Entry;
  raw_string_ostream Out(Entry);
  writeEntry(Parsed, [&](StringRef Path) { return fingerprint(J, Path); }, Out);
  return pack(Parsed.Unit != nullptr, Entry);
}

bool Scan::accept(size_t J, StringRef Reply) {
  bool MayBeStored = false, IsCurrent = true;
  std::string Entry;
  unpack(Reply, MayBeStored, Entry);
  std::optional<ParsedFile> Parsed =
      readEntry(Entry, [&](StringRef Path, uint64_t Fingerprint) {
        IsCurrent &= fingerprint(J, Path) == Fingerprint;
        return true;
      });
  if (!IsCurrent)
    return false;
  if (!Parsed) {
    fail(J, createStringError("its worker's reply is damaged"));
    return true;
  }
  if (Options.Stored && MayBeStored)
    Options.Stored->store(Cache::Kind::Unit, cacheKey(J), Entry);
  finish(J, std::move(*Parsed), ScannedFile::Source::Parsed);
  return true;
}

void Scan::parseAll(Positions Which) {
  Headers.precompile(Which, Options.Pool);
  std::vector<const Job *> InFortran;
  for (const size_t J : Which)
    if (Jobs[J].IsFortran)
      InFortran.push_back(&Jobs[J]);
  Workers Pool = Options.Pool;
  if (!InFortran.empty()) {
    // The longest go first, so that none is left to run alone.
    std::ranges::sort(Which, {}, [&](size_t J) {
      return std::pair(-std::ssize(*Files.read(Jobs[J].File)), J);
    });
    Fortran->prepare(InFortran, Pool, Options.Stored);
    Pool.MostTasks = FortranFilesPerWorker;
  }

  // Someone may save a file meanwhile. The workers of a second round inherit
  // the text that this process has read, so the two then agree.
  for (const bool IsLastRound : {false, true}) {
    Pool.run(
        Which, [&](size_t J) { return parseToReply(J); },
        [&](size_t J, Expected<std::string> Reply) {
          if (!Reply)
            fail(J, Reply.takeError());
          else if (!accept(J, *Reply) && IsLastRound)
            fail(J, createStringError("its files keep changing"));
        });
    dropSettled(Which);
  }
}

void Scan::parseExcludedCallees() {
  while (!Excluded.isEmpty()) {
    Positions Wanted = Excluded.takeWanted(ir::Program(unitsOf(Results)));
    if (Wanted.empty())
      return;
    for (size_t &J : Wanted)
      J += FirstLeftOut;
    parseAll(loadAll(std::move(Wanted)));
  }
}

void Scan::parseNeeded(Positions Pending) {
  Reach Test(Files);
  std::optional<FortranReach> FortranTest;
  if (any_of(Pending,
             [&](size_t J) { return Jobs[J].IsFortran && !Jobs[J].IsNamed; }))
    FortranTest.emplace(Jobs, Options.Neighbours, Files);
  for (const StringRef Name : Excluded.functions()) {
    Test.addHot(Name);
    if (FortranTest)
      FortranTest->addHot(Name);
  }
  std::vector<std::optional<Outline>> Includes(Jobs.size());
  auto TakeIf = [&](auto IsNeeded) {
    Positions Needed;
    erase_if(Pending, [&](size_t J) {
      return IsNeeded(J) && (Needed.push_back(J), true);
    });
    return Needed;
  };
  while (!Pending.empty()) {
    parseExcludedCallees();
    const ir::Program Parsed(unitsOf(Results));
    Test.learn(Parsed);
    if (FortranTest)
      FortranTest->learn(Parsed);
    Positions Needed = TakeIf([&](size_t J) {
      return !Jobs[J].IsFortran
                 ? Test.isNeeded(Jobs[J])
                 : !FortranTest || FortranTest->isNeeded(Jobs[J]);
    });
    // Most units are decided by their own text, which saves their outlines.
    if (Needed.empty()) {
      Positions Unknown;
      copy_if(Pending, std::back_inserter(Unknown),
              [&](size_t J) { return !Includes[J] && !Jobs[J].IsFortran; });
      outlineAll(Unknown, /*IsWhole=*/true, [&](size_t J, Outline Outlined) {
        Results[J].AbsentHeaders = Outlined.AbsentHeaders;
        Includes[J] = std::move(Outlined);
      });
      dropSettled(Pending);
      Needed = TakeIf([&](size_t J) {
        return Includes[J] && Test.isNeeded(Jobs[J], *Includes[J]);
      });
    }
    if (Needed.empty() && !Pending.empty() && Options.NeedsAll &&
        Options.NeedsAll(Results))
      Needed = std::exchange(Pending, {});
    if (Needed.empty())
      return;
    parseAll(std::move(Needed));
  }
}

std::vector<ScannedFile> Scan::run() && {
  Positions Pending = Options.Only;
  if (Pending.empty())
    append_range(Pending, seq(FirstLeftOut));
  Pending = loadAll(std::move(Pending));
  const bool Parses = !Pending.empty();
  if (Options.TakesShortcuts) {
    planHeaders(Pending);
    dropSettled(Pending);
  }
  if (!Options.Only.empty()) {
    parseAll(Pending);
    return std::move(Results);
  }
  if (Options.TakesShortcuts)
    parseNeeded(Pending);
  else
    parseAll(Pending);
  parseExcludedCallees();
  if (Options.Stored && Parses)
    Options.Stored->prune();
  return std::move(Results);
}

std::vector<ScannedFile> scan::scanFiles(ArrayRef<Job> Jobs, FileStore &Files,
                                         const ScanOptions &Options) {
  std::vector<Job> All = Jobs;
  append_range(All, Options.LeftOut);
  return Scan(All, Files, Options).run();
}

std::vector<ir::Unit *> scan::unitsOf(ArrayRef<ScannedFile> Scanned) {
  std::vector<ir::Unit *> Units;
  for (const ScannedFile &File : Scanned)
    if (File.Unit)
      Units.push_back(File.Unit.get());
  return Units;
}

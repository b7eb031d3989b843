#include "scan/Scan.h"
#include "frontend/clang/driver/Outline.h"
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
#include "support/HugePages.h"
#include "support/Packing.h"
#include "support/Paths.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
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
/// So many save more than it takes to prepare the heap for them.
static constexpr size_t ManyForks = 48;
/// So many units that share no headers are not worth a round of their own.
static constexpr size_t FewApart = 3;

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
        Sources(Jobs.size()), Excluded(Options.LeftOut, Files) {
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
  void outlineAll(ArrayRef<size_t> Which,
                  function_ref<void(size_t, Outline)> Take);
  /// Runs in a worker.
  std::string replyWith(size_t J, Attempt Made);
  /// Settles the job that \p Reply is for, unless it needs another parse.
  void accept(size_t J, Expected<std::string> Reply);
  void parseFortran(Positions Which);
  /// Returns those of \p Which that had no use for shared headers.
  Positions parseSharing(Positions Which, const Positions &Likely);
  void parseApart(const Positions &Which);
  ParseOptions parseOptions() const {
    return {isForLinking(), Options.TakesShortcuts, Options.Callees};
  }
  /// The \p Likely ones may be parsed along with them, but are not settled.
  void parseAll(Positions Which, Positions Likely = {});
  /// Those of \p Pending that had better be parsed before they are needed.
  Positions likelyOf(const Positions &Pending) const;
  void parseNeeded(Positions Pending);
  void parseExcludedCallees();

  const ArrayRef<Job> Jobs;
  const size_t FirstLeftOut;
  FileStore &Files;
  const ScanOptions &Options;
  std::vector<ScannedFile> Results;
  StringMap<Configuration> ByKey;
  /// Empty for Fortran.
  std::vector<Source> Sources;
  /// Those whose worker has seen another text of some file than this process.
  DenseSet<size_t> Changed;
  /// The replies for jobs that are not needed yet.
  std::map<size_t, std::string> Ahead;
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
  DefaultThreadPool Threads(
      hardware_concurrency(std::min(Options.Pool.cores(), MostThreads)));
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
    Own[J] = &Known->second;
    Sources[J] = {Own[J], Next.File, Next.Models};
    if (IsNew)
      Firsts.push_back(J);
  }
  onThreads(Firsts, [&](size_t J) { *Own[J] = configure(commandOf(Jobs[J])); });
}

std::string Scan::cacheKey(size_t J) const {
  const std::string Flags = Jobs[J].IsFortran ? Fortran->fingerprint(Jobs[J])
                                              : Sources[J].Config->Fingerprint;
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
  Results[J].LacksMpi =
      Results[J].Unit && Sources[J].Config && Sources[J].Config->LacksMpi;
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
    else if (Sources[J].Config && !Sources[J].Config->Invocation)
      finish(J, {.Errors = Sources[J].Config->Errors}, Parsed);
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

void Scan::outlineAll(ArrayRef<size_t> Which,
                      function_ref<void(size_t, Outline)> Take) {
  HeaderTexts Texts(Files);
  Options.Pool.run(
      Which,
      [&](size_t J) {
        return pack(outline(*Sources[J].Config, Jobs[J].File, Texts));
      },
      [&](size_t J, Expected<std::string> Reply) {
        if (!Reply)
          return fail(J, Reply.takeError());
        Outline Outlined;
        unpack(*Reply, Outlined);
        Take(J, std::move(Outlined));
      });
}

std::string Scan::replyWith(size_t J, Attempt Made) {
  std::string Entry;
  raw_string_ostream Out(Entry);
  writeEntry(
      Made.Parsed, [&](StringRef Path) { return fingerprint(J, Path); }, Out);
  return pack(Made.Wanted, Made.Parsed.Unit != nullptr, Entry);
}

void Scan::accept(size_t J, Expected<std::string> Reply) {
  if (!Reply)
    return fail(J, Reply.takeError());
  std::optional<Preludes> Wanted;
  bool MayBeStored = false, IsCurrent = true;
  std::string Entry;
  unpack(*Reply, Wanted, MayBeStored, Entry);
  if (Wanted) {
    Sources[J].Before = std::move(*Wanted);
    return;
  }
  std::optional<ParsedFile> Parsed =
      readEntry(Entry, [&](StringRef Path, uint64_t Fingerprint) {
        IsCurrent &= fingerprint(J, Path) == Fingerprint;
        return true;
      });
  // Someone may save a file meanwhile. The next worker inherits the text that
  // this process has read, so the two then agree.
  if (!IsCurrent && Changed.insert(J).second)
    return;
  if (!IsCurrent)
    return fail(J, createStringError("its files keep changing"));
  if (!Parsed)
    return fail(J, createStringError("its worker's reply is damaged"));
  if (Options.Stored && MayBeStored)
    Options.Stored->store(Cache::Kind::Unit, cacheKey(J), Entry);
  finish(J, std::move(*Parsed), ScannedFile::Source::Parsed);
}

void Scan::parseFortran(Positions Which) {
  // The longest go first, so that none is left to run alone.
  std::ranges::sort(Which, {}, [&](size_t J) {
    return std::pair(-std::ssize(*Files.read(Jobs[J].File)), J);
  });
  Workers Pool = Options.Pool;
  Fortran->prepare(map_to_vector(Which, [&](size_t J) { return &Jobs[J]; }),
                   Pool, Options.Stored);
  Pool.MostTasks = FortranFilesPerWorker;
  Pool.run(
      Which,
      [&](size_t J) {
        return replyWith(J,
                         {Fortran->parse(Jobs[J], Options.Callees, nullptr)});
      },
      std::bind_front(&Scan::accept, this));
}

Scan::Positions Scan::parseSharing(Positions Which, const Positions &Likely) {
  Positions All = Which;
  append_range(All, Likely);
  const SharedHeaders Shared(Sources, All, Files, Options.Pool);
  Workers Pool = Options.Pool;
  Pool.KeepsNeighbours = true;
  DenseSet<size_t> Replied;
  if (Shared.tasks().size() >= ManyForks)
    collapseHeap();
  // The others would keep one core busy afterwards, and the rest waiting.
  Positions Tasks;
  if (!Shared.tasks().empty())
    copy_if(Which, std::back_inserter(Tasks),
            [&](size_t J) { return !Shared.serves(J); });
  if (Tasks.size() > FewApart)
    Tasks.clear();
  append_range(Tasks, Shared.tasks());
  Pool.run(
      Tasks,
      [&](size_t J) {
        Attempt Made =
            parse(Sources[J], Files, parseOptions(), Shared.startFor(J).get());
        return replyWith(J, std::move(Made));
      },
      [&](size_t J, Expected<std::string> Reply) {
        // It may fail only in this order of its headers.
        if (!Reply)
          return consumeError(Reply.takeError());
        Replied.insert(J);
        if (std::ranges::binary_search(Likely, J))
          Ahead[J] = std::move(*Reply);
        else
          accept(J, std::move(Reply));
      });
  erase_if(Which, [&](size_t J) { return Replied.contains(J); });
  return Which;
}

void Scan::parseApart(const Positions &Which) {
  Workers Pool = Options.Pool;
  std::unique_ptr<HeaderStore> Kept;
  if (Options.TakesShortcuts && Options.KeepsHeaders && Options.Stored) {
    Kept = storeHeadersIn(*Options.Stored, Files);
    Pool.MostTasks = 1;
  }
  Pool.run(
      Which,
      [&](size_t J) {
        const std::unique_ptr<HeadStart> Start =
            Kept ? precompileHeaders(Sources[J], Files, *Kept) : nullptr;
        return replyWith(J,
                         parse(Sources[J], Files, parseOptions(), Start.get()));
      },
      std::bind_front(&Scan::accept, this));
}

void Scan::parseAll(Positions Which, Positions Likely) {
  for (const size_t J : Which)
    if (const auto Early = Ahead.extract(J))
      accept(J, std::move(Early.mapped()));
  for (dropSettled(Which); !Which.empty(); dropSettled(Which)) {
    Positions InFortran, Others;
    for (const size_t J : Which)
      (Jobs[J].IsFortran ? InFortran : Others).push_back(J);
    if (!InFortran.empty())
      parseFortran(std::move(InFortran));
    if (Options.TakesShortcuts && !Options.KeepsHeaders && !Others.empty())
      Others = parseSharing(std::move(Others), std::exchange(Likely, {}));
    parseApart(Others);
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

Scan::Positions Scan::likelyOf(const Positions &Pending) const {
  // Each round parses the headers of C++ anew. And once a third of its units
  // are needed, the names of their members lead to nearly all others.
  auto IsCxx = [&](size_t J) {
    const Configuration *Config = Sources[J].Config;
    return Config && Config->Invocation &&
           Config->Invocation->getLangOpts().CPlusPlus;
  };
  Positions Likely;
  copy_if(Pending, std::back_inserter(Likely), IsCxx);
  // After an edit, the others are in the cache, and these were not needed
  // before.
  const size_t Taken =
      count_if(seq(FirstLeftOut),
               [&](size_t J) {
                 return IsCxx(J) &&
                        Results[J].From != ScannedFile::Source::Cached;
               }) -
      Likely.size();
  return Ahead.empty() && 2 * Taken >= Likely.size() ? Likely : Positions();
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
      outlineAll(Unknown, [&](size_t J, Outline Outlined) {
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
    parseAll(std::move(Needed), likelyOf(Pending));
  }
}

std::vector<ScannedFile> Scan::run() && {
  Positions Pending = Options.Only;
  if (Pending.empty())
    append_range(Pending, seq(FirstLeftOut));
  Pending = loadAll(std::move(Pending));
  const bool Parses = !Pending.empty();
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

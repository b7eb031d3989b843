#include "inputs/Inputs.h"
#include "checkout/Units.h"
#include "inputs/Commands.h"
#include "inputs/Inference.h"
#include "inputs/MpiCompilers.h"
#include "inputs/Targets.h"
#include "support/FortranFlags.h"
#include "support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::inputs;

namespace {

class Chooser {
public:
  Chooser(const Request &Asked, Settings &Configured)
      : Asked(Asked), Configured(Configured) {}
  Inputs choose() &&;

private:
  using Entries = std::vector<DatabaseEntry>;

  /// Null, with an error noted, if it cannot be read.
  const Entries *database(const std::string &Path);
  void addPath(StringRef Given);
  /// Whether \p From lists anything at or under \p Path.
  bool addEntries(const Entries &From, StringRef Path);
  /// Adds what \p Listed, which may be null, lacks. Returns whether there is
  /// any.
  bool addFolder(StringRef Folder, const Entries *Listed);
  void addFile(StringRef File, const Entries *Listed);
  /// For a file that \p Listed, which may be null, lacks.
  DatabaseEntry entryFor(StringRef File, const Entries *Listed);
  void add(DatabaseEntry Entry, bool IsNamed);
  /// For Clang's driver, or as the Fortran compiler got them.
  Words flagsOf(const DatabaseEntry &Entry);
  Job jobOf(DatabaseEntry Entry);
  const checkout::Checkout &projectOf(StringRef Path);
  void addLeftOut();
  void addNeighbour(DatabaseEntry Entry);
  /// The files of the projects that define modules for unlisted jobs.
  void addModules();

  const Request &Asked;
  Settings &Configured;
  MpiCompilers Compilers;
  std::map<std::string, std::optional<Entries>> Databases;
  std::set<std::string> OtherLanguages, Neighbours;
  Entries LeftOut;
  StringMap<const checkout::Checkout *> ProjectsByPath;
  /// For each file that no database lists, the project that it was found in.
  StringMap<const checkout::Checkout *> Unlisted;
  /// The projects of such files in Fortran, each with its database or null.
  std::map<const checkout::Checkout *, const Entries *> UnlistedFortran;
  Inputs Chosen;
};

} // namespace

/// "a.c and 2 more".
static std::string namesSome(const std::set<std::string> &Paths) {
  return displayed(*Paths.begin()) +
         (Paths.size() > 1 ? formatv(" and {0} more", Paths.size() - 1).str()
                           : "");
}

const Chooser::Entries *Chooser::database(const std::string &Path) {
  auto [Known, IsNew] = Databases.try_emplace(Path);
  if (IsNew)
    if (Error Failed = readDatabase(Path).moveInto(Known->second))
      Chosen.Errors.push_back(toString(std::move(Failed)));
  return Known->second ? &*Known->second : nullptr;
}

Words Chooser::flagsOf(const DatabaseEntry &Entry) {
  if (kindOf(Entry.File) != FileKind::Fortran)
    return Compilers.flagsFor(Entry.Command, Entry.File, Entry.Directory);
  Words Flags = targetFlagsOf(Entry.Command.front());
  // With Ninja, CMake preprocesses each file in a step that it does not list.
  if (!Entry.Origin.empty() &&
      sys::fs::exists(Entry.Directory + "/build.ninja") &&
      sys::fs::exists(Entry.Directory + "/CMakeCache.txt"))
    Flags.emplace_back("-cpp");
  append_range(Flags, drop_begin(Entry.Command));
  return Flags;
}

const checkout::Checkout &Chooser::projectOf(StringRef Path) {
  const checkout::Checkout *&Known = ProjectsByPath[Path];
  if (!Known) {
    const std::string Root = checkout::findRoot(Path);
    Known =
        &Chosen.Projects.try_emplace(Root, Root, Asked.Unsaved).first->second;
  }
  return *Known;
}

Job Chooser::jobOf(DatabaseEntry Entry) {
  const bool IsFortran = kindOf(Entry.File) == FileKind::Fortran;
  Configured.adjust(Entry.Command, Entry.File);
  Words Own{"cc"};
  Configured.adjust(Own, Entry.File);
  if (Asked.Flags)
    append_range(Own, *Asked.Flags);
  const bool IsForGpu = !IsFortran && compilesForGpu(Entry.Command, Entry.File);
  if (IsForGpu)
    append_range(Entry.Command, macrosOfGpuCompiler(Entry.Command, Entry.File));
  const checkout::Checkout *Found = Unlisted.lookup(Entry.File);
  return {
      .File = Entry.File,
      .Directory = Entry.Directory,
      .Flags = flagsOf(Entry),
      .Models = Configured.modelsFor(Entry.File),
      .IsFortran = IsFortran,
      .IsForGpu = IsForGpu,
      .Project = Found ? Found : &projectOf(sys::path::parent_path(Entry.File)),
      .IsUnlisted = Found != nullptr,
      .Varies = Asked.AllConfigurations || (Found && !Asked.Flags),
      .Pinned = checkout::macrosAmong(IsFortran ? asGfortranFlags(Own)
                                                : meaningfulFlags(Own)),
      .Origin = Entry.Origin,
      .Mpi = IsFortran ? Compilers.libraryFor(Entry.Command, Entry.Directory)
                       : FortranLibrary()};
}

void Chooser::addNeighbour(DatabaseEntry Entry) {
  if (kindOf(Entry.File) != FileKind::Fortran ||
      !Neighbours.insert(Entry.File).second)
    return;
  if (Asked.Flags)
    append_range(Entry.Command, *Asked.Flags);
  Chosen.Neighbours.emplace_back(jobOf(std::move(Entry))).IsNeighbour = true;
}

void Chooser::addModules() {
  for (const Job &J : Chosen.Jobs)
    if (J.IsFortran)
      Neighbours.insert(J.File);
  for (const auto &[Project, Listed] : UnlistedFortran)
    for (const auto &Definers : make_second_range(Project->modules()))
      for (const checkout::SourceText *File : Definers)
        if (!Neighbours.contains(File->Path)) {
          Unlisted[File->Path] = Project;
          addNeighbour(entryFor(File->Path, Listed));
        }
  std::ranges::sort(Chosen.Neighbours, {}, &Job::File);
}

void Chooser::add(DatabaseEntry Entry, bool IsNamed) {
  if (Chosen.Excluded.covers(Entry.File)) {
    LeftOut.push_back(Entry);
    return addNeighbour(std::move(Entry));
  }
  if (Asked.Flags)
    append_range(Entry.Command, *Asked.Flags);
  const FileKind Kind = kindOf(Entry.File);
  const bool NamesLanguage = any_of(Entry.Command, [](StringRef Word) {
    return Word == "-xc" || Word == "-xc++" || Word == "c" || Word == "c++" ||
           Word == "cu" || Word == "hip";
  });
  if (Kind == FileKind::Other && !NamesLanguage) {
    if (IsNamed)
      Chosen.Errors.push_back(displayed(Entry.File) +
                              ": not a C, C++ or Fortran file");
    else
      OtherLanguages.insert(Entry.File);
    return;
  }
  // The response files that could be read have been replaced by their words.
  for (StringRef Word : Entry.Command)
    if (Word.consume_front("@"))
      return Chosen.Errors.push_back(
          formatv("{0}: its response file {1} cannot be read",
                  displayed(Entry.File), Word));
  Chosen.Jobs.emplace_back(jobOf(std::move(Entry))).IsNamed = IsNamed;
}

void Chooser::addLeftOut() {
  StringSet<> Seen;
  for (DatabaseEntry Entry : LeftOut) {
    const FileKind Kind = kindOf(Entry.File);
    if ((Kind != FileKind::Source && Kind != FileKind::Fortran) ||
        !Seen.insert(Entry.File).second)
      continue;
    if (Asked.Flags)
      append_range(Entry.Command, *Asked.Flags);
    Chosen.LeftOut.push_back(jobOf(std::move(Entry)));
  }
}

bool Chooser::addEntries(const Entries &From, StringRef Path) {
  bool Any = false;
  for (const DatabaseEntry &Entry : From)
    if (isWithin(Entry.File, Path)) {
      add(Entry, Entry.File == Path);
      Any = true;
    }
  if (Any)
    for (const DatabaseEntry &Entry : From)
      addNeighbour(Entry);
  return Any;
}

/// The entry whose flags suit \p File best; null if none is of its language.
static const DatabaseEntry *findNearest(StringRef File,
                                        ArrayRef<DatabaseEntry> Listed) {
  auto Nearness = [&](const DatabaseEntry &Other) {
    const bool SameLanguage =
        kindOf(File) == FileKind::Header ||
        sys::path::extension(Other.File) == sys::path::extension(File);
    return std::tuple((kindOf(Other.File) == FileKind::Source ||
                       kindOf(File) == FileKind::Fortran) &&
                          SameLanguage,
                      std::ranges::mismatch(File, Other.File).in1 -
                          File.begin());
  };
  const auto *Nearest = std::ranges::max_element(Listed, {}, Nearness);
  return Nearest != Listed.end() && std::get<bool>(Nearness(*Nearest))
             ? Nearest
             : nullptr;
}

DatabaseEntry Chooser::entryFor(StringRef File, const Entries *Listed) {
  DatabaseEntry Entry{File.str(), resolve("."), {"cc"}};
  if (kindOf(File) == FileKind::Fortran)
    UnlistedFortran.try_emplace(Unlisted.lookup(File), Listed);
  // Units link only if they agree on their macros.
  if (const DatabaseEntry *Nearest =
          Listed ? findNearest(File, *Listed) : nullptr)
    Entry = {File.str(), Nearest->Directory, Nearest->Command,
             "the entry of " + displayed(Nearest->File)};
  if (kindOf(File) != FileKind::Header)
    return Entry;
  if (checkout::isCxxHeader(Unlisted.lookup(File)->source(File)))
    Entry.Command.emplace_back("-xc++-header");
  else if (!File.ends_with(".h"))
    Entry.Command.emplace_back("-xc-header");
  return Entry;
}

bool Chooser::addFolder(StringRef Folder, const Entries *Listed) {
  const checkout::FolderContents Found = checkout::walkFolder(Folder);
  append_range(Chosen.Errors, Found.Errors);
  std::set<std::string> Known, Others;
  for (const DatabaseEntry &Entry :
       Listed ? ArrayRef(*Listed) : ArrayRef<DatabaseEntry>())
    Known.insert(Entry.File);
  for (const std::string &Path : Found.Files)
    if (kindOf(Path) != FileKind::Other)
      if (std::string Real = resolve(Path); !Known.contains(Real))
        Others.insert(std::move(Real));

  // What is excluded is not parsed, so it does not stand for what it includes.
  const checkout::Checkout &Project = projectOf(Folder);
  Words Units, Candidates, Excluded;
  for (const std::string &Path : Known)
    if (isWithin(Path, Folder) && !Chosen.Excluded.covers(Path))
      Units.push_back(Path);
  for (const std::string &Path : Others)
    if (!Chosen.Excluded.covers(Path))
      Candidates.push_back(Path);
    else if (kindOf(Path) != FileKind::Header)
      Excluded.push_back(Path);
  checkout::UnitChoice Choice = chooseUnits(Project, Units, Candidates);
  Chosen.Included.merge(Choice.Included);
  for (const std::string &File : concat<std::string>(Choice.Units, Excluded)) {
    Unlisted[File] = &Project;
    add(entryFor(File, Listed), /*IsNamed=*/false);
  }

  if (Listed) {
    if (!Choice.Units.empty())
      Chosen.Remarks.push_back(
          formatv("the compile database lacks {0}, whose flags are guessed",
                  namesSome({Choice.Units.begin(), Choice.Units.end()})));
    return !Choice.Units.empty();
  }
  if (!Asked.Flags && !Choice.Units.empty())
    Chosen.Remarks.push_back(
        formatv("no compile database for {0}: its flags are guessed; "
                "--show-config FILE shows them",
                displayed(Folder)));
  return true;
}

void Chooser::addFile(StringRef File, const Entries *Listed) {
  Unlisted[File] = &projectOf(sys::path::parent_path(File));
  DatabaseEntry Entry = entryFor(File, Listed);
  if (StringRef Other = Entry.Origin; Other.consume_front("the entry of "))
    Chosen.Remarks.push_back(
        formatv("{0} is not in the compile database: it gets the flags of {1}",
                displayed(File), Other));
  add(std::move(Entry), /*IsNamed=*/true);
}

void Chooser::addPath(StringRef Given) {
  const std::string Path = resolve(Given);
  if (const std::error_code Missing =
          sys::fs::access(Given, sys::fs::AccessMode::Exist))
    return Chosen.Errors.push_back(Given.str() + ": " + Missing.message());
  const bool IsFolder = sys::fs::is_directory(Path);

  if (!Asked.Build.empty()) {
    const Entries *Listed = database(Asked.Build);
    if (!Listed)
      return;
    const bool IsListed = addEntries(*Listed, Path);
    if (IsFolder && !addFolder(Path, Listed) && !IsListed)
      Chosen.Errors.push_back(
          Given.str() + ": the compile database lists no file in this folder");
    else if (!IsFolder && !IsListed)
      addFile(Path, Listed);
    return;
  }
  if (!Asked.Flags)
    for (const std::string &Found : findDatabases(Path))
      if (const Entries *Listed = database(Found);
          Listed && addEntries(*Listed, Path)) {
        const std::string Remark = "using " + displayed(Found);
        if (!is_contained(Chosen.Remarks, Remark))
          Chosen.Remarks.push_back(Remark);
        if (IsFolder)
          addFolder(Path, Listed);
        return;
      }
  if (IsFolder)
    addFolder(Path, nullptr);
  else
    addFile(Path, nullptr);
}

Inputs Chooser::choose() && {
  if (Error Malformed =
          Exclusions::parse(Asked.Excludes).moveInto(Chosen.Excluded))
    return {.Errors = {toString(std::move(Malformed))}};

  if (!Asked.Paths.empty())
    for (const std::string &Path : Asked.Paths)
      addPath(Path);
  else if (Asked.Build.empty())
    addPath(".");
  else if (const Entries *Listed = database(Asked.Build))
    addEntries(*Listed, "/");

  Configured.useLeniently([&] {
    addLeftOut();
    addModules();
  });

  std::vector<Job *> Bare;
  for (Job &J : concat<Job>(Chosen.Jobs, Chosen.LeftOut, Chosen.Neighbours)) {
    if (J.IsUnlisted && J.Origin.empty())
      Bare.push_back(&J);
    if (J.IsUnlisted && J.IsFortran)
      findIncludes(J);
  }
  inferFlags(Bare, Asked.Flags && !Asked.AllConfigurations);

  for (const std::string &Given : Asked.Paths) {
    Chosen.Named.push_back(resolve(Given));
    // A file's own headers lie beside its name, even if that is a link.
    if (!sys::fs::is_directory(Given))
      Chosen.Named.push_back(
          resolve(absolute(".", sys::path::parent_path(Given))));
  }
  if (Asked.Paths.empty())
    Chosen.Named = {resolve(".")};

  if (!Asked.Target.empty())
    for (Job &J : concat<Job>(Chosen.Jobs, Chosen.Neighbours, Chosen.LeftOut))
      retarget(J.Flags, Asked.Target);

  // A file that is listed twice is scanned twice only if its flags differ.
  auto Key = [](const Job &J) { return std::tie(J.File, J.Flags); };
  sort(Chosen.Jobs, [&](const Job &A, const Job &B) {
    return std::tuple(Key(A), !A.IsNamed, StringRef(A.Directory)) <
           std::tuple(Key(B), !B.IsNamed, StringRef(B.Directory));
  });
  Chosen.Jobs.erase(
      unique(Chosen.Jobs,
             [&](const Job &A, const Job &B) { return Key(A) == Key(B); }),
      Chosen.Jobs.end());

  if (!OtherLanguages.empty())
    Chosen.Remarks.push_back(
        "not analysed, as they are not C, C++ or Fortran: " +
        namesSome(OtherLanguages));
  if (Chosen.Jobs.empty() && Chosen.Errors.empty())
    Chosen.Errors.emplace_back(
        !LeftOut.empty() ? "no input: every file is excluded"
                         : "no input: found no C, C++ or Fortran source file");
  return std::move(Chosen);
}

Inputs inputs::chooseInputs(const Request &Asked, Settings &Configured) {
  return Chooser(Asked, Configured).choose();
}

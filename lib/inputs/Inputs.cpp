#include "inputs/Inputs.h"
#include "inputs/Database.h"
#include "inputs/Folders.h"
#include "inputs/MpiCompilers.h"
#include "inputs/Targets.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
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
  void addFolder(StringRef Folder);
  void addFile(StringRef File, const Entries *Listed);
  void add(DatabaseEntry Entry, bool IsNamed);
  Job fortranJob(DatabaseEntry Entry);
  Job jobOf(DatabaseEntry Entry);
  void addLeftOut();
  void addNeighbour(DatabaseEntry Entry);

  const Request &Asked;
  Settings &Configured;
  MpiCompilers Compilers;
  std::map<std::string, std::optional<Entries>> Databases;
  std::set<std::string> OtherLanguages, Neighbours;
  Entries LeftOut;
  Inputs Chosen;
};

} // namespace

const Chooser::Entries *Chooser::database(const std::string &Path) {
  auto [Known, IsNew] = Databases.try_emplace(Path);
  if (IsNew)
    if (Error Failed = readDatabase(Path).moveInto(Known->second))
      Chosen.Errors.push_back(toString(std::move(Failed)));
  return Known->second ? &*Known->second : nullptr;
}

Job Chooser::fortranJob(DatabaseEntry Entry) {
  Configured.adjust(Entry.Command, Entry.File);
  Words Flags = targetFlagsOf(Entry.Command.front());
  append_range(Flags, drop_begin(Entry.Command));
  return {.File = Entry.File,
          .Directory = Entry.Directory,
          .Flags = std::move(Flags),
          .Wrappers = Configured.wrappersFor(Entry.File),
          .IsFortran = true};
}

Job Chooser::jobOf(DatabaseEntry Entry) {
  if (kindOf(Entry.File) == FileKind::Fortran)
    return fortranJob(std::move(Entry));
  Configured.adjust(Entry.Command, Entry.File);
  return {Entry.File, Entry.Directory,
          Compilers.flagsFor(Entry.Command, Entry.File, Entry.Directory),
          Configured.wrappersFor(Entry.File)};
}

void Chooser::addNeighbour(DatabaseEntry Entry) {
  if (kindOf(Entry.File) != FileKind::Fortran ||
      !Neighbours.insert(Entry.File).second)
    return;
  if (Asked.Flags)
    append_range(Entry.Command, *Asked.Flags);
  Chosen.Neighbours.push_back(fortranJob(std::move(Entry)));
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
    return Word == "-xc" || Word == "-xc++" || Word == "c" || Word == "c++";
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

void Chooser::addFolder(StringRef Folder) {
  const FolderContents Found = walkFolder(Folder);
  append_range(Chosen.Errors, Found.Errors);
  if (!Found.Sources.empty() || !Found.Fortran.empty())
    Chosen.Remarks.push_back(formatv("no compile database for {0}: its flags "
                                     "are guessed, with the header folders "
                                     "as include paths",
                                     displayed(Folder)));
  const std::string Here = resolve(".");
  for (const std::string &File :
       concat<const std::string>(Found.Sources, Found.Fortran)) {
    DatabaseEntry Entry{File, Here, {"cc"}};
    // The user's flags follow again, but their include paths must come first.
    if (Asked.Flags)
      append_range(Entry.Command, *Asked.Flags);
    append_range(Entry.Command, Found.includeFlags(File));
    add(std::move(Entry), /*IsNamed=*/false);
  }
}

/// Whether a header whose name does not tell is written in C++.
static bool looksLikeCxx(StringRef File) {
  FileStore Files;
  const ErrorOr<StringRef> Text = Files.read(File);
  return Text &&
         Regex(
             "^[ \t]*(class |namespace |template ?<|#[ \t]*include <[a-z_]+>)",
             Regex::Newline)
             .match(*Text);
}

void Chooser::addFile(StringRef File, const Entries *Listed) {
  DatabaseEntry Entry{File.str(), resolve("."), {"cc"}};
  if (Listed) {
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
    const auto Nearest =
        max_element(*Listed, [&](const auto &A, const auto &B) {
          return Nearness(A) < Nearness(B);
        });
    if (Nearest != Listed->end() && std::get<bool>(Nearness(*Nearest))) {
      Chosen.Remarks.push_back(formatv(
          "{0} is not in the compile database: it gets the flags of {1}",
          displayed(File), displayed(Nearest->File)));
      Entry = {File.str(), Nearest->Directory, Nearest->Command};
    }
  }
  std::error_code Ignored;
  if (kindOf(File) == FileKind::Fortran)
    for (sys::fs::directory_iterator
             Beside(sys::path::parent_path(File), Ignored),
         End;
         Beside != End && !Ignored; Beside.increment(Ignored))
      addNeighbour({resolve(Beside->path()), Entry.Directory, Entry.Command});
  if (File.ends_with(".h") && looksLikeCxx(File))
    Entry.Command.emplace_back("-xc++");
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
    if (!Listed || addEntries(*Listed, Path))
      return;
    if (!IsFolder)
      return addFile(Path, Listed);
    return Chosen.Errors.push_back(
        Given.str() + ": the compile database lists no file in this folder");
  }
  if (!Asked.Flags)
    for (const std::string &Found : findDatabases(Path))
      if (const Entries *Listed = database(Found);
          Listed && addEntries(*Listed, Path)) {
        const std::string Remark = "using " + displayed(Found);
        if (!is_contained(Chosen.Remarks, Remark))
          Chosen.Remarks.push_back(Remark);
        return;
      }
  IsFolder ? addFolder(Path) : addFile(Path, nullptr);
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

  Configured.useLeniently([&] { addLeftOut(); });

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
        formatv("not analysed, as they are not C, C++ or Fortran: {0}{1}",
                displayed(*OtherLanguages.begin()),
                OtherLanguages.size() > 1
                    ? formatv(" and {0} more", OtherLanguages.size() - 1).str()
                    : ""));
  if (Chosen.Jobs.empty() && Chosen.Errors.empty())
    Chosen.Errors.emplace_back(
        !LeftOut.empty() ? "no input: every file is excluded"
                         : "no input: found no C, C++ or Fortran source file");
  return std::move(Chosen);
}

Inputs inputs::chooseInputs(const Request &Asked, Settings &Configured) {
  return Chooser(Asked, Configured).choose();
}

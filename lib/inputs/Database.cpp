#include "inputs/Database.h"
#include "inputs/Commands.h"
#include "support/Encoding.h"
#include "support/Paths.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace clang::tooling;
using namespace mpitc;
using namespace mpitc::inputs;

static constexpr StringLiteral DatabaseName = "compile_commands.json";

static Error expandResponseFiles(DatabaseEntry &Entry, FileStore &Files) {
  if (none_of(Entry.Command, [](StringRef W) { return W.starts_with("@"); }))
    return Error::success();
  SmallVector<const char *, 64> Words;
  for (const std::string &Word : Entry.Command)
    Words.push_back(Word.c_str());
  BumpPtrAllocator Memory;
  FileView View(Files, Entry.Directory);
  if (Error Failed = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                         .setVFS(&View)
                         .setCurrentDir(Entry.Directory)
                         .expandResponseFiles(Words))
    return Failed;
  Entry.Command = std::vector<std::string>(Words.begin(), Words.end());
  return Error::success();
}

Expected<std::vector<DatabaseEntry>> inputs::readDatabase(StringRef Path) {
  const std::string File = sys::fs::is_directory(Path)
                               ? resolve(DatabaseName, resolve(Path))
                               : resolve(Path);
  // A pipe that the user did not name might never end.
  if (sys::fs::is_directory(Path) && sys::fs::exists(File) &&
      !sys::fs::is_regular_file(File))
    return createFileError(displayed(File),
                           createStringError("not a regular file"));
  Expected<std::string> Text = readText(File);
  if (!Text)
    return createFileError(displayed(File), Text.takeError());
  std::string Cause;
  const std::unique_ptr<JSONCompilationDatabase> Database =
      JSONCompilationDatabase::loadFromBuffer(*Text, Cause,
                                              JSONCommandLineSyntax::Gnu);
  if (!Database)
    return createFileError(
        displayed(File), createStringError("not a compile database: " + Cause));

  std::vector<DatabaseEntry> Entries;
  FileStore ResponseFiles;
  for (CompileCommand &Command : Database->getAllCompileCommands()) {
    DatabaseEntry Entry{
        .Directory = resolve(Command.Directory, sys::path::parent_path(File)),
        .Command = std::move(Command.CommandLine),
        .Origin = displayed(File)};
    Entry.File = resolve(Command.Filename, Entry.Directory);
    spellResponseFiles(Entry.Command);
    if (Error Failed = expandResponseFiles(Entry, ResponseFiles))
      return createFileError(displayed(File), std::move(Failed));
    if (Entry.Command.empty())
      return createFileError(displayed(File),
                             createStringError("the command of " +
                                               Command.Filename + " is empty"));
    // A source that is a link finds its headers beside the link.
    if (const std::string Beside =
            resolve(sys::path::parent_path(Command.Filename), Entry.Directory);
        Beside != sys::path::parent_path(Entry.File))
      append_values(Entry.Command, "-iquote", Beside);
    Entries.push_back(std::move(Entry));
  }
  forcePrecompiledHeaders(Entries);
  return Entries;
}

static bool isBuildFolder(StringRef Name) {
  return Name.ltrim("_.").starts_with_insensitive("build") ||
         Name.starts_with("cmake-build") || Name == "out";
}

std::vector<std::string> inputs::findDatabases(StringRef Path) {
  std::vector<std::string> Found;
  for (; !Path.empty(); Path = sys::path::parent_path(Path)) {
    std::vector<std::string> Folders;
    auto AddChildren = [&](StringRef Parent, bool Any) {
      std::error_code Failed;
      for (sys::fs::directory_iterator Child(Parent, Failed), End;
           Child != End && !Failed; Child.increment(Failed))
        if (Any || isBuildFolder(sys::path::filename(Child->path())))
          Folders.push_back(Child->path());
    };
    AddChildren(Path, /*Any=*/false);
    sort(Folders);
    // Presets put a folder for each configuration into the build folder.
    const size_t Direct = Folders.size();
    for (size_t Next = 0; Next < Direct; ++Next)
      AddChildren(std::string(Folders[Next]), /*Any=*/true);
    sort(drop_begin(Folders, Direct));
    Folders.insert(Folders.begin(), Path.str());
    for (const std::string &Folder : Folders)
      if (std::string File = (Folder + "/" + DatabaseName).str();
          sys::fs::is_regular_file(File))
        Found.push_back(std::move(File));
  }
  return Found;
}

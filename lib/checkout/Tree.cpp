#include "checkout/Tree.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using sys::path::filename;
using sys::path::parent_path;

FolderContents checkout::walkFolder(StringRef Top) {
  FolderContents Found;
  StringSet<> Walked;
  // Links go last, so that a folder is met under its own name if it can be.
  std::deque<std::string> Pending{Top.str()};
  std::set<std::string> Links;
  while (!Pending.empty() || !Links.empty()) {
    if (Pending.empty())
      Pending.push_back(Links.extract(Links.begin()).value());
    const std::string Folder = std::move(Pending.front());
    Pending.pop_front();
    if (const std::string Real = resolve(Folder);
        !Walked.insert(Real).second || (Real != Top && isWithin(Top, Real)))
      continue;
    std::error_code Failed;
    for (sys::fs::directory_iterator
             Child(Folder, Failed, /*follow_symlinks=*/false),
         End;
         Child != End && !Failed; Child.increment(Failed)) {
      const std::string &Path = Child->path();
      if (filename(Path).starts_with(".") || filename(Path) == "CMakeFiles")
        continue;
      const sys::fs::file_type Type = Child->type();
      if (Type == sys::fs::file_type::directory_file)
        Pending.push_back(Path);
      else if (Type == sys::fs::file_type::symlink_file &&
               sys::fs::is_directory(Path))
        Links.insert(Path);
      else
        Found.Files.push_back(Path);
    }
    if (Failed)
      Found.Errors.push_back(displayed(Folder) + ": " + Failed.message());
  }
  sort(Found.Files);
  sort(Found.Errors);
  return Found;
}

static bool hasAny(StringRef Folder, ArrayRef<StringRef> Names) {
  return any_of(Names, [&](StringRef Name) {
    return sys::fs::exists(Folder + "/" + Name);
  });
}

std::string checkout::findRoot(StringRef Path) {
  const StringRef Start =
      sys::fs::is_directory(Path) ? Path : parent_path(Path);
  SmallString<128> Home;
  sys::path::home_directory(Home);
  const std::string Here = resolve(".");
  StringRef Root = Start;
  // Without a repository, a project ends a few folders above its last sign.
  constexpr unsigned MostBare = 3;
  unsigned Bare = 0;
  for (StringRef Above = Start; Above.count('/') > 1 || Above == Start;
       Above = parent_path(Above)) {
    if (Above != Start &&
        (Above == Home || (hasAny(Above, {"CMakeCache.txt"}) &&
                           !hasAny(Above, {"CMakeLists.txt"}))))
      break;
    // Subversion before 1.7 marks every folder.
    if (hasAny(Above, {".git", ".hg"}) ||
        (hasAny(Above, {".svn"}) && !hasAny(parent_path(Above), {".svn"})))
      return Above.str();
    const bool HoldsSources =
        Root != Above && parent_path(Root) == Above &&
        is_contained({"src", "source", "lib"}, filename(Root)) &&
        hasAny(Above, {"include"});
    if (Above == Here || HoldsSources ||
        (Bare++ <= MostBare &&
         hasAny(Above, {"CMakeLists.txt", "configure.ac", "configure.in",
                        "configure", "Makefile", "Makefile.am", "GNUmakefile",
                        "meson.build", "fpm.toml"}))) {
      Root = Above;
      Bare = 0;
    }
    if (Above == "/")
      break;
  }
  return Root.str();
}

std::pair<int, int> checkout::distance(StringRef File, StringRef Source) {
  StringRef Common = parent_path(File);
  int Below = 0;
  for (; !Common.empty() && !isWithin(Source, Common);
       Common = parent_path(Common))
    Below += !is_contained({"include", "inc"}, filename(Common));
  return {-int(Common.size()), Below};
}

std::tuple<int, int, int>
checkout::distanceOfModule(StringRef File, StringRef Program, StringRef User) {
  const auto [Common, Below] = distance(File, Program);
  return {Common, distance(File, User).first, Below};
}

Tree::Tree(StringRef Root) : Root(Root), Files(walkFolder(Root).Files) {
  StringSet<> FolderNames;
  for (const StringRef Path : Files) {
    for (StringRef Above = parent_path(Path); Above.size() > Root.size();
         Above = parent_path(Above))
      FolderNames.insert(filename(Above));
    if (is_contained({FileKind::Source, FileKind::Fortran}, kindOf(Path)))
      for (StringRef Above = parent_path(Path);
           Above.size() >= Root.size() && WithSources.insert(Above).second;)
        Above = parent_path(Above);
    if (filename(Path) == "CMakeCache.txt" || filename(Path) == "build.ninja" ||
        filename(Path) == "config.status")
      BuildFolders.push_back(parent_path(Path));
  }
  // A script must not be taken for the folder that an include names, and no
  // directive can name a path with a quote.
  for (const StringRef Path : Files)
    if (!FolderNames.contains(filename(Path)) &&
        Path.find_first_of("\"\r\n") == StringRef::npos)
      ByName[filename(Path)].push_back(Path);
}

std::vector<StringRef> Tree::endingWith(StringRef Suffix) const {
  std::vector<StringRef> Found;
  if (const auto Named = ByName.find(filename(Suffix)); Named != ByName.end())
    for (StringRef Path : Named->second)
      if (Path.ends_with(Suffix) &&
          Path.drop_back(Suffix.size()).ends_with("/"))
        Found.push_back(Path);
  return Found;
}

bool Tree::isBuilt(StringRef File) const {
  return any_of(BuildFolders, [&](StringRef Folder) {
    return isWithin(File, Folder) &&
           !hasAny(Folder, {"CMakeLists.txt", "configure"});
  });
}

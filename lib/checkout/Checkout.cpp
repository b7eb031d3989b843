#include "checkout/Checkout.h"
#include "checkout/FortranCode.h"
#include "checkout/MacroNames.h"
#include "checkout/Templates.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using sys::path::filename;
using sys::path::parent_path;

Checkout::Checkout(StringRef Root,
                   const std::map<std::string, std::string> &Unsaved)
    : Root(Root) {
  for (const auto &[Path, Text] : Unsaved)
    Files.overlay(Path, Text);
}

const Tree &Checkout::tree() const {
  if (!Project)
    Project.emplace(Root);
  return *Project;
}

const BuildHints &Checkout::hints() const {
  const std::scoped_lock Lock(Guard);
  if (!Hints)
    Hints.emplace(tree(), Root, Files);
  return *Hints;
}

static bool matches(const GeneratedHeader &Header, StringRef Name) {
  const StringRef Glob = Header.Name;
  return Glob.contains('*') ? Name.starts_with(Glob.split('*').first) &&
                                  Name.ends_with(Glob.rsplit('*').second)
                            : Name == Glob;
}

static std::string pathOf(const GeneratedHeader &Header) {
  return ProjectHeaders::GeneratedFolder.str() +
         (Header.Template.empty() ? Header.Near : Header.Template);
}

const GeneratedHeader *Checkout::headerAt(StringRef Path) const {
  // The hints read every build file, which most files of a scan never need.
  if (isWithin(Path, GeneratedFolder))
    for (const GeneratedHeader &Each : hints().Headers)
      if (pathOf(Each) == Path)
        return &Each;
  return nullptr;
}

bool Checkout::hasReal(StringRef Name) const {
  const std::scoped_lock Lock(Guard);
  return any_of(tree().endingWith(Name), [&](StringRef Path) {
    return tree().isBuilt(Path) ||
           any_of(hints().Headers, [&](const GeneratedHeader &Each) {
             return Each.Name == Name &&
                    parent_path(Each.Near) == parent_path(Path);
           });
  });
}

/// Whether two headers agree on each type that both declare.
bool Checkout::declareAlike(StringRef A, StringRef B) const {
  StringMap<std::set<Tokens>> First, Second;
  for (const auto &[Path, Into] : {std::pair(A, &First), {B, &Second}})
    for (const Alias &Each : source(resolve(Path)).Aliases)
      (*Into)[Each.Name].insert(Each.Meaning);
  return all_of(First, [&](const auto &Each) {
    return !Second.contains(Each.first()) ||
           Second[Each.first()] == Each.second;
  });
}

/// A build may copy `lib/src/a.h` or `libcore/a.h` to `include/lib/a.h`.
std::string Checkout::searchInstalled(StringRef Name) const {
  std::vector<StringRef> Found;
  if (Name.contains('/'))
    copy_if(
        tree().endingWith(filename(Name)), std::back_inserter(Found),
        [&](StringRef Path) {
          return all_of(split(parent_path(Name), '/'), [&](StringRef Folder) {
            return Folder.size() > 3 && parent_path(Path)
                                            .substr(Root.size())
                                            .contains(("/" + Folder).str());
          });
        });
  return Found.size() == 1 ? resolve(Found.front()) : "";
}

std::string Checkout::search(StringRef Name, StringRef Source) const {
  while (Name.consume_front("../") || Name.consume_front("./"))
    ;
  // What has been built beats its template, and a real header wins a tie.
  using Rank = std::tuple<bool, std::pair<int, int>, int>;
  std::vector<std::pair<Rank, std::string>> Ranked;
  std::vector<const GeneratedHeader *> Templates;
  for (const GeneratedHeader &Each : hints().Headers)
    if (matches(Each, filename(Name)))
      Templates.push_back(&Each);
  for (const StringRef Path : tree().endingWith(Name))
    Ranked.emplace_back(
        Rank{Templates.empty() || !tree().isBuilt(Path),
             distance((Path.drop_back(Name.size()) + "name").str(), Source), 0},
        Path);
  for (const GeneratedHeader *Each : Templates)
    if (Ranked.empty() || !Name.contains('/') ||
        StringRef(Each->Near).contains(Name))
      Ranked.emplace_back(Rank{true, distance(Each->Near, Source),
                               Each->Template.empty() ? 2 : 1},
                          pathOf(*Each));
  if (Ranked.empty())
    return searchInstalled(Name);
  sort(Ranked);
  // Between two that only the build can tell apart, either would be a guess.
  // One in a folder above the source is then the only safe choice.
  auto *Chosen = &Ranked.front();
  if (!isInMemory(Chosen->second) &&
      any_of(drop_begin(Ranked), [&](const auto &Other) {
        return Other.first == Chosen->first &&
               !declareAlike(Chosen->second, Other.second);
      })) {
    const auto Above = find_if(Ranked, [&](const auto &Other) {
      return Other.first != Chosen->first &&
             std::get<1>(Other.first).second == 0;
    });
    if (Above == Ranked.end())
      return {};
    Chosen = &*Above;
  }
  return isInMemory(Chosen->second) ? Chosen->second : resolve(Chosen->second);
}

std::string Checkout::find(StringRef Name, StringRef Source,
                           bool SystemHasIt) const {
  const std::scoped_lock Lock(Guard);
  // A standard name in the tree is a project's own header, or another system's.
  if (Name.empty() || (SystemHasIt && isSystemHeader(Name)) ||
      (!QuotedNames.contains(Name) && (SystemHasIt || isSystemHeader(Name))))
    return {};
  const auto [Known, IsNew] =
      Found.try_emplace((parent_path(Source) + "\n" + Name).str());
  if (IsNew)
    Known->second = search(Name, Source);
  return Known->second;
}

StringRef Checkout::textOf(StringRef Path) const {
  const std::scoped_lock Lock(Guard);
  const auto [Known, IsNew] = Generated.try_emplace(Path);
  if (const GeneratedHeader *Header = IsNew ? headerAt(Path) : nullptr) {
    const ErrorOr<StringRef> Template = Files.read(Header->Template);
    Known->second =
        headerOfTemplate(Template ? *Template : "", hints().Variables);
  }
  return Known->second;
}

std::string Checkout::originOf(StringRef Path) const {
  Path.consume_front(GeneratedFolder);
  return displayed(Path);
}

const SourceText &Checkout::source(StringRef Path) const {
  const std::scoped_lock Lock(Guard);
  if (const auto Known = Texts.find(Path); Known != Texts.end())
    return *Known->second;
  const ErrorOr<StringRef> Text =
      isInMemory(Path) ? textOf(Path) : Files.read(Path);
  return Texts[Path.str()].emplace(Path, Text ? *Text : "");
}

std::vector<const SourceText *> Checkout::sources() const {
  std::vector<const SourceText *> All;
  for (const std::optional<SourceText> &Each : make_second_range(Texts))
    All.push_back(&*Each);
  return All;
}

const SourceText *Checkout::included(StringRef Name, bool IsQuoted,
                                     const SourceText &Includer,
                                     StringRef Source) const {
  const std::scoped_lock Lock(Guard);
  if (IsQuoted) {
    const std::string Path = absolute(Name, parent_path(Includer.Path));
    const auto [Known, IsNew] = Beside.try_emplace(Path);
    if (IsNew && sys::fs::is_regular_file(Path))
      Known->second = resolve(Path);
    if (!Known->second.empty())
      return &source(Known->second);
  }
  if (Name == "mpif.h")
    return nullptr;
  // The headers of C++ have neither a folder nor an extension.
  const std::string Path =
      find(Name, Source,
           isSystemHeader(Name) ||
               (!IsQuoted && Name.find_first_of("./") == StringRef::npos));
  return Path.empty() ? nullptr : &source(Path);
}

const StringMap<std::vector<const SourceText *>> &Checkout::modules() const {
  const std::scoped_lock Lock(Guard);
  if (Modules)
    return *Modules;
  Modules.emplace();
  for (const StringRef Path : tree().files())
    if (kindOf(Path) == FileKind::Fortran) {
      const SourceText &File = source(resolve(Path));
      forEachStatement(File.Code, [&](StringRef Statement) {
        if (const StringRef Name = moduleDefinedBy(Statement);
            !Name.empty() && !is_contained((*Modules)[Name], &File))
          (*Modules)[Name].push_back(&File);
      });
    }
  return *Modules;
}

const SourceText *Checkout::module(StringRef Name, const SourceText &User,
                                   StringRef Source) const {
  const auto Found = modules().find(Name);
  if (Found == modules().end())
    return nullptr;
  if (Found->second.size() == 1)
    return Found->second.front();
  return *std::ranges::min_element(
      Found->second, {}, [&](const SourceText *Each) {
        return distanceOfModule(Each->Path, Source, User.Path);
      });
}

void Checkout::follow(StringRef Source,
                      function_ref<void(const SourceText &, const Directive &,
                                        const SourceText &)>
                          Visit) const {
  DenseSet<const SourceText *> &Seen = Followed[parent_path(Source)];
  std::vector<const SourceText *> Pending{&source(Source)};
  while (!Pending.empty()) {
    const SourceText &Includer = *Pending.back();
    Pending.pop_back();
    if (!Seen.insert(&Includer).second)
      continue;
    for (const Directive &Each : Includer.Directives) {
      if (Each.Kind != Directive::Form::Include || Each.Name.empty())
        continue;
      if (Each.IsQuoted)
        QuotedNames.insert(Each.Name);
      if (const SourceText *Next =
              included(Each.Name, Each.IsQuoted, Includer, Source)) {
        Visit(Includer, Each, *Next);
        Pending.push_back(Next);
      }
    }
  }
}

#include "checkout/Units.h"
#include "checkout/CallSites.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;

bool checkout::isCxxHeader(const SourceText &Header) {
  static const Regex Signs(
      "^[ \t]*(class |namespace |template ?<|#[ \t]*include <[a-z_]+>)|"
      "^[^/*\"]*[A-Za-z>]::[A-Za-z~]",
      Regex::Newline);
  const StringRef Path = Header.Path;
  return !(Path.ends_with(".h") || Path.ends_with(".inc")) ||
         Signs.match(Header.Text);
}

static bool includesAnything(const SourceText &File) {
  return any_of(File.Directives, [](const Directive &Each) {
    return Each.Kind == Directive::Form::Include;
  });
}

/// An include guard is no condition.
static bool isConditional(const Directive &Include) {
  const Branch *In = Include.In;
  return In && (In->Outer || In->Next || In->Previous ||
                In->Condition.empty() || In->Condition.front() != "!");
}

namespace {

class Chooser {
public:
  explicit Chooser(const Checkout &Project) : Project(Project) {}
  UnitChoice choose(ArrayRef<std::string> Known,
                    ArrayRef<std::string> Candidates) &&;

private:
  using File = const SourceText *;

  void follow(StringRef Path);
  void markIncluded(File Unit);
  void addUnit(File Unit);
  /// The header through which \p Orphan is meant to be read.
  File entranceOf(File Orphan);

  const Checkout &Project;
  DenseMap<File, SmallSetVector<File, 4>> Includes, Includers;
  DenseSet<File> Fragments;
  /// Each file that a unit leads to, with the first such unit.
  DenseMap<File, File> Reached;
  UnitChoice Chosen;
};

} // namespace

void Chooser::follow(StringRef Path) {
  Project.follow(Path, [&](const SourceText &Includer, const Directive &Include,
                           const SourceText &Included) {
    if (&Includer == &Included)
      return;
    Includes[&Includer].insert(&Included);
    Includers[&Included].insert(&Includer);
    // A unity build includes true sources, if it is asked for.
    if (Included.IsFortran || !isConditional(Include) ||
        !includesAnything(Included))
      Fragments.insert(&Included);
  });
}

void Chooser::markIncluded(File Unit) {
  for (std::vector<File> Pending{Unit}; !Pending.empty();) {
    const File Next = Pending.back();
    Pending.pop_back();
    if (Reached.try_emplace(Next, Unit).second)
      append_range(Pending, Includes.lookup(Next));
  }
}

void Chooser::addUnit(File Unit) {
  Chosen.Units.push_back(Unit->Path);
  markIncluded(Unit);
}

Chooser::File Chooser::entranceOf(File Orphan) {
  DenseSet<File> Seen{Orphan};
  while (!Includers[Orphan].empty() &&
         Seen.insert(Includers[Orphan].front()).second &&
         !isInMemory(Includers[Orphan].front()->Path))
    Orphan = Includers[Orphan].front();
  return Orphan;
}

UnitChoice Chooser::choose(ArrayRef<std::string> Known,
                           ArrayRef<std::string> Candidates) && {
  auto IsSource = [](StringRef Path) {
    return kindOf(Path) != FileKind::Header;
  };
  for (const std::string &Path : Known)
    follow(Path);
  std::vector<File> WithCalls;
  for (const std::string &Path : Candidates)
    if (const SourceText &Text = Project.source(Path);
        !CallFinder(Path, Text.Text).find().empty())
      WithCalls.push_back(&Text);
  // A source may also be included by a header that no source includes.
  for (const std::string &Path : Candidates)
    follow(Path);

  for (const std::string &Path : Known)
    markIncluded(&Project.source(Path));
  for (const std::string &Path : make_filter_range(Candidates, IsSource))
    if (!Fragments.contains(&Project.source(Path)))
      addUnit(&Project.source(Path));
  for (const File Orphan : WithCalls)
    if (!Reached.contains(Orphan) && !Orphan->IsFortran) {
      const File Entrance = entranceOf(Orphan);
      addUnit(std::ranges::binary_search(Candidates, Entrance->Path) ? Entrance
                                                                     : Orphan);
    }
  for (const File Each : WithCalls)
    if (Reached[Each] != Each)
      Chosen.Included[Each->Path] = Reached[Each] ? Reached[Each]->Path : "";
  return std::move(Chosen);
}

UnitChoice checkout::chooseUnits(const Checkout &Project,
                                 ArrayRef<std::string> Known,
                                 ArrayRef<std::string> Candidates) {
  return Chooser(Project).choose(Known, Candidates);
}

// This reads Flang's own printing of a module: one statement to a line, in
// lower case, and indented by one blank for each level.

#include "scan/FortranOutlines.h"
#include "frontend/flang/translate/Sources.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using fortran::namesIn;
using Words = SmallVector<StringRef, 8>;

/// With the kinds in `1e0_wp` and `ascii_"text"`.
static void forEachName(StringRef Text, function_ref<void(StringRef)> Visit) {
  for (const StringRef Name : namesIn(Text)) {
    Visit(Name);
    if (Name.ends_with("_"))
      Visit(Name.drop_back());
    if (Name.size() > 1 && isDigit(Name[1]) && Name.contains('_'))
      Visit(Name.split('_').second);
  }
}

void ModuleOutline::Needs::addNamesIn(StringRef Cooked, bool IsFixedForm) {
  forEachName(Cooked, [&](StringRef Name) {
    // Fixed form has lost the blank after a keyword.
    while (Names.insert(Name).second && IsFixedForm && Name.size() > 1)
      Name = Name.drop_front();
  });
}

bool ModuleOutline::Needs::contains(StringRef Name) const {
  // A fix may write these, and must know what they stand for.
  return Names.contains(Name) || Name.starts_with("mpi_") ||
         fortran::mayClashWithFix(Name);
}

/// Where the list of an ONLY, a PUBLIC or a PRIVATE begins; zero without one.
static size_t startOfList(StringRef Line) {
  const StringRef Statement = Line.ltrim();
  const StringRef Mark = Statement.starts_with("use") ? ", only:"
                         : Statement.starts_with("public ::") ||
                                 Statement.starts_with("private ::")
                             ? "::"
                             : "";
  return Mark.empty() || !Line.contains(Mark) ? 0
                                              : Line.find(Mark) + Mark.size();
}

/// Not an operator, and no renaming.
static bool isPlainName(StringRef Item) {
  return Item.find_first_of("(=") == StringRef::npos;
}

/// Those that \p Statement gives a type or an attribute. Too many do no harm.
/// None if it bears on other names too, as IMPLICIT does.
static Words namesDeclaredBy(StringRef Statement) {
  static constexpr StringRef Types[] = {
      "byte",    "character", "class",     "complex", "double",
      "integer", "logical",   "procedure", "real",    "type"};
  static constexpr StringRef Attributes[] = {
      "allocatable", "common",   "data",      "dimension", "equivalence",
      "external",    "namelist", "parameter", "pointer",   "protected",
      "save",        "target",   "volatile"};
  Words Names = namesIn(Statement);
  if (Names.empty() || !Statement.starts_with(Names[0]))
    return {};
  if (is_contained(Attributes, Names[0]))
    return Words(drop_begin(Names));
  if (!is_contained(Types, Names[0]))
    return {};
  const bool HasColons = Statement.contains(" :: ");
  if (!HasColons && Statement.take_until(isSpace).contains('('))
    // The list begins after the parenthesis that closes the kind.
    for (int Depth = 0; Statement.front() != ' ' || Depth > 0;
         Statement = Statement.drop_front())
      Depth += int(Statement.front() == '(') - int(Statement.front() == ')');
  else if (!HasColons)
    Statement =
        Statement.substr(Names[Names[0] == "double"].end() - Statement.begin());
  else
    Statement = Statement.split(" :: ").second;
  if (Statement.contains('"') || Statement.contains('/'))
    return namesIn(Statement);
  Names.clear();
  for (const StringRef Item : fortran::splitList(Statement))
    append_range(Names, ArrayRef(namesIn(Item)).take_front());
  return Names;
}

void ModuleOutline::add(std::string Text, ArrayRef<StringRef> Declares) {
  std::set<StringRef> Names;
  auto Note = [&](StringRef Name) { Names.insert(Name); };
  for (const StringRef Line : split(Text, '\n'))
    if (const size_t List = startOfList(Line)) {
      for (const StringRef Item : fortran::splitList(Line.substr(List)))
        if (!isPlainName(Item))
          forEachName(Item, Note);
    } else {
      forEachName(Line, Note);
    }
  Part Added{.Declares = {Declares.begin(), Declares.end()},
             .Names = {Names.begin(), Names.end()},
             .Modules = fortran::importsOf(Text).Modules};
  Added.Text = std::move(Text);
  Parts.push_back(std::move(Added));
}

static size_t levelOf(StringRef Line) { return Line.find_first_not_of(' '); }

/// Takes the first of \p Lines, with those that it encloses.
static ArrayRef<StringRef> takeConstruct(ArrayRef<StringRef> &Lines) {
  const size_t Level = levelOf(Lines.front());
  size_t Length = 1;
  // A directive is not indented.
  while (Level > 0 && Length < Lines.size() &&
         (levelOf(Lines[Length]) > Level || Lines[Length].starts_with("!") ||
          (levelOf(Lines[Length]) == Level &&
           Lines[Length].ltrim() == "contains")))
    ++Length;
  if (Level > 0 && Length < Lines.size() && levelOf(Lines[Length]) == Level &&
      Lines[Length].ltrim().starts_with("end "))
    ++Length;
  else
    Length = 1;
  return std::exchange(Lines, Lines.drop_front(Length)).take_front(Length);
}

static std::string textOf(ArrayRef<StringRef> Lines) {
  return join(Lines, "\n") + '\n';
}

/// The procedures of the interface bodies among \p Lines.
static Words proceduresIn(ArrayRef<StringRef> Lines) {
  Words Found;
  for (const StringRef Line : Lines) {
    const Words Names = namesIn(Line);
    for (const auto [Word, Next] :
         zip(Names, drop_begin(Names, !Names.empty())))
      if (Word == "subroutine" || Word == "function")
        Found.push_back(Next);
  }
  return Found;
}

void ModuleOutline::addInterface(ArrayRef<StringRef> Lines) {
  const Words First = namesIn(Lines.front());
  if (First.back() != "interface") {
    // An operator is used without its name.
    Words Declared = proceduresIn(Lines);
    Declared.push_back(First.back());
    return add(textOf(Lines), Lines.front().contains('(') ? Words() : Declared);
  }
  for (ArrayRef<StringRef> Inner = Lines.drop_front().drop_back();
       !Inner.empty();) {
    const ArrayRef<StringRef> Body = takeConstruct(Inner);
    add(textOf(Lines.front()) + textOf(Body) + textOf(Lines.back()),
        proceduresIn(Body.front()));
  }
}

ModuleOutline::ModuleOutline(const fortran::Outline &Whole) {
  const Words All(split(StringRef(Whole.Text).rtrim(), '\n'));
  for (ArrayRef<StringRef> Rest = ArrayRef(All).drop_back(); !Rest.empty();) {
    const ArrayRef<StringRef> Lines = takeConstruct(Rest);
    const StringRef First = Lines.front().ltrim(), Last = Lines.back().ltrim();
    if (Last.starts_with("end interface"))
      addInterface(Lines);
    else if (Lines.size() == 1 || Last.starts_with("end type"))
      add(textOf(Lines), namesDeclaredBy(First));
    else
      add(textOf(Lines), {});
  }
  for (const auto &[Name, Text] : Whole.Procedures)
    add(Text, StringRef(Name));
  add(textOf(All.back()), {});
}

bool ModuleOutline::extend(Needs &Known,
                           function_ref<void(StringRef)> Uses) const {
  const size_t Before = Known.Parts.size();
  // A declaration needs earlier ones.
  for (const Part &Each : reverse(Parts))
    if ((Each.Declares.empty() ||
         any_of(Each.Declares,
                [&](StringRef Name) { return Known.contains(Name); })) &&
        Known.Parts.insert(&Each).second) {
      Known.Names.insert(Each.Names.begin(), Each.Names.end());
      for (const StringRef Module : Each.Modules)
        Uses(Module);
    }
  return Known.Parts.size() > Before;
}

std::string ModuleOutline::textFor(const Needs &Known) const {
  std::string Text;
  for (const Part &Each : Parts) {
    if (!Known.Parts.contains(&Each))
      continue;
    for (const StringRef Line : split(StringRef(Each.Text).rtrim(), '\n')) {
      const size_t List = startOfList(Line);
      Words Items = List ? fortran::splitList(Line.substr(List)) : Words();
      erase_if(Items, [&](StringRef Item) {
        return isPlainName(Item) && !Known.contains(Item);
      });
      if (!List)
        Text += textOf(Line);
      else if (!Items.empty() || Line.ltrim().starts_with("use"))
        Text += (Line.take_front(List) + " " + join(Items, ", ") + "\n").str();
    }
  }
  return Text;
}

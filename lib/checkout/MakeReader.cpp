#include "checkout/BuildReader.h"
#include "support/Names.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;

class BuildReader::Make {
public:
  explicit Make(BuildReader &Read) : Read(Read) {}
  void run(StringRef Text);

private:
  /// With `$` for each variable that is not known.
  std::string expand(StringRef Words) const;
  std::optional<bool> evaluate(StringRef Keyword, StringRef Condition) const;
  void assign(StringRef Line);
  void include(StringRef Name);
  void offerSharedMacros(StringRef Text);
  void noteHeaderRule(StringRef Line);

  BuildReader &Read;
  StringMap<std::string> Known;
  StringSet<> Included;
};

std::string BuildReader::Make::expand(StringRef Words) const {
  constexpr size_t Longest = 4096;
  std::string Result;
  while (Words.contains('$') && Result.size() < Longest) {
    Result += Words.split('$').first;
    Words = Words.split('$').second.ltrim("({");
    Words.consume_front("strip $(");
    const StringRef Name = Words.take_while(isInName);
    Words = Words.drop_front(Name.size());
    const auto Found = Known.find(Name);
    Result +=
        Found != Known.end() && !Words.starts_with(" ") ? Found->second : "$";
    Words = Words.ltrim(")}");
  }
  return Result + Words.str();
}

std::optional<bool> BuildReader::Make::evaluate(StringRef Keyword,
                                                StringRef Condition) const {
  if (Keyword.ends_with("def"))
    return Known.lookup(Condition.trim()).empty() == (Keyword == "ifndef");
  Condition = Condition.trim();
  if (!Condition.consume_front("(") || !Condition.consume_back(")"))
    return std::nullopt;
  const std::string Both = expand(Condition);
  const auto [Left, Right] = StringRef(Both).split(',');
  if (StringRef(Both).contains('$') || Right.contains(','))
    return std::nullopt;
  return (Left.trim(" \t\"") == Right.trim(" \t\"")) == (Keyword == "ifeq");
}

void BuildReader::Make::assign(StringRef Line) {
  static const Regex Assignment(
      "^(override +|export +)?([A-Za-z0-9_]+)[ \t]*([:+?]*)=");
  // What make's own rules, and most written ones, pass to every compilation.
  static const Regex ForAll("^(AM_|EXTRA_)?(C|CC|CPP|CXX|D)_?FLAGS$|"
                            "^(CC|CXX|C?DEFS|CPPDEFS|DEFINES|OPTS?|OPTIONS)$");
  SmallVector<StringRef, 4> Found;
  if (!Assignment.match(Line, &Found))
    return Read.offerFlags(Line, Line, Applies::ToSome);
  const std::string Value = expand(Line.drop_front(Found[0].size()).trim());
  // A value may come from a variable, and a line for each option invites edits.
  const bool IsChoice =
      Line.contains('$') ||
      (Found[3] == "+" && Read.Text.contains("#" + Found[2].str())) ||
      Found[3] == "?";
  Read.offerFlags(Value, Line,
                  !ForAll.match(Found[2]) &&
                          languageOf(Found[2]) == Language::Any
                      ? Applies::ToSome
                  : IsChoice ? Applies::ByDefault
                             : Applies::Always,
                  languageOf(Found[2]));
  if (Read.applies() > Applies::ToSome)
    return;
  if (Found[3] == "?")
    Known.try_emplace(Found[2], Value);
  else if (Found[3] == "+")
    Known[Found[2]] += " " + Value;
  else
    Known[Found[2]] = Value;
}

void BuildReader::Make::include(StringRef Name) {
  const std::string Path =
      resolve(expand(Name.trim()), sys::path::parent_path(Read.File));
  const bool IsInTree = std::ranges::binary_search(Read.Project.files(), Path);
  if (!IsInTree || !Included.insert(Path).second)
    return;
  const auto Outer = std::tuple(Read.File, Read.Text, Read.Blocks);
  run(Read.open(Path, std::string(Read.Scope), Read.applies()));
  std::tie(Read.File, Read.Text, Read.Blocks) = Outer;
}

/// With the lines that continue it.
static StringRef takeLine(StringRef &Text) {
  size_t End = Text.find('\n');
  while (End != StringRef::npos &&
         Text.take_front(End).rtrim('\r').ends_with("\\"))
    End = Text.find('\n', End + 1);
  const StringRef Line = Text.take_front(End);
  Text = Text.substr(Line.size() + 1);
  return Line;
}

/// A macro that each compiling recipe names is as good as one in CFLAGS.
void BuildReader::Make::offerSharedMacros(StringRef Text) {
  SmallVector<StringRef, 0> Recipes;
  while (!Text.empty())
    if (const StringRef Line = takeLine(Text);
        Line.starts_with("\t") && Line.contains(" -c "))
      Recipes.push_back(Line);
  if (Recipes.empty())
    return;
  for (const StringRef Word : split(Recipes.front(), ' '))
    if (Word.starts_with("-D") &&
        all_of(Recipes, [&](StringRef Each) { return Each.contains(Word); }))
      Read.offerFlags(expand(Word), Word, Applies::ByDefault);
}

/// A rule such as `.h.fh:` preprocesses headers into files for INCLUDE.
void BuildReader::Make::noteHeaderRule(StringRef Line) {
  static const Regex Suffixes("^(\\.[hH])(\\.(fh|fi|inc)) *:"),
      Pattern("^%(\\.(fh|fi|inc)) *: *%(\\.[hH])( |$)");
  SmallVector<StringRef, 5> Found;
  const bool IsPattern = Line.starts_with("%");
  if (!(IsPattern ? Pattern : Suffixes).match(Line, &Found))
    return;
  const StringRef From = Found[IsPattern ? 3 : 1],
                  To = Found[IsPattern ? 1 : 2];
  for (const std::string &Path : Read.Project.files())
    if (Path.ends_with(From) && isWithin(Path, Read.Scope))
      Read.Hints.Headers.push_back(
          {(sys::path::stem(Path) + To).str(), Path, Path});
}

void BuildReader::Make::run(StringRef Text) {
  const StringRef Whole = Text;
  while (!Text.empty()) {
    auto [Line, Comment] = takeLine(Text).split('#');
    // An option is often offered as a line to take the `#` from.
    Read.offerFlags(Comment, Comment, Applies::OnRequest);
    Line = Line.trim();
    const bool Continues = Line.consume_front("else");
    Line = Line.ltrim();
    const StringRef Keyword = Line.take_while(isAlpha),
                    Rest = Line.drop_front(Keyword.size());
    const bool Tests =
        is_contained({"ifeq", "ifneq", "ifdef", "ifndef"}, Keyword);
    if (Continues)
      Read.nextBlock(Line, Tests ? evaluate(Keyword, Rest) : true);
    else if (Tests)
      Read.beginBlock(Line, evaluate(Keyword, Rest));
    // This is Automake's; that of a recipe has more words.
    else if (Keyword == "if" && Read.File.ends_with(".am") &&
             !Rest.trim().contains(' '))
      Read.beginBlock(Line, std::nullopt);
    else if (Keyword == "endif")
      Read.endBlock();
    else if (Line.consume_front("include ") || Line.consume_front("-include "))
      include(Line);
    else if (Line.contains('=') || Line.contains('-'))
      assign(Line);
    else if (Line.starts_with(".") || Line.starts_with("%"))
      noteHeaderRule(Line);
  }
  offerSharedMacros(Whole);
}

void BuildReader::readMakefile(StringRef Path, bool IsMain) {
  const StringRef Folder = scopeOf(Path);
  const StringRef Whole = open(Path, Folder, Applies::ToSome);
  // One in a folder without sources is for others only if it leads out of that.
  if (IsMain &&
      (Folder == sys::path::parent_path(Path) || Whole.contains("..")))
    Blocks = {{Applies::Always}};
  Make(*this).run(Whole);
}

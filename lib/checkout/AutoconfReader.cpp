#include "checkout/BuildReader.h"
#include "support/Names.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;

class BuildReader::Autoconf {
public:
  explicit Autoconf(BuildReader &Read) : Read(Read) {}
  void run(StringRef Rest, unsigned Depth = 0);

private:
  using Arguments = ArrayRef<StringRef>;

  /// \p Word without quotes; nothing if it has a variable that is not known.
  std::optional<std::string> expand(StringRef Word) const;
  std::optional<bool> evaluate(StringRef Test) const;
  void macro(StringRef Name, Arguments Operands, unsigned Depth);
  void declareHeaders(StringRef List);
  /// Returns whether \p Line begins with the label of a case, and drops that.
  bool label(StringRef &Line);
  void shell(StringRef Word, StringRef &Rest);

  BuildReader &Read;
  StringMap<std::string> Known;
  /// What each open `case` looks at.
  std::vector<StringRef> Subjects;
  bool ExpectsLabel = false;
  std::string Header;
};

static StringRef firstLine(StringRef Text) { return Text.split('\n').first; }

std::optional<std::string> BuildReader::Autoconf::expand(StringRef Word) const {
  std::string Plain;
  copy_if(Word.trim(), std::back_inserter(Plain),
          [](char C) { return !StringRef("\"'[]{}").contains(C); });
  const auto [Before, Name] = StringRef(Plain).split('$');
  if (Name.empty())
    return Plain;
  const auto Found = Known.find(Name);
  return Found == Known.end() ? std::nullopt
                              : std::optional(Before.str() + Found->second);
}

std::optional<bool> BuildReader::Autoconf::evaluate(StringRef Test) const {
  SmallVector<StringRef, 4> Words;
  SplitString(Test.split(';').first.trim(" \t\r[]"), Words);
  if (Words.size() != 4 || Words[0] != "test" || !Words[2].contains('='))
    return std::nullopt;
  const std::optional<std::string> Left = expand(Words[1]),
                                   Right = expand(Words[3]);
  return Left && Right ? std::optional((Left == Right) == (Words[2] != "!="))
                       : std::nullopt;
}

void BuildReader::Autoconf::declareHeaders(StringRef List) {
  SmallVector<StringRef, 2> Items;
  SplitString(List, Items);
  for (const StringRef Item : Items) {
    const auto [Output, Input] = Item.split(':');
    const std::string Folder = sys::path::parent_path(Read.File).str();
    const std::string Template =
        resolve(Input.empty() ? (Output + ".in").str() : Input.str(), Folder);
    const std::string Name = sys::path::filename(Output).str();
    Read.Hints.Headers.push_back(
        {Name,
         std::ranges::binary_search(Read.Project.files(), Template) ? Template
                                                                    : "",
         resolve(Output, Folder)});
    if (Header.empty())
      Header = Name;
  }
}

void BuildReader::Autoconf::macro(StringRef Name, Arguments Operands,
                                  unsigned Depth) {
  if (Name.starts_with("AC_DEFINE")) {
    ++Read.Groups;
    const StringRef Value = Operands.size() > 1 ? Operands[1] : "1";
    return Read.offer(
        Operands[0].str() + "=" +
            (Value.contains('"') ? Value.str() : expand(Value).value_or("$")),
        Operands[0], Applies::Always, Header);
  }
  if (Name.contains("_CONFIG_HEADER"))
    return declareHeaders(Operands[0]);
  if (Name == "AC_SUBST") {
    if (const auto Value = expand(
            Operands.size() > 1 ? Operands[1].str() : "$" + Operands[0].str()))
      Read.Hints.Variables.try_emplace(Operands[0], *Value);
    return;
  }
  const bool IsOption = Name == "AC_ARG_ENABLE" || Name == "AC_ARG_WITH";
  if (IsOption) {
    std::string Variable =
        Name.drop_front(strlen("AC_ARG_")).lower() + "_" + Operands[0].str();
    std::ranges::replace(Variable, '-', '_');
    Known[Variable] = "";
    Read.beginBlock("", false);
  } else if (Name == "AS_IF") {
    Read.beginBlock(Operands[0], evaluate(Operands[0]));
  } else if (Name.contains("_MSG_") || Name.contains("HELP_STRING")) {
    return;
  } else {
    // Most other macros run their arguments by the outcome of a test.
    Read.beginBlock(Name.starts_with("AS_") || Name.starts_with("AM_") ? ""
                                                                       : "_cv_",
                    std::nullopt);
  }
  const size_t Blocks = Read.Blocks.size(), Cases = Subjects.size();
  for (const auto [Position, Argument] : enumerate(Operands)) {
    if (Position == (IsOption ? 3 : 2))
      Read.nextBlock("", IsOption || (Name == "AS_IF" && Operands.size() == 3)
                             ? std::optional(true)
                             : std::nullopt);
    if (!IsOption || Position > 1)
      run(Argument, Depth + 1);
    // An argument may be C, whose `if` has no `fi`.
    Read.Blocks.resize(Blocks);
    Subjects.resize(Cases);
    ExpectsLabel = false;
  }
  Read.endBlock();
}

bool BuildReader::Autoconf::label(StringRef &Rest) {
  const StringRef Line = firstLine(Rest), Labels = Line.split(')').first;
  if (!ExpectsLabel || Subjects.empty() || Labels == Line ||
      Line.starts_with("esac"))
    return false;
  std::optional<bool> Holds;
  if (const std::optional<std::string> Value = expand(Subjects.back()))
    Holds = any_of(split(Labels, '|'), [&](StringRef Each) {
      const StringRef Pattern = Each.trim(" \t\"'(");
      return Pattern == *Value || (Pattern.ends_with("*") &&
                                   Value->starts_with(Pattern.drop_back()));
    });
  Read.nextBlock(Subjects.back(), Holds);
  Rest = Rest.drop_front(Labels.size() + 1);
  ExpectsLabel = false;
  return true;
}

void BuildReader::Autoconf::shell(StringRef Word, StringRef &Rest) {
  const StringRef Line = firstLine(Rest);
  if (Word == "if") {
    Read.beginBlock(Line, evaluate(Line));
  } else if (Word == "elif" || Word == "else") {
    Read.nextBlock(Line, Word == "else" ? true : evaluate(Line));
  } else if (Word == "case") {
    Subjects.push_back(Line.split(" in").first);
    Read.beginBlock("", false);
    Rest = Rest.drop_front(std::min(Line.size(), Subjects.back().size() + 3));
    ExpectsLabel = true;
  } else if (Word == "fi" || Word == "esac") {
    Read.endBlock();
    if (Word == "esac" && !Subjects.empty())
      Subjects.pop_back();
    ExpectsLabel = false;
  } else if (Rest.consume_front("=")) {
    const StringRef Value =
        Rest.starts_with("\"")
            ? Rest.take_front(Rest.find('"', 1)).drop_front()
            : Rest.take_until([](char C) { return isSpace(C) || C == ';'; });
    Rest = Rest.substr(Value.size() + (Rest.starts_with("\"") ? 2 : 0));
    Read.offerFlags(Value, Value,
                    Word == "CPPFLAGS" || languageOf(Word) != Language::Any
                        ? Applies::Always
                        : Applies::ToSome,
                    languageOf(Word));
    if (Read.applies() > Applies::ByDefault)
      return;
    if (const std::optional<std::string> Plain = expand(Value))
      Known[Word] = *Plain;
    else
      Known.erase(Word);
  }
}

/// Takes the arguments of a macro, up to and with its closing parenthesis.
static SmallVector<StringRef, 4> takeArguments(StringRef &Rest) {
  SmallVector<StringRef, 4> Given;
  int Quotes = 0, Depth = 0;
  for (size_t At = 0; At < Rest.size(); ++At) {
    const char C = Rest[At];
    Quotes += int(C == '[') - int(C == ']' && Quotes > 0);
    if (Quotes > 0)
      continue;
    if (Depth == 0 && (C == ',' || C == ')')) {
      Given.push_back(Rest.take_front(At).trim(" \t\r\n[]"));
      Rest = Rest.drop_front(At + 1);
      At = -1;
      if (C == ')')
        return Given;
    } else {
      Depth += int(C == '(') - int(C == ')');
    }
  }
  Given.push_back(std::exchange(Rest, Rest.substr(Rest.size())));
  return Given;
}

void BuildReader::Autoconf::run(StringRef Rest, unsigned Depth) {
  constexpr unsigned MostDepth = 32;
  while (Depth < MostDepth && !(Rest = Rest.ltrim()).empty()) {
    if (Rest.starts_with("#") || Rest.starts_with("dnl")) {
      Rest = Rest.drop_front(firstLine(Rest).size());
      continue;
    }
    if (label(Rest))
      continue;
    const StringRef Word = Rest.take_while(isInName);
    if (Word.empty()) {
      ExpectsLabel |= Rest.starts_with(";;");
      // The words of a message are no keywords.
      const size_t Closing =
          Rest.starts_with("\"") ? firstLine(Rest).find('"', 1) : 0;
      Rest = Rest.drop_front(Rest.starts_with(";;")       ? 2
                             : Closing == StringRef::npos ? 1
                                                          : Closing + 1);
      continue;
    }
    Rest = Rest.drop_front(Word.size());
    if (Word.contains('_') && Rest.consume_front("("))
      macro(Word, takeArguments(Rest), Depth);
    else
      shell(Word, Rest);
  }
}

void BuildReader::readAutoconf(StringRef Path) {
  Autoconf(*this).run(
      open(Path, sys::path::parent_path(Path), Applies::Always));
}

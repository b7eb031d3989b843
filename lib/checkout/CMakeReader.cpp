#include "checkout/BuildReader.h"
#include "support/Names.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using sys::path::filename;

class BuildReader::CMake {
public:
  explicit CMake(BuildReader &Read) : Read(Read), Known(Read.Hints.Variables) {}
  void run(StringRef Rest);

private:
  using Arguments = ArrayRef<std::string>;

  /// With \p Unknown for each variable that is not known.
  std::string expand(StringRef Word, StringRef Unknown) const;
  std::optional<bool> evaluate(Arguments Condition) const;
  void command(StringRef Name, Arguments Operands, StringRef Whole);
  void set(Arguments Operands, StringRef Whole);
  void define(Arguments Operands, StringRef Whole, Applies AtLeast);
  void configureFile(StringRef Input, StringRef Output);
  void include(StringRef Module);

  BuildReader &Read;
  StringMap<std::string> &Known;
};

std::string BuildReader::CMake::expand(StringRef Word,
                                       StringRef Unknown) const {
  constexpr size_t Longest = 4096;
  std::string Result;
  while (Word.contains("${") && Result.size() < Longest) {
    Result += Word.split("${").first;
    const auto [Name, Rest] = Word.split("${").second.split('}');
    const auto Found = Known.find(Name);
    Result += Found == Known.end() ? Unknown : StringRef(Found->second);
    Word = Rest;
  }
  return Result + Word.str();
}

std::optional<bool> BuildReader::CMake::evaluate(Arguments Condition) const {
  for (const bool IsOr : {true, false})
    if (const auto *Joint = find(Condition, IsOr ? "OR" : "AND");
        Joint != Condition.end()) {
      const std::optional<bool> Left = evaluate({Condition.begin(), Joint}),
                                Right = evaluate({Joint + 1, Condition.end()});
      return Left == IsOr || Right == IsOr ? std::optional(IsOr)
             : Left && Right               ? std::optional(!IsOr)
                                           : std::nullopt;
    }
  if (Condition.empty())
    return std::nullopt;
  if (Condition[0] == "NOT") {
    const std::optional<bool> Inner = evaluate(Condition.drop_front());
    return Inner ? std::optional(!*Inner) : Inner;
  }
  if (Condition.size() == 2 && Condition[0] == "DEFINED")
    return Known.contains(Condition[1]);
  const auto Found = Known.find(StringRef(Condition[0]).trim("${}"));
  if (Found == Known.end())
    return std::nullopt;
  if (Condition.size() == 1)
    return isTruthy(Found->second);
  if (Condition.size() == 3 &&
      is_contained({"STREQUAL", "EQUAL", "MATCHES"}, Condition[1]))
    return Found->second == Condition[2];
  return std::nullopt;
}

void BuildReader::CMake::define(Arguments Operands, StringRef Whole,
                                Applies AtLeast) {
  ++Read.Groups;
  Read.offerFortranFlags(Whole, Whole, AtLeast);
  for (const std::string &Each : Operands) {
    const std::string Expanded = expand(Each, "$");
    for (StringRef Word : split(Expanded, ';')) {
      // A generator expression makes its last part conditional.
      const bool IsConditional = Word.starts_with("$<");
      if (IsConditional)
        Word = Word.rsplit(':').second.rtrim('>');
      if (Word.starts_with("-D") && Word.contains(" -"))
        Read.offerFlags(Word, Whole, AtLeast);
      else if (!is_contained({"PUBLIC", "PRIVATE", "INTERFACE"}, Word))
        Read.offer(Word.drop_front(Word.starts_with("-D") ? 2 : 0), Whole,
                   IsConditional      ? Applies::OnRequest
                   : Expanded != Each ? std::max(AtLeast, Applies::ByDefault)
                                      : AtLeast);
    }
  }
}

void BuildReader::CMake::set(Arguments Operands, StringRef Whole) {
  const StringRef Name = Operands[0];
  const bool IsGlobal = Name.starts_with("CMAKE_") &&
                        Name.ends_with("_FLAGS") &&
                        languageOf(Name) != Language::Any;
  const Arguments Values = Operands.drop_front().take_until(
      [](StringRef Word) { return Word == "CACHE" || Word == "PARENT_SCOPE"; });
  if (Name.starts_with("CMAKE_") && !IsGlobal)
    return Read.offerFlags(Whole, Whole, Applies::OnRequest);
  if (IsGlobal)
    return Read.offerFlags(expand(join(Values, " "), "$"), Whole,
                           Whole.contains("=${") ? Applies::ByDefault
                                                 : Applies::Always,
                           languageOf(Name));
  Read.offerFlags(Whole, Whole, Applies::ToSome);
  if (Read.applies() > Applies::ToSome) {
    // A template may turn those that are set together into macros.
    if (Values.size() == 1 && is_contained({"1", "ON", "TRUE"}, Values[0]))
      Read.offer(Name, Whole, Applies::OnRequest);
    return;
  }
  const std::string Value = expand(join(Values, ";"), "$");
  if (is_contained(Operands, "CACHE") && !is_contained(Operands, "INTERNAL") &&
      !is_contained(Operands, "FORCE"))
    Known.try_emplace(Name, Value);
  else if (!StringRef(Value).contains('$'))
    Known[Name] = Value;
  else
    Known.erase(Name);
}

void BuildReader::CMake::configureFile(StringRef Input, StringRef Output) {
  const std::string Name = filename(expand(Output, "*")).str();
  if (kindOf(Name) != FileKind::Header || Name[0] == '*')
    return;
  const std::vector<StringRef> Templates =
      Read.Project.endingWith(filename(expand(Input, "*")));
  const auto Nearest = std::ranges::min_element(
      Templates, {}, [&](StringRef Each) { return distance(Each, Read.File); });
  if (Nearest != Templates.end())
    Read.Hints.Headers.push_back({Name, Nearest->str(), Read.File});
}

void BuildReader::CMake::include(StringRef Module) {
  Module.consume_back(".cmake");
  Applies &Least = Read.Inclusions.try_emplace(filename(Module), Read.applies())
                       .first->second;
  Least = std::min(Least, Read.applies());
}

void BuildReader::CMake::command(StringRef Name, Arguments Operands,
                                 StringRef Whole) {
  // Parentheses within a condition are not followed.
  auto Holds = [&] {
    return Whole.contains('(') ? std::nullopt : evaluate(Operands);
  };
  for (const std::string &Word : Operands)
    Read.Hints.IsOnlyTested.try_emplace(Word, true).first->second &=
        Name == "if" || Name == "elseif";
  if (Whole.contains("Fortran_PREPROCESS"))
    Read.offerFlags("-cpp", Whole, Applies::ToSome);
  if (Name == "if")
    Read.beginBlock(Whole, Holds());
  else if (Name == "elseif")
    Read.nextBlock(Whole, Holds());
  else if (Name == "else")
    Read.nextBlock("", true);
  else if (is_contained({"function", "macro", "foreach", "while"}, Name))
    Read.beginBlock("", std::nullopt);
  else if (Name.starts_with("end"))
    Read.endBlock();
  else if (Operands.empty())
    return;
  else if (Name == "option" || Name == "cmake_dependent_option")
    Known.try_emplace(Operands[0],
                      Operands.size() > 2 ? expand(Operands[2], "") : "OFF");
  else if (Name == "include")
    include(Operands[0]);
  else if (Name == "set")
    set(Operands, Whole);
  else if (Name == "add_definitions" || Name == "add_compile_definitions")
    define(Operands, Whole, Applies::Always);
  else if (Name == "add_compile_options")
    Read.offerFlags(Whole, Whole, Applies::Always);
  else if (Name == "string" && Operands.size() > 1 &&
           languageOf(Operands[1]) != Language::Any)
    Read.offerFlags(Whole, Whole, Applies::Always, languageOf(Operands[1]));
  else if (Name == "target_compile_definitions")
    define(Operands.drop_front(), Whole,
           Read.Text.count("add_executable") + Read.Text.count("add_library") ==
                   1
               ? Applies::Always
               : Applies::ToSome);
  else if (Name == "configure_file" && Operands.size() > 1)
    configureFile(Operands[0], Operands[1]);
  else
    Read.offerFlags(Whole, Whole, Applies::ToSome);
}

/// Takes the arguments of a command, up to and with its closing parenthesis.
static std::vector<std::string> takeArguments(StringRef &Rest) {
  constexpr size_t MostArguments = 256;
  std::vector<std::string> Given;
  std::string Word;
  bool IsQuoted = false;
  for (int Depth = 1; Depth > 0 && !Rest.empty(); Rest = Rest.substr(1)) {
    const char C = Rest[0];
    if (C == '\\') {
      Word += Rest.take_front(2);
      Rest = Rest.substr(1);
    } else if (C == '"') {
      IsQuoted = !IsQuoted;
      if (!IsQuoted && Word.empty() && Given.size() < MostArguments)
        Given.emplace_back();
    } else if (IsQuoted || !(isSpace(C) || C == '(' || C == ')' || C == '#')) {
      Word += C;
    } else {
      Depth += int(C == '(') - int(C == ')');
      if (C == '#')
        Rest = Rest.drop_until([](char Next) { return Next == '\n'; });
      if (!Word.empty() && Given.size() < MostArguments)
        Given.push_back(Word);
      Word.clear();
    }
  }
  return Given;
}

void BuildReader::CMake::run(StringRef Rest) {
  while (!(Rest = Rest.ltrim()).empty()) {
    const StringRef Name = Rest.take_while(isInName);
    Rest = Rest.drop_front(Name.size()).ltrim(" \t");
    if (Name.empty() || !Rest.consume_front("(")) {
      Rest = Rest.split(Rest.starts_with("#[[") ? "]]" : "\n").second;
      continue;
    }
    const StringRef Before = Rest;
    const std::vector<std::string> Given = takeArguments(Rest);
    command(Name.lower(), Given, Before.drop_back(Rest.size()));
  }
}

void BuildReader::readCMake(StringRef Path, StringRef ForFolder) {
  // A module, such as that of a machine, may be included in ways not seen here.
  const Applies When =
      Path.ends_with(".cmake")
          ? std::max(Applies::ToSome, Inclusions.lookup(sys::path::stem(Path)))
          : Applies::Always;
  CMake(*this).run(open(Path, ForFolder, When));
}

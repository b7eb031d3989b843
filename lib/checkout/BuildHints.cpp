#include "checkout/BuildReader.h"
#include "checkout/SourceText.h"
#include "checkout/Templates.h"
#include "support/FortranFlags.h"
#include "support/Names.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using sys::path::filename;
using sys::path::parent_path;

bool checkout::isTruthy(StringRef Value) {
  return !Value.ends_with("-NOTFOUND") &&
         !is_contained({"", "0", "off", "no", "false", "n"}, Value.lower());
}

Language checkout::languageOf(StringRef Variable) {
  static const Regex OfC("^(AM_|EXTRA_|CMAKE_)?(C|CC|CXX)(_?FLAGS)?$"),
      OfFortran(
          "^(AM_|EXTRA_|CMAKE_)?(F|FC|FPP|F77|F90|Fortran)(_?(FLAGS|OPTS))?$");
  return OfC.match(Variable)         ? Language::C
         : OfFortran.match(Variable) ? Language::Fortran
                                     : Language::Any;
}

void BuildReader::noteValues() {
  constexpr size_t LongestLine = 200;
  SmallVector<StringRef, 4> Above, Numbers;
  for (const StringRef Line : split(Text, '\n')) {
    SmallVector<StringRef, 16> Words;
    SplitString(Line.take_front(LongestLine), Words,
                " \t\r=:?+,;\"'(){}[]$#|/\\-*.");
    Above = std::exchange(Numbers, {});
    copy_if(Words, std::back_inserter(Numbers), [](StringRef Word) {
      return Word.size() <= 3 && all_of(Word, isDigit);
    });
    for (auto [Position, Word] : enumerate(Words)) {
      const bool IsFlag = Word.data() != Line.data() && Word.data()[-1] == '-';
      const StringRef Name = Word.drop_front(IsFlag);
      if (Position + 1 < Words.size() &&
          Line.substr(Word.end() - Line.begin()).starts_with("=$"))
        Hints.Beside[Name].emplace(Words[Position + 1]);
      if (any_of(Name, isUpper))
        for (const StringRef Number : concat<StringRef>(Above, Numbers))
          Hints.Beside[Name].emplace(Number);
    }
  }
}

bool BuildHints::mentionsValue(StringRef Name, StringRef Number) const {
  const auto Own = Beside.lookup(Name);
  return Own.contains(Number) || any_of(Own, [&](StringRef Variable) {
           return Beside.lookup(Variable).contains(Number);
         });
}

StringRef BuildReader::scopeOf(StringRef Path) const {
  StringRef Folder = parent_path(Path);
  while (!Project.holdsSources(Folder) && Folder.size() > Project.root().size())
    Folder = parent_path(Folder);
  return Folder;
}

StringRef BuildReader::open(StringRef Path, StringRef ForFolder, Applies When) {
  // Anything longer is generated, or is data.
  constexpr uint64_t MostBytes = 1 << 20;
  const ErrorOr<vfs::Status> Status = Files.status(Path);
  const ErrorOr<StringRef> Read =
      Status && Status->getSize() <= MostBytes ? Files.read(Path) : StringRef();
  File = Path;
  Scope = ForFolder;
  Text = Read ? *Read : "";
  Text.consume_front("\xEF\xBB\xBF");
  Blocks = {{When}};

  for (StringRef Rest = Text; !(Rest = Rest.drop_until(isInName)).empty();) {
    StringRef Word = Rest.take_while(isInName);
    Rest = Rest.drop_front(Word.size());
    if (Word.data() != Text.data() && Word.data()[-1] == '-')
      Word.consume_front("D");
    if (any_of(Word, isUpper) && !Hints.Words.contains(Word))
      Hints.Words[Word] = originOf(Word);
  }
  noteValues();
  SmallVector<StringRef, 3> Found;
  static const Regex Standard("(std=(c|gnu)\\+\\+|CXX_STANDARD +\"?|cxx_std_|"
                              "AX_CXX_COMPILE_STDCXX\\(\\[?)2([03ab])");
  if (Standard.match(Text, &Found)) {
    const unsigned Year = Found[3] == "0" || Found[3] == "a" ? 20 : 23;
    if (Hints.CxxStandard == 0 || Year < Hints.CxxStandard) {
      Hints.CxxStandard = Year;
      Hints.StandardOrigin = originOf(Found[0]);
    }
  }
  return Text;
}

std::string BuildReader::originOf(StringRef Piece) const {
  const ArrayRef<size_t> Starts = Files.lineStarts(File);
  const size_t Offset =
      (Starts.empty() ? 0 : Starts.front()) + (Piece.data() - Text.data());
  return displayed(File) + ":" +
         std::to_string(upper_bound(Starts, Offset) - Starts.begin());
}

void BuildReader::beginBlock(StringRef Condition, std::optional<bool> Holds) {
  Blocks.emplace_back();
  nextBlock(Condition, Holds);
}

void BuildReader::nextBlock(StringRef Condition, std::optional<bool> Holds) {
  if (Blocks.size() < 2)
    return;
  static const Regex Probe(
      "SIZEOF|sizeof|_cv_|\\$\\{?host|uname|UNAME|"
      "CMAKE_SYSTEM|COMPILER_ID|WIN32|APPLE|MSVC|LONG_BIT");
  Block &Own = Blocks.back();
  Own.IsProbed |= Probe.match(Condition);
  const bool IsDefault = Own.IsDecided == false && Holds == true;
  Own.When = std::max(Blocks.end()[-2].When, Own.IsProbed ? Applies::WhereProbed
                                             : IsDefault  ? Applies::ByDefault
                                                          : Applies::OnRequest);
  Own.Group = ++Groups;
  if (Own.IsDecided == false)
    Own.IsDecided = Holds;
}

void BuildReader::endBlock() {
  if (Blocks.size() > 1)
    Blocks.pop_back();
}

Offer BuildReader::offerAt(StringRef Piece, Applies AtLeast) const {
  return {.Value = "1",
          .When = std::max(applies(), AtLeast),
          .Origin = originOf(Piece),
          .Scope = Scope,
          .Group = Blocks.size() > 1 && Blocks.back().Group
                       ? Blocks.back().Group
                       : Groups,
          .For = Current};
}

void BuildReader::offer(StringRef Definition, StringRef Piece, Applies AtLeast,
                        StringRef Header) {
  const StringRef Name = Definition.take_while(isInName);
  StringRef Value = Definition.drop_front(Name.size());
  if (!isIdentifier(Name) || !(Value.empty() || Value.starts_with("=")))
    return;
  Offer New = offerAt(Piece, AtLeast);
  New.Value = Value.empty() ? "1" : Value.drop_front().str();
  New.Header = Header;
  // Quotes pass through more layers than are followed here.
  if (Value.find_first_of("\"'\\") != StringRef::npos)
    New.Value = "\"\"";
  else if (Value.find_first_of("$@`\r\n") != StringRef::npos)
    New.Value.reset();
  Hints.Offers[Name].push_back(std::move(New));
}

void BuildReader::offerFortranFlags(StringRef Words, StringRef Piece,
                                    Applies AtLeast) {
  if (Current == Language::C || !Words.contains('-'))
    return;
  SmallVector<StringRef, 16> Given;
  SplitString(Words, Given, " \t\r\n\\\"';,()[]<>");
  for (StringRef &Word : Given)
    for (const StringRef Before : {"=-", ":-"})
      if (Word.contains(Before) && !Word.starts_with("-"))
        Word = Word.substr(Word.find(Before) + 1);
  std::vector<std::string> Flags =
      asGfortranFlags(std::vector<std::string>(Given.begin(), Given.end()));
  // Few builds mean DOUBLE PRECISION to grow as well.
  if (is_contained(Flags, "-fdefault-real-8") &&
      !is_contained(Flags, "-fdefault-double-8"))
    Flags.emplace_back("-fdefault-double-8");
  for (const StringRef Flag : Flags)
    if (changesKinds(Flag) || Flag.starts_with("-ffixed-line-length-") ||
        is_contained({"-cpp", "-fno-automatic"}, Flag))
      Hints.Offers[Flag].emplace_back(offerAt(Piece, AtLeast)).For =
          Language::Fortran;
}

void BuildReader::offerFlags(StringRef Words, StringRef Piece, Applies AtLeast,
                             Language For) {
  const SaveAndRestore Within(Current, For);
  ++Groups;
  offerFortranFlags(Words, Piece, AtLeast);
  for (size_t At = 0; (At = Words.find("-D", At)) != StringRef::npos; At += 2) {
    const char Before = At == 0 ? ' ' : Words[At - 1];
    if (isInName(Before) || Before == '-')
      continue;
    StringRef Word = Words.substr(At + 2).ltrim(' ').take_until([&](char C) {
      return isSpace(C) || C == ';' || C == ',' || C == '>' || C == ']' ||
             (C == Before && (C == '"' || C == '\''));
    });
    if (Word.count('"') == 1)
      Word.consume_back("\"");
    offer(Word.contains('(') ? Word : Word.rtrim(')'), Piece, AtLeast);
  }
}

void BuildReader::readScript(StringRef Path) {
  static const Regex Setting(
      "^[a-z_]+\\.set(10)?\\('([A-Za-z0-9_]+)', *'?([A-Za-z0-9_ ]+)'?\\)");
  const bool IsMeson = filename(Path) == "meson.build";
  for (const StringRef Line :
       split(open(Path, scopeOf(Path), Applies::Always), '\n')) {
    offerFlags(Line, Line,
               IsMeson && (Line.starts_with("add_project_arguments") ||
                           Line.starts_with("add_global_arguments"))
                   ? Applies::Always
               : IsMeson && !Line.starts_with(" ") ? Applies::ToSome
                                                   : Applies::OnRequest);
    if (SmallVector<StringRef, 4> Found; IsMeson && Setting.match(Line, &Found))
      Hints.Variables[Found[2]] = Found[3] == "true" ? "1" : Found[3];
  }
}

void BuildReader::readFpm(StringRef Path) {
  bool ListsMacros = false;
  for (const StringRef Line :
       split(open(Path, parent_path(Path), Applies::Always), '\n')) {
    const StringRef Code = Line.split('#').first;
    offerFlags(Code, Line, Applies::ToSome);
    if (Code.contains("preprocess"))
      offerFlags("-cpp", Line, Applies::Always);
    // The macros have no -D.
    const bool Begins = Code.split('[').first.rtrim(" \t=").ends_with("macros");
    const StringRef List = Begins        ? Code.split('[').second
                           : ListsMacros ? Code
                                         : "";
    for (const StringRef Item : split(List.split(']').first, ','))
      offer(Item.trim(" \t\r\"'"), Line, Applies::ByDefault);
    ListsMacros = (Begins || ListsMacros) && !List.contains(']');
  }
}

void BuildReader::readTemplate(const GeneratedHeader &Header, StringRef Root) {
  open(Header.Template, Root, Applies::Always);
  for (const TemplateMacro &Each : macrosOfTemplate(Text, Hints.Variables)) {
    offer(Each.Name.str() + "=" + Each.Value.value_or("$"), Each.Name,
          Each.IsOn ? Applies::ByDefault : Applies::OnRequest, Header.Name);
    if (isIdentifier(Each.Name))
      Hints.Offers[Each.Name].back().Group = Offer::NoGroup;
  }
}

/// Many Fortran programs have scripts of their own for each machine.
static bool isScript(StringRef Path) {
  const std::string Lower = filename(Path).lower();
  const StringRef Name = Lower;
  return is_contained({"meson.build", "sconstruct", "sconscript", "wscript",
                       "setup.py", "jamfile"},
                      Name) ||
         Name.ends_with(".sh") ||
         (Name.ends_with(".m4") && Name != "aclocal.m4" &&
          Name != "libtool.m4") ||
         Name.starts_with("make") || Name.ends_with(".fcm") ||
         Name.ends_with(".arch") ||
         (kindOf(Path) == FileKind::Other &&
          (Name.starts_with("arch") || filename(parent_path(Path)) == "arch"));
}

static bool isMakefile(StringRef Name) {
  const std::string Lower = Name.lower();
  const StringRef Stem = StringRef(Lower).split('.').first;
  return Stem == "make" || Stem == "gnumakefile" ||
         Stem.starts_with("makefile") || Name.ends_with(".mk") ||
         Name.ends_with(".make") || Name.ends_with(".mak");
}

BuildHints::BuildHints(const Tree &Project, StringRef Root, FileStore &Files) {
  std::vector<StringRef> Paths;
  StringMap<unsigned> Makefiles;
  for (const StringRef Path : Project.files())
    if (!Project.isBuilt(Path) && kindOf(Path) != FileKind::Source &&
        kindOf(Path) != FileKind::Fortran) {
      Paths.push_back(Path);
      Makefiles[parent_path(Path)] += filename(Path).starts_with("Makefile");
    }
  sort(Paths, [](StringRef A, StringRef B) {
    return std::pair(A.count('/'), A) < std::pair(B.count('/'), B);
  });

  BuildReader Read(*this, Project, Files);
  // The first round learns when modules are included, and the second the
  // options, which any file may declare.
  for (int Round = 0; Round < 3; ++Round) {
    Offers.clear();
    Headers.clear();
    if (Round == 1)
      Variables.clear();
    for (const StringRef Path : Paths)
      if (filename(Path) == "CMakeLists.txt")
        Read.readCMake(Path, parent_path(Path));
      else if (Path.ends_with(".cmake") && outputOfTemplate(Path).empty())
        Read.readCMake(Path, Root);
  }
  for (const StringRef Path : Paths) {
    const StringRef Name = filename(Path);
    if (Name == "configure.ac" || Name == "configure.in")
      Read.readAutoconf(Path);
    else if (Name == "Makefile.in" && sys::fs::exists(Path.drop_back(2) + "am"))
      continue;
    else if (isMakefile(Name))
      Read.readMakefile(Path,
                        is_contained({"Makefile", "makefile", "GNUmakefile",
                                      "Makefile.am", "Makefile.in"},
                                     Name) ||
                            (Name.starts_with("Makefile") &&
                             Makefiles[parent_path(Path)] == 1));
    else if (Name == "fpm.toml")
      Read.readFpm(Path);
    else if (outputOfTemplate(Path).empty() && isScript(Path))
      Read.readScript(Path);
    else if (const std::string Output = outputOfTemplate(Path); !Output.empty())
      Headers.push_back({Output, Path.str(), Path.str()});
  }
  for (const GeneratedHeader &Each : Headers)
    if (!Each.Template.empty())
      Read.readTemplate(Each, Root);
}

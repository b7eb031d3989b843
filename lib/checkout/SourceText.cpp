#include "checkout/SourceText.h"
#include "checkout/FortranCode.h"
#include "checkout/FortranText.h"
#include "checkout/RawTokens.h"
#include "mpi/Predefined.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
namespace tok = clang::tok;
using Form = Directive::Form;

bool checkout::isIdentifier(StringRef Token) {
  return !Token.empty() && (isAlpha(Token[0]) || Token[0] == '_') &&
         Token.back() != '\'' && Token.back() != '"';
}

bool checkout::namesScalar(StringRef Word) {
  if (Word.consume_back("_t")) {
    Word.consume_front("u");
    return is_contained({"int8", "int16", "int32", "int64", "intptr", "size",
                         "ssize", "ptrdiff"},
                        Word);
  }
  return is_contained({"char", "short", "int", "long", "unsigned", "float",
                       "double", "bool", "complex", "_Complex"},
                      Word);
}

static bool namesDatatype(StringRef Word) {
  return Word.starts_with("MPI_") && mpi::findPredefined(Word);
}

Tokens checkout::tokensOf(StringRef Text) {
  Tokens All;
  for (RawTokens Next(Text); !Next.atEnd(); Next.advance())
    All.push_back(Next.spelling());
  return All;
}

Tokens Branch::macros() const {
  constexpr size_t MostNames = 64;
  Tokens Names;
  for (const Branch *Each = &first();; Each = Each->Next) {
    for (const StringRef Token : Each->Condition)
      if (Names.size() < MostNames && isIdentifier(Token) &&
          Token != "defined" && !is_contained(Names, Token))
        Names.push_back(Token);
    if (Each == this)
      return Names;
  }
}

bool Directive::definesDefault() const {
  return Kind == Form::Define && In && !In->Previous &&
         is_contained(In->Condition, "!") && is_contained(In->Condition, Name);
}

bool Directive::bringsMpi() const {
  return Kind == Form::Include
             ? Name == "mpi.h" || Name == "mpif.h"
             : Kind == Form::Use && (Name == "mpi" || Name == "mpi_f08");
}

bool Directive::definesGuard() const {
  return definesDefault() && !In->Next &&
         (Value.empty() ||
          (!In->Outer && In->EndsAt + 1 == In->File->Directives.size() &&
           In->File->Directives.size() > 3 && Value == Tokens{"1"}));
}

class SourceText::Reader {
public:
  explicit Reader(SourceText &Output) : Output(Output), Next(Output.Text) {}
  void run();

private:
  void readC();
  void readFortran();
  Tokens restOfLine();
  void directive();
  void beginBranch(StringRef Keyword, Directive &Begins);
  void endBranch(uint32_t Offset);
  void endStatement();
  void openBrace();
  void closeBrace();

  /// Deeper conditionals are not told apart.
  static constexpr unsigned MostDepth = 256;

  SourceText &Output;
  RawTokens Next;
  std::vector<Branch *> Open;
  unsigned Ignored = 0;
  struct Brace {
    bool IsRecord = false;
    StringRef Tag;
    /// The numbers of open branches and of optional members when it was opened.
    size_t Branches = 0, Members = 0;
  };
  std::vector<Brace> Braces;
  /// Its first tokens.
  SmallVector<StringRef, 16> Statement;
};

Tokens SourceText::Reader::restOfLine() {
  Tokens Rest;
  for (; !Next.beginsLine(); Next.advance())
    Rest.push_back(Next.spelling());
  return Rest;
}

void SourceText::Reader::endBranch(uint32_t Offset) {
  Open.back()->End = Offset;
  Open.back()->EndsAt = Output.Directives.size();
  Open.pop_back();
}

void SourceText::Reader::beginBranch(StringRef Keyword, Directive &Begins) {
  Branch &New = Output.Branches.emplace_back(Branch{&Output, Begins.Offset});
  if (Keyword.starts_with("el")) {
    New.Previous = Open.back();
    Open.back()->Next = &New;
    endBranch(Begins.Offset);
  }
  New.Outer = Open.empty() ? nullptr : Open.back();
  Open.push_back(&New);
  if (Keyword.ends_with("ndef"))
    New.Condition.push_back("!");
  if (Keyword.ends_with("def"))
    New.Condition.push_back("defined");
  if (const Tokens Rest = restOfLine(); Keyword != "else")
    append_range(
        New.Condition,
        ArrayRef(Rest).take_front(Keyword.ends_with("def") ? 1 : Rest.size()));
  Begins.Kind = Form::Branch;
}

void SourceText::Reader::directive() {
  Directive New{.Offset = Next.offset()};
  Next.advance();
  const StringRef Keyword = Next.beginsLine() ? "" : Next.name();
  if (!Keyword.empty())
    Next.advance();
  const bool Opens = is_contained({"if", "ifdef", "ifndef"}, Keyword);
  if (Ignored || (Opens && Open.size() >= MostDepth)) {
    Ignored += int(Opens) - int(Keyword == "endif");
  } else if (Opens ||
             (!Open.empty() &&
              is_contained({"else", "elif", "elifdef", "elifndef"}, Keyword))) {
    beginBranch(Keyword, New);
  } else if (Keyword == "endif" && !Open.empty()) {
    endBranch(New.Offset);
  } else if (Keyword == "error") {
    New.Kind = Form::Error;
  } else if (Next.beginsLine()) {
    return;
  } else if (Keyword == "pragma") {
    Output.IsReadOnce |= Next.name() == "once";
  } else if (Keyword == "define" || Keyword == "undef") {
    New.Kind = Keyword == "define" ? Form::Define : Form::Undefine;
    New.Name = Next.name();
    Next.advance();
    New.HasParameters =
        Next.is(tok::l_paren) && !Next.followsSpace() && !Next.beginsLine();
  } else if (Keyword == "include") {
    New.Kind = Form::Include;
    New.IsQuoted = Next.is(tok::string_literal);
    if (New.IsQuoted || Next.is(tok::less))
      New.Name = Output.Text.substr(Next.offset() + 1).take_until([](char C) {
        return StringRef("\">\r\n").contains(C);
      });
  }
  New.Value = restOfLine();
  New.In = Open.empty() ? nullptr : Open.back();
  if (New.Kind == Form::Define && !New.HasParameters && !New.Value.empty()) {
    const bool IsDatatype = any_of(New.Value, namesDatatype);
    if (IsDatatype || all_of(New.Value, namesScalar) ||
        standsForFortranType(New.Name, New.Value))
      Output.Aliases.push_back(
          {New.Name, New.Value, New.In, false, IsDatatype});
  }
  if (New.HasParameters || New.Kind == Form::Error || New.Kind == Form::Other)
    New.Value.clear();
  Output.Directives.push_back(std::move(New));
}

void SourceText::Reader::endStatement() {
  ArrayRef<StringRef> Words = Statement;
  const Branch *In = Open.empty() ? nullptr : Open.back();
  if (!Braces.empty() && Braces.back().IsRecord &&
      Open.size() > Braces.back().Branches && !is_contained(Words, "(") &&
      (Output.OptionalMembers.empty() ||
       Output.OptionalMembers.back().In != In))
    Output.OptionalMembers.push_back({Braces.back().Tag, "", In});
  if (Words.size() > 2 && Words[0] == "typedef") {
    Output.Aliases.push_back(
        {Words.back(), Tokens(Words.drop_front().drop_back()), In});
  } else if (Words.size() > 3 && Words[0] == "using" && Words[2] == "=") {
    Output.Aliases.push_back({Words[1], Tokens(Words.drop_front(3)), In});
  } else if (In && Words.size() > 1) {
    const ArrayRef<StringRef> Declarator = Words.take_until([](StringRef Word) {
      return Word == "=" || Word == "[" || Word == "," || Word == "(";
    });
    const bool IsDatatype = Declarator.size() < Words.size() &&
                            Words[Declarator.size()] == "=" &&
                            namesDatatype(Words.back());
    if (!Declarator.empty() &&
        (IsDatatype || any_of(Declarator.drop_back(), namesScalar)))
      Output.Aliases.push_back(
          {Declarator.back(),
           Tokens(IsDatatype ? Words.take_back() : Declarator.drop_back()), In,
           /*IsVariable=*/true, IsDatatype});
  }
}

void SourceText::Reader::openBrace() {
  const auto *Keyword = find_if(Statement, [](StringRef Word) {
    return Word == "struct" || Word == "class";
  });
  const bool IsRecord =
      Keyword != Statement.end() && !is_contained(Statement, "(");
  Braces.push_back(
      {IsRecord, IsRecord && Keyword + 1 != Statement.end() ? Keyword[1] : "",
       Open.size(), Output.OptionalMembers.size()});
}

void SourceText::Reader::closeBrace() {
  if (Braces.empty())
    return;
  if (Braces.back().IsRecord)
    for (OptionalMember &Each :
         drop_begin(Output.OptionalMembers, Braces.back().Members))
      Each.Typedef = Next.name();
  Braces.pop_back();
}

void SourceText::Reader::readC() {
  while (!Next.atEnd()) {
    if (Next.beginsDirective()) {
      directive();
      continue;
    }
    const StringRef Token = Next.spelling();
    Next.advance();
    if (Token == ";")
      endStatement();
    else if (Token == "{")
      openBrace();
    else if (Token == "}")
      closeBrace();
    if (Token == ";" || Token == "{" || Token == "}" ||
        (Token == ":" && !is_contained(Statement, "struct") &&
         !is_contained(Statement, "class")))
      Statement.clear();
    else if (Statement.size() < Statement.capacity())
      Statement.push_back(Token);
  }
}

void SourceText::Reader::readFortran() {
  // Fortran's comments and strings would lead the lexer of C astray.
  size_t Hash = 0;
  auto ReadDirectivesBefore = [&](size_t Offset) {
    for (; (Hash = Output.Text.find('#', Hash)) < Offset; ++Hash)
      if (const StringRef Before = Output.Text.take_front(Hash).rtrim(" \t");
          (Before.empty() || Before.ends_with("\n") ||
           Before == "\xEF\xBB\xBF") &&
          Output.Code[Hash] == ' ') {
        Next.seek(Hash);
        directive();
      }
  };
  forEachStatement(Output.Code, [&](StringRef Each) {
    ReadDirectivesBefore(Each.data() - Output.Code.data());
    readFortranStatement(Each, Open.empty() ? nullptr : Open.back(), Output);
  });
  ReadDirectivesBefore(Output.Text.size());
}

void SourceText::Reader::run() {
  Output.IsFortran ? readFortran() : readC();
  while (!Open.empty())
    endBranch(Output.Text.size());
}

SourceText::SourceText(StringRef Path, StringRef Text)
    : Path(Path), Text(Text), IsFortran(isFortranText(Path, Text)),
      Code(IsFortran ? fortranCode(Text, isFixedFormSource(Path)) : "") {
  Reader(*this).run();
}

const Branch *SourceText::branchAt(uint32_t Offset) const {
  const auto After =
      std::ranges::upper_bound(Directives, Offset, {}, &Directive::Offset);
  return After == Directives.begin() ? nullptr : std::prev(After)->In;
}

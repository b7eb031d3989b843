#include "scan/Mentions.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::scan;

static LangOptions latestCxx() {
  LangOptions Options;
  std::vector<std::string> Includes;
  LangOptions::setLangDefaults(Options, Language::CXX, {}, Includes,
                               LangStandard::lang_gnucxx23);
  return Options;
}

/// Only those that C shares, as C may use the others as names.
static bool isKeyword(StringRef Name) {
  static const IdentifierTable Keywords{LangOptions()};
  return Keywords.find(Name) != Keywords.end();
}

namespace {

class Sorter {
public:
  Sorter(StringRef Text, bool IsMain)
      : Raw({}, Options, Text.begin(), Text.begin(), Text.end()),
        IsMain(IsMain) {}
  Mentions run() &&;

private:
  void advance() { Raw.LexFromRawLexer(Next); }
  StringRef name() const {
    return Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
  }
  void directive();
  void identifier();
  /// Takes the parenthesis after `(*Name`.
  void closeDeclarator(StringRef Name);
  /// `asm("name")` after a declarator gives the name that the linker sees.
  void literal();
  void punctuation();
  void endStatement();
  /// Whatever the statement has mentioned so far, and will, is code.
  void beginCode();

  const LangOptions Options = latestCxx();
  Lexer Raw;
  const bool IsMain;
  Token Next;
  Mentions Found;

  Mentions::Declaration Statement;
  bool IsCode = false, IsExtern = false, HasParentheses = false,
       FollowsStar = false;
  unsigned Parentheses = 0, CodeBraces = 0;
  /// It lasts over the braces of a definition, up to the semicolon.
  bool IsTypedef = false;
  /// An open class or namespace.
  struct Scope {
    /// What the head of a class declares.
    std::vector<StringRef> Names;
    bool IsClass = false, IsInTypedef = false;
  };
  std::vector<Scope> Scopes;
};

} // namespace

void Sorter::directive() {
  advance();
  Mentions::Declaration Macro{.IsAlias = true};
  const bool Defines = name() == "define";
  Names Parameters;
  bool InParameters = false;
  unsigned Position = 0;
  for (advance(); !Next.isAtStartOfLine() && Next.isNot(tok::eof); advance()) {
    if (Position++ == 1)
      InParameters = Next.is(tok::l_paren) && !Next.hasLeadingSpace();
    InParameters &= Next.isNot(tok::r_paren);
    if (InParameters && !name().empty())
      Parameters.insert(name());
    if (!Defines || name().empty() || Parameters.contains(name()))
      continue;
    (Macro.Declares.empty() ? Macro.Declares : Macro.Mentioned)
        .push_back(name());
    if (IsMain)
      Found.Uses.insert(name());
  }
  if (Defines)
    Found.Declarations.push_back(std::move(Macro));
}

void Sorter::identifier() {
  const StringRef Name = name();
  const bool AfterStar = std::exchange(FollowsStar, false);
  advance();
  // An operator is called without being named.
  if (IsMain || IsCode || Name == "operator")
    Found.Uses.insert(Name);
  if (CodeBraces > 0)
    return;
  IsExtern |= Name == "extern";
  IsTypedef |= Name == "typedef";
  Statement.Mentioned.push_back(Name);
  if (Parentheses == 1 && AfterStar && Next.is(tok::r_paren))
    return closeDeclarator(Name);
  const bool EndsDeclarator =
      Parentheses == 0 && Next.isOneOf(tok::l_paren, tok::semi, tok::comma,
                                       tok::equal, tok::l_square, tok::l_brace,
                                       tok::colon, tok::raw_identifier);
  // Before another identifier stands a type, unless that one is an attribute.
  if (EndsDeclarator && !isKeyword(Name) &&
      (Next.isNot(tok::raw_identifier) || name() == "final" ||
       name().starts_with("__")))
    Statement.Declares.push_back(Name);
}

void Sorter::closeDeclarator(StringRef Name) {
  punctuation();
  // Or else it is the last parameter of a function.
  if (!Next.isOneOf(tok::l_paren, tok::l_square))
    return;
  // What stands before the parenthesis is a type, and no macro.
  if (Statement.Declares.size() == 1 &&
      Statement.Declares[0] == Statement.Mentioned[0])
    Statement.Declares.clear();
  Statement.Declares.push_back(Name);
}

void Sorter::literal() {
  const StringRef Text =
      StringRef(Next.getLiteralData(), Next.getLength()).trim('"');
  advance();
  if (CodeBraces > 0 || Statement.Mentioned.empty() ||
      Statement.Mentioned.back().trim('_') != "asm")
    return;
  Statement.Mentioned.push_back(Text);
  Statement.IsAlias = true;
  if (IsMain)
    Found.Uses.insert(Text);
}

void Sorter::beginCode() {
  IsCode = true;
  Found.Uses.insert(Statement.Mentioned.begin(), Statement.Mentioned.end());
}

void Sorter::endStatement() {
  // A static member is defined outside its class, or in each unit that uses it.
  const bool IsMember = !Scopes.empty() && Scopes.back().IsClass;
  if (!IsExtern && !IsTypedef && !IsMember &&
      !llvm::is_contained(Statement.Mentioned, "static"))
    Found.Defines.insert(Statement.Declares.begin(), Statement.Declares.end());
  // What a macro expands to at this level may be a whole function.
  if (HasParentheses && !Statement.Declares.empty() &&
      Statement.Declares[0] == Statement.Mentioned[0] &&
      llvm::none_of(Scopes, [&](const Scope &Open) {
        return llvm::is_contained(Open.Names, Statement.Declares[0]);
      }))
    beginCode();
  for (const Scope &Open : Scopes)
    llvm::append_range(Statement.Declares, Open.Names);
  Found.Declarations.push_back(std::exchange(Statement, {}));
  IsCode = IsExtern = HasParentheses = false;
  Parentheses = 0;
}

void Sorter::punctuation() {
  const tok::TokenKind Kind = Next.getKind();
  FollowsStar = Kind == tok::star;
  advance();
  if (CodeBraces > 0) {
    CodeBraces += int(Kind == tok::l_brace) - int(Kind == tok::r_brace);
    if (CodeBraces == 0)
      endStatement();
    return;
  }
  const bool IsClass = llvm::any_of(Statement.Mentioned, [](StringRef Word) {
    return llvm::is_contained({"struct", "class", "union"}, Word);
  });
  const bool IsSpace =
      IsExtern || llvm::is_contained(Statement.Mentioned, "namespace");
  switch (Kind) {
  case tok::l_paren:
    ++Parentheses;
    HasParentheses = true;
    return;
  case tok::r_paren:
    Parentheses -= Parentheses > 0;
    return;
  case tok::equal:
    if (Parentheses == 0 && !llvm::is_contained(Statement.Mentioned, "using"))
      beginCode();
    return;
  case tok::semi:
    endStatement();
    IsTypedef = false;
    return;
  case tok::l_brace: {
    if (IsCode || HasParentheses || (!IsClass && !IsSpace)) {
      CodeBraces = 1;
      Found.Implements.insert(Statement.Declares.begin(),
                              Statement.Declares.end());
      return beginCode();
    }
    std::vector<StringRef> Head =
        IsClass ? Statement.Declares : std::vector<StringRef>();
    endStatement();
    return Scopes.push_back(
        {std::move(Head), IsClass, std::exchange(IsTypedef, false)});
  }
  case tok::r_brace:
    endStatement();
    if (Scopes.empty())
      return;
    // In `typedef struct { ... } name;` the name stands for the members.
    if (!name().empty())
      for (Mentions::Declaration &D : llvm::reverse(Found.Declarations)) {
        if (!llvm::is_contained(D.Declares, Scopes.back().Names.empty()
                                                ? ""
                                                : Scopes.back().Names.front()))
          break;
        D.Declares.push_back(name());
      }
    IsTypedef = Scopes.back().IsInTypedef;
    return Scopes.pop_back();
  default:
    return;
  }
}

Mentions Sorter::run() && {
  for (advance(); Next.isNot(tok::eof);)
    if (Next.is(tok::hash) && Next.isAtStartOfLine())
      directive();
    else if (Next.is(tok::raw_identifier))
      identifier();
    else if (Next.is(tok::string_literal))
      literal();
    else
      punctuation();
  beginCode();
  return std::move(Found);
}

Mentions scan::findMentions(StringRef Text, bool IsMain) {
  return Sorter(Text, IsMain).run();
}

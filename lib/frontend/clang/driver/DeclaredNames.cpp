#include "frontend/clang/driver/DeclaredNames.h"
#include "clang/Basic/Builtins.h"

using namespace clang;
using namespace mpitc::frontend;

void DeclaredNames::need(std::optional<unsigned> Earlier, unsigned By) {
  if (Earlier && Earlier != By && !llvm::is_contained(All[By].Reads, *Earlier))
    All[By].Reads.push_back(*Earlier);
}

void DeclaredNames::use(Uses &Name, unsigned By) {
  if (!Name.Users.empty() && Name.Users.back() == By)
    return;
  Name.Users.push_back(By);
  need(Name.Declarer, By);
}

void DeclaredNames::declare(Uses &Name, unsigned By) {
  for (const unsigned User : std::exchange(Name.Users, {}))
    need(User, By);
  need(std::exchange(Name.Declarer, By), By);
}

void DeclaredNames::includeSystem(StringRef Header, unsigned By) {
  if (Uses &Functions = OfLibrary[Header]; !Functions.Declarer)
    declare(Functions, By);
}

void DeclaredNames::noteName(const IdentifierInfo &Name, const Token &Next,
                             unsigned By) {
  using namespace tok;
  if (BeforeLast == period || BeforeLast == arrow)
    return;
  if (llvm::is_contained({kw_struct, kw_class, kw_union, kw_enum},
                         BeforeLast)) {
    // Before its definition, code can only point to a record. So that may come
    // earlier, but a specialisation may not.
    if (isAtFileScope() && Next.is(less))
      declare(ByName[&Name], By);
    else if (Next.is(l_brace) && !PP.getLangOpts().CPlusPlus)
      ByName[&Name] = {By};
    else if (Next.isOneOf(l_brace, colon))
      WithClasses.insert(By);
    else if (Next.isNot(semi))
      use(ByName[&Name], By);
    return;
  }
  if (IsInEnum
          ? BeforeLast == l_brace || BeforeLast == comma
          : isAtFileScope() && !OpensNamespace &&
                (Next.is(semi) || (BeforeLast != coloncolon &&
                                   Next.isOneOf(l_paren, equal, l_square))))
    return declare(ByName[&Name], By);
  // After a type, it is the name of a new member or variable.
  if (llvm::is_contained({identifier, kw_void, kw_bool, kw_int, kw_double},
                         BeforeLast))
    return;
  use(ByName[&Name], By);
  if (StringRef Header =
          Name.getBuiltinID() && Next.is(l_paren)
              ? PP.getBuiltinInfo().getHeaderName(Name.getBuiltinID())
              : "";
      Header.ends_with(".h")) {
    use(OfLibrary[Header], By);
    use(OfLibrary[("c" + Header.drop_back(2)).str()], By);
  }
}

void DeclaredNames::noteScopes(const Token &Next) {
  using namespace tok;
  if (Next.is(l_brace)) {
    // The constants of a scoped one are not seen outside it.
    IsInEnum = isAtFileScope() && (Last == kw_enum || BeforeLast == kw_enum);
    Depth += !OpensNamespace && BeforeLast != kw_extern;
  } else if (Next.is(l_paren)) {
    ++Depth;
  } else if (Next.isOneOf(r_brace, r_paren)) {
    IsInEnum &= Next.isNot(r_brace);
    Depth -= Depth > 0;
  } else if (Depth == 0 && Next.is(less)) {
    Angles += Angles > 0 || Last == kw_template;
  } else if (Depth == 0 && Next.isOneOf(greater, greatergreater)) {
    Angles -= std::min(Angles, Next.is(greater) ? 1U : 2U);
  }
  if (Next.isOneOf(semi, r_brace))
    Angles = 0;
  OpensNamespace = Next.is(kw_namespace) ||
                   (OpensNamespace && Next.isOneOf(identifier, coloncolon));
}

void DeclaredNames::note(const Token &Next, unsigned By) {
  if (LastName)
    noteName(*LastName, Next, By);
  if (Last == tok::kw_using && Next.is(tok::kw_namespace) && isAtFileScope())
    declare(AnyName, By);
  else
    use(AnyName, By);
  if (Last == tok::kw_operator && BeforeLast != tok::coloncolon &&
      isAtFileScope() && !WithClasses.contains(By))
    declare(Operators[Next.getKind()], By);
  else if (tok::getPunctuatorSpelling(Next.getKind()))
    use(Operators[Next.getKind()], By);
  noteScopes(Next);
  LastName = Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr;
  BeforeLast = std::exchange(Last, Next.getKind());
}

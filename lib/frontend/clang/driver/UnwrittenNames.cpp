#include "frontend/clang/driver/UnwrittenNames.h"

using namespace clang;
using namespace mpitc::frontend;

static bool isUnwritten(const Token &Name, const SourceManager &Sources) {
  if (Name.isNot(tok::identifier))
    return false;
  if (Name.needsCleaning() || !Name.getLocation().isMacroID())
    return Name.needsCleaning();
  const SourceLocation Spelt = Sources.getSpellingLoc(Name.getLocation());
  return !Sources.getFileEntryRefForID(Sources.getFileID(Spelt)) ||
         Sources.isInSystemHeader(Spelt);
}

void UnwrittenNames::note(const Token &Next) {
  if (Last && Braces == 0 && Next.is(tok::l_paren) &&
      !PP.getLangOpts().CPlusPlus)
    Declared.push_back(Last);
  else if (Last)
    Found.insert(Last);
  Last = isUnwritten(Next, PP.getSourceManager()) ? Next.getIdentifierInfo()
                                                  : nullptr;
  Braces += int(Next.is(tok::l_brace)) - int(Next.is(tok::r_brace));
  // An old-style definition declares its parameters before its body.
  const bool EndsPrototype = Next.is(tok::semi) && FollowsParenthesis;
  FollowsParenthesis = Next.is(tok::r_paren);
  if (Next.isOneOf(tok::l_brace, tok::semi) && !EndsPrototype)
    Found.insert(Declared.begin(), Declared.end());
  if (Next.isOneOf(tok::l_brace, tok::semi))
    Declared.clear();
}

std::vector<std::string> UnwrittenNames::take() {
  std::vector<std::string> Names;
  for (const IdentifierInfo *Name : Found.takeVector())
    Names.emplace_back(Name->getName());
  return Names;
}

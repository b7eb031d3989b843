#include "frontend/clang/driver/UnwrittenNames.h"
#include "support/Paths.h"

using namespace clang;
using namespace mpitc::frontend;

static bool isUnwritten(const Token &Name, const SourceManager &Sources) {
  if (Name.isNot(tok::identifier))
    return false;
  if (Name.needsCleaning() || !Name.getLocation().isMacroID())
    return Name.needsCleaning();
  // The stand-ins for absent headers only declare.
  if (mpitc::isInMemory(
          Sources.getFilename(Sources.getExpansionLoc(Name.getLocation()))))
    return false;
  const SourceLocation Spelt = Sources.getSpellingLoc(Name.getLocation());
  // A macro such as `stdout` stands for its own name, which is thus written.
  return !Sources.getFileEntryRefForID(Sources.getFileID(Spelt)) ||
         (Sources.isInSystemHeader(Spelt) &&
          !Name.getIdentifierInfo()->hasMacroDefinition());
}

void UnwrittenNames::note(const Token &Next) {
  // In C++ the braces may be those of a namespace.
  const bool IsCxx = PP.getLangOpts().CPlusPlus;
  if (Last && Braces == 0 && Next.is(tok::l_paren) && !IsCxx)
    Declared.push_back(Last);
  else if (Last)
    Found[Last] |= IsCxx || (Braces == 0 && (!IsExtern || Next.is(tok::equal)));
  Last = isUnwritten(Next, PP.getSourceManager()) ? Next.getIdentifierInfo()
                                                  : nullptr;
  Braces += int(Next.is(tok::l_brace)) - int(Next.is(tok::r_brace));
  // An old-style definition declares its parameters before its body.
  const bool EndsPrototype = Next.is(tok::semi) && FollowsParenthesis;
  FollowsParenthesis = Next.is(tok::r_paren);
  if (Next.isOneOf(tok::l_brace, tok::semi) && !EndsPrototype)
    for (const IdentifierInfo *Name : Declared)
      Found[Name] = true;
  IsExtern |= Next.is(tok::kw_extern);
  if (Next.isOneOf(tok::l_brace, tok::semi)) {
    Declared.clear();
    IsExtern = false;
  }
}

void UnwrittenNames::addTo(Outline &Into) const {
  for (const auto &[Name, MayBeDefined] : Found) {
    Into.UnwrittenNames.emplace_back(Name->getName());
    if (MayBeDefined)
      Into.UnwrittenDefinitions.emplace_back(Name->getName());
  }
}

#include "frontend/clang/driver/DeclaredNames.h"
#include "clang/Basic/Builtins.h"

using namespace clang;
using namespace mpitc::frontend;

void DeclaredNames::need(unsigned Earlier, unsigned By) {
  if (Earlier != By && !llvm::is_contained(All[By].Reads, Earlier))
    All[By].Reads.push_back(Earlier);
}

void DeclaredNames::noteLibraryFunction(const IdentifierInfo &Name,
                                        unsigned By) {
  const StringRef Header =
      PP.getBuiltinInfo().getHeaderName(Name.getBuiltinID());
  if (!Header.ends_with(".h"))
    return;
  for (const std::string &Form :
       {Header.str(), "c" + Header.drop_back(2).str()})
    if (const auto Found = SystemHeaders.find(Form);
        Found != SystemHeaders.end())
      need(Found->second, By);
}

void DeclaredNames::note(const Token &Next, int Depth, unsigned By) {
  if (LastName && Next.is(tok::l_paren) && LastName->getBuiltinID() &&
      BeforeLast != tok::period && BeforeLast != tok::arrow)
    noteLibraryFunction(*LastName, By);
  if (LastName && !PP.getLangOpts().CPlusPlus) {
    const bool IsTag = llvm::is_contained(
        {tok::kw_struct, tok::kw_union, tok::kw_enum}, BeforeLast);
    // A record may be named before it is defined, but only behind a pointer.
    const bool Declares =
        IsTag      ? Next.is(tok::l_brace)
        : IsInEnum ? BeforeLast == tok::l_brace || BeforeLast == tok::comma
                   : Depth == 0 && Next.isOneOf(tok::semi, tok::l_paren,
                                                tok::equal, tok::l_square);
    if (const auto Known = Declarers.find(LastName); Known != Declarers.end())
      need(Known->second, By);
    else if (Declares)
      Declarers[LastName] = By;
  }
  IsInEnum = Next.is(tok::l_brace)
                 ? Last == tok::kw_enum || BeforeLast == tok::kw_enum
                 : IsInEnum && Next.isNot(tok::r_brace);
  LastName = Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr;
  BeforeLast = std::exchange(Last, Next.getKind());
}

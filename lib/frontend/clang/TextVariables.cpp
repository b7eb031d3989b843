#include "frontend/clang/TextVariables.h"
#include "mpi/Routines.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// The variable or member whose characters \p Pointer leads to, or null.
static const ValueDecl *charactersOf(const Expr &Pointer) {
  const Expr *E = Pointer.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(E);
      Address && Address->getOpcode() == UO_AddrOf) {
    E = Address->getSubExpr()->IgnoreParens();
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      E = Element->getBase()->IgnoreParenImpCasts();
  }
  while (const auto *Sum = dyn_cast<BinaryOperator>(E))
    E = Sum->getLHS()->IgnoreParenImpCasts();
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Member = dyn_cast<MemberExpr>(E);
  const ValueDecl *Named = Name     ? Name->getDecl()
                           : Member ? Member->getMemberDecl()
                                    : nullptr;
  return Named && E->getType()->getPointeeOrArrayElementType()->isCharType() &&
                 !E->getType()->isCharType()
             ? Named
             : nullptr;
}

static bool takesStrings(StringRef Name) {
  return Name.starts_with("str") || Name.ends_with("printf") ||
         Name.ends_with("scanf") ||
         llvm::is_contained({"puts", "fputs", "fgets", "fopen"}, Name);
}

void TextVariables::noteCall(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const StringRef Name =
      Callee && Callee->getIdentifier() ? Callee->getName() : "";
  for (const auto [Position, Actual] : llvm::enumerate(Call.arguments())) {
    const ValueDecl *Named = charactersOf(*Actual);
    if (!Named)
      continue;
    const mpi::Routine *Routine = mpi::findRoutine(Name);
    if (!Actual->getType()->isVoidPointerType()) {
      if (takesStrings(Name) && Callee->isExternC())
        Strings.insert(Named);
    } else if (Routine ? Routine->Kind == mpi::Action::Pack &&
                             int(Position) == Routine->packedSide().Buffer
                       : !Name.ends_with_insensitive("free") &&
                             !Name.ends_with_insensitive("realloc") &&
                             Name != "memset") {
      Storage.insert(Named);
    }
  }
}

/// The array that \p E ends as a string, as in `name[length] = '\0'`; or null.
static const ValueDecl *terminatedBy(const Expr &E) {
  const auto *Store = dyn_cast<BinaryOperator>(&E);
  if (!Store || Store->getOpcode() != BO_Assign)
    return nullptr;
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Store->getLHS());
  const auto *End =
      dyn_cast<CharacterLiteral>(Store->getRHS()->IgnoreParenImpCasts());
  return Element && End && End->getValue() == 0
             ? charactersOf(*Element->getBase()->IgnoreParenImpCasts())
             : nullptr;
}

void TextVariables::note(const Expr &E) {
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return noteCall(*Call);
  if (const ValueDecl *Named = terminatedBy(E))
    Strings.insert(Named);
  const auto *Cast = dyn_cast<ExplicitCastExpr>(&E);
  if (!Cast || Cast->getType()->isVoidPointerType() ||
      Cast->getType()->getPointeeOrArrayElementType()->isCharType())
    return;
  if (const ValueDecl *Named = charactersOf(*Cast))
    Storage.insert(Named);
}

bool TextVariables::holdsText(const Expr &Buffer) const {
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Buffer.IgnoreParenCasts()))
    return Call->getMethodDecl() && Call->getMethodDecl()->getIdentifier() &&
           Call->getMethodDecl()->getName() == "c_str";
  const ValueDecl *Named = charactersOf(Buffer);
  return Strings.contains(Named) && !Storage.contains(Named);
}

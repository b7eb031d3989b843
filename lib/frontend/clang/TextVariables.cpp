#include "frontend/clang/TextVariables.h"
#include "mpi/Routines.h"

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
  for (const Expr *Actual : Call.arguments()) {
    const ValueDecl *Named = charactersOf(*Actual);
    if (!Named)
      continue;
    const mpi::Routine *Routine = mpi::findRoutine(Name);
    if (!Actual->getType()->isVoidPointerType()) {
      if (takesStrings(Name) && Callee->isExternC())
        Strings.insert(Named);
    } else if (Routine ? Routine->Kind == mpi::Action::Pack
                       : !Name.ends_with_insensitive("free") &&
                             !Name.ends_with_insensitive("realloc") &&
                             Name != "memset") {
      Storage.insert(Named);
    }
  }
}

void TextVariables::note(const Expr &E) {
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return noteCall(*Call);
  const auto *Cast = dyn_cast<ExplicitCastExpr>(&E);
  if (!Cast || Cast->getType()->isVoidPointerType() ||
      Cast->getType()->getPointeeOrArrayElementType()->isCharType())
    return;
  if (const ValueDecl *Named = charactersOf(*Cast))
    Storage.insert(Named);
}

bool TextVariables::holdsText(const Expr &Buffer) const {
  const ValueDecl *Named = charactersOf(Buffer);
  return Strings.contains(Named) && !Storage.contains(Named);
}

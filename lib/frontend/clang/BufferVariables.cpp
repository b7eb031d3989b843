#include "frontend/clang/BufferVariables.h"
#include "frontend/clang/StandardLibrary.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// The variable or member that \p E is, or is the address of.
static const ValueDecl *variableIn(const Expr &E) {
  const Expr *Named = E.IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Named);
      Unary && Unary->getOpcode() == UO_AddrOf)
    Named = Unary->getSubExpr()->IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(Named))
    return Member->getMemberDecl();
  const auto *Variable = dyn_cast<DeclRefExpr>(Named);
  return Variable ? dyn_cast<VarDecl>(Variable->getDecl()) : nullptr;
}

static bool outlivesCalls(const ValueDecl *D) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(D);
  return Variable ? Variable->hasGlobalStorage()
                  : isa_and_nonnull<FieldDecl>(D);
}

bool BufferVariables::holdsPointer(const ValueDecl *D) {
  if (!outlivesCalls(D))
    return false;
  const StandardClass Class = classify(D->getType()).Kind;
  return D->getType()->getBaseElementTypeUnsafe()->isPointerType() ||
         Class == StandardClass::Vector ||
         Class == StandardClass::UniquePointer;
}

/// The operand that \p E is sure to leave pointing to the same memory, if any.
static const Expr *readBy(const Expr &E) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&E))
    return Cast->getCastKind() == CK_LValueToRValue ||
                   Cast->getType().isConstQualified()
               ? Cast->getSubExpr()
               : nullptr;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E))
    return Operator->getOperator() == OO_Subscript ? Operator->getArg(0)
                                                   : nullptr;
  static constexpr StringRef Accessors[] = {"at",   "back", "begin",
                                            "data", "end",  "front"};
  const auto *Member = dyn_cast<MemberExpr>(&E);
  return Member && Member->getMemberDecl()->getIdentifier() &&
                 llvm::is_contained(Accessors,
                                    Member->getMemberDecl()->getName())
             ? Member->getBase()
             : nullptr;
}

static const Expr *assignedBy(const Expr &E) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  return Binary && Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
}

/// Whether \p E initializes a pointer member with anything but null or a text.
static bool initializesPointer(const Expr &E) {
  const auto *List = dyn_cast<InitListExpr>(&E);
  return List && !E.getType().isNull() && E.getType()->isRecordType() &&
         llvm::any_of(List->inits(), [](const Expr *Member) {
           return Member && !Member->getType().isNull() &&
                  Member->getType()->isPointerType() &&
                  !isa<ImplicitValueInitExpr, IntegerLiteral, StringLiteral,
                       GNUNullExpr, CXXNullPtrLiteralExpr>(
                      Member->IgnoreParenCasts());
         });
}

bool BufferVariables::changes(const Expr &E) {
  if (initializesPointer(E))
    return true;
  const bool IsRead = &E == LastRead;
  if (const Expr *Read = readBy(E))
    LastRead = Read->IgnoreParens();
  if (const Expr *Target = assignedBy(E))
    return (Target->getType()->isIntegerType() &&
            outlivesCalls(variableIn(*Target))) ||
           Target->getType()->isFunctionPointerType();
  // This is how `&Grid::cells` names its member.
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E);
      Name && isa<FieldDecl>(Name->getDecl()))
    return holdsPointer(Name->getDecl());
  return !IsRead && isa<DeclRefExpr, MemberExpr>(E) &&
         holdsPointer(variableIn(E));
}

void BufferVariables::notePacking(const CallExpr &Call,
                                  const mpi::Routine &Pack) {
  // All its integers count bytes, but for the one that goes with the datatype.
  for (const auto [Expected, Given] :
       llvm::zip(Pack.Parameters, Call.arguments()))
    if (const ValueDecl *Held = variableIn(*Given);
        Held && Expected.Type < mpi::ArgumentType::Datatype &&
        llvm::none_of(
            Pack.Sides,
            [&, Own = &Expected](const mpi::Side &S) {
              return S.Type != mpi::Absent && &Pack.Parameters[S.Count] == Own;
            }))
      ByteCounts.insert(Held);
}

bool BufferVariables::countsPackedBytes(const Expr &E) const {
  return ByteCounts.contains(variableIn(E));
}

#include "frontend/clang/StructArrays.h"
#include "frontend/clang/Survey.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

static const VarDecl *localArrayOf(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->isLocalVarDecl() &&
                 !Variable->hasExternalStorage() &&
                 Variable->getType()->isConstantArrayType()
             ? Variable
             : nullptr;
}

static size_t countUses(const VarDecl &Array, const Stmt *Root) {
  size_t Uses = 0;
  forEachNode(Root, [&](const Stmt &Node) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Node);
    Uses += Name && Name->getDecl() == &Array;
  });
  return Uses;
}

template <typename... Kinds> static bool holdsAny(const Stmt *Root) {
  bool Found = false;
  forEachNode(Root, [&](const Stmt &Node) { Found |= isa<Kinds...>(Node); });
  return Found;
}

static bool chooses(const Stmt *Root) {
  return holdsAny<IfStmt, SwitchStmt, SwitchCase, WhileStmt,
                  AbstractConditionalOperator>(Root);
}

static bool holds(const Stmt *Root, const Stmt &Wanted) {
  bool Found = false;
  forEachNode(Root, [&](const Stmt &Node) { Found |= &Node == &Wanted; });
  return Found;
}

/// The statements of the blocks around \p Call that make no choice, and so run
/// whenever it does.
static std::vector<const Stmt *> findCompanions(const CallExpr &Call,
                                                const Stmt &Body) {
  std::vector<const Stmt *> Found;
  for (const Stmt *Around = &Body; Around && Around != &Call;) {
    const Stmt *Parent = std::exchange(Around, nullptr);
    // A jump to a case passes the statements before it.
    const bool IsBlock =
        isa<CompoundStmt>(Parent) &&
        llvm::none_of(Parent->children(), llvm::IsaPred<SwitchCase>);
    for (const Stmt *Child : Parent->children())
      if (holds(Child, Call))
        Around = Child;
      else if (IsBlock && !chooses(Child))
        Found.push_back(Child);
  }
  Found.push_back(&Call);
  return Found;
}

/// The value, if \p Statement is `Array[N] = value` for a number N.
static const Expr *valueAssignedTo(const VarDecl &Array,
                                   const Stmt &Statement) {
  const auto *Assigns = dyn_cast<BinaryOperator>(&Statement);
  const auto *Element = Assigns && Assigns->getOpcode() == BO_Assign
                            ? dyn_cast<ArraySubscriptExpr>(Assigns->getLHS())
                            : nullptr;
  return Element && localArrayOf(*Element->getBase()) == &Array &&
                 isa<IntegerLiteral>(Element->getIdx()->IgnoreImpCasts())
             ? Assigns->getRHS()
             : nullptr;
}

std::vector<const Expr *>
mpitc::frontend::findOwnTypes(const CallExpr &Constructor, const Stmt &Body) {
  enum : uint8_t { Count, Lengths, Displacements, Types, Arity = 5 };
  if (Constructor.getNumArgs() != Arity || holdsAny<LabelStmt>(&Body))
    return {};
  const Expr *Number = Constructor.getArg(Count)->IgnoreImpCasts();
  if (!isa<IntegerLiteral>(Number) || !Number->getBeginLoc().isFileID())
    return {};

  const std::vector<const Stmt *> Companions =
      findCompanions(Constructor, Body);
  for (const unsigned Position : {Lengths, Displacements, Types}) {
    const VarDecl *Array = localArrayOf(*Constructor.getArg(Position));
    if (!Array || chooses(Array->getInit()))
      return {};
    size_t Unconditional = 0;
    for (const Stmt *Each : Companions)
      Unconditional += countUses(*Array, Each);
    if (Unconditional != countUses(*Array, &Body))
      return {};
  }

  const VarDecl &Array = *localArrayOf(*Constructor.getArg(Types));
  std::vector<const Expr *> Values;
  for (const Stmt *Each : Companions)
    if (const Expr *Value = valueAssignedTo(Array, *Each))
      Values.push_back(Value);
  // Beside those assignments, the constructor must be its only use.
  if (Values.size() + 1 != countUses(Array, &Body))
    return {};
  if (const auto *List = dyn_cast_or_null<InitListExpr>(Array.getInit()))
    llvm::append_range(Values, List->inits());
  return Values;
}

#include "frontend/clang/Variables.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// The name of the variable that \p E is, is a part of, or points into.
static const DeclRefExpr *variableUnder(const Expr *E) {
  for (;;) {
    E = E->IgnoreParens();
    const auto *Cast = dyn_cast<CastExpr>(E);
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    const auto *Member = dyn_cast<MemberExpr>(E);
    if (Cast && Cast->getCastKind() != CK_LValueToRValue)
      E = Cast->getSubExpr();
    else if (Unary && Unary->getOpcode() == UO_AddrOf)
      E = Unary->getSubExpr();
    else if (Binary && Binary->isAdditiveOp())
      E = Binary->getLHS();
    else if (Member && !Member->isArrow())
      E = Member->getBase();
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      E = Element->getBase();
    else
      return dyn_cast<DeclRefExpr>(E);
  }
}

static const mpi::Routine *routineOf(const CallExpr &Call, MpiHeader &Mpi) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  return Callee ? Mpi.routine(*Callee) : nullptr;
}

VariableSet frontend::findWrittenGlobals(const Survey &Code, MpiHeader &Mpi) {
  VariableSet Written;
  llvm::DenseSet<const Stmt *> Reads;
  auto Visit = [&](const Stmt &Node) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Node);
        Cast && Cast->getCastKind() == CK_LValueToRValue) {
      Reads.insert(variableUnder(Cast->getSubExpr()));
    } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node);
               Size && !Size->isArgumentType()) {
      Reads.insert(variableUnder(Size->getArgumentExpr()));
    } else if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
      if (const mpi::Routine *Row = routineOf(*Call, Mpi))
        for (auto [Expected, Given] : zip(Row->Parameters, Call->arguments()))
          if (Expected.Passed == mpi::Passing::In &&
              Expected.Plays != mpi::Role::Location)
            Reads.insert(variableUnder(Given));
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(&Node);
               Name && !Reads.erase(Name)) {
      Written.insert(Name->getDecl()->getCanonicalDecl());
    }
  };
  for (const Survey::Summary &Surveyed : make_second_range(Code.summaries())) {
    if (const auto *Variable = dyn_cast_or_null<VarDecl>(Surveyed.Definition))
      forEachNode(Variable->getInit(), Visit);
    else if (Surveyed.Definition)
      forEachNode(Surveyed.Definition->getBody(), Visit);
    if (const auto *Builds =
            dyn_cast_or_null<CXXConstructorDecl>(Surveyed.Definition))
      for (const CXXCtorInitializer *Member : Builds->inits())
        forEachNode(Member->getInit(), Visit);
  }
  return Written;
}

static bool mentionsAddress(const Expr *E, const VariableSet &Holders) {
  bool Found = false;
  forEachNode(E, [&](const Stmt &Node) {
    if (const auto *Cast = dyn_cast<CastExpr>(&Node))
      Found |= Cast->getCastKind() == CK_PointerToIntegral;
    else if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
      Found |= Binary->getOpcode() == BO_Sub &&
               Binary->getRHS()->getType()->isPointerType();
    else if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
      Found |= Holders.contains(Name->getDecl());
  });
  return Found;
}

VariableSet frontend::findAddressHolders(const Stmt *Body, MpiHeader &Mpi) {
  VariableSet Holders;
  auto Add = [&](const Expr *E) {
    if (const DeclRefExpr *Name = variableUnder(E))
      Holders.insert(Name->getDecl());
  };
  forEachNode(Body, [&](const Stmt &Node) {
    if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
      if (const mpi::Routine *Row = routineOf(*Call, Mpi))
        for (auto [Expected, Given] : zip(Row->Parameters, Call->arguments()))
          if (Expected.Type == mpi::ArgumentType::Aint &&
              Expected.Passed != mpi::Passing::Value)
            Add(Given);
    } else if (const auto *Assigns = dyn_cast<BinaryOperator>(&Node)) {
      if (Assigns->isAssignmentOp() &&
          mentionsAddress(Assigns->getRHS(), Holders))
        Add(Assigns->getLHS());
    } else if (const auto *Declares = dyn_cast<DeclStmt>(&Node)) {
      for (const Decl *D : Declares->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && mentionsAddress(Variable->getInit(), Holders))
          Holders.insert(Variable);
    }
  });
  return Holders;
}

/// The `int` of `static int a[2]`.
static SourceRange typeNameOf(const VarDecl &Variable) {
  TypeLoc Inner = Variable.getTypeSourceInfo()->getTypeLoc();
  while (!Inner.getNextTypeLoc().isNull())
    Inner = Inner.getNextTypeLoc();
  return Inner.getSourceRange();
}

std::vector<ir::Edit> frontend::widenHolders(const DeclStmt &Statement,
                                             const VariableSet &Holders,
                                             const ASTContext &Context,
                                             Spans &Places) {
  std::vector<ir::Edit> Edits;
  const VarDecl *Previous = nullptr;
  bool PreviousWidens = false;
  for (const Decl *D : Statement.decls()) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || !Variable->getTypeSourceInfo())
      return {};
    const SourceRange Name = typeNameOf(*Variable);
    const bool Widens =
        Holders.contains(Variable) &&
        Variable->getType()->getBaseElementTypeUnsafe()->isIntegerType();
    if (!Previous && Widens) {
      Edits.push_back({Places.range(Name), "MPI_Aint"});
    } else if (Previous && Widens != PreviousWidens) {
      // The comma becomes the end of one declaration and the start of another.
      const std::optional<Token> Comma = Lexer::findNextToken(
          Previous->getEndLoc(), Context.getSourceManager(),
          Context.getLangOpts());
      if (!Comma || !Comma->is(tok::comma) ||
          Name.getBegin() != Statement.getBeginLoc())
        return {};
      Edits.push_back({Places.range(Comma->getLocation()),
                       "; " + (Widens ? "MPI_Aint" : Places.text(Name).str())});
    }
    Previous = Variable;
    PreviousWidens = Widens;
  }
  if (!llvm::all_of(Edits,
                    [](const ir::Edit &E) { return E.Replaced.isEditable(); }))
    return {};
  return Edits;
}

#include "frontend/clang/FunctionLowering.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::NoRegister;
using ir::Register;
using llvm::SaveAndRestore;

FunctionLowering::Label FunctionLowering::labelOf(const void *Place) {
  auto [Entry, IsNew] = Labels.try_emplace(Place);
  if (IsNew)
    Entry->second = B.newLabel();
  return Entry->second;
}

void FunctionLowering::condition(const Expr *E, Label IfTrue, Label IfFalse) {
  const SaveAndRestore Deeper(Nesting, Nesting + 1);
  const Expr *Inner =
      Nesting < ir::MaxNesting ? E->IgnoreParenImpCasts() : nullptr;
  if (const auto *Not = dyn_cast_or_null<UnaryOperator>(Inner);
      Not && Not->getOpcode() == UO_LNot && !isa<FullExpr>(E))
    return condition(Not->getSubExpr(), IfFalse, IfTrue);
  const auto *Both = dyn_cast_or_null<BinaryOperator>(Inner);
  if (!Both || !Both->isLogicalOp() || isa<FullExpr>(E))
    return B.branch(operand(*E), IfTrue, IfFalse,
                    Unit.Places.place(E->getExprLoc()));

  const Label Second = B.newLabel();
  if (Both->getOpcode() == BO_LAnd)
    condition(Both->getLHS(), Second, IfFalse);
  else
    condition(Both->getLHS(), IfTrue, Second);
  B.place(Second);
  const SaveAndRestore Guarded(InConditional, true);
  condition(Both->getRHS(), IfTrue, IfFalse);
}

void FunctionLowering::declarations(const DeclStmt &S) {
  for (const Decl *D : S.decls()) {
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
      measureArrays(Alias->getUnderlyingType());
    const auto *V = dyn_cast<VarDecl>(D);
    if (!V)
      continue;
    declare(*V);
    if (AddressHolders.contains(V) && V->hasLocalStorage())
      Output.Variables[Bindings[V].Variable].Widening =
          widenHolders(S, AddressHolders, Context, Unit.Places);
  }
}

/// Whether \p S is an `if` that declares nothing and is decided at run time.
static bool isPlainIf(const Stmt *S) {
  const auto *If = dyn_cast_or_null<IfStmt>(S);
  return If && If->getStatementKind() == IfStatementKind::Ordinary &&
         !If->getInit() && !If->getConditionVariable();
}

void FunctionLowering::ifStatement(const IfStmt &S) {
  statement(S.getInit());
  statement(S.getConditionVariableDeclStmt());
  if (S.isConsteval())
    return statement(S.isNegatedConsteval() ? S.getThen() : S.getElse());
  if (const std::optional<const Stmt *> Only =
          S.getCond()->isInstantiationDependent()
              ? std::nullopt
              : S.getNondiscardedCase(Context))
    return statement(*Only);

  // A chain of `else if` may be longer than the stack is deep.
  const Label After = B.newLabel();
  const Stmt *Rest = &S;
  do {
    const auto &Link = *clang::cast<IfStmt>(Rest);
    const Label Then = B.newLabel(), Else = B.newLabel();
    condition(Link.getCond(), Then, Else);
    B.place(Then);
    branch(Link.getThen());
    B.jump(After);
    B.place(Else);
    Rest = Link.getElse();
  } while (isPlainIf(Rest));
  branch(Rest);
  B.place(After);
}

void FunctionLowering::loopBody(const Stmt *Body, Label Break, Label Continue) {
  const SaveAndRestore<std::optional<JumpTarget>> Breaks(
      BreakTarget, JumpTarget{Break, Cleanups.size()});
  const SaveAndRestore<std::optional<JumpTarget>> Continues(
      ContinueTarget, JumpTarget{Continue, Cleanups.size()});
  inScope([&] { statement(Body); });
  B.place(Continue);
}

void FunctionLowering::loop(const Stmt *Declares, const Expr *Test,
                            const Stmt *Begin, const Stmt *Body,
                            const Expr *Step) {
  const Label Head = B.newLabel(), First = B.newLabel(), After = B.newLabel();
  B.jump(Head);
  B.place(Head);
  inScope([&] {
    statement(Declares);
    if (Test)
      condition(Test, First, After);
    B.place(First);
    statement(Begin);
    loopBody(Body, After, B.newLabel());
    statement(Step);
  });
  B.jump(Head);
  B.place(After);
}

void FunctionLowering::switchStatement(const SwitchStmt &S) {
  statement(S.getInit());
  statement(S.getConditionVariableDeclStmt());
  const Register Chosen = operand(*S.getCond());
  const Label After = B.newLabel();
  Label Default = After;
  SmallVector<const CaseStmt *, 16> Cases;
  for (const SwitchCase *C = S.getSwitchCaseList(); C;
       C = C->getNextSwitchCase())
    if (const auto *Case = dyn_cast<CaseStmt>(C))
      Cases.push_back(Case);
    else
      Default = labelOf(C);

  for (const CaseStmt *Case : llvm::reverse(Cases)) {
    const Register First = operand(*Case->getLHS());
    const Register Matches =
        Case->getRHS()
            ? B.binary(ir::Operator::And,
                       B.binary(ir::Operator::LessOrEqual, First, Chosen),
                       B.binary(ir::Operator::LessOrEqual, Chosen,
                                operand(*Case->getRHS())))
            : B.binary(ir::Operator::Equal, Chosen, First);
    const Label Next = B.newLabel();
    B.branch(Matches, labelOf(Case), Next,
             Unit.Places.place(Case->getBeginLoc()));
    B.place(Next);
  }
  // A value outside its enumeration is not a path that the code can take.
  if (Default == After && S.isAllEnumCasesCovered())
    B.stop();
  else
    B.jump(Default);

  const SaveAndRestore<std::optional<JumpTarget>> Breaks(
      BreakTarget, JumpTarget{After, Cleanups.size()});
  statement(S.getBody());
  B.place(After);
}

void FunctionLowering::returnStatement(const ReturnStmt &S) {
  Register Returned = NoRegister;
  const VarDecl *Named = S.getNRVOCandidate();
  if (const Expr *E = S.getRetValue(); E && !(Named && Named->isNRVOVariable()))
    inFullExpression([&] {
      if (Function->getReturnType()->isDependentType() ||
          Function->getReturnType()->isUndeducedType() || isUnresolved(*E))
        Returned = unknownResult(*E);
      else if (ResultPlace != NoRegister)
        initialize(ResultPlace, Function->getReturnType(), E);
      else
        Returned = value(E);
    });
  unwind(0);
  if (Epilogue)
    B.jump(*Epilogue);
  else
    B.returnWith(Returned);
}

void FunctionLowering::tryStatement(const CXXTryStmt &S) {
  // A handler may begin at any point of the block, so it knows nothing; and it
  // ends its path, so as not to damage what the code after it knows.
  for (unsigned H = 0; H < S.getNumHandlers(); ++H)
    B.choose(B.unknown(), [&] {
      B.perform({.Kind = ir::Opcode::ForgetAll});
      const Label Nowhere = B.newLabel();
      const SaveAndRestore<std::optional<Label>> Returns(Epilogue, Nowhere);
      const SaveAndRestore<std::optional<JumpTarget>> Breaks(
          BreakTarget, JumpTarget{Nowhere, Cleanups.size()});
      const SaveAndRestore Continues(ContinueTarget, BreakTarget);
      statement(S.getHandler(H)->getHandlerBlock());
      B.place(Nowhere);
      B.stop();
    });
  statement(S.getTryBlock());
}

void FunctionLowering::statement(const Stmt *S) {
  // A long run of case labels nests one in the other.
  while (isa_and_nonnull<SwitchCase, LabelStmt, AttributedStmt>(S)) {
    if (const auto *Named = dyn_cast<LabelStmt>(S))
      B.place(labelOf(Named->getDecl()));
    else if (isa<SwitchCase>(S))
      B.place(labelOf(S));
    S = isa<SwitchCase>(S) ? clang::cast<SwitchCase>(S)->getSubStmt()
                           : *S->child_begin();
  }
  if (!S)
    return;
  const SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (skipsTooDeep(*S))
    return;
  if (const auto *E = dyn_cast<Expr>(S))
    return inFullExpression([&] { value(E); });

  auto Leave = [&](const std::optional<JumpTarget> &Target) {
    if (!Target)
      return B.stop();
    unwind(Target->Cleanups);
    B.jump(Target->To);
  };
  switch (S->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    return inScope([&] { statements(*clang::cast<CompoundStmt>(S)); });
  case Stmt::DeclStmtClass:
    return declarations(*clang::cast<DeclStmt>(S));
  case Stmt::IfStmtClass:
    return inScope([&] { ifStatement(*clang::cast<IfStmt>(S)); });
  case Stmt::SwitchStmtClass:
    return inScope([&] { switchStatement(*clang::cast<SwitchStmt>(S)); });
  case Stmt::WhileStmtClass: {
    const auto *While = clang::cast<WhileStmt>(S);
    return loop(While->getConditionVariableDeclStmt(), While->getCond(),
                nullptr, While->getBody(), nullptr);
  }
  case Stmt::ForStmtClass:
    return inScope([&] {
      const auto *For = clang::cast<ForStmt>(S);
      statement(For->getInit());
      // What is lost from the head may be a test, or a step.
      if (Lost->between(For->getForLoc(), For->getRParenLoc()).HasStatement)
        return unknownLoop(*For, For->getBody());
      loop(For->getConditionVariableDeclStmt(), For->getCond(), nullptr,
           For->getBody(), For->getInc());
    });
  case Stmt::CXXForRangeStmtClass:
    return inScope([&] {
      const auto *For = clang::cast<CXXForRangeStmt>(S);
      statement(For->getInit());
      statement(For->getRangeStmt());
      if (!For->getCond() || For->getCond()->isInstantiationDependent())
        return unknownLoop(*For, For->getBody());
      statement(For->getBeginStmt());
      statement(For->getEndStmt());
      loop(nullptr, For->getCond(), For->getLoopVarStmt(), For->getBody(),
           For->getInc());
    });
  case Stmt::DoStmtClass: {
    const auto *Do = clang::cast<DoStmt>(S);
    const Label Head = B.newLabel(), After = B.newLabel();
    B.place(Head);
    loopBody(Do->getBody(), After, B.newLabel());
    // The `while (0)` of a macro makes no loop.
    if (bool Repeats = true;
        Do->getCond()->isInstantiationDependent() ||
        Do->getCond()->HasSideEffects(Context) ||
        !Do->getCond()->EvaluateAsBooleanCondition(Repeats, Context) || Repeats)
      condition(Do->getCond(), Head, After);
    return B.place(After);
  }
  case Stmt::BreakStmtClass:
    return Leave(BreakTarget);
  case Stmt::ContinueStmtClass:
    return Leave(ContinueTarget);
  case Stmt::GotoStmtClass:
    // Which scopes it leaves is not known here, so their objects may or may not
    // be destroyed.
    for (const Cleanup &C : Cleanups)
      if (!C.Destroys.isNull())
        B.forget(B.local(C.Variable));
    return B.jump(labelOf(clang::cast<GotoStmt>(S)->getLabel()));
  case Stmt::IndirectGotoStmtClass:
    return B.stop();
  case Stmt::ReturnStmtClass:
    return returnStatement(*clang::cast<ReturnStmt>(S));
  case Stmt::CXXTryStmtClass:
    return tryStatement(*clang::cast<CXXTryStmt>(S));
  case Stmt::NullStmtClass:
    return;
  case Stmt::CapturedStmtClass:
    return statement(clang::cast<CapturedStmt>(S)->getCapturedStmt());
  default:
    if (const auto *Directive = dyn_cast<OMPExecutableDirective>(S))
      return parallelRegion(*Directive);
    B.perform({.Kind = ir::Opcode::ForgetAll});
  }
}

// The part of Spans that finds where a fix can put statements next to a call.

#include "frontend/clang/Spans.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// Whether \p Statement is \p Call, perhaps keeping its result or in a macro.
static bool isAlone(const CallExpr &Call, const Stmt &Statement) {
  if (Statement.getBeginLoc().isMacroID() && Statement.getEndLoc().isMacroID())
    return true;
  const auto *E = dyn_cast<Expr>(&Statement);
  if (const auto *Declares = dyn_cast<DeclStmt>(&Statement);
      Declares && Declares->isSingleDecl())
    if (const auto *Variable = dyn_cast<VarDecl>(Declares->getSingleDecl()))
      E = Variable->getInit();
  if (!E)
    return false;
  E = E->IgnoreParenCasts();
  if (const auto *Assigns = dyn_cast<BinaryOperator>(E);
      Assigns && Assigns->isAssignmentOp())
    E = Assigns->getRHS()->IgnoreParenCasts();
  return E == &Call;
}

/// The child of a block that holds \p Call, within the body of \p Owner.
static const Stmt *statementOf(const CallExpr &Call, const Decl &Owner) {
  const SourceManager &Sources = Owner.getASTContext().getSourceManager();
  const SourceLocation Where = Sources.getExpansionLoc(Call.getBeginLoc());
  const Stmt *Found = nullptr;
  for (const Stmt *Node = Owner.getBody(); Node && Node != &Call;) {
    const Stmt *Parent = std::exchange(Node, nullptr);
    for (const Stmt *Child : Parent->children()) {
      if (!Child || Child->getBeginLoc().isInvalid())
        continue;
      const SourceRange Whole =
          Sources.getExpansionRange(Child->getSourceRange()).getAsRange();
      if (Whole.getBegin() <= Where && Where <= Whole.getEnd()) {
        Node = Child;
        break;
      }
    }
    if (!Node || Parent->getBeginLoc().isMacroID())
      break;
    // Nothing can be declared between a label and its statement.
    if (isa<CompoundStmt>(Parent) && !isa<SwitchCase, LabelStmt>(Node))
      Found = Node;
  }
  return Found;
}

ir::Surroundings Spans::surroundings(const CallExpr &Call, const Decl &Owner) {
  const Stmt *Statement = statementOf(Call, Owner);
  if (!Statement)
    return {};
  const SourceRange Whole =
      Sources.getExpansionRange(Statement->getSourceRange()).getAsRange();
  SourceLocation Last = Whole.getEnd();
  if (const std::optional<Token> Next =
          Lexer::findNextToken(Last, Sources, Context.getLangOpts());
      Next && Next->is(tok::semi))
    Last = Next->getLocation();

  ir::Surroundings Result{range({Whole.getBegin(), Last}),
                          isAlone(Call, *Statement)};
  const StringRef Before =
      Sources.getBufferData(Sources.getFileID(Whole.getBegin()))
          .take_front(Result.Statement.Offset);
  const StringRef Previous = Before.rtrim(" \t");
  const size_t LineEnd = Previous.ends_with("\r\n") ? 2
                         : Previous.ends_with("\n") ? 1
                                                    : 0;
  Result.LineBreak =
      LineEnd ? Before.drop_front(Previous.size() - LineEnd).str() : " ";
  // What is inserted after the statement must leave its comment where it is.
  const StringRef Rest =
      Sources.getBufferData(Sources.getFileID(Whole.getBegin()))
          .substr(Result.Statement.end().Offset)
          .split('\n')
          .first.rtrim();
  if (LineEnd && Result.Statement.Length && !Rest.ends_with("\\") &&
      (Rest.ltrim().starts_with("//") ||
       (Rest.ltrim().starts_with("/*") && Rest.find("*/") + 2 == Rest.size())))
    Result.Statement.Length += Rest.size();
  const SourceLocation Where = Sources.getFileLoc(Call.getBeginLoc());
  Result.Suffix = "_" + std::to_string(Sources.getSpellingLineNumber(Where));
  if (!LineEnd || !Result.IsAlone)
    Result.Suffix +=
        "_" + std::to_string(Sources.getSpellingColumnNumber(Where));
  return Result;
}

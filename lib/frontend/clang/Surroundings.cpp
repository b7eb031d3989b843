#include "frontend/clang/Surroundings.h"
#include "frontend/clang/StructArrays.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
namespace names = ir::fixnames;

namespace {

/// A statement as a child of its block.
struct Position {
  const CompoundStmt *Block = nullptr;
  const Stmt *Statement = nullptr;
  /// The block is that of `({ ... })`, whose last statement gives a value.
  bool IsInExpression = false;
};

} // namespace

/// The innermost child of a block that holds \p Call, in the body of \p Owner.
static Position positionOf(const CallExpr &Call, const Decl &Owner) {
  const SourceManager &Sources = Owner.getASTContext().getSourceManager();
  const SourceLocation Where = Sources.getExpansionLoc(Call.getBeginLoc());
  Position Found;
  const Stmt *Parent = nullptr;
  for (const Stmt *Node = Owner.getBody(); Node && Node != &Call;) {
    const Stmt *Above = std::exchange(Parent, std::exchange(Node, nullptr));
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
    // Clang lists the body of an OpenMP region apart from its children.
    if (const auto *Region = dyn_cast<CapturedStmt>(Node))
      Node = Region->getCapturedStmt();
    // Nothing can be declared between a label and its statement.
    if (isa<CompoundStmt>(Parent) && !isa<SwitchCase, LabelStmt>(Node))
      Found = {cast<CompoundStmt>(Parent), Node,
               isa_and_nonnull<StmtExpr>(Above)};
  }
  return Found;
}

/// Whether, in every configuration, a whole statement ends right before the one
/// at \p At. It reads the text from the end of the one before, in all branches.
static bool followsWholeStatement(const Position &At,
                                  const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  const auto *Own = llvm::find(At.Block->body(), At.Statement);
  const SourceLocation Last =
      Sources
          .getExpansionRange(Own == At.Block->body_begin()
                                 ? At.Block->getLBracLoc()
                                 : Own[-1]->getEndLoc())
          .getEnd();
  const auto [File, From] = Sources.getDecomposedLoc(Last);
  const auto [SameFile, To] =
      Sources.getDecomposedExpansionLoc(At.Statement->getBeginLoc());
  if (Last.isInvalid() || File != SameFile || From >= To)
    return false;

  const StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
            Text.begin(), Text.begin() + From, Text.end());
  Token Next;
  auto Advance = [&] { Raw.LexFromRawLexer(Next); };
  auto IsInGap = [&] {
    return Next.isNot(tok::eof) &&
           Sources.getFileOffset(Next.getLocation()) < To;
  };
  Advance();
  Advance();
  bool IsWhole = true;
  while (IsInGap()) {
    const bool IsDirective = Next.is(tok::hash) && Next.isAtStartOfLine();
    if (!IsDirective)
      IsWhole = Next.isOneOf(tok::semi, tok::l_brace, tok::r_brace);
    else if (!IsWhole)
      return false;
    Advance();
    if (IsDirective && Next.is(tok::raw_identifier))
      IsWhole =
          !llvm::is_contained({"pragma", "include"}, Next.getRawIdentifier());
    while (IsDirective && IsInGap() && !Next.isAtStartOfLine())
      Advance();
  }
  return IsWhole;
}

/// Whether \p Block needs C99 already.
static bool declaresAfterStatement(const CompoundStmt &Block) {
  return !llvm::is_sorted(Block.body(), [](const Stmt *A, const Stmt *B) {
    return isa<DeclStmt>(A) && !isa<DeclStmt>(B);
  });
}

void SurroundingsFinder::enter(const Decl &Owner) {
  Context = &Owner.getASTContext();
  if (Current.Owner == &Owner)
    return;
  const SourceManager &Sources = Context->getSourceManager();
  const SourceRange Whole =
      Sources.getExpansionRange(Owner.getSourceRange()).getAsRange();
  Current = {&Owner, Places.text(Whole),
             Sources.getFileOffset(Whole.getBegin())};
  Current.HasDirective =
      Current.Text.empty() ||
      directivesOf(Whole.getBegin())
          .hasDirectiveBetween(Current.Begin,
                               Current.Begin + Current.Text.size());
  Current.NamesMarker = Current.Text.contains("MPI_UB");
  for (const auto *In = dyn_cast<DeclContext>(&Owner); In; In = In->getParent())
    if (In->isFunctionOrMethod())
      for (const Decl *Each : In->decls())
        if (const auto *Named = dyn_cast<NamedDecl>(Each);
            Named && Named->getIdentifier())
          Current.Locals.insert(Named->getName());
}

const Directives &SurroundingsFinder::directivesOf(SourceLocation InFile) {
  const SourceManager &Sources = Context->getSourceManager();
  const FileID File = Sources.getFileID(InFile);
  return ByFile.try_emplace(File, Sources.getBufferData(File)).first->second;
}

bool SurroundingsFinder::isDefinedInText(StringRef Name) const {
  const SourceManager &Sources = Context->getSourceManager();
  const StringRef Text = Sources.getBufferData(
      Sources.getFileID(Sources.getExpansionLoc(Current.Owner->getLocation())));
  for (size_t At = 0; (At = Text.find(Name, At)) != StringRef::npos; ++At)
    if (Text.take_front(At).rtrim().ends_with("int") &&
        Text.substr(At + Name.size()).ltrim().starts_with("("))
      return true;
  return false;
}

bool SurroundingsFinder::isPlain(const CallExpr &Call) {
  const SourceManager &Sources = Context->getSourceManager();
  const SourceLocation Begin = Call.getBeginLoc(), End = Call.getRParenLoc();
  if (!Begin.isFileID() || !End.isFileID() || Current.Text.empty() ||
      Sources.getFileID(Begin) != Sources.getFileID(Sources.getExpansionLoc(
                                      Current.Owner->getBeginLoc())))
    return false;
  const Directives &InFile = directivesOf(Begin);
  const size_t Offset = Sources.getFileOffset(Begin);
  return !InFile.isConditional(Offset, Current.Begin) &&
         !(InFile.isAlwaysCompiled(Offset) && Mpi.hasAlternative()) &&
         !InFile.hasDirectiveBetween(Offset, Sources.getFileOffset(End));
}

bool SurroundingsFinder::isMpis(StringRef Name) {
  if (!Mpi.provides(Name) || Current.Locals.contains(Name))
    return false;
  const DeclarationName Word(&Context->Idents.get(Name));
  auto Lacks = [&](const DeclContext *In) { return In->lookup(Word).empty(); };
  for (const DeclContext *In = Current.Owner->getDeclContext();
       !In->isTranslationUnit(); In = In->getParent()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(In);
    if ((In->isNamespace() || Class) && !Lacks(In))
      return false;
    if (Class && !Class->isDependentContext() && !Class->forallBases(Lacks))
      return false;
  }
  return true;
}

bool SurroundingsFinder::isFree(StringRef Name) {
  // Clang lists each word that it has read, but none of a skipped branch.
  IdentifierInfoLookup *Precompiled =
      Context->Idents.getExternalIdentifierLookup();
  return Context->Idents.find(Name) == Context->Idents.end() &&
         !(Precompiled && Precompiled->get(Name)) &&
         !(Current.HasDirective && Current.Text.contains(Name)) &&
         !directivesOf(Context->getSourceManager().getExpansionLoc(
                           Current.Owner->getLocation()))
              .defines(Name);
}

void SurroundingsFinder::noteNames(const FunctionDecl *Routine,
                                   ir::Surroundings &Into) {
  const mpi::Routine *Row = Routine ? Mpi.routine(*Routine) : nullptr;
  SmallVector<std::string, 8> Wanted;
  if (Row && !Row->Successor.empty()) {
    const std::string Successor =
        (Routine->getName().starts_with("P") ? "P" : "") + Row->Successor.str();
    if (!isDefinedInText(Successor))
      Wanted.push_back(Successor);
  }
  Wanted.push_back(names::Address.str());
  if (!Row || Row->isConstructor())
    for (const StringRef Name :
         {names::Commit, names::Success, names::Resize, names::GetExtent,
          names::Free, names::Datatype, names::NullType})
      Wanted.push_back(Name.str());
  llvm::copy_if(Wanted, std::back_inserter(Into.UsableNames),
                [&](StringRef Name) { return isMpis(Name); });
  if (isFree(names::Unresized))
    Into.UsableNames.push_back(names::Unresized.str());
}

void SurroundingsFinder::noteStatus(const CallExpr &Call, const Stmt &Statement,
                                    ir::Surroundings &Into) {
  // What a macro does with the call is not known; most check its result.
  Into.IsAlone =
      Statement.getBeginLoc().isMacroID() && Statement.getEndLoc().isMacroID();
  const auto *E = dyn_cast<Expr>(&Statement);
  if (E && E->IgnoreParenCasts() == &Call) {
    Into.IsAlone = true;
    Into.IsStatusRead = false;
  } else if (const auto *Assigns = dyn_cast_or_null<BinaryOperator>(
                 E ? E->IgnoreParenCasts() : nullptr);
             Assigns && Assigns->isAssignmentOp() &&
             Assigns->getRHS()->IgnoreParenCasts() == &Call) {
    Into.IsAlone = true;
    if (const ir::Argument Target = Places.describe(*Assigns->getLHS());
        Assigns->getOpcode() == BO_Assign && Target.Written.isEditable())
      Into.Status = Target.Text;
  } else if (const auto *Declares = dyn_cast<DeclStmt>(&Statement);
             Declares && Declares->isSingleDecl()) {
    if (const auto *Variable = dyn_cast<VarDecl>(Declares->getSingleDecl());
        Variable && Variable->hasInit() && Variable->hasLocalStorage() &&
        Variable->getInit()->IgnoreParenCasts() == &Call) {
      Into.IsAlone = true;
      Into.Status = Variable->getName();
    }
  }
}

void SurroundingsFinder::noteLayout(const Stmt &Statement,
                                    ir::Surroundings &Into) {
  const SourceManager &Sources = Context->getSourceManager();
  const SourceRange Whole =
      Sources.getExpansionRange(Statement.getSourceRange()).getAsRange();
  SourceLocation Last = Whole.getEnd();
  if (const std::optional<Token> Next =
          Lexer::findNextToken(Last, Sources, Context->getLangOpts());
      Next && Next->is(tok::semi))
    Last = Next->getLocation();
  Into.Statement = Places.range({Whole.getBegin(), Last});
  // A macro may bring the semicolon, and with it anything else.
  Into.IsFreeStanding =
      Into.Statement.isEditable() &&
      StringRef(";}").contains(*Sources.getCharacterData(Last));

  const StringRef Text =
      Sources.getBufferData(Sources.getFileID(Whole.getBegin()));
  const StringRef Before = Text.take_front(Into.Statement.Offset);
  const StringRef Previous = Before.rtrim(" \t");
  const size_t LineEnd = Previous.ends_with("\r\n") ? 2
                         : Previous.ends_with("\n") ? 1
                                                    : 0;
  Into.LineBreak =
      LineEnd ? Before.drop_front(Previous.size() - LineEnd).str() : " ";
  // What is inserted after the statement must leave its comment where it is.
  const StringRef Rest =
      Text.substr(Into.Statement.end().Offset).split('\n').first.rtrim();
  if (LineEnd && Into.Statement.Length && !Rest.ends_with("\\") &&
      (Rest.ltrim().starts_with("//") ||
       (Rest.ltrim().starts_with("/*") && Rest.find("*/") + 2 == Rest.size())))
    Into.Statement.Length += Rest.size();
}

ir::Surroundings SurroundingsFinder::find(const CallExpr &Call,
                                          const FunctionDecl *Routine,
                                          const Decl &Owner) {
  enter(Owner);
  ir::Surroundings Result{.IsPlain = Routine && isPlain(Call)};
  noteNames(Routine, Result);
  const Position At = positionOf(Call, Owner);
  if (!At.Statement)
    return Result;
  noteLayout(*At.Statement, Result);
  noteStatus(Call, *At.Statement, Result);

  const SourceManager &Sources = Context->getSourceManager();
  const SourceLocation Where = Sources.getFileLoc(Call.getBeginLoc());
  Result.Suffix = "_" + std::to_string(Sources.getSpellingLineNumber(Where));
  if (Result.LineBreak == " " || !Result.IsAlone)
    Result.Suffix +=
        "_" + std::to_string(Sources.getSpellingColumnNumber(Where));
  while (!llvm::all_of(
      ArrayRef<StringRef>({names::Unresized, names::Extent, names::LowerBound}),
      [&](StringRef Name) { return isFree((Name + Result.Suffix).str()); }))
    Result.Suffix += "x";

  // Flags do not tell whether a project keeps to C89, but its code does.
  const bool MayMix =
      Context->getLangOpts().CPlusPlus ||
      (!Current.HasDirective && declaresAfterStatement(*At.Block));
  const auto *Own = llvm::find(At.Block->body(), At.Statement);
  const bool Declares = isa<DeclStmt>(At.Statement);
  Result.MayDeclare =
      MayMix || Declares ||
      (!Current.HasDirective &&
       (Own == At.Block->body_begin() || isa<DeclStmt>(Own[-1])));
  const bool PrecedesDeclaration =
      Declares && Own + 1 != At.Block->body_end() && isa<DeclStmt>(Own[1]);
  Result.IsFreeStanding =
      Result.IsFreeStanding && !At.IsInExpression &&
      (MayMix || !PrecedesDeclaration) && followsWholeStatement(At, *Context) &&
      !directivesOf(Sources.getExpansionLoc(At.Statement->getBeginLoc()))
           .hasDirectiveBetween(Result.Statement.Offset -
                                    Result.LineBreak.size(),
                                Result.Statement.end().Offset);

  if (Routine && Mpi.routine(*Routine)->Kind == mpi::Action::Struct &&
      Current.NamesMarker && !Current.HasDirective)
    for (const Expr *Type : findOwnTypes(Call, *Owner.getBody()))
      Result.OwnTypes.push_back(Places.range(Type->getSourceRange()));
  return Result;
}

#include "frontend/clang/Damage.h"
#include "frontend/clang/Survey.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace mpitc::frontend;

static bool isJump(tok::TokenKind Kind) {
  return llvm::is_contained({tok::kw_return, tok::kw_goto, tok::kw_break,
                             tok::kw_continue, tok::kw_throw},
                            Kind);
}

/// Parents mark their tokens first, and their children then correct that.
class Damage::Marker {
public:
  Marker(const TokenLog &Log, size_t First, size_t Last)
      : Fates(Last + 1 - First, Fate::Dropped), Log(Log), First(First) {}

  void markBody(const Stmt *Body) {
    forEachNode(Body, [&](const Stmt &Node) { markNode(Node); });
  }

  std::vector<Fate> Fates;

private:
  void mark(SourceRange Code, Fate Outcome) {
    const std::optional<size_t> Begin = Log.positionOf(Code.getBegin()),
                                End = Log.positionOf(Code.getEnd());
    if (Begin && End && First <= *Begin && *Begin <= *End &&
        *End < First + Fates.size())
      std::fill_n(&Fates[*Begin - First], *End + 1 - *Begin, Outcome);
  }
  void markNode(const Stmt &Node);

  const TokenLog &Log;
  const size_t First;
};

void Damage::Marker::markNode(const Stmt &Node) {
  if (isa<RecoveryExpr>(Node)) {
    mark(Node.getSourceRange(), Fate::InBrokenExpression);
  } else if (isa<Expr>(Node)) {
    mark(Node.getSourceRange(), Fate::Kept);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node))
      markBody(Lambda->getCallOperator()->getBody());
  } else if (isa<CompoundStmt>(Node)) {
    mark(Node.getSourceRange(), Fate::Dropped);
  } else if (const auto *Declares = dyn_cast<DeclStmt>(&Node)) {
    for (const Decl *D : Declares->decls())
      mark(D->getSourceRange(), Fate::Kept);
  } else if (const auto *Handler = dyn_cast<CXXCatchStmt>(&Node)) {
    if (Handler->getExceptionDecl())
      mark(Handler->getExceptionDecl()->getSourceRange(), Fate::Kept);
  } else if (isa<GotoStmt>(Node)) {
    mark(Node.getSourceRange(), Fate::Kept);
  } else if (!isa<NullStmt>(Node)) {
    // A keyword or a label. An empty statement stands in for a dropped one.
    mark(Node.getBeginLoc(), Fate::Kept);
  }
}

std::optional<Damage> Damage::of(const FunctionDecl &F, const TokenLog &Log) {
  const Stmt *Body = F.getBody();
  const std::optional<size_t> First = Log.positionOf(Body->getBeginLoc()),
                              Last = Log.positionOf(Body->getEndLoc());
  if (!First || !Last || *Last < *First)
    return std::nullopt;
  // An instantiation lacks the branches that `if constexpr` discards.
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  Marker Marks(Log, *First, *Last);
  Marks.markBody(Pattern && Pattern->getBody() ? Pattern->getBody() : Body);

  Damage Found;
  Found.Log = &Log;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F);
      Method && Method->getParent()->isInvalidDecl())
    if (const auto Name = Log.positionOf(Method->getParent()->getLocation()))
      Found.MayLackBase = Log.tokens()[*Name + 1].Kind != tok::l_brace;
  for (const auto [Offset, Outcome] : llvm::enumerate(Marks.Fates)) {
    const size_t Position = *First + Offset;
    const TokenLog::Entry &Each = Log.tokens()[Position];
    if (Outcome == Fate::Kept || !(Each.Name || isJump(Each.Kind)))
      continue;
    Found.Lost.emplace_back(Position, Outcome);
    if (Outcome == Fate::Dropped && Log.isDeclarator(Position))
      Found.Declared.try_emplace(Each.Name, Position);
  }
  return Found;
}

Damage::Loss Damage::between(SourceLocation Begin, SourceLocation End) const {
  Loss Found;
  if (Lost.empty())
    return Found;
  const size_t First = Log->positionOf(Begin).value_or(0),
               Last = Log->positionOf(End).value_or(Lost.back().first);
  for (auto Next = llvm::lower_bound(Lost, std::pair(First, Fate::Dropped));
       Next != Lost.end() && Next->first <= Last; ++Next) {
    const TokenLog::Entry &Each = Log->tokens()[Next->first];
    Found.HasStatement |= Next->second == Fate::Dropped;
    Found.HasJump |= !Each.Name;
    if (!Each.Name)
      continue;
    Found.Names.insert(Each.Name);
    if (Log->tokens()[Next->first - 1].Kind == tok::amp ||
        Log->precedesInitializer(Each.Where))
      Found.Written.insert(Each.Name);
  }
  return Found;
}

bool Damage::lacksInitializer(const VarDecl &V) const {
  return Log && Log->precedesInitializer(V.getEndLoc());
}

/// Recovery does not see the typedefs in a member function within its class, so
/// those still stand for int as arguments of templates.
static bool hasInvalidArgument(QualType Type) {
  const auto *Template = Type.getNonReferenceType()
                             ->getPointeeOrArrayElementType()
                             ->getAs<TemplateSpecializationType>();
  return Template &&
         llvm::any_of(Template->template_arguments(), [](const auto &Given) {
           if (Given.getKind() != TemplateArgument::Type)
             return false;
           const auto *Alias = Given.getAsType()->template getAs<TypedefType>();
           return Alias ? Alias->getDecl()->isInvalidDecl()
                        : hasInvalidArgument(Given.getAsType());
         });
}

bool Damage::misreads(const Expr &E) const {
  const auto *Member = dyn_cast<MemberExpr>(&E);
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  if (!Member && !Name)
    return false;
  const ValueDecl &Named = *(Name ? Name->getDecl() : Member->getMemberDecl());
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (Named.isInvalidDecl() ||
      (Variable && Variable->isLocalVarDecl() &&
       hasInvalidArgument(Variable->getType())) ||
      (MayLackBase && Variable && Name && !Name->hasQualifier() &&
       Variable->getDeclContext()->isFileContext() &&
       !Variable->getType().isConstQualified() && !Variable->isImplicit() &&
       !Variable->getName().contains_insensitive("mpi")))
    return true;
  const auto Inner = Declared.find(Named.getIdentifier());
  return Inner != Declared.end() && (Name || Member->isImplicitAccess()) &&
         Log->positionOf(E.getExprLoc()) > Inner->second &&
         Log->positionOf(Named.getLocation()) < Inner->second;
}

std::vector<size_t> Damage::names() const {
  std::vector<size_t> Positions;
  for (const size_t Position : llvm::make_first_range(Lost))
    if (Log->tokens()[Position].Name)
      Positions.push_back(Position);
  return Positions;
}

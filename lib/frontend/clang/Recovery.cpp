#include "frontend/clang/Recovery.h"
#include "frontend/clang/LlvmVersion.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Scope.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

QualType Recovery::errorType() {
  ASTContext &Context = Actions.getASTContext();
  if (ErrorType.isNull())
    ErrorType = Context.getTypeOfExprType(
        RecoveryExpr::Create(Context, Context.DependentTy, {}, {}, {}),
        TypeOfKind::Qualified);
  return ErrorType;
}

void Recovery::noteError(const Diagnostic &Info) {
  if (isa_and_nonnull<EnumDecl>(Actions.CurContext))
    BrokenEnum = Actions.CurContext;
  auto *Record = dyn_cast_or_null<RecordDecl>(Actions.CurContext);
  const Scope *Innermost = Actions.getCurScope();
  if (!Record || !Record->isBeingDefined() || !Innermost ||
      Actions.inTemplateInstantiation() ||
      Innermost->containedInPrototypeScope())
    return;
  // These leave an invalid member, and Clang knows whether that matters.
  const bool KeepsMember = llvm::is_contained(
      {diag::err_unknown_typename, diag::err_unknown_typename_suggest,
       diag::err_undeclared_var_use, diag::err_undeclared_var_use_suggest,
       diag::err_typename_nested_not_found, diag::err_member_redeclared},
      Info.getID());
  if (!KeepsMember || Innermost->isClassInheritanceScope())
    Record->setInvalidDecl();
}

/// `struct header {...} PACKED;` reads as a variable if that macro is missing.
static bool isTakenForAttribute(const VarDecl &V) {
  const StringRef Name = V.getIdentifier() ? V.getName() : "";
  return (Name.contains("PACK") || Name.contains("ALIGN")) && !V.hasInit() &&
         V.getType()->isRecordType() &&
         V.getType()->getAsRecordDecl()->isEmbeddedInDeclarator();
}

void Recovery::review(Decl &New, const Decl *Previous) {
  auto *Template = dyn_cast<TypeAliasTemplateDecl>(&New);
  if (auto *Alias = Template ? Template->getTemplatedDecl()
                             : dyn_cast<TypedefNameDecl>(&New)) {
    if (Alias->isInvalidDecl() && !Alias->getPreviousDecl())
      Alias->setModedTypeSourceInfo(Alias->getTypeSourceInfo(), errorType());
  } else if (auto *Member = dyn_cast<FieldDecl>(&New)) {
    // Clang drops a whole statement that names an invalid member without
    // `this`. It may ask for the member's size, which only a reference has.
    if (Member->isInvalidDecl() && Member->getParent()->isInvalidDecl() &&
        isa<CXXRecordDecl>(Member->getParent()) && !Member->isBitField()) {
      // The members of a class that has errors itself are still of use.
      const RecordDecl *Inner = Member->getType()->getAsRecordDecl();
      const bool IsPartial =
          Inner && Inner->isInvalidDecl() && Inner->isCompleteDefinition();
      Member->setType(Actions.getASTContext().getLValueReferenceType(
          IsPartial ? Member->getType() : errorType()));
      Member->setInvalidDecl(false);
    }
  } else if (const auto *Constant = dyn_cast<EnumConstantDecl>(&New)) {
    if (Constant->getInitExpr() ? Constant->getInitExpr()->containsErrors()
                                : New.getDeclContext() == BrokenEnum ||
                                      (Previous && Previous->isInvalidDecl()))
      New.setInvalidDecl();
  } else if (const auto *V = dyn_cast<VarDecl>(&New);
             V && isTakenForAttribute(*V)) {
    V->getType()->getAsRecordDecl()->setInvalidDecl();
  }
}

void Recovery::see(const Token &Next) {
  // The parser acts on a declaration before it lexes past its end.
  Decl *&Last = LastSeen[Actions.CurContext];
  for (Decl *New = Last ? Last->getNextDeclInContext()
                        : *Actions.CurContext->noload_decls_begin();
       New; New = New->getNextDeclInContext())
    review(*New, std::exchange(Last, New));
  if (Next.is(tok::r_brace))
    if (const auto *Function = dyn_cast<FunctionDecl>(Actions.CurContext))
      Functions.insert(Function);
}

NamedDecl *Recovery::declareType(IdentifierInfo &Name, bool IsPointee) {
  NamedDecl *&Known = (IsPointee ? Pointees : Types)[&Name];
  if (Known)
    return Known;
  // A pointer to an incomplete type leaves its record or its function valid.
  ASTContext &Context = Actions.getASTContext();
  Known = Context.buildImplicitTypedef(
      IsPointee ? compat::typeOf(*Context.buildImplicitRecord(Name.getName()))
                : errorType(),
      Name.getName());
  return Known;
}

static VarDecl *makeVariable(IdentifierInfo &Name, ASTContext &Context) {
  return VarDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {},
                         &Name, Context.IntTy, nullptr, SC_Extern);
}

NamedDecl *Recovery::declareValue(IdentifierInfo &Name) {
  NamedDecl *&Known = Values[&Name];
  if (!Known) {
    Known = makeVariable(Name, Actions.getASTContext());
    Known->setInvalidDecl();
  }
  return Known;
}

namespace {
/// What the text after a name suggests.
struct Shape {
  bool IsPointee = false, BeginsDeclaration = false, IsCalled = false,
       IsTemplate = false, MayBeParameter = false;
  /// The name that follows, if it begins another line.
  StringRef NameBelow;
};
} // namespace

static Shape shapeAfter(SourceLocation Name, const Sema &Actions) {
  const SourceManager &Sources = Actions.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Name);
  const StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Actions.getLangOpts(),
            Text.begin(), Text.begin() + Offset, Text.end());
  Token Next;
  Raw.LexFromRawLexer(Next);
  Raw.LexFromRawLexer(Next);
  Shape Found{.IsCalled = Next.is(tok::l_paren),
              .IsTemplate = Next.is(tok::less)};
  for (; Next.isOneOf(tok::star, tok::amp); Raw.LexFromRawLexer(Next))
    Found.IsPointee = true;
  if (Next.is(tok::raw_identifier)) {
    if (!Found.IsPointee && Next.isAtStartOfLine())
      Found.NameBelow = Next.getRawIdentifier();
    Raw.LexFromRawLexer(Next);
    Found.BeginsDeclaration =
        !Found.IsPointee || Next.isOneOf(tok::semi, tok::equal, tok::comma,
                                         tok::l_square, tok::raw_identifier);
    Found.MayBeParameter = Found.IsPointee && Next.is(tok::r_paren);
  } else {
    Found.BeginsDeclaration =
        Found.IsPointee && Next.isOneOf(tok::r_paren, tok::greater, tok::comma);
  }
  return Found;
}

/// Whether \p Name is the first word in the parentheses after another name,
/// with no `=` before them on that line.
static bool beginsParameters(SourceLocation Name,
                             const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Name);
  StringRef Before = Sources.getBufferData(File).take_front(Offset).rtrim();
  if (!Before.consume_back("("))
    return false;
  Before = Before.substr(Before.rfind('\n') + 1).rtrim();
  return !Before.empty() && isAsciiIdentifierContinue(Before.back()) &&
         Before.find_first_of("=[(") == StringRef::npos;
}

/// Whether a statement, and no declarator, begins with \p Name. A declarator
/// may well hide a global.
static bool beginsStatement(StringRef Name, Sema &Actions) {
  if (Name.empty() || !Actions.CurContext->isFunctionOrMethod())
    return false;
  LookupResult Found(Actions, &Actions.getASTContext().Idents.get(Name), {},
                     Sema::LookupOrdinaryName);
  Found.suppressDiagnostics();
  Actions.LookupName(Found, Actions.getCurScope());
  return llvm::any_of(Found, [](const NamedDecl *Each) {
    const auto *Variable = dyn_cast<VarDecl>(Each);
    return Variable ? Variable->isLocalVarDeclOrParm()
                    : Each->getAsFunction() != nullptr;
  });
}

TypoCorrection Recovery::CorrectTypo(const DeclarationNameInfo &Typo,
                                     int LookupKind, Scope *,
                                     CXXScopeSpec *Qualifier,
                                     CorrectionCandidateCallback &Context,
                                     DeclContext *Object, bool,
                                     const ObjCObjectPointerType *) {
  IdentifierInfo *Name = Typo.getName().getAsIdentifierInfo();
  if (!DeclaresNames || !Name || LookupKind != Sema::LookupOrdinaryName ||
      Object || (Qualifier && !Qualifier->isEmpty()) ||
      Typo.getLoc().isInvalid() || Actions.inTemplateInstantiation() ||
      Actions.isSFINAEContext())
    return {};
  // Clang keeps the arguments of an unknown function by itself.
  const Shape After = shapeAfter(Typo.getLoc(), Actions);
  if (After.IsCalled || After.IsTemplate)
    return {};
  // A macro that needs no semicolon must not take the next line with it. Clang
  // skips to a semicolon after an invalid variable, so this one is valid.
  if (beginsStatement(After.NameBelow, Actions)) {
    TypoCorrection Macro(makeVariable(*Name, Actions.getASTContext()));
    Macro.setCorrectionRange(nullptr, Typo);
    return Context.ValidateCandidate(Macro) ? Macro : TypoCorrection();
  }
  TypoCorrection Type(declareType(*Name, After.IsPointee)),
      Value(declareValue(*Name));
  Type.setCorrectionRange(nullptr, Typo);
  Value.setCorrectionRange(nullptr, Typo);
  // Clang would take `void f(Name *p)` for a variable with an initializer.
  if (After.IsPointee && (After.BeginsDeclaration || After.MayBeParameter) &&
      Actions.CurContext->isFileContext() &&
      beginsParameters(Typo.getLoc(), Actions.getSourceManager()))
    return Type;
  const bool TakesValue = Context.ValidateCandidate(Value);
  if (Context.WantTypeSpecifiers && Context.ValidateCandidate(Type) &&
      (After.BeginsDeclaration || !TakesValue))
    return Type;
  return TakesValue ? Value : TypoCorrection();
}

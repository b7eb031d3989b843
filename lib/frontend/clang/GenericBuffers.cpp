#include "frontend/clang/GenericBuffers.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

/// The type of an element of the array or container that \p Whole names.
static QualType elementOf(const Expr &Whole) {
  const QualType Type = Whole.IgnoreParenCasts()->getType();
  if (Type->isPointerType())
    return Type->getPointeeType();
  const auto *Container = Type->getAs<TemplateSpecializationType>();
  if (!Container || Container->template_arguments().empty())
    return {};
  const TemplateArgument &First = Container->template_arguments().front();
  return First.getKind() == TemplateArgument::Type ? First.getAsType()
                                                   : QualType();
}

/// Clang gives no type to `&x`, `&v[0]` or `v.data()` in a template.
static QualType pointeeOf(const Expr &Buffer) {
  const Expr *Inner = Buffer.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Inner);
      Address && Address->getOpcode() == UO_AddrOf) {
    Inner = Address->getSubExpr()->IgnoreParens();
    const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Inner);
    return Subscript ? elementOf(*Subscript->getLHS()) : Inner->getType();
  }
  const auto *Call = dyn_cast<CallExpr>(Inner);
  const auto *Method =
      Call ? dyn_cast<CXXDependentScopeMemberExpr>(Call->getCallee()) : nullptr;
  if (Method && !Method->isImplicitAccess() && !Method->isArrow() &&
      StringRef(Method->getMember().getAsString()).equals_insensitive("data"))
    return elementOf(*Method->getBase());
  return Inner->getType()->isPointerType() ? elementOf(*Inner) : QualType();
}

/// Whether the text of \p Template has a word by which it may tell types apart,
/// or refuse some.
static bool asksAboutTypes(const FunctionTemplateDecl &Template) {
  const ASTContext &Context = Template.getASTContext();
  const StringRef Text = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Template.getSourceRange()),
      Context.getSourceManager(), Context.getLangOpts());
  return Text.empty() ||
         llvm::any_of(
             std::array{"enable", "requires", "assert", "is_", "same", "sizeof",
                        "typeid", "constexpr", "::value"},
             [&](StringRef Word) { return Text.contains_insensitive(Word); });
}

/// Whether \p Template has a parameter that may only be there to select it.
static bool hasSelector(const FunctionTemplateDecl &Template) {
  return llvm::any_of(*Template.getTemplateParameters(),
                      [](const NamedDecl *Each) {
                        const auto *Type = dyn_cast<TemplateTypeParmDecl>(Each);
                        return !Each->getIdentifier() ||
                               (Type && (Type->hasTypeConstraint() ||
                                         Type->hasDefaultArgument()));
                      }) ||
         llvm::any_of(
             Template.getTemplatedDecl()->parameters(),
             [](const ParmVarDecl *Each) { return !Each->getIdentifier(); });
}

bool mpitc::frontend::isGenericBuffer(const Expr &Buffer,
                                      const FunctionDecl &In) {
  const FunctionTemplateDecl *Template = In.getDescribedFunctionTemplate();
  const QualType Pointee = Template ? pointeeOf(Buffer) : QualType();
  const auto *Element =
      Pointee.isNull() ? nullptr : Pointee->getAs<TemplateTypeParmType>();
  // A parameter of a class around it has a lower depth.
  return Element &&
         Element->getDepth() == Template->getTemplateParameters()->getDepth() &&
         !hasSelector(*Template) && !asksAboutTypes(*Template);
}

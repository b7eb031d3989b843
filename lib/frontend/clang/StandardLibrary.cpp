#include "frontend/clang/StandardLibrary.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

bool frontend::isStandard(const Decl &D) {
  const auto *Outermost = dyn_cast<NamespaceDecl>(&D);
  for (const DeclContext *C = D.getDeclContext(); C; C = C->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(C))
      Outermost = Namespace;
  return Outermost && Outermost->getIdentifier() &&
         (Outermost->getName() == "std" ||
          Outermost->getName().starts_with("__")) &&
         D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

bool frontend::isSystemFunction(const FunctionDecl &F) {
  if (F.getBuiltinID() || F.isReplaceableGlobalAllocationFunction() ||
      isStandard(F))
    return true;
  const SourceManager &Sources = F.getASTContext().getSourceManager();
  const SourceLocation Where =
      Sources.getExpansionLoc(F.getCanonicalDecl()->getLocation());
  if (Where.isInvalid() || !Sources.isInSystemHeader(Where))
    return false;
  // Other libraries in system folders may keep pointers, or call back.
  static constexpr StringRef Headers[] = {
      "assert.h",    "ctype.h",   "errno.h", "fcntl.h", "malloc.h", "math.h",
      "mathcalls.h", "omp.h",     "stat.h",  "stdio.h", "stdio2.h", "stdlib.h",
      "string.h",    "strings.h", "time.h",  "unistd.h"};
  const StringRef File = llvm::sys::path::filename(Sources.getFilename(Where));
  return llvm::is_contained(Headers, File);
}

StandardType frontend::classify(QualType Type) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsCXXRecordDecl());
  if (!Class || !isStandard(*Class))
    return {};
  using enum StandardClass;
  StandardType Result{llvm::StringSwitch<StandardClass>(Class->getName())
                          .Case("vector", Vector)
                          .Case("basic_string", String)
                          .Case("array", Array)
                          .Case("span", Span)
                          .Case("initializer_list", Span)
                          .Case("unique_ptr", UniquePointer)
                          .Case("shared_ptr", SharedPointer)
                          .Case("__shared_ptr", SharedPointer)
                          .Case("__shared_ptr_access", SharedPointer)
                          .Case("__normal_iterator", Iterator)
                          .Case("__wrap_iter", Iterator)
                          .Case("pair", Pair)
                          .Case("tuple", Tuple)
                          .Case("complex", Complex)
                          .Default(None)};
  const ArrayRef<TemplateArgument> Arguments =
      Class->getTemplateArgs().asArray();
  if (Result.Kind == None || Result.Kind == Tuple)
    return Result;
  if (Arguments.empty() || Arguments[0].getKind() != TemplateArgument::Type)
    return {};

  Result.Element = Arguments[0].getAsType();
  if (Result.Kind == Iterator)
    Result.Element = Result.Element->getPointeeType();
  else if ((Result.Kind == UniquePointer || Result.Kind == SharedPointer) &&
           Result.Element->isIncompleteArrayType())
    Result.Element = Result.Element->getAsArrayTypeUnsafe()->getElementType();
  // A vector of bool holds bits.
  if (Result.Element.isNull() ||
      (Result.Kind == Vector && Result.Element->isBooleanType()))
    return {};
  if ((Result.Kind == Array || Result.Kind == Span) && Arguments.size() > 1 &&
      Arguments[1].getKind() == TemplateArgument::Integral &&
      !Arguments[1].getAsIntegral().isAllOnes())
    Result.Length = Arguments[1].getAsIntegral().tryExtValue();
  return Result;
}

StandardType frontend::classifySequence(QualType Type) {
  if (const auto *Plain =
          dyn_cast_or_null<ConstantArrayType>(Type->getAsArrayTypeUnsafe()))
    return {StandardClass::Array, Plain->getElementType(),
            Plain->getZExtSize()};
  return classify(Type);
}

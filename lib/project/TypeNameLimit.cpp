#include "project/TypeNameLimit.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace mpitc::project;
using llvm::SaturatingAdd;

/// Such a name would fill some 20 MB, and each use of it takes a second.
static constexpr uint64_t MostParts = 4'000'000;

uint64_t TypeNameLimit::partsOf(ArrayRef<TemplateArgument> Arguments) {
  uint64_t Sum = 0;
  for (const TemplateArgument &Each : Arguments)
    Sum = SaturatingAdd(Sum, Each.getKind() == TemplateArgument::Pack
                                 ? partsOf(Each.pack_elements())
                             : Each.getKind() == TemplateArgument::Type
                                 ? partsOf(Each.getAsType())
                                 : uint64_t(1));
  return Sum;
}

uint64_t TypeNameLimit::partsOf(QualType Given) {
  const Type *Is = Given.getCanonicalType().getTypePtr();
  if (const uint64_t Parts = Known.lookup(Is))
    return Parts;
  uint64_t Inner = 0;
  if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          Is->getAsTagDecl())) {
    Inner = partsOf(Class->getTemplateArgs().asArray());
  } else if (const auto *Function = dyn_cast<FunctionProtoType>(Is)) {
    Inner = partsOf(Function->getReturnType());
    for (const QualType Parameter : Function->param_types())
      Inner = SaturatingAdd(Inner, partsOf(Parameter));
  } else if (const auto *Array = dyn_cast<ArrayType>(Is)) {
    Inner = partsOf(Array->getElementType());
  } else if (const QualType Pointee = Is->getPointeeType(); !Pointee.isNull()) {
    Inner = partsOf(Pointee);
  }
  return Known[Is] = SaturatingAdd(Inner, uint64_t(1));
}

bool TypeNameLimit::HandleTopLevelDecl(DeclGroupRef Group) {
  if (Group.isNull())
    return true;
  const Decl &First = **Group.begin();
  // Clang tells of no new type, but lists them in order. The list may grow.
  const auto &Types = First.getASTContext().getTypes();
  for (; Seen < Types.size(); ++Seen)
    if (isa<FunctionProtoType>(Types[Seen]) &&
        partsOf(QualType(Types[Seen], 0)) > MostParts)
      Clang.abandon(
          First.getLocation(),
          llvm::formatv(
              "a function type nests more types than the limit of {0:N}",
              MostParts));
  return true;
}

void TypeNameLimit::HandleTagDeclDefinition(TagDecl *D) {
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D);
  if (!Class || partsOf(Class->getTemplateArgs().asArray()) <= MostParts)
    return;
  // The outermost instantiation is the one that the program asks for.
  const bool IsNested = Actions && !Actions->CodeSynthesisContexts.empty();
  Clang.abandon(
      IsNested ? Actions->CodeSynthesisContexts[0].PointOfInstantiation
               : Class->getPointOfInstantiation(),
      llvm::formatv(
          "a type nests more template arguments than the limit of {0:N}",
          MostParts));
}

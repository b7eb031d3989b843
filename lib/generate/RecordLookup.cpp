#include "generate/RecordLookup.h"
#include "frontend/clang/LlvmVersion.h"
#include "generate/Refusals.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::generate;

std::string NamedRecord::spelling() const {
  const auto *Tag = dyn_cast<TagDecl>(Declared);
  return Tag ? Tag->getKindName().str() + " " + Name : Name;
}

/// Adds each type and template named \p Last in or below \p Scope.
static void collect(const DeclContext &Scope, const std::string &Prefix,
                    StringRef Last, std::vector<NamedRecord> &Found) {
  for (const Decl *D : Scope.decls()) {
    const auto *Named = dyn_cast<NamedDecl>(D);
    if (D->isImplicit() || isa<ClassTemplateSpecializationDecl>(D))
      continue;
    const StringRef Name =
        Named && Named->getIdentifier() ? Named->getName() : "";
    if (Name == Last) {
      if (const auto *Tag = dyn_cast<TagDecl>(D))
        Found.push_back({Named, compat::typeOf(*Tag), Prefix + Name.str()});
      else if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
        Found.push_back(
            {Named, Alias->getUnderlyingType(), Prefix + Name.str()});
      else if (isa<ClassTemplateDecl, TypeAliasTemplateDecl>(D))
        Found.push_back({Named, {}, Prefix + Name.str()});
    }
    if (!isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D))
      continue;
    const auto *Inner = cast<DeclContext>(D);
    const bool Qualifies = D->getLangOpts().CPlusPlus && !Name.empty() &&
                           !Inner->isInlineNamespace();
    collect(*Inner, Qualifies ? Prefix + Name.str() + "::" : Prefix, Last,
            Found);
  }
}

/// One entry for each type that \p Name may mean.
static std::vector<NamedRecord> candidates(const ASTContext &Context,
                                           StringRef Name) {
  const bool WantsTag = Name.consume_front("struct ") ||
                        Name.consume_front("class ") ||
                        Name.consume_front("union ");
  const bool WantsTypedef = Name.consume_front("typedef ");
  Name = Name.trim();
  const bool IsAbsolute = Name.consume_front("::");
  std::vector<NamedRecord> All, Distinct;
  if (const StringRef Last = Name.substr(Name.rfind(':') + 1); !Last.empty())
    collect(*Context.getTranslationUnitDecl(), "", Last, All);
  llvm::erase_if(All, [&](const NamedRecord &R) {
    return isa<TypedefNameDecl>(R.Declared) ? WantsTag : WantsTypedef;
  });

  // A full name means what it would at file scope.
  const bool IsFull = IsAbsolute || llvm::any_of(All, [&](const auto &R) {
                        return R.Name == Name;
                      });
  auto Matches = [&](const NamedRecord &R) {
    return IsFull ? R.Name == Name
                  : StringRef(R.Name).ends_with("::" + Name.str()) &&
                        !Context.getSourceManager().isInSystemHeader(
                            R.Declared->getLocation());
  };
  for (const NamedRecord &R : llvm::make_filter_range(All, Matches))
    if (llvm::none_of(Distinct, [&](const NamedRecord &Other) {
          return R.Type.isNull() || Other.Type.isNull()
                     ? R.Name == Other.Name
                     : Context.hasSameUnqualifiedType(R.Type, Other.Type);
        }))
      Distinct.push_back(R);
  return Distinct;
}

static bool isPublic(const Decl &D) {
  const auto *Outer = dyn_cast<CXXRecordDecl>(D.getDeclContext());
  return !Outer || (D.getAccess() == AS_public && isPublic(*Outer));
}

llvm::Expected<NamedRecord> generate::findRecord(Sema &Parsed, StringRef Name) {
  auto Fail = [&](const Twine &Why) {
    return llvm::createStringError("'" + Name + "' " + Why);
  };
  const std::vector<NamedRecord> Found =
      candidates(Parsed.getASTContext(), Name.split('<').first);
  if (Found.empty())
    return Fail("names no struct, class or typedef outside of functions");
  auto Quote = [](const NamedRecord &R) {
    return (isa<TypedefNameDecl>(R.Declared) ? "'typedef " : "'") +
           R.spelling() + "'";
  };
  if (Found.size() > 1)
    return Fail("is ambiguous; write " +
                llvm::join(llvm::map_range(Found, Quote), " or "));
  const NamedRecord &Only = Found.front();
  if (Only.Type.isNull() || Name.contains('<'))
    return Fail("is a template; declare an alias of one instance, and name "
                "that");
  if (!Only.Type->isRecordType())
    return Fail("is not a struct or a class");
  if (!isPublic(*Only.Declared))
    return Fail(Refusals::Private);
  // This instantiates a template that the file never uses.
  if (!Parsed.isCompleteType(Only.Declared->getLocation(), Only.Type) ||
      Only.Type->getAsRecordDecl()->isInvalidDecl())
    return Fail("is declared, but not defined");
  return Only;
}

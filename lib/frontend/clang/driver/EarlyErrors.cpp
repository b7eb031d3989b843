#include "frontend/clang/driver/EarlyErrors.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace mpitc::frontend;

size_t EarlyErrors::countMeanings(Lookup Name) const {
  const SourceManager &Sources = Actions.getSourceManager();
  auto IsInHeader = [&](SourceLocation Where) {
    return Sources.getFileID(Sources.getExpansionLoc(Where)) !=
           Sources.getMainFileID();
  };
  auto CountIn = [&](const DeclContext &Scope) {
    return llvm::count_if(Scope.lookup(Name.first), [&](const Decl *Each) {
      return !Each->isInvalidDecl() && !Each->isImplicit() &&
             IsInHeader(Each->getLocation());
    });
  };
  const MacroInfo *Macro = Actions.getPreprocessor().getMacroInfo(Name.first);
  size_t Count = Macro && IsInHeader(Macro->getDefinitionLoc());
  for (const DeclContext *Scope = Name.second; Scope;
       Scope = Scope->getParent())
    if (Scope->isFileContext()) {
      Count += CountIn(*Scope);
      for (const UsingDirectiveDecl *Using : Scope->using_directives())
        if (IsInHeader(Using->getLocation()))
          Count += CountIn(*Using->getNominatedNamespace());
    }
  return Count;
}

void EarlyErrors::note(const Diagnostic &Error) {
  const DeclContext *Scope = Actions.CurContext;
  SmallVector<IdentifierInfo *, 2> Names;
  for (unsigned At = 0; At < Error.getNumArgs(); ++At) {
    const DiagnosticsEngine::ArgumentKind Kind = Error.getArgKind(At);
    if (Kind == DiagnosticsEngine::ak_std_string)
      continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang keeps them as integers
    void *Argument = reinterpret_cast<void *>(Error.getRawArg(At));
    if (Kind == DiagnosticsEngine::ak_identifierinfo) {
      Names.push_back(static_cast<IdentifierInfo *>(Argument));
    } else if (Kind == DiagnosticsEngine::ak_declarationname) {
      Names.push_back(
          DeclarationName::getFromOpaquePtr(Argument).getAsIdentifierInfo());
    } else if (Kind == DiagnosticsEngine::ak_declcontext) {
      Scope = static_cast<const DeclContext *>(Argument);
    } else if (Kind == DiagnosticsEngine::ak_qualtype && Argument) {
      if (const TagDecl *Tag = QualType::getFromOpaquePtr(Argument)
                                   .getNonReferenceType()
                                   ->getPointeeOrArrayElementType()
                                   ->getAsTagDecl();
          Tag && !Tag->getDefinition())
        Incomplete.insert(Tag);
    }
  }
  for (IdentifierInfo *Name : Names)
    if (const Lookup Wanted{Name, Scope->getEnclosingNamespaceContext()};
        Name && !Meanings.contains(Wanted))
      Meanings[Wanted] = countMeanings(Wanted);
}

bool EarlyErrors::mayBeMended(ArrayRef<std::string> Late) const {
  return llvm::any_of(Incomplete,
                      [](const TagDecl *Tag) {
                        return Tag->getDefinition() &&
                               !Tag->getDefinition()->isInvalidDecl();
                      }) ||
         llvm::any_of(Meanings, [&](const auto &Entry) {
           return countMeanings(Entry.first) > Entry.second &&
                  !llvm::is_contained(Late, Entry.first.first->getName());
         });
}

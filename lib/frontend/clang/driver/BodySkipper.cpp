#include "frontend/clang/driver/BodySkipper.h"
#include "frontend/clang/StandardLibrary.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

static bool involvesProgram(const Decl &D);

/// Whether the library's code on a \p Tag of the program's has nothing to
/// instantiate, and no constructor or destructor to define.
static bool isPlain(const TagDecl &Tag, bool IsBehindPointer) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Tag);
  if (!Class)
    return true;
  if (Class->isLambda() ||
      Class->getTemplateSpecializationKind() != TSK_Undeclared)
    return false;
  return IsBehindPointer ||
         (Class->hasDefinition() && Class->isCLike() && Class->isTrivial());
}

static bool involvesProgram(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Pack)
    return llvm::any_of(
        Argument.pack_elements(),
        [](const TemplateArgument &A) { return involvesProgram(A); });
  if (Argument.getKind() != TemplateArgument::Type)
    return Argument.getKind() != TemplateArgument::Integral;
  const Type *Inner = Argument.getAsType().getNonReferenceType().getTypePtr();
  const bool IsPointer = Inner->isPointerType();
  while (Inner->isPointerType() || Inner->isArrayType())
    Inner = Inner->getPointeeOrArrayElementType();
  const TagDecl *Tag = Inner->getAsTagDecl();
  if (!Tag)
    return !Inner->isBuiltinType() && !Inner->isFunctionType();
  return mpitc::frontend::isStandard(*Tag) ? involvesProgram(*Tag)
                                           : !isPlain(*Tag, IsPointer);
}

/// Whether \p D is the program's, or is instantiated with something that is.
static bool involvesProgram(const Decl &D) {
  if (!mpitc::frontend::isStandard(D))
    return true;
  for (const Decl *Level = &D; !isa<NamespaceDecl, TranslationUnitDecl>(Level);
       Level = cast<Decl>(Level->getDeclContext())) {
    const TemplateArgumentList *Arguments = nullptr;
    if (const auto *Function = dyn_cast<FunctionDecl>(Level))
      Arguments = Function->getTemplateSpecializationArgs();
    else if (const auto *Class =
                 dyn_cast<ClassTemplateSpecializationDecl>(Level))
      Arguments = &Class->getTemplateArgs();
    if (Arguments &&
        llvm::any_of(Arguments->asArray(), [](const TemplateArgument &A) {
          return involvesProgram(A);
        }))
      return true;
  }
  return false;
}

/// Whether the templates of a header deal in characters and numbers only.
static bool isSelfContained(StringRef Header) {
  const StringRef Name = Header.rsplit('/').second;
  return Header.contains("/tr1/") || Name.contains("string") ||
         Name.contains("stream.") || Name.contains("streambuf") ||
         Name.contains("locale") || Name.contains("regex") ||
         Name.contains("char") || Name.contains("valarray") ||
         Name.starts_with("basic_ios") || Name.starts_with("random") ||
         Name == "specfun.h" || Name == "complex" || Name == "sstream" ||
         Name == "fstream";
}

bool BodySkipper::mayHoldCall(const Decl &D) const {
  // Accessors, allocators and constructors are followed.
  constexpr unsigned ShortBody = 120;
  if (!D.getEndLoc().isFileID())
    return true;
  const SourceManager &Sources = Actions->getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(D.getEndLoc());
  const StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Actions->getLangOpts(),
            Text.begin(), Text.begin() + Offset, Text.end());
  unsigned Tokens = 0;
  int Depth = 0;
  bool HasDirectives = false;
  for (Token Next; !Raw.LexFromRawLexer(Next); ++Tokens) {
    if (Next.is(tok::raw_identifier) &&
        (Next.getRawIdentifier().contains("MPI_") ||
         Next.getRawIdentifier() == "include" ||
         Callees->contains(Next.getRawIdentifier())))
      return true;
    HasDirectives |= Next.is(tok::hash);
    Depth += int(Next.is(tok::l_brace)) - int(Next.is(tok::r_brace));
    // The branches of a conditional may each close the same block.
    if (Next.is(tok::r_brace) && Depth <= 0 &&
        (!HasDirectives || (Next.isAtStartOfLine() && !Next.hasLeadingSpace())))
      break;
  }
  return Tokens <= ShortBody;
}

bool BodySkipper::shouldSkipFunctionBody(Decl *D) {
  if (!mpitc::frontend::isStandard(*D))
    return Callees && !mayHoldCall(*D);
  const SourceManager &Sources = Actions->getSourceManager();
  return !D->isTemplated() || isSelfContained(Sources.getFilename(
                                  Sources.getExpansionLoc(D->getLocation())));
}

bool BodySkipper::HandleTopLevelDecl(DeclGroupRef) {
  // Sema also calls this for each instantiation, when it is at work on the
  // list; and a precompiled header calls it before there is a Sema.
  if (!Actions || Actions->inTemplateInstantiation())
    return true;
  auto &Pending = Actions->PendingInstantiations;
  Pending.erase(
      std::remove_if(Pending.begin() + std::min(Kept, Pending.size()),
                     Pending.end(),
                     [](const Sema::PendingImplicitInstantiation &Next) {
                       return isa<FunctionDecl>(Next.first) &&
                              !involvesProgram(*Next.first);
                     }),
      Pending.end());
  Kept = Pending.size();
  return true;
}

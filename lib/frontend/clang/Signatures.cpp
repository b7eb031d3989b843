#include "frontend/clang/Signatures.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

static void printParameters(const FunctionDecl &F, const PrintingPolicy &Policy,
                            raw_ostream &Out) {
  // Types stay as written: what a typedef means depends on the configuration.
  Out << '(';
  llvm::interleave(
      F.parameters(), Out,
      [&](const ParmVarDecl *P) {
        P->getType().getUnqualifiedType().print(Out, Policy);
      },
      ",");
  Out << ')';
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F)) {
    const RefQualifierKind Reference = Method->getRefQualifier();
    Out << (Method->isConst() ? "const" : "")
        << (Reference == RQ_LValue   ? "&"
            : Reference == RQ_RValue ? "&&"
                                     : "");
  }
}

/// A lambda goes by the variable that it is assigned to, which its class does
/// not know.
static StringRef nameOfUnnamed(const NamedDecl &D) {
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  const auto *Class = dyn_cast<CXXRecordDecl>(&D);
  if (!Class || !Class->isLambda())
    return "unnamed";
  const auto [File, Offset] =
      Sources.getDecomposedExpansionLoc(D.getLocation());
  StringRef Before = Sources.getBufferData(File).take_front(Offset).rtrim();
  if (!Before.consume_back("="))
    return "lambda";
  Before = Before.rtrim();
  size_t Begin = Before.size();
  while (Begin > 0 && isAsciiIdentifierContinue(Before[Begin - 1]))
    --Begin;
  return Before.substr(Begin);
}

/// Clang's own qualified names differ between its versions for what is unnamed.
static void print(const NamedDecl &D, const PrintingPolicy &Policy,
                  raw_ostream &Out) {
  const DeclContext *Scope = D.getDeclContext();
  while (!isa<TranslationUnitDecl, NamedDecl>(Scope))
    Scope = Scope->getParent();
  if (const auto *Outer = dyn_cast<NamedDecl>(Scope)) {
    print(*Outer, Policy, Out);
    Out << "::";
  }
  if (D.getDeclName())
    D.getNameForDiagnostic(Out, Policy, /*Qualified=*/false);
  else
    Out << '(' << nameOfUnnamed(D) << ')';
  if (const auto *F = dyn_cast<FunctionDecl>(&D);
      F && D.getLangOpts().CPlusPlus)
    printParameters(*F, Policy, Out);
}

std::string mpitc::frontend::signatureOf(const NamedDecl &D) {
  PrintingPolicy Policy = D.getASTContext().getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  std::string Signature;
  llvm::raw_string_ostream Out(Signature);
  print(D, Policy, Out);
  return Signature;
}

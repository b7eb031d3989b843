// Steers Clang's recovery from errors. Left alone, it takes int for a typedef
// that it cannot read, lays out a record without the parts that it has dropped,
// and gives up a whole statement for one name that is not declared.

#ifndef MPITC_FRONTEND_CLANG_RECOVERY_H
#define MPITC_FRONTEND_CLANG_RECOVERY_H

#include "clang/Sema/ExternalSemaSource.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class Diagnostic;
} // namespace clang

namespace mpitc::frontend {

class Recovery : public clang::ExternalSemaSource {
public:
  /// With \p DeclaresNames, an undeclared name is made up as an invalid one.
  /// Clang then words its error as that of a typo.
  Recovery(clang::Sema &Actions, bool DeclaresNames)
      : Actions(Actions), DeclaresNames(DeclaresNames) {}

  void noteError(const clang::Diagnostic &Info);
  /// To be called with each token, once there is an error or a header is
  /// missing.
  void see(const clang::Token &Next);
  /// The functions that were parsed since then. No scope holds those whose
  /// declarations clash with earlier ones.
  llvm::ArrayRef<const clang::FunctionDecl *> functions() const {
    return Functions.getArrayRef();
  }

  clang::TypoCorrection
  CorrectTypo(const clang::DeclarationNameInfo &Typo, int LookupKind,
              clang::Scope *, clang::CXXScopeSpec *Qualifier,
              clang::CorrectionCandidateCallback &Context,
              clang::DeclContext *Object, bool,
              const clang::ObjCObjectPointerType *) override;

private:
  /// Whatever is declared with it is invalid.
  clang::QualType errorType();
  void review(clang::Decl &New, const clang::Decl *Previous);
  clang::NamedDecl *declareType(clang::IdentifierInfo &Name, bool IsPointee);
  clang::NamedDecl *declareValue(clang::IdentifierInfo &Name);

  clang::Sema &Actions;
  const bool DeclaresNames;
  /// The last enumeration that an error has occurred in.
  const clang::DeclContext *BrokenEnum = nullptr;
  clang::QualType ErrorType;
  llvm::DenseMap<const clang::DeclContext *, clang::Decl *> LastSeen;
  llvm::DenseMap<const clang::IdentifierInfo *, clang::NamedDecl *> Values,
      Types, Pointees;
  llvm::SetVector<const clang::FunctionDecl *> Functions;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_RECOVERY_H

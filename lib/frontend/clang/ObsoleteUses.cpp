#include "frontend/clang/ObsoleteUses.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/Signatures.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using Form = ir::ObsoleteUse::Form;

void ObsoleteUses::add(Form Kind, StringRef Name, SourceRange Written) {
  // Nested expressions of one macro, and the call and the name of a routine,
  // follow each other.
  const ir::Span Where = Places.range(Written);
  if (!Mpi.isStub() && (Uses.empty() || Uses.back().Name != Name ||
                        Uses.back().Written.key() != Where.key()))
    Uses.push_back({Kind, Name.str(), Where});
}

/// Whether \p Type is the class MPI::Datatype, or leads to it.
static bool isCxxDatatype(QualType Type) {
  const CXXRecordDecl *Class = Type->getPointeeCXXRecordDecl();
  if (!Class)
    Class = Type->getAsCXXRecordDecl();
  return Class && Class->getIdentifier() && Class->getName() == "Datatype";
}

static bool concernsDatatypes(const CXXMethodDecl &Binding) {
  return isCxxDatatype(compat::typeOf(*Binding.getParent())) ||
         llvm::any_of(Binding.parameters(), [](const ParmVarDecl *P) {
           return isCxxDatatype(P->getType());
         });
}

void ObsoleteUses::noteName(const NamedDecl &Named, SourceLocation Where) {
  if (!Named.getIdentifier())
    return;
  const StringRef Name = Named.getName();
  const auto *Function = dyn_cast<FunctionDecl>(&Named);
  if (!Function) {
    if (Name.starts_with("MPI_") &&
        !mpi::successorOfRemovedConstant(Name).empty() && Mpi.declares(Named))
      add(Form::Constant, Name, Where);
  } else if (const mpi::Routine *Row = Mpi.routine(*Function)) {
    if (Row->Standing != mpi::Status::Current)
      add(Form::Routine, Name, Where);
  } else if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
             (Method ? concernsDatatypes(*Method) : Name == "Get_address") &&
             Mpi.declares(Named)) {
    add(Form::CxxBinding, Named.getQualifiedNameAsString(), Where);
  }
}

void ObsoleteUses::noteHandle(const Expr &Handle) {
  if (const StringRef Name = Mpi.macroName(Handle);
      !Name.empty() && !mpi::successorOfRemovedConstant(Name).empty())
    add(Form::Constant, Name, Handle.getSourceRange());
}

void ObsoleteUses::noteCall(const CallExpr &Call, const FunctionDecl &Routine,
                            const Decl &Owner) {
  if (Mpi.routine(Routine)->Standing == mpi::Status::Current || Mpi.isStub())
    return;
  add(Form::Routine, Routine.getName(),
      Call.getCallee()->IgnoreParenImpCasts()->getEndLoc());
  ir::ObsoleteUse &Use = Uses.back();
  Use.Arguments.clear();
  for (const Expr *Argument : Call.arguments())
    Use.Arguments.push_back(Places.describe(*Argument));
  Use.Around = Around.find(Call, &Routine, Owner);
}

void ObsoleteUses::attribute(size_t First, const NamedDecl &Owner) {
  // A template's use is one, however it is instantiated.
  const auto *Function = dyn_cast<FunctionDecl>(&Owner);
  const NamedDecl *Pattern =
      Function ? Function->getTemplateInstantiationPattern() : nullptr;
  for (ir::ObsoleteUse &Use : llvm::drop_begin(Uses, First))
    Use.Function = signatureOf(Pattern ? *Pattern : Owner);
}

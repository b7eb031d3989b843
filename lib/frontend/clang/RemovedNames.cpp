#include "frontend/clang/RemovedNames.h"
#include "mpi/Predefined.h"
#include "clang/Sema/Lookup.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

bool RemovedNames::LookupUnqualified(LookupResult &Result, Scope *) {
  IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
  if (!Name || Result.getLookupKind() != Sema::LookupOrdinaryName ||
      Result.isForRedeclaration() ||
      !Name->getName()
           .drop_front(Name->getName().starts_with("P"))
           .starts_with("MPI_"))
    return false;
  NamedDecl *&Known = Declared[Name];
  if (!Known)
    Known = declare(*Name);
  if (!Known)
    return false;
  Result.addDecl(Known);
  return true;
}

void RemovedNames::prepareQualified(IdentifierInfo &Name) {
  TranslationUnitDecl *Global = Context.getTranslationUnitDecl();
  if (!Name.getName().contains("MPI_") || !Global->lookup(&Name).empty())
    return;
  NamedDecl *&Known = Declared[&Name];
  if (!Known)
    Known = declare(Name);
  if (Known)
    Global->addDecl(Known);
}

void RemovedNames::prepareQualifiedIn(StringRef Text) {
  for (size_t At = 0; (At = Text.find("::MPI_", At)) != StringRef::npos;
       At += 2)
    prepareQualified(Context.Idents.get(Text.substr(At + 2).take_while(
        [](char C) { return isAsciiIdentifierContinue(C); })));
}

QualType RemovedNames::typeNamed(StringRef Name) {
  const auto *Alias = Context.getTranslationUnitDecl()
                          ->lookup(&Context.Idents.get(Name))
                          .find_first<TypedefNameDecl>();
  return Alias ? Context.getTypeDeclType(cast<TypeDecl>(Alias)) : QualType();
}

NamedDecl *RemovedNames::declare(IdentifierInfo &Name) {
  const QualType Datatype = typeNamed("MPI_Datatype");
  const QualType Aint = typeNamed("MPI_Aint");
  if (Datatype.isNull() || Aint.isNull())
    return nullptr;
  NamedDecl *Result = nullptr;
  if (const mpi::Routine *Row = mpi::findRoutine(Name.getName());
      Row && Row->Standing == mpi::Status::Removed)
    Result = declareRoutine(Name, *Row, Datatype, Aint);
  else if (!mpi::successorOfRemovedConstant(Name.getName()).empty())
    Result = declareConstant(Name, Datatype);
  else if (llvm::is_contained({"MPI_Errhandler_create", "MPI_Errhandler_get",
                               "MPI_Errhandler_set"},
                              Name.getName()))
    Result = declareUnchecked(Name);
  else if (const QualType Handler = typeNamed("MPI_Comm_errhandler_function");
           Name.isStr("MPI_Handler_function") && !Handler.isNull())
    Result = Context.buildImplicitTypedef(Handler, Name.getName());
  if (Result)
    Result->setImplicit();
  return Result;
}

NamedDecl *RemovedNames::declareRoutine(IdentifierInfo &Name,
                                        const mpi::Routine &Row,
                                        QualType Datatype, QualType Aint) {
  SmallVector<QualType, 5> Types;
  for (const mpi::Parameter &P : Row.Parameters) {
    const QualType Value = P.Type == mpi::ArgumentType::Datatype ? Datatype
                           : P.Type == mpi::ArgumentType::Aint   ? Aint
                           : P.Type == mpi::ArgumentType::Choice
                               ? QualType(Context.VoidTy)
                               : QualType(Context.IntTy);
    Types.push_back(P.Passed == mpi::Passing::Value ? Value
                    : P.Passed == mpi::Passing::In
                        ? Context.getPointerType(Value.withConst())
                        : Context.getPointerType(Value));
  }
  FunctionDecl *Result = FunctionDecl::Create(
      Context, Context.getTranslationUnitDecl(), {}, {}, &Name,
      Context.getFunctionType(Context.IntTy, Types, {}), nullptr, SC_Extern);
  SmallVector<ParmVarDecl *, 5> Parameters;
  for (QualType Type : Types) {
    Parameters.push_back(ParmVarDecl::Create(Context, Result, {}, {}, nullptr,
                                             Type, nullptr, SC_None, nullptr));
    Parameters.back()->setScopeInfo(0, Parameters.size() - 1);
  }
  Result->setParams(Parameters);
  return Result;
}

/// Not our concern, but it would keep its function from being analysed.
NamedDecl *RemovedNames::declareUnchecked(IdentifierInfo &Name) {
  FunctionProtoType::ExtProtoInfo AnyArguments;
  AnyArguments.Variadic = true;
  return FunctionDecl::Create(
      Context, Context.getTranslationUnitDecl(), {}, {}, &Name,
      Context.getFunctionType(Context.IntTy, {}, AnyArguments), nullptr,
      SC_Extern);
}

/// A constant expression, as it may stand in a case label or initialize a
/// static array.
NamedDecl *RemovedNames::declareConstant(IdentifierInfo &Name,
                                         QualType Datatype) {
  const bool IsMarker = mpi::findPredefined(Name.getName());
  const QualType Type = IsMarker ? Datatype : QualType(Context.IntTy);
  constexpr unsigned AboveAllCombiners = 0x7000;
  Expr *Value =
      IntegerLiteral::Create(Context,
                             llvm::APInt(Context.getIntWidth(Context.IntTy),
                                         AboveAllCombiners + Declared.size()),
                             Context.IntTy, {});
  if (Type->isPointerType())
    Value = ImplicitCastExpr::Create(Context, Type, CK_IntegralToPointer, Value,
                                     nullptr, VK_PRValue, {});
  VarDecl *Result =
      VarDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {}, &Name,
                      Type.withConst(), nullptr, SC_Static);
  Result->setInit(Value);
  return Result;
}

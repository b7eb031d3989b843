#include "frontend/clang/ParseWatcher.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/Machine.h"
#include "mpi/Predefined.h"
#include "mpi/Routines.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

namespace {

/// Sema asks this last, when a name is declared nowhere. So the program's own
/// definitions of removed names, and its `#ifdef`s on them, work as usual.
class RemovedNames : public ExternalSemaSource {
public:
  explicit RemovedNames(ASTContext &Context) : Context(Context) {}

  bool LookupUnqualified(LookupResult &Result, Scope *) override {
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

  /// Sema does not ask about a name after `::`, so that is declared in advance.
  void prepareQualified(IdentifierInfo &Name) {
    TranslationUnitDecl *Global = Context.getTranslationUnitDecl();
    if (!Name.getName().contains("MPI_") || !Global->lookup(&Name).empty())
      return;
    NamedDecl *&Known = Declared[&Name];
    if (!Known)
      Known = declare(Name);
    if (Known)
      Global->addDecl(Known);
  }

  /// Works only if mpi.h has been read before \p Text, as in a preamble.
  void prepareQualifiedIn(StringRef Text) {
    for (size_t At = 0; (At = Text.find("::MPI_", At)) != StringRef::npos;
         At += 2)
      prepareQualified(Context.Idents.get(Text.substr(At + 2).take_while(
          [](char C) { return isAsciiIdentifierContinue(C); })));
  }

private:
  QualType typeNamed(StringRef Name) {
    const auto *Alias = Context.getTranslationUnitDecl()
                            ->lookup(&Context.Idents.get(Name))
                            .find_first<TypedefNameDecl>();
    return Alias ? Context.getTypeDeclType(cast<TypeDecl>(Alias)) : QualType();
  }

  NamedDecl *declare(IdentifierInfo &Name) {
    const QualType Datatype = typeNamed("MPI_Datatype");
    const QualType Aint = typeNamed("MPI_Aint");
    if (Datatype.isNull() || Aint.isNull())
      return nullptr;
    NamedDecl *Made = nullptr;
    if (const mpi::Routine *Row = mpi::findRoutine(Name.getName());
        Row && Row->Standing == mpi::Status::Removed)
      Made = declareRoutine(Name, *Row, Datatype, Aint);
    else if (!mpi::successorOfRemovedConstant(Name.getName()).empty())
      Made = declareConstant(Name, Datatype);
    else if (llvm::is_contained({"MPI_Errhandler_create", "MPI_Errhandler_get",
                                 "MPI_Errhandler_set"},
                                Name.getName()))
      Made = declareUnchecked(Name);
    if (Made)
      Made->setImplicit();
    return Made;
  }

  NamedDecl *declareRoutine(IdentifierInfo &Name, const mpi::Routine &Row,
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
    FunctionDecl *Made = FunctionDecl::Create(
        Context, Context.getTranslationUnitDecl(), {}, {}, &Name,
        Context.getFunctionType(Context.IntTy, Types, {}), nullptr, SC_Extern);
    SmallVector<ParmVarDecl *, 5> Parameters;
    for (QualType Type : Types) {
      Parameters.push_back(ParmVarDecl::Create(
          Context, Made, {}, {}, nullptr, Type, nullptr, SC_None, nullptr));
      Parameters.back()->setScopeInfo(0, Parameters.size() - 1);
    }
    Made->setParams(Parameters);
    return Made;
  }

  /// Not our concern, but it would keep its function from being analysed.
  NamedDecl *declareUnchecked(IdentifierInfo &Name) {
    FunctionProtoType::ExtProtoInfo AnyArguments;
    AnyArguments.Variadic = true;
    return FunctionDecl::Create(
        Context, Context.getTranslationUnitDecl(), {}, {}, &Name,
        Context.getFunctionType(Context.IntTy, {}, AnyArguments), nullptr,
        SC_Extern);
  }

  /// A constant expression, as it may stand in a case label or initialize a
  /// static array.
  NamedDecl *declareConstant(IdentifierInfo &Name, QualType Datatype) {
    const bool IsMarker = mpi::findPredefined(Name.getName());
    const QualType Type = IsMarker ? Datatype : QualType(Context.IntTy);
    constexpr unsigned AboveAllCombiners = 0x7000;
    Expr *Value =
        IntegerLiteral::Create(Context,
                               llvm::APInt(Context.getIntWidth(Context.IntTy),
                                           AboveAllCombiners + Declared.size()),
                               Context.IntTy, {});
    if (Type->isPointerType())
      Value = ImplicitCastExpr::Create(Context, Type, CK_IntegralToPointer,
                                       Value, nullptr, VK_PRValue, {});
    VarDecl *Made =
        VarDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {},
                        &Name, Type.withConst(), nullptr, SC_Static);
    Made->setInit(Value);
    return Made;
  }

  ASTContext &Context;
  llvm::DenseMap<const IdentifierInfo *, NamedDecl *> Declared;
};

class InstallOnEntry : public PPCallbacks {
public:
  InstallOnEntry(Preprocessor &PP, bool WatchesTokens)
      : PP(PP), WatchesTokens(WatchesTokens) {}

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind,
                   FileID) override {
    // A clang-tidy check is given no Sema. The parser has one, and makes itself
    // the preprocessor's completion handler before the first file is entered.
    if (Installed || !PP.getCodeCompletionHandler())
      return;
    Installed = true;
    Sema &Actions =
        static_cast<Parser *>(PP.getCodeCompletionHandler())->getActions();
    auto Names =
        llvm::makeIntrusiveRefCnt<RemovedNames>(Actions.getASTContext());
    Actions.addExternalSource(Names.get());
    TypedefWidener Widener(Actions.getASTContext());
    if (!PP.getLangOpts().CPlusPlus && !Widener.isNeeded())
      return;
    if (!WatchesTokens)
      return Names->prepareQualifiedIn(PP.getSourceManager().getBufferData(
          PP.getSourceManager().getMainFileID()));
    PP.setTokenWatcher([Names, Widener, Last = tok::unknown,
                        IsGlobal = false](const Token &Next) mutable {
      Widener.see(Next);
      if (IsGlobal && Next.is(tok::identifier))
        Names->prepareQualified(*Next.getIdentifierInfo());
      IsGlobal = Next.is(tok::coloncolon) && Last != tok::identifier &&
                 Last != tok::greater;
      Last = Next.getKind();
    });
  }

  /// With some compilers, Open MPI defines a removed name as a static
  /// assertion.
  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    const ArrayRef<Token> Body = Macro->getMacroInfo()->tokens();
    if (!Body.empty() && Body.front().is(tok::identifier) &&
        Body.front().getIdentifierInfo()->getName().ends_with(
            "_WAS_REMOVED_IN_MPI30"))
      PP.appendMacroDirective(Name.getIdentifierInfo(),
                              new (PP.getPreprocessorAllocator())
                                  UndefMacroDirective(Name.getLocation()));
  }

private:
  Preprocessor &PP;
  const bool WatchesTokens;
  bool Installed = false;
};

/// Passes every diagnostic on, and keeps the places of errors.
class ErrorRecorder : public DiagnosticConsumer {
public:
  ErrorRecorder(DiagnosticsEngine &Engine,
                std::shared_ptr<std::vector<SourceLocation>> Errors)
      : Next(*Engine.getClient()), OwnedNext(Engine.takeClient()),
        Errors(std::move(Errors)) {}

  void BeginSourceFile(const LangOptions &Options,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Options, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    // A warning that counts as an error leaves the AST whole.
    if (Level >= DiagnosticsEngine::Error && Info.getLocation().isValid() &&
        !compat::isWarning(Info))
      Errors->push_back(
          Info.getSourceManager().getExpansionLoc(Info.getLocation()));
    Next.HandleDiagnostic(Level, Info);
    NumErrors = Next.getNumErrors();
    NumWarnings = Next.getNumWarnings();
  }

private:
  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
  std::shared_ptr<std::vector<SourceLocation>> Errors;
};

} // namespace

ParseWatcher::ParseWatcher(Preprocessor &PP, bool WatchesTokens)
    : PP(PP), Errors(std::make_shared<std::vector<SourceLocation>>()) {
  PP.addPPCallbacks(std::make_unique<InstallOnEntry>(PP, WatchesTokens));
  DiagnosticsEngine &Engine = PP.getDiagnostics();
  Engine.setClient(new ErrorRecorder(Engine, Errors), /*ShouldOwnClient=*/true);
}

bool ParseWatcher::hasErrorIn(SourceRange Code) const {
  if (Errors->empty() || Code.isInvalid())
    return false;
  const SourceManager &Sources = PP.getSourceManager();
  const SourceRange Whole = Sources.getExpansionRange(Code).getAsRange();
  return llvm::any_of(*Errors, [&](SourceLocation Error) {
    return Sources.isPointWithin(Error, Whole.getBegin(), Whole.getEnd());
  });
}

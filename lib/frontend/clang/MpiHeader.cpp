#include "frontend/clang/MpiHeader.h"
#include "frontend/clang/GlobalNames.h"
#include "frontend/clang/Layouts.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/Machine.h"
#include "frontend/clang/MpiMentions.h"
#include "support/Directives.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

MpiHeader::MpiHeader(ASTContext &Context, Preprocessor &PP,
                     std::optional<bool> HasAlternative)
    : Context(Context), PP(PP), Sources(Context.getSourceManager()),
      HasAlternative(HasAlternative) {
  // A project may wrap mpi.h in a header of the same name, but will hardly
  // define this itself.
  if (const MacroInfo *World =
          PP.getMacroInfo(PP.getIdentifierInfo("MPI_COMM_WORLD")))
    Header = Sources.getFileID(World->getDefinitionLoc());
  if (Header == Sources.getMainFileID())
    Header = {};
  // The standard demands the profiling interface of every real library.
  IsStub = !lookUp("PMPI_Send");
  Datatype = dyn_cast_or_null<TypedefNameDecl>(lookUp("MPI_Datatype"));
}

const NamedDecl *MpiHeader::lookUp(StringRef Name) const {
  const auto Found = lookUpGlobal(*PP.getIdentifierInfo(Name), Context, PP);
  return Found.empty() ? nullptr : Found.front();
}

bool MpiHeader::hasAlternative() {
  if (!HasAlternative)
    HasAlternative = mpitc::frontend::isIncludedInBranch(Header, Sources);
  return *HasAlternative;
}

bool mpitc::frontend::isIncludedInBranch(FileID File,
                                         const SourceManager &Sources) {
  for (SourceLocation At = Sources.getIncludeLoc(File); At.isValid();
       At = Sources.getIncludeLoc(Sources.getFileID(At))) {
    At = Sources.getExpansionLoc(At);
    if (Directives(Sources.getBufferData(Sources.getFileID(At)))
            .hasAlternative(Sources.getFileOffset(At)))
      return true;
  }
  return false;
}

bool MpiHeader::contains(SourceLocation Where) {
  if (Where.isInvalid() || !isIncluded())
    return false;
  const FileID File = Sources.getFileID(Sources.getExpansionLoc(Where));
  if (File == Header)
    return true;
  const auto [Known, IsNew] = Contained.try_emplace(File);
  if (!IsNew)
    return Known->second;
  FileID Outer = File;
  while (Outer.isValid() && Outer != Header)
    Outer = Sources.getFileID(Sources.getIncludeLoc(Outer));
  // It may also be the first to include a header of the standard library.
  return Known->second = Outer.isValid() && MpiMentions(Sources).in(File);
}

std::optional<int64_t> MpiHeader::integer(StringRef Name,
                                          unsigned Depth) const {
  constexpr unsigned MostAliases = 4;
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  if (!Macro || Depth == MostAliases) {
    const auto *Enumerator = dyn_cast_or_null<EnumConstantDecl>(lookUp(Name));
    return Enumerator ? Enumerator->getInitVal().tryExtValue() : std::nullopt;
  }
  if (Macro->getNumTokens() == 1 && !Macro->isFunctionLike())
    if (const IdentifierInfo *Other = Macro->tokens()[0].getIdentifierInfo();
        Other)
      return integer(Other->getName(), Depth + 1);
  std::string Digits;
  for (const Token &T : Macro->tokens())
    if (!T.isOneOf(tok::l_paren, tok::r_paren))
      Digits += PP.getSpelling(T);
  int64_t Number = 0;
  if (StringRef(Digits).getAsInteger(0, Number))
    return std::nullopt;
  return Number;
}

void MpiHeader::describe(ir::Unit &Output) const {
  Output.Machine = machineOf(Context.getTargetInfo());
  if (Datatype && Datatype->getUnderlyingType()->isScalarType())
    Output.HandleSize =
        Context.getTypeSizeInChars(Datatype->getUnderlyingType()).getQuantity();

  // The name may be that of the struct as well as of its typedef.
  const NamedDecl *Status = lookUp("MPI_Status");
  const QualType StatusType =
      isa_and_nonnull<TypedefNameDecl>(Status)
          ? cast<TypedefNameDecl>(Status)->getUnderlyingType()
      : isa_and_nonnull<RecordDecl>(Status)
          ? compat::typeOf(*cast<RecordDecl>(Status))
          : QualType();
  if (Layouts::isLaidOut(StatusType))
    Output.StatusSize = Context.getTypeSizeInChars(StatusType).getQuantity();
  mpi::Library &Library = Output.Library;
  if (const std::optional<int64_t> Major = integer("MPI_VERSION"))
    Library.Standard = {*Major, integer("MPI_SUBVERSION").value_or(0), 0};
  if (const std::optional<int64_t> Major = integer("OMPI_MAJOR_VERSION"))
    Library.OpenMPI = {*Major, integer("OMPI_MINOR_VERSION").value_or(0),
                       integer("OMPI_RELEASE_VERSION").value_or(0)};
  Library.ProcNull = integer("MPI_PROC_NULL");
  Library.Root = integer("MPI_ROOT");
  Library.AnySource = integer("MPI_ANY_SOURCE");
  Library.AnyTag = integer("MPI_ANY_TAG");
  Library.OrderC = integer("MPI_ORDER_C");
  Library.OrderFortran = integer("MPI_ORDER_FORTRAN");
  Library.DistributeNone = integer("MPI_DISTRIBUTE_NONE");
  Library.DistributeBlock = integer("MPI_DISTRIBUTE_BLOCK");
  Library.DistributeCyclic = integer("MPI_DISTRIBUTE_CYCLIC");
  Library.DistributeDefault = integer("MPI_DISTRIBUTE_DFLT_DARG");
  Library.ModeReadOnly = integer("MPI_MODE_RDONLY");
  Library.CombinerNamed = integer("MPI_COMBINER_NAMED");
  Library.ClassInteger = integer("MPI_TYPECLASS_INTEGER");
  Library.ClassReal = integer("MPI_TYPECLASS_REAL");
  Library.ClassComplex = integer("MPI_TYPECLASS_COMPLEX");
  Library.IsStub = IsStub;
}

bool MpiHeader::declares(const NamedDecl &D) {
  // ParseWatcher declares removed names where the header no longer does.
  const Decl &First = *D.getCanonicalDecl();
  return First.isImplicit() ? !IsStub && First.getLocation().isInvalid()
                            : contains(First.getLocation());
}

bool MpiHeader::provides(StringRef Name) {
  if (const IdentifierInfo *Word = PP.getIdentifierInfo(Name);
      Word->hadMacroDefinition()) {
    const MacroInfo *Macro = PP.getMacroInfo(Word);
    return Macro && contains(Macro->getDefinitionLoc());
  }
  const NamedDecl *Declared = lookUp(Name);
  return Declared && declares(*Declared) &&
         !(isa<FunctionDecl>(Declared) && Declared->hasBody());
}

const mpi::Routine *MpiHeader::routine(const FunctionDecl &F) {
  const mpi::Routine *Row =
      F.getIdentifier() ? mpi::findRoutine(F.getName()) : nullptr;
  // A prototype converts a size, but a file's offset may have wrapped by then.
  if (!Row || (Row->Kind == mpi::Action::Sized && !Row->isChecked()) ||
      isa<CXXMethodDecl>(F) || !declares(F) ||
      F.getNumParams() != Row->Parameters.size())
    return nullptr;
  // A program may define a removed routine in terms of its successor.
  const bool IsOwn =
      F.hasBody() && (IsStub || Row->Standing == mpi::Status::Removed);
  return IsOwn ? nullptr : Row;
}

bool MpiHeader::isOperation(const FunctionDecl &F) const {
  auto Pointee = [&](unsigned Position) {
    return F.getParamDecl(Position)->getType()->getPointeeType();
  };
  return F.getNumParams() == 4 && isDatatype(Pointee(3)) &&
         !Pointee(2).isNull() && Pointee(2)->isIntegerType();
}

bool MpiHeader::isDatatype(QualType Type) const {
  if (!Datatype || Type.isNull() || isa<BuiltinType>(Type) ||
      !compat::sameUnqualified(Type, Datatype->getUnderlyingType()))
    return false;
  if (Type->isPointerType() && !Type->isVoidPointerType())
    return true;
  while (const auto *Alias = Type->getAs<TypedefType>()) {
    if (Alias->getDecl()->getCanonicalDecl() == Datatype->getCanonicalDecl())
      return true;
    Type = Alias->desugar();
  }
  return false;
}

StringRef MpiHeader::macroName(const Expr &E) {
  return isa<ParenExpr, ExplicitCastExpr, IntegerLiteral>(E)
             ? macroAt(E.getBeginLoc())
             : StringRef();
}

StringRef MpiHeader::macroAt(SourceLocation Where) {
  // The innermost macro may be a helper, such as OMPI_PREDEFINED_GLOBAL.
  while (Where.isMacroID()) {
    if (Sources.isMacroArgExpansion(Where)) {
      Where = Sources.getImmediateSpellingLoc(Where);
      continue;
    }
    if (!contains(Sources.getSpellingLoc(Where)))
      break;
    const StringRef Name =
        Lexer::getImmediateMacroName(Where, Sources, Context.getLangOpts());
    if (Name.starts_with("MPI_"))
      return Name;
    Where = Sources.getImmediateExpansionRange(Where).getBegin();
  }
  return {};
}

MpiConstant MpiHeader::constant(const Expr &E) {
  const StringRef Name = macroName(E);
  if (Name.empty())
    return {};
  return {mpi::findPredefined(Name), mpi::findOperation(Name),
          llvm::StringSwitch<std::optional<ir::Special>>(Name)
              .Case("MPI_IN_PLACE", ir::Special::InPlace)
              .Case("MPI_BOTTOM", ir::Special::Bottom)
              .Case("MPI_COMM_WORLD", ir::Special::CommWorld)
              .Case("MPI_COMM_SELF", ir::Special::CommSelf)
              .Default(std::nullopt)};
}

#include "frontend/clang/UnitLowering.h"
#include "frontend/clang/FunctionLowering.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/Signatures.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// AST nodes up to which a function is a helper: some twenty lines, which holds
/// allocators and constructors but few numerical kernels.
static constexpr unsigned SmallFunctionNodes = 250;
/// AST nodes above which the initial value of a table counts as unknown.
static constexpr unsigned InitializerNodes = 8192;

UnitLowering::UnitLowering(ASTContext &Context, const ParseWatcher &Parse,
                           const LoweringOptions &Options, ir::Unit &Output)
    : Context(Context), Parse(Parse),
      Mpi(Context, Parse.preprocessor(), Options.MpiHasAlternative),
      Places(Context, Output), Types(Context, Mpi, Output),
      Code(Context, Mpi, Places, Parse, Options.UserModels, Options.Precompiled,
           Output),
      Options(Options), Output(Output) {}

std::string UnitLowering::linkName(const NamedDecl &D) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  const bool IsShared =
      Variable && Variable->isStaticLocal()
          ? Context.GetGVALinkageForVariable(Variable) != GVA_Internal
          : D.isExternallyVisible();
  if (!Options.ForLinking || !IsShared || D.isInvalidDecl() || D.isTemplated())
    return {};
  if (!Mangler)
    Mangler.emplace(Context);
  return Mangler->getName(&D);
}

static StringRef identifierOf(const FunctionDecl &F) {
  if (const auto *Renamed = F.getMostRecentDecl()->getAttr<AsmLabelAttr>())
    return Renamed->getLabel();
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(F))
    return cast<CXXMethodDecl>(F).getParent()->getName();
  return F.getIdentifier() ? F.getName() : "operator";
}

ir::Index UnitLowering::callee(const FunctionDecl &F) {
  auto [Entry, IsNew] =
      Callees.try_emplace(F.getCanonicalDecl(), Output.Callees.size());
  if (IsNew) {
    const FunctionDecl *Definition = nullptr;
    F.hasBody(Definition);
    ir::Callee &Entry = Output.Callees.emplace_back(ir::Callee{
        .LinkName = linkName(F), .IsDefined = Definition != nullptr});
    if (Definition ? !Entry.LinkName.empty() && !Definition->isInlined()
                   : F.isExternallyVisible())
      Entry.Identifier = identifierOf(F);
    if (Definition)
      Queue.push_back(Definition);
  }
  return Entry->second;
}

ir::Function &
UnitLowering::synthesise(const NamedDecl &For,
                         llvm::function_ref<void(FunctionLowering &)> Write) {
  ir::Function &Body = Output.Functions.emplace_back();
  Body.Owner = &Output;
  Body.Where = Places.place(For.getLocation());
  Body.IsInternal = Body.IsSmall = true;
  llvm::raw_string_ostream Name(Body.Name);
  For.getNameForDiagnostic(Name, Context.getPrintingPolicy(),
                           /*Qualified=*/true);
  Body.Signature = signatureOf(For);
  const Survey::Summary *Surveyed = Code.find(For);
  FunctionLowering Lowering(*this, Body, !Surveyed || Surveyed->IsRelevant);
  Write(Lowering);
  Lowering.finish();
  return Body;
}

bool UnitLowering::isStaticallyInitialized(const VarDecl &V) const {
  const VarDecl *Owner = nullptr;
  const Expr *Init = V.getAnyInitializer(Owner);
  if (Init && Init->isInstantiationDependent())
    return false;
  return !Init || !Context.getLangOpts().CPlusPlus ||
         Owner->hasConstantInitialization() ||
         Init->isConstantInitializer(Context, V.getType()->isReferenceType());
}

bool UnitLowering::isNeverWritten(const VarDecl &V) {
  const QualType Element = Context.getBaseElementType(V.getType());
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (Element.isVolatileQualified() || (Class && Class->hasMutableFields()))
    return false;
  if (Element.isConstQualified())
    return true;
  if (!V.getAnyInitializer() || Options.IsPartial || Code.mayHaveLostUse(V) ||
      (V.isExternallyVisible() && !V.isStaticLocal()) || V.isStaticDataMember())
    return false;
  if (!WrittenGlobals)
    WrittenGlobals = findWrittenGlobals(Code, Mpi);
  return !WrittenGlobals->contains(V.getCanonicalDecl());
}

ir::Index UnitLowering::global(const VarDecl &Any) {
  const ir::Index Position = Output.Globals.size();
  if (auto [Entry, IsNew] =
          Globals.try_emplace(Any.getCanonicalDecl(), Position);
      !IsNew)
    return Entry->second;

  const VarDecl *V = Any.getMostRecentDecl();
  const Expr *Init = Any.getAnyInitializer(V);
  ir::Global &Variable = Output.Globals.emplace_back();
  Variable.Declared = {V->getNameAsString(), Types.of(V->getType()),
                       Places.place(V->getLocation())};
  Variable.LinkName = linkName(*V);
  Variable.IsDefined =
      Init || V->hasDefinition(Context) != VarDecl::DeclarationOnly;

  const Survey::Summary *Surveyed = Code.find(*V);
  if (!Variable.IsDefined || V->isInvalidDecl() ||
      !Layouts::isLaidOut(V->getType()) || !isStaticallyInitialized(*V) ||
      (!Init && Parse.isDamaged() &&
       Parse.log().precedesInitializer(V->getEndLoc())) ||
      (Surveyed && (Surveyed->HasErrors || Surveyed->Nodes > InitializerNodes)))
    return Position;
  Variable.IsConstant = isNeverWritten(*V);
  Variable.Initializer = &synthesise(*V, [&](FunctionLowering &Lowering) {
    if (Init)
      Lowering.initializeGlobal(*V);
  });
  return Position;
}

ir::Index UnitLowering::guard(const VarDecl &V) {
  auto [Entry, IsNew] = Guards.try_emplace(&V, Output.Globals.size());
  if (IsNew) {
    const std::string Shared = linkName(V);
    Output.Globals.push_back(
        {.Declared = {"", Types.of(Context.IntTy),
                      Places.place(V.getLocation())},
         .LinkName = Shared.empty() ? "" : "guard of " + Shared,
         .IsDefined = true,

         .Initializer = &synthesise(V, [](FunctionLowering &) {})});
  }
  return Entry->second;
}

ir::Index UnitLowering::finalizer(const VarDecl &V) {
  const ir::Function &Body = synthesise(
      V, [&](FunctionLowering &Lowering) { Lowering.destroyGlobal(V); });
  Output.Callees.push_back({.Body = &Body, .IsDefined = true});
  return Output.Callees.size() - 1;
}

static const CXXMethodDecl *firstOf(const CXXMethodDecl *Method) {
  while (Method->size_overridden_methods() > 0)
    Method = *Method->begin_overridden_methods();
  return Method;
}

std::string UnitLowering::familyOf(const CXXMethodDecl &Method) const {
  return compat::typeOf(*firstOf(&Method)->getParent())
             .getCanonicalType()
             .getAsString() +
         ":" + std::to_string(slotOf(Method));
}

int64_t UnitLowering::slotOf(const CXXMethodDecl &Method) const {
  const CXXMethodDecl *First = firstOf(&Method);
  const std::string Signature =
      isa<CXXDestructorDecl>(First)
          ? "~"
          : First->getNameAsString() +
                First->getType().getCanonicalType().getAsString();
  // A table is as sparse as it needs to be for two names never to meet.
  constexpr unsigned SlotBits = 48;
  return (llvm::xxh3_64bits(Signature) >> (64 - SlotBits)) * 8;
}

ir::Index UnitLowering::virtualTable(const CXXRecordDecl &Class) {
  if (auto Known = Globals.find(&Class); Known != Globals.end())
    return Known->second;
  // Other bases lie at an offset, which a call would have to add.
  llvm::MapVector<int64_t, const CXXMethodDecl *> Slots;
  bool IsRelevant = false;
  for (const CXXRecordDecl *C = &Class; C;
       C = Context.getASTRecordLayout(C).getPrimaryBase())
    for (const CXXMethodDecl *Method : C->methods())
      if (Method->isVirtual()) {
        Slots.try_emplace(slotOf(*Method), Method);
        const Survey::Summary *Surveyed = Code.find(*Method);
        // An accessor is all that can tell what its `void *` leads to.
        IsRelevant |=
            Surveyed && (Surveyed->IsRelevant ||
                         Method->getReturnType()->isVoidPointerType());
      }
  if (!IsRelevant)
    return Globals[&Class] = ir::NoIndex;

  const ir::Function &Fills =
      synthesise(Class, [&](FunctionLowering &Lowering) {
        for (const auto &[Slot, Method] : Slots)
          if (Code.find(*Method))
            Lowering.fillSlot(Output.Globals.size(), Slot, *Method);
      });
  Output.Globals.push_back({.Declared = {"", Types.of({})},
                            .IsDefined = true,
                            .IsConstant = true,
                            .Initializer = &Fills});
  return Globals[&Class] = Output.Globals.size() - 1;
}

bool UnitLowering::isWanted(const Survey::Summary &Surveyed) const {
  return Surveyed.IsRelevant || Surveyed.ChangesBuffer ||
         Surveyed.AsksForSize || (Options.ForLinking && Surveyed.CallsOut);
}

void UnitLowering::lowerFunction(const FunctionDecl &F,
                                 const Survey::Summary &Surveyed) {
  ir::Function &Body = synthesise(
      F, [&](FunctionLowering &Lowering) { Lowering.lower(F, Surveyed); });
  Body.IsMain = F.isMain();
  Body.IsInternal = !F.isExternallyVisible();
  Body.IsSmall = Surveyed.Nodes <= SmallFunctionNodes;
  Body.IsPattern = Surveyed.IsPattern;
  if (Body.IsPattern)
    return;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F);
      Method && Method->isVirtual())
    Body.Method = familyOf(*Method);
  Body.IsInstantiation = F.isTemplateInstantiation();
  if (Body.IsInstantiation)
    Body.InstantiatedAt = Places.place(F.getPointOfInstantiation());
  const ir::Index Position = callee(F);
  Output.Callees[Position].Body = &Body;
}

void UnitLowering::lowerStartup() {
  SmallVector<const VarDecl *, 4> Dynamic;
  for (const Survey::Summary &Surveyed :
       llvm::make_second_range(Code.summaries())) {
    const auto *V = dyn_cast_or_null<VarDecl>(Surveyed.Definition);
    if (!V || Surveyed.IsPattern || Surveyed.HasErrors)
      continue;
    if (Surveyed.IsRelevant || Surveyed.ChangesBuffer ||
        (Options.ForLinking && V->isExternallyVisible() && !V->isInline() &&
         !V->isStaticDataMember()))
      global(*V);
    if (Surveyed.IsRelevant &&
        (!isStaticallyInitialized(*V) || V->needsDestruction(Context)))
      Dynamic.push_back(V);
  }
  if (!Dynamic.empty())
    Output.Startup = &synthesise(*Dynamic[0], [&](FunctionLowering &Lowering) {
      for (const VarDecl *V : Dynamic)
        Lowering.constructGlobal(*V);
    });
}

void UnitLowering::lowerTemplates() {
  llvm::DenseSet<const Decl *> Instantiated;
  for (const Survey::Summary &Surveyed :
       llvm::make_second_range(Code.summaries()))
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(Surveyed.Definition);
        F && !Surveyed.IsPattern)
      Instantiated.insert(F->getTemplateInstantiationPattern());
  for (const Survey::Summary &Surveyed :
       llvm::make_second_range(Code.summaries()))
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(Surveyed.Definition);
        F && Surveyed.IsPattern && Surveyed.IsRelevant && Surveyed.Lost &&
        F->getBody() && !Instantiated.contains(F) &&
        !F->isTemplateInstantiation() &&
        !Context.getSourceManager().isInSystemHeader(F->getLocation()))
      lowerFunction(*F, Surveyed);
}

void UnitLowering::noteLostCalls() {
  const TokenLog &Log = Parse.log();
  for (const auto [Position, Each] : llvm::enumerate(Log.tokens()))
    if (const mpi::Routine *Row = Log.isCallee(Position)
                                      ? mpi::findRoutine(Each.Name->getName())
                                      : nullptr;
        Row && Row->takesDatatype() && !Code.hasSeen(Each.Where) &&
        !Mpi.contains(Each.Where))
      Output.OmittedCalls.push_back({ir::OmittedCall::Reason::CompileError, Row,
                                     Places.place(Each.Where)});
  for (const Survey::Summary &Surveyed :
       llvm::make_second_range(Code.summaries()))
    for (const size_t Position :
         Surveyed.Lost ? Surveyed.Lost->names() : std::vector<size_t>())
      if (const TokenLog::Entry &Each = Log.tokens()[Position];
          Log.isCallee(Position) && !Each.Name->getName().starts_with("MPI_"))
        Output.LostCalls.push_back(
            {Each.Name->getName().str(), Places.place(Each.Where)});
}

void UnitLowering::noteOmittedCalls() {
  using enum ir::OmittedCall::Reason;
  for (const Survey::Summary &Surveyed :
       llvm::make_second_range(Code.summaries()))
    for (const auto [Call, Routine] : Surveyed.MpiCalls)
      if (Routine->takesDatatype() &&
          (Surveyed.IsPattern || !Lowered.contains(Call)))
        Output.OmittedCalls.push_back(
            {Surveyed.HasErrors && !Lowered.contains(Call) ? CompileError
             : Surveyed.IsPattern ? UninstantiatedTemplate
                                  : NoFlow,
             Routine, Places.place(Call->getBeginLoc())});
}

void UnitLowering::run() {
  Mpi.describe(Output);

  const bool HasBuffers =
      Options.ForLinking ||
      llvm::any_of(llvm::make_second_range(Code.summaries()),
                   std::mem_fn(&Survey::Summary::IsRelevant));
  for (const Survey::Summary &Surveyed :
       llvm::make_second_range(Code.summaries()))
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(Surveyed.Definition);
        F && !Surveyed.IsPattern) {
      const bool IsShared = F->isInlined() || F->isTemplateInstantiation();
      // Even a function that is not followed makes its name ambiguous.
      if (Surveyed.IsRelevant ||
          (HasBuffers && (Surveyed.ChangesBuffer || Surveyed.AsksForSize)) ||
          (Options.ForLinking && !IsShared &&
           (Surveyed.CallsOut || F->isExternallyVisible())))
        callee(*F);
    }
  lowerStartup();
  lowerTemplates();

  while (!Queue.empty()) {
    const FunctionDecl *F = Queue.front();
    Queue.pop_front();
    const Survey::Summary *Surveyed = Code.find(*F);
    if (Surveyed && Surveyed->Lost && !Surveyed->IsPattern &&
        (isWanted(*Surveyed) || Surveyed->Nodes <= SmallFunctionNodes))
      lowerFunction(*F, *Surveyed);
  }
  noteOmittedCalls();
  if (Parse.isDamaged())
    noteLostCalls();
}

std::unique_ptr<ir::Unit>
mpitc::frontend::lowerUnit(ASTContext &Context, const ParseWatcher &Parse,
                           const LoweringOptions &Options) {
  auto Output = std::make_unique<ir::Unit>();
  UnitLowering(Context, Parse, Options, *Output).run();
  return Output;
}

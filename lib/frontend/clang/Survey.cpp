#include "frontend/clang/Survey.h"
#include "frontend/clang/Entries.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/StandardLibrary.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

void mpitc::frontend::forEachNode(
    const Stmt *Root, llvm::function_ref<void(const Stmt &)> Visit) {
  SmallVector<const Stmt *, 64> Pending{Root};
  while (!Pending.empty()) {
    const Stmt *Node = Pending.pop_back_val();
    if (!Node)
      continue;
    Visit(*Node);
    const size_t Before = Pending.size();
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Node))
      llvm::append_range(Pending, Lambda->capture_inits());
    else if (const auto *Captured = dyn_cast<CapturedStmt>(Node))
      Pending.push_back(Captured->getCapturedStmt());
    else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(Node))
      Pending.push_back(Argument->getExpr());
    else if (const auto *Member = dyn_cast<CXXDefaultInitExpr>(Node))
      Pending.push_back(Member->getExpr());
    else
      for (const Stmt *Child : Node->children())
        Pending.push_back(Child);
    std::reverse(Pending.begin() + Before, Pending.end());
  }
}

std::optional<WrittenCall> mpitc::frontend::asCall(const Expr &E) {
  WrittenCall Found{&E};
  if (const auto *Call = dyn_cast<CallExpr>(&E)) {
    Found = {&E,
             Call->getCallee(),
             Call->getDirectCallee(),
             {Call->getArgs(), Call->getNumArgs()}};
  } else if (const auto *Broken = dyn_cast<RecoveryExpr>(&E);
             Broken && Broken->subExpressions().size() > 1) {
    Found.Name = Broken->subExpressions().front();
    Found.Arguments = Broken->subExpressions().drop_front();
  } else {
    return std::nullopt;
  }
  Found.Name = Found.Name->IgnoreParenImpCasts();
  if (const auto *Unresolved = dyn_cast<UnresolvedLookupExpr>(Found.Name);
      Unresolved && Unresolved->getNumDecls() == 1)
    Found.Callee = dyn_cast<FunctionDecl>(*Unresolved->decls_begin());
  else if (const auto *Named = dyn_cast<DeclRefExpr>(Found.Name))
    Found.Callee = dyn_cast<FunctionDecl>(Named->getDecl());
  return Found.Callee ? std::optional(Found) : std::nullopt;
}

bool mpitc::frontend::passesMessageToPointer(const CallExpr &Call,
                                             const MpiHeader &Mpi) {
  return !Call.getDirectCallee() &&
         Call.getCallee()->getType()->isFunctionPointerType() &&
         llvm::any_of(Call.arguments(), [&](const Expr *Actual) {
           const QualType Pointee = Actual->getType()->getPointeeType();
           return Mpi.isDatatype(Actual->getType()) ||
                  (!Pointee.isNull() &&
                   (Pointee->isVoidType() || Pointee->isArithmeticType()));
         });
}

Survey::Survey(ASTContext &Context, MpiHeader &Mpi, Spans &Places,
               const ParseWatcher &Parse, const models::Models &UserModels,
               std::optional<ArrayRef<const Decl *>> Precompiled,
               ir::Unit &Output)
    : Context(Context), Mpi(Mpi), Parse(Parse), UserModels(UserModels),
      Output(Output), Obsolete(Mpi, Places, Output) {
  Entries Wanted(Context, Mpi);
  for (const Decl *D : Precompiled.value_or(ArrayRef<const Decl *>()))
    walk(*D);
  for (const Decl *D : Wanted.list(Precompiled.has_value()))
    walk(*D);
  for (const FunctionDecl *F : Parse.functionsAfterErrors())
    if (F->isInvalidDecl() && F->doesThisDeclarationHaveABody() &&
        Wanted.contains(*F))
      add(*F);
  // Summaries add what they use, which takes in the functions of libraries in
  // system folders as far as the program needs them.
  for (size_t Next = 0; Next < All.size(); ++Next) {
    const Decl &Owner = *All.begin()[Next].first;
    const size_t KnownUses = Output.ObsoleteUses.size();
    Summary Result = summarise(Owner);
    Obsolete.attribute(KnownUses, cast<NamedDecl>(Owner));
    llvm::for_each(Result.Uses, [&](const Decl *D) { All.try_emplace(D); });
    All.begin()[Next].second = std::move(Result);
  }
  // A virtual call may reach any function that overrides the one it names.
  for (const auto &[D, Own] : All)
    if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
      for (const CXXMethodDecl *Base : Method->overridden_methods())
        if (auto *Found = All.find(Base->getCanonicalDecl());
            Found != All.end())
          Found->second.Uses.push_back(D);
  spread(&Summary::IsRelevant);
  if (llvm::any_of(AddressTaken, [&](const Decl *D) {
        return find(*D) && find(*D)->IsRelevant;
      })) {
    for (Summary &Own : llvm::make_second_range(All))
      Own.IsRelevant |= Own.CallsPointer;
    spread(&Summary::IsRelevant);
  }
  spread(&Summary::CallsOut);
}

void Survey::spread(bool Summary::*Flag) {
  llvm::DenseMap<const Decl *, SmallVector<const Decl *, 2>> Users;
  SmallVector<const Decl *, 64> Pending;
  for (const auto &[D, Own] : All)
    if (Own.*Flag)
      Pending.push_back(D);
  if (!Pending.empty())
    for (const auto &[D, Own] : All)
      for (const Decl *Used : Own.Uses)
        Users[Used].push_back(D);
  while (!Pending.empty())
    for (const Decl *User : Users[Pending.pop_back_val()])
      if (!std::exchange(All[User].*Flag, true))
        Pending.push_back(User);
}

const Survey::Summary *Survey::find(const Decl &D) const {
  const auto *Found = All.find(D.getCanonicalDecl());
  return Found == All.end() ? nullptr : &Found->second;
}

static const models::Model *lookUp(const models::Models &Among,
                                   StringRef Name) {
  const auto Found = Among.find(Name);
  return Found == Among.end() ? nullptr : &Found->second;
}

const models::Model *Survey::modelFor(const FunctionDecl &F) const {
  if (const models::Model *Chosen =
          UserModels.empty() ? nullptr
                             : lookUp(UserModels, F.getQualifiedNameAsString()))
    return Chosen;
  if (!F.getIdentifier() || isa<CXXMethodDecl>(F) || isStandard(F) ||
      (find(F) &&
       (F.isDefined() ||
        !Context.getSourceManager().isInSystemHeader(F.getLocation()))))
    return nullptr;
  StringRef Name = F.getName();
  Name.consume_front("__builtin_");
  return lookUp(models::shippedModels(), Name);
}

const models::Model *Survey::wrapperFor(const FunctionDecl &F) const {
  const models::Model *Chosen = UserModels.empty() ? nullptr : modelFor(F);
  return Chosen && Chosen->Routine ? Chosen : nullptr;
}

void Survey::add(const Decl &D) { All.try_emplace(D.getCanonicalDecl()); }

void Survey::walk(const Decl &D) {
  auto WalkTemplate = [&](const auto &Template) {
    walk(*Template.getTemplatedDecl());
    if (Template.isCanonicalDecl())
      for (const Decl *Instance : Template.specializations())
        walk(*Instance);
  };
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    if (Function->hasBody())
      add(D);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (Variable->isFileVarDecl() &&
        Variable->hasDefinition(Context) != VarDecl::DeclarationOnly)
      add(D);
  } else if (const auto *Class = dyn_cast<CXXRecordDecl>(&D)) {
    if (Class->isThisDeclarationADefinition() && !Class->isImplicit())
      for (const Decl *Member : Class->decls())
        walk(*Member);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D)) {
    WalkTemplate(*Template);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(&D)) {
    WalkTemplate(*Template);
  } else if (const auto *Template = dyn_cast<VarTemplateDecl>(&D)) {
    WalkTemplate(*Template);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
    if (Friend->getFriendDecl() && Friend->getFriendDecl()->getAsFunction())
      walk(*Friend->getFriendDecl());
  }
}

Survey::Summary Survey::summarise(const Decl &D) {
  Summary Result{.IsPattern = D.isTemplated()};
  auto Note = [&](const Stmt &Node) { note(Node, Result); };
  auto UseDestructor = [&](QualType Type) {
    if (const CXXRecordDecl *Class =
            Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
        Class && Class->hasDefinition() && Class->getDestructor() &&
        !Class->hasTrivialDestructor() && !isStandard(*Class))
      Result.Uses.push_back(Class->getDestructor()->getCanonicalDecl());
  };

  if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    const VarDecl *Initialized = nullptr;
    Result.Definition =
        Variable->getAnyInitializer(Initialized) ? Initialized : &D;
    forEachNode(Variable->getAnyInitializer(), Note);
  } else if (const FunctionDecl *Function = nullptr;
             cast<FunctionDecl>(D).hasBody(Function)) {
    Result.Definition = Function;
    Result.IsRelevant = Mpi.isOperation(*Function);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Member : Constructor->inits()) {
        Result.ChangesBuffer |=
            Member->isWritten() &&
            BufferVariables::holdsPointer(Member->getMember());
        forEachNode(Member->getInit(), Note);
      }
    if (isa<CXXConstructorDecl>(Function))
      for (const CXXMethodDecl *Method :
           cast<CXXMethodDecl>(Function)->getParent()->methods())
        if (Method->isVirtual() && Method->hasBody())
          add(*Method);
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Function)) {
      for (const FieldDecl *Member : Destructor->getParent()->fields())
        UseDestructor(Member->getType());
      for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
        UseDestructor(Base.getType());
    }
    forEachNode(Function->getBody(), Note);
  } else {
    Result.CallsOut = true;
    return Result;
  }
  Result.HasErrors |= Result.Definition->isInvalidDecl();
  if (const auto *Function = dyn_cast<FunctionDecl>(Result.Definition))
    assessDamage(*Function, Result);
  else if (!Result.HasErrors && cast<VarDecl>(D).getAnyInitializer())
    Result.HasErrors = Parse.hasErrorIn(Result.Definition->getSourceRange());
  return Result;
}

void Survey::assessDamage(const FunctionDecl &F, Summary &Into) {
  // A use of an invalid declaration is dropped without an error of its own.
  if (Parse.isDamaged() && F.getBody())
    Into.Lost = Damage::of(F, Parse.log());
  // The initializers of a constructor are no part of its body.
  if (!F.isImplicit() && (!Into.Lost || isa<CXXConstructorDecl>(F)))
    Into.HasErrors = Into.HasErrors || Parse.hasErrorIn(F.getSourceRange());
  if (!Into.Lost) {
    if (!Into.HasErrors)
      Into.Lost.emplace();
    return;
  }
  for (const size_t Position : Into.Lost->names()) {
    const IdentifierInfo *Name = Parse.log().tokens()[Position].Name;
    LostNames.insert(Name);
    Into.IsRelevant |= Name->getName().starts_with("MPI_");
  }
}

void Survey::noteName(const NamedDecl &Named, SourceLocation Where,
                      Summary &Into) {
  Obsolete.noteName(Named, Where);
  const auto *Function = dyn_cast<FunctionDecl>(&Named);
  if (!Function || Mpi.routine(*Function))
    return;
  const StringRef Name = Named.getIdentifier() ? Named.getName() : "";
  if (isSystemFunction(*Function)) {
    // std::make_unique and its like run the constructors of their arguments.
    if (const TemplateArgumentList *Arguments =
            Function->getTemplateSpecializationArgs();
        Arguments && Name.starts_with("make_") &&
        Arguments->get(0).getKind() == TemplateArgument::Type)
      if (const CXXRecordDecl *Class =
              Arguments->get(0).getAsType()->getAsCXXRecordDecl();
          Class && Class->hasDefinition() && !isStandard(*Class))
        for (const CXXMethodDecl *Method : Class->methods())
          if (isa<CXXConstructorDecl, CXXDestructorDecl>(Method) &&
              !Method->isTrivial())
            Into.Uses.push_back(Method->getCanonicalDecl());
  } else if (!Mpi.declares(*Function) ||
             (Function->hasBody() && Name.starts_with("MPI_"))) {
    if (!Function->isTrivial())
      Into.Uses.push_back(Function->getCanonicalDecl());
  } else if (mpi::concernsIntercommunicators(Name)) {
    Output.UsesIntercommunicators = true;
  } else if (mpi::startsSession(Name)) {
    Output.UsesSessions = true;
  }
}

void Survey::noteCall(const WrittenCall &Call, Summary &Into) {
  LastCallee = Call.Name;
  const models::Model *Stands = wrapperFor(*Call.Callee);
  const mpi::Routine *Row =
      Stands ? Stands->Routine : Mpi.routine(*Call.Callee);
  if (Parse.isDamaged() && (Row || !Call.Callee->isImplicit()))
    MpiNames.insert(Call.Name->getEndLoc());
  if (!Row) {
    if (isa<UnresolvedLookupExpr>(Call.Name))
      noteName(*Call.Callee, Call.Name->getExprLoc(), Into);
    return;
  }
  Into.MpiCalls.push_back({Call.Whole, Row});
  Into.IsRelevant |= Row->isChecked();
  Into.AsksForSize |= Row->Kind == mpi::Action::CommSize;
  Into.ChangesBuffer |= Row->Kind == mpi::Action::CommRank;
  Into.TakesAddresses |= Row->Kind == mpi::Action::GetAddress ||
                         Row->find(mpi::Role::Displacements) != mpi::Absent;
  const auto *Valid = dyn_cast<CallExpr>(Call.Whole);
  if (Stands || !Valid)
    return;
  if (Row->Kind == mpi::Action::Pack &&
      Call.Arguments.size() == Row->Parameters.size())
    Buffers.notePacking(*Valid, *Row);
  Obsolete.noteCall(*Valid, *Call.Callee, *Into.Definition);
}

void Survey::note(const Stmt &Node, Summary &Into) {
  ++Into.Nodes;
  if (const auto *Declares = dyn_cast<DeclStmt>(&Node)) {
    for (const Decl *D : Declares->decls())
      if (D->isInvalidDecl())
        Into.HasErrors = true;
      else if (isa<CXXRecordDecl>(D))
        walk(*D);
    return;
  }
  const auto *E = dyn_cast<Expr>(&Node);
  if (!E)
    return;
  Into.HasErrors |= E->containsErrors();
  Into.ChangesBuffer |= Buffers.changes(*E);
  Texts.note(*E);

  if (Mpi.isDatatype(E->getType())) {
    Into.IsRelevant = true;
    Obsolete.noteHandle(*E);
  }
  if (const std::optional<WrittenCall> Call = asCall(*E)) {
    noteCall(*Call, Into);
  } else if (const auto *Indirect = dyn_cast<CallExpr>(E)) {
    Into.CallsPointer |= passesMessageToPointer(*Indirect, Mpi);
    Into.CallsOut |= Into.CallsPointer;
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
    noteName(*Name->getDecl(), Name->getLocation(), Into);
    if (const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
        Function && Name != LastCallee) {
      if (Mpi.routine(*Function))
        Addressed.insert(Function->getCanonicalDecl());
      else
        AddressTaken.insert(Function);
    }
  } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    noteName(*Member->getMemberDecl(), Member->getMemberLoc(), Into);
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    noteName(*Construct->getConstructor(), E->getExprLoc(), Into);
    if (const CXXDestructorDecl *Destructor =
            Construct->getConstructor()->getParent()->getDestructor())
      noteName(*Destructor, E->getExprLoc(), Into);
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    if (const QualType Type = Delete->getDestroyedType(); !Type.isNull())
      if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
          Class && Class->hasDefinition() && Class->getDestructor())
        noteName(*Class->getDestructor(), E->getExprLoc(), Into);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    if (const FunctionTemplateDecl *Generic =
            Lambda->getDependentCallOperator())
      walk(*Generic);
    else
      add(*Lambda->getCallOperator());
  } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    Into.TakesAddresses |= Cast->getCastKind() == CK_PointerToIntegral;
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    Into.IsRelevant |= Mpi.isAddressDifference(*Binary);
  }
}

#include "frontend/clang/FunctionLowering.h"
#include "frontend/clang/LlvmVersion.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using ir::Access;
using ir::Opcode;
using ir::Register;

/// Arrays of objects up to this length are constructed one by one.
static constexpr uint64_t ShortArray = 8;

Register FunctionLowering::temporary(const Expr &E, bool OutlivesExpression) {
  const QualType Type = E.getType();
  const ir::Index Variable = newVariable(Type);
  Output.Variables[Variable].Declared = Unit.Places.place(E.getBeginLoc());
  B.perform({.Kind = Opcode::Declare, .Entry = Variable});
  initialize(B.local(Variable), Type, &E);
  (OutlivesExpression ? Cleanups : Temporaries)
      .push_back({Variable, Type.isDestructedType() ? Type : QualType(),
                  InConditional});
  return B.local(Variable);
}

void FunctionLowering::copyObject(Register To, Register From, QualType Type) {
  if (!Layouts::isLaidOut(Type))
    return B.forget(To);
  // A derived class may keep members in the padding at the end of its base.
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->isEmpty())
    B.copy(To, From,
           B.integer(
               Context.getTypeInfoDataSizeInChars(Type).Width.getQuantity()));
}

void FunctionLowering::initialize(Register Place, QualType Type,
                                  const Expr *Init) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (!Init)
    return;
  if (skipsTooDeep(*Init))
    B.forget(Place);
  else if (Type->isDependentType() || isUnresolved(*Init))
    initializeUnresolved(Place, Type, *Init);
  else if (isAggregate(Type))
    initializeAggregate(Place, Type, *Init);
  else
    store(Place, value(Init), Type);
}

/// The expression that \p E merely wraps, or null.
static const Expr *wrappedBy(const Expr &E) {
  if (isa<ParenExpr, FullExpr, CXXBindTemporaryExpr>(E))
    return cast<Expr>(*E.child_begin());
  if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(&E))
    return Argument->getExpr();
  if (const auto *Member = dyn_cast<CXXDefaultInitExpr>(&E))
    return Member->getExpr();
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&E))
    return Literal->getInitializer();
  if (const auto *List = dyn_cast<InitListExpr>(&E);
      List && (List->isTransparent() || List->isStringLiteralInit()))
    return List->getInit(0);
  if (const auto *Cast = dyn_cast<CastExpr>(&E);
      Cast && (Cast->getCastKind() == CK_NoOp ||
               Cast->getCastKind() == CK_ConstructorConversion ||
               Cast->getCastKind() == CK_UserDefinedConversion))
    return Cast->getSubExpr();
  // Before C++17, the AST shows the copies that every compiler leaves out.
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(&E);
      Copy && Copy->isElidable())
    if (const auto *Source =
            dyn_cast<MaterializeTemporaryExpr>(Copy->getArg(0)))
      return Source->getSubExpr();
  return nullptr;
}

void FunctionLowering::initializeAggregate(Register Place, QualType Type,
                                           const Expr &Init) {
  if (const Expr *Inner = wrappedBy(Init))
    return initialize(Place, Type, Inner);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Init))
    return construct(Place, Type, *Construct);
  if (const auto *List = dyn_cast<InitListExpr>(&Init))
    return initializeList(Place, *List);
  if (isa<ImplicitValueInitExpr>(Init))
    return B.zero(Place, sizeOf(Type));
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&Init))
    return initializeFields(
        Place, *Lambda->getLambdaClass(),
        Arguments(Lambda->capture_init_begin(), Lambda->capture_init_end()));
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Init))
    return conditional(*Choice,
                       [&](const Expr *Arm) { initialize(Place, Type, Arm); });
  if (const auto *Call = dyn_cast<CallExpr>(&Init); Call && Call->isPRValue()) {
    call(*Call, Place);
    return;
  }
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&Init)) {
    const Container Owner{Place, Type, classify(Type)};
    setData(Owner, value(List->getSubExpr()));
    const ConstantArrayType *Array =
        Context.getAsConstantArrayType(List->getSubExpr()->getType());
    return setLength(Owner,
                     Array ? B.integer(Array->getZExtSize()) : B.unknown());
  }
  if (!isa<StringLiteral>(Init) &&
      (Init.isGLValue() || isa<MemberExpr, ImplicitCastExpr>(Init)))
    return copyObject(Place, valueOfKind(Init), Type);
  if (!isa<StringLiteral>(Init))
    valueOfKind(Init);
  B.forget(Place, sizeOf(Type));
}

void FunctionLowering::initializeFields(Register Place,
                                        const RecordDecl &Record,
                                        Arguments Inits) {
  auto Initialize = [&](Register Part, QualType Type) {
    const Expr *Init = compat::consumeFront(Inits);
    const llvm::SaveAndRestore Object(
        InitializedObject,
        isa_and_nonnull<CXXDefaultInitExpr>(Init) ? Place : InitializedObject);
    initialize(Part, Type, Init);
  };
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Inits.empty())
        Initialize(base(Place, *Class, *Base.getType()->getAsCXXRecordDecl()),
                   Base.getType());
  for (const FieldDecl *Field : Record.fields()) {
    if (Inits.empty() || Field->isUnnamedBitField())
      continue;
    if (Field->isBitField())
      value(compat::consumeFront(Inits));
    else
      Initialize(member(Place, *Field), Field->getType());
  }
}

void FunctionLowering::initializeList(Register Place,
                                      const InitListExpr &List) {
  const QualType Type = List.getType();
  if (List.getNumInits() > ir::LongestList || !Layouts::isLaidOut(Type))
    return B.forget(Place);
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    const QualType Each = Array->getElementType();
    const Expr *Filler = List.getArrayFiller();
    if (Filler && !Each.isTrivialType(Context))
      B.forget(Place, sizeOf(Type));
    else if (Filler)
      B.zero(Place, sizeOf(Type));
    for (auto [Position, Init] : llvm::enumerate(List.inits()))
      initialize(element(Place, Each, B.integer(Position)), Each, Init);
  } else if (const FieldDecl *Chosen = List.getInitializedFieldInUnion()) {
    B.forget(Place, sizeOf(Type));
    if (List.getNumInits() == 1 && !Chosen->isBitField())
      initialize(member(Place, *Chosen), Chosen->getType(), List.getInit(0));
  } else if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    initializeFields(Place, *Record, List.inits());
  }
}

void FunctionLowering::forEachElement(
    Register Array, QualType Type,
    llvm::function_ref<void(Register, QualType)> Each) {
  const ConstantArrayType *Known = Context.getAsConstantArrayType(Type);
  if (Known && Context.getConstantArrayElementCount(Known) <= ShortArray) {
    const QualType Inner = Context.getBaseElementType(Type);
    for (uint64_t N = 0; N < Context.getConstantArrayElementCount(Known); ++N)
      Each(element(Array, Inner, B.integer(N)), Inner);
    return;
  }
  B.forget(Array);
}

void FunctionLowering::construct(Register Place, QualType Type,
                                 const CXXConstructExpr &E) {
  const CXXConstructorDecl &Constructor = *E.getConstructor();
  // Clang drops initializers of a class that has errors.
  if (Constructor.getParent()->isInvalidDecl())
    B.forget(Place);
  if (E.requiresZeroInitialization() && !Constructor.getParent()->isEmpty())
    B.zero(Place, sizeOf(Type));
  if (Constructor.isTrivial()) {
    if (E.getNumArgs() == 1)
      copyObject(Place, value(E.getArg(0)), Type);
    return;
  }
  if (Type->isArrayType())
    return forEachElement(Place, Type, [&](Register Each, QualType Inner) {
      construct(Each, Inner, E);
    });
  if (constructStandard({Place, Type, classify(Type)}, E))
    return;

  ir::Call C = callOf(&Constructor);
  // A class of the library writes nothing but itself.
  if (C.Kind == ir::Call::Form::Library)
    B.forget(Place, sizeOf(Type));
  else
    C.Arguments.push_back({Place, Access::Write});
  addArguments(C, Arguments(E.getArgs(), E.getNumArgs()));
  emit(std::move(C), &E, Context.VoidTy);
}

void FunctionLowering::installVirtualTable(const CXXRecordDecl &Class) {
  const QualType Type = compat::typeOf(Class);
  if (!Class.isDynamicClass() || !Layouts::isLaidOut(Type))
    return;
  const ir::Index Table = Unit.virtualTable(Class);
  if (Table != ir::NoIndex)
    B.store(This, globalAddress(Table), pointerLayout());
  // The constructors of the other bases have left their own tables, which know
  // nothing of what this class overrides.
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Class);
  for (const CXXBaseSpecifier &Specifier : Class.bases())
    if (const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
        !Specifier.isVirtual() && Base->isDynamicClass() &&
        Base != Layout.getPrimaryBase())
      B.forget(base(This, Class, *Base), sizeOf(Context.VoidPtrTy));
}

void FunctionLowering::initializeMembers(
    const CXXConstructorDecl &Constructor) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  for (const CXXCtorInitializer *Member : Constructor.inits()) {
    const Expr *Init = Member->getInit();
    Register Place = This;
    QualType Type = compat::typeOf(Class);
    if (Member->isBaseInitializer()) {
      // Arguments with errors leave the initializer without a type.
      Type = QualType(Member->getBaseClass(), 0);
      // Only the most derived class knows where a virtual base lies.
      Place = Member->isBaseVirtual()
                  ? B.unknown(pointerLayout())
                  : base(This, Class, *Type->getAsCXXRecordDecl());
    } else if (const FieldDecl *Field = Member->getAnyMember()) {
      if (const IndirectFieldDecl *Nested = Member->getIndirectMember())
        for (const NamedDecl *Link : Nested->chain().drop_back())
          Place = member(Place, *clang::cast<FieldDecl>(Link));
      Place = Field->isBitField() ? B.unknown() : member(Place, *Field);
      Type = Field->getType();
    }
    inFullExpression([&] {
      if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Init)) {
        ir::Call C = callOf(Inherited->getConstructor());
        C.Arguments.push_back({Place, Access::Write});
        for (Register R = This + 1; R < Output.Parameters.size(); ++R)
          C.Arguments.push_back({R, Access::Write});
        emit(std::move(C), Init, Context.VoidTy);
      } else if (Init->getType().isNull()) {
        handOver(*Init);
        B.forget(Place);
      } else {
        initialize(Place, Type, Init);
      }
    });
  }
  installVirtualTable(Class);
}

void FunctionLowering::destroy(Register Place, QualType Type, ir::Span Where) {
  if (!Type.isDestructedType())
    return;
  if (Type->isArrayType())
    return forEachElement(Place, Type, [&](Register Each, QualType Inner) {
      destroy(Each, Inner, Where);
    });
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || isStandard(*Class))
    return destroyStandard({Place, Type, classify(Type)}, Where);
  ir::Call C = callOf(Class->getDestructor());
  C.Where = Where;
  C.Arguments.push_back({Place, Access::Write});
  emit(std::move(C), nullptr, Context.VoidTy);
}

void FunctionLowering::destroyMembers(const CXXRecordDecl &Class) {
  if (Class.isUnion())
    return;
  const auto Fields = llvm::to_vector(Class.fields());
  for (const FieldDecl *Field : llvm::reverse(Fields))
    if (Field->getType().isDestructedType())
      destroy(member(This, *Field), Field->getType(),
              Unit.Places.place(Field->getLocation()));
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class.bases()))
    if (!Base.isVirtual())
      destroy(base(This, Class, *Base.getType()->getAsCXXRecordDecl()),
              Base.getType(), Output.Where);
}

Register FunctionLowering::newExpression(const CXXNewExpr &E) {
  const QualType Type = E.getAllocatedType();
  const FunctionDecl *Allocator = E.getOperatorNew();
  const bool InPlace =
      Allocator && Allocator->isReservedGlobalPlacementOperator();
  // Clang takes an array whose length it cannot read for one element.
  if (!E.isArray() && Unit.Parse.isDamaged())
    if (const std::optional<size_t> Last = Unit.Parse.log().positionOf(
            E.getAllocatedTypeSourceInfo()->getTypeLoc().getEndLoc());
        Last && Unit.Parse.log().kindAt(*Last + 1) == tok::l_square)
      return B.view(B.unknown(pointerLayout()), layoutOf(Type),
                    ir::ViewKind::Cast);
  Register Bytes = sizeOf(Type);
  if (const std::optional<const Expr *> Length = E.getArraySize())
    Bytes = B.binary(ir::Operator::Multiply, value(*Length), Bytes);
  Register Place = InPlace ? value(E.getPlacementArg(0))
                           : B.allocate(Bytes, ir::AllocationKind::Unset,
                                        Unit.Places.place(E.getBeginLoc()));
  Place = B.view(Place, layoutOf(Type), ir::ViewKind::Cast);

  const Expr *Init = E.getInitializer();
  if (!E.isArray()) {
    initialize(Place, Type, Init);
  } else if (Init && Type.isTrivialType(Context)) {
    const auto *Construct = dyn_cast<CXXConstructExpr>(Init);
    if (!Construct || Construct->requiresZeroInitialization())
      B.zero(Place, Bytes);
    if (const auto *List = dyn_cast<InitListExpr>(Init))
      initializeList(Place, *List);
  } else if (Init) {
    B.forget(Place, Bytes);
  }
  return Place;
}

void FunctionLowering::deleteObject(Register Pointer, QualType Type,
                                    bool IsArray, ir::Span Where) {
  const CXXRecordDecl *Class =
      Layouts::isLaidOut(Type) ? Type->getAsCXXRecordDecl() : nullptr;
  if (Class && !Class->hasTrivialDestructor()) {
    const CXXDestructorDecl *Destructor = Class->getDestructor();
    if (IsArray || !Destructor)
      B.forget(Pointer);
    else
      B.choose(Pointer, [&] {
        if (!Destructor->isVirtual())
          return destroy(Pointer, Type, Where);
        ir::Call C{.Arguments = {{Pointer, Access::Write}}, .Where = Where};
        dispatch(C, Pointer, *Destructor);
        emit(std::move(C), nullptr, Context.VoidTy);
      });
  } else if (!Layouts::isLaidOut(Type)) {
    B.forget(Pointer);
  }
  B.release(Pointer, Where);
}

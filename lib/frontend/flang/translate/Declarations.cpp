#include "flang/Semantics/tools.h"
#include "frontend/flang/lower/Bindings.h"
#include "frontend/flang/translate/Categories.h"
#include "frontend/flang/translate/Translator.h"
#include "mpi/FortranNames.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mpitc;
using namespace mpitc::fortran;
using Fortran::common::TypeCategory;
using layout::Kind;
using llvm::StringRef;
using semantics::Attr;
using Home = Entity::Home;
using ScopeKind = semantics::Scope::Kind;

Translator::Translator(semantics::SemanticsContext &Context, Sources &Places,
                       Damage &Damaged,
                       const llvm::StringMap<std::string> &Origins,
                       const models::Models &UserModels, Tree &Translated,
                       ir::Unit &Output)
    : Context(Context), Places(Places), Damaged(Damaged), Origins(Origins),
      UserModels(UserModels), Translated(Translated), Output(Output) {
  Translated.Pointer =
      &newType(Kind::Pointer, Output.Machine.Pointer.Size, "type(c_ptr)");
  Translated.Index = scalarType(TypeCategory::Integer, 8);
  Translated.Handle =
      &newType(Kind::Datatype, Output.HandleSize, "type(MPI_Datatype)");
  Translated.Opaque = &newType(Kind::Opaque, layout::UnknownSize, "");
}

/// Whether \p Name is a kind from iso_c_binding, or may be defined as one. A
/// module file keeps only the value of a constant, and what the module uses.
static bool mayBeKindOfC(StringRef Name, const semantics::Scope &In) {
  const semantics::Symbol *Named = In.FindSymbol({Name.data(), Name.size()});
  return Name.starts_with("c_") ||
         (Named && semantics::IsNamedConstant(Named->GetUltimate()) &&
          llvm::any_of(Named->GetUltimate().owner(), [](const auto &Entry) {
            return textOf(Entry.first).starts_with("c_") &&
                   semantics::IsNamedConstant(Entry.second->GetUltimate());
          }));
}

layout::Type &Translator::newType(Kind Category, int64_t Size,
                                  std::string Name) {
  return Output.Types.emplace_back(
      layout::Type{.Kind = Category,
                   .Size = Size,
                   .Name = Name,
                   .Canonical = std::move(Name),
                   .Language = layout::Language::Fortran});
}

const layout::Type *Translator::scalarType(TypeCategory Category, int KindValue,
                                           bool IsInteroperable) {
  const layout::Type *&Known =
      Scalars[{int(Category), KindValue, IsInteroperable}];
  if (Known)
    return Known;
  const auto [Class, Name] =
      Category == TypeCategory::Character && KindValue != 1
          ? IntrinsicType()
          : intrinsicType(Category);
  const bool IsPlain = KindValue == (Class == Kind::Char ? 1 : 4);
  layout::Type &Scalar = newType(
      Class, Context.targetCharacteristics().GetByteSize(Category, KindValue),
      IsPlain ? Name : llvm::formatv("{0}({1})", Name, KindValue).str());
  // Flags may have changed the default kind, which messages then point out.
  if (KindValue == Context.GetDefaultKind(Category) && Class != Kind::Complex)
    Scalar.Name = Name;
  // The last two kinds exist for C's sake, and MPI has no other name for them.
  if (IsInteroperable || KindValue == 10 ||
      (Class == Kind::Bool && KindValue == 1))
    Scalar.Language = layout::Language::Both;
  if (Class == Kind::Complex)
    Scalar.Element = scalarType(TypeCategory::Real, KindValue, IsInteroperable);
  return Known = &Scalar;
}

const layout::Type *Translator::recordType(const semantics::Scope &Components) {
  if (const auto [Known, IsNew] = Records.try_emplace(&Components); !IsNew)
    return Known->second;
  const Symbol *Declared = Components.GetSymbol();
  if (!Declared || Damaged.isDamaged(*Declared) || !Components.alignment())
    return nullptr;
  const StringRef Name = textOf(Declared->name());
  const std::optional<parser::CharBlock> Module = Declared->owner().GetName();
  if (Name == "__builtin_c_ptr" || Name == "__builtin_c_funptr")
    return Records[&Components] = Translated.Pointer;
  if (Module && isMpiModule(textOf(*Module)) && Name != "mpi_status")
    return Records[&Components] =
               Name == "mpi_datatype"
                   ? Translated.Handle
                   : &newType(Kind::Signed, Output.HandleSize,
                              "type(MPI_" + Name.substr(4, 1).upper() +
                                  Name.drop_front(5).str() + ")");

  layout::Type &Record =
      newType(Kind::Record, Components.size(), ("type(" + Name + ")").str());
  Records[&Components] = &Record;
  for (const parser::CharBlock Each :
       Declared->get<semantics::DerivedTypeDetails>().componentNames()) {
    const auto Found = Components.find(Each);
    if (Found == Components.end())
      continue;
    const Symbol &Component = *Found->second;
    const layout::Type *Layout =
        Component.has<semantics::ObjectEntityDetails>()
            ? entity(Component).Declared.Type
            : &newType(Kind::Pointer, Component.size(), "procedure, pointer");
    if (Damaged.isDamaged(Component) || Layout->Size == layout::UnknownSize) {
      Record = *Translated.Opaque;
      return Records[&Components] = nullptr;
    }
    if (Layout->hasSize())
      Record.Fields.push_back({Each.ToString(), int64_t(Component.offset()),
                               Layout,
                               Component.test(Symbol::Flag::ParentComp)
                                   ? layout::Field::Role::Base
                                   : layout::Field::Role::Member});
    // Types of one name in two scopes are the same if their components are.
    Record.Canonical += " " + Each.ToString();
  }
  llvm::sort(Record.Fields, [](const layout::Field &A, const layout::Field &B) {
    return A.Offset < B.Offset;
  });
  return &Record;
}

const layout::Type *
Translator::typeOf(const std::optional<evaluate::DynamicType> &Type,
                   bool IsInteroperable) {
  if (!Type || Type->IsUnlimitedPolymorphic() ||
      Type->IsTypelessIntrinsicArgument())
    return nullptr;
  if (Type->category() != TypeCategory::Derived)
    return scalarType(Type->category(), Type->kind(), IsInteroperable);
  const semantics::Scope *Components = Type->GetDerivedTypeSpec().scope();
  // A polymorphic object may be of any extension.
  return Components && !Type->IsPolymorphic() ? recordType(*Components)
                                              : nullptr;
}

const layout::Type *Translator::storageOf(const Symbol &S, const Entity &E) {
  if (E.HasDescriptor) {
    const std::string Subject = E.Element ? E.Element->Name : "class";
    return &newType(
        E.Lives != Home::Component ? Kind::Opaque
        : E.IsAllocatable          ? Kind::Owner
                                   : Kind::Pointer,
        S.size() ? int64_t(S.size()) : layout::UnknownSize,
        Subject + (E.IsAllocatable ? layout::AllocatableSuffix : ", pointer"));
  }
  if (!E.Element ||
      (E.Dimensions.empty() && (!E.IsString || numberOf(E.Length) == 1)))
    return E.Element ? E.Element : Translated.Opaque;

  std::optional<int64_t> Count = E.IsString ? numberOf(E.Length) : 1;
  std::string Name =
      E.IsString ? "character(" + (Count ? std::to_string(*Count) : "*") + ")"
                 : E.Element->Name;
  for (const auto [Position, Given] : llvm::enumerate(E.Dimensions)) {
    const std::optional<int64_t> Lower =
                                     Given.Lower ? numberOf(Given.Lower) : 1,
                                 Upper = numberOf(Given.Upper);
    Name += Position ? "," : ", dimension(";
    Name += !Lower || !Upper
                ? ":"
                : (Lower == 1 ? "" : std::to_string(*Lower) + ":") +
                      std::to_string(*Upper);
    const std::optional<int64_t> Span =
        Lower && Upper ? llvm::checkedSub(*Upper, *Lower) : std::nullopt;
    Count =
        Count && Span
            ? llvm::checkedMulAdd(*Count, std::max<int64_t>(*Span, -1), *Count)
            : std::nullopt;
  }
  const std::optional<int64_t> Size =
      Count ? llvm::checkedMul(*Count, E.Element->Size) : std::nullopt;
  layout::Type &Array = newType(Kind::Array, Size.value_or(layout::UnknownSize),
                                Name + (E.Dimensions.empty() ? "" : ")"));
  Array.Element = E.Element;
  return &Array;
}

std::string Translator::linkName(const Symbol &S) {
  // Two programs may each have a module of one name, in different files.
  const semantics::Scope *In = &S.owner();
  if (const auto *Body = S.detailsIf<semantics::SubprogramDetails>();
      Body && Body->moduleInterface())
    In = &Body->moduleInterface()->owner();
  if (In->kind() != ScopeKind::Module || !In->GetName())
    return {};
  const StringRef Module = textOf(*In->GetName());
  return llvm::formatv("{0}:{1}:{2}",
                       Origins.lookup(Origins.contains(Module) ? Module : ""),
                       Module, textOf(S.name()));
}

static bool isEquivalenced(const semantics::Symbol &S) {
  return semantics::FindEquivalenceSet(S);
}

const Entity &Translator::commonBlock(const Symbol &Block) {
  if (const Entity *Known = Entities.lookup(&Block))
    return *Known;
  Entity &E = *(Entities[&Block] = &Translated.Entities.emplace_back(
                    Entity{.Lives = Home::Static, .IsCommon = true}));
  E.LinkName = "/" + Block.name().ToString() + "/";
  layout::Type &Record =
      newType(Kind::Record, Block.size(), "common " + E.LinkName);
  E.Declared = {E.LinkName, &Record};
  const auto Members = llvm::make_pointee_range(
      Block.get<semantics::CommonBlockDetails>().objects());
  if (llvm::any_of(Members, [&](const Symbol &Member) {
        return Damaged.isDamaged(Member) || isEquivalenced(Member);
      })) {
    E.Lives = Home::Unknown;
    return E;
  }
  for (const Symbol &Member : Members) {
    const ir::Variable &Own = entity(Member).Declared;
    if (Own.Type->hasSize())
      Record.Fields.push_back({Own.Name, int64_t(Member.offset()), Own.Type});
    // Each procedure declares the block anew, under names of its own.
    Record.Canonical += " " + Own.Type->Canonical;
    if (!E.Declared.Declared.File)
      E.Declared.Declared = Own.Declared;
  }
  return E;
}

void Translator::findHome(const Symbol &S, Entity &E) {
  const auto &Object = S.get<semantics::ObjectEntityDetails>();
  E.Offset = S.offset();
  if (S.owner().IsDerivedType()) {
    E.Lives = Home::Component;
  } else if (S.attrs().test(Attr::PARAMETER) && Object.init()) {
    // Flang folds all but the elements that are chosen at run time.
    E.Lives = Home::Static;
    E.IsDefined = E.IsConstant = true;
  } else if (isEquivalenced(S) || S.test(Symbol::Flag::CrayPointee) ||
             Object.IsAssumedRank() || S.attrs().test(Attr::PARAMETER) ||
             textOf(S.name()).ends_with("_ignore")) {
    E.Lives = Home::Unknown;
  } else if (Object.commonBlock()) {
    E.Lives = Home::Common;
  } else if (Object.isDummy()) {
    E.Lives = Home::Dummy;
  } else if (S.owner().kind() == ScopeKind::Module || Object.init() ||
             S.test(Symbol::Flag::InDataStmt) ||
             (S.owner().kind() != ScopeKind::MainProgram &&
              semantics::IsSaved(S))) {
    E.Lives = Home::Static;
    E.LinkName = linkName(S);
    E.IsDefined = Places.isOwn(S.name().begin());
  } else {
    E.Lives = Home::Local;
  }
}

/// Of an array whose bounds are not known.
void Translator::keepElements(const Symbol &S, Entity &E) {
  if (E.HasDescriptor || S.owner().IsDerivedType() || isEquivalenced(S))
    return;
  E.Element = typeOf(evaluate::DynamicType::From(S), /*IsInteroperable=*/true);
  if (!semantics::IsDummy(S) || E.IsAssumedShape)
    return;
  E.Lives = Home::Dummy;
  for (Bounds &Each : E.Dimensions)
    Each.Lower = &newExpression({});
}

bool Translator::isProcedureVariable(const Symbol &S) {
  return semantics::IsProcedurePointer(S) ||
         (semantics::IsDummy(S) && semantics::IsProcedure(S));
}

bool Translator::isVariable(const Symbol &S) {
  return S.has<semantics::ObjectEntityDetails>()
             ? !S.attrs().test(Attr::PARAMETER)
             : &S == &S.GetUltimate() && isProcedureVariable(S);
}

void Translator::declareProcedureVariable(const Symbol &S, Entity &E) {
  if (Damaged.isDamaged(S) || semantics::IsFunctionResult(S))
    return;
  E.Element = E.Declared.Type = Translated.Pointer;
  const auto *Details = S.detailsIf<semantics::ProcEntityDetails>();
  const std::optional<const Symbol *> Initial =
      Details ? Details->init() : std::nullopt;
  if (S.owner().IsDerivedType()) {
    E.Offset = S.offset();
    E.Record = recordType(S.owner());
    E.Lives = E.Record ? Home::Component : Home::Unknown;
  } else if (semantics::IsDummy(S)) {
    E.Lives = Home::Dummy;
  } else if (S.owner().kind() == ScopeKind::Module || Initial ||
             semantics::IsSaved(S)) {
    E.Lives = Home::Static;
    E.LinkName = linkName(S);
    E.IsDefined = Places.isOwn(S.name().begin());
    if (E.IsDefined && Initial && *Initial)
      E.Initial = &newExpression({.Kind = Expression::Form::Procedure,
                                  .Type = Translated.Pointer,
                                  .Callee = procedure(**Initial)});
  } else {
    E.Lives = Home::Local;
  }
}

Entity &Translator::entity(const Symbol &Any) {
  const Symbol &S = Any.GetUltimate();
  if (Entity *Known = Entities.lookup(&S))
    return *Known;
  Entity &E = *(Entities[&S] = &Translated.Entities.emplace_back());
  Symbols[&E] = &S;
  E.Declared = {Places.spelling(textOf(S.name())).str(), Translated.Opaque,
                Places.place(S.name().begin())};
  if (isProcedureVariable(S)) {
    declareProcedureVariable(S, E);
    return E;
  }
  E.Dimensions.resize(S.Rank());
  const std::optional<evaluate::DynamicType> Type =
      evaluate::DynamicType::From(S);
  E.IsString = Type && Type->category() == TypeCategory::Character;
  E.IsAllocatable = S.attrs().test(Attr::ALLOCATABLE);
  E.HasDescriptor = E.IsAllocatable || S.attrs().test(Attr::POINTER);
  const auto *Object = S.detailsIf<semantics::ObjectEntityDetails>();
  // These two decide how it is passed, whatever else is wrong with it.
  E.IsAssumedShape = Object && !E.HasDescriptor && Object->IsAssumedShape();
  if (Damaged.isDamaged(S)) {
    if (Damaged.lacksOnlyShape(S))
      keepElements(S, E);
    return E;
  }

  const bool IsInteroperable =
      (S.owner().IsDerivedType() && S.owner().GetSymbol() &&
       S.owner().GetSymbol()->attrs().test(Attr::BIND_C)) ||
      llvm::any_of(namesIn(Places.statementAt(S.name().begin())),
                   [&](StringRef Name) {
                     return Name.begin() < S.name().begin() &&
                            mayBeKindOfC(Name, S.owner());
                   });
  E.Element = typeOf(Type, IsInteroperable);
  // An associate name is a pointer to a section, or a variable for a value.
  if (const auto *Associated = S.detailsIf<semantics::AssocEntityDetails>();
      Associated && Associated->expr() && !Associated->isTypeGuard() &&
      !Associated->rank() && E.Element) {
    E.HasDescriptor = evaluate::IsVariable(*Associated->expr());
    E.IsAllocatable = false;
    if (E.HasDescriptor || (E.Dimensions.empty() && !E.IsString)) {
      E.Lives = Home::Local;
      E.Declared.Type = storageOf(S, E);
    }
  }
  if (!Object)
    return E;
  if (const semantics::EquivalenceSet *Shared =
          semantics::FindEquivalenceSet(S);
      Shared &&
      llvm::any_of(*Shared, [&](const semantics::EquivalenceObject &Other) {
        return evaluate::DynamicType::From(Other.symbol) != Type;
      }))
    E.Element = nullptr;
  findHome(S, E);
  for (const auto [Own, Given] : llvm::zip(E.Dimensions, Object->shape()))
    Own = {expression(Given.lbound().GetExplicit()),
           expression(Given.ubound().GetExplicit())};
  if (E.IsString && Type->charLengthParamValue()
          ? Type->charLengthParamValue()->isExplicit()
          : E.IsString)
    E.Length = expression(Type->GetCharLength());
  E.IsByValue = S.attrs().test(Attr::VALUE) && !S.attrs().test(Attr::OPTIONAL);
  E.IsInput = S.attrs().test(Attr::INTENT_IN) && !E.HasDescriptor;
  E.IsContiguous = S.attrs().test(Attr::CONTIGUOUS);
  E.IsOutput = S.attrs().test(Attr::INTENT_OUT);
  if (Type && Type->category() == TypeCategory::Derived) {
    E.HasDefaults = E.IsFinalized = Type->IsPolymorphic();
    // Flang's own answers take time exponential in the depth of the type.
    if (const semantics::Scope *Components =
            Type->IsUnlimitedPolymorphic()
                ? nullptr
                : Type->GetDerivedTypeSpec().GetScope()) {
      E.IsFinalized |= !Type->GetDerivedTypeSpec()
                            .typeSymbol()
                            .get<semantics::DerivedTypeDetails>()
                            .finals()
                            .empty();
      for (const Symbol &Each : Components->GetSymbols())
        if (const auto *Part =
                Each.detailsIf<semantics::ObjectEntityDetails>()) {
          const Entity &Own = entity(Each);
          const bool Owns = !Each.attrs().test(Attr::POINTER);
          E.HasDefaults |= Part->init() ||
                           Each.test(Symbol::Flag::InDataStmt) ||
                           Own.IsAllocatable || (Owns && Own.HasDefaults);
          E.IsFinalized |= Owns && Own.IsFinalized;
        }
    }
  }
  E.Declared.Type = storageOf(S, E);

  if (E.Lives == Home::Component) {
    E.Record = recordType(S.owner());
    E.Lives = E.Record ? Home::Component : Home::Unknown;
  } else if (E.Lives == Home::Common) {
    E.Block = &commonBlock(*Object->commonBlock());
    // An array of one element at the end stands for the rest of a longer block.
    const bool IsOpen = !E.Dimensions.empty() &&
                        numberOf(E.Dimensions.back().Upper) == 1 &&
                        S.offset() + S.size() == Object->commonBlock()->size();
    E.Lives = E.Block->Lives == Home::Unknown || IsOpen ? Home::Unknown
                                                        : Home::Common;
  }
  if ((E.IsDefined || E.Record) && Object->init() && E.Element &&
      (E.Element->isInteger() || E.Element == Translated.Handle) &&
      !E.IsString && !E.HasDescriptor)
    E.Initial = &expression(*Object->init());
  return E;
}

const Procedure &Translator::libraryProcedure(StringRef Name) {
  Procedure *&Known = LibraryProcedures[Name];
  if (!Known)
    Known = &Translated.Procedures.emplace_back(
        Procedure{.Kind = Procedure::Form::Library, .Name = Name.str()});
  return *Known;
}

std::string Translator::familyOf(const Symbol &Binding) {
  const semantics::Scope *First = &Binding.owner();
  for (const semantics::Scope *Type = First; Type;
       Type = Type->GetDerivedTypeParent())
    if (Type->find(Binding.name()) != Type->end())
      First = Type;
  return First->GetName().value_or(parser::CharBlock()).ToString() + "%" +
         Binding.name().ToString();
}

Procedure *Translator::procedure(const Symbol &Any) {
  const Symbol &S = Any.GetUltimate();
  return semantics::IsDummy(S) || semantics::IsProcedurePointer(S) ||
                 S.has<semantics::GenericDetails>()
             ? nullptr
             : &declaredProcedure(S);
}

const Procedure *Translator::interfaceOf(const Symbol &S) {
  const Symbol *Described = semantics::FindSubprogram(S);
  if (Damaged.isDamaged(S) ||
      (Described ? Damaged.isDamaged(*Described) : S.HasExplicitInterface()))
    return nullptr;
  const Procedure &Interface =
      declaredProcedure(Described ? Described->GetUltimate() : S);
  return Interface.Kind == Procedure::Form::Own && !Interface.Host ? &Interface
                                                                   : nullptr;
}

Procedure &Translator::declaredProcedure(const Symbol &S) {
  const auto *Details = S.detailsIf<semantics::SubprogramDetails>();
  if (Procedure *Known = Procedures.lookup(&S))
    return *Known;
  Procedure &P =
      *(Procedures[&S] = &Translated.Procedures.emplace_back(
            Procedure{.Name = Places.spelling(textOf(S.name())).str()}));
  const StringRef Name = textOf(S.name());
  const bool IsExternal =
      !Details || (Details->isInterface() && !S.attrs().test(Attr::MODULE));

  if (IsExternal && (Name.starts_with("mpi_") || Name.starts_with("pmpi_"))) {
    P.Routine = findMpiRoutine(Name);
    P.Other = P.Routine ? nullptr : mpi::findOtherRoutine(Name);
    P.Inputs = P.Other ? P.Other->Inputs : 0;
    P.Kind = Name == "mpi_sizeof"   ? Procedure::Form::SizeOf
             : P.Routine || P.Other ? Procedure::Form::Mpi
                                    : Procedure::Form::Own;
    const std::string InC = mpi::routineNameInC(Name);
    Output.UsesIntercommunicators |= mpi::concernsIntercommunicators(InC);
    Output.UsesSessions |= mpi::startsSession(InC);
  }
  if (S.attrs().test(Attr::INTRINSIC) ||
      (!S.owner().IsTopLevel() && S.owner().parent().IsIntrinsicModules()))
    P.Kind = Procedure::Form::Library;
  // A statement function changes nothing.
  if (Details && Details->stmtFunction())
    std::tie(P.Kind, P.Inputs) =
        std::pair(Procedure::Form::Library, ~uint64_t(0));

  P.LinkName = IsExternal || S.owner().IsGlobal()
                   ? (ir::FortranPrefix + Name + "_").str()
                   : linkName(S);
  if (!IsExternal && (S.owner().kind() == ScopeKind::Subprogram ||
                      S.owner().kind() == ScopeKind::MainProgram))
    P.Host = Hosts.lookup(&S.owner());
  P.HasInterface = Details;
  if (Details)
    for (const Symbol *Dummy : Details->dummyArgs()) {
      const bool IsData = Dummy && Dummy->has<semantics::ObjectEntityDetails>();
      P.Dummies.push_back(IsData || (Dummy && isProcedureVariable(*Dummy))
                              ? &entity(*Dummy)
                              : nullptr);
      P.IsDispatched |=
          IsData && Dummy->GetType() &&
          Dummy->GetType()->category() == semantics::DeclTypeSpec::ClassDerived;
    }
  // C would get a descriptor for such a dummy, and those are not modelled.
  if (IsExternal && llvm::none_of(P.Dummies, [](const Entity *Dummy) {
        return Dummy && (Dummy->HasDescriptor || Dummy->IsAssumedShape);
      }))
    P.NameInC = S.GetBindName() ? *S.GetBindName() : (Name + "_").str();
  return P;
}

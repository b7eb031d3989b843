#include "generate/Records.h"
#include "frontend/clang/StandardLibrary.h"
#include "generate/RecordLookup.h"
#include "generate/Refusals.h"
#include "mpi/CTypes.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using namespace mpitc::generate;

namespace {

class Describer {
public:
  Describer(const ASTContext &Context, StringRef Root)
      : Context(Context), IsCxx(Context.getLangOpts().CPlusPlus),
        Refused(Root) {}
  llvm::Expected<std::vector<RecordDescription>>
  run(const NamedRecord &Root) &&;

private:
  /// A record, or a base or an anonymous struct in it.
  struct Part {
    RecordDescription &Whole;
    /// From the root, for messages.
    std::string Path;
    int64_t Offset = 0;
    /// The classes that inherit it.
    SmallVector<const CXXRecordDecl *> Heirs;
  };

  /// Returns its stem.
  std::string describe(const RecordDecl &Record, StringRef Name,
                       const std::string &Type, const std::string &Path);
  /// \p Class spells the part's type; it is empty if nothing does.
  void addPart(const RecordDecl &Record, const Part &In,
               const std::string &Class);
  void addBases(const CXXRecordDecl &Record, const Part &In,
                const std::string &Class);
  void addField(const FieldDecl &Field, const Part &In);
  void addType(QualType Type, RecordMember &M, const std::string &Path);
  void addElement(QualType Type, RecordMember &M, const std::string &Path);
  void addScalar(QualType Type, RecordMember &M, const std::string &Path);
  /// The unqualified type of \p Value.
  std::string typeOf(const std::string &Value) const;
  /// The same, but by the name of its \p Tag where that is simple.
  std::string typeOf(const std::string &Value, const TagDecl &Tag) const;
  bool holdsData(const RecordDecl &Record) const;

  const ASTContext &Context;
  const bool IsCxx;
  std::vector<RecordDescription> Described;
  llvm::DenseMap<const RecordDecl *, std::string> Known;
  llvm::StringSet<> Stems;
  Refusals Refused;
};

} // namespace

/// Its tag, or the typedef that stands in for that.
static StringRef nameOf(const TagDecl &Tag) {
  const TypedefNameDecl *Alias = Tag.getTypedefNameForAnonDecl();
  return Alias ? Alias->getName() : Tag.getName();
}

std::string Describer::typeOf(const std::string &Value) const {
  return IsCxx ? "std::decay<decltype(" + Value + ")>::type"
               : "__typeof__((void)0, " + Value + ")";
}

std::string Describer::typeOf(const std::string &Value,
                              const TagDecl &Tag) const {
  if (IsCxx)
    return typeOf(Value);
  if (Tag.getIdentifier())
    return (Tag.getKindName() + " " + Tag.getName()).str();
  const TypedefNameDecl *Alias = Tag.getTypedefNameForAnonDecl();
  return Alias && !Alias->getUnderlyingType().hasQualifiers()
             ? Alias->getName().str()
             : typeOf(Value);
}

bool Describer::holdsData(const RecordDecl &Record) const {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (Class && (Class->isDynamicClass() ||
                llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &B) {
                  return holdsData(*B.getType()->getAsRecordDecl());
                })))
    return true;
  return llvm::any_of(Record.fields(), [&](const FieldDecl *Field) {
    const RecordDecl *Inner =
        Context.getBaseElementType(Field->getType())->getAsRecordDecl();
    return !Field->isUnnamedBitField() && (!Inner || holdsData(*Inner));
  });
}

/// The element of a std::array as it is written, with its typedefs.
static QualType writtenElement(QualType Array, QualType Canonical) {
  const auto *Written = Array->getAs<TemplateSpecializationType>();
  while (Written && Written->isTypeAlias())
    Written = Written->getAliasedType()->getAs<TemplateSpecializationType>();
  return Written && Written->template_arguments()[0].getKind() ==
                        TemplateArgument::Type
             ? Written->template_arguments()[0].getAsType()
             : Canonical;
}

/// The first typedef on the way from \p Type to its meaning that is \p Wanted.
static StringRef findTypedef(QualType Type,
                             llvm::function_ref<bool(StringRef)> Wanted) {
  for (const auto *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Wanted(Alias->getDecl()->getName()))
      return Alias->getDecl()->getName();
  return {};
}

/// MPICH declares these as integers.
static bool isHandle(StringRef Name) {
  return Name.consume_front("MPI_") &&
         llvm::is_contained({"Comm", "Datatype", "Errhandler", "File", "Group",
                             "Info", "Message", "Op", "Request", "Session",
                             "Win"},
                            Name);
}

void Describer::addScalar(QualType Type, RecordMember &M,
                          const std::string &Path) {
  if (const StringRef Name = findTypedef(Type, mpi::predefinedForTypedef);
      !Name.empty() && Type->isIntegerType()) {
    M.Type = Name;
    M.Datatype = mpi::predefinedForTypedef(Name)->Name;
    return;
  }
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.Bool = true;
  M.Type = Type.getCanonicalType().getUnqualifiedType().getAsString(Policy);
  if (Type->isBooleanType()) {
    M.Type = IsCxx ? "bool" : "_Bool";
    M.Datatype = IsCxx ? "MPI_CXX_BOOL" : "MPI_C_BOOL";
  } else if (const mpi::Predefined *Row = mpi::predefinedForBuiltin(M.Type)) {
    M.Datatype = Row->Name;
  } else if (Type->isAnyCharacterType()) {
    M.Datatype = "MPI_UINT" + std::to_string(Context.getTypeSize(Type)) + "_T";
  } else {
    Refused.addUntyped(Path, M.Type);
  }
}

/// Why no record of this kind can be sent, whatever its members are.
static StringRef objectionTo(const RecordDecl &Record, QualType Type) {
  if (Record.isUnion())
    return "is a union, and only the program knows which part is in use";
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (Class && isStandard(*Class) && classify(Type).Kind != StandardClass::Pair)
    return Class->hasTrivialDestructor()
               ? "is a class of the standard library, whose members are hidden"
               : "is an owning container, whose data lies outside the record";
  if (Class && Class->isDynamicClass())
    return "has a pointer to a virtual table, which means nothing to another "
           "process; move the data into a plain struct";
  return {};
}

void Describer::addElement(QualType Type, RecordMember &M,
                           const std::string &Path) {
  const StandardType Standard = classify(Type);
  if (!findTypedef(Type, isHandle).empty()) {
    Refused.add(Path, Refusals::Handle);
  } else if (Type->isReferenceType()) {
    Refused.add(Path, "is a reference, and an address means nothing to "
                      "another process");
  } else if (Type->isAnyPointerType() || Type->isMemberPointerType()) {
    Refused.add(Path, Refusals::Pointer);
  } else if (Standard.Kind == StandardClass::Complex) {
    addScalar(Standard.Element, M, Path);
    M.Type = "std::complex<" + M.Type + ">";
    M.Datatype =
        "MPI_CXX_" + StringRef(M.Datatype).substr(4).str() + "_COMPLEX";
    if (!mpi::findPredefined(M.Datatype))
      Refused.addUntyped(Path, M.Type);
  } else if (const auto *Enum =
                 dyn_cast_or_null<EnumDecl>(Type->getAsTagDecl())) {
    addScalar(Enum->getIntegerType(), M, Path);
    M.Underlying = std::exchange(M.Type, typeOf(M.First, *Enum));
    if (Enum->isInStdNamespace() && Enum->getName() == "byte")
      M.Datatype = "MPI_BYTE";
  } else if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    M.Type = typeOf(M.First, *Record);
    if (const StringRef Why = objectionTo(*Record, Type); !Why.empty()) {
      Refused.add(Path, Why);
    } else if (holdsData(*Record)) {
      const StringRef Name = nameOf(*Record);
      M.Nested = describe(*Record, Name.empty() ? M.Name : Name, M.Type, Path);
      M.Type = RecordDescription::aliasOf(M.Nested);
    }
  } else {
    addScalar(Type, M, Path);
  }
}

void Describer::addType(QualType Type, RecordMember &M,
                        const std::string &Path) {
  const ArrayType *Plain = Context.getAsArrayType(Type);
  const StandardType Sequence = classifySequence(Type);
  if (Plain || Sequence.Kind == StandardClass::Array) {
    if (Sequence.Length.value_or(0) == 0)
      return Refused.add(Path, "is a flexible or empty array, so the record's "
                               "type does not tell how much to send");
    const std::string Length = std::to_string(*Sequence.Length);
    M.Count = llvm::SaturatingMultiply<uint64_t>(M.Count, *Sequence.Length);
    M.First += "[0]";
    if (Plain) {
      addType(Plain->getElementType(), M, Path);
      M.Bounds.insert(0, "[" + Length + "]");
      return;
    }
    addType(writtenElement(Type, Sequence.Element), M, Path);
    M.Type = "std::array<" + M.Type + std::exchange(M.Bounds, "") + ", " +
             Length + ">";
  } else {
    addElement(Type, M, Path);
  }
  if (Type.isVolatileQualified())
    M.Type.insert(0, "volatile ");
  if (Type.isConstQualified())
    M.Type.insert(0, "const ");
}

/// Whether something in \p Heir keeps \p Field from being named through it.
static bool hides(const CXXRecordDecl &Heir, const FieldDecl &Field) {
  return llvm::any_of(Heir.lookup(Field.getDeclName()), [](const NamedDecl *D) {
    return !isa<UsingDecl, UsingShadowDecl>(D) || D->getAccess() != AS_public;
  });
}

static std::string extend(const std::string &Path, StringRef Name) {
  return Path + (Path.empty() ? "" : ".") + Name.str();
}

void Describer::addField(const FieldDecl &Field, const Part &In) {
  const std::string Path =
      extend(In.Path, Field.getIdentifier() ? Field.getName() : "(anonymous)");
  const int64_t Offset = In.Offset + Context.getFieldOffset(&Field) / 8;
  std::vector<std::string> &Zeros = In.Whole.Zeros;
  if (Field.isBitField())
    return Refused.add(Path, "is a bit-field, which has no address");
  if (Field.getAccess() == AS_private || Field.getAccess() == AS_protected)
    return Refused.add(Path, Refusals::Private);
  if (Field.isAnonymousStructOrUnion() && !Field.getType()->isUnionType()) {
    const size_t Before = Zeros.size();
    addPart(*Field.getType()->getAsRecordDecl(),
            {In.Whole, In.Path, Offset, In.Heirs}, "");
    // A brace at its start would open the struct, and not its first member.
    if (Before > 0 && Zeros.size() > Before && Zeros[Before] != "0")
      Zeros.resize(Before + 1);
    return;
  }
  if (llvm::any_of(In.Heirs, [&](auto *Heir) { return hides(*Heir, Field); }) ||
      llvm::any_of(In.Whole.Members, [&](const RecordMember &Other) {
        return Field.getIdentifier() && Other.Name == Field.getName();
      }))
    return Refused.add(Path, "of a base class shares its name with another "
                             "member, so offsetof cannot name it");

  RecordMember M{.Name = Field.getName().str(), .Offset = Offset};
  M.First = IsCxx ? "std::declval<" + In.Whole.alias() + " &>()." + M.Name
                  : "((" + In.Whole.alias() + " *)0)->" + M.Name;
  addType(Field.getType(), M, Path);
  Refused.checkCount(Path, M.Count);
  Zeros.emplace_back(Field.getType()->isScalarType()          ? "0"
                     : M.Datatype.empty() && M.Nested.empty() ? "{}"
                                                              : "{0}");
  In.Whole.Members.push_back(std::move(M));
}

void Describer::addBases(const CXXRecordDecl &Record, const Part &In,
                         const std::string &Class) {
  for (const CXXBaseSpecifier &Specifier : Record.bases()) {
    const CXXRecordDecl &Base = *Specifier.getType()->getAsCXXRecordDecl();
    if (!holdsData(Base))
      continue;
    const StringRef Why = Specifier.getAccessSpecifier() == AS_public
                              ? objectionTo(Base, Specifier.getType())
                              : Refusals::Private;
    if (!Why.empty()) {
      Refused.add(extend(In.Path, nameOf(Base)), Why, "base class");
      continue;
    }
    Part Inner = In;
    Inner.Offset += Context.getASTRecordLayout(&Record)
                        .getBaseClassOffset(&Base)
                        .getQuantity();
    Inner.Heirs.push_back(&Record);
    // A base is known in its heir by its own name, if no other has that too.
    const bool IsNamed =
        !Class.empty() && Base.getIdentifier() &&
        Base.getName() != Record.getName() &&
        llvm::count_if(Record.bases(), [&](const CXXBaseSpecifier &Other) {
          return Other.getType()->getAsRecordDecl()->getName() ==
                 Base.getName();
        }) == 1;
    addPart(Base, Inner, IsNamed ? Class + "::" + Base.getName().str() : "");
  }
}

void Describer::addPart(const RecordDecl &Record, const Part &In,
                        const std::string &Class) {
  const auto *Cxx = dyn_cast<CXXRecordDecl>(&Record);
  if (Cxx)
    addBases(*Cxx, In, Class);
  MemberCount Count{.Class = Class, .Elements = Cxx ? Cxx->getNumBases() : 0};
  for (const FieldDecl *Field : Record.fields())
    if (!Field->isUnnamedBitField()) {
      addField(*Field, In);
      Count.Names.push_back(Field->getName().str());
      ++Count.Elements;
    }
  if (!Cxx || Class.empty())
    return;
  if (llvm::is_contained(Count.Names, "") ||
      llvm::any_of(Cxx->bases(), [](const CXXBaseSpecifier &Base) {
        return !Base.getType()->getAsCXXRecordDecl()->isEmpty();
      }))
    Count.Names.clear();
  if (!Count.Names.empty() || Cxx->isAggregate())
    In.Whole.Counts.push_back(std::move(Count));
}

std::string Describer::describe(const RecordDecl &Record, StringRef Name,
                                const std::string &Type,
                                const std::string &Path) {
  if (const auto Found = Known.find(&Record); Found != Known.end())
    return Found->second;
  RecordDescription Whole{
      .Stem = Name.str(),
      .Type = Type,
      .Size = Context.getASTRecordLayout(&Record).getSize().getQuantity()};
  for (unsigned Number = 2; !Stems.insert(Whole.Stem).second; ++Number)
    Whole.Stem = Name.str() + std::to_string(Number);
  addPart(Record, {Whole, Path}, Whole.alias());
  return Known[&Record] = Described.emplace_back(std::move(Whole)).Stem;
}

llvm::Expected<std::vector<RecordDescription>>
Describer::run(const NamedRecord &Root) && {
  const RecordDecl &Record = *Root.Type->getAsRecordDecl();
  SmallVector<StringRef> Scopes;
  StringRef(Root.Name).split(Scopes, "::");
  if (const StringRef Why = objectionTo(Record, Root.Type); !Why.empty())
    Refused.add("", Why);
  else if (!holdsData(Record))
    Refused.add("", Refusals::Empty);
  else
    describe(Record, llvm::join(Scopes, "_"),
             Root.Type.hasQualifiers() ? typeOf("*(" + Root.Name + " *)0")
                                       : Root.spelling(),
             "");
  if (llvm::Error Failed = Refused.asError())
    return Failed;
  return std::move(Described);
}

llvm::Expected<std::vector<RecordDescription>>
generate::describeRecord(Sema &Parsed, StringRef Name) {
  llvm::Expected<NamedRecord> Root = findRecord(Parsed, Name);
  if (!Root)
    return Root.takeError();
  return Describer(Root->Declared->getASTContext(), Root->Name).run(*Root);
}

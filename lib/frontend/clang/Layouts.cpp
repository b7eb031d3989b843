#include "frontend/clang/Layouts.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/StandardLibrary.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;
using layout::Kind;

Layouts::Layouts(ASTContext &Context, const MpiHeader &Mpi, ir::Unit &Output)
    : Context(Context), Mpi(Mpi), Output(Output),
      Policy(Context.getPrintingPolicy()) {
  Policy.AnonymousTagLocations = false;
  Policy.Bool = true;
}

bool Layouts::isLaidOut(QualType Type) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors() ||
      Type->isIncompleteType() || Type->isFunctionType() ||
      Type->isPlaceholderType() || Type->isUndeducedType() ||
      Type->isSizelessType() || !Type->isConstantSizeType())
    return false;
  // After an error, Clang makes do with int for a typedef that it cannot read.
  for (QualType Inner = Type;;) {
    if (const auto *Alias = Inner->getAs<TypedefType>()) {
      if (Alias->getDecl()->isInvalidDecl())
        return false;
      Inner = Alias->desugar();
    } else if (const ArrayType *Array = Inner->getAsArrayTypeUnsafe()) {
      Inner = Array->getElementType();
    } else {
      const TagDecl *Tag = Inner->getAsTagDecl();
      return !Tag || !Tag->isInvalidDecl();
    }
  }
}

const layout::Type *Layouts::of(QualType Type) {
  if (Type.isNull())
    return &Output.Types.emplace_back();
  Type = Type.getLocalUnqualifiedType();
  if (const layout::Type *Found = Known.lookup(Type))
    return Found;
  layout::Type &Layout = Output.Types.emplace_back();
  Known[Type] = &Layout;

  layOut(Type, Layout);
  // Clang takes time for each pair of dimensions to print an array type.
  if (constexpr size_t LongName = 200;
      Type->isArrayType() && Layout.Element->Canonical.size() > LongName) {
    Layout.Name = Layout.Element->Name + "[]";
    Layout.Canonical = Layout.Element->Canonical + "[]";
    return &Layout;
  }
  Layout.Name = Type.getAsString(Policy);
  // Two records without a name differ only in where they are.
  PrintingPolicy Exact = Policy;
  Exact.AnonymousTagLocations = true;
  Exact.SuppressTagKeyword = true;
  Layout.Canonical =
      Type.getCanonicalType().getUnqualifiedType().getAsString(Exact);
  return &Layout;
}

static Kind kindOfScalar(QualType Type) {
  if (Type->isBooleanType())
    return Kind::Bool;
  if (Type->isEnumeralType())
    return Kind::Enum;
  if (Type->isSpecificBuiltinType(BuiltinType::Char_S) ||
      Type->isSpecificBuiltinType(BuiltinType::Char_U))
    return Kind::Char;
  if (Type->isWideCharType())
    return Kind::WideChar;
  if (Type->isIntegerType())
    return Type->isSignedIntegerType() ? Kind::Signed : Kind::Unsigned;
  if (Type->isRealFloatingType())
    return Kind::Real;
  if (Type->isPointerType() || Type->isReferenceType() || Type->isNullPtrType())
    return Kind::Pointer;
  return Kind::Opaque;
}

void Layouts::layOut(QualType Type, layout::Type &Layout) {
  if (isLaidOut(Type))
    Layout.Size = Context.getTypeSizeInChars(Type).getQuantity();
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    Layout.Kind = Kind::Array;
    Layout.Element = of(Array->getElementType());
    return;
  }
  if (Layout.Size == layout::UnknownSize)
    return;

  const StandardType Standard = classify(Type);
  if (Mpi.isDatatype(Type)) {
    Layout.Kind = Kind::Datatype;
  } else if (const auto *Complex = Type->getAs<ComplexType>()) {
    Layout.Kind = Kind::Complex;
    Layout.Element = of(Complex->getElementType());
  } else if (Standard.Kind == StandardClass::Complex) {
    Layout.Kind = Kind::Complex;
    Layout.Element = of(Standard.Element);
  } else if (Standard.Kind == StandardClass::Array && Standard.Length > 0) {
    Layout.Kind = Kind::Array;
    Layout.Element = of(Standard.Element);
  } else if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    layOutRecord(*Record, Layout);
  } else {
    Layout.Kind = kindOfScalar(Type);
  }
}

void Layouts::addBases(const CXXRecordDecl &Class, layout::Type &NewType) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Class);
  using enum layout::Field::Role;
  if (Layout.hasOwnVFPtr())
    NewType.Fields.push_back({"", 0, of(Context.VoidPtrTy), VirtualTable});
  if (Layout.hasOwnVBPtr())
    NewType.Fields.push_back({"", Layout.getVBPtrOffset().getQuantity(),
                              of(Context.VoidPtrTy), VirtualTable});

  auto Add = [&](const CXXBaseSpecifier &Specifier) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
    if (!Base || Base->isEmpty())
      return;
    const CharUnits Offset = Specifier.isVirtual()
                                 ? Layout.getVBaseClassOffset(Base)
                                 : Layout.getBaseClassOffset(Base);
    const layout::Type *BaseLayout = of(Specifier.getType());
    // The virtual bases of a base lie wherever the whole object puts them.
    if (Base->getNumVBases() > 0) {
      layout::Type &Own = Output.Types.emplace_back(*BaseLayout);
      Own.Size =
          Context.getASTRecordLayout(Base).getNonVirtualSize().getQuantity();
      llvm::erase_if(Own.Fields, [&](const layout::Field &F) {
        return F.Offset >= Own.Size;
      });
      BaseLayout = &Own;
    }
    NewType.Fields.push_back(
        {"", Offset.getQuantity(), BaseLayout, layout::Field::Role::Base});
  };
  for (const CXXBaseSpecifier &Specifier : Class.bases())
    if (!Specifier.isVirtual())
      Add(Specifier);
  llvm::for_each(Class.vbases(), Add);
}

void Layouts::addBitField(const FieldDecl &Member, layout::Type &Layout) {
  const uint64_t FirstBit = Context.getFieldOffset(&Member);
  const int64_t End = llvm::divideCeil(FirstBit + compat::bitWidth(Member), 8);
  if (Layout.Fields.empty() ||
      Layout.Fields.back().Type->Kind != Kind::BitFields ||
      Layout.Kind == Kind::Union)
    Layout.Fields.push_back({Member.getNameAsString(), int64_t(FirstBit / 8)});
  layout::Field &Run = Layout.Fields.back();
  Run.Type = &Output.Types.emplace_back(layout::Type{
      Kind::BitFields, End - Run.Offset, "bit-field", "bit-field"});
}

void Layouts::layOutRecord(const RecordDecl &Record, layout::Type &Layout) {
  Layout.Kind = Record.isUnion() ? Kind::Union : Kind::Record;
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (Class && isStandard(*Class) && !Class->hasTrivialDestructor()) {
    const StandardClass Category = classify(compat::typeOf(*Class)).Kind;
    if (Category != StandardClass::Pair && Category != StandardClass::Tuple) {
      Layout.Kind = Kind::Owner;
      return;
    }
  }

  if (Class)
    addBases(*Class, Layout);
  for (const FieldDecl *Member : Record.fields()) {
    if (Member->isZeroSize(Context))
      continue;
    if (Member->isBitField())
      addBitField(*Member, Layout);
    else
      Layout.Fields.push_back({Member->getNameAsString(),
                               int64_t(Context.getFieldOffset(Member) / 8),
                               of(Member->getType())});
  }
  llvm::sort(Layout.Fields, [](const layout::Field &A, const layout::Field &B) {
    return std::tie(A.Offset, A.Type->Size, A.Name) <
           std::tie(B.Offset, B.Type->Size, B.Name);
  });
}

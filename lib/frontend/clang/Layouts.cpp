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
  layout::Type &Made = Output.Types.emplace_back();
  Known[Type] = &Made;

  layOut(Type, Made);
  // Clang takes time for each pair of dimensions to print an array type.
  if (constexpr size_t LongName = 200;
      Type->isArrayType() && Made.Element->Canonical.size() > LongName) {
    Made.Name = Made.Element->Name + "[]";
    Made.Canonical = Made.Element->Canonical + "[]";
    return &Made;
  }
  Made.Name = Type.getAsString(Policy);
  // Two records without a name differ only in where they are.
  PrintingPolicy Exact = Policy;
  Exact.AnonymousTagLocations = true;
  Exact.SuppressTagKeyword = true;
  Made.Canonical =
      Type.getCanonicalType().getUnqualifiedType().getAsString(Exact);
  return &Made;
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

void Layouts::layOut(QualType Type, layout::Type &Made) {
  if (isLaidOut(Type))
    Made.Size = Context.getTypeSizeInChars(Type).getQuantity();
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    Made.Is = Kind::Array;
    Made.Element = of(Array->getElementType());
    return;
  }
  if (Made.Size == layout::UnknownSize)
    return;

  const StandardType Standard = classify(Type);
  if (Mpi.isDatatype(Type)) {
    Made.Is = Kind::Datatype;
  } else if (const auto *Complex = Type->getAs<ComplexType>()) {
    Made.Is = Kind::Complex;
    Made.Element = of(Complex->getElementType());
  } else if (Standard.Is == StandardClass::Complex) {
    Made.Is = Kind::Complex;
    Made.Element = of(Standard.Element);
  } else if (Standard.Is == StandardClass::Array && Standard.Length > 0) {
    Made.Is = Kind::Array;
    Made.Element = of(Standard.Element);
  } else if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    layOutRecord(*Record, Made);
  } else {
    Made.Is = kindOfScalar(Type);
  }
}

void Layouts::addBases(const CXXRecordDecl &Class, layout::Type &Made) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Class);
  using enum layout::Field::Role;
  if (Layout.hasOwnVFPtr())
    Made.Fields.push_back({"", 0, of(Context.VoidPtrTy), VirtualTable});
  if (Layout.hasOwnVBPtr())
    Made.Fields.push_back({"", Layout.getVBPtrOffset().getQuantity(),
                           of(Context.VoidPtrTy), VirtualTable});

  auto Add = [&](const CXXBaseSpecifier &Specifier) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
    if (!Base || Base->isEmpty())
      return;
    const CharUnits Offset = Specifier.isVirtual()
                                 ? Layout.getVBaseClassOffset(Base)
                                 : Layout.getBaseClassOffset(Base);
    const layout::Type *Is = of(Specifier.getType());
    // The virtual bases of a base lie wherever the whole object puts them.
    if (Base->getNumVBases() > 0) {
      layout::Type &Own = Output.Types.emplace_back(*Is);
      Own.Size =
          Context.getASTRecordLayout(Base).getNonVirtualSize().getQuantity();
      llvm::erase_if(Own.Fields, [&](const layout::Field &F) {
        return F.Offset >= Own.Size;
      });
      Is = &Own;
    }
    Made.Fields.push_back(
        {"", Offset.getQuantity(), Is, layout::Field::Role::Base});
  };
  for (const CXXBaseSpecifier &Specifier : Class.bases())
    if (!Specifier.isVirtual())
      Add(Specifier);
  llvm::for_each(Class.vbases(), Add);
}

void Layouts::addBitField(const FieldDecl &Member, layout::Type &Made) {
  const uint64_t FirstBit = Context.getFieldOffset(&Member);
  const int64_t End = llvm::divideCeil(FirstBit + compat::bitWidth(Member), 8);
  if (Made.Fields.empty() || Made.Fields.back().Is->Is != Kind::BitFields ||
      Made.Is == Kind::Union)
    Made.Fields.push_back({Member.getNameAsString(), int64_t(FirstBit / 8)});
  layout::Field &Run = Made.Fields.back();
  Run.Is = &Output.Types.emplace_back(layout::Type{
      Kind::BitFields, End - Run.Offset, "bit-field", "bit-field"});
}

void Layouts::layOutRecord(const RecordDecl &Record, layout::Type &Made) {
  Made.Is = Record.isUnion() ? Kind::Union : Kind::Record;
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (Class && isStandard(*Class) && !Class->hasTrivialDestructor()) {
    const StandardClass Is = classify(compat::typeOf(*Class)).Is;
    if (Is != StandardClass::Pair && Is != StandardClass::Tuple) {
      Made.Is = Kind::Owner;
      return;
    }
  }

  if (Class)
    addBases(*Class, Made);
  for (const FieldDecl *Member : Record.fields()) {
    if (Member->isZeroSize(Context))
      continue;
    if (Member->isBitField())
      addBitField(*Member, Made);
    else
      Made.Fields.push_back({Member->getNameAsString(),
                             int64_t(Context.getFieldOffset(Member) / 8),
                             of(Member->getType())});
  }
  llvm::sort(Made.Fields, [](const layout::Field &A, const layout::Field &B) {
    return std::tie(A.Offset, A.Is->Size, A.Name) <
           std::tie(B.Offset, B.Is->Size, B.Name);
  });
}

// The table of predefined datatypes, and their storage on a target.

#include "mpi/Predefined.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <utility>

using llvm::StringRef;

namespace mpitc::mpi {

/// The three ways to write a row.
struct PredefinedRows {
  static constexpr Predefined like(StringRef Name, Meaning Means, Language Lang,
                                   Storage Target::*Scalar,
                                   StringRef CType = "") {
    Predefined Row(Name, Means, Lang);
    Row.StoredLike = Scalar;
    Row.CType = CType;
    return Row;
  }

  static constexpr Predefined fixed(StringRef Name, Meaning Means,
                                    Language Lang, int64_t Bytes,
                                    StringRef CType = "") {
    Predefined Row(Name, Means, Lang);
    Row.FixedBytes = Means == Meaning::Complex ? Bytes / 2 : Bytes;
    Row.CType = CType;
    return Row;
  }

  static constexpr Predefined pair(StringRef Name, Language Lang,
                                   StringRef Value, StringRef Index) {
    Predefined Row(Name, Meaning::Pair, Lang);
    Row.ValueName = Value;
    Row.IndexName = Index;
    return Row;
  }
};

namespace {

using enum Meaning;
using enum Language;
using Row = PredefinedRows;

constexpr Predefined Table[] = {
    Row::fixed("MPI_DATATYPE_NULL", Null, Any, 0),
    Row::fixed("MPI_LB", LowerMarker, Any, 0),
    Row::fixed("MPI_UB", UpperMarker, Any, 0),
    Row::fixed("MPI_BYTE", Byte, Any, 1),
    Row::fixed("MPI_PACKED", Packed, Any, 1),
    Row::like("MPI_AINT", Signed, Any, &Target::Pointer),
    Row::fixed("MPI_OFFSET", Signed, Any, 8),
    Row::fixed("MPI_COUNT", Signed, Any, 8),

    Row::fixed("MPI_CHAR", Text, C, 1, "char"),
    Row::like("MPI_WCHAR", WideText, C, &Target::WChar, "wchar_t"),
    Row::fixed("MPI_SIGNED_CHAR", Signed, C, 1, "signed char"),
    Row::like("MPI_SHORT", Signed, C, &Target::Short, "short"),
    Row::like("MPI_INT", Signed, C, &Target::Int, "int"),
    Row::like("MPI_LONG", Signed, C, &Target::Long, "long"),
    Row::like("MPI_LONG_LONG", Signed, C, &Target::LongLong, "long long"),
    Row::fixed("MPI_UNSIGNED_CHAR", Unsigned, C, 1, "unsigned char"),
    Row::like("MPI_UNSIGNED_SHORT", Unsigned, C, &Target::Short,
              "unsigned short"),
    Row::like("MPI_UNSIGNED", Unsigned, C, &Target::Int, "unsigned int"),
    Row::like("MPI_UNSIGNED_LONG", Unsigned, C, &Target::Long, "unsigned long"),
    Row::like("MPI_UNSIGNED_LONG_LONG", Unsigned, C, &Target::LongLong,
              "unsigned long long"),
    Row::fixed("MPI_INT8_T", Signed, C, 1),
    Row::fixed("MPI_INT16_T", Signed, C, 2),
    Row::fixed("MPI_INT32_T", Signed, C, 4),
    Row::fixed("MPI_INT64_T", Signed, C, 8),
    Row::fixed("MPI_UINT8_T", Unsigned, C, 1),
    Row::fixed("MPI_UINT16_T", Unsigned, C, 2),
    Row::fixed("MPI_UINT32_T", Unsigned, C, 4),
    Row::fixed("MPI_UINT64_T", Unsigned, C, 8),
    Row::like("MPI_C_BOOL", Logical, C, &Target::Bool, "bool"),
    Row::like("MPI_CXX_BOOL", Logical, C, &Target::Bool, "bool"),
    Row::like("MPI_FLOAT", Real, C, &Target::Float, "float"),
    Row::like("MPI_DOUBLE", Real, C, &Target::Double, "double"),
    Row::like("MPI_LONG_DOUBLE", Real, C, &Target::LongDouble, "long double"),
    Row::like("MPI_C_FLOAT_COMPLEX", Complex, C, &Target::Float,
              "_Complex float"),
    Row::like("MPI_C_DOUBLE_COMPLEX", Complex, C, &Target::Double,
              "_Complex double"),
    Row::like("MPI_C_LONG_DOUBLE_COMPLEX", Complex, C, &Target::LongDouble,
              "_Complex long double"),
    Row::like("MPI_CXX_FLOAT_COMPLEX", Complex, C, &Target::Float),
    Row::like("MPI_CXX_DOUBLE_COMPLEX", Complex, C, &Target::Double),
    Row::like("MPI_CXX_LONG_DOUBLE_COMPLEX", Complex, C, &Target::LongDouble),

    // The default kinds are those that libraries are built with, whatever
    // flags the program is compiled with.
    Row::fixed("MPI_CHARACTER", Text, Fortran, 1),
    Row::fixed("MPI_INTEGER", Signed, Fortran, 4),
    Row::fixed("MPI_INTEGER1", Signed, Fortran, 1),
    Row::fixed("MPI_INTEGER2", Signed, Fortran, 2),
    Row::fixed("MPI_INTEGER4", Signed, Fortran, 4),
    Row::fixed("MPI_INTEGER8", Signed, Fortran, 8),
    Row::fixed("MPI_INTEGER16", Signed, Fortran, 16),
    Row::fixed("MPI_LOGICAL", Logical, Fortran, 4),
    Row::fixed("MPI_LOGICAL1", Logical, Fortran, 1),
    Row::fixed("MPI_LOGICAL2", Logical, Fortran, 2),
    Row::fixed("MPI_LOGICAL4", Logical, Fortran, 4),
    Row::fixed("MPI_LOGICAL8", Logical, Fortran, 8),
    Row::fixed("MPI_LOGICAL16", Logical, Fortran, 16),
    Row::fixed("MPI_REAL", Real, Fortran, 4),
    Row::fixed("MPI_DOUBLE_PRECISION", Real, Fortran, 8),
    Row::fixed("MPI_REAL2", Real, Fortran, 2),
    Row::fixed("MPI_REAL4", Real, Fortran, 4),
    Row::fixed("MPI_REAL8", Real, Fortran, 8),
    Row::fixed("MPI_REAL16", Real, Fortran, 16),
    Row::fixed("MPI_COMPLEX", Complex, Fortran, 8),
    Row::fixed("MPI_DOUBLE_COMPLEX", Complex, Fortran, 16),
    Row::fixed("MPI_COMPLEX4", Complex, Fortran, 4),
    Row::fixed("MPI_COMPLEX8", Complex, Fortran, 8),
    Row::fixed("MPI_COMPLEX16", Complex, Fortran, 16),
    Row::fixed("MPI_COMPLEX32", Complex, Fortran, 32),

    Row::pair("MPI_SHORT_INT", C, "MPI_SHORT", "MPI_INT"),
    Row::pair("MPI_2INT", C, "MPI_INT", "MPI_INT"),
    Row::pair("MPI_LONG_INT", C, "MPI_LONG", "MPI_INT"),
    Row::pair("MPI_FLOAT_INT", C, "MPI_FLOAT", "MPI_INT"),
    Row::pair("MPI_DOUBLE_INT", C, "MPI_DOUBLE", "MPI_INT"),
    Row::pair("MPI_LONG_DOUBLE_INT", C, "MPI_LONG_DOUBLE", "MPI_INT"),
    Row::pair("MPI_2INTEGER", Fortran, "MPI_INTEGER", "MPI_INTEGER"),
    Row::pair("MPI_2REAL", Fortran, "MPI_REAL", "MPI_REAL"),
    Row::pair("MPI_2DOUBLE_PRECISION", Fortran, "MPI_DOUBLE_PRECISION",
              "MPI_DOUBLE_PRECISION"),
    // Not in the standard, but in Open MPI's header.
    Row::pair("MPI_2COMPLEX", Fortran, "MPI_COMPLEX", "MPI_COMPLEX"),
    Row::pair("MPI_2DOUBLE_COMPLEX", Fortran, "MPI_DOUBLE_COMPLEX",
              "MPI_DOUBLE_COMPLEX"),
};

constexpr std::pair<StringRef, StringRef> Synonyms[] = {
    {"MPI_LONG_LONG_INT", "MPI_LONG_LONG"},
    {"MPI_C_COMPLEX", "MPI_C_FLOAT_COMPLEX"},
    {"MPI_CXX_COMPLEX", "MPI_CXX_FLOAT_COMPLEX"},
};

} // namespace

/// A scalar is aligned to its size, unless the target relaxes that for the C
/// type of this size, as i386 does for eight bytes.
static Storage storageOfSize(int64_t Bytes, bool Floating,
                             const Target &Machine) {
  const Storage &Widest = Floating ? Machine.Double : Machine.LongLong;
  if (Bytes == Widest.Size)
    return Widest;
  return {Bytes, std::max<int64_t>(Bytes, 1)};
}

Storage Predefined::storage(const Target &Machine) const {
  if (Means == Pair) {
    Storage Value = pairValue()->storage(Machine);
    Storage Index = pairIndex()->storage(Machine);
    int64_t Align = std::max(Value.Align, Index.Align);
    int64_t End = llvm::alignTo(Value.Size, Index.Align) + Index.Size;
    return {static_cast<int64_t>(llvm::alignTo(End, Align)), Align};
  }
  bool Floating = Means == Real || Means == Complex;
  Storage Scalar = StoredLike ? Machine.*StoredLike
                              : storageOfSize(FixedBytes, Floating, Machine);
  if (Means == Complex)
    Scalar.Size *= 2;
  return Scalar;
}

const Predefined *Predefined::pairValue() const {
  return findPredefined(ValueName);
}

const Predefined *Predefined::pairIndex() const {
  return findPredefined(IndexName);
}

const Predefined *findPredefined(StringRef Name) {
  if (!Name.starts_with("MPI_"))
    return nullptr;
  static const auto ByName = [] {
    llvm::DenseMap<StringRef, const Predefined *> Rows(std::size(Table) +
                                                       std::size(Synonyms));
    for (const Predefined &Type : Table)
      Rows.try_emplace(Type.Name, &Type);
    for (const auto &[Synonym, Main] : Synonyms)
      Rows.try_emplace(Synonym, Rows.lookup(Main));
    return Rows;
  }();
  return ByName.lookup(Name);
}

llvm::ArrayRef<Predefined> allPredefined() { return Table; }

} // namespace mpitc::mpi

// The predefined datatypes and reduction operations of the MPI standard.
// Each is one row of a table, so two pointers to rows compare by identity.

#ifndef MPITC_MPI_PREDEFINED_H
#define MPITC_MPI_PREDEFINED_H

#include "mpi/Target.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace mpitc::mpi {

/// What the bytes of one element mean.
enum class Meaning : uint8_t {
  /// MPI_DATATYPE_NULL.
  Null,
  /// MPI_BYTE.
  Byte,
  /// MPI_PACKED.
  Packed,
  /// MPI_CHAR and MPI_CHARACTER.
  Text,
  /// MPI_WCHAR.
  WideText,
  Signed,
  Unsigned,
  Logical,
  Real,
  Complex,
  /// A value and an index, for MPI_MINLOC and MPI_MAXLOC.
  Pair,
  /// MPI_LB and MPI_UB, which hold no data.
  LowerMarker,
  UpperMarker,
};

/// The language whose data a datatype describes. C++ counts as C.
enum class Language : uint8_t { Any, C, Fortran };

struct Predefined {
  /// As mpi.h spells it: "MPI_UNSIGNED_LONG".
  llvm::StringRef Name;
  Meaning Means;
  Language Lang;
  /// The built-in C or C++ type that it stands for, as Clang prints it
  /// ("unsigned long", "bool", "_Complex double"). Empty where there is no one
  /// such type: for MPI_INT64_T, MPI_AINT, pairs and Fortran types.
  llvm::StringRef CType;

  /// For a pair this is the storage of the whole struct, padding included.
  Storage storage(const Target &Machine) const;
  /// The two members of a pair; null for anything else.
  const Predefined *pairValue() const;
  const Predefined *pairIndex() const;

private:
  friend struct PredefinedRows;
  constexpr Predefined(llvm::StringRef Name, Meaning Means, Language Lang)
      : Name(Name), Means(Means), Lang(Lang) {}

  /// A scalar, or each half of a complex number, is stored like this C type
  /// or, where that is null, in FixedBytes on every target.
  Storage Target::*StoredLike = nullptr;
  int64_t FixedBytes = 0;
  llvm::StringRef ValueName, IndexName;
};

/// Synonyms (MPI_LONG_LONG_INT, MPI_C_COMPLEX) give the row of the main name.
/// Null if \p Name is no predefined datatype.
const Predefined *findPredefined(llvm::StringRef Name);
llvm::ArrayRef<Predefined> allPredefined();

enum class OperationKind : uint8_t {
  /// MPI_OP_NULL.
  Null,
  /// MPI_MIN and MPI_MAX.
  Order,
  /// MPI_SUM and MPI_PROD.
  Arithmetic,
  Logical,
  Bitwise,
  /// MPI_MINLOC and MPI_MAXLOC.
  Location,
  Replace,
  NoOp,
};

struct Operation {
  llvm::StringRef Name;
  OperationKind Kind;
};

const Operation *findOperation(llvm::StringRef Name);
llvm::ArrayRef<Operation> allOperations();

enum class Validity : uint8_t {
  /// The standard defines the operation on the type.
  Defined,
  /// The standard does not, but Open MPI and MPICH both compute it.
  Tolerated,
  /// The standard does not, and at least one of them refuses it.
  Undefined,
};

/// MPI_REPLACE and MPI_NO_OP are defined on every type; which routines accept
/// them is the caller's concern.
Validity validity(const Operation &Op, const Predefined &Type);

/// Whether MPI_Compare_and_swap accepts \p Type.
bool isComparable(const Predefined &Type);

} // namespace mpitc::mpi

#endif // MPITC_MPI_PREDEFINED_H

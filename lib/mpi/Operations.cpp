// The predefined reduction operations, and the datatypes that each applies to.

#include "mpi/Predefined.h"
#include "llvm/Support/ErrorHandling.h"

namespace mpitc::mpi {

static constexpr Operation Operations[] = {
    {"MPI_OP_NULL", OperationKind::Null},
    {"MPI_MIN", OperationKind::Order},
    {"MPI_MAX", OperationKind::Order},
    {"MPI_SUM", OperationKind::Arithmetic},
    {"MPI_PROD", OperationKind::Arithmetic},
    {"MPI_LAND", OperationKind::Logical},
    {"MPI_LOR", OperationKind::Logical},
    {"MPI_LXOR", OperationKind::Logical},
    {"MPI_BAND", OperationKind::Bitwise},
    {"MPI_BOR", OperationKind::Bitwise},
    {"MPI_BXOR", OperationKind::Bitwise},
    {"MPI_MINLOC", OperationKind::Location},
    {"MPI_MAXLOC", OperationKind::Location},
    {"MPI_REPLACE", OperationKind::Replace},
    {"MPI_NO_OP", OperationKind::NoOp},
};

const Operation *findOperation(llvm::StringRef Name) {
  for (const Operation &Op : Operations)
    if (Op.Name == Name)
      return &Op;
  return nullptr;
}

llvm::ArrayRef<Operation> allOperations() { return Operations; }

static bool isInteger(const Predefined &Type) {
  return Type.Means == Meaning::Signed || Type.Means == Meaning::Unsigned;
}

static bool isDefined(OperationKind Kind, const Predefined &Type) {
  switch (Kind) {
  case OperationKind::Null:
    return false;
  case OperationKind::Order:
    return isInteger(Type) || Type.Means == Meaning::Real;
  case OperationKind::Arithmetic:
    return isInteger(Type) || Type.Means == Meaning::Real ||
           Type.Means == Meaning::Complex;
  case OperationKind::Logical:
    return (isInteger(Type) && Type.Lang == Language::C) ||
           Type.Means == Meaning::Logical;
  case OperationKind::Bitwise:
    return isInteger(Type) || Type.Means == Meaning::Byte;
  case OperationKind::Location:
    return Type.Means == Meaning::Pair &&
           isDefined(OperationKind::Order, *Type.pairValue());
  case OperationKind::Replace:
  case OperationKind::NoOp:
    return true;
  }
  llvm_unreachable("unknown kind of operation");
}

/// As measured with MPI_Reduce_local in Open MPI 4.1.4 and MPICH 4.0.2.
static bool isTolerated(OperationKind Kind, const Predefined &Type) {
  if (Type.Means == Meaning::Text)
    return isDefined(Kind, *findPredefined("MPI_SIGNED_CHAR"));
  if (Kind != OperationKind::Logical || !isInteger(Type))
    return false;
  if (Type.Lang == Language::Any)
    return true;
  // Open MPI refuses Fortran's four-byte integers, and neither library has one
  // of sixteen bytes.
  int64_t Bytes = Type.storage(Target()).Size;
  return Bytes != 4 && Bytes != 16;
}

Validity validity(const Operation &Op, const Predefined &Type) {
  if (isDefined(Op.Kind, Type))
    return Validity::Defined;
  return isTolerated(Op.Kind, Type) ? Validity::Tolerated : Validity::Undefined;
}

bool isComparable(const Predefined &Type) {
  return isInteger(Type) || Type.Means == Meaning::Logical ||
         Type.Means == Meaning::Byte;
}

} // namespace mpitc::mpi

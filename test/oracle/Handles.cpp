#include "Handles.h"
#include "llvm/ADT/StringMap.h"

#if defined(OPEN_MPI) && !OMPI_ENABLE_MPI1_COMPAT
// Open MPI's header withholds the markers, but its library still has them.
// NOLINTNEXTLINE(readability-identifier-naming): the library names them.
extern "C" ompi_predefined_datatype_t ompi_mpi_lb, ompi_mpi_ub;
#undef MPI_LB
#undef MPI_UB
#define MPI_LB OMPI_PREDEFINED_GLOBAL(MPI_Datatype, ompi_mpi_lb)
#define MPI_UB OMPI_PREDEFINED_GLOBAL(MPI_Datatype, ompi_mpi_ub)
#endif

#define ROW(Name) {#Name, Name}

MPI_Datatype mpitc::oracle::handleOf(const mpi::Predefined &Type) {
  static const llvm::StringMap<MPI_Datatype> Handles = {
      ROW(MPI_LB),
      ROW(MPI_UB),
      ROW(MPI_BYTE),
      ROW(MPI_PACKED),
      ROW(MPI_AINT),
      ROW(MPI_OFFSET),
      ROW(MPI_COUNT),
      ROW(MPI_CHAR),
      ROW(MPI_WCHAR),
      ROW(MPI_SIGNED_CHAR),
      ROW(MPI_SHORT),
      ROW(MPI_INT),
      ROW(MPI_LONG),
      ROW(MPI_LONG_LONG),
      ROW(MPI_UNSIGNED_CHAR),
      ROW(MPI_UNSIGNED_SHORT),
      ROW(MPI_UNSIGNED),
      ROW(MPI_UNSIGNED_LONG),
      ROW(MPI_UNSIGNED_LONG_LONG),
      ROW(MPI_INT8_T),
      ROW(MPI_INT16_T),
      ROW(MPI_INT32_T),
      ROW(MPI_INT64_T),
      ROW(MPI_UINT8_T),
      ROW(MPI_UINT16_T),
      ROW(MPI_UINT32_T),
      ROW(MPI_UINT64_T),
      ROW(MPI_C_BOOL),
      ROW(MPI_CXX_BOOL),
      ROW(MPI_FLOAT),
      ROW(MPI_DOUBLE),
      ROW(MPI_LONG_DOUBLE),
      ROW(MPI_C_FLOAT_COMPLEX),
      ROW(MPI_C_DOUBLE_COMPLEX),
      ROW(MPI_C_LONG_DOUBLE_COMPLEX),
      ROW(MPI_CXX_FLOAT_COMPLEX),
      ROW(MPI_CXX_DOUBLE_COMPLEX),
      ROW(MPI_CXX_LONG_DOUBLE_COMPLEX),
      ROW(MPI_CHARACTER),
      ROW(MPI_INTEGER),
      ROW(MPI_INTEGER1),
      ROW(MPI_INTEGER2),
      ROW(MPI_INTEGER4),
      ROW(MPI_INTEGER8),
      ROW(MPI_LOGICAL),
      ROW(MPI_REAL),
      ROW(MPI_DOUBLE_PRECISION),
      ROW(MPI_REAL4),
      ROW(MPI_REAL8),
      ROW(MPI_REAL16),
      ROW(MPI_COMPLEX),
      ROW(MPI_DOUBLE_COMPLEX),
      ROW(MPI_COMPLEX8),
      ROW(MPI_COMPLEX16),
      ROW(MPI_COMPLEX32),
      ROW(MPI_SHORT_INT),
      ROW(MPI_2INT),
      ROW(MPI_LONG_INT),
      ROW(MPI_FLOAT_INT),
      ROW(MPI_DOUBLE_INT),
      ROW(MPI_LONG_DOUBLE_INT),
      ROW(MPI_2INTEGER),
      ROW(MPI_2REAL),
      ROW(MPI_2DOUBLE_PRECISION),
#ifdef MPI_INTEGER16
      ROW(MPI_INTEGER16),
#endif
#ifdef OPEN_MPI
      ROW(MPI_LOGICAL1),
      ROW(MPI_LOGICAL2),
      ROW(MPI_LOGICAL4),
      ROW(MPI_LOGICAL8),
      ROW(MPI_2COMPLEX),
      ROW(MPI_2DOUBLE_COMPLEX),
#endif
  };
  auto Found = Handles.find(Type.Name);
  return Found == Handles.end() ? MPI_DATATYPE_NULL : Found->second;
}

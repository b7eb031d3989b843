// The library's handle for each predefined type.

#ifndef MPITC_TEST_ORACLE_HANDLES_H
#define MPITC_TEST_ORACLE_HANDLES_H

#include "mpi/Predefined.h"
#include <mpi.h>

// MPICH's name for itself is also that of a Dialect.
#undef MPICH

namespace mpitc::oracle {

/// MPI_DATATYPE_NULL if the library lacks \p Type.
MPI_Datatype handleOf(const mpi::Predefined &Type);

} // namespace mpitc::oracle

#endif // MPITC_TEST_ORACLE_HANDLES_H

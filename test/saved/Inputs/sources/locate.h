#pragma once
#include <mpi.h>
/* NOTE */ void locate(double *p, MPI_Aint *at) { MPI_Get_address(p, at); }

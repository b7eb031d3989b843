/* A small header in the style of MPI 5's standard ABI. Handles are integers
 * cast to pointers, and other constants are enumerators. It has no MPI_Fint,
 * no C++ bindings and no trace of the names that MPI 3.0 removed. */
#ifndef ABI_STYLE_MPI_H
#define ABI_STYLE_MPI_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MPI_VERSION 5
#define MPI_SUBVERSION 0
#define MPI_ABI_VERSION 1

typedef intptr_t MPI_Aint;
typedef int64_t MPI_Offset;
typedef MPI_Offset MPI_Count;
typedef struct MPI_ABI_Op *MPI_Op;
typedef struct MPI_ABI_Comm *MPI_Comm;
typedef struct MPI_ABI_Datatype *MPI_Datatype;

#define MPI_SUM ((MPI_Op)0x21)
#define MPI_MINLOC ((MPI_Op)0x38)
#define MPI_COMM_WORLD ((MPI_Comm)0x101)
#define MPI_DATATYPE_NULL ((MPI_Datatype)0x200)
#define MPI_INT ((MPI_Datatype)0x209)
#define MPI_LONG_LONG ((MPI_Datatype)0x20b)
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_FLOAT ((MPI_Datatype)0x210)
#define MPI_DOUBLE ((MPI_Datatype)0x214)
#define MPI_LOGICAL16 ((MPI_Datatype)0x2e0)
#define MPIX_BFLOAT16 ((MPI_Datatype)0x3f0)
#define MPI_IN_PLACE ((void *)1)

enum { MPI_SUCCESS = 0, MPI_PROC_NULL = -3 };
enum { MPI_ORDER_C = 0xC, MPI_ORDER_FORTRAN = 0xF };

int MPI_Send(const void *, int, MPI_Datatype, int, int, MPI_Comm);
int PMPI_Send(const void *, int, MPI_Datatype, int, int, MPI_Comm);
int MPI_Bcast(void *, int, MPI_Datatype, int, MPI_Comm);
int MPI_Bcast_c(void *, MPI_Count, MPI_Datatype, int, MPI_Comm);
int MPI_Allreduce(const void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Type_contiguous(int, MPI_Datatype, MPI_Datatype *);
int MPI_Type_create_subarray(int, const int[], const int[], const int[], int, MPI_Datatype,
                             MPI_Datatype *);
int MPI_Type_get_value_index(MPI_Datatype, MPI_Datatype, MPI_Datatype *);
int MPI_Type_commit(MPI_Datatype *);
int MPI_Type_free(MPI_Datatype *);
int MPI_Type_size_x(MPI_Datatype, MPI_Count *);
int MPI_Type_toint(MPI_Datatype);
MPI_Datatype MPI_Type_fromint(int);

#ifdef __cplusplus
}
#endif

#endif

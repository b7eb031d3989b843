// The sizes of C's scalar types on the machine that the code is compiled for.
// Predefined datatypes take their sizes from here.

#ifndef MPITC_MPI_TARGET_H
#define MPITC_MPI_TARGET_H

#include <cstdint>

namespace mpitc::mpi {

/// Bytes, and alignment as a member of a struct.
struct Storage {
  int64_t Size = 0;
  int64_t Align = 1;
};

/// The defaults are those of x86-64 Linux.
struct Target {
  Storage Bool{1, 1};
  Storage WChar{4, 4};
  Storage Short{2, 2};
  Storage Int{4, 4};
  Storage Long{8, 8};
  Storage LongLong{8, 8};
  Storage Float{4, 4};
  Storage Double{8, 8};
  Storage LongDouble{16, 16};
  /// Also the storage of MPI_Aint.
  Storage Pointer{8, 8};
};

} // namespace mpitc::mpi

#endif // MPITC_MPI_TARGET_H

// What the mpi.h of a translation unit says about its library.

#ifndef MPITC_MPI_LIBRARY_H
#define MPITC_MPI_LIBRARY_H

#include <array>
#include <cstdint>
#include <optional>

namespace mpitc::mpi {

/// Major, minor and patch; ordered as versions are.
using Version = std::array<int64_t, 3>;

/// Each member is empty if the header does not define it.
struct Library {
  /// A serial stand-in, whose types need not be what the standard says.
  bool IsStub = false;
  /// The version of the MPI standard.
  std::optional<Version> Standard;
  std::optional<Version> OpenMPI;

  // Integer constants whose values differ between libraries.
  std::optional<int64_t> ProcNull, Root, AnySource, AnyTag;
  std::optional<int64_t> OrderC, OrderFortran;
  std::optional<int64_t> DistributeNone, DistributeBlock, DistributeCyclic,
      DistributeDefault;
  std::optional<int64_t> ModeReadOnly, CombinerNamed;
  std::optional<int64_t> ClassInteger, ClassReal, ClassComplex;
};

} // namespace mpitc::mpi

#endif // MPITC_MPI_LIBRARY_H
